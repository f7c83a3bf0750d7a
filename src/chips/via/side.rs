//! One of the chip's two sides: a port, and its two control lines.

use crate::chips::port::Port;
use crate::cpu::Cycle;

// Each side's four bits of the peripheral control register.
const C1_ON_RISE: u8 = 0b0001;
const C2_MODE: u8 = 0b1110;
/// As an input: using the port leaves the flag alone.
const C2_INDEPENDENT: u8 = 0b0010;
const C2_ON_RISE: u8 = 0b0100;
const C2_OUTPUT: u8 = 0b1000;
/// C2 falls when the port is used, and rises when C1 answers.
const C2_HANDSHAKE: u8 = 0b1000;
/// C2 is low for the cycle after the port is used.
const C2_PULSE: u8 = 0b1010;
const C2_LOW: u8 = 0b1100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Side {
    pub port: Port,
    /// The pins as they were at C1's last active edge.
    pub latch: u8,
    pub control: u8,
    /// The levels that come from outside.
    pub c1: bool,
    pub c2: bool,
    /// When the port was used, until C1 answers.
    pub strobed: Option<Cycle>,
}

impl Side {
    pub const AT_POWER_ON: Self = Self {
        port: Port {
            data: 0,
            direction: 0,
        },
        latch: 0,
        control: 0,
        c1: true,
        c2: true,
        strobed: None,
    };

    pub fn c2_level(&self, cycle: Cycle) -> bool {
        match self.control & C2_MODE {
            C2_HANDSHAKE => self.strobed.is_none(),
            C2_PULSE => self.strobed.is_none_or(|strobed| cycle != strobed + 1),
            C2_LOW => false,
            mode => mode & C2_OUTPUT != 0 || self.c2,
        }
    }

    pub fn set_control(&mut self, control: u8) {
        if (self.control ^ control) & C2_MODE != 0 {
            self.strobed = None;
        }
        self.control = control;
    }

    /// Of this side's two flags, those that using the port clears.
    pub fn acknowledged(&self, c1: u8, c2: u8) -> u8 {
        match self.control & (C2_OUTPUT | C2_INDEPENDENT) {
            C2_INDEPENDENT => c1,
            _ => c1 | c2,
        }
    }

    /// Whether a change of C1 to `level` is its active edge, which latches `pins`.
    pub fn c1_changed(&mut self, level: bool, pins: u8) -> bool {
        let is_active = level == (self.control & C1_ON_RISE != 0);
        if is_active {
            self.latch = pins;
            if self.control & C2_MODE == C2_HANDSHAKE {
                self.strobed = None;
            }
        }
        is_active
    }

    /// Returns whether that is an active edge of an input.
    pub fn set_c2(&mut self, level: bool) -> bool {
        let awaited = if level { C2_ON_RISE } else { 0 };
        std::mem::replace(&mut self.c2, level) != level
            && self.control & (C2_OUTPUT | C2_ON_RISE) == awaited
    }
}
