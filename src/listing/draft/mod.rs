//! A listing in an editor: one line to a row, with nothing repaired or guessed any more.
//!
//! Browsers store a [`Draft`], so its fields keep their names and their meanings.

mod changes;
mod proof;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use proof::Proof;

use super::document::{Listing, Options};
use super::errata::Errata;
use super::error::{Cause, Error};
use super::extract::Found;
use super::extract::header::Declaration;
use super::limits::MAX_LISTED_LEN;
use super::line::{Line, Status};
use super::placement::Choice;
use super::text::{self, Row};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Draft {
    /// For messages.
    pub name: String,
    /// As it is now.
    pub text: String,
    /// As it was read.
    original: String,
    /// One for each line of BASIC in the original.
    pub readings: Vec<Reading>,
    /// Its notation, its checksums and its BASIC, by their names. What is absent is detected.
    style: Option<String>,
    scheme: Option<String>,
    dialect: Option<String>,
    /// Those that may name its machine.
    headings: Vec<String>,
    is_exact: bool,
    /// Whether a scanner has made it, and so may have added spaces.
    is_scanned: bool,
}

/// How a line was read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Reading {
    number: u16,
    /// With its number, as the alternatives are.
    text: String,
    alternatives: Vec<String>,
    /// What the file had.
    scanned: String,
    is_doubtful: bool,
    /// Whether someone has looked at it, and found it right.
    is_kept: bool,
    /// Which of the lines that a picture showed it is.
    pub index: Option<usize>,
}

impl Draft {
    pub fn of(listing: &Listing) -> Self {
        let reading = |line: &Line| Reading {
            number: line.number,
            text: line.numbered_text(),
            alternatives: line.alternatives.clone(),
            scanned: format!("{} {}", line.printed.digits, line.printed.text),
            is_doubtful: line.status == Status::Damaged || listing.is_in_doubt(line),
            is_kept: false,
            index: line.printed.sight.as_ref().map(|sight| sight.index),
        };
        let is_mended = |line: &Line| matches!(line.status, Status::Repaired | Status::Guessed);
        let text = listing.text_with(None);
        Self {
            name: listing.file.to_string(),
            original: text.clone(),
            text,
            readings: listing.lines.iter().map(reading).collect(),
            style: Some(listing.style.name().into()),
            scheme: listing.scheme.map(|scheme| scheme.name().into()),
            dialect: (listing.is_dialect_given).then(|| listing.dialect.name().into()),
            headings: listing.headings.clone(),
            is_exact: listing.is_exact,
            is_scanned: listing.lines.iter().any(is_mended),
        }
    }

    /// What the text is now.
    ///
    /// # Errors
    ///
    /// If it is over a limit.
    pub fn listing(&self, machine: Choice) -> Result<Listing, Error> {
        self.read(&self.rows(&self.text)?, machine)
    }

    /// The text once `errata` have been applied to it.
    ///
    /// # Errors
    ///
    /// If they do not fit.
    pub fn corrected(&self, errata: Errata) -> Result<String, Error> {
        let mut listing = self.listing(Choice::Open)?;
        listing.correct(&[errata])?;
        Ok(listing.text_with(None))
    }

    fn rows(&self, text: &str) -> Result<Vec<Row>, Error> {
        let rows = match text.len() {
            ..=MAX_LISTED_LEN => text::numbered(text.lines()),
            _ => Err(Cause::TooManyLinesInFile),
        };
        rows.map_err(|cause| cause.in_file(&self.name))
    }

    fn read(&self, rows: &[Row], machine: Choice) -> Result<Listing, Error> {
        let style = self.style.as_ref().and_then(|name| name.parse().ok());
        let scheme = self.scheme.as_ref().and_then(|name| name.parse().ok());
        // However many of its lines fail, a listing keeps the checksums that it had.
        let declaration = style
            .filter(|_| scheme.is_some() || self.is_exact)
            .map(|style| Declaration {
                style,
                scheme,
                dialect: Default::default(),
            });
        let mut found = Found::row_by_row(rows, declaration, style)
            .map_err(|cause| cause.in_file(&self.name))?;
        found.dialect = self.dialect.as_ref().and_then(|name| name.parse().ok());
        found.headings.clone_from(&self.headings);
        let options = Options {
            machine,
            ..Options::default()
        };
        // Nothing is parted or set aside in what is declared.
        found.is_declared = true;
        let mut listing = Listing::new(found, &self.name, &options)?;
        listing.is_exact = self.is_exact;
        for line in listing.lines.iter_mut().filter(|_| self.is_scanned) {
            line.status = match line.status {
                Status::Ok => Status::Repaired,
                Status::Unchecked => Status::Guessed,
                status => status,
            };
        }
        Ok(listing)
    }
}
