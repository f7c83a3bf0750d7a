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
    /// In a pass of their own, the averages are made several steps at a time.
    #[inline]
    pub fn run(&mut self, levels: &[f32; BLOCK_CYCLES], averages: &mut [f32]) {
        for (average, levels) in averages.iter_mut().zip(levels.as_chunks().0) {
            *average = self.next(levels);
        }
    }

    #[inline(always)]
    fn next(&mut self, levels: &[f32; STEP_CYCLES]) -> f32 {
        // In two halves, to suit vector instructions.
        let pairs: [f32; 4] = std::array::from_fn(|i| levels[i] + levels[i + 4]);
        let ramps: [f32; 4] = std::array::from_fn(|i| pairs[i] * i as f32 + levels[i + 4] * 4.0);
        let sum = |[a, b, c, d]: [f32; 4]| (a + c) + (b + d);
        let rising_half = sum(ramps);
        let falling_half = sum(pairs) * STEP_CYCLES as f32 - rising_half;
        let window = std::mem::replace(&mut self.rising_half, rising_half) + falling_half;
        window / (STEP_CYCLES * STEP_CYCLES) as f32
    }
}

/// The two RC networks between the chip and the socket.
#[derive(Clone, Debug)]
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
        self.smoothed = flushed(self.smoothed + self.low_pass_gain * (input - self.smoothed));
        self.offset = flushed(self.offset + self.high_pass_gain * (self.smoothed - self.offset));
        self.smoothed - self.offset
    }
}

/// Keeps a dying signal out of the subnormal numbers, on which processors are very slow.
#[inline(always)]
pub fn flushed(value: f32) -> f32 {
    if value.abs() < 1e-6 { 0.0 } else { value }
}
