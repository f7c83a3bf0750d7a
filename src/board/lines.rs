//! The IRQ and NMI lines, with the times at which they changed, for the CPU asks about the past.

use std::ops::Range;

use crate::cpu::Cycle;
use crate::snapshot::Mirror;
use crate::snapshot::chunks::board as chunk;

/// A line that falls in one cycle can interrupt once the next has passed too.
const LATENCY: Cycle = 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    /// The first cycle in which a chip may pull each line, if they are left alone.
    irq_due: Cycle,
    nmi_due: Cycle,
    /// The earlier of the two.
    due: Cycle,
    irq_low_since: Option<Cycle>,
    /// When IRQ was low last, before that.
    irq_was_low: Range<Cycle>,
    nmi_is_held: bool,
    /// When NMI fell, until the CPU takes it.
    nmi_fell: Option<Cycle>,
}

impl Lines {
    #[inline]
    pub fn due(&self) -> Cycle {
        self.due
    }

    #[inline]
    pub fn nmi_due(&self) -> Cycle {
        self.nmi_due
    }

    #[inline]
    pub fn next_interrupt(&self, irq_masked: bool) -> Cycle {
        let nmi = self.nmi_fell.unwrap_or(self.nmi_due);
        let irq = match self.irq_low_since {
            _ if irq_masked => Cycle::MAX,
            Some(since) => since,
            None => self.irq_due,
        };
        nmi.min(irq).saturating_add(LATENCY)
    }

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

    /// NMI reacts to an edge, so nothing happens while a chip holds it low.
    pub fn pull_nmi(&mut self, cycle: Cycle) {
        if !self.nmi_is_held {
            self.nmi_fell.get_or_insert(cycle);
        }
    }

    /// Notes since when the chip on NMI holds it low, and when it may next pull it. IRQ must be
    /// driven afterwards, which makes the plan.
    #[inline]
    pub fn drive_nmi(&mut self, since: Option<Cycle>, due: Cycle) {
        if let Some(cycle) = since {
            self.pull_nmi(cycle);
        }
        (self.nmi_is_held, self.nmi_due) = (since.is_some(), due);
    }

    /// Notes `since` when a chip on IRQ holds it low, and when one may next pull it.
    #[inline]
    pub fn drive_irq(&mut self, since: Option<Cycle>, due: Cycle, now: Cycle) {
        match (self.irq_low_since, since) {
            (None, since) => self.irq_low_since = since,
            (Some(since), None) => {
                self.irq_was_low = since..now;
                self.irq_low_since = None;
            }
            (Some(_), Some(_)) => {}
        }
        (self.irq_due, self.due) = (due, due.min(self.nmi_due));
    }

    /// When the next IRQ can interrupt, if both lines are high and nothing is due on NMI.
    #[inline]
    pub fn lone_irq(&self) -> Option<Cycle> {
        let is_alone =
            self.nmi_due == Cycle::MAX && self.nmi_fell.is_none() && self.irq_low_since.is_none();
        is_alone.then(|| self.irq_due.saturating_add(LATENCY))
    }

    /// Takes the chip's level as no edge, as when it comes from a snapshot.
    pub fn presume_nmi(&mut self, is_held: bool) {
        self.nmi_is_held = is_held;
    }

    pub fn stored(&self) -> chunk::Lines {
        chunk::Lines {
            irq_low_since: self.irq_low_since.stored(),
            irq_fell: self.irq_was_low.start.stored(),
            irq_rose: self.irq_was_low.end.stored(),
            nmi_fell: self.nmi_fell.stored(),
            stalls_just_moved: false,
        }
    }

    pub fn restore(&mut self, stored: &chunk::Lines) {
        self.irq_low_since = Mirror::restored(stored.irq_low_since);
        self.irq_was_low = stored.irq_fell.0..stored.irq_rose.0;
        self.nmi_fell = Mirror::restored(stored.nmi_fell);
    }
}
