//! The step from one statement to the next, and when to pay for the steps taken.

use super::Runtime;
use crate::basic::address::{
    CONTINUE_POINTER, CURRENT_LINE, INPUT_BUFFER, SEARCH_CHARACTER, TEXT_POINTER,
};
use crate::basic::error::Error;
use crate::basic::lines::Line;
use crate::basic::memory::{Memory, page};
use crate::basic::{costs, rom};
use crate::program_text::HEADER_LEN;

/// Below this lie the variables that the stock interrupt changes.
const SYSTEM_AREA_END: u16 = 0x0400;

/// When the cycles owed have to be paid.
#[derive(Clone, Copy, Debug)]
pub enum Occasion {
    Always,
    /// Only when the allowance is used up.
    Due,
    /// Before RND, which reads the timers if its argument is 0.
    Random,
    /// Before PEEK, unless the address in the accumulator cannot tell the time.
    Peek,
}

impl Runtime<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn must_settle(&self, occasion: Occasion) -> bool {
        self.cycles >= self.allowance
            || match occasion {
                Occasion::Always => true,
                Occasion::Due => false,
                Occasion::Random => self.fac.is_zero(),
                Occasion::Peek => {
                    self.integer() < SYSTEM_AREA_END || !self.board().is_ram(self.integer())
                }
            }
    }

    /// `DATAN` and `REMN` leave the two characters that they look for.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn note_search(&mut self, separator: u8) {
        self.set_bytes(SEARCH_CHARACTER, [0, separator]);
    }

    /// [`next_statement`](Self::next_statement), with the look at the STOP key and the vector.
    #[inline(always)]
    pub fn pass_statement_end(&mut self, end: u16) -> Option<u16> {
        self.charge(costs::STOP_CHECK + costs::THROUGH_VECTOR);
        self.next_statement(end)
    }

    /// From the end of a statement, gives the byte before the next. With none, it leaves for READY
    /// or for a syntax error.
    #[inline(always)]
    pub fn next_statement(&mut self, end: u16) -> Option<u16> {
        if page(end) != page(INPUT_BUFFER) {
            self.set_word(CONTINUE_POINTER, end);
        }
        let separator = self.board().seen_byte(end);
        if separator == b':' {
            self.charge(costs::AFTER_COLON);
            return Some(end);
        }
        match Line::at(self.board(), end.wrapping_add(1)) {
            Some(line) if separator == 0 => {
                self.charge(costs::AFTER_LINE);
                self.set_word(CURRENT_LINE, line.number);
                Some(end.wrapping_add(HEADER_LEN))
            }
            _ => {
                self.apart(|rt| rt.end_program(end, separator));
                None
            }
        }
    }

    #[cold]
    fn end_program(&mut self, end: u16, separator: u8) {
        self.set_word(TEXT_POINTER, end);
        self.charge(costs::AFTER_PROGRAM);
        match separator {
            0 => self.host.jump(rom::READY_THROUGH_VECTOR),
            _ => self.raise(Error::Syntax as u8),
        }
    }
}
