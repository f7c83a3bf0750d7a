//! The counters. One that misses its register runs on and wraps, except that, as in xpet, any row
//! past the last ends with its present line.

use super::registers::Registers;
use crate::snapshot::chunks::video as chunk;
use crate::snapshot::mirror;

const LINE_MASK: u8 = 0x1f;
const ROW_MASK: u8 = 0x7f;
const ADDRESS_MASK: u16 = 0x3fff;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Counters {
    column: u8,
    /// The line within the row, or within the adjustment.
    line: u8,
    row: u8,
    is_adjusting: bool,
    /// The address of this line's first character, and of the next line's.
    address: u16,
    next_address: u16,
    is_past_columns: bool,
    pub is_in_picture: bool,
    sync_lines_left: u8,
}

/// Cycles in which the outputs do nothing but count the address up.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub cycles: u16,
    pub starts_horizontal_sync: bool,
    /// The vertical sync pulse begins as the span ends.
    pub reaches_vertical_sync: bool,
    /// The first address and the line within its row, if the display is enabled.
    pub shown: Option<(u16, u8)>,
}

impl Counters {
    pub fn is_in_vertical_sync(&self) -> bool {
        self.sync_lines_left > 0
    }

    /// Runs from 1 to `most` cycles.
    pub fn step(&mut self, registers: &Registers, most: u64) -> Span {
        let column = self.column;
        if column == registers.columns_shown() {
            self.pass_columns(registers);
        }
        // Each of these gives from 1 to 256 cycles.
        let through = |last: u8| u16::from(last.wrapping_sub(column)) + 1;
        let before = |next: u8| through(next.wrapping_sub(1));
        let to_line_end = through(registers.last_column());
        let cycles = (to_line_end.min(before(registers.columns_shown())))
            .min(before(registers.sync_column()))
            .min(most.try_into().unwrap_or(u16::MAX));
        let shown = (self.is_in_picture && !self.is_past_columns)
            .then_some((self.address + u16::from(column), self.line));
        let was_in_sync = self.is_in_vertical_sync();
        self.column = column.wrapping_add(cycles as u8);
        if cycles == to_line_end {
            self.end_line(registers);
        }
        Span {
            cycles,
            starts_horizontal_sync: column == registers.sync_column(),
            reaches_vertical_sync: self.is_in_vertical_sync() && !was_in_sync,
            shown,
        }
    }

    /// Runs any number of cycles in bounded time.
    pub fn leap(&mut self, registers: &Registers, mut cycles: u64) {
        let mut last_top = None;
        while cycles > 0 {
            cycles -= self.stride(registers, cycles);
            if self.is_at_top() && last_top.replace(*self) == Some(*self) {
                cycles %= registers.frame_cycles();
            }
        }
    }

    /// The cycles until the vertical sync pulse `begins`, or else ends.
    pub fn cycles_to_edge(mut self, registers: &Registers, begins: bool) -> Option<u64> {
        let (mut cycles, mut last_top) = (0, None);
        loop {
            let was_in_sync = self.is_in_vertical_sync();
            cycles += self.stride(registers, u64::MAX);
            if was_in_sync != begins && self.is_in_vertical_sync() == begins {
                return Some(cycles);
            }
            if self.is_at_top() && last_top.replace(self) == Some(self) {
                return None;
            }
        }
    }

    /// The cycles until the first frame begins that all later ones are like, and the counters then.
    pub fn settle(mut self, registers: &Registers) -> (u64, Self) {
        let (mut cycles, mut last_top) = (0, None);
        loop {
            cycles += self.stride(registers, u64::MAX);
            if self.is_at_top()
                && let Some((since, top)) = last_top.replace((cycles, self))
                && top == self
            {
                return (since, top);
            }
        }
    }

    fn is_at_top(&self) -> bool {
        (self.column, self.line, self.row, self.is_adjusting) == (0, 0, 0, false)
    }

    /// Like `step`, but by whole lines where it can: up to the end of the row or of the sync pulse.
    fn stride(&mut self, registers: &Registers, most: u64) -> u64 {
        let length = registers.line_cycles();
        if self.column != 0 || most < length {
            return self.step(registers, most).cycles.into();
        }
        let mut lines = (self.last_line(registers).wrapping_sub(self.line) & LINE_MASK) + 1;
        if self.is_in_vertical_sync() {
            lines = lines.min(self.sync_lines_left);
        }
        if u64::from(lines) * length > most {
            lines = (most / length) as u8;
        }
        self.line = (self.line + lines - 1) & LINE_MASK;
        self.sync_lines_left = self.sync_lines_left.saturating_sub(lines - 1);
        if lines > 1 {
            self.address = self.next_address;
        }
        if registers.columns_shown() <= registers.last_column() {
            self.pass_columns(registers);
        }
        self.end_line(registers);
        u64::from(lines) * length
    }

    fn last_line(&self, registers: &Registers) -> u8 {
        match self.is_adjusting {
            true => registers.adjustment().wrapping_sub(1) & LINE_MASK,
            false if self.row > registers.last_row() => self.line,
            false => registers.last_line_of_row(),
        }
    }

    /// The next row begins where this row's last line stops being shown.
    fn pass_columns(&mut self, registers: &Registers) {
        self.is_past_columns = true;
        if self.line == self.last_line(registers) {
            self.next_address =
                (self.address + u16::from(registers.columns_shown())) & ADDRESS_MASK;
        }
    }

    fn end_line(&mut self, registers: &Registers) {
        (self.column, self.is_past_columns) = (0, false);
        self.sync_lines_left = self.sync_lines_left.saturating_sub(1);
        if self.line == self.last_line(registers) {
            self.end_row(registers);
        } else {
            self.line = (self.line + 1) & LINE_MASK;
        }
        self.address = self.next_address;
    }

    fn end_row(&mut self, registers: &Registers) {
        let was_last = self.row >= registers.last_row();
        self.line = 0;
        if self.is_adjusting || was_last && registers.adjustment() == 0 {
            (self.row, self.is_adjusting, self.is_in_picture) = (0, false, true);
            self.next_address = registers.start_address();
        } else {
            (self.row, self.is_adjusting) = ((self.row + 1) & ROW_MASK, was_last);
        }
        if self.row == registers.rows_shown() {
            self.is_in_picture = false;
        }
        if self.row == registers.sync_row() {
            self.sync_lines_left = registers.sync_lines();
        }
    }
}

mirror! { Counters as chunk::Counters {
    column, line, row, is_adjusting, address, next_address, is_past_columns, is_in_picture,
    sync_lines_left,
} }
