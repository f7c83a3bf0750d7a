//! The Sound Interface Device: a 6581 or an 8580.
//!
//! | Register | Use |
//! |---|---|
//! | 0-6, 7-13, 14-20 | Each voice: frequency, pulse width, control, attack and decay, sustain and release |
//! | 21-24 | The filter's cutoff, resonance, inputs and mode; the volume |
//! | 25-26 | The paddles (read only) |
//! | 27, 28 | Voice 3's waveform and envelope (read only) |
//!
//! The digital half, the voices, is exact to the cycle and sleeps between accesses. The analogue
//! half is a model, exists only while someone listens, and has no effect on the digital half.

mod audio;
mod envelope;
mod fade;
mod filter;
mod model;
mod noise;
mod oscillator;
mod phase;
#[cfg(test)]
mod tests;
mod trace;
mod voices;
mod waveform;
mod write_back;

use crate::cpu::Cycle;
use crate::snapshot::Mirror;
use crate::snapshot::chunks::sid as chunk;
use audio::Audio;
use filter::FilterRegisters;
pub use model::Model;
use voices::Voices;

const REGISTER_MASK: u8 = 0x1F;
const CUTOFF_LOW: u8 = 21;
const CUTOFF_HIGH: u8 = 22;
const RESONANCE_AND_ROUTING: u8 = 23;
const MODE_AND_VOLUME: u8 = 24;
const PADDLE_X: u8 = 25;
const PADDLE_Y: u8 = 26;
const OSCILLATOR_3: u8 = 27;
const ENVELOPE_3: u8 = 28;

/// With no paddle to charge it, the capacitor never fills before the count runs out.
const NO_PADDLE: u8 = 0xFF;

/// For how long the chip's data bus keeps its charge, which write-only registers read as.
fn bus_hold_cycles(model: Model) -> Cycle {
    match model {
        Model::Mos6581 => 0x1D00,
        Model::Mos8580 => 0xA_2000,
    }
}

#[derive(Clone, Debug)]
pub struct Sid {
    clock_hz: u32,
    /// The last cycle that the voices have been through.
    clock: Cycle,
    voices: Voices,
    filter: FilterRegisters,
    bus_value: u8,
    bus_fades: Cycle,
    audio: Option<Box<Audio>>,
}

impl Sid {
    /// A 6581 at power-on, to which nobody listens.
    pub fn new(clock_hz: u32) -> Self {
        Self {
            clock_hz,
            clock: 0,
            voices: Voices::default(),
            filter: FilterRegisters::default(),
            bus_value: 0,
            bus_fades: 0,
            audio: None,
        }
    }

    pub fn model(&self) -> Model {
        self.voices.model()
    }

    /// From `now` on the chip is of this model. Its registers and counters stay as they are.
    pub fn set_model(&mut self, model: Model, now: Cycle) {
        self.catch_up(now);
        self.voices.set_model(model);
    }

    /// Clears the registers. The oscillators keep their phase.
    pub fn reset(&mut self, now: Cycle) {
        for register in 0..=MODE_AND_VOLUME {
            self.write(register, 0, now);
        }
        self.voices.reset_noise();
    }

    pub fn read(&mut self, register: u8, now: Cycle) -> u8 {
        let register = register & REGISTER_MASK;
        if (PADDLE_X..=ENVELOPE_3).contains(&register) {
            self.catch_up(now);
            self.charge_bus(self.peek(register, now), now);
        }
        self.bus_value(now)
    }

    /// What [`read`](Self::read) would give, with none of its effects.
    pub fn peek(&self, register: u8, now: Cycle) -> u8 {
        let awake = || {
            let mut voices = self.voices;
            voices.leap(now.saturating_sub(self.clock));
            voices
        };
        match register & REGISTER_MASK {
            PADDLE_X | PADDLE_Y => NO_PADDLE,
            OSCILLATOR_3 => awake().oscillator_3(),
            ENVELOPE_3 => awake().envelope_3(),
            _ => self.bus_value(now),
        }
    }

    /// Whether the volume is down, or every note has died away.
    #[cfg(feature = "player")]
    pub fn is_silent(&self, now: Cycle) -> bool {
        const VOLUME: u8 = 0x0f;
        self.filter.mode_and_volume & VOLUME == 0
            || self.voices.are_silent_after(now.saturating_sub(self.clock))
    }

    pub fn write(&mut self, register: u8, value: u8, now: Cycle) {
        self.catch_up(now);
        self.charge_bus(value, now);
        match register & REGISTER_MASK {
            register @ ..CUTOFF_LOW => self.voices.write(register, value),
            CUTOFF_LOW => self.filter.cutoff_low = value,
            CUTOFF_HIGH => self.filter.cutoff_high = value,
            RESONANCE_AND_ROUTING => self.filter.resonance_and_routing = value,
            MODE_AND_VOLUME => self.filter.mode_and_volume = value,
            _ => {}
        }
    }

    /// Starts to make so many samples a second, or stops. A change drops the samples not yet taken.
    pub fn set_sample_rate(&mut self, sample_rate: Option<u32>, now: Cycle) {
        if sample_rate != self.audio.as_ref().map(|audio| audio.sample_rate()) {
            self.audio = None;
            self.catch_up(now);
            self.audio = sample_rate.map(|rate| Box::new(Audio::new(self.clock_hz, rate)));
        }
    }

    /// Appends the mono samples made since the last call.
    pub fn take_samples(&mut self, now: Cycle, samples: &mut Vec<i16>) {
        self.catch_up(now);
        if let Some(audio) = &mut self.audio {
            audio.take_samples(samples);
        }
    }

    fn catch_up(&mut self, now: Cycle) {
        let cycles = now.saturating_sub(self.clock);
        self.clock += cycles;
        match &mut self.audio {
            Some(audio) => audio.run_for(cycles, &mut self.voices, self.filter),
            None => self.voices.leap(cycles),
        }
    }

    fn charge_bus(&mut self, value: u8, now: Cycle) {
        self.bus_value = value;
        self.bus_fades = now + bus_hold_cycles(self.model());
    }

    fn bus_value(&self, now: Cycle) -> u8 {
        if now < self.bus_fades {
            self.bus_value
        } else {
            0
        }
    }
}

impl Sid {
    /// The voices as they are at `now`. The analogue half is left out.
    pub fn stored(&self, now: Cycle) -> chunk::Sid {
        chunk::Sid {
            model: self.model().stored(),
            clock: now.stored(),
            voices: woken(self.voices, now.saturating_sub(self.clock)).stored(),
            filter: self.filter.stored(),
            bus_value: self.bus_value,
            bus_fades: self.bus_fades.stored(),
        }
    }

    pub fn restore(&mut self, stored: chunk::Sid, now: Cycle) {
        let mut voices = Voices::restored(stored.voices);
        voices.set_model(Mirror::restored(stored.model));
        self.voices = woken(voices, now.saturating_sub(stored.clock.0));
        self.clock = now;
        self.filter = Mirror::restored(stored.filter);
        self.bus_value = stored.bus_value;
        self.bus_fades = Mirror::restored(stored.bus_fades);
    }
}

/// In bounded time. Oscillators that restart one another cannot leap, so their sleep is cut short.
fn woken(mut voices: Voices, slept: u64) -> Voices {
    /// Some 18 minutes.
    const LONGEST_SYNCHRONIZED_SLEEP: u64 = 1 << 30;
    voices.leap(match voices.are_synchronized() {
        true => slept.min(LONGEST_SYNCHRONIZED_SLEEP),
        false => slept,
    });
    voices
}
