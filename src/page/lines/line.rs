//! One numbered line, with its rows joined.

use super::head::Head;
use super::piece::{self, Piece};
use super::wrap::{NEXT_TO, Wrap};
use crate::page::cell::Cell;
use crate::page::excerpt::Excerpt;
use crate::page::origin::Origin;

#[derive(Clone)]
pub struct Line {
    pub origin: Origin,
    /// Its first row among those of the page's listings.
    pub row: usize,
    pub code: Vec<Cell>,
    pub number: Vec<Cell>,
    pub text: Vec<Cell>,
    /// The number as it looks, until the numbering of the whole has been weighed.
    pub value: u16,
    /// One for each of its rows.
    pub excerpts: Vec<Excerpt>,
    /// Whether a row below it was left out, which may have been the rest of it.
    pub may_lack_a_row: bool,
    /// How many more characters its last row had room for.
    room: f32,
}

impl Line {
    pub(super) fn new(mut piece: Piece, head: &Head, origin: &Origin, wrap: &Wrap) -> Self {
        let room = wrap.room(piece.end());
        piece
            .code
            .extend_from_slice(&piece.cells[head.code.clone()]);
        Self {
            origin: origin.clone(),
            row: piece.number,
            code: piece.code,
            number: piece.cells[head.number.clone()].to_vec(),
            text: piece.cells.split_off(head.text),
            value: head.value,
            excerpts: vec![piece.excerpt],
            may_lack_a_row: false,
            room,
        }
    }

    pub fn spelling(&self) -> String {
        piece::spell(&self.text)
    }

    pub fn ends_quoted(&self) -> bool {
        is_quoted(&self.text)
    }

    /// Whether its text has these cells, a few misreadings aside. A run of one sign proves nothing.
    pub(super) fn has(&self, cells: &[Cell]) -> bool {
        const ENOUGH: usize = 4;
        let changes = cells
            .windows(2)
            .filter(|pair| pair[0].sign() != pair[1].sign());
        let is_same = |part: &[Cell]| {
            let differing = part.iter().zip(cells).filter(|(a, b)| a.sign() != b.sign());
            differing.count() * 5 <= cells.len()
        };
        changes.count() >= ENOUGH && self.text.windows(cells.len()).any(is_same)
    }

    /// Whether its last row reaches the column's edge.
    pub(super) fn is_full(&self) -> bool {
        self.room < NEXT_TO
    }

    /// Whether `number` is a usual step on from its own.
    pub(super) fn is_followed_by(&self, number: u16) -> bool {
        const WIDEST_STEP: u16 = 20;
        (1..=WIDEST_STEP).contains(&number.saturating_sub(self.value))
    }

    /// Whether a row that starts under the number can be more of this line.
    pub fn may_go_on(&self) -> bool {
        /// A typesetter breaks between words.
        const LONGEST_WORD: f32 = 9.0;
        self.room < LONGEST_WORD || self.ends_quoted()
    }

    /// Adds a row that is `indented` more than the column's later rows are.
    pub(super) fn append(&mut self, piece: Piece, indented: f32, wrap: &Wrap) {
        if let Some(next) = piece.cells.first() {
            let spaces = wrap.spaces(self.room, indented, &next.glyph, self.ends_quoted());
            self.text.extend(spaces);
            self.room = wrap.room(piece.end());
        }
        self.text.extend(piece.cells);
        if self.code.is_empty() {
            self.code = piece.code;
        }
        self.excerpts.push(piece.excerpt);
    }

    /// Books draw a rule from a line to a note about it, and no statement has such a run.
    pub(super) fn cut_at_rule(&mut self) {
        const SHORTEST: usize = 4;
        let is_rule = |cell: &Cell| "-=~".contains(cell.sign()) || !cell.sign().is_ascii();
        let starts_rule = |&at: &usize| {
            let is_text = || {
                ["REM", "DATA"]
                    .iter()
                    .any(|word| piece::spell(&self.text[..at]).contains(word))
            };
            self.text[at..at + SHORTEST].iter().all(is_rule)
                && !is_quoted(&self.text[..at])
                && !is_text()
        };
        // With a quote misread, what follows may be a string after all.
        let after_quotes = self
            .text
            .iter()
            .rposition(|cell| cell.sign() == '"')
            .map_or(1, |at| at + 1);
        let start = (after_quotes..self.text.len().saturating_sub(SHORTEST - 1)).find(starts_rule);
        self.text.truncate(start.unwrap_or(self.text.len()));
    }

    /// A lone quote far beyond the end of a statement is a speck, and opens no string.
    pub(super) fn drop_far_speck(&mut self) {
        const FAR: usize = 5;
        if let [.., before, last] = &piece::words(&self.text, FAR)[..]
            && last.len() == 1
            && !is_quoted(&self.text[..last.start])
            && !self.spelling().contains("REM")
        {
            self.text.truncate(before.end);
        }
    }

    /// Parts the line from the next, if a printer has run the two together.
    pub(super) fn split_off_next(&mut self) -> Option<Self> {
        let next_at = |at: usize| {
            let is_word = self.text[at - 1].is_blank() && self.text[at].is_digit();
            let head = is_word.then(|| Head::at(&self.text, at, false))??;
            // `IF A=110 GOTO 50` is one statement.
            let is_jump = piece::spell(&self.text[head.text..]).starts_with("GO");
            let is_next = self.is_followed_by(head.value) && head.is_spaced() && head.is_statement;
            (is_next && !is_jump && !is_quoted(&self.text[..at])).then_some(head)
        };
        let is_remark = self.spelling().contains("REM");
        let head = (1..self.text.len())
            .find_map(next_at)
            .filter(|_| !is_remark)?;
        Some(Self {
            origin: self.origin.clone(),
            code: Vec::new(),
            text: self.text.split_off(head.text),
            number: self
                .text
                .drain(head.number.start..)
                .take(head.number.len())
                .collect(),
            value: head.value,
            excerpts: self.excerpts.clone(),
            ..*self
        })
    }
}

fn is_quoted(cells: &[Cell]) -> bool {
    cells.iter().filter(|cell| cell.sign() == '"').count() % 2 == 1
}
