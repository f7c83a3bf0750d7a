//! One numbered line as it stands on the page.

use std::ops::Range;
use std::sync::Arc;

use crate::basic::tokens::MAX_LINE_NUMBER;
use crate::listing::characters::number_like;
use crate::listing::checksum::{Scheme, Summed};
use crate::listing::error::Place;
use crate::listing::glyph::{self, Sight};
use crate::listing::notation::{Style, expand};

/// A line, or a row of machine code, with its wrapped rows joined but nothing yet corrected.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub code: Option<String>,
    /// The line number or the address, which a scan may have turned into letters.
    pub digits: String,
    pub text: String,
    /// Where each row's part of `text` starts, there and in the file. Never empty. A row that held
    /// only a part of the checksum starts beyond the end.
    pub rows: Vec<(usize, Place)>,
    /// Whether the text may belong to another number.
    pub is_misplaced: bool,
    /// Its glyphs, if it is from a picture. `text` is then their best readings.
    pub sight: Option<Arc<Sight>>,
}

impl Entry {
    pub fn new(code: Option<&str>, digits: &str, text: &str, place: Place) -> Self {
        Self {
            code: code.map(str::to_owned),
            digits: digits.replace(' ', ""),
            text: text.to_owned(),
            rows: vec![(0, place)],
            is_misplaced: false,
            sight: None,
        }
    }

    /// A line from a picture, which starts on this row of the page's listings.
    pub fn seen(sight: Sight, number: u16, row: usize) -> Self {
        let code = glyph::spell(&sight.code);
        Self {
            code: Some(code).filter(|code| !code.is_empty()),
            digits: number.to_string(),
            text: glyph::spell(&sight.text),
            rows: vec![(0, Place { row, column: 1 })],
            is_misplaced: false,
            sight: Some(Arc::new(sight)),
        }
    }

    pub fn row(&self) -> usize {
        self.rows[0].1.row
    }

    /// The line number, with look-alikes taken for digits.
    pub fn number(&self) -> Option<u32> {
        number_like(&self.digits)
    }

    /// The same, if BASIC allows it.
    pub fn line_number(&self) -> Option<u16> {
        self.number()?
            .try_into()
            .ok()
            .filter(|&number| number <= MAX_LINE_NUMBER)
    }

    pub fn start(&self) -> Place {
        Place {
            row: self.row(),
            column: 1,
        }
    }

    /// Replaces a part of the text, and forgets the cuts within it.
    pub fn replace(&mut self, span: Range<usize>, new: &str) {
        self.rows
            .retain(|&(start, _)| start <= span.start || start >= span.end);
        for (start, _) in self
            .rows
            .iter_mut()
            .filter(|(start, _)| *start > span.start)
        {
            *start = *start + new.len() - span.len();
        }
        self.text.replace_range(span, new);
    }

    /// Where in the file an offset into `text` lies.
    pub fn place(&self, offset: usize) -> Place {
        let &(start, place) = self
            .rows
            .iter()
            .rfind(|row| row.0 <= offset)
            .unwrap_or(&self.rows[0]);
        let column = place.column
            + self
                .text
                .get(start..offset)
                .map_or(0, |part| part.chars().count());
        Place { column, ..place }
    }

    /// Whether the column's edge cut `text` at this offset.
    pub fn is_cut_at(&self, offset: usize) -> bool {
        self.rows[1..].iter().any(|row| row.0 == offset)
    }

    /// The rows that start inside a part of the text.
    pub fn cuts_within(&self, span: Range<usize>) -> impl Iterator<Item = (usize, Place)> {
        let rows = self.rows.iter().copied();
        rows.filter(move |row| span.start < row.0 && row.0 < span.end)
    }

    pub fn append(&mut self, text: &str, place: Place) {
        self.rows.push((self.text.len(), place));
        self.text += text;
    }

    /// A part of the text as a line of its own.
    pub fn part(&self, code: Option<&str>, digits: &str, span: Range<usize>) -> Self {
        let mut part = Self::new(
            code,
            digits,
            &self.text[span.clone()],
            self.place(span.start),
        );
        let cuts = self.cuts_within(span.clone());
        part.rows
            .extend(cuts.map(|(at, place)| (at - span.start, place)));
        part
    }

    /// Whether the checksum holds, at the start of a program or after balanced quotes.
    pub fn verifies(&self, scheme: Scheme, style: Style) -> bool {
        let (Some(code), Ok(number)) = (&self.code, self.digits.parse()) else {
            return false;
        };
        let typed = expand(&self.text, style);
        let line = Summed {
            number,
            typed: &typed.bytes,
            stored: &typed.stored(),
            starts_quoted: false,
        };
        scheme.is_code_of(code, scheme.sum(line))
    }
}
