//! The IRQ and NMI lines. A chip is woken when it may pull its line, and the time is noted, for
//! the CPU asks about the past.

use std::ops::Range;

use super::{Board, Cycle};
use crate::chips::cia::Cia;
use crate::chips::vic::{self, Vic};
use crate::snapshot::Mirror;
use crate::snapshot::chunks::board as chunk;

/// A line that falls in one cycle can interrupt once the next has passed too.
const LATENCY: Cycle = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    /// The first cycle in which each chip may pull its line, if it is left alone.
    vic_due: Cycle,
    cia1_due: Cycle,
    cia2_due: Cycle,
    /// The earliest of the three.
    due: Cycle,
    vic_low_since: Option<Cycle>,
    irq_low_since: Option<Cycle>,
    /// When IRQ was low last, before that.
    irq_was_low: Range<Cycle>,
    cia2_is_low: bool,
    /// When NMI fell, until the CPU takes it.
    nmi_fell: Option<Cycle>,
}

impl Lines {
    pub fn irq_was_low(&self, cycle: Cycle) -> bool {
        self.irq_low_since.is_some_and(|since| since <= cycle) || self.irq_was_low.contains(&cycle)
    }

    /// The CPU may yet see a line that has just been released, even by the first of two writes.
    pub fn irq_may_be_seen(&self, now: Cycle) -> bool {
        self.irq_low_since.is_some() || now < self.irq_was_low.end + LATENCY
    }

    pub fn nmi_fell_by(&self, cycle: Cycle) -> bool {
        self.nmi_fell.is_some_and(|fell| fell <= cycle)
    }

    pub fn acknowledge_nmi(&mut self) {
        self.nmi_fell = None;
    }

    /// NMI reacts to an edge, so nothing happens while CIA 2 holds it low.
    fn pull_nmi(&mut self, cycle: Cycle) {
        if !self.cia2_is_low {
            self.nmi_fell.get_or_insert(cycle);
        }
    }
}

impl Board {
    /// Whether an interrupt would come before an instruction that began now.
    #[inline]
    pub fn interrupt_due(&mut self, irq_masked: bool) -> bool {
        self.poll_chips();
        self.next_interrupt(irq_masked) <= self.now
    }

    /// No interrupt is due before this time, unless the chips are touched. It may be in the past.
    #[inline]
    pub fn next_interrupt(&self, irq_masked: bool) -> Cycle {
        let lines = &self.lines;
        let nmi = lines.nmi_fell.unwrap_or(lines.cia2_due);
        let irq = match lines.irq_low_since {
            _ if irq_masked => Cycle::MAX,
            Some(since) => since,
            None => lines.vic_due.min(lines.cia1_due),
        };
        nmi.min(irq).saturating_add(LATENCY)
    }

    /// When the next interrupt is due, and the time between them, if CIA 1's timer A runs freely
    /// and nothing else can interrupt.
    #[inline]
    pub fn jiffy_timer(&self) -> Option<(Cycle, u64)> {
        let lines = &self.lines;
        let period = self.cia1.jiffy_period()?;
        let is_alone = lines.vic_due.min(lines.cia2_due) == Cycle::MAX
            && lines.nmi_fell.is_none()
            && lines.irq_low_since.is_none();
        is_alone.then(|| (lines.cia1_due.saturating_add(LATENCY), period.into()))
    }

    /// Presses or releases RESTORE, which sends one short pulse to NMI.
    pub fn restore(&mut self, held: bool) {
        if held && !self.restore_held {
            self.poll_chips();
            self.lines.pull_nmi(self.now);
            self.plan();
        }
        self.restore_held = held;
    }

    /// The first cycle in which a chip may pull its line.
    #[inline]
    pub(super) fn chips_due(&self) -> Cycle {
        self.lines.due
    }

    /// Brings the lines up to date.
    #[inline]
    pub(super) fn poll_chips(&mut self) {
        if self.lines.due < self.now {
            self.wake_due_chips();
        }
    }

