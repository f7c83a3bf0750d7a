//! What each stretch of a scanned line may stand for.

use std::ops::Range;

use super::confusions::Confusions;
use super::conventions::Conventions;
use super::items::Items;
use super::misreading::Scan;
use crate::listing::characters::digit_like;
use crate::listing::extract::Entry;
use crate::listing::glyph::{Cost, Glyph, spell_sign};
use crate::listing::notation::spell_run;
use crate::listing::syntax::Lexeme;

/// What is known of the scanner that made a text, and of what it was looking at.
pub struct Scanner {
    pub confusions: Confusions,
    pub items: Items,
}

/// The kind of place in a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Code,
    Quoted,
    /// After `REM` or `DATA`.
    Free,
}

impl Mode {
    const ALL: [Self; 3] = [Self::Code, Self::Quoted, Self::Free];

    pub fn of(lexeme: Lexeme) -> Self {
        match lexeme {
            _ if lexeme.is_quoted() => Self::Quoted,
            _ if lexeme.is_code() => Self::Code,
            _ => Self::Free,
        }
    }
}

/// How the scan differs from what was printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    None,
    Misread,
    Lost,
    Stray,
    Swapped,
    Underline,
}

/// A stretch of the scan, in characters, with keys that it may stand for.
#[derive(Clone)]
pub struct Reading<'a> {
    pub span: Range<usize>,
    pub cost: Cost,
    pub slip: Slip,
    pub mode: Mode,
    typed: Range<usize>,
    stored: Range<usize>,
    /// In a picture, the sign that it takes each glyph for, and the mark on the last.
    signs: Range<usize>,
    mark: Option<char>,
    /// In text, how the listing spells the name that it is.
    spelling: Option<&'a str>,
}

/// All readings of a line.
pub struct Readings<'a> {
    entry: &'a Entry,
    pub conventions: Conventions,
    pub scanner: &'a Scanner,
    /// Whether a checksum will judge the readings.
    pub is_checked: bool,
    pub scan: Scan<'a>,
    /// Whether the line is evidently `DATA` in decimal numbers.
    pub is_decimal: bool,
    /// Where each character starts in the text, and where the last one ends.
    offsets: Vec<usize>,
    /// The typed and the stored bytes of all readings.
    bytes: Vec<u8>,
    signs: Vec<char>,
    /// The position whose readings are being found.
    at: usize,
    all: Vec<Reading<'a>>,
    /// For each position and mode, the readings that start there, the likeliest first.
    groups: Vec<Option<Range<usize>>>,
}

impl<'a> Readings<'a> {
    pub fn new(
        entry: &'a Entry,
        conventions: Conventions,
        scanner: &'a Scanner,
        is_checked: bool,
    ) -> Self {
        let lengths: Vec<_> = match &entry.sight {
            Some(sight) => sight.text.iter().map(|g| g.spelling().len()).collect(),
            None => entry.text.chars().map(char::len_utf8).collect(),
        };
        let ends = lengths.into_iter().scan(0, |end, length| {
            *end += length;
            Some(*end)
        });
        let offsets: Vec<_> = [0].into_iter().chain(ends).collect();
        let text = if entry.sight.is_some() {
            ""
        } else {
            &entry.text
        };
        Self {
            entry,
            conventions,
            is_decimal: is_decimal(&entry.text),
            scanner,
            is_checked,
            scan: Scan::new(text, conventions.is_upper_case, &scanner.confusions),
            groups: vec![None; offsets.len() * Mode::ALL.len()],
            offsets,
            bytes: Vec::new(),
            signs: Vec::new(),
            at: 0,
            all: Vec::new(),
        }
    }

    /// The position after the last character.
    pub fn end(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn is_seen(&self) -> bool {
        self.entry.sight.is_some()
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The text from a position on.
    pub fn rest(&self, at: usize) -> &'a str {
        &self.entry.text[self.offsets[at]..]
    }

    /// The same in a picture.
    pub fn glyphs(&self, at: usize) -> &'a [Glyph] {
        self.entry
            .sight
            .as_ref()
            .map_or(&[], |sight| &sight.text[at..])
    }

