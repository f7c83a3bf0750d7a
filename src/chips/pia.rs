//! The 6520 Peripheral Interface Adapter. It has no clock of its own.
//!
//! | Register | Use |
//! |---|---|
//! | 0, 2 | Port A and port B, or their directions |
//! | 1, 3 | Their control registers, with the interrupt flags |
//!
//! C2 serves as an output only, since nothing drives it on any board here.

use super::Pins;
use super::port::Port;
use crate::cpu::Cycle;
use crate::snapshot::chunks::via as chunk;
use crate::snapshot::mirror;

/// The registers' numbers. They repeat every four bytes.
pub mod register {
    pub const PORT_A: u8 = 0;
    pub const CONTROL_A: u8 = 1;
    pub const PORT_B: u8 = 2;
    pub const CONTROL_B: u8 = 3;
}

const REGISTER_MASK: u8 = 0x03;

// The control register.
const C1_INTERRUPTS: u8 = 0x01;
const C1_ON_RISE: u8 = 0x02;
const SELECTS_PORT: u8 = 0x04;
const C2_MODE: u8 = 0x38;
const C1_FLAG: u8 = 0x80;
const WRITABLE: u8 = 0x3f;

/// C2 falls when the port is used, and rises when C1 answers.
const C2_HANDSHAKE: u8 = 0x20;
const C2_LOW: u8 = 0x30;

/// A port with its two control lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Side {
    port: Port,
    control: u8,
    c1_flag: bool,
    /// A handshake has begun.
    awaits_answer: bool,
    low_since: Option<Cycle>,
}

impl Side {
    /// The levels that the chip gives the port's lines.
    #[inline]
    pub fn levels(&self) -> u8 {
        self.port.levels()
    }

    /// The level of C2.
    pub fn c2(&self) -> bool {
        match self.control & C2_MODE {
            C2_HANDSHAKE => !self.awaits_answer,
            mode => mode != C2_LOW,
        }
    }

    /// The level to which C1 must change to be noticed, unless the flag is set already.
    #[inline]
    pub fn awaited_level(&self) -> Option<bool> {
        (!self.c1_flag).then_some(self.control & C1_ON_RISE != 0)
    }

    #[inline]
    pub fn c1_interrupts(&self) -> bool {
        self.control & C1_INTERRUPTS != 0
    }

    /// C1 has changed to `level` in `cycle`.
    pub fn c1_changed(&mut self, level: bool, cycle: Cycle) {
        if self.awaited_level() == Some(level) {
            (self.c1_flag, self.awaits_answer) = (true, false);
            self.drive_line(cycle);
        }
    }

    fn drive_line(&mut self, cycle: Cycle) {
        let is_low = self.c1_flag && self.c1_interrupts();
        self.low_since = is_low.then(|| self.low_since.unwrap_or(cycle));
    }

    fn selects_port(&self) -> bool {
        self.control & SELECTS_PORT != 0
    }

