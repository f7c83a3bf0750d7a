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
pub mod plot;
pub mod print_call;
pub mod rows;

use super::address::{INSERTS_LEFT, QUOTE_MODE, REVERSE_MODE};
use super::{Host, Variant};
use crate::model::Family;
use crate::petscii::COLOUR_CODES;

const BLANK: u8 = b' ';
/// The bit of a screen code that makes it a graphics character.
const GRAPHIC: u8 = 0x40;

/// The code that selects each of a machine's text colours.
pub fn colour_codes(family: Family) -> &'static [u8] {
    const VIC20_COLOURS: usize = 8;
    match family {
        Family::Vic20 => &COLOUR_CODES[..VIC20_COLOURS],
        _ => &COLOUR_CODES,
    }
}

fn end_modes(host: &mut Host) {
    for mode in [INSERTS_LEFT, REVERSE_MODE, QUOTE_MODE] {
        host.set_byte(mode, 0);
    }
}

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
