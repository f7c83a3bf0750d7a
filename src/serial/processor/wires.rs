//! How VIA 1's port B is joined to the bus. The two sides do not run in step, so each change has its time.

use std::collections::VecDeque;

use crate::cpu::Cycle;
use crate::serial::Lines;
use crate::snapshot::chunks::processor as chunk;
use crate::snapshot::mirror;

/// All go through inverters: a 1 pulls the line, or tells that it is low.
pub mod port {
    pub const DATA_IN: u8 = 0x01;
    pub const DATA_OUT: u8 = 0x02;
    pub const CLOCK_IN: u8 = 0x04;
    pub const CLOCK_OUT: u8 = 0x08;
    /// A gate pulls the data line for as long as this differs from ATN.
    pub const ATN_ACKNOWLEDGE: u8 = 0x10;
    pub const JUMPERS_SHIFT: u32 = 5;
    pub const ATN_IN: u8 = 0x80;
    pub const OUTPUTS: u8 = DATA_OUT | CLOCK_OUT | ATN_ACKNOWLEDGE;
}

#[derive(Clone, Debug, Default)]
pub struct Wires {
    /// What the computer pulls, as far as the drive has got.
    pub computer: Lines,
    /// Its changes that the drive has yet to get to.
    pub coming: VecDeque<Change>,
    pub others: Lines,
    /// The port's outputs, what they were before, and when they changed.
    outputs: u8,
    outputs_before: u8,
    changed_at: Cycle,
}

#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub time: Cycle,
    pub lines: Lines,
}

#[inline]
fn pulled_by(outputs: u8, computer: Lines) -> Lines {
    let is_unanswered = computer.has(Lines::ATN) != (outputs & port::ATN_ACKNOWLEDGE != 0);
    Lines::CLOCK.when(outputs & port::CLOCK_OUT != 0)
        | Lines::DATA.when(outputs & port::DATA_OUT != 0 || is_unanswered)
}

impl Wires {
    #[inline]
    pub fn drive(&mut self, levels: u8, now: Cycle) {
        let outputs = levels & port::OUTPUTS;
        if outputs != self.outputs {
            (self.outputs_before, self.outputs, self.changed_at) = (self.outputs, outputs, now);
        }
    }

    /// Takes the outputs as they are for what they have long been.
    pub fn backdate(&mut self) {
        self.changed_at = 0;
    }

    /// What the drive pulls at `time`, while the `computer` pulls these.
    #[inline]
    pub fn pulled(&self, computer: Lines, time: Cycle) -> Lines {
        match time < self.changed_at {
            true => pulled_by(self.outputs_before, computer),
            false => pulled_by(self.outputs, computer),
        }
    }

    /// The port's pins, but for the jumpers.
    #[inline]
    pub fn pins(&self) -> u8 {
        let lines = self.computer | self.others | pulled_by(self.outputs, self.computer);
        self.outputs
            | lines.bit(Lines::DATA, port::DATA_IN)
            | lines.bit(Lines::CLOCK, port::CLOCK_IN)
            | lines.bit(Lines::ATN, port::ATN_IN)
    }

    /// When the computer's next change arrives.
    #[inline]
    pub fn due(&self) -> Cycle {
        self.coming.front().map_or(Cycle::MAX, |change| change.time)
    }
}

mirror! { Change as chunk::Change { time, lines } }
mirror! { Wires as chunk::Wires { computer, coming, others, outputs, outputs_before, changed_at } }
