//! Keeping the caches true to emulated memory, which programs may change at will.

use super::Vm;
use super::assumptions::{Assumptions, is_chrget_stock};
use crate::basic::rom;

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
