//! The first Video Interface Chip, a 6560 or a 6561, which makes both picture and sound.
//!
//! It steals no cycle and raises no interrupt, and all that a program can read follows from the
//! registers and the time. So the `beam` runs only while someone looks, and the `voices` only while
//! someone listens.

mod beam;
mod model;
mod registers;
#[cfg(test)]
mod tests;
mod voices;

use crate::chips::output::Screen;
use crate::cpu::Cycle;
use crate::snapshot::Mirror;
use crate::snapshot::chunks::video as chunk;
use beam::Beam;
pub use beam::Memory;
pub use model::Model;
pub use registers::Registers;
use registers::register;
use voices::Voices;

/// With no paddle to charge it, the capacitor never fills before the count runs out.
const NO_PADDLE: u8 = 0xff;
/// No pen ever sets the latches, so they stay as they wake up, which is by chance. These are xvic's.
const NO_LIGHT_PEN: (u8, u8) = (87, 234);

#[derive(Clone)]
pub struct VicI {
    model: Model,
    registers: Registers,
    screen: Screen,
    beam: Beam,
    voices: Option<Box<Voices>>,
}

impl VicI {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            registers: Registers::default(),
            screen: Screen::new(model.format()),
            beam: Beam::new(model, 0),
            voices: None,
        }
    }

    pub fn model(&self) -> Model {
        self.model
    }

    /// What a read gives that ends at `now`.
    pub fn peek(&self, address: u8, now: Cycle) -> u8 {
        let address = address & register::MASK;
        let stored = self.registers.0[usize::from(address)];
        match address {
            register::ROWS => stored & 0x7f | (self.model.raster_at(now) as u8) << 7,
            register::RASTER => (self.model.raster_at(now) >> 1) as u8,
            register::LIGHT_PEN_X => NO_LIGHT_PEN.0,
            register::LIGHT_PEN_Y => NO_LIGHT_PEN.1,
            register::PADDLE_X | register::PADDLE_Y => NO_PADDLE,
            _ => stored,
        }
    }

    pub fn write(&mut self, address: u8, value: u8, now: Cycle, memory: &impl Memory) {
        self.catch_up(now, memory);
        self.sound_until(now);
        self.registers.0[usize::from(address & register::MASK)] = value;
    }

    /// The byte that the chip fetches in the cycle that ends at `now`, if its registers have been
    /// steady for a frame.
    pub fn fetched(&self, now: Cycle, memory: &impl Memory) -> Option<u8> {
        beam::steady_fetch(self.model, &self.registers, now, memory)
    }

    /// Whether `address` may be among the screen's cells or the characters.
    #[inline]
    pub fn may_fetch(&self, address: u16) -> bool {
        self.registers.reaches(address)
    }

    /// Draws the cycles before `now`. It must come before any change to what the chip sees.
    #[inline]
    pub fn catch_up(&mut self, now: Cycle, memory: &impl Memory) {
        if self.screen.is_on() {
            (self.beam).run_until(now, &self.registers, memory, &mut self.screen);
        }
    }

    /// The first frame drawn is the next one to begin.
    pub fn set_drawing(&mut self, drawing: bool, now: Cycle) {
        self.screen.switch(drawing);
        self.beam = Beam::new(self.model, now);
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Shows the frame as far as the beam has come.
    pub fn freeze_frame(&mut self) {
        if let Some(row) = self.beam.frame_row() {
            self.screen.freeze(row);
        }
    }

    pub fn set_sample_rate(&mut self, rate: Option<u32>, now: Cycle) {
        if rate
            != self
                .voices
                .as_ref()
                .map(|voices| voices.speaker.sample_rate())
        {
            self.voices = rate.map(|rate| {
                Box::new(Voices::new(
                    self.model.clock_hz(),
                    rate,
                    now,
                    &self.registers,
                ))
            });
        }
    }

    /// Appends the mono samples made since the last call.
    pub fn take_samples(&mut self, now: Cycle, samples: &mut Vec<i16>) {
        self.sound_until(now);
        if let Some(voices) = &mut self.voices {
            voices.speaker.take_samples(samples);
        }
    }

    fn sound_until(&mut self, now: Cycle) {
        if let Some(voices) = &mut self.voices {
            voices.run_until(now, &self.registers);
        }
    }

    pub fn stored(&self) -> chunk::VicI {
        chunk::VicI {
            registers: self.registers.0.stored(),
        }
    }

    pub fn restore(&mut self, stored: chunk::VicI) {
        self.registers = Registers(Mirror::restored(stored.registers));
    }
}
