//! When a run starts, which is what makes one game differ from the last.

use std::time::Duration;

use super::Machine;

const JIFFIES_PER_SECOND: f64 = 60.0;

/// When a run starts. Nothing else differs between two runs that get the same keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// What `TI` reads.
    pub jiffies: u32,
    /// For how many cycles the chips run on first.
    pub delay: u32,
}

impl Moment {
    /// A microsecond is about a cycle, and a second's worth covers every phase of the chips.
    pub fn after_midnight(elapsed: Duration) -> Self {
        Self {
            jiffies: (elapsed.as_secs_f64() * JIFFIES_PER_SECOND) as u32,
            delay: elapsed.subsec_micros(),
        }
    }
}

impl Machine {
    pub(crate) fn start_at(&mut self, moment: Moment) {
        self.delay_the_start(moment.delay.into());
        self.set_jiffies(moment.jiffies);
    }
}
