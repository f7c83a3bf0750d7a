//! The samples on their way from the machine, a frame at a time, to the sound device.
//!
//! The device's clock never quite agrees with the host's. Instead of resampling, the buffer asks
//! for frames a little sooner or later, so that the same reserve is left whenever one arrives.

use std::collections::VecDeque;

/// What should be left when a frame's samples arrive: enough to ride out a late frame.
const RESERVE_MILLISECONDS: usize = 24;
/// With more than this left, the excess is dropped so that the delay stays short.
const MOST_MILLISECONDS: usize = 2 * RESERVE_MILLISECONDS;
/// The change of speed when the reserve is gone, or doubled.
const MOST_CORRECTION: f64 = 0.01;
/// The device takes samples in lumps, so the reserve is averaged over about this many frames.
const AVERAGED_FRAMES: f64 = 16.0;
/// A jump in the sound is spread over about this many samples, which turns a click into nothing.
const SMOOTHED_SAMPLES: f32 = 128.0;

pub struct Buffer {
    samples: VecDeque<i16>,
    reserve: usize,
    most: usize,
    average_left: f64,
    /// Samples of silence to play before those queued, to build up the reserve.
    lead_in: usize,
    dry: bool,
    /// Whether the next sample does not follow on from the last.
    jumps: bool,
    last_played: f32,
    /// What remains of the last jump.
    offset: f32,
}

impl Buffer {
    pub fn new(sample_rate: u32) -> Self {
        let samples_in = |milliseconds| sample_rate as usize * milliseconds / 1000;
        Self {
            samples: VecDeque::new(),
            reserve: samples_in(RESERVE_MILLISECONDS),
            most: samples_in(MOST_MILLISECONDS),
            average_left: samples_in(RESERVE_MILLISECONDS) as f64,
            lead_in: 0,
            dry: true,
            jumps: false,
            last_played: 0.0,
            offset: 0.0,
        }
    }

    /// Queues a frame's samples, and returns the speed at which frames should come: about 1.
    pub fn push(&mut self, frame: &[i16]) -> f64 {
        if std::mem::take(&mut self.dry) {
            self.lead_in = self.reserve;
        }
        if self.lead_in + self.samples.len() > self.most {
            self.samples
                .drain(..self.samples.len().saturating_sub(self.reserve));
            self.lead_in = 0;
            self.jumps = true;
        }
        let left = self.lead_in + self.samples.len();
        self.average_left += (left as f64 - self.average_left) / AVERAGED_FRAMES;
        self.samples.extend(frame);
        1.0 + MOST_CORRECTION * (1.0 - self.average_left / self.reserve as f64)
    }

    /// Fills the device's `output`, fading to silence when there is nothing to play.
    pub fn play(&mut self, output: &mut [i16]) {
        for slot in output {
            let (sample, jumps) = self.next_sample();
            if jumps {
                self.offset = self.last_played - sample;
            }
            self.offset -= self.offset / SMOOTHED_SAMPLES;
            self.last_played = sample + self.offset;
            *slot = self.last_played.round() as i16;
        }
    }

    fn next_sample(&mut self) -> (f32, bool) {
        if self.lead_in > 0 {
            self.lead_in -= 1;
            self.jumps = true;
            return (0.0, false);
        }
        match self.samples.pop_front() {
            Some(sample) => (f32::from(sample), std::mem::take(&mut self.jumps)),
            None => (0.0, !std::mem::replace(&mut self.dry, true)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: u32 = 48_000;
    const FRAME_SAMPLES: usize = 960;
    const PERIOD_SAMPLES: usize = 384;

    /// Plays a sawtooth for ten minutes through a device whose clock runs at `device_speed`, with
    /// frames up to 9 ms late. Returns the breaks heard and the most samples ever waiting.
    fn simulate(device_speed: f64) -> (usize, usize) {
        let mut buffer = Buffer::new(RATE);
        let frame: Vec<i16> = (0..FRAME_SAMPLES as i16).collect();
        let (mut frame_due, mut period_due) = (0.0, 0.0);
        let (mut breaks, mut most_waiting, mut last) = (0, 0, 0);
        for number in 0..30_000 {
            let lateness = f64::from(number * 7 % 10) / 1000.0;
            while period_due < frame_due + lateness {
                let mut output = [0; PERIOD_SAMPLES];
                buffer.play(&mut output);
                for sample in output {
                    let follows = sample == (last + 1) % FRAME_SAMPLES as i16;
                    breaks += usize::from(number > 10 && !follows);
                    last = sample;
                }
                period_due += PERIOD_SAMPLES as f64 / f64::from(RATE) / device_speed;
            }
            frame_due += FRAME_SAMPLES as f64 / f64::from(RATE) / buffer.push(&frame);
            most_waiting = most_waiting.max(buffer.samples.len());
        }
        (breaks, most_waiting)
    }

    #[test]
    fn a_drifting_device_clock_causes_neither_breaks_nor_delay() {
        for device_speed in [0.999, 1.001] {
            let (breaks, most_waiting) = simulate(device_speed);
            assert_eq!(breaks, 0);
            assert!(most_waiting < RATE as usize * 56 / 1000, "{most_waiting}");
        }
    }

    #[test]
    fn starting_and_running_dry_make_no_click() {
        let mut buffer = Buffer::new(RATE);
        buffer.push(&[20_000; 2 * FRAME_SAMPLES]);
        let mut output = [0; 6 * FRAME_SAMPLES];
        buffer.play(&mut output);
        assert!(output.contains(&20_000));
        assert_eq!(output.last(), Some(&0));
        assert!(
            output
                .windows(2)
                .all(|pair| pair[0].abs_diff(pair[1]) < 200)
        );
    }

    #[test]
    fn a_stalled_device_does_not_pile_up_delay() {
        let mut buffer = Buffer::new(RATE);
        for _ in 0..100 {
            let speed = buffer.push(&[0; FRAME_SAMPLES]);
            assert!((speed - 1.0).abs() <= MOST_CORRECTION);
            assert!(buffer.samples.len() <= buffer.most + FRAME_SAMPLES);
        }
    }
}
