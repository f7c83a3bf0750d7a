//! A row on its way to being part of a line.

use std::ops::Range;

use crate::listing::scan::{self, Cost, Glyph, JUNK};
use crate::page::cell::Cell;
use crate::page::excerpt::Excerpt;
use crate::page::layout::Row;
use crate::page::origin::Origin;
use crate::page::statistics::{mean, share};

/// The mean doubt above which a sign that stands alone is litter, and several are.
const DOUBTFUL_SIGN: Cost = 0.35;
const DOUBTFUL_SIGNS: Cost = 0.7;

#[derive(Clone)]
pub struct Piece {
    /// Without blanks at either end, and without the checksum once that is found.
    pub cells: Vec<Cell>,
    pub code: Vec<Cell>,
    /// Which row of the page's listings it is, from 1.
    pub number: usize,
    pub y: f32,
    pub is_alike: bool,
    pub excerpt: Excerpt,
}

pub fn glyphs(cells: &[Cell]) -> Vec<Glyph> {
    cells.iter().map(|cell| cell.glyph.clone()).collect()
}

pub fn spell(cells: &[Cell]) -> String {
    scan::spell(cells.iter().map(|cell| &cell.glyph))
}

/// The runs of cells that gaps of at least so many blanks part.
pub fn words(cells: &[Cell], gap: usize) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for at in (0..cells.len()).filter(|&at| !cells[at].is_blank()) {
        match words.last_mut() {
            Some(word) if at - word.end < gap => word.end = at + 1,
            _ => words.push(at..at + 1),
        }
    }
    words
}

/// Whether something that stands apart is a speck, a rule or part of a drawing.
fn is_litter(cells: &[Cell]) -> bool {
    let signs = || cells.iter().filter(|cell| !cell.is_blank());
    let has = |test: fn(char) -> bool| signs().any(|cell| test(cell.sign()));
    let doubt = mean(signs().map(|cell| cell.glyph.doubt()));
    match signs().count() {
        _ if signs().filter(|cell| cell.sign() == JUNK).count() * 3 >= signs().count() => true,
        1 => {
            !has(|sign| sign.is_ascii_alphanumeric() || "\"*".contains(sign))
                || doubt > DOUBTFUL_SIGN
        }
        _ => doubt > DOUBTFUL_SIGNS && !has(|sign| sign == '"'),
    }
}

impl Piece {
    pub fn new(row: Row, number: usize, origin: &Origin) -> Self {
        let mut piece = Self {
            cells: row.cells,
            code: Vec::new(),
            number,
            y: row.y,
            is_alike: row.is_alike,
            excerpt: Excerpt {
                file: origin.file.clone(),
                page: origin.page,
                outline: row.outline,
                strip: row.picture,
            },
        };
        let words = words(&piece.cells, 2);
        let is_sound = |word: &&Range<usize>| !is_litter(&piece.cells[(*word).clone()]);
        let last = words.iter().skip(1).rfind(is_sound).or(words.first());
        let end = last.map_or(0, |word| word.end);
        piece.cut_at(end);
        piece
    }

    /// Removes the cells from `end` on, and the blanks before them.
    pub fn cut_at(&mut self, end: usize) {
        let last = self.cells[..end].iter().rposition(|cell| !cell.is_blank());
        self.cells.truncate(last.map_or(0, |last| last + 1));
    }

    /// Removes the bullets, rules and specks to the left of a place.
    pub fn clear_margin(&mut self, edge: f32) {
        let starts_number = |at: usize| {
            let is_before_digit = self.cells.get(at + 1).is_some_and(Cell::is_digit);
            self.cells[at].is_digit() || self.cells[at].may_be_digit() && is_before_digit
        };
        let is_outside = |&at: &usize| self.cells[at].place < edge && !starts_number(at);
        let outside = (0..self.cells.len()).take_while(is_outside).count();
        let blank = self.cells[outside..].iter().take_while(|c| c.is_blank());
        self.cells.drain(..outside + blank.count());
    }

    /// Whether it is so little that only a full row above would make it more than a speck.
    pub fn is_slight(&self) -> bool {
        let is_slight = |cell: &Cell| cell.is_blank() || ".,'-•".contains(cell.sign());
        self.code.is_empty() && self.cells.iter().all(is_slight)
    }

    /// Whether it may be the edge of a box, and so is part of a line only within a string.
    pub fn is_rule(&self) -> bool {
        self.code.is_empty() && share(&self.cells, |cell| !cell.sign().is_ascii()) > 0.85
    }

    pub fn is_litter(&self) -> bool {
        self.code.is_empty()
            && (self.cells.len() > 1 && is_litter(&self.cells)
                || self.cells.iter().all(|cell| cell.sign() == JUNK))
    }

    pub fn start(&self) -> f32 {
        (self.cells.first().or(self.code.first())).map_or(0.0, |cell| cell.place)
    }

    pub fn end(&self) -> f32 {
        self.cells.last().map_or(0.0, |cell| cell.place)
    }

    /// Whether it has print that could be part of a line.
    pub fn has_text(&self) -> bool {
        let is_dirt = self.is_slight() || self.is_rule() || self.is_litter();
        self.is_alike && !self.cells.is_empty() && !is_dirt
    }

    pub fn as_text(&self) -> scan::Row {
        scan::Row {
            number: self.number,
            text: spell(&self.cells),
        }
    }
}
