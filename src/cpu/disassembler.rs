//! Machine code as text that the assembler takes back.

use std::fmt;

use super::{Mode, Opcode};

/// A decoded instruction. It displays as `LDA $D012,X`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub address: u16,
    pub opcode: Opcode,
    bytes: [u8; 3],
}

impl Instruction {
    /// Decodes the instruction at `address`. It peeks at no byte beyond it.
    pub fn decode(address: u16, mut peek: impl FnMut(u16) -> u8) -> Self {
        let opcode = Opcode::decode(peek(address));
        let mut bytes = [opcode.byte, 0, 0];
        for offset in 1..opcode.mode.length() {
            bytes[usize::from(offset)] = peek(address.wrapping_add(offset));
        }
        Self {
            address,
            opcode,
            bytes,
        }
    }

    #[cfg(any(test, feature = "cli"))]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.opcode.mode.length().into()]
    }

    pub fn next_address(&self) -> u16 {
        self.address.wrapping_add(self.opcode.mode.length())
    }

    /// The number in the operand. For a branch, that is its target.
    pub fn operand(&self) -> u16 {
        let [_, low, high] = self.bytes;
        match self.opcode.mode {
            Mode::Relative => self.next_address().wrapping_add_signed((low as i8).into()),
            _ => u16::from_le_bytes([low, high]),
        }
    }

    /// The text, with `name` in the place of its address if that has one.
    pub fn with_names(&self, name: impl FnOnce(u16) -> Option<String>) -> String {
        let (mnemonic, number) = (self.opcode.mnemonic.to_ascii_uppercase(), self.operand());
        let (before, after) = match self.opcode.mode {
            Mode::Implied | Mode::Accumulator => return mnemonic,
            Mode::Immediate => return format!("{mnemonic} #${number:02X}"),
            Mode::ZeroPage | Mode::Absolute | Mode::Relative => ("", ""),
            Mode::ZeroPageX | Mode::AbsoluteX => ("", ",X"),
            Mode::ZeroPageY | Mode::AbsoluteY => ("", ",Y"),
            Mode::Indirect => ("(", ")"),
            Mode::IndirectX => ("(", ",X)"),
            Mode::IndirectY => ("(", "),Y"),
        };
        let is_word = self.opcode.mode.length() == 3 || self.opcode.mode == Mode::Relative;
        let digits = if is_word { 4 } else { 2 };
        let address = name(number).unwrap_or_else(|| format!("${number:0digits$X}"));
        format!("{mnemonic} {before}{address}{after}")
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.with_names(|_| None))
    }
}
