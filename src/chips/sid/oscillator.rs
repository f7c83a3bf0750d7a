//! An oscillator: a 24-bit phase accumulator, and the waveforms made from it.

use super::noise::Noise;
use super::waveform::{self, NOISE, PULSE, SAWTOOTH, TRIANGLE};
use crate::snapshot::chunks::sid as chunk;
use crate::snapshot::mirror;

// The bits of the control register below the waveforms'.
const SYNC: u8 = 0x02;
const RING: u8 = 0x04;
const TEST: u8 = 0x08;

const TOP_BIT: u32 = 1 << 23;
const PHASE_BITS: u32 = 2 * TOP_BIT - 1;
/// Each rise of this bit shifts the noise register, a little later.
const NOISE_CLOCK_BIT: u32 = 1 << 19;
const NOISE_SHIFT_DELAY: u64 = 2;
/// Every other bit is stored inverted, and all come up as 1.
const POWER_ON_PHASE: u32 = 0x55_5555;

/// For how long the output keeps its charge when no waveform is selected.
const OUTPUT_HOLD_CYCLES: u32 = 54_000;
/// How long the test bit takes to fill the noise register with ones.
const NOISE_FILL_CYCLES: u32 = 0x8000;

/// An accumulator, and how it will move for as long as it is left alone.
#[derive(Clone, Copy)]
pub(super) struct Phase {
    value: u32,
    step: u32,
    bits: u32,
}

impl Phase {
    #[inline(always)]
    fn after(self, cycles: u64) -> Self {
        let value = self
            .value
            .wrapping_add(self.step.wrapping_mul(cycles as u32))
            & self.bits;
        Self { value, ..self }
    }

    /// In how many cycles `bit` next rises.
    fn cycles_to_rise(self, bit: u32) -> u64 {
        let distance = 2 * bit - (self.value + bit) % (2 * bit);
        match self.step {
            0 => u64::MAX,
            step => distance.div_ceil(step).into(),
        }
    }

