//! The 6510's registers, in which machine code passes arguments and finds results.

use super::Runtime;
use crate::basic::address::{FAC, TEXT_POINTER};
use crate::basic::rom;
use crate::basic::text::{Text, is_end};
use crate::cpu::Flag;

impl Runtime<'_> {
    /// The address that most routines take in A (low) and Y (high).
    pub fn ay(&self) -> u16 {
        u16::from_le_bytes([self.cpu_ref().a, self.cpu_ref().y])
    }

    pub fn load_ay(&mut self, address: u16) {
        [self.cpu().a, self.cpu().y] = address.to_le_bytes();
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
    }

    /// `QINT` points X at the accumulator to shift it, unless that is zero.
    pub fn leave_registers_of_conversion(&mut self) {
        if !self.fac.is_zero() {
            self.cpu().x = FAC as u8;
        }
        self.cpu().y = 0;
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
        self.host.load_x(number);
        self.host.jump(rom::RAISE);
    }
}
