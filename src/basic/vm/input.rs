//! The steps of INPUT and GET that may need the 6510.

use super::{Step, Vm};
use crate::basic::address::{CHANNEL, INPUT_BUFFER};
use crate::basic::runtime::Source;
use crate::basic::status::{END_OF_FILE, READ_TIMEOUT, WRITE_TIMEOUT};
use crate::basic::{costs, rom};
use crate::kernal::address::STATUS;

impl Vm<'_> {
    /// Gives the instruction to go on with, once INPUT has read a line.
    pub(super) fn check_answer(&mut self, at: usize, statement_end: u16) -> Step<usize> {
        let (from_file, status) = (self.rt.byte(CHANNEL) != 0, self.rt.byte(STATUS));
        if from_file {
            self.rt.charge(costs::CHECK_FILE_STATUS);
        }
        let is_pet = self.rt.is_pet();
        let timeouts = READ_TIMEOUT | if is_pet { WRITE_TIMEOUT } else { 0 };
        if from_file && status & timeouts != 0 {
            return self.leave(statement_end, rom::RELEASE_CHANNEL);
        }
        let start = self.cache.site(at).text_pointer;
        match self.rt.byte(INPUT_BUFFER) {
            0 if from_file && is_pet && status & END_OF_FILE != 0 => Ok(at + 1),
            0 if from_file => Ok(at - 1),
            0 if is_pet => self.leave(start, rom::pet::END_AT_INPUT),
            0 => {
                self.rt.read_text(start, |text| text.skip_statement());
                self.finish(statement_end)
            }
            _ => Ok(at + 1),
        }
    }

    pub(super) fn fetch_item(&mut self, at: usize, source: Source) -> Step {
        let routine = if source == Source::Get {
            self.rt.host.own(rom::FETCH_KEY)
        } else {
            self.rt.host.own(rom::ASK_FOR_MORE)
        };
        let pending = self.rt.needs_refill().then_some(routine);
        self.call_if(at, pending)
    }

    /// Gives the instruction to go on with.
    pub(super) fn end_item(&mut self, at: usize, source: Source) -> Step<usize> {
        match self.rt.item_ends_well(source)? {
            true => Ok(at + 1),
            false => self.leave(
                self.cache.site(at).text_pointer,
                self.rt.host.own(rom::SAY_REDO),
            ),
        }
    }

    pub(super) fn select_channel(&mut self, at: usize, routine: u16) -> Step {
        let file = self.rt.integer() as u8;
        // The PET's KERNAL reports its own errors, so the routine notes the file once it has been taken.
        if !self.rt.is_pet() {
            self.rt.set_byte(CHANNEL, file);
        }
        self.rt.cpu().x = file;
        self.call(at, routine)
    }
}
