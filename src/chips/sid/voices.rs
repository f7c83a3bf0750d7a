//! The three voices, and the ring in which each one modulates the next.

use std::ops::Range;

use super::Model;
use super::envelope::Envelope;
use super::oscillator::Oscillator;
use super::phase::{Phase, TOP_BIT};
use super::trace::Trace;
use crate::snapshot::chunks::sid as chunk;
use crate::snapshot::mirror;

pub(super) const VOICES: usize = 3;
const VOICE_3: usize = 2;

const REGISTERS_PER_VOICE: u8 = 7;
const FREQUENCY_LOW: u8 = 0;
const FREQUENCY_HIGH: u8 = 1;
const PULSE_WIDTH_LOW: u8 = 2;
const PULSE_WIDTH_HIGH: u8 = 3;
const CONTROL: u8 = 4;
const ATTACK_AND_DECAY: u8 = 5;

/// In the control register, whose other bits are the oscillator's.
const GATE: u8 = 0x01;

/// The voice that synchronizes and ring-modulates `voice`.
fn modulator(voice: usize) -> usize {
    (voice + VOICES - 1) % VOICES
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Voices {
    oscillators: [Oscillator; VOICES],
    envelopes: [Envelope; VOICES],
}

impl Voices {
    pub(super) fn model(&self) -> Model {
        self.oscillators[0].model()
    }

    pub(super) fn set_model(&mut self, model: Model) {
        for oscillator in &mut self.oscillators {
            oscillator.set_model(model);
        }
    }

    pub(super) fn write(&mut self, register: u8, value: u8) {
        let voice = usize::from(register / REGISTERS_PER_VOICE);
        let ring = self.oscillators[modulator(voice)].phase();
        let (oscillator, envelope) = (&mut self.oscillators[voice], &mut self.envelopes[voice]);
        match register % REGISTERS_PER_VOICE {
            FREQUENCY_LOW => oscillator.frequency[0] = value,
            FREQUENCY_HIGH => oscillator.frequency[1] = value,
            PULSE_WIDTH_LOW => oscillator.pulse_width[0] = value,
            PULSE_WIDTH_HIGH => oscillator.pulse_width[1] = value,
            CONTROL => {
                oscillator.write_control(value, ring);
                envelope.set_gate(value & GATE != 0);
            }
            ATTACK_AND_DECAY => envelope.write_attack_and_decay(value),
            _ => envelope.write_sustain_and_release(value),
        }
    }

    pub(super) fn reset_noise(&mut self) {
        self.oscillators
            .iter_mut()
            .for_each(Oscillator::reset_noise);
    }

    pub(super) fn oscillator_3(&self) -> u8 {
        let modulator = &self.oscillators[modulator(VOICE_3)];
        (self.oscillators[VOICE_3].readback(modulator) >> 4) as u8
    }

    pub(super) fn envelope_3(&self) -> u8 {
        self.envelopes[VOICE_3].readback()
    }

    #[cfg(feature = "player")]
    pub(super) fn are_silent_after(&self, cycles: u64) -> bool {
        self.envelopes.into_iter().all(|mut envelope| {
            envelope.leap(cycles);
            envelope.readback() == 0
        })
    }

    pub(super) fn are_synchronized(&self) -> bool {
        self.oscillators.iter().any(Oscillator::is_synchronized)
    }

    /// Lets time pass in silence.
    pub(super) fn leap(&mut self, cycles: u64) {
        for envelope in &mut self.envelopes {
            envelope.leap(cycles);
        }
        self.run_oscillators(cycles, |_, oscillator, span, ring| {
            oscillator.leap(span, ring)
        });
    }

    /// The waveform's level that the amplifier takes as zero. A 6581's is off centre, so that its
    /// notes begin with a thump.
    pub(super) fn waveform_zero(&self) -> i16 {
        match self.model() {
            Model::Mos6581 => 896,
            Model::Mos8580 => 2048,
        }
    }

    /// Lets these `cycles` of a block pass. A silent voice's waveform is not drawn.
    pub(super) fn render(&mut self, traces: &mut [Trace; VOICES], cycles: Range<usize>) {
        let silent = self.envelopes.each_ref().map(Envelope::is_silent);
        let mut done = [cycles.start; VOICES];
        self.run_oscillators(cycles.len() as u64, |voice, oscillator, span, ring| {
            if silent[voice] {
                oscillator.leap(span, ring);
            } else {
                oscillator.render(
                    &mut traces[voice].waveform[done[voice]..][..span as usize],
                    ring,
                );
                done[voice] += span as usize;
            }
        });
        for (envelope, trace) in self.envelopes.iter_mut().zip(traces) {
            envelope.render(&mut trace.envelope[cycles.clone()]);
        }
    }

    /// Cuts time into spans at whose end alone an oscillator may be synchronized, and has `run` take
    /// each oscillator through each span, given its modulator's phase at the start.
    fn run_oscillators(
        &mut self,
        mut cycles: u64,
        mut run: impl FnMut(usize, &mut Oscillator, u64, Phase),
    ) {
        while cycles > 0 {
            let phases = self.oscillators.each_ref().map(Oscillator::phase);
            let synchronized_in: [u64; VOICES] = std::array::from_fn(|voice| {
                if self.oscillators[voice].is_synchronized() {
                    phases[modulator(voice)].cycles_to_rise(TOP_BIT)
                } else {
                    u64::MAX
                }
            });
            let span = synchronized_in.into_iter().fold(cycles, u64::min);
            for (voice, oscillator) in self.oscillators.iter_mut().enumerate() {
                run(voice, oscillator, span, phases[modulator(voice)]);
                // A modulator that is itself restarted in that cycle never raises its top bit.
                if synchronized_in[voice] == span && synchronized_in[modulator(voice)] != span {
                    oscillator.restart();
                }
            }
            cycles -= span;
        }
    }
}

mirror! { Voices as chunk::Voices { oscillators, envelopes } }
