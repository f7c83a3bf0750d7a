//! The 6545 CRT controller, and the monitor that it drives.
//!
//! The chip only counts: characters, lines and rows, from which come the address of each character
//! and the two sync pulses. Asleep it leaps over rows and whole frames. The `tube` makes a picture
//! of its outputs, and has no effect on them.

mod counters;
mod registers;
mod steady;
#[cfg(test)]
mod tests;
mod tube;

use crate::chips::output::Screen;
use crate::cpu::Cycle;
use crate::snapshot::Mirror;
use crate::snapshot::chunks::video as chunk;
use counters::Counters;
use registers::Registers;
use steady::Steady;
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
    steady: Steady,
    tube: Tube,
}

impl Crtc {
    pub fn new(columns: Columns) -> Self {
        Self {
            clock: 0,
            selected: 0,
            registers: Registers::default(),
            counters: Counters::default(),
            steady: Steady::after(0, Counters::default(), &Registers::default()),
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
        let timing = self.registers.timing();
        match address & 1 {
            0 => self.selected = value & SELECT_MASK,
            _ => self.registers.write(self.selected, value),
        }
        if self.registers.timing() != timing {
            self.steady = Steady::after(self.clock, self.counters, &self.registers);
        }
    }

    pub fn peek(&self, address: u8, now: Cycle) -> u8 {
        match address & 1 {
            0 if self.counters_at(now).is_in_picture => 0,
            0 => VERTICAL_BLANKING,
            _ => self.registers.read(self.selected),
        }
    }

    #[inline]
    pub fn is_in_vertical_sync(&self, now: Cycle) -> bool {
        if now >= self.steady.since {
            return self.steady.is_in_sync(now);
        }
        self.counters_at(now).is_in_vertical_sync()
    }

    /// The first time after `now` at which the vertical sync pulse `begins`, or else ends, if no
    /// register changes.
    #[inline]
    pub fn next_edge(&self, now: Cycle, begins: bool) -> Option<Cycle> {
        if now >= self.steady.since {
            return self.steady.next_edge(now, begins);
        }
        let cycles = self
            .counters_at(now)
            .cycles_to_edge(&self.registers, begins)?;
        Some(now.max(self.clock) + cycles)
    }

    /// The time between vertical sync pulses, if it stays the same from `now` on.
    pub fn steady_period(&self, now: Cycle) -> Option<u64> {
        (now >= self.steady.since && self.steady.has_edges()).then_some(self.steady.period)
    }

    /// The cycles in a frame, if the monitor can keep in step with that.
    pub fn frame_cycles(&self) -> Option<u64> {
        Some(self.steady.period)
            .filter(|period| self.steady.has_edges() && tube::HOLDS.contains(period))
    }

    /// When the monitor next finishes a frame; only roughly, if it is out of step.
    pub fn next_frame_at(&self, now: Cycle) -> Cycle {
        let latest = now + tube::HOLDS.end();
        let sync = self.frame_cycles().and_then(|_| self.next_edge(now, true));
        sync.map_or(latest, |sync| sync.min(latest))
    }

    pub fn set_drawing(&mut self, drawing: bool) {
        self.tube.switch(drawing);
    }

    pub fn screen(&self) -> &Screen {
        &self.tube.screen
    }

    /// Shows the frame as far as the beam has come.
    pub fn freeze_frame(&mut self) {
        self.tube.freeze();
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
        self.steady = Steady::after(now, self.counters, &self.registers);
    }
}
