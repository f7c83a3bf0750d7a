//! The graphics of a span. A cell is fetched only when somebody asks for it.

use std::ops::Range;

use super::graphics::Graphics;
use super::matrix::{COLUMNS, Cell, Matrix, PATTERN_CYCLES};
use super::memory::Memory;
use super::registers::{Mode, Registers};
use super::span::{CYCLE_PIXELS, Span, first_pixel};
use super::strip::Strip;

/// A cell's pixels begin so many cycles after its fetch.
pub(super) const DELAY: u8 = 2;

pub(super) struct Cells<'a> {
    pub span: Span,
    /// The cycles whose fetches are shown.
    pub shown: Range<u8>,
    /// The sequencer as the span begins, with the cells that are on their way through it.
    pub before: &'a Graphics,
    matrix: &'a Matrix,
    registers: &'a Registers,
    memory: &'a Memory<'a>,
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub fn new(
        span: Span,
        is_displayed: bool,
        before: &'a Graphics,
        matrix: &'a Matrix,
        registers: &'a Registers,
        memory: &'a Memory,
    ) -> Self {
        let fetches = span.among(PATTERN_CYCLES);
        let end = if is_displayed {
            fetches.end
        } else {
            fetches.start
        };
        Self {
            span,
            shown: fetches.start..end,
            before,
            matrix,
            registers,
            memory,
        }
    }

    /// What the g-access of `cycle` gives.
    #[inline(always)]
    pub fn fetched(&self, cycle: u8) -> Cell {
        let column = self.matrix.column() + usize::from(cycle - self.shown.start);
        let column = column.min(COLUMNS - 1);
        let address = self
            .matrix
            .pattern_address(column, self.before.mode, self.registers);
        self.matrix.cell(column, self.memory.read(address))
    }

    /// Gives `visit` one of the first cells fetched for each of `slots`. With a constant `mode`, no
    /// choice is left in the loop.
    #[inline(always)]
    pub fn for_each<T>(&self, mode: Mode, slots: &mut [T], visit: impl Fn(&mut T, Cell)) {
        // Copies, which the compiler need not read again after each slot is written.
        let (matrix, registers, memory) = (self.matrix.clone(), *self.registers, *self.memory);
        let first = matrix.column();
        let address = |column| matrix.pattern_address(column, mode, &registers);
        if matrix.is_idle() {
            let cell = matrix.cell(first, memory.read(address(first)));
            for slot in slots {
                visit(slot, cell);
            }
            return;
        }
        let characters = memory.characters(registers.character_base());
        for (slot, column) in slots.iter_mut().zip(first..COLUMNS) {
            let pattern = match mode.has(Mode::BITMAP) {
                true => memory.read(address(column)),
                false => characters[usize::from(address(column)) % characters.len()],
            };
            visit(slot, matrix.cell(column, pattern));
        }
    }

    /// The cell whose pixels begin in `cycle`, which may be up to [`DELAY`] past the span.
    #[inline(always)]
    pub fn beginning_in(&self, cycle: u8) -> Cell {
        let queue = self.before.queued();
        if let Some(&cell) = queue.get(usize::from(cycle - self.span.first)) {
            cell
        } else if self.shown.is_empty() || cycle < self.shown.start + DELAY {
            queue[1].emptied()
        } else if cycle < self.shown.end + DELAY {
            self.fetched(cycle - DELAY)
        } else {
            self.fetched(self.shown.end - 1).emptied()
        }
    }

    /// The first pixel of that cell.
    #[inline(always)]
    pub fn start_of(&self, cycle: u8) -> u16 {
        first_pixel(cycle) + u16::from(self.before.scroll())
    }

    /// The pixels of `strip` that meet foreground.
    pub fn foreground_under(&self, strip: &Strip) -> u64 {
        if self.shown.is_empty() && self.before.is_blank() {
            return 0;
        }
        let (opaque, width) = (strip.opaque(), strip.end() - strip.start);
        // Counted so, the pixels of the cell that begins in a cycle are eight times its number.
        let start = strip.start + CYCLE_PIXELS - u16::from(self.before.scroll());
        let cycles = start / CYCLE_PIXELS..(start + width).div_ceil(CYCLE_PIXELS);
        let mut foreground = 0;
        for (cycle, shift) in cycles.zip((0..u64::BITS).step_by(8).rev()) {
            let high = if cycle as u8 >= self.span.first {
                self.beginning_in(cycle as u8).planes(self.before.mode).0
            } else {
                (self.before.rest_of_cell().0).unbounded_shr(8 - u32::from(self.before.scroll()))
            };
            foreground |= u64::from(high) << shift;
        }
        foreground << (start % CYCLE_PIXELS) & opaque
    }

    #[inline(always)]
    pub fn graphics_afterwards(&self) -> Graphics {
        let end = self.span.end;
        let queued = [self.beginning_in(end), self.beginning_in(end + 1)];
        self.before.after(self.beginning_in(end - 1), queued)
    }
}
