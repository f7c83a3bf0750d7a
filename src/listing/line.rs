//! One line of a listing, and what is known of its health.

use std::ops::Range;
use std::sync::Arc;

use super::checksum::{Scheme, Summed};
use super::error::{Cause, Error};
use super::extract::Entry;
use super::notation::{Style, expand};
use crate::basic::tokens::{Dialect, MAX_LINE_NUMBER};
use crate::petscii::{QUOTE, SHIFT};
use crate::program_text::LONGEST_TEXT;

/// A line with less confidence than this is doubtful.
pub const SURE: f32 = 0.9;

/// The verdict on a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The checksum matches.
    Ok,
    /// One reading is clearly the likeliest, and matches.
    Repaired,
    /// Several readings match, and the likeliest is used.
    Ambiguous,
    /// The checksum does not match.
    Damaged,
    /// The line is evidently lost.
    Missing,
    /// It has no checksum.
    Unchecked,
    /// It has none, and was read from a picture or changed by guessing.
    Guessed,
}

impl Status {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Repaired => "repaired",
            Self::Ambiguous => "ambiguous",
            Self::Damaged => "damaged",
            Self::Missing => "missing",
            Self::Unchecked => "unchecked",
            Self::Guessed => "guessed",
        }
    }
}

/// A part of a printed line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spot {
    Code,
    Number,
    Text(Range<usize>),
}

/// Something to be said about a part of a printed line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub spot: Spot,
    pub reason: String,
}

/// A line of BASIC, or a row of machine code with its address for a number.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: u16,
    pub code: Option<String>,
    pub text: String,
    pub dialect: Dialect,
    pub status: Status,
    /// The chance that it is now as printed.
    pub confidence: f32,
    /// What `--guess` would make of it.
    pub suggestion: Option<String>,
    /// In a picture, what each glyph of its text has been taken for.
    pub signs: Vec<char>,
    /// The file that it came from, and how it stood there.
    pub file: Arc<str>,
    pub printed: Entry,
    /// Whether errata supplied the whole line.
    pub is_erratum: bool,
    /// Whether it stood on the same row as the line before.
    pub is_parted: bool,
    /// See [`Summed::starts_quoted`].
    pub starts_quoted: bool,
    /// What repair changed.
    pub changes: Vec<Note>,
    /// Other readings of a doubtful line, each with its number.
    pub alternatives: Vec<String>,
}

impl Line {
    pub fn new(number: u16, printed: Entry, file: &Arc<str>) -> Self {
        Self {
            number,
            code: printed.code.clone(),
            text: printed.text.clone(),
            dialect: Dialect::V2,
            status: Status::Unchecked,
            confidence: 1.0,
            suggestion: None,
            signs: Vec::new(),
            file: Arc::clone(printed.sight.as_ref().map_or(file, |sight| &sight.file)),
            printed,
            is_erratum: false,
            is_parted: false,
            starts_quoted: false,
            changes: Vec::new(),
            alternatives: Vec::new(),
        }
    }

    /// Undoes a repair.
    pub fn revert(&mut self) {
        self.number = self.printed.line_number().unwrap_or(self.number);
        self.code.clone_from(&self.printed.code);
        self.text.clone_from(&self.printed.text);
        (self.status, self.confidence) = (Status::Damaged, 0.0);
        self.changes.clear();
        self.alternatives.clear();
    }

    /// Makes the present reading the one that was printed, so that errata can correct it.
    pub fn settle(&mut self) {
        self.printed.digits = self.number.to_string();
        self.printed.text.clone_from(&self.text);
        self.printed.rows.truncate(1);
        self.changes.clear();
        self.alternatives.clear();
    }

    pub fn numbered_text(&self) -> String {
        format!("{} {}", self.number, self.text)
    }

    /// Its number, as it was printed if that is still to be mended and can be read back.
    pub fn spelled_number(&self) -> String {
        let is_as_printed = self.status == Status::Damaged
            && self.changes.is_empty()
            && self.printed.sight.is_none();
        match is_as_printed && self.printed.line_number().is_some() {
            true => self.printed.digits.clone(),
            false => self.number.to_string(),
        }
    }

