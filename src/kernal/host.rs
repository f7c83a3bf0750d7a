//! What native code runs on: the machine, the cycles owed to it, and the devices.

use super::costs;
use super::debt::Debt;
use super::printer::PrinterState;
use crate::board::System;
use crate::cpu::STACK_PAGE;
use crate::media::Drive;
use crate::model::{Address, Family};

/// Notices beyond this many are dropped until someone collects them.
const MAX_NOTICES: usize = 64;

/// Native code that stands in for a piece of ROM.
pub type Routine = fn(&mut Host);

/// The machine as the native firmware sees it.
#[derive(Clone)]
pub struct Host {
    pub system: System,
    pub debt: Debt,
    /// Every byte given to the screen editor.
    pub printed: Vec<u8>,
    /// Device 1: a drive that takes what is saved, and stands in for the datasette's tape.
    pub tape: Option<Drive>,
    /// Device 4: the PETSCII that it has received.
    pub printer: Option<Vec<u8>>,
    /// Messages for the user.
    pub notices: Vec<String>,
    /// Whether BASIC has read an address that tells which keys are down.
    pub keyboard_peeked: bool,
    pub(super) printer_state: PrinterState,
    /// The firmware's own places that a snapshot's image has elsewhere: ours, and its.
    pub moved_places: Vec<(u16, u16)>,
}

impl Host {
    /// A machine with no devices.
    pub fn new(system: System) -> Self {
        Self {
            system,
            debt: Debt::default(),
            printed: Vec::new(),
            tape: None,
            printer: None,
            notices: Vec::new(),
            keyboard_peeked: false,
            printer_state: PrinterState::default(),
            moved_places: Vec::new(),
        }
    }

    /// Leaves a message for the user, unless the same one is already waiting.
    pub fn notice(&mut self, message: String) {
        if self.notices.len() < MAX_NOTICES && !self.notices.contains(&message) {
            self.notices.push(message);
        }
    }

    #[inline(always)]
    pub fn family(&self) -> Family {
        self.system.board.family()
    }

    /// This machine's address for a place.
    #[inline(always)]
    pub fn at(&self, place: impl Address) -> u16 {
        self.system.board.at(place)
    }

    /// A system variable, straight from RAM.
    #[inline]
    pub fn byte(&self, address: impl Address) -> u8 {
        let address = self.at(address);
        self.system.board.ram()[usize::from(address)]
    }

    /// Sets a system variable, unseen by the VIC and by watches.
    #[inline]
    pub fn set_byte(&mut self, address: impl Address, value: u8) {
        let address = self.at(address);
        self.system.board.ram_mut()[usize::from(address)] = value;
    }

