//! How a column cuts long lines, and which spaces cannot be seen at a cut. Places are in pitches.

use super::head::{Head, Heads};
use super::piece::Piece;
use crate::listing::scan::{Cost, Glyph, NOTHING, OPEN_KEY};
use crate::page::cell::Cell;
use crate::page::statistics::{median, quantile, share};

/// Two places that are nearer than this are the same or neighbours.
pub const NEXT_TO: f32 = 1.5;

// How much likelier a space is than none, as a cost.
const BETWEEN_STATEMENTS: Cost = 8.0;
const BETWEEN_WORDS: Cost = 2.0;
const UNSPELLED: Cost = -0.5;
/// For each pitch by which a gap has room for it.
const BY_PITCH: Cost = 14.0;

/// Where a line has its number and its text.
#[derive(Clone, Copy)]
pub struct Stance {
    pub number: f32,
    pub text: f32,
}

impl Stance {
    pub fn of(piece: &Piece, head: &Head) -> Self {
        Self {
            number: piece.cells[head.number.start].place,
            text: piece.cells[head.text].place,
        }
    }
}

/// A row that goes on with a line.
struct LaterRow {
    after_number: f32,
    after_text: f32,
    /// The end of the row above.
    cut: f32,
}

fn later_rows(pieces: &[Piece], heads: &Heads) -> Vec<LaterRow> {
    let (mut stance, mut rows) = (None, Vec::new());
    for (at, (piece, head)) in pieces.iter().zip(&heads.rows).enumerate() {
        match (head, stance) {
            (Some(head), _) => stance = Some(Stance::of(piece, head)),
            (None, Some(Stance { number, text })) if piece.has_text() => rows.push(LaterRow {
                after_number: piece.start() - number,
                after_text: piece.start() - text,
                cut: pieces[at - 1].end(),
            }),
            _ => {}
        }
    }
    rows
}

#[derive(Clone, Copy, Debug)]
pub struct Wrap {
    /// Whether the later rows of a line start under its text, and not under its number.
    pub hangs: bool,
    /// How far from just there they start.
    offset: f32,
    /// Where a full row ends.
    edge: f32,
    /// Whether rows are cut at the edge, and not between words.
    is_hard: bool,
    /// Whether, as in COMPUTE!, a name in braces is never cut and a space at a cut is spelled.
    spells_spaces: bool,
}

impl Wrap {
    pub fn of(pieces: &[Piece], heads: &Heads, is_fixed: bool) -> Self {
        /// Fewer rows than this may all start with a space by chance.
        const HABIT: usize = 4;
        let rows = later_rows(pieces, heads);
        let hangs = rows.is_empty() || share(&rows, |row| row.after_number > NEXT_TO) > 0.6;
        let offset = match hangs {
            true => quantile(rows.iter().map(|row| row.after_text), 0.3).min(0.0),
            false if rows.len() < HABIT => 0.0,
            false => quantile(rows.iter().map(|row| row.after_number), 0.3),
        };
        let longest = quantile(pieces.iter().filter(|p| p.has_text()).map(Piece::end), 0.96);
        let cuts = rows.iter().map(|row| row.cut);
        let edge = median(
            cuts.clone()
                .filter(|&cut| cut > longest - NEXT_TO)
                .chain([longest]),
        );
        let is_mostly_full = share(cuts, |cut| cut > edge - NEXT_TO / 2.0) > 0.45;
        let mut cells = pieces.iter().flat_map(|piece| &piece.cells);
        Self {
            hangs,
            offset: offset.round(),
            edge,
            is_hard: is_fixed && (!hangs || is_mostly_full),
            spells_spaces: hangs && cells.any(|cell| "{}".contains(cell.sign())),
        }
    }

    /// How much farther in `start` is than the later rows of a line start.
    pub fn indentation(&self, line: Stance, start: f32) -> f32 {
        start - self.offset - if self.hangs { line.text } else { line.number }
    }

    /// How many more characters a row that ends here had room for.
    pub fn room(&self, end: f32) -> f32 {
        self.edge - end
    }

    /// The spaces between a row that had `room` left and the `next`, which is `indented` more
    /// than it need be.
    pub fn spaces(&self, room: f32, indented: f32, next: &Glyph, is_quoted: bool) -> Vec<Cell> {
        let opens_item = ['{', '[', OPEN_KEY].iter().any(|&sign| next.may_be(sign));
        let mut spaces = match (is_quoted, self.spells_spaces) {
            (true, true) if !opens_item && room.round() == 1.0 => vec![UNSPELLED],
            (true, false) if self.is_hard => whole_cells(room),
            (true, false) => vec![BETWEEN_WORDS],
            (false, false) if room > NEXT_TO => vec![BETWEEN_STATEMENTS],
            _ => Vec::new(),
        };
        if is_quoted && (self.is_hard || self.spells_spaces) {
            spaces.extend(whole_cells(indented));
        }
        let space = |odds: Cost| {
            let mut glyph = Glyph::certain(if odds > 0.0 { ' ' } else { NOTHING });
            glyph.add(if odds > 0.0 { NOTHING } else { ' ' }, odds.abs());
            Cell::known(glyph, 0.0)
        };
        spaces.into_iter().map(space).collect()
    }
}

/// For each space that may fill a gap, how much likelier it is there than not.
fn whole_cells(gap: f32) -> Vec<Cost> {
    const WIDEST: f32 = 80.0;
    let odds = |cell: usize| (gap - cell as f32 - 0.5) * BY_PITCH;
    (0..(gap.min(WIDEST) + 0.8) as usize).map(odds).collect()
}
