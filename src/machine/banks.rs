//! Memory that the processor may not see at present.

use std::ops::Range;

use super::{Machine, address};
use crate::cpu::STACK_PAGE;
use crate::model::Family;

/// A view of memory. Where it has nothing of its own, it shows what the processor sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bank {
    #[default]
    Cpu,
    Ram,
    Rom,
    Io,
}

impl Bank {
    pub const NAMES: [(&str, Self); 4] = [
        ("cpu", Self::Cpu),
        ("ram", Self::Ram),
        ("rom", Self::Rom),
        ("io", Self::Io),
    ];

    pub fn named(name: &str) -> Option<Self> {
        let is_it = |&(own, bank): &(&str, Self)| own.eq_ignore_ascii_case(name).then_some(bank);
        Self::NAMES
            .iter()
            .chain(&[("default", Self::Cpu)])
            .find_map(is_it)
    }
}

impl Machine {
    pub(crate) fn peek_in(&self, bank: Bank, at: u16) -> u8 {
        let (board, is_chip) = (self.board(), self.banked_chips().contains(&at));
        match bank {
            _ if self.family() != Family::C64 => self.peek(at),
            Bank::Ram => self.ram()[usize::from(at)],
            Bank::Rom if is_chip => {
                board.roms().chargen[usize::from(at - address::C64_CHIPS.start)]
            }
            Bank::Rom if address::is_in_rom(Family::C64, at) => board.roms().byte(at),
            Bank::Io if is_chip => board.peek_io(at),
            _ => self.peek(at),
        }
    }

    /// A write to a ROM goes to the RAM beneath.
    pub(crate) fn poke_in(&mut self, bank: Bank, at: u16, value: u8) {
        let is_chip = self.banked_chips().contains(&at);
        match bank {
            Bank::Ram if self.family() == Family::C64 => self.store(at, &[value]),
            Bank::Rom if is_chip => self.store(at, &[value]),
            Bank::Io if is_chip => self.board_mut().poke_io(at, value),
            _ => self.poke(at, value),
        }
    }

    /// Whether the processor reads the machine's own ROM there.
    pub(crate) fn is_rom(&self, at: u16) -> bool {
        self.board().is_rom(at)
    }

    pub(crate) fn is_ram(&self, at: u16) -> bool {
        self.board().is_ram(at)
    }

    /// Whether a ROM, a chip or the firmware's vectors and buffers are there at present.
    pub(crate) fn is_system(&self, at: u16) -> bool {
        !self.is_ram(at) || (STACK_PAGE..address::SYSTEM_END).contains(&at)
    }

    /// Only a C64 switches banks.
    fn banked_chips(&self) -> Range<u16> {
        match self.family() {
            Family::C64 => address::C64_CHIPS,
            Family::Vic20 | Family::Pet => 0..0,
        }
    }
}
