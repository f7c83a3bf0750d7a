//! What statements and functions do to emulated memory. The VM and the ROM's entry points share it.

mod arrays;
mod clock;
mod collector;
pub mod disk;
mod disk_status;
mod files;
mod frames;
mod functions;
mod heap;
mod items;
pub mod links;
mod numbers;
mod output;
mod program;
mod registers;
mod statements;
mod strings;
mod variables;

pub use arrays::{DIMENSIONS_OFFSET, header_size};
pub use clock::TIME_DIGITS;
pub use disk::Parameter;
pub use functions::{Function, random_sources};
pub use heap::Descriptor;
pub use items::Source;
pub use numbers::{Relation, holding, integer};
pub use output::Pending;
pub use program::EMPTY_STACK;
pub use statements::Occasion;
pub use strings::POWERS_OF_TEN_LEN;
pub use variables::VariableIndex;

use std::mem::take;

use super::address::{CURRENT_LINE, FAC, FAC_ROUNDING};
use super::float::Fac;
use super::memory::Memory;
use super::text::Text;
use crate::board::Board;
use crate::cpu::Cpu;
use crate::kernal::Host;
use crate::model::{Address, Family};

/// The high byte of `CURLIN` in direct mode.
pub const DIRECT_MODE: u8 = 0xff;

pub struct Runtime<'a> {
    pub host: &'a mut Host,
    pub variables: &'a mut VariableIndex,
    /// The accumulator. It goes back to RAM whenever 6502 code could look.
    pub fac: Fac,
    /// Cycles used, and not yet passed on to the host's debt.
    pub cycles: u32,
    /// While `cycles` stays below this, nothing can tell that they have not been paid.
    pub allowance: u32,
    /// What to add to the first payment, which no stop or deadline can move.
    pub correction: i8,
    /// The board's. Here no store to RAM can change it, so one test serves several places.
    family: Family,
}

impl<'a> Runtime<'a> {
    #[inline]
    pub fn new(host: &'a mut Host, variables: &'a mut VariableIndex) -> Self {
        let board = &host.system.board;
        let fac = Fac::from_bytes(board.bytes(FAC), board.byte(FAC_ROUNDING));
        Self {
            family: board.family(),
            host,
            variables,
            fac,
            cycles: 0,
            allowance: 0,
            correction: 0,
        }
    }

    /// Does `work` on a copy, so that a call need not be given this one's address.
    #[inline(always)]
    pub fn apart<T>(&mut self, work: impl FnOnce(&mut Runtime) -> T) -> T {
        if cfg!(target_family = "wasm") {
            return work(self);
        }
        self.apart_on(self.family, work)
    }

    /// The same where the caller knows this machine's `family` at compile time.
    #[inline(always)]
    pub fn apart_on<T>(&mut self, family: Family, work: impl FnOnce(&mut Runtime) -> T) -> T {
        let mut copy = Runtime {
            host: self.host,
            variables: self.variables,
            family,
            ..*self
        };
        let result = work(&mut copy);
        (self.fac, self.cycles) = (copy.fac, copy.cycles);
        (self.allowance, self.correction) = (copy.allowance, copy.correction);
        result
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.host.system.board
    }

    #[inline]
    pub fn board_mut(&mut self) -> &mut Board {
        &mut self.host.system.board
    }

    #[inline]
    pub fn cpu(&mut self) -> &mut Cpu {
        &mut self.host.system.cpu
    }

    #[inline]
    pub fn cpu_ref(&self) -> &Cpu {
        &self.host.system.cpu
    }

    #[inline(always)]
    pub fn family(&self) -> Family {
        self.family
    }

    #[inline(always)]
    pub fn is_pet(&self) -> bool {
        self.family() == Family::Pet
    }

    /// This machine's address for a place.
    #[inline(always)]
    pub fn at(&self, place: impl Address) -> u16 {
        place.on(self.family)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn byte(&self, address: impl Address) -> u8 {
        self.board().byte(self.at(address))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set_byte(&mut self, address: impl Address, value: u8) {
        self.set_bytes(address, [value]);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn word(&self, address: impl Address) -> u16 {
        self.board().word(self.at(address))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set_word(&mut self, address: impl Address, value: u16) {
        self.set_bytes(address, value.to_le_bytes());
    }

    #[inline(always)]
    pub fn set_bytes<const N: usize>(&mut self, address: impl Address, bytes: [u8; N]) {
        let address = self.at(address);
        self.board_mut().set_bytes(address, bytes);
    }

    #[inline]
    pub fn charge(&mut self, cycles: u32) {
        self.cycles += cycles;
    }

    /// Passes the cycles used on to the host's debt.
    #[inline]
    pub fn owe(&mut self) {
        let (cycles, correction) = (take(&mut self.cycles), take(&mut self.correction));
        self.host
            .owe(cycles.saturating_add_signed(correction.into()));
        self.allowance = 0;
    }

    #[inline]
    pub fn store_fac(&mut self) {
        let fac = self.fac;
        self.set_bytes(FAC, fac.to_bytes());
        self.set_byte(FAC_ROUNDING, fac.rounding());
    }

    /// What BASIC 4 takes more than V2 for the step that has just been charged.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn charge_on_pet(&mut self, cycles: i32) {
        if self.is_pet() {
            self.cycles = self.cycles.saturating_add_signed(cycles);
        }
    }

    pub fn in_direct_mode(&self) -> bool {
        self.byte(CURRENT_LINE + 1) == DIRECT_MODE
    }

    /// Lets `reader` read on from `position`, and charges for it. Gives where it stopped as well.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn read_text<T>(&mut self, position: u16, reader: impl FnOnce(&mut Text) -> T) -> (T, u16) {
        let mut text = Text::new(self.board(), position);
        let result = reader(&mut text);
        let Text {
            position, cycles, ..
        } = text;
        self.charge(cycles);
        (result, position)
    }
}
