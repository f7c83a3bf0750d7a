//! The board: memory, banking, the keyboard, the clock, and the wires between the chips.
//!
//! The CPU's accesses make time pass, and the chips lag behind. A read compares the time with the
//! VIC's next stolen cycle, and looks up its page; a write only looks up its page. All else happens
//! when a page says so (`pages`), or between instructions when a chip may interrupt (`interrupts`).
//! `sprint` is the loop that runs the instructions, and `waiting` leaps over those that only wait.
//!
//! Native code reaches the same memory and chips without taking time (`access`), and pays for its
//! work afterwards (`Board::spend`).
//!
//! Each machine wires its own chips (`c64`, `vic20`, `pet`) to what all have in `common`. `wiring`
//! says what the board asks of them.

mod access;
mod address_set;
mod c64;
mod cartridge;
mod chipset;
mod clock;
mod common;
mod datasette;
mod interrupts;
mod keyboard;
mod lines;
mod memory;
mod pages;
mod pet;
mod rom_reads;
mod serial_port;
mod sprint;
mod stop;
mod stored;
mod system;
#[cfg(test)]
mod tests;
mod vic20;
mod waiting;
mod wiring;

use std::sync::Arc;

pub use crate::chips::output::Frame;
pub use crate::chips::vic::Standard;
pub use crate::cpu::Cycle;
pub use cartridge::Cartridge;
pub use datasette::TapeKey;
pub use keyboard::{ControlPort, Joystick, Key};
pub use memory::Roms;
pub use stop::{Stop, Watchpoint};
pub use system::System;

use crate::chips::output::Screen;
use crate::chips::sid;
use crate::model::{Address, Family, Model};
use crate::petscii::{Matrix, Position};
use crate::serial::Bus;
use address_set::AddressSet;
use chipset::{Chips, each};
use common::Common;
use keyboard::Keyboard;
use memory::Memory;
use rom_reads::RomReads;
use wiring::{Output, Wiring};

#[derive(Clone)]
pub struct Board {
    family: Family,
    common: Common,
    chips: Chips,
    watched: AddressSet,
    watched_writes: Vec<u16>,
    rom_reads: RomReads,
}

impl Board {
    /// A board at power-on. A PET has its own monitor, and takes no notice of `standard`.
    pub fn new(model: Model, standard: Standard, roms: Arc<Roms>) -> Self {
        let mut board = Self {
            family: model.family(),
            common: Common::new(model, standard, roms),
            chips: match model.family() {
                Family::C64 => Chips::C64(c64::Chips::new(standard)),
                Family::Vic20 => Chips::Vic20(vic20::Chips::new(model, standard)),
                Family::Pet => Chips::Pet(pet::Chips::new(model)),
            },
            watched: AddressSet::default(),
            watched_writes: Vec::new(),
            rom_reads: RomReads::default(),
        };
        board.common.bus = Bus::new(board.clock_hz());
        let lines = board.serial_lines();
        board.common.bus.reset(lines, 0);
        board.list_pages();
        board
    }

    #[inline]
    pub fn model(&self) -> Model {
        self.common.model
    }

    #[inline(always)]
    pub fn family(&self) -> Family {
        self.family
    }

    /// This machine's address for a place.
    #[inline(always)]
    pub fn at(&self, place: impl Address) -> u16 {
        place.on(self.family)
    }

    pub fn set_roms(&mut self, roms: Arc<Roms>) {
        self.common.memory.roms = roms;
        self.list_pages();
    }

    pub fn roms(&self) -> &Arc<Roms> {
        &self.common.memory.roms
    }

    #[inline]
    pub fn standard(&self) -> Standard {
        self.common.standard
    }

    /// Cycles in a second.
    pub fn clock_hz(&self) -> u32 {
        each!(&self.chips, chips => chips.clock_hz(&self.common))
    }

    pub fn cycles_per_frame(&self) -> u64 {
        each!(&self.chips, chips => chips.cycles_per_frame(&self.common))
    }

    /// Resets the chips, the cartridge and the drives; memory and the time stay.
    pub fn reset(&mut self) {
        self.wake_video();
        self.cartridge_mut().into_iter().for_each(Cartridge::reset);
        each!(&mut self.chips, chips => {
            chips.reset(&mut self.common);
            chips.follow_cartridge(&mut self.common);
            chips.follow_datasette(&mut self.common);
        });
        let lines = self.serial_lines();
        self.common.bus.reset(lines, self.common.now);
        self.common.lines.acknowledge_nmi();
        self.list_pages();
    }

    /// Leaves the memory and the video chip as at power-on, which a reset does not.
    pub fn lose_power(&mut self) {
        self.wake_video();
        let fresh = Memory::new(self.family, Arc::clone(self.roms()));
        (self.common.memory.ram, self.common.memory.colours) = (fresh.ram, fresh.colours);
        self.clear_watches();
        let registers = match self.family {
            Family::C64 => 0xd000..0xd02f,
            Family::Vic20 => 0x9000..0x9010,
            Family::Pet => return,
        };
        for register in registers {
            each!(&mut self.chips, chips => chips.write_io(&mut self.common, register, 0));
        }
    }