    pub fn before(&self, at: usize) -> &'a str {
        &self.entry.text[..self.offsets[at]]
    }

    pub fn is_cut_at(&self, at: usize) -> bool {
        self.entry.is_cut_at(self.offsets[at])
    }

    pub fn signs(&self, reading: &Reading) -> &[char] {
        &self.signs[reading.signs.clone()]
    }

    pub fn get(&self, index: usize) -> &Reading<'a> {
        &self.all[index]
    }

    pub fn typed(&self, reading: &Reading) -> &[u8] {
        &self.bytes[reading.typed.clone()]
    }

    pub fn stored(&self, reading: &Reading) -> &[u8] {
        &self.bytes[reading.stored.clone()]
    }

    /// Where a reading lies in the entry's text.
    pub fn source(&self, reading: &Reading) -> Range<usize> {
        self.offsets[reading.span.start]..self.offsets[reading.span.end]
    }

    /// The text that a reading puts in place of the scan's.
    pub fn spell(&self, reading: &Reading) -> String {
        if reading.slip == Slip::None {
            return self.entry.text[self.source(reading)].to_owned();
        }
        if let Some(spelling) = reading.spelling {
            return spelling.to_owned();
        }
        if !reading.signs.is_empty() {
            let signs = self.signs(reading).iter().copied().map(spell_sign);
            return signs.chain(reading.mark.map(String::from)).collect();
        }
        let is_quoted = reading.mode == Mode::Quoted;
        let runs = self.typed(reading).chunk_by(u8::eq);
        runs.map(|run| spell_run(run[0], run.len(), is_quoted, self.conventions.style))
            .collect()
    }

    /// The indices of the readings that start at a position, the likeliest first. `find` adds them
    /// when they are first asked for.
    pub fn starting_at(
        &mut self,
        at: usize,
        mode: Mode,
        find: fn(&mut Self, usize, Mode),
    ) -> Range<usize> {
        let group = at * Mode::ALL.len() + mode as usize;
        if let Some(indices) = &self.groups[group] {
            return indices.clone();
        }
        let first = self.all.len();
        self.at = at;
        find(self, at, mode);
        self.all[first..].sort_by(|a, b| a.cost.total_cmp(&b.cost));
        self.groups[group].insert(first..self.all.len()).clone()
    }

    pub fn add(&mut self, mode: Mode, span: Range<usize>, typed: &[u8], cost: Cost, slip: Slip) {
        let start = self.bytes.len();
        self.bytes.extend(typed);
        let middle = self.bytes.len();
        match mode {
            Mode::Code => self.bytes.extend(self.conventions.dialect.crunch(typed)),
            Mode::Quoted | Mode::Free => self.bytes.extend(typed),
        }
        self.all.push(Reading {
            span,
            cost,
            slip,
            mode,
            typed: start..middle,
            stored: middle..self.bytes.len(),
            signs: 0..0,
            mark: None,
            spelling: None,
        });
    }

    pub fn spell_last(&mut self, spelling: Option<&'a str>) {
        if let Some(last) = self.all.last_mut() {
            last.spelling = spelling;
        }
    }

    /// Adds a reading that takes the next glyphs for `signs`.
    pub fn add_seen(
        &mut self,
        mode: Mode,
        signs: &[char],
        mark: Option<char>,
        typed: &[u8],
        cost: Cost,
        slip: Slip,
    ) {
        self.add(mode, self.at..self.at + signs.len(), typed, cost, slip);
        let (start, last) = (self.signs.len(), self.all.len() - 1);
        self.signs.extend(signs);
        (self.all[last].signs, self.all[last].mark) = (start..self.signs.len(), mark);
    }
}

/// Hexadecimal has letters that are like no digit, or items that are all of one even length.
fn is_decimal(text: &str) -> bool {
    let Some(items) = text.strip_prefix("DATA") else {
        return false;
    };
    let is_numeral = |c: char| digit_like(c).is_some() || " ,.-".contains(c);
    items.chars().all(is_numeral)
        && items.matches(char::is_numeric).count() > 2 * items.matches(char::is_alphabetic).count()
        && items.split(',').any(|item| item.trim().len() % 2 == 1)
}
