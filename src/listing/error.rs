//! Why a listing could not be loaded.

use std::fmt;

use super::characters::printable;
use super::limits::{MAX_LINES, MAX_LINES_IN_FILE, MAX_LISTED_LEN, MAX_ROWS, MAX_TEXT_LEN};
use super::notation::NotationError;
use crate::basic::tokens::MAX_LINE_NUMBER;

/// A place in a text file; both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub row: usize,
    pub column: usize,
}

/// A listing or an errata file that cannot be used. It displays as `file:row:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: String,
    place: Option<Place>,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("the file is empty")]
    Empty,
    #[error("the file is neither text nor a program")]
    Binary,
    #[error("this is {0}; save the listing as plain text")]
    Document(&'static str),
    #[error("this is a HEIC or AVIF photo; save it as a JPEG")]
    Heif,
    #[error("the text is over the limit of {} MiB", MAX_TEXT_LEN >> 20)]
    TooLarge,
    #[error("the text has more than {MAX_ROWS} rows")]
    TooManyRows,
    #[error("no listing found: no row starts with a line number and a BASIC statement")]
    NoListing,
    #[error("the listing has more than {MAX_LINES} lines")]
    TooManyLines,
    #[error("the programs have more than {MAX_LINES_IN_FILE} lines or {} MiB together", MAX_LISTED_LEN >> 20)]
    TooManyLinesInFile,
    #[error("the line is longer than the {0} bytes that BASIC can store")]
    LineTooLong(usize),
    #[error("the program runs past the end of memory here")]
    ProgramTooLong,
    #[error("line number {0} is over {MAX_LINE_NUMBER}")]
    LineNumber(String),
    #[error("`{0}` is no line number")]
    NoLineNumber(String),
    #[error("{0}")]
    Source(String),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error("there are several programs; pick one with --program:\n{0}")]
    SeveralPrograms(Index),
    #[error("there is no program {0}; pick one of these:\n{1}")]
    NoSuchProgram(String, Index),
    #[error("{0} damaged; mend with --errata, or go on regardless with --force")]
    Damaged(String),
    #[error("a row of errata is a whole line, or `NUMBER ~ old ~ new`, or a comment after `#`")]
    Erratum,
    #[error("the listing has no line {0}")]
    NoSuchLine(u16),
    #[error("line {number} has no `{old}`; it reads: {text}")]
    NoSuchFragment {
        number: u16,
        old: String,
        text: String,
    },
    #[error("machine code at ${0:04X} overlaps what comes before it")]
    Overlap(u16),
    #[error("the program is cut off {place}, at byte {length}")]
    Truncated { length: usize, place: String },
}

/// The programs of a file, in the order of their numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Index(pub Vec<Summary>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub name: String,
    /// Its lines, and where they start.
    pub extent: String,
}

impl fmt::Display for Index {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |(number, Summary { name, extent }): (usize, &Summary)| {
            format!("  {number}  {name} ({extent})")
        };
        let rows: Vec<_> = (1..).zip(&self.0).map(row).collect();
        formatter.write_str(&rows.join("\n"))
    }
}

impl Cause {
    pub fn in_file(self, file: &str) -> Error {
        Error {
            file: file.to_owned(),
            place: None,
            cause: self,
        }
    }

    pub(super) fn at(self, file: &str, place: Place) -> Error {
        Error {
            place: Some(place),
            ..self.in_file(file)
        }
    }
}

impl Error {
    pub fn cause(&self) -> &Cause {
        &self.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", printable(&self.file))?;
        if let Some(Place { row, column }) = self.place {
            write!(formatter, ":{row}:{column}")?;
        }
        let cause: Vec<_> = self.cause.to_string().lines().map(printable).collect();
        write!(formatter, ": {}", cause.join("\n"))
    }
}

impl std::error::Error for Error {}
