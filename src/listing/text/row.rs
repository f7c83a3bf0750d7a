//! The rows of a text, and their places in its file.

use crate::listing::characters::simplify;
use crate::listing::error::{Cause, Place};
use crate::listing::limits::MAX_ROWS;

/// A longer row is prose, or a line that is far too long; either way its start shows that.
const LONGEST_ROW: usize = 8192;

/// One row of the page, without trailing spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Where it starts in the file, from 1.
    pub number: usize,
    pub text: String,
}

impl Row {
    pub fn start(&self) -> Place {
        Place {
            row: self.number,
            column: 1,
        }
    }

    /// The place of `part`, which is a slice of its text.
    pub fn place_of(&self, part: &str) -> Place {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let before = self.text.get(..offset).unwrap_or_default();
        Place {
            row: self.number,
            column: before.chars().count() + 1,
        }
    }
}

/// The rows of a text so far. Beyond the limit they are only counted.
#[derive(Default)]
pub struct Rows {
    rows: Vec<Row>,
    /// How many are not blank.
    pub filled: usize,
}

impl Rows {
    pub fn push(&mut self, number: usize, text: &str) {
        let text = text.trim_end();
        self.filled += usize::from(!text.is_empty());
        // However many blank rows there are, one says as much.
        let is_blank_again =
            text.is_empty() && self.rows.last().is_some_and(|row| row.text.is_empty());
        if self.filled <= MAX_ROWS && !is_blank_again {
            let text = text.to_owned();
            self.rows.push(Row { number, text });
        }
    }

    pub fn finish(mut self) -> Result<Vec<Row>, Cause> {
        if self.filled > MAX_ROWS {
            return Err(Cause::TooManyRows);
        }
        for row in &mut self.rows {
            if row.text.len() > LONGEST_ROW {
                row.text.truncate(row.text.floor_char_boundary(LONGEST_ROW));
                row.text.push('…');
            }
            simplify(&mut row.text);
        }
        Ok(self.rows)
    }
}
