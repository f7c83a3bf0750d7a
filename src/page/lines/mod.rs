//! From the rows of a column to numbered lines, going by where things stand.
//!
//! Each row is a `piece`. Those with a `head` show where the column's `margin`s are and how it
//! `wrap`s, and the `joiner` then gives every piece its part in a `line`.

mod head;
mod joiner;
mod line;
mod machine_code;
mod margin;
mod piece;
mod wrap;

pub use line::Line;
pub use piece::glyphs;

use super::layout::{Block, Heading};
use super::origin::Origin;
use crate::listing::scan::{Entry, Margin, Row};
use head::Heads;
use joiner::{Joiner, Lead};
use piece::Piece;
use wrap::Wrap;

/// What one column holds.
#[derive(Clone)]
pub struct Passage {
    pub heading: Option<Heading>,
    pub lines: Vec<Line>,
    pub machine_code: Vec<Entry>,
    pub margin: Option<Margin>,
    /// Rows among the lines that are part of none.
    pub left_out: Vec<Row>,
    /// Whether it stands among prose, where a line or two are only an example.
    pub is_among_prose: bool,
    lead: Vec<Lead>,
    wrap: Wrap,
    origin: Origin,
}

impl Passage {
    /// `first_row` is the number of the block's first row among those of its page.
    pub fn of(block: Block, origin: &Origin, first_row: usize) -> Self {
        let rows = block.rows.into_iter().zip(first_row..);
        let mut pieces: Vec<_> = rows
            .map(|(row, number)| Piece::new(row, number, origin))
            .collect();
        let machine_code = machine_code::take(&mut pieces);
        let heads = Heads::of(&pieces);
        margin::clear_left(&mut pieces, &heads);
        let right_margin = margin::part_right(&mut pieces, heads.count());
        let heads = Heads::of(&pieces);
        let wrap = Wrap::of(&pieces, &heads, block.is_fixed);
        let origin = Origin {
            cap: block.cap,
            ..origin.clone()
        };
        let joined = Joiner::join(pieces, &heads, &wrap, &origin);
        Self {
            heading: block.heading,
            lines: joined.lines,
            machine_code,
            margin: (heads.has_code.then_some(Margin::LettersBefore)).or(right_margin),
            left_out: joined.left_out,
            is_among_prose: block.is_among_prose,
            lead: joined.lead,
            wrap,
            origin,
        }
    }

    /// Gives the rows above the first number to the line that they end.
    pub fn end(&mut self, line: &mut Line) {
        let lead = std::mem::take(&mut self.lead);
        // Two crops of one page may both show a row.
        let is_other_file = self.origin.file != line.origin.file;
        let repeated = (lead.iter()).rposition(|row| is_other_file && line.has(&row.piece.cells));
        for row in lead.into_iter().skip(repeated.map_or(0, |at| at + 1)) {
            if row.hangs || line.is_full() || line.ends_quoted() {
                line.append(row.piece, row.indented, &self.wrap);
            } else {
                self.left_out.push(row.piece.as_text());
            }
        }
    }
}
