//! The vertical sync pulses once every frame is like the last, which need no counting.

use super::counters::Counters;
use super::registers::Registers;
use crate::cpu::Cycle;

#[derive(Clone, Copy)]
pub(super) struct Steady {
    /// When the first such frame begins.
    pub since: Cycle,
    pub period: u64,
    starts_in_sync: bool,
    /// The cycles from the start of a frame to the pulse's beginning and to its end, if it has them.
    edges: Option<(u64, u64)>,
}

impl Steady {
    pub fn after(now: Cycle, counters: Counters, registers: &Registers) -> Self {
        let (cycles, top) = counters.settle(registers);
        let edge = |begins| top.cycles_to_edge(registers, begins);
        Self {
            since: now + cycles,
            period: registers.frame_cycles(),
            starts_in_sync: top.is_in_vertical_sync(),
            edges: edge(true).zip(edge(false)),
        }
    }

    pub fn has_edges(&self) -> bool {
        self.edges.is_some()
    }

    #[inline]
    pub fn is_in_sync(&self, now: Cycle) -> bool {
        match self.edges {
            Some(_) => self.next_edge(now, false) < self.next_edge(now, true),
            None => self.starts_in_sync,
        }
    }

    #[inline]
    pub fn next_edge(&self, now: Cycle, begins: bool) -> Option<Cycle> {
        let (beginning, end) = self.edges?;
        let edge = if begins { beginning } else { end };
        let in_frame = (now - self.since) % self.period;
        Some(now - in_frame + edge + if edge > in_frame { 0 } else { self.period })
    }
}
