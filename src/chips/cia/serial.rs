//! The serial port. Nothing is wired to it, so all that shows is when a byte has gone.
//!
//! Each underflow of timer A moves the CNT line, and a bit takes a fall and a rise.

use serde::{Deserialize, Serialize};

const EDGES_PER_BYTE: u8 = 16;

/// Something that will happen in a few cycles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Delay(u8);

impl Delay {
    fn start(&mut self, cycles: u8) {
        self.0 |= 1 << (cycles - 1);
    }

    /// One cycle. Says whether the time has come.
    fn tick(&mut self) -> bool {
        let due = self.0 & 1 != 0;
        self.0 >>= 1;
        due
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Serial {
    data: u8,
    sending: bool,
    /// The data register holds a byte that the shifter has yet to take.
    full: bool,
    edges_left: u8,
    written: Delay,
    edge: Delay,
    finished: Delay,
}

impl Serial {
    pub(super) fn data(&self) -> u8 {
        self.data
    }

    pub(super) fn write(&mut self, value: u8) {
        self.data = value;
        if self.sending {
            self.written.start(2);
        }
    }

    pub(super) fn set_sending(&mut self, sending: bool) {
        if sending != self.sending {
            *self = Self {
                data: self.data,
                sending,
                finished: self.finished,
                ..Self::default()
            };
        }
    }

    #[inline]
    pub(super) fn is_steady(&self) -> bool {
        self.written.0 | self.edge.0 | self.finished.0 == 0
    }

    #[inline]
    pub(super) fn is_shifting(&self) -> bool {
        self.edges_left > 0
    }

    /// One cycle. Says whether the interrupt flag rises.
    pub(super) fn tick(&mut self, timer_a_underflowed: bool) -> bool {
        let finished = self.finished.tick();
        self.full |= self.written.tick();
        if self.edge.tick() && self.is_shifting() {
            self.edges_left -= 1;
            if self.edges_left == 1 {
                self.finished.start(2);
            }
        }
        if self.full && self.edges_left <= 1 {
            self.full = false;
            self.edges_left += EDGES_PER_BYTE;
        }
        if timer_a_underflowed && self.is_shifting() {
            self.edge.start(2);
        }
        finished
    }
}
