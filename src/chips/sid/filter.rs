//! The filter, the mixer and the volume, as a linear model of a typical chip.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use super::Model;
use super::voices::VOICES;
use crate::chips::output::{BLOCK_STEPS, flushed};
use crate::snapshot::chunks::sid as chunk;
use crate::snapshot::mirror;

const LOW_PASS: u8 = 0x10;
const BAND_PASS: u8 = 0x20;
const HIGH_PASS: u8 = 0x40;
/// Has no effect on a voice 3 that goes through the filter.
const VOICE_3_OFF: u8 = 0x80;
const VOLUME: u8 = 0x0F;

// A 6581's cutoff is far from the data sheet's straight line: it follows an S between these limits.
const LOWEST_CUTOFF_HZ: f32 = 200.0;
const CUTOFF_RANGE_HZ: f32 = 18_000.0;
const CUTOFF_MIDPOINT: f32 = 1280.0;
const CUTOFF_SPREAD: f32 = 200.0;

// An 8580's keeps to the line, from 30 Hz to 12 kHz.
const LINEAR_LOWEST_CUTOFF_HZ: f32 = 30.0;
const LINEAR_HZ_PER_STEP: f32 = 5.85;
/// So many steps of resonance double an 8580's quality.
const STEPS_TO_DOUBLE_QUALITY: f32 = 8.0;

/// The mixer's own offset, in the units of waveform times envelope. The volume scales it, so that a
/// change of volume clicks, and programs play samples that way.
fn mixer_offset(model: Model) -> f32 {
    match model {
        Model::Mos6581 => 500_000.0,
        Model::Mos8580 => 40_000.0,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct FilterRegisters {
    pub cutoff_low: u8,
    pub cutoff_high: u8,
    pub resonance_and_routing: u8,
    pub mode_and_volume: u8,
}

impl FilterRegisters {
    fn cutoff_hz(self, model: Model) -> f32 {
        let setting = f32::from(u16::from(self.cutoff_high) << 3 | u16::from(self.cutoff_low & 7));
        match model {
            Model::Mos6581 => {
                let rise = 1.0 / (1.0 + ((CUTOFF_MIDPOINT - setting) / CUTOFF_SPREAD).exp());
                LOWEST_CUTOFF_HZ + CUTOFF_RANGE_HZ * rise
            }
            Model::Mos8580 => LINEAR_LOWEST_CUTOFF_HZ + LINEAR_HZ_PER_STEP * setting,
        }
    }

    fn quality(self, model: Model) -> f32 {
        let resonance = f32::from(self.resonance_and_routing >> 4);
        match model {
            Model::Mos6581 => FRAC_1_SQRT_2 + resonance / 15.0,
            Model::Mos8580 => FRAC_1_SQRT_2 * (resonance / STEPS_TO_DOUBLE_QUALITY).exp2(),
        }
    }
}

/// A state-variable filter with trapezoidal integrators, which is stable at any cutoff.
#[derive(Clone, Debug, Default)]
pub(super) struct Filter {
    tuned_to: Option<(Model, FilterRegisters)>,
    /// How much of each voice goes through the filter, and how much past it.
    filtered: [f32; VOICES],
    direct: [f32; VOICES],
    /// How much of the low, band and high outputs is heard.
    modes: [f32; 3],
    offset: f32,
    volume: f32,
    integrator_gain: f32,
    band_feedback: f32,
    loop_gain: f32,
    band_state: f32,
    low_state: f32,
}

impl Filter {
    pub(super) fn tune(&mut self, model: Model, registers: FilterRegisters, rate_hz: f32) {
        if self.tuned_to.replace((model, registers)) == Some((model, registers)) {
            return;
        }
        let mode = |bit: u8| registers.mode_and_volume & bit != 0;
        self.filtered =
            [0, 1, 2].map(|voice| f32::from(registers.resonance_and_routing >> voice & 1));
        self.direct = self.filtered.map(|filtered| 1.0 - filtered);
        self.direct[VOICES - 1] *= f32::from(!mode(VOICE_3_OFF));
        self.modes = [LOW_PASS, BAND_PASS, HIGH_PASS].map(|bit| f32::from(mode(bit)));
        self.offset = mixer_offset(model);
        self.volume = f32::from(registers.mode_and_volume & VOLUME) / f32::from(VOLUME);
        self.integrator_gain = (PI * registers.cutoff_hz(model) / rate_hz).tan();
        self.band_feedback = 1.0 / registers.quality(model) + self.integrator_gain;
        self.loop_gain = 1.0 / (1.0 + self.integrator_gain * self.band_feedback);
    }

    /// Fills `outputs` from the voices' levels. The chip's output goes through `afterwards` in the
    /// filter's own loop, which would otherwise only wait for its last result.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        voices: &[[f32; BLOCK_STEPS]; VOICES],
        outputs: &mut [f32],
        mut afterwards: impl FnMut(f32) -> f32,
    ) {
        let mix = |step: usize, weights| {
            weighted([voices[0][step], voices[1][step], voices[2][step]], weights)
        };
        for (step, output) in (0..BLOCK_STEPS).zip(&mut *outputs) {
            *output = mix(step, self.direct);
        }
        let (mut band_state, mut low_state) = (self.band_state, self.low_state);
        if self.filtered == [0.0; _] && (band_state, low_state) == (0.0, 0.0) {
            for output in outputs {
                *output = afterwards((*output + self.offset) * self.volume);
            }
            return;
        }
        for (step, output) in (0..BLOCK_STEPS).zip(outputs) {
            let input = mix(step, self.filtered);
            let high = (input - low_state - self.band_feedback * band_state) * self.loop_gain;
            let band = band_state + self.integrator_gain * high;
            let low = low_state + self.integrator_gain * band;
            band_state = band + self.integrator_gain * high;
            low_state = low + self.integrator_gain * band;
            let filtered = weighted([low, band, high], self.modes);
            *output = afterwards((*output + filtered + self.offset) * self.volume);
        }
        (self.band_state, self.low_state) = (flushed(band_state), flushed(low_state));
    }
}

#[inline(always)]
fn weighted(values: [f32; 3], weights: [f32; 3]) -> f32 {
    values[0] * weights[0] + values[1] * weights[1] + values[2] * weights[2]
}

mirror! { FilterRegisters as chunk::Filter {
    cutoff_low, cutoff_high, resonance_and_routing, mode_and_volume,
} }