    fn begin_handshake(&mut self) {
        self.awaits_answer = self.control & C2_MODE == C2_HANDSHAKE;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pia {
    pub a: Side,
    pub b: Side,
}

impl Pia {
    /// Since when either side has been asking for an interrupt.
    #[inline]
    pub fn interrupt_since(&self) -> Option<Cycle> {
        self.a.low_since.into_iter().chain(self.b.low_since).min()
    }

    /// What a read would give, with no side effects.
    #[inline]
    pub fn peek(&self, register: u8, pins: Pins) -> u8 {
        let is_b = register & register::PORT_B != 0;
        let side = if is_b { &self.b } else { &self.a };
        match register & REGISTER_MASK {
            register::CONTROL_A | register::CONTROL_B => {
                side.control | if side.c1_flag { C1_FLAG } else { 0 }
            }
            _ if !side.selects_port() => side.port.direction,
            register::PORT_A => pins.a,
            _ => side.port.buffered(pins.b),
        }
    }

    /// The side effects of a read.
    pub fn acknowledge_read(&mut self, register: u8) {
        let side = self.side(register);
        if register & register::CONTROL_A == 0 && side.selects_port() {
            (side.c1_flag, side.low_since) = (false, None);
            if register & register::PORT_B == 0 {
                side.begin_handshake();
            }
        }
    }

    pub fn write(&mut self, register: u8, value: u8, cycle: Cycle) {
        let side = self.side(register);
        match register & REGISTER_MASK {
            register::CONTROL_A | register::CONTROL_B => {
                side.control = value & WRITABLE;
                side.awaits_answer &= value & C2_MODE == C2_HANDSHAKE;
                side.drive_line(cycle);
            }
            _ if !side.selects_port() => side.port.direction = value,
            register::PORT_A => side.port.data = value,
            _ => {
                side.port.data = value;
                side.begin_handshake();
            }
        }
    }

    fn side(&mut self, register: u8) -> &mut Side {
        match register & register::PORT_B {
            0 => &mut self.a,
            _ => &mut self.b,
        }
    }
}

mirror! { Side as chunk::PiaSide { port, control, c1_flag, awaits_answer, low_since } }
mirror! { Pia as chunk::Pia { a, b } }

#[cfg(test)]
mod tests {
    use super::register::*;
    use super::*;

    const PULLED: Pins = Pins { a: 0x3c, b: 0x3c };

    fn written(writes: &[(u8, u8)]) -> Pia {
        let mut pia = Pia::default();
        for &(register, value) in writes {
            pia.write(register, value, 0);
        }
        pia
    }

    #[test]
    fn port_a_reads_its_pins_and_port_b_its_own_outputs() {
        let mut pia = written(&[(PORT_A, 0x0f), (PORT_B, 0x0f)]);
        assert_eq!(pia.peek(PORT_B, PULLED), 0x0f);
        for port in [PORT_A, PORT_B] {
            pia.write(port + 1, SELECTS_PORT, 0);
            pia.write(port, 0x05, 0);
        }
        assert_eq!((pia.a.levels(), pia.b.levels()), (0xf5, 0xf5));
        assert_eq!(
            [PORT_A, PORT_B].map(|port| pia.peek(port, PULLED)),
            [0x3c, 0x35]
        );
    }

    #[test]
    fn a_flag_waits_to_be_enabled_and_goes_when_the_port_is_read() {
        let mut pia = written(&[(CONTROL_B, SELECTS_PORT)]);
        pia.b.c1_changed(true, 5);
        assert_eq!(pia.peek(CONTROL_B, PULLED), 0x04);
        pia.b.c1_changed(false, 6);
        assert_eq!(
            (pia.peek(CONTROL_B, PULLED), pia.interrupt_since()),
            (0x84, None)
        );
        pia.write(CONTROL_B, SELECTS_PORT | C1_INTERRUPTS, 9);
        pia.acknowledge_read(CONTROL_B);
        assert_eq!(pia.interrupt_since(), Some(9));
        pia.acknowledge_read(PORT_B);
        assert_eq!(
            (pia.peek(CONTROL_B, PULLED), pia.interrupt_since()),
            (0x05, None)
        );
    }

    #[test]
    fn a_handshake_begins_with_a_read_of_a_or_a_write_of_b() {
        let control = C2_HANDSHAKE | SELECTS_PORT;
        let mut pia = written(&[(CONTROL_A, control), (CONTROL_B, control), (PORT_A, 0)]);
        pia.acknowledge_read(PORT_B);
        assert!(pia.a.c2() && pia.b.c2());
        pia.acknowledge_read(PORT_A);
        pia.write(PORT_B, 0, 1);
        assert!(!pia.a.c2() && !pia.b.c2());
        pia.a.c1_changed(false, 2);
        assert!(pia.a.c2() && !pia.b.c2());
    }
}
