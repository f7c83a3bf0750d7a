//! What a voice does in each cycle of a block, and its averages over each step.

use wide::{i16x8, i32x4};

use crate::chips::output::{Averager, BLOCK_CYCLES, BLOCK_STEPS, STEP_CYCLES};

/// So many steps are summed at once.
const LANES: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Trace {
    pub waveform: [i16; BLOCK_CYCLES],
    pub envelope: [i16; BLOCK_CYCLES],
    averager: Averager,
    sums: [f32; BLOCK_STEPS],
    rising_halves: [f32; BLOCK_STEPS],
}

impl Default for Trace {
    fn default() -> Self {
        Self {
            waveform: [0; _],
            envelope: [0; _],
            averager: Averager::default(),
            sums: [0.0; _],
            rising_halves: [0.0; _],
        }
    }
}

impl Trace {
    /// Takes the first steps out. The envelope scales the waveform's distance from `zero`.
    pub fn take_averages(&mut self, zero: i16, averages: &mut [f32]) {
        self.sum(zero, averages.len());
        let mut averager = self.averager;
        for ((average, &sum), &rising_half) in
            averages.iter_mut().zip(&self.sums).zip(&self.rising_halves)
        {
            *average = averager.next(sum, rising_half);
        }
        self.averager = averager;
        for levels in [&mut self.waveform, &mut self.envelope] {
            let (steps, _) = levels.as_chunks_mut::<STEP_CYCLES>();
            steps[0] = steps[averages.len() % BLOCK_STEPS];
        }
    }

    #[inline]
    fn sum(&mut self, zero: i16, steps: usize) {
        const PLACES: i16x8 = i16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
        let totals = |parts| {
            let [a, b, c, d] = i32x4::transpose(parts);
            (a + b + c + d).round_float().to_array()
        };
        for group in 0..steps.min(BLOCK_STEPS).div_ceil(LANES) {
            let (mut sums, mut rising_halves) = ([i32x4::ZERO; LANES], [i32x4::ZERO; LANES]);
            for lane in 0..LANES {
                let step = |levels: &[i16; BLOCK_CYCLES]| {
                    i16x8::from_array(levels.as_chunks().0[group * LANES + lane])
                };
                let (waveform, envelope) = (step(&self.waveform) - zero, step(&self.envelope));
                sums[lane] = waveform.dot(envelope);
                rising_halves[lane] = waveform.dot(envelope * PLACES);
            }
            self.sums.as_chunks_mut().0[group] = totals(sums);
            self.rising_halves.as_chunks_mut().0[group] = totals(rising_halves);
        }
    }
}