    pub fn page(&self) -> Option<usize> {
        self.printed.sight.as_ref()?.page
    }

    /// The file, and the page if it has several.
    pub fn source(&self) -> String {
        match self.page() {
            Some(page) => format!("{}, page {page}", self.file),
            None => self.file.to_string(),
        }
    }

    pub fn stored(&self, style: Style) -> Vec<u8> {
        expand(&self.text, style).stored_in(self.dialect)
    }

    /// Everything that keeps it from being typed in, in order.
    pub fn flaws(&self, style: Style) -> Vec<(Spot, Cause)> {
        /// With more, it is no line at all.
        const MOST_FAULTS: usize = 40;
        let (typed, digits) = (expand(&self.text, style), &self.printed.digits);
        let is_mended = self.changes.iter().any(|note| note.spot == Spot::Number);
        let number = match digits.parse::<u64>() {
            _ if is_mended => None,
            Ok(number) if number <= MAX_LINE_NUMBER.into() => None,
            Ok(_) => Some(Cause::LineNumber(digits.clone())),
            Err(_) => Some(Cause::NoLineNumber(digits.clone())),
        };
        let length = (typed.stored_in(self.dialect).len() > LONGEST_TEXT).then_some((
            Spot::Text(0..self.text.len()),
            Cause::LineTooLong(LONGEST_TEXT),
        ));
        let faults = typed.faults.into_iter().take(MOST_FAULTS);
        (number.map(|cause| (Spot::Number, cause)).into_iter())
            .chain(faults.map(|(span, error)| (Spot::Text(span), error.into())))
            .chain(length)
            .collect()
    }

    /// Whether all of it can be typed, and BASIC would accept it.
    pub fn is_basic(&self, style: Style) -> bool {
        let typed = expand(&self.text, style);
        typed.faults.is_empty()
            && self
                .dialect
                .first_fault(&typed.stored_in(self.dialect))
                .is_none()
    }

    /// Whether it fails its checksum, or is no BASIC.
    pub fn is_faulty(&self, style: Style) -> bool {
        self.status == Status::Damaged || !self.is_basic(style)
    }

    /// Whether it is BASIC with shifted letters outside quotes.
    pub fn has_abbreviations(&self, style: Style) -> bool {
        let typed = expand(&self.text, style).bytes;
        let mut code = typed.split(|&byte| byte == QUOTE).step_by(2).flatten();
        code.any(|byte| (byte ^ SHIFT).is_ascii_uppercase()) && self.is_basic(style)
    }

    /// The checksum that this line would have with another text, if all of that can be typed.
    pub fn sum_with(&self, text: &str, scheme: Scheme, style: Style) -> Option<u16> {
        let typed = expand(text, style);
        typed.faults.is_empty().then(|| {
            scheme.sum(Summed {
                number: self.number,
                typed: &typed.bytes,
                stored: &typed.stored_in(self.dialect),
                starts_quoted: self.starts_quoted,
            })
        })
    }

    pub fn matches_with(&self, text: &str, scheme: Scheme, style: Style) -> bool {
        let sum = self.sum_with(text, scheme, style);
        (self.code.as_ref().zip(sum)).is_some_and(|(code, sum)| scheme.is_code_of(code, sum))
    }

    /// Whether the quote flag is on after this line, if it is never cleared.
    pub fn ends_quoted(&self, style: Style) -> bool {
        let quotes = self.stored(style).into_iter().filter(|&byte| byte == QUOTE);
        self.starts_quoted ^ (quotes.count() % 2 == 1)
    }

    pub fn error(&self, spot: &Spot, cause: Cause) -> Error {
        let place = match spot {
            Spot::Number => self.printed.start(),
            Spot::Code => self.printed.place(0),
            Spot::Text(span) => self.printed.place(span.start),
        };
        cause.at(&self.source(), place)
    }
}
