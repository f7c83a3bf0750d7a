//! The way from the voices to samples.
//!
//! The voices are drawn for every cycle. They are averaged down to an eighth of that rate for the
//! filter and the board's output stage, and resampled from there.

use super::filter::{Filter, FilterRegisters};
use super::trace::Trace;
use super::voices::{VOICES, Voices};
use crate::chips::output::{BLOCK_CYCLES, BLOCK_STEPS, OutputStage, Resampler, STEP_CYCLES};

/// From waveform times envelope to a sample. Three full voices and their thump just fit.
const SAMPLE_SCALE: f32 = 0.011;

#[derive(Clone, Debug)]
pub(super) struct Audio {
    sample_rate: u32,
    step_rate_hz: f32,
    traces: [Trace; VOICES],
    /// So many cycles are left over from the last block, being too few for a step.
    left_over: usize,
    averages: [[f32; BLOCK_STEPS]; VOICES],
    filter: Filter,
    output_stage: OutputStage,
    outputs: [f32; BLOCK_STEPS],
    resampler: Resampler,
    samples: Vec<i16>,
}

impl Audio {
    pub(super) fn new(clock_hz: u32, sample_rate: u32) -> Self {
        let step_rate_hz = clock_hz as f32 / STEP_CYCLES as f32;
        Self {
            sample_rate,
            step_rate_hz,
            traces: Default::default(),
            left_over: 0,
            averages: [[0.0; _]; _],
            filter: Filter::default(),
            output_stage: OutputStage::new(step_rate_hz),
            outputs: [0.0; _],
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
            voices.render(&mut self.traces, drawn.clone());
            let steps = drawn.end / STEP_CYCLES;
            self.take_steps(steps, voices.waveform_zero());
            self.left_over = drawn.end % STEP_CYCLES;
            cycles -= span;
        }
    }

    fn take_steps(&mut self, steps: usize, zero: i16) {
        for (trace, averages) in self.traces.iter_mut().zip(&mut self.averages) {
            trace.take_averages(zero, &mut averages[..steps]);
        }
        let (outputs, mut stage) = (&mut self.outputs[..steps], self.output_stage);
        (self.filter).run(&self.averages, outputs, |level| {
            stage.next(level) * SAMPLE_SCALE
        });
        stage.end_block();
        self.output_stage = stage;
        self.resampler
            .feed(outputs.iter().copied(), &mut self.samples);
    }
}
