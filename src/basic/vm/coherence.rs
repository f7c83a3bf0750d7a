//! Keeping the caches true to emulated memory, which programs may change at will.

use super::Vm;
use crate::basic::address::{
    CHRGET, MEMORY_END, OPERAND_VECTOR, PROGRAM_START, TEXT_POINTER, VARIABLES_START,
};
use crate::basic::code::Hooks;
use crate::basic::memory::Memory;
use crate::basic::rom;
use crate::board::Board;

const CHRGET_LEN: usize = 24;

/// What the compiled code takes for granted, besides its own text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Assumptions {
    program_start: u16,
    /// Text between these two is not kept compiled, since no watch sees BASIC's own writes.
    variables_start: u16,
    memory_end: u16,
    hooks: Hooks,
    /// Whether BASIC runs from a copy in RAM, which may be patched.
    in_ram: bool,
}

impl Assumptions {
    #[inline]
    fn of(board: &Board) -> Self {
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

impl Vm<'_> {
    /// Drops whatever a POKE or 6502 code may have made untrue.
    #[inline]
    pub(in crate::basic) fn refresh(&mut self) {
        if self.rt.board().has_watched_writes() {
            self.drop_overwritten();
        }
        let actual = Assumptions::of(self.rt.board());
        if actual != *self.assumptions {
            *self.assumptions = actual;
            self.cache.hooks = actual.hooks;
            self.drop_code();
        }
        self.rt.variables.check_pointers(&self.rt.host.system.board);
    }

    fn drop_overwritten(&mut self) {
        for address in self.rt.board_mut().take_watched_writes() {
            if address >= self.rt.at(rom::START) || self.lines.depends_on(address) {
                self.drop_code();
            }
            if self
                .rt
                .variables
                .depends_on(&self.rt.host.system.board, address)
            {
                self.rt.variables.clear();
            }
            self.cache.drop_at(address);
        }
    }

    #[cold]
    fn drop_code(&mut self) {
        self.cache.drop_all();
        self.lines.clear();
        if self.assumptions.in_ram {
            let board = self.rt.board_mut();
            rom::patchable().for_each(|address| board.watch(address));
        }
    }

    /// Whether a wedge has been driven into `CHRGET`.
    #[inline]
    pub(in crate::basic) fn is_wedged(&self) -> bool {
        !is_chrget_stock(self.rt.board())
    }
}

#[inline]
fn is_chrget_stock(board: &Board) -> bool {
    let stock = &board.roms().from(board.at(rom::CHRGET_IMAGE))[..CHRGET_LEN];
    let actual: [u8; CHRGET_LEN] = board.bytes(CHRGET);
    let pointer = usize::from(TEXT_POINTER.c64() - CHRGET.c64());
    actual[..pointer] == stock[..pointer] && actual[pointer + 2..] == stock[pointer + 2..]
}
