//! DS and DS$: the drive's status, which BASIC 4 reads once and keeps on the heap until the drive is next used.

use super::{Descriptor, Runtime};
use crate::basic::error::Result;
use crate::basic::float;
use crate::basic::memory::Memory;
use crate::basic::pet_costs;
use crate::kernal::address::{DEVICE, SECONDARY_ADDRESS};
use crate::kernal::serial;
use crate::petscii::{QUOTE, control::RETURN};

/// `DSDESC`: its length is 0 while there is no text.
const DESCRIPTOR: u16 = 0x0d;
/// The room for the text, with the zero byte that ends it.
const ROOM: u8 = 40;
pub const FIRST_DRIVE: u8 = 8;
/// The secondary address of a drive's commands and status.
pub const COMMAND_CHANNEL: u8 = serial::USE_CHANNEL | 15;

impl Runtime<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn kept_status(&self) -> Option<Descriptor> {
        Some(Descriptor::read(self.board(), DESCRIPTOR)).filter(|text| text.length != 0)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn is_disk_status(&self, string: Descriptor) -> bool {
        self.kept_status()
            .is_some_and(|text| text.start == string.start)
    }

    /// For when the whole heap goes.
    pub(super) fn drop_disk_status(&mut self) {
        self.set_byte(DESCRIPTOR, 0);
    }

    pub fn forget_disk_status(&mut self) {
        if let Some(text) = self.kept_status() {
            self.mark_garbage(text);
        }
        self.drop_disk_status();
    }

    /// The address of the text, for which the drive is asked unless it has been.
    pub fn disk_status(&mut self) -> Result<u16> {
        self.charge(pet_costs::DISK_STATUS);
        if let Some(text) = self.kept_status() {
            return Ok(text.start);
        }
        let text = self.allocate(ROOM)?;
        text.write(self.board_mut(), DESCRIPTOR);
        self.set_word(text.link(), DESCRIPTOR);
        if self.byte(DEVICE) == 0 {
            self.set_byte(DEVICE, FIRST_DRIVE);
        }
        self.set_byte(SECONDARY_ADDRESS, COMMAND_CHANNEL);
        self.owe();
        serial::talk(self.host, self.byte(DEVICE));
        serial::secondary(self.host, COMMAND_CHANNEL);
        let received = (1..ROOM).map(|_| serial::receive(self.host));
        let bytes: Vec<u8> = (received.take_while(|&byte| byte != RETURN).chain([0])).collect();
        serial::untalk(self.host);
        self.board_mut().store_slice(text.start, &bytes);
        Ok(text.start)
    }

    /// DS$
    pub fn load_disk_status_text(&mut self) -> Result {
        let text = self.disk_status()?;
        self.literal_until(text, [QUOTE; 2]).map(drop)
    }

    /// DS: the text's first two digits.
    pub fn load_disk_status(&mut self) -> Result {
        const DIGIT: u8 = 0x0f;
        let text = self.disk_status()?;
        let [tens, units] = self.board().bytes(text).map(|digit: u8| digit & DIGIT);
        self.fac = float::from_i8((10 * tens + units).cast_signed(), &mut self.cycles);
        Ok(())
    }
}
