//! The screen editor. All of its state is in RAM, where programs PEEK and POKE it.
//!
//! A *row* runs across the screen. A logical *line* is one row, or several that are linked. Printing,
//! its modes and line input are the same on every machine; [`layout`] has how lines lie on the screen.
//! Programs can put any value in any variable, so arithmetic wraps and every loop is bounded.

pub mod cell;
pub mod cursor;
pub mod entries;
mod gaps;
pub mod input;
pub mod layout;
pub mod lines;
pub mod output;
pub mod pet;
pub mod rows;

use super::{Host, Variant};

const BLANK: u8 = b' ';
/// The bit of a screen code that makes it a graphics character.
const GRAPHIC: u8 = 0x40;
/// The bit of the VIC's memory register that selects the second character set.
pub const LOWER_CASE_SET: u8 = 0x02;

impl Host {
    #[inline(always)]
    fn columns(&self) -> u8 {
        self.system.board.model().columns()
    }

    #[inline(always)]
    fn rows(&self) -> u8 {
        self.system.board.model().rows()
    }

    #[inline(always)]
    fn last_row(&self) -> u8 {
        self.rows() - 1
    }

    /// How many rows can be linked.
    #[inline(always)]
    fn rows_per_line(&self) -> u8 {
        match self.variant() {
            Variant::C64 | Variant::Pet4032 => 2,
            Variant::Vic20 => 4,
            Variant::Pet8032 => 1,
        }
    }

    /// The last column of the longest line.
    #[inline(always)]
    fn long_line_end(&self) -> u8 {
        self.rows_per_line() * self.columns() - 1
    }
}
