//! The 6510's own I/O port, at addresses 0 and 1.

use crate::cpu::Cycle;
use crate::snapshot::chunks::board as chunk;
use crate::snapshot::mirror;

/// D6510: a 1 makes that line an output.
pub const PORT_DIRECTION: u16 = 0x0000;
/// R6510
pub const PORT_DATA: u16 = 0x0001;

/// The three banking lines and the cassette's switch have pull-up resistors.
const PULLED_UP: u8 = 0x17;
/// It is low while a key of the datasette is down.
pub const CASSETTE_SENSE: u8 = 0x10;
const CASSETTE_MOTOR_OFF: u8 = 0x20;
/// The cassette's write line keeps the level that it was last given.
const CASSETTE_WRITE: u8 = 0x08;
/// These two bits have no pins. As inputs they keep their charge for a while.
const UNCONNECTED: [u8; 2] = [0x40, 0x80];
const FADE_CYCLES: Cycle = 350_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Port {
    direction: u8,
    data: u8,
    /// The level that each line had when it was last an output.
    charge: u8,
    faded_at: [Cycle; 2],
}

impl Port {
    /// The levels of the banking lines.
    pub fn levels(&self) -> u8 {
        self.data | !self.direction
    }

    pub fn powers_motor(&self) -> bool {
        self.levels() & CASSETTE_MOTOR_OFF == 0
    }

    /// While the datasette pulls these lines `low`.
    #[inline]
    pub fn read(&self, address: u16, low: u8, now: Cycle) -> u8 {
        if address == PORT_DIRECTION {
            return self.direction;
        }
        let floating = (UNCONNECTED.into_iter().zip(self.faded_at))
            .filter(|&(_, faded_at)| now < faded_at)
            .fold(CASSETTE_WRITE, |lines, (line, _)| lines | line);
        self.data & self.direction | (PULLED_UP & !low | self.charge & floating) & !self.direction
    }

    pub fn write(&mut self, address: u16, value: u8, now: Cycle) {
        for (line, faded_at) in UNCONNECTED.into_iter().zip(&mut self.faded_at) {
            if self.direction & line != 0 {
                *faded_at = now + FADE_CYCLES;
            }
        }
        if address == PORT_DIRECTION {
            self.direction = value;
        } else {
            self.data = value;
        }
        self.charge = self.charge & !self.direction | self.data & self.direction;
    }
}

mirror! { Port as chunk::Port { direction, data, charge, faded_at } }
