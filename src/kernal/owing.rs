//! How a routine adds to the debt.

use std::mem;

use super::costs::Cost;
use super::{Debt, Host};
use crate::cpu::Flag;

impl Host {
    #[inline]
    pub fn owe(&mut self, cycles: u32) {
        self.owe_long(cycles.into());
    }

    #[inline]
    pub fn owe_long(&mut self, cycles: u64) {
        self.debt.open = self.debt.open.wrapping_add(cycles);
    }

    #[inline(always)]
    pub(super) fn cost(&self, cost: Cost) -> u32 {
        cost.on(self.variant())
    }

    #[inline(always)]
    pub(super) fn charge(&mut self, cost: Cost) {
        self.owe(self.cost(cost));
    }

    /// Owes so many cycles more, or fewer if negative.
    pub(super) fn correct_debt(&mut self, cycles: i32) {
        let Debt { open, masked, .. } = &mut self.debt;
        let span = if *masked > *open { masked } else { open };
        *span = span.saturating_add_signed(cycles.into());
    }

    /// Owes a span between SEI and CLI.
    #[inline]
    pub fn owe_masked(&mut self, cycles: u32) {
        self.debt.masked = self.debt.masked.wrapping_add(cycles.into());
    }

    #[inline]
    pub fn owed(&self) -> u64 {
        let debt = &self.debt;
        debt.service
            .wrapping_add(debt.masked)
            .wrapping_add(debt.open)
    }

    /// SEI. It covers all that is owed, so call it first.
    #[inline]
    pub fn disable_interrupts(&mut self) {
        self.system.cpu.set_flag(Flag::InterruptDisable, true);
    }

    /// CLI, taking effect after what is owed so far.
    #[inline]
    pub fn enable_interrupts(&mut self) {
        if self.system.cpu.flag(Flag::InterruptDisable) {
            self.system.cpu.set_flag(Flag::InterruptDisable, false);
            let open = mem::take(&mut self.debt.open);
            self.debt.masked = self.debt.masked.wrapping_add(open);
        }
    }

    /// Runs the routine behind the trap that the processor has just fetched. The routine owes its
    /// whole cost, and the cycle of that fetch is taken off here.
    #[inline]
    pub fn run_trap(&mut self, routine: impl FnOnce(&mut Self)) {
        routine(self);
        if self.debt.open > 0 {
            self.debt.open -= 1;
        } else {
            self.debt.masked = self.debt.masked.saturating_sub(1);
        }
    }

    /// Idles for `cycles`, or until the next interrupt has been served.
    pub(super) fn nap(&mut self, cycles: u32) {
        self.owe(cycles);
        self.debt.napping = true;
    }

    /// The cycles that `routine` takes, which are not left owing.
    #[inline]
    pub(super) fn cost_of(&mut self, routine: impl FnOnce(&mut Self)) -> u64 {
        let before = mem::take(&mut self.debt.open);
        routine(self);
        mem::replace(&mut self.debt.open, before)
    }
}
