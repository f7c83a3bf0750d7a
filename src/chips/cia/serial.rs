//! The serial port. Nothing is wired to it, so all that shows is when a byte has gone.
//!
//! Each underflow of timer A moves the CNT line, and a bit takes a fall and a rise.

use crate::snapshot::chunks::cia as chunk;
use crate::snapshot::mirror;

const EDGES_PER_BYTE: u8 = 16;

/// The cycles from a write of the data to the shifter, from an underflow to the edge on CNT, and
/// from a byte's last fall to the flag.
const WRITE_DELAY: u8 = 2;
const EDGE_DELAY: u8 = 2;
const FLAG_DELAY: u8 = 2;

const CNT_HISTORY: u8 = 0b111;
const CNT_HISTORY_SEEN: u8 = 0b110;

/// Something that will happen in a few cycles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Serial {
    data: u8,
    sending: bool,
    /// The data register holds a byte that the shifter has yet to take.
    full: bool,
    /// CNT is low while this is odd.
    edges_left: u8,
    /// Whether CNT was low in each of the last few cycles, the latest in bit 0.
    cnt_history: u8,
    /// Sending was cut off in the middle of a bit. The flag rises when it is next switched on.
    cut_off: bool,
    /// Timer A underflowed in the last cycle, with bits to send. One that does so in every cycle
    /// moves CNT only once.
    clocked: bool,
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
            self.written.start(WRITE_DELAY);
        }
    }

    pub(super) fn set_sending(&mut self, sending: bool) {
        if sending == self.sending {
            return;
        }
        if self.cut_off {
            self.finished.start(FLAG_DELAY);
        }
        *self = Self {
            data: self.data,
            sending,
            cut_off: self.is_in_mid_bit(),
            finished: self.finished,
            ..Self::default()
        };
    }

    /// As the chip judges it: from shortly after a fall of CNT until shortly after its rise, and
    /// for one cycle around any fall but a byte's last.
    fn is_in_mid_bit(&self) -> bool {
        let falling = self.edge.0 & 1 != 0 && self.edges_left > 2 && !self.is_cnt_low();
        falling || self.cnt_history & CNT_HISTORY_SEEN != 0
    }

    fn is_cnt_low(&self) -> bool {
        self.edges_left % 2 == 1
    }

    #[inline]
    pub(super) fn is_steady(&self) -> bool {
        self.written.0 | self.edge.0 | self.finished.0 == 0
            && !self.clocked
            && self.cnt_history == u8::from(self.is_cnt_low()) * CNT_HISTORY
    }

    #[inline]
    pub(super) fn is_shifting(&self) -> bool {
        self.edges_left > 0
    }

    /// One cycle, given whether timer A underflows. Says whether the interrupt flag rises.
    pub(super) fn tick(&mut self, underflow: bool) -> bool {
        let finished = self.finished.tick();
        self.full |= self.written.tick();
        if self.edge.tick() && self.is_shifting() {
            self.edges_left -= 1;
            if self.edges_left == 1 {
                self.finished.start(FLAG_DELAY);
            }
        }
        self.cnt_history = (self.cnt_history << 1 | u8::from(self.is_cnt_low())) & CNT_HISTORY;
        if self.full && self.edges_left <= 1 {
            self.full = false;
            self.edges_left += EDGES_PER_BYTE;
        }
        let clocked = underflow && self.is_shifting();
        if clocked && !self.clocked {
            self.edge.start(EDGE_DELAY);
        }
        self.clocked = clocked;
        finished
    }
}

mirror! { Delay(_) as chunk::Delay }
mirror! { Serial as chunk::Serial {
    data, sending, full, edges_left, cnt_history, cut_off, clocked, written, edge, finished,
} }
