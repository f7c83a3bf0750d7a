//! The board: memory, banking, the keyboard, the clock, and the wires between the chips.
//!
//! The CPU's accesses make time pass, and the chips lag behind. A read compares the time with the
//! VIC's next stolen cycle, and looks up its page; a write only looks up its page. All else happens
//! when a page says so (`pages`), or between instructions when a chip may interrupt (`interrupts`).
//!
//! Native code reaches the same memory and chips without taking time (`access`), and pays for its
//! work afterwards (`Board::spend`).

mod access;
mod address_set;
mod clock;
mod interrupts;
mod io;
mod keyboard;
mod memory;
mod pages;
mod port;
mod rom_reads;
mod stored;
mod system;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use crate::chips::output::Frame;
pub use crate::chips::vic::Standard;
pub use crate::cpu::Cycle;
pub use keyboard::{ControlPort, Joystick, Key};
pub use memory::Roms;
pub use system::{Stop, System, Watchpoint};

use crate::chips::cia::Cia;
use crate::chips::sid::{self, Sid};
use crate::chips::vic::{self, Vic};
use crate::model::{Address, Family, Model};
use address_set::AddressSet;
use interrupts::Lines;
use keyboard::Keyboard;
use memory::Memory;
use pages::Pages;
use port::Port;
use rom_reads::RomReads;

#[derive(Clone)]
pub struct Board {
    model: Model,
    family: Family,
    now: Cycle,
    /// No cycle before this one is stolen.
    next_stall: Cycle,
    /// Before this time no interrupt is due, and nothing else needs attention.
    calm_until: Cycle,
    /// When the frame being drawn is finished.
    frame_due: Cycle,
    /// When a write last changed which cycles are stolen.
    stalls_moved_at: Cycle,
    lines: Lines,

    memory: Memory,
    port: Port,
    pages: Pages,

    vic: Vic,
    sid: Sid,
    cia1: Cia,
    cia2: Cia,
    keyboard: Keyboard,
    restore_held: bool,

    debug_cart: bool,
    stop: Option<Stop>,
    watchpoints: Vec<Watchpoint>,
    watched: AddressSet,
    watched_writes: Vec<u16>,
    rom_reads: RomReads,
}

impl Board {
    /// A board at power-on.
    pub fn new(standard: Standard, roms: Arc<Roms>) -> Self {
        let mains_hz = match standard {
            Standard::Pal => 50,
            Standard::Ntsc => 60,
        };
        let cia = Cia::new(standard.clock_hz() / mains_hz);
        let mut board = Self {
            model: Model::C64,
            family: Family::C64,
            now: 0,
            next_stall: 0,
            calm_until: 0,
            frame_due: Cycle::MAX,
            stalls_moved_at: 0,
            lines: Lines::default(),
            memory: Memory::new(roms),
            port: Port::default(),
            pages: Pages::default(),
            vic: Vic::new(standard),
            sid: Sid::new(standard.clock_hz()),
            cia1: cia.clone(),
            cia2: cia,
            keyboard: Keyboard::default(),
            restore_held: false,
            debug_cart: false,
            stop: None,
            watchpoints: Vec::new(),
            watched: AddressSet::default(),
            watched_writes: Vec::new(),
            rom_reads: RomReads::default(),
        };
        board.list_pages();
        board
    }

    #[inline]
    pub fn model(&self) -> Model {
        self.model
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
        self.memory.roms = roms;
        self.list_pages();
    }

    pub fn roms(&self) -> &Arc<Roms> {
        &self.memory.roms
    }

    #[inline]
    pub fn standard(&self) -> Standard {
        self.vic.standard()
    }

    /// Resets the chips; memory and the time stay. The VIC has no reset pin, but its interrupts are
    /// turned off, as one left pending would hang the start-up.
    pub fn reset(&mut self) {
        let cycle = self.last_cycle();
        self.write_vic(vic::register::INTERRUPT_ENABLE, 0);
        self.with_cia1(|cia| cia.reset(cycle));
        self.with_cia2(|cia| cia.reset(cycle));
        self.sid.reset(cycle);
        self.lines.acknowledge_nmi();
        self.port = Port::default();
        self.drive_light_pen();
        self.drive_video_bank();
        self.list_pages();
    }

    pub fn press(&mut self, key: Key) {
        self.keyboard.set_key(key, true);
        self.drive_light_pen();
    }

    pub fn release(&mut self, key: Key) {
        self.keyboard.set_key(key, false);
        self.drive_light_pen();
    }

    /// Lets go of every key and both joysticks.
    pub fn release_all(&mut self) {
        self.keyboard = Keyboard::default();
        self.restore_held = false;
        self.drive_light_pen();
    }

    pub fn set_joystick(&mut self, port: ControlPort, joystick: Joystick) {
        self.keyboard.set_joystick(port, joystick);
        self.drive_light_pen();
    }

    /// Whether a key of the matrix or a switch of a joystick is closed.
    #[inline]
    pub fn any_input_held(&self) -> bool {
        self.keyboard.is_touched()
    }

    /// Starts or stops drawing. The first frame drawn is the next one to begin.
    pub fn set_drawing(&mut self, drawing: bool) {
        self.with_vic(|vic, now, memory| vic.set_drawing(drawing, now, memory));
        self.list_video_pages();
        self.finish_frame();
    }

    pub fn is_drawing(&self) -> bool {
        self.vic.is_drawing()
    }

    /// The last frame that was drawn whole; black if there is none.
    pub fn frame(&self) -> &Frame {
        self.vic.frame()
    }

    /// The frames finished since power-on, drawn or not.
    pub fn frame_count(&self) -> u64 {
        self.standard().frames_at(self.now)
    }

    pub fn sid_model(&self) -> sid::Model {
        self.sid.model()
    }

    pub fn set_sid_model(&mut self, model: sid::Model) {
        self.sid.set_model(model, self.last_cycle());
    }

    /// Starts making sound at this many samples a second, or stops.
    pub fn set_sample_rate(&mut self, rate: Option<u32>) {
        self.sid.set_sample_rate(rate, self.last_cycle());
    }

    /// The sound made since the last call.
    pub fn take_samples(&mut self) -> Vec<i16> {
        let mut samples = Vec::new();
        self.sid.take_samples(self.last_cycle(), &mut samples);
        samples
    }

    /// With the debug cartridge, a write to $D7FF stops the machine, and the beam with it.
    pub fn set_debug_cart(&mut self, present: bool) {
        self.debug_cart = present;
    }

    /// Whether a watchpoint or the debug cartridge has asked for a stop, which the next
    /// `System::run_until` will report before it runs anything.
    #[inline]
    pub fn wants_stop(&self) -> bool {
        self.stop.is_some()
    }

    #[inline]
    fn take_stop(&mut self) -> Option<Stop> {
        self.stop.take()
    }

    fn request_stop(&mut self, stop: Stop) {
        self.stop.get_or_insert(stop);
        self.plan();
    }
}
