//! Samples from a level that holds for some cycles and then jumps.

use super::{Averager, BLOCK_CYCLES, OutputStage, Resampler, STEP_CYCLES};

#[derive(Clone, Debug)]
pub struct Speaker {
    sample_rate: u32,
    rest: f32,
    levels: [f32; BLOCK_CYCLES],
    filled: usize,
    averager: Averager,
    output_stage: OutputStage,
    resampler: Resampler,
    samples: Vec<i16>,
}

impl Speaker {
    /// It has been at the level `rest` for ever, so it starts with no thump.
    pub fn new(clock_hz: u32, sample_rate: u32, rest: f32) -> Self {
        Self {
            sample_rate,
            rest,
            levels: [0.0; _],
            filled: 0,
            averager: Averager::default(),
            output_stage: OutputStage::new(clock_hz as f32 / STEP_CYCLES as f32),
            resampler: Resampler::new(clock_hz.into(), u64::from(sample_rate) * STEP_CYCLES as u64),
            samples: Vec::new(),
        }
    }

    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// `level` is in the units of a sample.
    #[inline]
    pub fn hold(&mut self, level: f32, mut cycles: u64) {
        while cycles > 0 {
            let span = cycles.min((BLOCK_CYCLES - self.filled) as u64);
            self.levels[self.filled..][..span as usize].fill(level - self.rest);
            self.filled += span as usize;
            cycles -= span;
            if self.filled == BLOCK_CYCLES {
                self.take_steps();
            }
        }
    }

    /// Appends the samples made since the last call.
    pub fn take_samples(&mut self, samples: &mut Vec<i16>) {
        self.take_steps();
        samples.append(&mut self.samples);
    }

    fn take_steps(&mut self) {
        let steps = self.filled / STEP_CYCLES;
        let outputs = self.levels.as_chunks().0[..steps].iter().map(|levels| {
            let [sum, rising_half] = sums(levels);
            self.output_stage.next(self.averager.next(sum, rising_half))
        });
        self.resampler.feed(outputs, &mut self.samples);
        self.output_stage.end_block();
        self.levels.copy_within(steps * STEP_CYCLES..self.filled, 0);
        self.filled %= STEP_CYCLES;
    }
}

/// What an [`Averager`] takes. In two halves, to suit vector instructions.
#[inline(always)]
fn sums(levels: &[f32; STEP_CYCLES]) -> [f32; 2] {
    let pairs: [f32; 4] = std::array::from_fn(|i| levels[i] + levels[i + 4]);
    let ramps: [f32; 4] = std::array::from_fn(|i| pairs[i] * i as f32 + levels[i + 4] * 4.0);
    [pairs, ramps].map(|[a, b, c, d]| (a + c) + (b + d))
}
