//! The steps of INPUT and GET that may need the 6510.

use super::{Step, Vm};
use crate::basic::address::{CHANNEL, INPUT_BUFFER};
use crate::basic::runtime::Source;
use crate::basic::{costs, rom};
use crate::kernal::address::STATUS;

/// The bit of ST that is set when a device has stopped answering.
const READ_TIMEOUT: u8 = 0x02;

impl Vm<'_> {
    /// Gives the instruction to go on with, once INPUT has read a line.
    pub(super) fn check_answer(&mut self, at: usize, statement_end: u16) -> Step<usize> {
        let from_file = self.rt.byte(CHANNEL) != 0;
        if from_file {
            self.rt.charge(costs::CHECK_FILE_STATUS);
        }
        if from_file && self.rt.byte(STATUS.c64()) & READ_TIMEOUT != 0 {
            return self.leave(statement_end, rom::RELEASE_CHANNEL);
        }
        match self.rt.byte(INPUT_BUFFER) {
            0 if from_file => Ok(at - 1),
            0 => {
                let start = self.cache.site(at).text_pointer;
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
        self.rt.set_byte(CHANNEL, file);
        self.rt.cpu().x = file;
        self.call(at, routine)
    }
}
