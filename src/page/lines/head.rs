//! The line number at the start of a row.

use std::ops::Range;

use super::piece::{Piece, glyphs, spell};
use crate::listing::scan::{self, JUNK};
use crate::page::cell::Cell;

const LONGEST_NUMBER: usize = 5;
const CODE_LEN: usize = 2;

/// Where a row has its checksum, its number and its text, in cells.
#[derive(Clone, Debug)]
pub struct Head {
    pub code: Range<usize>,
    pub number: Range<usize>,
    pub text: usize,
    pub value: u16,
    pub is_statement: bool,
}

impl Head {
    /// The head of the cells from `start` on, after a checksum if they have one.
    pub fn at(cells: &[Cell], start: usize, has_code: bool) -> Option<Self> {
        const MOST_SPECKS: usize = 3;
        let skip_blanks = |from: usize| (from..cells.len()).find(|&at| !cells[at].is_blank());
        let word_end = |from: usize| (from..cells.len()).find(|&at| cells[at].is_blank());
        let is_start = |pair: &[Cell]| {
            pair[0].sign().is_ascii_alphanumeric() || pair[0].sign() == JUNK && pair[1].is_digit()
        };
        let mut pairs = cells.get(start..)?.windows(2).take(MOST_SPECKS + 1);
        let first = start + pairs.position(is_start)?;
        let code = match has_code {
            true => Some(first..word_end(first)?).filter(|code| code.len() == CODE_LEN)?,
            false => first..first,
        };
        let start = skip_blanks(code.end)?;
        let digits = cells[start..].iter().take_while(|cell| cell.is_digit());
        let word = word_end(start).filter(|&end| is_number(&cells[start..end]));
        let number = start..word.unwrap_or(start + digits.count());
        let text =
            skip_blanks(number.end).filter(|_| (1..=LONGEST_NUMBER).contains(&number.len()))?;
        Some(Self {
            value: scan::line_numbers(&glyphs(&cells[number.clone()]))[0].0,
            is_statement: scan::is_statement(&spell(&cells[text..])),
            code,
            number,
            text,
        })
    }

    /// Where a mark in the margin, a lost checksum or a blot is in the way, only a statement
    /// shows that a line starts.
    pub fn despite_damage(cells: &[Cell]) -> Option<Self> {
        const MOST_SKIPPED: usize = 5;
        let starts = (0..cells.len()).take(MOST_SKIPPED + 1);
        let starts = starts.filter(|&at| at == 0 || !cells[at - 1].is_digit());
        let mut heads = starts.filter_map(|at| Self::at(cells, at, false));
        heads.find(|head| head.is_statement && head.is_spaced())
    }

    pub fn is_spaced(&self) -> bool {
        self.text > self.number.end
    }
}

/// Whether a word is a line number, look-alikes and one blot allowed.
fn is_number(word: &[Cell]) -> bool {
    let sure = word.iter().filter(|cell| cell.is_digit()).count();
    let is_sound = match word.iter().filter(|cell| !cell.may_be_digit()).count() {
        0 => sure > 0 || word.len() == 1,
        1 => (sure > 1 || word[0].sign() == JUNK) && word[word.len() - 1].may_be_digit(),
        _ => false,
    };
    is_sound && word.len() <= LONGEST_NUMBER
}

/// The rows of a column that surely start lines, having a number and a statement.
pub struct Heads {
    /// One for each row.
    pub rows: Vec<Option<Head>>,
    /// Whether a checksum stands before the numbers.
    pub has_code: bool,
}

impl Heads {
    pub fn of(pieces: &[Piece]) -> Self {
        let [with_codes, without] = [true, false].map(|has_code| {
            let sure = |piece: &Piece| {
                let head = Head::at(&piece.cells, 0, has_code)?;
                let has_digit = piece.cells[head.number.clone()].iter().any(Cell::is_digit);
                (head.is_statement && has_digit).then_some(head)
            };
            let rows = pieces.iter().map(sure).collect();
            Self { rows, has_code }
        });
        std::cmp::max_by_key(with_codes, without, Self::count)
    }

    pub fn count(&self) -> usize {
        self.rows.iter().flatten().count()
    }

    /// Whether a space follows most numbers.
    pub fn are_spaced(&self) -> bool {
        let spaced = self.rows.iter().flatten().filter(|head| head.is_spaced());
        spaced.count() * 2 > self.count()
    }
}
