//! The 6510's registers, in which machine code passes arguments and finds results.

use super::Runtime;
use crate::basic::address::TEXT_POINTER;
use crate::basic::float::{Fac, Leftovers};
use crate::basic::memory::Memory;
use crate::basic::rom;
use crate::basic::text::{Text, is_end};
use crate::cpu::Flag;
use crate::model::{Address, Place};

impl Runtime<'_> {
    /// The address that most routines take in A (low) and Y (high).
    pub fn ay(&self) -> u16 {
        u16::from_le_bytes([self.cpu_ref().a, self.cpu_ref().y])
    }

    pub fn load_ay(&mut self, address: impl Address) {
        [self.cpu().a, self.cpu().y] = self.at(address).to_le_bytes();
    }

    /// Unlike the KERNAL's, it leaves the flags alone.
    pub fn load_xy(&mut self, address: u16) {
        [self.cpu().x, self.cpu().y] = address.to_le_bytes();
    }

    pub fn flag(&self, flag: Flag) -> bool {
        self.cpu_ref().flag(flag)
    }

    /// Leaves A and the flags as `CHRGOT` does: Z at a statement's end, and C clear at a digit.
    pub fn reread_into_registers(&mut self) {
        let mut text = Text::new(self.board(), self.word(TEXT_POINTER));
        let (character, position) = (text.reread(), text.position);
        self.set_word(TEXT_POINTER, position);
        self.host.load_a(if character > b'9' {
            character.wrapping_sub(b':')
        } else {
            character
        });
        self.cpu().a = character;
        self.cpu().set_flag(Flag::Zero, is_end(character));
        self.cpu()
            .set_flag(Flag::Carry, !character.is_ascii_digit());
        if character <= b'9' {
            self.cpu().set_flag(Flag::Overflow, false);
        }
    }

    /// Does `work` on the accumulator, and leaves behind what the original's arithmetic does.
    pub fn leaving<T>(&mut self, work: impl FnOnce(Fac, &mut Leftovers) -> T) -> T {
        let mut left = Leftovers {
            cycles: self.cycles,
            cpu: self.cpu_ref().clone(),
            family: self.family(),
            zero_page: self.board().bytes(0),
        };
        let result = work(self.fac, &mut left);
        self.set_bytes(0, left.zero_page);
        (self.cycles, self.host.system.cpu) = (left.cycles, left.cpu);
        result
    }

    /// Adds `offset` in two steps of ADC, for the sake of their flags. A is left at the high byte.
    pub fn add_word(&mut self, word: u16, offset: u16) -> u16 {
        let ([low, high], [by_low, by_high]) = (word.to_le_bytes(), offset.to_le_bytes());
        let cpu = self.cpu();
        let low = cpu.sum(low, by_low, false);
        cpu.a = cpu.sum(high, by_high, cpu.flag(Flag::Carry));
        u16::from_le_bytes([low, cpu.a])
    }

    /// Adds a byte to the pointer at `address` as the original does: ADC, and INC for the carry.
    pub fn advance_pointer(&mut self, address: Place, by: u8) {
        let [low, high] = self.word(address).to_le_bytes();
        let low = self.cpu().sum(low, by, false);
        let high = high.wrapping_add(self.flag(Flag::Carry).into());
        self.cpu().a = low;
        if self.flag(Flag::Carry) {
            self.cpu().set_nz(high);
        }
        self.set_word(address, u16::from_le_bytes([low, high]));
    }

    /// Lets `reader` read on from the text pointer, and moves that along.
    pub fn read_program<T>(&mut self, reader: impl FnOnce(&mut Text) -> T) -> T {
        let (result, position) = self.read_text(self.word(TEXT_POINTER), reader);
        self.set_word(TEXT_POINTER, position);
        result
    }

    /// Leaves for the error with this number.
    #[cold]
    pub fn raise(&mut self, number: u8) {
        let code = match self.is_pet() {
            true => rom::pet::message_offset(self.board(), number),
            false => number,
        };
        self.host.load_x(code);
        self.host.jump(rom::RAISE);
    }
}