    #[inline]
    pub fn word(&self, address: impl Address) -> u16 {
        let address = self.at(address);
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    #[inline]
    pub fn set_word(&mut self, address: impl Address, value: u16) {
        let address = self.at(address);
        let [low, high] = value.to_le_bytes();
        self.set_byte(address, low);
        self.set_byte(address.wrapping_add(1), high);
    }

    /// Changes a system variable, and returns its new value.
    #[inline]
    pub(super) fn update(&mut self, address: impl Address, change: impl FnOnce(u8) -> u8) -> u8 {
        let value = change(self.byte(address));
        self.set_byte(address, value);
        value
    }

    #[inline]
    pub(super) fn increment(&mut self, address: impl Address) -> u8 {
        self.update(address, |value| value.wrapping_add(1))
    }

    #[inline]
    pub(super) fn decrement(&mut self, address: impl Address) -> u8 {
        self.update(address, |value| value.wrapping_sub(1))
    }

    /// What the processor would read.
    #[inline]
    pub(super) fn peek(&self, address: impl Address) -> u8 {
        let address = self.at(address);
        self.system.board.peek(address)
    }

    /// Reads from a table, and owes the cycle that the 6510 loses when the index crosses a page.
    #[inline]
    pub(super) fn read_indexed(&mut self, table: impl Address, index: u8) -> u8 {
        let table = self.at(table);
        self.owe((table as u8).overflowing_add(index).1.into());
        self.peek(table.wrapping_add(index.into()))
    }

    pub(super) fn peek_word(&self, address: impl Address) -> u16 {
        let address = self.at(address);
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// The address `index` bytes past the one in `pointer`.
    pub(super) fn indexed(&self, pointer: impl Address, index: u8) -> u16 {
        self.word(pointer).wrapping_add(index.into())
    }

    /// Writes as the processor would.
    #[inline]
    pub(super) fn poke(&mut self, address: impl Address, value: u8) {
        let address = self.at(address);
        self.system.board.poke(address, value);
    }

    /// Changes a chip's register, and returns the value written.
    pub(super) fn modify(&mut self, address: impl Address, change: impl FnOnce(u8) -> u8) -> u8 {
        let value = change(self.peek(address));
        self.poke(address, value);
        value
    }

    #[inline]
    pub fn push(&mut self, value: u8) {
        self.set_byte(STACK_PAGE + u16::from(self.system.cpu.s), value);
        self.system.cpu.s = self.system.cpu.s.wrapping_sub(1);
    }

    #[inline]
    pub fn pull(&mut self) -> u8 {
        self.system.cpu.s = self.system.cpu.s.wrapping_add(1);
        self.byte(STACK_PAGE + u16::from(self.system.cpu.s))
    }

    /// Where the image in the ROMs has a `place` of our own, which is at no address of the original's.
    #[inline]
    pub fn own(&self, place: impl Address) -> u16 {
        let place = self.at(place);
        let moved = self.moved_places.iter().find(|&&(ours, _)| ours == place);
        moved.map_or(place, |&(_, theirs)| theirs)
    }

    /// Goes on at `target`. Like `jsr` and `rts`, it owes nothing.
    #[inline]
    pub fn jump(&mut self, target: impl Address) {
        let target = self.at(target);
        self.system.cpu.pc = target;
    }

    /// Calls `target`, so that its RTS leads to `return_to`.
    #[inline]
    pub fn jsr(&mut self, target: impl Address, return_to: impl Address) {
        let return_to = self.at(return_to);
        let [low, high] = return_to.wrapping_sub(1).to_le_bytes();
        self.push(high);
        self.push(low);
        self.jump(target);
    }

    #[inline]
    pub fn rts(&mut self) {
        let last = u16::from_le_bytes([self.pull(), self.pull()]);
        self.jump(last.wrapping_add(1));
    }

    /// Goes on with the 6502 code that follows the trap.
    pub(super) fn proceed(&mut self) {
        self.jump(self.system.cpu.pc.wrapping_add(1));
    }

    /// Waits a little, and goes on at the trap that looks again.
    pub(super) fn poll(&mut self, trap: impl Address) {
        self.owe(costs::POLL);
        self.jump(trap);
    }

    /// Forgets the caller, so that the next return leads to the caller's own.
    pub(super) fn drop_caller(&mut self) {
        self.system.cpu.s = self.system.cpu.s.wrapping_add(2);
    }

    /// Sets A, with N and Z.
    #[inline]
    pub fn load_a(&mut self, value: u8) {
        self.system.cpu.a = value;
        self.system.cpu.set_nz(value);
    }

    /// Sets X, with N and Z.
    #[inline]
    pub fn load_x(&mut self, value: u8) {
        self.system.cpu.x = value;
        self.system.cpu.set_nz(value);
    }

    /// Sets Y, with N and Z.
    #[inline]
    pub fn load_y(&mut self, value: u8) {
        self.system.cpu.y = value;
        self.system.cpu.set_nz(value);
    }

    /// The address that the KERNAL's calls pass in X (low) and Y (high).
    pub fn xy(&self) -> u16 {
        u16::from_le_bytes([self.system.cpu.x, self.system.cpu.y])
    }

    pub(super) fn load_xy(&mut self, address: u16) {
        let [low, high] = address.to_le_bytes();
        self.load_x(low);
        self.load_y(high);
    }

    /// Runs `routine`, and puts A, X and Y back.
    #[inline]
    pub(super) fn keeping_registers(&mut self, routine: impl FnOnce(&mut Self)) {
        let kept = (self.system.cpu.a, self.system.cpu.x, self.system.cpu.y);
        routine(self);
        (self.system.cpu.a, self.system.cpu.x, self.system.cpu.y) = kept;
    }
}
