//! The speaker on the VIA's CB2.

use crate::board::Cycle;
use crate::chips::output::Speaker;

/// As a sample.
const CB2_HIGH: f32 = 9000.0;

#[derive(Clone)]
pub(super) struct Sound {
    speaker: Speaker,
    /// CB2, and since when.
    level: bool,
    since: Cycle,
}

impl Sound {
    pub fn new(clock_hz: u32, sample_rate: u32, level: bool, since: Cycle) -> Self {
        Self {
            speaker: Speaker::new(clock_hz, sample_rate, f32::from(level) * CB2_HIGH),
            level,
            since,
        }
    }

    pub fn sample_rate(&self) -> u32 {
        self.speaker.sample_rate()
    }

    /// The samples up to `cycle`, by when CB2 has had these `changes`.
    pub fn take_samples(&mut self, changes: Vec<(Cycle, bool)>, cycle: Cycle) -> Vec<i16> {
        for (time, level) in changes {
            self.hold_until(time);
            self.level = level;
        }
        self.hold_until(cycle);
        let mut samples = Vec::new();
        self.speaker.take_samples(&mut samples);
        samples
    }

    fn hold_until(&mut self, time: Cycle) {
        let cycles = time.saturating_sub(self.since);
        self.speaker.hold(f32::from(self.level) * CB2_HIGH, cycles);
        self.since += cycles;
    }
}
