//! What every machine has, and its own chips are wired to.

use std::sync::Arc;

use super::datasette::Datasette;
use super::keyboard::Keyboard;
use super::lines::Lines;
use super::memory::Memory;
use super::pages::Pages;
use super::{Cycle, Roms, Standard, Stop, Watchpoint};
use crate::model::Model;
use crate::serial::Bus;

/// No run goes past this, which leaves room to add to any time. It is 290,000 years away.
pub(super) const END_OF_TIME: Cycle = Cycle::MAX / 2;

/// What accesses mean for a loop that might be waiting. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Touch {
    /// Reads with no effect, that give the same until the processor writes or the run ends.
    Steady,
    /// A read of the raster counter's top bit.
    RasterHigh,
    /// A read of its other eight.
    RasterLow,
    /// A write, or any other read.
    More,
}

#[derive(Clone)]
pub(super) struct Common {
    pub model: Model,
    pub standard: Standard,
    pub now: Cycle,
    /// No cycle before this one is stolen.
    pub next_stall: Cycle,
    /// Before this time no interrupt is due, and nothing else needs attention.
    calm_until: Cycle,
    /// The same for a processor that takes no IRQ.
    calm_while_masked: Cycle,
    /// The processor's inner loop looks up at this time, and at once after each new plan.
    pub sprint_until: Cycle,
    /// What that loop has touched.
    pub touch: Touch,
    /// When the frame being drawn is finished.
    pub frame_due: Cycle,
    pub lines: Lines,

    pub memory: Memory,
    pub pages: Pages,
    pub keyboard: Keyboard,
    pub restore_held: bool,
    pub bus: Bus,
    pub datasette: Datasette,

    pub debug_cart: bool,
    pub stop: Option<Stop>,
    pub watchpoints: Vec<Watchpoint>,
}

impl Common {
    pub fn new(model: Model, standard: Standard, roms: Arc<Roms>) -> Self {
        Self {
            model,
            standard,
            now: 0,
            next_stall: 0,
            calm_until: 0,
            calm_while_masked: 0,
            sprint_until: 0,
            touch: Touch::Steady,
            frame_due: Cycle::MAX,
            lines: Lines::default(),
            memory: Memory::new(model.family(), roms),
            pages: Pages::default(),
            keyboard: Keyboard::default(),
            restore_held: false,
            bus: Bus::new(standard.clock_hz()),
            datasette: Datasette::default(),
            debug_cart: false,
            stop: None,
            watchpoints: Vec::new(),
        }
    }

    /// The number of the cycle just past.
    #[inline]
    pub fn last_cycle(&self) -> Cycle {
        self.now.saturating_sub(1)
    }

    /// Notes since when each chip on IRQ holds it low, and when one may next pull it.
    #[inline]
    pub fn drive_irq<const CHIPS: usize>(&mut self, sources: [Option<Cycle>; CHIPS], due: Cycle) {
        (self.lines).drive_irq(sources.into_iter().flatten().min(), due, self.now);
        self.plan();
    }

    /// Works out until when nothing needs attention.
    #[inline]
    pub fn plan(&mut self) {
        self.calm_while_masked = match self.stop {
            Some(_) => 0,
            None => (self.lines.next_interrupt(true).min(self.lines.due()))
                .min(self.frame_due - 1)
                .min(END_OF_TIME),
        };
        // The chips are due before the IRQ that they may make.
        self.calm_until = match self.lines.irq_may_be_seen(self.now) {
            true => 0,
            false => self.calm_while_masked,
        };
        self.sprint_until = 0;
    }

    #[inline(always)]
    pub fn calm_until(&self, irq_masked: bool) -> Cycle {
        if irq_masked {
            self.calm_while_masked
        } else {
            self.calm_until
        }
    }

    pub fn request_stop(&mut self, stop: Stop) {
        self.stop.get_or_insert(stop);
        self.plan();
    }
}
