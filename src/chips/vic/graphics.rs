//! The graphics sequencer: turns the fetched cells into pixels of two bits. The high bit makes a
//! pixel foreground, which collides with sprites and can hide them.

use super::bits::planes;
use super::matrix::Cell;
use super::registers::{Mode, Palette, Registers};
use crate::snapshot::chunks::vic as chunk;
use crate::snapshot::mirror;

pub(super) const FOREGROUND: u8 = 0b10;
const BLACK: u8 = 0;
/// In multicolour text mode, only cells with this bit in their colour are multicolour.
const MULTICOLOUR_CELL: u8 = 0x08;

impl Cell {
    /// The colours of the four pixel values.
    #[inline(always)]
    pub fn colours(self, mode: Mode, palette: &Palette) -> [u8; 4] {
        let (high, low) = (self.code >> 4, self.code & 0x0f);
        let background = |number| palette.background(number);
        let hires = |off, on| [off, off, on, on];
        match mode.0 {
            Mode::TEXT => hires(background(0), self.colour),
            Mode::MULTICOLOUR => {
                let own = self.colour & !MULTICOLOUR_CELL;
                [background(0), background(1), background(2), own]
            }
            Mode::BITMAP => hires(low, high),
            Mode::MULTICOLOUR_BITMAP => [background(0), high, low, self.colour],
            Mode::EXTENDED_COLOUR => hires(background(self.code >> 6), self.colour),
            _ => [BLACK; 4],
        }
    }

    /// The high and the low bits of the eight pixels, while the mode does not change.
    #[inline(always)]
    pub fn planes(self, mode: Mode) -> (u8, u8) {
        if self.is_multicolour(mode) {
            let (high, low) = planes(self.pattern.into());
            (high as u8, low as u8)
        } else {
            (self.pattern, self.pattern)
        }
    }

    #[inline(always)]
    fn is_multicolour(self, mode: Mode) -> bool {
        mode.has(Mode::MULTICOLOUR) && self.can_be_multicolour(mode)
    }

    #[inline(always)]
    fn can_be_multicolour(self, mode: Mode) -> bool {
        mode.has(Mode::BITMAP) || self.colour & MULTICOLOUR_CELL != 0
    }

    /// Outside the display window the pattern is empty, but the last colours linger.
    #[inline]
    pub fn emptied(self) -> Self {
        Self { pattern: 0, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Graphics {
    /// The cells fetched one and two cycles ago.
    queue: [Cell; 2],
    /// The cell whose pattern is being shifted out.
    pub cell: Cell,
    /// The mode that chooses colours. It follows the registers within a cycle.
    pub mode: Mode,
    /// Whether bits are taken in pairs. This follows the multicolour bit later than the colours do.
    pairs: bool,
    /// The next pixel is the second half of a double-wide one.
    mid_pair: bool,
    pixel: u8,
    /// The pixel of a cycle at which the next cell is loaded.
    scroll: u8,
}

impl Graphics {
    /// The mode to change to during a cycle, if the registers want another.
    #[inline]
    pub fn new_mode(&self, wanted: Mode) -> Option<Mode> {
        (self.mode != wanted || self.pairs != wanted.has(Mode::MULTICOLOUR)).then_some(wanted)
    }

    /// The value of the `index`th pixel of a cycle.
    #[inline]
    pub fn shift(&mut self, index: u8, new_mode: Option<Mode>) -> u8 {
        if let Some(wanted) = new_mode {
            self.follow_mode(index, wanted);
        }
        if index == self.scroll {
            self.cell = self.queue[1];
            self.mid_pair = false;
        }
        let top = self.cell.pattern >> 6;
        self.pixel = match (self.cell.can_be_multicolour(self.mode), self.pairs) {
            (true, true) if self.mid_pair => self.pixel,
            (true, true) => top,
            (true, false) => top & FOREGROUND,
            (false, _) => top & FOREGROUND | top >> 1,
        };
        self.cell.pattern <<= 1;
        self.mid_pair = !self.mid_pair;
        self.pixel
    }

    /// Stands in for a cycle's eight shifts when nobody needs their pixels.
    #[inline]
    pub fn skip_pixels(&mut self, wanted: Mode) {
        self.cell = self.queue[1].emptied();
        self.mode = wanted;
        self.pairs = wanted.has(Mode::MULTICOLOUR);
        self.pixel = 0;
    }

    /// Ends a cycle, which fetched a cell for display or did not.
    #[inline]
    pub fn queue(&mut self, fetched: Option<Cell>, registers: &Registers) {
        self.take_scroll(fetched.is_some(), registers);
        self.queue = [fetched.unwrap_or(self.queue[0].emptied()), self.queue[0]];
    }

    /// The scroll follows its register only while cells are fetched for display.
    #[inline(always)]
    pub fn take_scroll(&mut self, is_displayed: bool, registers: &Registers) {
        if is_displayed {
            self.scroll = registers.x_scroll();
        }
    }

    #[inline(always)]
    pub fn scroll(&self) -> u8 {
        self.scroll
    }

    /// Whether no foreground is on its way.
    #[inline(always)]
    pub fn is_blank(&self) -> bool {
        self.queue[0].pattern | self.queue[1].pattern | self.cell.pattern | self.pixel == 0
    }

    /// The cells that begin in the next two cycles.
    #[inline(always)]
    pub fn queued(&self) -> [Cell; 2] {
        [self.queue[1], self.queue[0]]
    }

    /// The planes of the pixels that come before the next cell's, from the top bit down.
    #[inline]
    pub fn rest_of_cell(&self) -> (u8, u8) {
        if !self.mid_pair || !self.cell.is_multicolour(self.mode) {
            return self.cell.planes(self.mode);
        }
        let (high, low) = planes((self.cell.pattern << 1).into());
        let first = |bit: u8| self.pixel >> bit << 7;
        (first(1) | high as u8 >> 1, first(0) | low as u8 >> 1)
    }

    /// After cycles with no change of mode, in the last of which `cell` began.
    #[inline(always)]
    pub fn after(&self, cell: Cell, queued: [Cell; 2]) -> Self {
        let (high, low) = cell.planes(self.mode);
        let shown = 8 - self.scroll;
        let pattern = cell.pattern.unbounded_shl(shown.into());
        Self {
            queue: [queued[1], queued[0]],
            cell: Cell { pattern, ..cell },
            mid_pair: shown & 1 != 0,
            pixel: (high >> self.scroll & 1) << 1 | low >> self.scroll & 1,
            ..*self
        }
    }

    /// Stands in for cycles enough to empty the sequencer, whose `last` cell's colours linger.
    #[inline(always)]
    pub fn drain(&mut self, last: Cell, registers: &Registers) {
        self.queue = [last.emptied(); 2];
        self.skip_pixels(registers.mode());
    }

    /// A mode bit that rises takes effect two pixels sooner than one that falls. ECM and BMM
    /// falling together come between the two.
    #[inline]
    fn follow_mode(&mut self, index: u8, wanted: Mode) {
        const BOTH: u8 = Mode::EXTENDED_COLOUR | Mode::BITMAP;
        match index {
            4 => self.mode.0 = self.mode.0 & !Mode::MULTICOLOUR | wanted.0,
            5 if self.mode.0 & !wanted.0 == BOTH => self.mode = wanted,
            6 => self.mode = wanted,
            7 => {
                let pairs = wanted.has(Mode::MULTICOLOUR);
                self.mid_pair |= pairs && !self.pairs;
                self.pairs = pairs;
            }
            _ => {}
        }
    }
}

mirror! { Graphics as chunk::Graphics { queue, cell, mode, pairs, mid_pair, pixel, scroll } }
