//! The border unit. Its flip-flops change only when the beam is exactly at an edge, so a program
//! that moves an edge past the beam opens the border.

use std::ops::Range;

use super::registers::Registers;
use super::span::{CYCLE_PIXELS, Span, first_pixel};
use super::standard::Beam;
use crate::snapshot::chunks::vic as chunk;
use crate::snapshot::mirror;

/// The cycles that compare for the left and the right edge.
fn edge_cycles(registers: &Registers) -> (u8, u8) {
    if registers.has_40_columns() {
        (17, 57)
    } else {
        (18, 56)
    }
}

/// The first line of the display window, and the first one below it.
fn edge_lines(registers: &Registers) -> (u16, u16) {
    if registers.has_25_rows() {
        (51, 251)
    } else {
        (55, 247)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Border {
    /// The main flip-flop: the border's colour covers everything.
    pub main: bool,
    /// The vertical flip-flop: the graphics are off, and the left edge does not open the border.
    pub vertical: bool,
    /// What `vertical` becomes at the next left edge or start of a line.
    next_vertical: bool,
}

impl Border {
    pub const CLOSED: Self = Self {
        main: true,
        vertical: true,
        next_vertical: true,
    };

    /// The state at the start of a line in the display window.
    pub const BESIDE_DISPLAY: Self = Self {
        main: true,
        vertical: false,
        next_vertical: false,
    };

    /// Compares for the side edges, and gives the cycle's covered pixels: bit 0 is the first.
    #[inline]
    pub fn compare_column(&mut self, cycle: u8, line: u16, registers: &Registers) -> u8 {
        const LAST_PIXEL: u8 = 0x80;
        let before = if self.main { 0xff } else { 0 };
        let (left, right) = edge_cycles(registers);
        if cycle == left {
            self.vertical = self.next_vertical || line == edge_lines(registers).1;
            self.next_vertical = self.vertical;
            self.main &= self.vertical;
        } else if cycle == right {
            self.main = true;
        }
        match (registers.has_40_columns(), self.main) {
            (true, _) => before,
            (false, true) => before | LAST_PIXEL,
            (false, false) => before & !LAST_PIXEL,
        }
    }

    /// Whether `vertical` keeps its state from the cycle at `beam` to the end of the line. Nothing
    /// is shown in a line's first cycle, so there it may still change.
    #[inline]
    pub fn is_steady(&self, beam: Beam, registers: &Registers) -> bool {
        let mut next = self.clone();
        next.compare_line(beam.cycle, beam.line, registers);
        beam.cycle == 1 || next.vertical == self.vertical && next.next_vertical == self.vertical
    }

    /// Compares for the side edges while it is steady, and gives the pixels that are left open.
    #[inline]
    pub fn run_span(&mut self, span: Span, registers: &Registers) -> Range<u16> {
        let (left, right) = edge_cycles(registers);
        let edge =
            |cycle| first_pixel(cycle) + CYCLE_PIXELS - u16::from(!registers.has_40_columns());
        let mut open = span.pixels();
        if self.main {
            self.main = self.vertical || !span.has(left);
            open.start = if self.main { open.end } else { edge(left) };
        }
        if !self.main && span.has(right) {
            self.main = true;
            open.end = edge(right);
        }
        open
    }

    /// Compares for the top and bottom edges, as every cycle does.
    #[inline]
    pub fn compare_line(&mut self, cycle: u8, line: u16, registers: &Registers) {
        let (top, bottom) = edge_lines(registers);
        if line == top && registers.display_enabled() {
            self.vertical = false;
            self.next_vertical = false;
        }
        self.next_vertical |= line == bottom;
        if cycle == 1 {
            self.vertical = self.next_vertical;
        }
    }
}

mirror! { Border as chunk::Border { main, vertical, next_vertical } }
