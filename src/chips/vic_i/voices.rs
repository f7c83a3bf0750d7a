//! The four voices. Each is a counter that clocks an 8-bit ring, whose feedback is inverted while the
//! voice is on and low while it is off. So a tone takes 16 clocks, and switching a voice quickly
//! leaves other waves in the ring, as programs know.

use super::Registers;
use crate::chips::output::Speaker;
use crate::cpu::Cycle;

/// The cycles in one count of bass, alto, soprano and noise.
const COUNT_CYCLES: [u64; 4] = [16, 8, 4, 2];
const NOISE: u8 = 3;
const ON: u8 = 0x80;
const COUNTS: u8 = 0x80;
/// The noise's shift register feeds back bits 3, 12, 14 and 15.
const NOISE_TAPS: u16 = 0xd008;
/// One voice at a volume of 1, as a sample. Four at full volume and their thump just fit.
const VOICE_LEVEL: f32 = 420.0;
/// What the volume passes with no voice on, in voices. Programs play samples by it.
const BIAS: f32 = 0.5;

#[derive(Clone, Copy)]
struct Voice {
    /// When its counter next runs out.
    due: Cycle,
    ring: u8,
}

#[derive(Clone)]
pub(super) struct Voices {
    clock: Cycle,
    voices: [Voice; 4],
    noise: u16,
    pub speaker: Speaker,
}

fn gain(registers: &Registers) -> f32 {
    f32::from(registers.volume()) * VOICE_LEVEL
}

impl Voices {
    pub fn new(clock_hz: u32, sample_rate: u32, now: Cycle, registers: &Registers) -> Self {
        Self {
            clock: now,
            voices: [Voice { due: now, ring: 0 }; _],
            noise: u16::MAX,
            speaker: Speaker::new(clock_hz, sample_rate, BIAS * gain(registers)),
        }
    }

    pub fn run_until(&mut self, now: Cycle, registers: &Registers) {
        let gain = gain(registers);
        while self.clock < now {
            let (mut high, mut end) = (0, now);
            for index in 0..=NOISE {
                if self.voices[usize::from(index)].due == self.clock {
                    self.run_out(index, registers.voice(index));
                }
                let voice = self.voices[usize::from(index)];
                (high, end) = (high + (voice.ring & 1), end.min(voice.due));
            }
            self.speaker
                .hold((f32::from(high) + BIAS) * gain, end - self.clock);
            self.clock = end;
        }
    }

    fn run_out(&mut self, index: u8, setting: u8) {
        let is_on = setting & ON != 0;
        let shifts = index != NOISE || self.clock_noise(is_on);
        let voice = &mut self.voices[usize::from(index)];
        if shifts {
            voice.ring = voice.ring << 1 | u8::from(is_on && voice.ring & 0x80 == 0);
        }
        let counts = COUNTS - setting.wrapping_add(1) % COUNTS;
        voice.due += u64::from(counts) * COUNT_CYCLES[usize::from(index)];
    }

    /// Whether its output has risen, which clocks the ring. While off it fills with ones.
    fn clock_noise(&mut self, is_on: bool) -> bool {
        let feedback = (self.noise & NOISE_TAPS).count_ones() % 2 == 1;
        self.noise = self.noise << 1 | u16::from(feedback || !is_on);
        self.noise & 0b11 == 0b01
    }
}
