//! The way from the voices to samples.
//!
//! The voices are drawn for every cycle. They are averaged down to an eighth of that rate for the
//! filter and the board's output stage, and resampled from there.

use super::filter::{Filter, FilterRegisters};
use super::voices::{VOICES, Voices};
use crate::chips::output::{
    Averager, BLOCK_CYCLES, BLOCK_STEPS, OutputStage, Resampler, STEP_CYCLES,
};

/// From waveform times envelope to a sample. Three full voices and their thump just fit.
const SAMPLE_SCALE: f32 = 0.011;

#[derive(Clone, Debug)]
pub(super) struct Audio {
    sample_rate: u32,
    step_rate_hz: f32,
    levels: [[f32; BLOCK_CYCLES]; VOICES],
    /// So many levels are left over from the last block, being too few for a step.
    left_over: usize,
    averagers: [Averager; VOICES],
    averages: [[f32; BLOCK_STEPS]; VOICES],
    filter: Filter,
    output_stage: OutputStage,
    resampler: Resampler,
    samples: Vec<i16>,
}

impl Audio {
    pub(super) fn new(clock_hz: u32, sample_rate: u32) -> Self {
        let step_rate_hz = clock_hz as f32 / STEP_CYCLES as f32;
        Self {
            sample_rate,
            step_rate_hz,
            levels: [[0.0; BLOCK_CYCLES]; VOICES],
            left_over: 0,
            averagers: Default::default(),
            averages: [[0.0; BLOCK_STEPS]; VOICES],
            filter: Filter::default(),
            output_stage: OutputStage::new(step_rate_hz),
            resampler: Resampler::new(clock_hz.into(), u64::from(sample_rate) * STEP_CYCLES as u64),
            samples: Vec::new(),
        }
    }

    pub(super) fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    pub(super) fn take_samples(&mut self, samples: &mut Vec<i16>) {
        samples.append(&mut self.samples);
    }

    pub(super) fn run_for(
        &mut self,
        mut cycles: u64,
        voices: &mut Voices,
        filter: FilterRegisters,
    ) {
        self.filter.tune(voices.model(), filter, self.step_rate_hz);
        while cycles > 0 {
            let span = cycles.min((BLOCK_CYCLES - self.left_over) as u64);
            let drawn = self.left_over..self.left_over + span as usize;
            voices.render(
                self.levels
                    .each_mut()
                    .map(|levels| &mut levels[drawn.clone()]),
            );
            let steps = drawn.end / STEP_CYCLES;
            self.take_steps(steps);
            self.left_over = drawn.end % STEP_CYCLES;
            for levels in &mut self.levels {
                levels.copy_within(steps * STEP_CYCLES..drawn.end, 0);
            }
            cycles -= span;
        }
    }

    fn take_steps(&mut self, steps: usize) {
        for (voice, averager) in self.averagers.iter_mut().enumerate() {
            averager.run(&self.levels[voice], &mut self.averages[voice][..steps]);
        }
        let outputs = (0..steps).map(|step| {
            let voices = self.averages.each_ref().map(|averages| averages[step]);
            self.output_stage.next(self.filter.mix(voices)) * SAMPLE_SCALE
        });
        self.resampler.feed(outputs, &mut self.samples);
    }
}
