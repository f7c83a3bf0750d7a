//! The registers and the status flags.

use super::poll::Poll;

/// A status flag, with its bit in the status register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Carry = 0x01,
    Zero = 0x02,
    InterruptDisable = 0x04,
    Decimal = 0x08,
    Overflow = 0x40,
    Negative = 0x80,
}

/// Set in the status that BRK and PHP push. There is no such flag in the processor.
pub const BREAK_BIT: u8 = 0x10;
/// Reads as 1.
const UNUSED_BIT: u8 = 0x20;

/// The state of a 6510.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cpu {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub s: u8,
    pub pc: u16,
    pub(super) carry: bool,
    pub(super) overflow: bool,
    pub(super) decimal: bool,
    pub(super) interrupt_disable: bool,
    /// N is bit 7 of this. Most results are never tested, so they are kept as they come.
    pub(super) negative_source: u8,
    /// Z is set when this is 0.
    pub(super) zero_source: u8,
    pub(super) poll: Poll,
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}

impl Cpu {
    /// The processor at power-on, before its [`reset`](Self::reset).
    pub fn new() -> Self {
        Self {
            a: 0,
            x: 0,
            y: 0,
            s: 0,
            pc: 0,
            carry: false,
            overflow: false,
            decimal: false,
            interrupt_disable: true,
            negative_source: 0,
            zero_source: 1,
            poll: Poll::NONE,
        }
    }

    #[inline(always)]
    pub fn flag(&self, flag: Flag) -> bool {
        match flag {
            Flag::Carry => self.carry,
            Flag::Zero => self.zero_source == 0,
            Flag::InterruptDisable => self.interrupt_disable,
            Flag::Decimal => self.decimal,
            Flag::Overflow => self.overflow,
            Flag::Negative => self.negative_source & Flag::Negative as u8 != 0,
        }
    }

    #[inline(always)]
    pub fn set_flag(&mut self, flag: Flag, set: bool) {
        match flag {
            Flag::Carry => self.carry = set,
            Flag::Zero => self.zero_source = u8::from(!set),
            Flag::InterruptDisable => self.interrupt_disable = set,
            Flag::Decimal => self.decimal = set,
            Flag::Overflow => self.overflow = set,
            Flag::Negative => self.negative_source = u8::from(set) << 7,
        }
    }

    /// Sets N and Z as loading `value` would.
    #[inline(always)]
    pub fn set_nz(&mut self, value: u8) {
        self.negative_source = value;
        self.zero_source = value;
    }

    /// The status register as an interrupt pushes it: bit 5 set, B clear.
    #[inline(always)]
    pub fn status(&self) -> u8 {
        let bit = |flag| u8::from(self.flag(flag)) * flag as u8;
        bit(Flag::Carry)
            | bit(Flag::Zero)
            | bit(Flag::InterruptDisable)
            | bit(Flag::Decimal)
            | UNUSED_BIT
            | bit(Flag::Overflow)
            | bit(Flag::Negative)
    }

    /// The status register as PHP and BRK push it.
    #[inline(always)]
    pub fn pushed_status(&self) -> u8 {
        self.status() | BREAK_BIT
    }

    #[inline(always)]
    pub fn set_status(&mut self, status: u8) {
        let mut load = |flag| self.set_flag(flag, status & flag as u8 != 0);
        load(Flag::Carry);
        load(Flag::Zero);
        load(Flag::InterruptDisable);
        load(Flag::Decimal);
        load(Flag::Overflow);
        load(Flag::Negative);
    }
}
