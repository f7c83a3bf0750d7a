//! Paying the debt, with every interrupt served on its cycle.

use super::address::JIFFY_ACKNOWLEDGE;
use super::{Host, clock, costs, interrupt};
use crate::cpu::{Cycle, Flag};

/// With a shorter timer period, interrupts are served one at a time. Half of this one holds a
/// whole interrupt, however many cycles the VIC takes.
const MIN_QUIET_PERIOD: u64 = 4096;
/// No quiet interrupt takes the processor longer. Over a long span the VIC and such interrupts take
/// less than half of all cycles, and over a short one they may take this many more.
const BURST: u64 = 512;
/// A PET's scan of the keys alone takes up to 1,400.
const PET_BURST: u64 = 2048;

impl Host {
    /// Lets the owed cycles pass, serving stock interrupts in place.
    ///
    /// Returns false if the deadline came, or if a program's own handler was entered on the 6510.
    /// In that case the rest is owed again when the handler returns, to the present `pc`.
    #[inline]
    pub fn settle(&mut self, deadline: Cycle) -> bool {
        if !self.debt.is_masked() && !self.debt.napping {
            let disabled = self.system.cpu.flag(Flag::InterruptDisable);
            self.debt.open -= self.system.board.spend(self.debt.open, deadline, disabled);
            if self.debt.open == 0 {
                return self.system.board.now() < deadline;
            }
        }
        self.settle_around_interrupts(deadline)
    }

    /// How many more cycles may be owed before anything could notice: the deadline, a program's
    /// own interrupt handler, or a stock interrupt that blinks the cursor or finds a key.
    /// It is a lower bound, and holds until the next write to a chip, vector or system variable.
    #[inline]
    pub fn allowance(&self, deadline: Cycle) -> u64 {
        let board = &self.system.board;
        let (horizon, period) = match self.quiet_timer() {
            Some((_, period)) => (deadline, period),
            None => (deadline.min(board.next_interrupt(false)), u64::MAX),
        };
        let span = horizon.saturating_sub(board.now());
        let burst = if self.is_pet() { PET_BURST } else { BURST };
        let free = match board.foreseen_free_cycles(span) {
            Some(free) => free.saturating_sub((span / period + 1) * burst),
            None => span.saturating_sub(burst) / 2,
        };
        free.saturating_sub(self.owed())
    }

    fn settle_around_interrupts(&mut self, deadline: Cycle) -> bool {
        while self.system.board.now() < deadline {
            if self.owed() == 0 {
                self.debt.napping = false;
                return true;
            }
            let masked = self.debt.is_masked() || self.system.cpu.flag(Flag::InterruptDisable);
            let finished = self.pay_first_span(deadline, masked);
            if finished || self.system.board.now() >= deadline {
                continue;
            }
            if self.debt.napping && !self.debt.is_masked() {
                self.debt = Default::default();
            }
            if !masked && !self.system.board.interrupt_due(true) && interrupt::is_stock(self) {
                self.debt.service = self.cost_of(|host| interrupt::serve(host, 1));
                self.debt.masked = costs::INTERRUPT_EXIT.into();
            } else if self.owed() > 0 {
                self.park();
                return false;
            }
        }
        false
    }

    /// A PET does so by reading its keyboard's rows, which must not pass for a program's poll.
    #[inline]
    pub fn acknowledge_jiffy(&mut self) {
        let register = self.at(JIFFY_ACKNOWLEDGE);
        match self.is_pet() {
            true => self.system.board.load_unwatched(register),
            false => self.system.board.load(register),
        };
    }

    /// Returns false if the deadline or an interrupt came before the span's end.
    fn pay_first_span(&mut self, deadline: Cycle, masked: bool) -> bool {
        if !masked && !self.debt.napping && self.debt.open > MIN_QUIET_PERIOD {
            self.skip_quiet_jiffies(deadline);
        }
        let (debt, board) = (&mut self.debt, &mut self.system.board);
        let serving = debt.service > 0;
        let span = match (serving, debt.masked > 0) {
            (true, _) => &mut debt.service,
            (false, true) => &mut debt.masked,
            (false, false) => &mut debt.open,
        };
        *span -= board.spend(*span, deadline, masked);
        let is_paid = *span == 0;
        if serving && is_paid {
            self.acknowledge_jiffy();
        }
        is_paid
    }

    /// Serves at once as many interrupts as surely fall within the debt, stopping halfway between
    /// two. What is left is a few percent of it, so the whole takes a few rounds.
    fn skip_quiet_jiffies(&mut self, deadline: Cycle) {
        while let Some((first, period)) = self.quiet_timer() {
            let now = self.system.board.now();
            let limit = deadline.min(now.saturating_add(self.debt.open));
            let Some(room) = limit.checked_sub(first + period / 2) else {
                return;
            };
            let jiffies = (room / period + 1).min(clock::jiffies_before_midnight(self).into());
            if jiffies == 0 {
                return;
            }
            let service = self.cost_of(|host| interrupt::serve(host, jiffies as u32))
                + jiffies * u64::from(costs::INTERRUPT_EXIT);
            let end = first + (jiffies - 1) * period + period / 2;
            let passed = self.system.board.spend(self.debt.open, end, true);
            self.debt.open = self.debt.open - passed + service;
            self.acknowledge_jiffy();
        }
    }

    /// The next interrupt's cycle and the period, if all that are to come only count the time.
    #[inline]
    fn quiet_timer(&self) -> Option<(Cycle, u64)> {
        let (next, period) = self.system.board.jiffy_timer()?;
        (period >= MIN_QUIET_PERIOD && interrupt::is_quiet(self)).then_some((next, period))
    }
}
