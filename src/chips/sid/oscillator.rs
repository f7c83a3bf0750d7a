//! An oscillator: a 24-bit phase accumulator, and the waveforms made from it.

use super::fade::Fade;
use super::noise::Noise;
use super::phase::{ALL_BITS, Phase, TOP_BIT};
use super::waveform::{self, NOISE, PULSE, SAWTOOTH, Selector, TRIANGLE};
use super::{Model, write_back};
use crate::snapshot::Mirror;
use crate::snapshot::chunks::sid as chunk;

// The bits of the control register below the waveforms'.
const SYNC: u8 = 0x02;
const RING: u8 = 0x04;
const TEST: u8 = 0x08;

/// Each rise of this bit shifts the noise register, a little later.
const NOISE_CLOCK_BIT: u32 = 1 << 19;
const NOISE_SHIFT_DELAY: u64 = 2;
/// Every other bit is stored inverted, and all come up as 1.
const POWER_ON_PHASE: u32 = 0x55_5555;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Oscillator {
    model: Model,
    /// The low byte, then the high.
    pub frequency: [u8; 2],
    pub pulse_width: [u8; 2],
    control: u8,
    accumulator: u32,
    /// The pulse's comparator is a cycle behind, and so are the ramps in an 8580's OSC3.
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
            model: Model::default(),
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

    pub(super) fn model(&self) -> Model {
        self.model
    }

    pub(super) fn set_model(&mut self, model: Model) {
        self.model = model;
        self.accumulator = self.phase().value;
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
        // A 6581 has no buffer behind the accumulator's top bit, so that a waveform mixed with the
        // sawtooth pulls it down.
        let pulled_down = self.has(SAWTOOTH)
            && self.has(waveform::ANY & !SAWTOOTH)
            && self.model == Model::Mos6581;
        let bits = if pulled_down { TOP_BIT - 1 } else { ALL_BITS };
        Phase {
            value: self.accumulator & bits,
            step,
            bits,
        }
    }

    /// `ring` is the modulator's phase, here and below.
    pub(super) fn write_control(&mut self, control: u8, ring: Phase) {
        let old = self.control;
        if control & waveform::ANY == 0 && self.has(waveform::ANY) {
            self.held_output = self.output(self.accumulator, ring.value);
            self.held_output_fades_in = Fade::of_output(self.model).cycles();
        }
        if old & TEST != 0 && control & TEST == 0 {
            let spared = |control| self.spared(control, ring.value);
            let spared = write_back::spared_at_release(self.model, old, control, spared);
            self.noise.pull_down(spared);
            self.noise.shift_after_test();
        }
        self.control = control;
        if old & TEST == 0 && self.has(TEST) {
            self.restart();
            // The shift begins a cycle later, and until then the cells can be overwritten.
            self.noise = self.worn_noise(ring.value);
            self.noise_shifts_in = None;
            self.noise_fills_in = Fade::of_noise(self.model).cycles();
        }
        self.accumulator = self.phase().value;
    }

    /// The waveform as OSC3 has it, in 12 bits.
    pub(super) fn readback(&self, modulator: &Self) -> u16 {
        match self.model {
            Model::Mos6581 => self.output(self.accumulator, modulator.accumulator),
            Model::Mos8580 => {
                self.output(self.previous_accumulator, modulator.previous_accumulator)
            }
        }
    }

    fn output(&self, phase: u32, ring: u32) -> u16 {
        if !self.has(waveform::ANY) {
            return self.floating_output();
        }
        let selector = Selector::new(self.model, self.control);
        self.tone(selector, phase, ring) & selector.noise_mask(self.noise.output())
    }

    fn floating_output(&self) -> u16 {
        self.held_output & Fade::of_output(self.model).held(self.held_output_fades_in) as u16
    }

    fn tone(&self, selector: Selector, phase: u32, ring: u32) -> u16 {
        let pulse = waveform::pulse(self.previous_accumulator, self.pulse_threshold());
        selector.tone(phase, self.fold(phase, ring), pulse)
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

    /// The lines whose noise cells would keep their value, with the waveforms of `control`.
    fn spared(&self, control: u8, ring: u32) -> u16 {
        let tone = self.tone(Selector::new(self.model, control), self.accumulator, ring);
        write_back::spared(self.model, control, tone, self.noise.output())
    }

    /// The noise register once this cycle's output has been written back to it.
    fn worn_noise(&self, ring: u32) -> Noise {
        let mut noise = self.noise;
        noise.pull_down(self.spared(self.control, ring));
        noise
    }

    /// Whether the output is written back in each cycle, and there is still something to clear.
    fn is_wearing_noise(&self) -> bool {
        write_back::is_mixed_noise(self.control) && !self.has(TEST) && !self.noise.is_locked()
    }

    /// For how long a wearing noise register is sure to stay as it is.
    fn cycles_to_wear(&self, ring: Phase) -> u64 {
        let is_worn_by = |ring| self.worn_noise(ring) != self.noise;
        let pulse_lags = self.previous_accumulator ^ self.accumulator >= waveform::LOWEST_PHASE_BIT;
        if pulse_lags || is_worn_by(ring.value) {
            return 1;
        }
        let to_fold = match is_worn_by(ring.value ^ TOP_BIT) {
            true if ring.bits & TOP_BIT != 0 => ring.cycles_to_change(TOP_BIT),
            _ => u64::MAX,
        };
        let to_step = self.phase().cycles_to_change(waveform::LOWEST_PHASE_BIT);
        to_fold.min(to_step).min(self.cycles_to_noise_shift())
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
        while cycles > 0 && self.is_wearing_noise() {
            let span = self.cycles_to_wear(ring).min(cycles);
            self.noise = self.worn_noise(ring.value);
            self.advance(span);
            ring = ring.after(span);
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
            let held = Fade::of_noise(self.model).held(self.noise_fills_in);
            self.noise.fill(held);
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
    pub(super) fn render(&mut self, mut levels: &mut [i16], mut ring: Phase) {
        while !levels.is_empty() {
            let span = self.cycles_to_output_event(ring).min(levels.len() as u64);
            let (now, later) = levels.split_at_mut(span as usize);
            self.draw(now, ring);
            self.leap(span, ring);
            (levels, ring) = (later, ring.after(span));
        }
    }

    /// For how long the output depends on nothing but the phases.
    fn cycles_to_output_event(&self, ring: Phase) -> u64 {
        if !self.has(waveform::ANY) {
            Fade::of_output(self.model).cycles_to_next_bit(self.held_output_fades_in)
        } else if !self.has(NOISE) {
            u64::MAX
        } else if self.has(TEST) {
            Fade::of_noise(self.model).cycles_to_next_bit(self.noise_fills_in)
        } else if self.is_wearing_noise() {
            self.cycles_to_wear(ring)
        } else {
            self.cycles_to_noise_shift()
        }
    }

    /// The plain waveforms have loops of their own, which the compiler turns into vector code.
    fn draw(&self, levels: &mut [i16], ring: Phase) {
        let (phase, width) = (self.phase(), self.pulse_threshold());
        match self.control & waveform::ANY {
            0 => levels.fill(self.floating_output() as i16),
            NOISE => levels.fill(self.noise.output() as i16),
            TRIANGLE => trace(levels, phase, ring, |at, ring| {
                waveform::triangle(at, self.fold(at, ring))
            }),
            SAWTOOTH => trace(levels, phase, ring, |at, _| waveform::sawtooth(at)),
            PULSE => trace(levels, phase, ring, |at, _| waveform::pulse(at, width)),
            _ => {
                let selector = Selector::new(self.model, self.control);
                let mask = selector.noise_mask(self.noise.output());
                trace(levels, phase, ring, |at, ring| {
                    let pulse = waveform::pulse(at, width);
                    (selector.tone(at, self.fold(at, ring), pulse) & mask).into()
                });
            }
        }
    }
}

#[inline(always)]
fn trace(levels: &mut [i16], phase: Phase, ring: Phase, shape: impl Fn(u32, u32) -> u32) {
    let (mut own, mut other) = (phase.value, ring.value);
    for level in levels {
        *level = shape(own & phase.bits, other & ring.bits) as i16;
        own = own.wrapping_add(phase.step);
        other = other.wrapping_add(ring.step);
    }
}

/// The model is stored once for the whole chip.
impl Mirror<chunk::Oscillator> for Oscillator {
    fn stored(&self) -> chunk::Oscillator {
        chunk::Oscillator {
            frequency: self.frequency,
            pulse_width: self.pulse_width,
            control: self.control,
            accumulator: self.accumulator.stored(),
            previous_accumulator: self.previous_accumulator.stored(),
            noise: self.noise.stored(),
            noise_shifts_in: self.noise_shifts_in.stored(),
            noise_fills_in: self.noise_fills_in.stored(),
            held_output: self.held_output.stored(),
            held_output_fades_in: self.held_output_fades_in.stored(),
        }
    }

    fn restored(stored: chunk::Oscillator) -> Self {
        Self {
            model: Model::default(),
            frequency: stored.frequency,
            pulse_width: stored.pulse_width,
            control: stored.control,
            accumulator: Mirror::restored(stored.accumulator),
            previous_accumulator: Mirror::restored(stored.previous_accumulator),
            noise: Mirror::restored(stored.noise),
            noise_shifts_in: Mirror::restored(stored.noise_shifts_in),
            noise_fills_in: Mirror::restored(stored.noise_fills_in),
            held_output: Mirror::restored(stored.held_output),
            held_output_fades_in: Mirror::restored(stored.held_output_fades_in),
        }
    }
}
