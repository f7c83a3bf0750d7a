//! The processor's registers and flags, by the names that the monitor and scripts share with VICE.

use crate::cpu::Flag;
use crate::machine::Registers;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    A,
    X,
    Y,
    Stack,
    Status,
    ProgramCounter,
    Flag(Flag),
}

impl Register {
    pub const NAMES: &str = "a, x, y, sp, fl or pc";
    pub const FLAG_NAMES: &str = "n, v, d, i, z or c";

    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "a" => Self::A,
            "x" => Self::X,
            "y" => Self::Y,
            "sp" => Self::Stack,
            "fl" => Self::Status,
            "pc" => Self::ProgramCounter,
            _ => return None,
        })
    }

    pub fn flag_named(name: &str) -> Option<Self> {
        Some(Self::Flag(match name.to_ascii_lowercase().as_str() {
            "n" => Flag::Negative,
            "v" => Flag::Overflow,
            "d" => Flag::Decimal,
            "i" => Flag::InterruptDisable,
            "z" => Flag::Zero,
            "c" => Flag::Carry,
            _ => return None,
        }))
    }

    pub fn largest(self) -> u16 {
        match self {
            Self::ProgramCounter => u16::MAX,
            Self::Flag(_) => 1,
            _ => u8::MAX.into(),
        }
    }

    pub fn get(self, registers: Registers) -> u16 {
        u16::from(match self {
            Self::A => registers.a,
            Self::X => registers.x,
            Self::Y => registers.y,
            Self::Stack => registers.s,
            Self::Status => registers.status,
            Self::ProgramCounter => return registers.pc,
            Self::Flag(flag) => (registers.status & flag as u8 != 0).into(),
        })
    }

    /// `value` is no more than the [`largest`](Self::largest).
    pub fn set(self, registers: &mut Registers, value: u16) {
        let byte = value as u8;
        match self {
            Self::A => registers.a = byte,
            Self::X => registers.x = byte,
            Self::Y => registers.y = byte,
            Self::Stack => registers.s = byte,
            Self::Status => registers.status = byte,
            Self::ProgramCounter => registers.pc = value,
            Self::Flag(flag) => {
                registers.status = registers.status & !(flag as u8) | (byte * flag as u8)
            }
        }
    }
}

/// The registers as they stand beside an instruction: `A:00 X:00 Y:00 SP:f6 ..-..IZ.`.
pub fn summary(
    Registers {
        a, x, y, s, status, ..
    }: Registers,
) -> String {
    let flag = |(index, letter)| {
        if letter == '-' || status << index & 0x80 != 0 {
            letter
        } else {
            '.'
        }
    };
    let flags: String = "NV-BDIZC".char_indices().map(flag).collect();
    format!("A:{a:02x} X:{x:02x} Y:{y:02x} SP:{s:02x} {flags}")
}
