//! The video matrix unit: the counters that walk the screen, and the buffer of one text row.

use std::ops::{Range, RangeInclusive};

use super::memory::{EXTENDED_COLOUR_MASK, FLOATING_BUS, IDLE_ADDRESS, MATRIX_SIZE, Memory};
use super::registers::{Mode, Registers};
use super::span::Span;
use crate::snapshot::chunks::vic as chunk;
use crate::snapshot::mirror;

pub(super) const COLUMNS: usize = 40;
pub(super) const ROWS: u16 = 25;
/// The cycles that read the video matrix on a bad line (c-accesses).
pub(super) const CODE_CYCLES: RangeInclusive<u8> = 15..=54;
/// The cycles that read the character set or bitmap (g-accesses).
pub(super) const PATTERN_CYCLES: RangeInclusive<u8> = 16..=55;
const REWIND_CYCLE: u8 = 14;
const NEXT_LINE_CYCLE: u8 = 58;
const LAST_ROW_LINE: u8 = 7;
const COUNTER_MASK: u16 = MATRIX_SIZE as u16 - 1;

/// All that is fetched for eight pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub pattern: u8,
    pub code: u8,
    pub colour: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Matrix {
    /// VCBASE
    row_start: u16,
    /// VMLI. VC is `row_start` plus this.
    column: u8,
    /// RC
    row_line: u8,
    idle: bool,
    codes: [u8; COLUMNS],
    colours: [u8; COLUMNS],
}

impl Matrix {
    pub fn new() -> Self {
        Self {
            row_start: 0,
            column: 0,
            row_line: LAST_ROW_LINE,
            idle: true,
            codes: [0; COLUMNS],
            colours: [0; COLUMNS],
        }
    }

    /// Makes the next row fetched the screen's `row`th.
    pub fn seek(&mut self, row: u16) {
        self.row_start = row * COLUMNS as u16;
    }

    /// Runs the counters through one cycle, after its g-access.
    #[inline]
    pub fn tick(&mut self, cycle: u8, bad_line: bool) {
        if PATTERN_CYCLES.contains(&cycle) && !self.idle {
            self.column += 1;
        }
        self.idle &= !bad_line;
        if cycle == REWIND_CYCLE {
            self.rewind(bad_line);
        } else if cycle == NEXT_LINE_CYCLE {
            self.next_line(bad_line);
        }
    }

    /// The c-access of one cycle.
    pub fn fetch_code(&mut self, registers: &Registers, memory: &Memory) {
        let offset = self.offset(self.column());
        let code = memory.read(registers.matrix_base() | offset);
        self.codes[self.column()] = code;
        self.colours[self.column()] = memory.colours[usize::from(offset)];
    }

    /// The same when the chip has not got the bus yet.
    pub fn miss_code(&mut self, cpu_data: u8) {
        (self.codes[self.column()], self.colours[self.column()]) = missed(cpu_data);
    }

    /// Sets the counters as the accesses of a span find them. It must not wake the unit late.
    #[inline(always)]
    pub fn begin_span(&mut self, span: Span, bad_line: bool) {
        self.idle &= !bad_line;
        if span.has(REWIND_CYCLE) {
            self.rewind(bad_line);
        }
    }

    /// The c-accesses of a span on a bad line.
    pub fn fetch_codes(&mut self, span: Span, registers: &Registers, memory: &Memory) {
        let columns = self.columns_fetched(span);
        let start = usize::from(self.offset(columns.start));
        let matrix = memory.matrix(registers.matrix_base());
        copy_row(&mut self.codes[columns.clone()], matrix, start);
        copy_row(&mut self.colours[columns], memory.colours, start);
    }

    /// Spoils those of them that come before the chip has the bus.
    #[inline]
    pub fn miss_codes(&mut self, span: Span, owned_from: u8, cpu_data: u8) {
        let end = span.end.min(owned_from);
        for column in self.columns_fetched(Span { end, ..span }) {
            (self.codes[column], self.colours[column]) = missed(cpu_data);
        }
    }