    /// Presses the key, or the nearest that this machine has.
    pub fn press(&mut self, key: Key) {
        if let Some(position) = key.position(Matrix::of(self.model())) {
            self.set_key(position, true);
        }
    }

    pub fn release(&mut self, key: Key) {
        if let Some(position) = key.position(Matrix::of(self.model())) {
            self.set_key(position, false);
        }
    }

    /// Presses or releases a key of this machine's own matrix.
    pub fn set_key(&mut self, position: Position, held: bool) {
        if Matrix::of(self.model()).has(position) {
            self.common.keyboard.set_key(position, held);
            self.input_changed();
        }
    }

    /// Lets go of every key and both joysticks.
    pub fn release_all(&mut self) {
        self.common.keyboard = Keyboard::default();
        self.restore(false);
        self.input_changed();
    }

    /// A VIC-20 has one socket, which either port stands for. A PET has none.
    pub fn set_joystick(&mut self, port: ControlPort, joystick: Joystick) {
        if self.family != Family::Pet {
            self.common.keyboard.set_joystick(port, joystick);
            self.input_changed();
        }
    }

    fn input_changed(&mut self) {
        each!(&mut self.chips, chips => chips.input_changed(&mut self.common));
    }

    /// Whether a key of the matrix or a switch of a joystick is closed.
    #[inline]
    pub fn any_input_held(&self) -> bool {
        self.common.keyboard.is_touched()
    }

    /// Starts or stops drawing. The first frame drawn is the next one to begin.
    pub fn set_drawing(&mut self, drawing: bool) {
        each!(&mut self.chips, chips => {
            chips.set_drawing(&mut self.common, drawing);
            chips.list_video_pages(&mut self.common);
        });
        self.finish_frame();
    }

    pub fn is_drawing(&self) -> bool {
        self.screen().is_on()
    }

    /// The last frame that was drawn whole; black if there is none.
    pub fn frame(&self) -> &Frame {
        self.screen().finished()
    }

    /// Whether that frame has been drawn since drawing was last switched on.
    pub fn has_drawn_a_frame(&self) -> bool {
        self.screen().is_fresh()
    }

    fn screen(&self) -> &Screen {
        each!(&self.chips, chips => chips.screen())
    }

    /// The frames finished since power-on, drawn or not.
    pub fn frame_count(&self) -> u64 {
        each!(&self.chips, chips => chips.frame_count(&self.common))
    }

    /// When the next frame is finished.
    pub fn next_frame_at(&self) -> Cycle {
        each!(&self.chips, chips => chips.next_frame_at(&self.common))
    }

    /// The raster line and the cycle in it, both from 0. A PET has no counter of lines.
    #[cfg(feature = "cli")]
    pub fn beam(&self) -> Option<(u16, u8)> {
        match &self.chips {
            Chips::C64(_) => Some(self.standard().line_and_cycle(self.common.now)),
            Chips::Vic20(chips) => Some(chips.vic.model().beam_at(self.common.now)),
            Chips::Pet(_) => None,
        }
    }

    /// The default on a machine that has no SID.
    pub fn sid_model(&self) -> sid::Model {
        match &self.chips {
            Chips::C64(chips) => chips.sid.model(),
            _ => sid::Model::default(),
        }
    }

    pub fn set_sid_model(&mut self, model: sid::Model) {
        if let Chips::C64(chips) = &mut self.chips {
            chips.sid.set_model(model, self.common.last_cycle());
        }
    }

    /// Whether no voice of a SID can be heard. Other machines count as silent.
    #[cfg(feature = "player")]
    pub fn is_silent(&self) -> bool {
        match &self.chips {
            Chips::C64(chips) => chips.sid.is_silent(self.common.last_cycle()),
            _ => true,
        }
    }

    /// Starts making sound at this many samples a second, or stops.
    pub fn set_sample_rate(&mut self, rate: Option<u32>) {
        each!(&mut self.chips, chips => chips.set_sample_rate(&mut self.common, rate));
    }

    /// The sound made since the last call.
    pub fn take_samples(&mut self) -> Vec<i16> {
        each!(&mut self.chips, chips => chips.take_samples(&mut self.common))
    }

    /// With the debug cartridge, a write to $D7FF stops the machine, and the beam with it. A VIC-20
    /// has it at $910F, and a PET at $8BFF.
    pub fn set_debug_cart(&mut self, present: bool) {
        self.common.debug_cart = present;
    }

    /// Whether a watchpoint or the debug cartridge has asked for a stop, which the next
    /// `System::run_until` will report before it runs anything.
    #[inline]
    pub fn wants_stop(&self) -> bool {
        self.common.stop.is_some()
    }

    #[inline]
    fn take_stop(&mut self) -> Option<Stop> {
        self.common.stop.take()
    }
}
