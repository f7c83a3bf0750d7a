//! The 6545 CRT controller, and the monitor that it drives.
//!
//! The chip only counts: characters, lines and rows, from which come the address of each character
//! and the two sync pulses. Asleep it leaps over rows and whole frames. The `tube` makes a picture
//! of its outputs, and has no effect on them.

mod counters;
mod registers;
#[cfg(test)]
mod tests;
mod tube;

use crate::chips::output::{Frame, Screen};
use crate::cpu::Cycle;
use crate::snapshot::Mirror;
use crate::snapshot::chunks::video as chunk;
use counters::Counters;
use registers::Registers;
use tube::Tube;
pub use tube::{Characters, Columns};

const SELECT_MASK: u8 = 0x1f;
/// The status register's bit for the rows below the picture.
const VERTICAL_BLANKING: u8 = 0x20;

#[derive(Clone)]
pub struct Crtc {
    /// The first cycle that the counters have not been through.
    clock: Cycle,
    selected: u8,
    registers: Registers,
    counters: Counters,
    tube: Tube,
}

impl Crtc {
    pub fn new(columns: Columns) -> Self {
        Self {
            clock: 0,
            selected: 0,
            registers: Registers::default(),
            counters: Counters::default(),
            tube: Tube::new(columns),
        }
    }

    /// Runs the cycles before `now`. Whatever else takes no time is about that moment.
    pub fn catch_up(&mut self, now: Cycle, characters: &impl Characters) {
        let mut cycles = now.saturating_sub(self.clock);
        self.clock += cycles;
        if !self.tube.screen.is_on() {
            return self.counters.leap(&self.registers, cycles);
        }
        while cycles > 0 {
            let span = self.counters.step(&self.registers, cycles);
            self.tube.sweep(span, &self.registers, characters);
            cycles -= u64::from(span.cycles);
        }
    }

    /// The even address selects a register, and the odd one is that register.
    pub fn write(&mut self, address: u8, value: u8) {
        match address & 1 {
            0 => self.selected = value & SELECT_MASK,
            _ => self.registers.write(self.selected, value),
        }
    }

    pub fn peek(&self, address: u8, now: Cycle) -> u8 {
        match address & 1 {
            0 if self.counters_at(now).is_in_picture => 0,
            0 => VERTICAL_BLANKING,
            _ => self.registers.read(self.selected),
        }
    }

    pub fn is_in_vertical_sync(&self, now: Cycle) -> bool {
        self.counters_at(now).is_in_vertical_sync()
    }

    /// The first time after `now` at which the vertical sync pulse `begins`, or else ends, if no
    /// register changes.
    pub fn next_edge(&self, now: Cycle, begins: bool) -> Option<Cycle> {
        let cycles = self
            .counters_at(now)
            .cycles_to_edge(&self.registers, begins)?;
        Some(now.max(self.clock) + cycles)
    }

    /// The cycles in a frame, as the registers are.
    pub fn period(&self) -> u64 {
        self.registers.frame_cycles()
    }

    /// When the tube next finishes a frame; only roughly, if it is out of step with the chip.
    pub fn next_frame_at(&self, now: Cycle) -> Cycle {
        let sync = self.next_edge(now, true);
        sync.filter(|_| tube::HOLDS.contains(&self.period()))
            .unwrap_or(now + tube::HOLDS.end())
            .min(now + tube::HOLDS.end())
    }

    pub fn set_drawing(&mut self, drawing: bool) {
        self.tube.switch(drawing);
    }

    pub fn screen(&self) -> &Screen {
        &self.tube.screen
    }

    pub fn frame(&self) -> &Frame {
        self.tube.screen.finished()
    }

    fn counters_at(&self, now: Cycle) -> Counters {
        let mut counters = self.counters;
        counters.leap(&self.registers, now.saturating_sub(self.clock));
        counters
    }

    pub fn stored(&self, now: Cycle) -> chunk::Crtc {
        chunk::Crtc {
            selected: self.selected.stored(),
            registers: self.registers.0.stored(),
            counters: self.counters_at(now).stored(),
        }
    }

    pub fn restore(&mut self, stored: chunk::Crtc, now: Cycle) {
        for (register, value) in (0..).zip(stored.registers.0) {
            self.registers.write(register, value);
        }
        self.clock = now;
        self.selected = Mirror::restored(stored.selected);
        self.counters = Mirror::restored(stored.counters);
    }
}
