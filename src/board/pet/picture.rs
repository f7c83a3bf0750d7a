//! The CRTC, and the character generator between it and the beam.

use crate::board::Cycle;
use crate::board::memory::Memory;
use crate::chips::crtc::{Characters, Columns, Crtc};
use crate::model::Model;

pub(super) const SCREEN: u16 = 0x8000;
/// While this address line of the CRTC's is low, the whole picture is in reverse.
const NOT_INVERTED: u16 = 0x1000;
const REVERSE: u8 = 0x80;
const CHARACTER_LINES: u8 = 8;
const SET_BYTES: usize = 0x400;

#[derive(Clone)]
pub(super) struct Video {
    pub crtc: Crtc,
    columns: Columns,
    /// CA2, as far as the picture has been drawn.
    pub has_second_set: bool,
}

struct Generator<'a> {
    memory: &'a Memory,
    columns: Columns,
    has_second_set: bool,
}

impl Generator<'_> {
    /// The lines between rows are blank, for a reversed character too.
    #[inline]
    fn pattern(&self, cell: u16, line: u8) -> u8 {
        if line >= CHARACTER_LINES {
            return 0;
        }
        let code = self.memory.ram.0[usize::from(SCREEN + cell)];
        let glyph = usize::from(code & !REVERSE) * usize::from(CHARACTER_LINES);
        let set = usize::from(self.has_second_set) * SET_BYTES;
        let pattern = self.memory.roms.chargen[set + glyph + usize::from(line)];
        if code & REVERSE == 0 {
            pattern
        } else {
            !pattern
        }
    }
}

impl Characters for Generator<'_> {
    #[inline]
    fn pixels(&self, address: u16, line: u8) -> u16 {
        const WIRED_LINES: u16 = 0x3ff;
        let cell = address & WIRED_LINES;
        let pixels = u16::from_be_bytes(match self.columns {
            Columns::Forty => [self.pattern(cell, line), 0],
            Columns::Eighty => [2 * cell, 2 * cell + 1].map(|cell| self.pattern(cell, line)),
        });
        if address & NOT_INVERTED == 0 {
            !pixels
        } else {
            pixels
        }
    }
}

impl Video {
    pub fn new(model: Model) -> Self {
        let columns = match model {
            Model::Pet8032 => Columns::Eighty,
            _ => Columns::Forty,
        };
        Self {
            crtc: Crtc::new(columns),
            columns,
            has_second_set: false,
        }
    }

    /// The level in `cycle` of the line to PIA 1's CB1 and the VIA's PB5: low during the retrace.
    #[inline]
    pub fn drive(&self, cycle: Cycle) -> bool {
        !self.crtc.is_in_vertical_sync(cycle)
    }

    /// The first cycle after `cycle` in which that line changes to `level`, or `Cycle::MAX`.
    #[inline]
    pub fn next_drive_edge(&self, cycle: Cycle, level: bool) -> Cycle {
        self.crtc.next_edge(cycle, !level).unwrap_or(Cycle::MAX)
    }

    /// The time between retraces, if it stays the same from the one in `cycle` on.
    pub fn retrace_period(&self, cycle: Cycle) -> Option<u64> {
        self.crtc.steady_period(cycle)
    }

    pub fn catch_up(&mut self, now: Cycle, memory: &Memory) {
        let generator = Generator {
            memory,
            columns: self.columns,
            has_second_set: self.has_second_set,
        };
        self.crtc.catch_up(now, &generator);
    }
}
