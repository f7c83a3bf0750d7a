//! A green monitor. Its beam follows the sync pulses, and is set so that a steady picture is centred.

use std::ops::RangeInclusive;

use super::counters::Span;
use super::registers::Registers;
use crate::chips::output::{Format, Screen};

/// The lengths of a frame, in cycles, that the monitor keeps in step with. Else it runs freely.
pub(super) const HOLDS: RangeInclusive<u64> = 12_000..=25_000;

const PALETTE: [[u8; 3]; 2] = [[0x00, 0x00, 0x00], [0x41, 0xFF, 0x5A]];
const HEIGHT: usize = 272;
/// The pixels on each side of the text.
const MARGIN: usize = 32;
const CYCLES_SHOWN: usize = 40;

/// The board between the chip's address lines and the beam.
pub trait Characters {
    /// The pixels for one line of an address, leftmost in the top bit: 8 or 16, by the [`Columns`].
    fn pixels(&self, address: u16, line: u8) -> u16;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    Forty,
    /// Two characters in each cycle.
    Eighty,
}

impl Columns {
    const fn pixels_per_cycle(self) -> usize {
        match self {
            Self::Forty => 8,
            Self::Eighty => 16,
        }
    }

    /// The shape is that of 25 rows of nine lines which fill a 4:3 screen.
    const fn format(self) -> Format {
        Format {
            width: CYCLES_SHOWN * self.pixels_per_cycle() + 2 * MARGIN,
            height: HEIGHT,
            palette: &PALETTE,
            pixel_hz: self.pixels_per_cycle() as u32 * 1_000_000,
            square_pixel_hz: 7_500_000,
        }
    }
}

#[derive(Clone)]
pub(super) struct Tube {
    pub screen: Screen,
    columns: Columns,
    /// Where the beam is in the frame, which may be outside it.
    x: isize,
    y: isize,
    /// Where a horizontal sync pulse sends it.
    left: isize,
    cycles_in_frame: u64,
}

impl Tube {
    pub fn new(columns: Columns) -> Self {
        Self {
            screen: Screen::new(match columns {
                Columns::Forty => &const { Columns::Forty.format() },
                Columns::Eighty => &const { Columns::Eighty.format() },
            }),
            columns,
            x: 0,
            y: 0,
            left: 0,
            cycles_in_frame: 0,
        }
    }

    pub fn switch(&mut self, on: bool) {
        self.screen.switch(on);
        self.cycles_in_frame = 0;
    }

    pub fn freeze(&mut self) {
        self.screen.freeze(self.y.try_into().unwrap_or(0));
    }

    pub fn sweep(&mut self, span: Span, registers: &Registers, characters: &impl Characters) {
        if span.starts_horizontal_sync {
            (self.x, self.y) = (self.left, self.y + 1);
        }
        if let Some((address, line)) = span.shown {
            self.draw(address..address + span.cycles, line, characters);
        }
        self.x += span.cycles as isize * self.columns.pixels_per_cycle() as isize;
        self.cycles_in_frame += u64::from(span.cycles);
        let is_ready = self.cycles_in_frame >= *HOLDS.start() || !self.screen.has_begun();
        if span.reaches_vertical_sync && is_ready || self.cycles_in_frame >= *HOLDS.end() {
            self.fly_back(registers);
        }
    }

    fn draw(&mut self, addresses: std::ops::Range<u16>, line: u8, characters: &impl Characters) {
        let Some(row) = usize::try_from(self.y)
            .ok()
            .and_then(|y| self.screen.row(y))
        else {
            return;
        };
        let width = self.columns.pixels_per_cycle();
        for (address, x) in addresses.zip((self.x..).step_by(width)) {
            let cell = usize::try_from(x)
                .ok()
                .and_then(|x| row.get_mut(x..x + width));
            if let Some(cell) = cell {
                let pixels = characters.pixels(address, line);
                for (bit, pixel) in cell.iter_mut().enumerate() {
                    *pixel = u8::from(pixels << bit & 0x8000 != 0);
                }
            }
        }
    }

    fn fly_back(&mut self, registers: &Registers) {
        self.screen.end_frame();
        self.screen.begin_frame();
        for row in 0..HEIGHT {
            self.screen.row(row).unwrap_or_default().fill(0);
        }
        let lead = registers.line_cycles() as isize - isize::from(registers.sync_column());
        self.left = MARGIN as isize - lead * self.columns.pixels_per_cycle() as isize;
        self.y = (HEIGHT as isize - registers.frame_lines() as isize) / 2;
        (self.x, self.cycles_in_frame) = (MARGIN as isize, 0);
    }
}
