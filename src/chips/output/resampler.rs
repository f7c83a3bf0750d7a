//! Resampling by a windowed sinc, tabulated for many positions between two inputs.

use std::f64::consts::{PI, TAU};

const POSITIONS: usize = 256;
/// Where the response is half, as a share of the lower rate. What folds down from just beyond half
/// the output rate lands above hearing.
const CUTOFF: f64 = 0.47;
/// The kernel's width in periods of the lower rate, which sets how steeply the response falls.
const KERNEL_PERIODS: f64 = 34.0;
const MOST_TAPS: usize = 1024;
/// Sums kept apart, to suit vector instructions.
const LANES: usize = 8;

#[derive(Clone, Debug)]
pub struct Resampler {
    input_rate: u64,
    output_rate: u64,
    taps: usize,
    /// A row of taps for each position.
    kernels: Vec<f32>,
    inputs: Vec<f32>,
    /// Where the next output lies among the inputs, in steps of `1 / output_rate`.
    position: u64,
}

impl Resampler {
    /// Only the ratio of the rates matters.
    pub fn new(input_rate: u64, output_rate: u64) -> Self {
        let (input_rate, output_rate) = (input_rate.max(1), output_rate.max(1));
        let ratio = (output_rate as f64 / input_rate as f64).min(1.0);
        let taps = ((KERNEL_PERIODS / ratio) as usize)
            .min(MOST_TAPS)
            .next_multiple_of(LANES);
        let kernel = |position| kernel(taps, position as f64 / POSITIONS as f64, CUTOFF * ratio);
        Self {
            input_rate,
            output_rate,
            taps,
            kernels: (0..POSITIONS).flat_map(kernel).collect(),
            inputs: vec![0.0; taps - 1],
            position: 0,
        }
    }

    #[inline(always)]
    pub fn feed(&mut self, inputs: impl Iterator<Item = f32>, samples: &mut Vec<i16>) {
        self.inputs.extend(inputs);
        let complete = self.inputs.len() - (self.taps - 1);
        let end = complete as u64 * self.output_rate;
        let outputs = end.saturating_sub(self.position).div_ceil(self.input_rate);
        let (first, taps) = (self.position, self.taps);
        samples.extend((0..outputs as usize).map(|output| {
            let position = first + output as u64 * self.input_rate;
            let fine = (position * POSITIONS as u64 / self.output_rate) as usize;
            let window = &self.inputs[fine / POSITIONS..][..taps];
            dot_product(window, &self.kernels[fine % POSITIONS * taps..][..taps]) as i16
        }));
        self.position = first + outputs * self.input_rate - end;
        self.inputs.drain(..complete);
    }
}

/// A sinc under a Blackman window, moved `offset` of an input to the right.
fn kernel(taps: usize, offset: f64, cutoff: f64) -> impl Iterator<Item = f32> {
    (0..taps).map(move |tap| {
        let distance = (tap + 1) as f64 - offset - taps as f64 / 2.0;
        let angle = TAU * distance / taps as f64;
        let window = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
        let sinc = if distance == 0.0 {
            2.0 * cutoff
        } else {
            (TAU * cutoff * distance).sin() / (PI * distance)
        };
        (window * sinc) as f32
    })
}

#[inline]
fn dot_product(left: &[f32], right: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (left, right) in left
        .as_chunks::<LANES>()
        .0
        .iter()
        .zip(right.as_chunks::<LANES>().0)
    {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum()
}