    pub(super) fn cycles_to_top_bit(self) -> u64 {
        self.cycles_to_rise(TOP_BIT)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Oscillator {
    /// The low byte, then the high.
    pub frequency: [u8; 2],
    pub pulse_width: [u8; 2],
    control: u8,
    accumulator: u32,
    /// The pulse's comparator is a cycle behind.
    previous_accumulator: u32,
    noise: Noise,
    noise_shifts_in: Option<u8>,
    noise_fills_in: u32,
    /// The output when the last waveform was switched off.
    held_output: u16,
    held_output_fades_in: u32,
}

impl Default for Oscillator {
    fn default() -> Self {
        Self {
            frequency: [0; 2],
            pulse_width: [0; 2],
            control: 0,
            accumulator: POWER_ON_PHASE,
            previous_accumulator: POWER_ON_PHASE,
            noise: Noise::AFTER_RESET,
            noise_shifts_in: None,
            noise_fills_in: 0,
            held_output: 0,
            held_output_fades_in: 0,
        }
    }
}

impl Oscillator {
    fn has(&self, bits: u8) -> bool {
        self.control & bits != 0
    }

    pub(super) fn is_synchronized(&self) -> bool {
        self.has(SYNC)
    }

    pub(super) fn restart(&mut self) {
        self.accumulator = 0;
    }

    pub(super) fn reset_noise(&mut self) {
        self.noise = Noise::AFTER_RESET;
    }

    pub(super) fn phase(&self) -> Phase {
        let step = if self.has(TEST) {
            0
        } else {
            u16::from_le_bytes(self.frequency).into()
        };
        // A waveform mixed with the sawtooth pulls down the top bit of the accumulator itself.
        let mixed = self.has(SAWTOOTH) && self.has(waveform::ANY & !SAWTOOTH);
        let bits = if mixed { TOP_BIT - 1 } else { PHASE_BITS };
        Phase {
            value: self.accumulator & bits,
            step,
            bits,
        }
    }

    /// `ring` is the modulator's phase, here and below.
    pub(super) fn write_control(&mut self, control: u8, ring: Phase) {
        if control & waveform::ANY == 0 && self.has(waveform::ANY) {
            self.held_output = self.output(ring);
            self.held_output_fades_in = OUTPUT_HOLD_CYCLES;
        }
        let was_testing = self.has(TEST);
        self.control = control;
        if self.has(TEST) && !was_testing {
            self.restart();
            self.noise_shifts_in = None;
            self.noise_fills_in = NOISE_FILL_CYCLES;
        } else if was_testing && !self.has(TEST) {
            self.noise.shift_after_test();
        }
        self.accumulator = self.phase().value;
        self.wear_noise(ring);
    }

    /// The waveform, in 12 bits.
    pub(super) fn output(&self, ring: Phase) -> u16 {
        if !self.has(waveform::ANY) {
            return if self.held_output_fades_in > 0 {
                self.held_output
            } else {
                0
            };
        }
        let fold = self.fold(self.accumulator, ring.value);
        let pulse = waveform::pulse(self.previous_accumulator, self.pulse_threshold());
        waveform::select(
            self.control,
            self.accumulator,
            fold,
            pulse,
            self.noise.output(),
        )
    }

    /// Its top bit says whether the triangle is on its way down.
    #[inline(always)]
    fn fold(&self, phase: u32, ring: u32) -> u32 {
        if self.has(RING) { phase ^ !ring } else { phase }
    }

    /// The test bit holds the pulse high.
    fn pulse_threshold(&self) -> u32 {
        if self.has(TEST) {
            0
        } else {
            u32::from(u16::from_le_bytes(self.pulse_width)) & 0xFFF
        }
    }

    /// Whether noise is mixed with another waveform, which locks it up within 23 shifts.
    fn is_wearing_noise(&self) -> bool {
        self.has(NOISE)
            && self.has(waveform::ANY & !NOISE)
            && !self.has(TEST)
            && !self.noise.is_locked()
    }

    fn wear_noise(&mut self, ring: Phase) {
        if self.is_wearing_noise() {
            self.noise.pull_down(self.output(ring));
        }
    }

    fn cycles_to_noise_shift(&self) -> u64 {
        self.noise_shifts_in.map_or_else(
            || {
                self.phase()
                    .cycles_to_rise(NOISE_CLOCK_BIT)
                    .saturating_add(NOISE_SHIFT_DELAY)
            },
            |cycles| cycles.max(1).into(),
        )
    }

    /// Lets cycles pass, in which there must be no synchronization.
    pub(super) fn leap(&mut self, mut cycles: u64, mut ring: Phase) {
        while self.is_wearing_noise()
            && let span = self.cycles_to_noise_shift()
            && span <= cycles
        {
            self.advance(span);
            ring = ring.after(span);
            self.wear_noise(ring);
            cycles -= span;
        }
        if cycles > 0 {
            self.advance(cycles);
        }
    }

    fn advance(&mut self, cycles: u64) {
        let phase = self.phase();
        self.previous_accumulator = phase.after(cycles - 1).value;
        self.accumulator = phase.after(cycles).value;
        let elapsed = u32::try_from(cycles).unwrap_or(u32::MAX);
        self.held_output_fades_in = self.held_output_fades_in.saturating_sub(elapsed);
        if self.has(TEST) {
            self.noise_fills_in = self.noise_fills_in.saturating_sub(elapsed);
            if self.noise_fills_in == 0 {
                self.noise = Noise::FULL;
            }
        } else {
            self.clock_noise(phase, cycles);
        }
    }

    fn clock_noise(&mut self, phase: Phase, cycles: u64) {
        let mut shifts = 0;
        match self.noise_shifts_in.take() {
            Some(wait) if u64::from(wait) > cycles => {
                self.noise_shifts_in = Some(wait - cycles as u8)
            }
            Some(_) => shifts += 1,
            None => {}
        }
        let period = u128::from(2 * NOISE_CLOCK_BIT);
        let since_rise = u128::from(phase.value + NOISE_CLOCK_BIT) % period;
        let travelled = since_rise + u128::from(phase.step) * u128::from(cycles);
        let rises = (travelled / period) as u64;
        shifts += rises;
        let beyond_last_rise = (travelled % period) as u32;
        if rises > 0 && beyond_last_rise < phase.step * NOISE_SHIFT_DELAY as u32 {
            shifts -= 1;
            self.noise_shifts_in =
                Some(NOISE_SHIFT_DELAY as u8 - (beyond_last_rise / phase.step) as u8);
        }
        self.noise.shift(shifts);
    }

    /// Leaps over one cycle for each level, which gets the waveform as that cycle begins.
    pub(super) fn render(&mut self, mut levels: &mut [f32], mut ring: Phase) {
        while !levels.is_empty() {
            let span = self.cycles_to_output_event().min(levels.len() as u64);
            let (now, later) = levels.split_at_mut(span as usize);
            self.draw(now, ring);
            self.leap(span, ring);
            (levels, ring) = (later, ring.after(span));
        }
    }

    /// For how long the output depends on nothing but the phases.
    fn cycles_to_output_event(&self) -> u64 {
        let unless_over = |cycles: u32| if cycles > 0 { cycles.into() } else { u64::MAX };
        if !self.has(waveform::ANY) {
            unless_over(self.held_output_fades_in)
        } else if !self.has(NOISE) {
            u64::MAX
        } else if self.has(TEST) {
            unless_over(self.noise_fills_in)
        } else {
            self.cycles_to_noise_shift()
        }
    }

    /// The plain waveforms have loops of their own, which the compiler turns into vector code.
    fn draw(&self, levels: &mut [f32], ring: Phase) {
        let (phase, width) = (self.phase(), self.pulse_threshold());
        match self.control & waveform::ANY {
            0 => levels.fill(self.output(ring).into()),
            NOISE => levels.fill(self.noise.output().into()),
            TRIANGLE => trace(levels, phase, ring, |at, ring| {
                waveform::triangle(at, self.fold(at, ring))
            }),
            SAWTOOTH => trace(levels, phase, ring, |at, _| waveform::sawtooth(at)),
            PULSE => trace(levels, phase, ring, |at, _| waveform::pulse(at, width)),
            _ => {
                let noise = self.noise.output();
                trace(levels, phase, ring, |at, ring| {
                    let pulse = waveform::pulse(at, width);
                    waveform::select(self.control, at, self.fold(at, ring), pulse, noise).into()
                });
            }
        }
    }
}

#[inline(always)]
fn trace(levels: &mut [f32], phase: Phase, ring: Phase, shape: impl Fn(u32, u32) -> u32) {
    let (mut own, mut other) = (phase.value, ring.value);
    for level in levels {
        *level = shape(own & phase.bits, other & ring.bits) as i32 as f32;
        own = own.wrapping_add(phase.step);
        other = other.wrapping_add(ring.step);
    }
}

mirror! { Oscillator as chunk::Oscillator {
    frequency, pulse_width, control, accumulator, previous_accumulator, noise, noise_shifts_in,
    noise_fills_in, held_output, held_output_fades_in,
} }
