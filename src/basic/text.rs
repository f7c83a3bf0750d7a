//! A cursor over program text that reads as CHRGET does, and counts what that costs.

use super::costs;
use super::error::Result;
use super::float::{self, Fac};
use super::memory::Memory;
use crate::board::Board;

/// The original looks ahead through an 8-bit index, so it sees no further than this.
pub const REACH: usize = 256;

pub struct Text<'a> {
    board: &'a Board,
    /// The address of the current character, as `TXTPTR` would hold it.
    pub position: u16,
    /// What has been read so far has taken this long.
    pub cycles: u32,
}

/// Whether `character` ends a statement.
#[inline]
pub fn is_end(character: u8) -> bool {
    character == 0 || character == b':'
}

impl<'a> Text<'a> {
    #[inline]
    pub fn new(board: &'a Board, position: u16) -> Self {
        Self {
            board,
            position,
            cycles: 0,
        }
    }

    #[inline]
    pub fn current(&self) -> u8 {
        self.board.seen_byte(self.position)
    }

    #[inline]
    pub fn at_end(&self) -> bool {
        is_end(self.current())
    }

    /// `CHRGET`: moves on to the next character that is not a space.
    #[inline]
    pub fn advance(&mut self) -> u8 {
        self.position = self.position.wrapping_add(1);
        self.cycles += costs::CHRGET_STEP;
        self.reread()
    }

    /// `CHRGOT`: the current character, once any spaces are skipped.
    #[inline]
    pub fn reread(&mut self) -> u8 {
        let mut character = self.current();
        while character == b' ' && self.position < u16::MAX {
            self.position += 1;
            self.cycles += costs::CHRGET_SPACE;
            character = self.current();
        }
        self.cycles += if character > b'9' {
            costs::CHRGOT_HIGH
        } else {
            costs::CHRGOT_LOW
        };
        character
    }

    /// Makes the current character the one that [`advance`](Self::advance) finds next.
    pub fn step_back(&mut self) {
        self.position = self.position.wrapping_sub(1);
    }

    /// `FIN`: the number from here on.
    pub fn number(&mut self) -> Result<Fac> {
        let (number, length) =
            float::parse(&self.board.view(self.position, REACH), &mut self.cycles);
        self.position = self.position.wrapping_add(length as u16);
        Ok(number?)
    }

    /// The number of characters from here up to a zero byte or one of `stops`.
    pub fn span(&self, stops: [u8; 2]) -> u8 {
        let ahead = self.board.view(self.position, REACH - 1);
        ahead
            .iter()
            .take_while(|&byte| *byte != 0 && !stops.contains(byte))
            .count() as u8
    }

    /// `DATAN`: moves on to the colon or zero byte that ends this statement.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn skip_statement(&mut self) {
        self.skip_to(b':');
    }

    /// `REMN`: moves on to the zero byte that ends this line.
    pub fn skip_line(&mut self) {
        self.skip_to(0);
    }

    /// Moves on to `stop` outside quotes, or else to the line's end.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn skip_to(&mut self, stop: u8) {
        let (mut length, mut quoted) = (0, false);
        self.cycles += costs::SCAN;
        for &byte in self.board.view(self.position, REACH).iter() {
            if byte == 0 || (byte == stop && !quoted) {
                break;
            }
            if byte == b'"' {
                quoted = !quoted;
                self.cycles += costs::SCAN_QUOTE;
            }
            length += 1;
        }
        self.cycles += u32::from(length) * costs::SCAN_CHARACTER;
        self.position = self.position.wrapping_add(length);
    }
}
