//! From a level for every cycle to one for every eighth, and through the board's output stage.

use std::f32::consts::TAU;

/// The cycles in one step.
pub const STEP_CYCLES: usize = 8;
pub const BLOCK_CYCLES: usize = 1024;
pub const BLOCK_STEPS: usize = BLOCK_CYCLES / STEP_CYCLES;

/// The corners of the output stage.
const OUTPUT_LOW_PASS_HZ: f32 = 16_000.0;
const OUTPUT_HIGH_PASS_HZ: f32 = 16.0;

/// Averages under a triangular window two steps wide. Its nulls lie on the multiples of the step
/// rate, around which lies all that could fold down into the audible band.
#[derive(Clone, Copy, Debug, Default)]
pub struct Averager {
    rising_half: f32,
}

impl Averager {
    /// Takes the `sum` of a step's levels, and that with each weighed by its place, from 0 to 7.
    #[inline(always)]
    pub fn next(&mut self, sum: f32, rising_half: f32) -> f32 {
        let falling_half = sum * STEP_CYCLES as f32 - rising_half;
        let window = std::mem::replace(&mut self.rising_half, rising_half) + falling_half;
        window / (STEP_CYCLES * STEP_CYCLES) as f32
    }
}

/// The two RC networks between the chip and the socket.
#[derive(Clone, Copy, Debug)]
pub struct OutputStage {
    low_pass_gain: f32,
    high_pass_gain: f32,
    smoothed: f32,
    offset: f32,
}

impl OutputStage {
    pub fn new(rate_hz: f32) -> Self {
        let gain = |corner_hz: f32| 1.0 - (-TAU * corner_hz / rate_hz).exp();
        Self {
            low_pass_gain: gain(OUTPUT_LOW_PASS_HZ),
            high_pass_gain: gain(OUTPUT_HIGH_PASS_HZ),
            smoothed: 0.0,
            offset: 0.0,
        }
    }

    #[inline(always)]
    pub fn next(&mut self, input: f32) -> f32 {
        self.smoothed += self.low_pass_gain * (input - self.smoothed);
        self.offset += self.high_pass_gain * (self.smoothed - self.offset);
        self.smoothed - self.offset
    }

    pub fn end_block(&mut self) {
        (self.smoothed, self.offset) = (flushed(self.smoothed), flushed(self.offset));
    }
}

/// Keeps a dying signal from staying among the subnormal numbers, on which processors are very
/// slow. Once a block is enough, and keeps it out of the filters' loops.
#[inline(always)]
pub fn flushed(value: f32) -> f32 {
    if value.abs() < 1e-6 { 0.0 } else { value }
}
