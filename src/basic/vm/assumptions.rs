//! What the compiled code takes for granted, besides its own text.

use crate::basic::address::{
    CHRGET, MEMORY_END, OPERAND_VECTOR, PROGRAM_START, TEXT_POINTER, VARIABLES_START,
};
use crate::basic::code::Hooks;
use crate::basic::memory::Memory;
use crate::basic::rom;
use crate::board::Board;

const CHRGET_LEN: usize = 24;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Assumptions {
    program_start: u16,
    /// Text between these two is not kept compiled, since no watch sees BASIC's own writes.
    variables_start: u16,
    memory_end: u16,
    pub hooks: Hooks,
    /// Whether BASIC runs from a copy in RAM, which may be patched.
    pub in_ram: bool,
}

impl Assumptions {
    #[inline]
    pub fn of(board: &Board) -> Self {
        Self {
            program_start: board.word(PROGRAM_START),
            variables_start: board.word(VARIABLES_START),
            memory_end: board.word(MEMORY_END),
            hooks: Hooks {
                operands: board.word(OPERAND_VECTOR) != board.at(rom::STOCK_OPERAND),
                characters: !is_chrget_stock(board),
            },
            in_ram: board.is_ram(board.at(rom::START)),
        }
    }
}

#[inline]
pub fn is_chrget_stock(board: &Board) -> bool {
    let stock = &board.roms().from(board.at(rom::CHRGET_IMAGE))[..CHRGET_LEN];
    let actual: [u8; CHRGET_LEN] = board.bytes(CHRGET);
    let pointer = usize::from(TEXT_POINTER.c64() - CHRGET.c64());
    actual[..pointer] == stock[..pointer] && actual[pointer + 2..] == stock[pointer + 2..]
}