    #[inline(always)]
    fn columns_fetched(&self, span: Span) -> Range<usize> {
        let cycles = span.among(CODE_CYCLES);
        // In all but the first of these cycles, a g-access has moved the counter on.
        let first = usize::from(self.column) + usize::from(cycles.start > *CODE_CYCLES.start());
        first.min(COLUMNS)..(first + cycles.len()).min(COLUMNS)
    }

    #[inline(always)]
    pub fn end_span(&mut self, span: Span, bad_line: bool) {
        if !self.idle {
            self.column += span.among(PATTERN_CYCLES).len() as u8;
        }
        if span.has(NEXT_LINE_CYCLE) {
            self.next_line(bad_line);
        }
    }

    #[inline]
    pub fn is_idle(&self) -> bool {
        self.idle
    }

    /// The column that is fetched next.
    #[inline]
    pub fn column(&self) -> usize {
        usize::from(self.column).min(COLUMNS - 1)
    }

    /// The address of a g-access.
    #[inline]
    pub fn pattern_address(&self, column: usize, mode: Mode, registers: &Registers) -> u16 {
        let address = if self.idle {
            IDLE_ADDRESS
        } else if mode.has(Mode::BITMAP) {
            registers.bitmap_base() | self.offset(column) << 3 | u16::from(self.row_line)
        } else {
            let code = u16::from(self.codes[column]);
            registers.character_base() | code << 3 | u16::from(self.row_line)
        };
        if mode.has(Mode::EXTENDED_COLOUR) {
            address & EXTENDED_COLOUR_MASK
        } else {
            address
        }
    }

    /// Joins `pattern` to what the buffer holds for `column`.
    #[inline]
    pub fn cell(&self, column: usize, pattern: u8) -> Cell {
        let (code, colour) = if self.idle {
            (0, 0)
        } else {
            (self.codes[column], self.colours[column])
        };
        Cell {
            pattern,
            code,
            colour,
        }
    }

    /// Whether a bad line that starts now reads `offset` in the matrix.
    pub fn next_row_holds(&self, offset: u16) -> bool {
        usize::from(offset.wrapping_sub(self.row_start) & COUNTER_MASK) < COLUMNS
    }

    /// Whether a line that starts now may read `address` in the character set or bitmap.
    pub fn next_line_may_show(&self, address: u16, bad_line: bool) -> bool {
        let row_line = if bad_line { 0 } else { self.row_line };
        (bad_line || !self.idle) && address & 7 == u16::from(row_line)
    }

    #[inline]
    fn offset(&self, column: usize) -> u16 {
        self.row_start.wrapping_add(column as u16) & COUNTER_MASK
    }

    #[inline]
    fn rewind(&mut self, bad_line: bool) {
        self.column = 0;
        if bad_line {
            self.row_line = 0;
        }
    }

    #[inline]
    fn next_line(&mut self, bad_line: bool) {
        if self.row_line == LAST_ROW_LINE {
            self.row_start = self.offset(self.column.into());
            self.idle = !bad_line;
        }
        if !self.idle {
            self.row_line = (self.row_line + 1) & LAST_ROW_LINE;
        }
    }
}

/// The "FLI bug": the code is nobody's, and the colour lines still carry the CPU's data.
fn missed(cpu_data: u8) -> (u8, u8) {
    (FLOATING_BUS, cpu_data & 0x0f)
}

/// The ten-bit counter wraps at the end of the matrix.
#[inline]
fn copy_row(row: &mut [u8], matrix: &[u8], start: usize) {
    if let Some(whole) = matrix.get(start..start + row.len()) {
        row.copy_from_slice(whole);
    } else {
        let (head, tail) = row.split_at_mut(MATRIX_SIZE - start);
        head.copy_from_slice(&matrix[start..]);
        tail.copy_from_slice(&matrix[..tail.len()]);
    }
}

mirror! { Cell as chunk::Cell { pattern, code, colour } }
mirror! { Matrix as chunk::Matrix { row_start, column, row_line, idle, codes, colours } }
