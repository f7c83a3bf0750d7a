//! The expansion port: what an access to a cartridge does to the memory map, and to the VIC's.

use super::Chips;
use crate::board::Common;
use crate::board::cartridge::{Cartridge, Mode};
use crate::board::wiring::{Output, Wiring};

impl Chips {
    pub(super) fn peek_expansion(&self, common: &Common, address: u16, open: u8) -> u8 {
        (common.memory.cartridge.as_ref())
            .map_or(open, |cartridge| cartridge.peek_io(address, open))
    }

    pub(super) fn read_expansion(&mut self, common: &mut Common, address: u16) -> u8 {
        let open = self.open_bus(common);
        let value = self.peek_expansion(common, address, open);
        self.with_cartridge(common, |cartridge| cartridge.note_io_read(address));
        value
    }

    pub(super) fn write_expansion(&mut self, common: &mut Common, address: u16, value: u8) {
        let now = common.now;
        self.with_cartridge(common, |cartridge| cartridge.write_io(address, value, now));
    }

    pub(in crate::board) fn write_cartridge(
        &mut self,
        common: &mut Common,
        address: u16,
        value: u8,
    ) {
        let now = common.now;
        self.with_cartridge(common, |cartridge| cartridge.write(address, value, now));
    }

    /// Only in Ultimax mode does the VIC see a cartridge.
    fn with_cartridge(&mut self, common: &mut Common, access: impl FnOnce(&mut Cartridge)) {
        let Some(cartridge) = &mut common.memory.cartridge else {
            return;
        };
        access(cartridge);
        let (before, after) = (self.mode, cartridge.mode());
        if before == Mode::Ultimax || after == Mode::Ultimax {
            self.wake_video(common);
            self.follow_cartridge(common);
            self.list_pages(common);
            self.list_video_pages(common);
        } else if after != before {
            self.mode = after;
            self.list_banked_pages(common);
        }
    }
}