    /// Lets `access` at the VIC, and follows what that does to its line.
    #[inline]
    pub(super) fn with_vic<T>(
        &mut self,
        access: impl FnOnce(&mut Vic, Cycle, &vic::Memory) -> T,
    ) -> T {
        self.poll_chips();
        let could_interrupt = self.vic.can_interrupt();
        let result = access(&mut self.vic, self.now, &self.memory.video());
        if could_interrupt || self.vic.can_interrupt() {
            self.follow_vic(self.last_cycle());
            self.join_lines();
        }
        result
    }

    #[inline]
    pub(super) fn with_cia1<T>(&mut self, access: impl FnOnce(&mut Cia) -> T) -> T {
        self.poll_chips();
        let result = access(&mut self.cia1);
        self.lines.cia1_due = self.cia1.next_event();
        self.join_lines();
        result
    }

    pub(super) fn with_cia2<T>(&mut self, access: impl FnOnce(&mut Cia) -> T) -> T {
        self.poll_chips();
        let result = access(&mut self.cia2);
        self.follow_cia2();
        self.join_lines();
        result
    }

    #[inline(never)]
    fn wake_due_chips(&mut self) {
        let cycle = self.last_cycle();
        while self.lines.vic_due <= cycle {
            let due = self.lines.vic_due;
            self.vic.catch_up(due + 1, &self.memory.video());
            self.follow_vic(due);
        }
        if self.lines.cia1_due <= cycle {
            self.cia1.catch_up(cycle);
            self.lines.cia1_due = self.cia1.next_event();
        }
        if self.lines.cia2_due <= cycle {
            self.cia2.catch_up(cycle);
            self.follow_cia2();
        }
        self.join_lines();
    }

    /// Notes the VIC's line, which did not change before `cycle`.
    fn follow_vic(&mut self, cycle: Cycle) {
        let since = self.lines.vic_low_since.unwrap_or(cycle);
        self.lines.vic_low_since = self.vic.irq().then_some(since);
        self.lines.vic_due = self.vic.next_interrupt();
    }

    fn follow_cia2(&mut self) {
        let since = self.cia2.interrupt_since();
        if let Some(cycle) = since {
            self.lines.pull_nmi(cycle);
        }
        self.lines.cia2_is_low = since.is_some();
        self.lines.cia2_due = self.cia2.next_event();
    }

    /// The VIC and CIA 1 share IRQ.
    #[inline]
    fn join_lines(&mut self) {
        let lines = &mut self.lines;
        let sources = [lines.vic_low_since, self.cia1.interrupt_since()];
        match (lines.irq_low_since, sources.into_iter().flatten().min()) {
            (None, since) => lines.irq_low_since = since,
            (Some(since), None) => {
                lines.irq_was_low = since..self.now;
                lines.irq_low_since = None;
            }
            (Some(_), Some(_)) => {}
        }
        lines.due = lines.vic_due.min(lines.cia1_due).min(lines.cia2_due);
        self.plan();
    }
}

impl Board {
    pub(super) fn stored_lines(&self) -> chunk::Lines {
        chunk::Lines {
            irq_low_since: self.lines.irq_low_since.stored(),
            irq_fell: self.lines.irq_was_low.start.stored(),
            irq_rose: self.lines.irq_was_low.end.stored(),
            nmi_fell: self.lines.nmi_fell.stored(),
            stalls_just_moved: self.stalls_moved_at == self.now,
        }
    }

    pub(super) fn restore_lines(&mut self, stored: chunk::Lines) {
        self.lines.irq_low_since = Mirror::restored(stored.irq_low_since);
        self.lines.irq_was_low = stored.irq_fell.0..stored.irq_rose.0;
        self.lines.nmi_fell = Mirror::restored(stored.nmi_fell);
        if stored.stalls_just_moved {
            self.stalls_moved();
        }
    }

    /// Brings the chips that can interrupt up to date, and works out their next events afresh.
    pub(super) fn wake_all(&mut self) {
        let cycle = self.last_cycle();
        self.lines.cia2_is_low = self.cia2.interrupt_since().is_some();
        self.cia1.wake(cycle);
        self.cia2.wake(cycle);
        self.lines.cia1_due = self.cia1.next_event();
        self.follow_cia2();
        self.follow_vic(cycle);
        self.wake_due_chips();
        self.wake_vic();
    }
}
