//! Storing a typed line in the program, and clearing the variables.

use super::Runtime;
use crate::basic::address::{
    ARRAYS_END, ARRAYS_START, CONTINUE_POINTER, CURRENT_LINE, HEAP_BOTTOM, LINE_POINTER,
    MEMORY_END, NEXT_TEMPORARY, PLAIN_FLAG, PROGRAM_START, TEMPORARIES, TEXT_POINTER,
    VARIABLES_START,
};
use crate::basic::error::Result;
use crate::basic::lines::{self, Line, Search};
use crate::basic::memory::{Memory, page};
use crate::basic::{costs, pet_costs};
use crate::program_text::END_MARK;

/// The stack pointer between statements, with no loop or subroutine open.
pub const EMPTY_STACK: u8 = 0xfa;

impl Runtime<'_> {
    /// Where GOTO looks for `number`: after its own line, which ends at `line_end`, if it can.
    pub fn search_start(&self, number: u16, line_end: u16) -> u16 {
        let is_ahead = match self.is_pet() {
            true => page(number) > self.byte(CURRENT_LINE + 1),
            false => number > self.word(CURRENT_LINE),
        };
        match is_ahead {
            true => line_end.wrapping_add(1),
            false => self.word(PROGRAM_START),
        }
    }

    /// `FNDLNC`, which leaves its result in `LOWTR`.
    pub fn find_line(&mut self, start: u16, number: u16) -> Search {
        let search = lines::search(self.board(), start, number);
        self.charge(search.cycles);
        self.set_word(LINE_POINTER, search.address);
        search
    }

    /// Takes out the line of this number, if there is one. Gives the place where it belongs.
    pub fn delete_line(&mut self, number: u16) -> u16 {
        let Search { address, found, .. } = self.find_line(self.word(PROGRAM_START), number);
        if let Some(Line { link, .. }) = Line::at(self.board(), address).filter(|_| found) {
            let rest = self.word(VARIABLES_START).saturating_sub(link);
            self.move_text(link, rest, address);
            self.charge(costs::DELETE_LINE);
            self.set_word(VARIABLES_START, address.wrapping_add(rest));
        }
        address
    }

    /// Puts `line`, header and zero byte included, at `address`.
    pub fn insert_line(&mut self, address: u16, line: &[u8]) -> Result {
        let (end, size) = (self.word(VARIABLES_START), line.len() as u16);
        let new_end = self.grow_arrays_to(u32::from(end) + u32::from(size))?;
        self.move_text(
            address,
            end.saturating_sub(address),
            address.wrapping_add(size),
        );
        self.board_mut().store_slice(address, line);
        self.charge(costs::INSERT_LINE + u32::from(size) * costs::MOVE_BYTE);
        self.set_word(VARIABLES_START, new_end);
        Ok(())
    }

    /// Moves program text in such a way that the compiled code hears of it.
    pub fn move_text(&mut self, from: u16, length: u16, to: u16) {
        let text = self.board().view(from, length.into()).into_owned();
        self.board_mut().store_slice(to, &text);
        self.charge(u32::from(length) * costs::MOVE_BYTE);
    }

    /// `SCRTCH`, up to CLR.
    pub fn erase_program(&mut self) {
        let start = self.word(PROGRAM_START);
        self.board_mut().store_slice(start, &END_MARK);
        self.set_word(VARIABLES_START, start.wrapping_add(END_MARK.len() as u16));
    }

    /// `STXTPT`
    pub fn rewind(&mut self) {
        let before = self.add_word(self.word(PROGRAM_START), u16::MAX);
        self.set_word(TEXT_POINTER, before);
    }

    pub fn clear_variables(&mut self) {
        self.charge(costs::CLEAR);
        self.charge_on_pet(pet_costs::CLEAR);
        let start = self.word(VARIABLES_START);
        self.set_word(ARRAYS_START, start);
        self.set_word(ARRAYS_END, start);
        self.set_word(HEAP_BOTTOM, self.word(MEMORY_END));
        if self.is_pet() {
            self.drop_disk_status();
        }
        self.variables.clear();
    }

    /// `STKINI`: forgets every loop, subroutine and temporary, and where CONT would go on.
    /// The return address of the routine that asks for it survives.
    pub fn reset_stack(&mut self) {
        self.charge(costs::RESET_STACK);
        self.set_byte(NEXT_TEMPORARY, self.at(TEMPORARIES) as u8);
        self.set_byte(CONTINUE_POINTER + 1, 0);
        self.host.rts();
        self.set_byte(PLAIN_FLAG, 0);
        let cpu = self.cpu();
        (cpu.s, cpu.x, cpu.y) = (EMPTY_STACK, EMPTY_STACK, cpu.pc.wrapping_sub(1) as u8);
    }
}
