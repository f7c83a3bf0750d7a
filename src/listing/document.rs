//! A listing as a whole.

use std::sync::Arc;

use super::checksum::Scheme;
use super::errata::Errata;
use super::error::{Cause, Error};
use super::extract::header::MseHeader;
use super::extract::mlx::Format;
use super::extract::{self, Entry, Found};
use super::labels;
use super::limits::{MAX_LINES, MAX_LINES_IN_FILE};
use super::line::{Line, Spot, Status};
use super::notation::{Style, dialect_of};
use super::placement::Choice;
use super::text::{self, Row};
use super::unknown_codes::UnknownCodes;
use crate::basic::tokens::{Dialect, MAX_LINE_NUMBER};

/// How to read a listing.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Applied in order, before any checking.
    pub errata: Vec<Errata>,
    /// The notation; by default it is detected.
    pub style: Option<Style>,
    /// The version of BASIC; by default it is detected.
    pub dialect: Option<Dialect>,
    /// The machine. One that is named brings its version of BASIC.
    pub machine: Choice,
    /// The number or the title of the program, where a file has several.
    pub program: Option<String>,
    /// Whether to repair lines that have no checksum too.
    pub guess: bool,
}

impl Options {
    /// The same, with no errata.
    #[must_use]
    pub fn without_errata(&self) -> Self {
        Self {
            errata: Vec::new(),
            ..self.clone()
        }
    }
}

/// One program from a page of text, with a verdict on each line.
#[derive(Clone, Debug)]
pub struct Listing {
    pub(super) file: Arc<str>,
    pub(super) title: String,
    /// Those that may name its machine, the nearest first.
    pub(super) headings: Vec<String>,
    pub(super) machine: Choice,
    pub(super) style: Style,
    pub(super) dialect: Dialect,
    /// Whether the user or the text has said which it is.
    pub(super) is_dialect_given: bool,
    /// The checksums of the BASIC lines.
    pub(super) scheme: Option<Scheme>,
    /// The load address, if the page gives one or the dialect brings one.
    pub(super) address: Option<u16>,
    pub(super) is_address_given: bool,
    /// Whether a program wrote the text, so that every space in it is meant.
    pub(super) is_exact: bool,
    /// Whether it is made from source with labels or without numbers.
    pub(super) is_built: bool,
    /// Whether lines with no checksum are searched for a better reading.
    pub(super) guesses: bool,
    /// The checksums of no known kind that were taken off the lines.
    pub(super) unknown_codes: Option<UnknownCodes>,
    pub(super) lines: Vec<Line>,
    pub(super) machine_code: Vec<Line>,
    /// How its rows are printed.
    pub(super) format: Format,
    pub(super) mse_header: Option<MseHeader>,
    /// Rows near the lines that were taken for no part of the program.
    pub(super) left_out: Vec<Row>,
}

impl Listing {
    /// Finds the listing in a file called `name`, applies errata, and verifies the checksums.
    ///
    /// # Errors
    ///
    /// If the file is no text, holds no program or several, or the errata do not fit.
    pub fn read(bytes: &[u8], name: &str, options: &Options) -> Result<Self, Error> {
        let (rows, is_built) = numbered_rows(bytes, name)?;
        let found = extract::find(&rows, options.program.as_deref(), options.style);
        let listing = Self::new(found.map_err(|cause| cause.in_file(name))?, name, options)?;
        Ok(Self {
            is_built,
            ..listing
        })
    }

    /// The programs in a file as they stand, before any is read.
    ///
    /// # Errors
    ///
    /// If the file is no text.
    #[cfg(feature = "player")]
    pub fn survey(bytes: &[u8], name: &str) -> Result<Vec<Found>, Error> {
        let (rows, _) = numbered_rows(bytes, name)?;
        extract::find_all(&rows, None).map_err(|cause| cause.in_file(name))
    }

    /// The same as [`read`](Self::read) for every program in the file. Errata, which are for one, are not applied.
    ///
    /// # Errors
    ///
    /// If the file is no text.
    pub fn read_all(bytes: &[u8], name: &str, options: &Options) -> Result<Vec<Self>, Error> {
        let (rows, is_built) = numbered_rows(bytes, name)?;
        let programs =
            extract::find_all(&rows, options.style).map_err(|cause| cause.in_file(name))?;
        let options = options.without_errata();
        let mut lines = 0;
        let listing = |found| {
            let listing = Self::new(found, name, &options)?;
            lines += listing.lines.len();
            match lines {
                ..=MAX_LINES_IN_FILE => Ok(Self {
                    is_built,
                    ..listing
                }),
                _ => Err(Cause::TooManyLinesInFile.in_file(name)),
            }
        };
        programs.into_iter().map(listing).collect()
    }

    /// # Errors
    ///
    /// If the errata do not fit.
    pub fn new(mut found: Found, name: &str, options: &Options) -> Result<Self, Error> {
        let file = Arc::from(name);
        let mse_header = MseHeader::parse(&found.title).filter(|_| found.lines.is_empty());
        let format = Format::detect(&found.machine_code, mse_header.is_some());
        let unknown_codes = UnknownCodes::take(&mut found);
        let texts = found.lines.iter().map(|line| line.text.as_str());
        let given_dialect = options.dialect.or(found.dialect);
        let dialect = (given_dialect.or(options.machine.dialect()))
            .unwrap_or_else(|| dialect_of(texts, found.style, found.address));
        let native_address = Some(dialect.load_address())
            .filter(|_| dialect != Dialect::V2 && !found.lines.is_empty());
        let mut listing = Self {
            dialect,
            is_address_given: found.address.is_some(),
            is_dialect_given: given_dialect.is_some(),
            headings: [found.title.clone()]
                .into_iter()
                .chain(found.headings)
                .collect(),
            machine: options.machine,
            is_built: false,
            title: (mse_header.as_ref()).map_or(found.title, |header| header.name.clone()),
            guesses: options.guess,
            unknown_codes,
            style: found.style,
            scheme: found.scheme,
            address: found
                .address
                .or(native_address.filter(|_| found.dialect.is_none())),
            is_exact: found.is_declared,
            lines: numbered(found.lines, &file),
            machine_code: addressed(found.machine_code, format, &file),
            format,
            mse_header,
            left_out: found.left_out,
            file,
        };
        listing.verify(|_| true);
        listing.split_run_ons();
        if listing.lines.len() > MAX_LINES {
            return Err(Cause::TooManyLines.in_file(name));
        }
        if !options.errata.is_empty() {
            for errata in &options.errata {
                errata.apply(&mut listing.lines)?;
            }
            listing.verify(|_| true);
        }
        Ok(listing)
    }

    /// Applies errata to what has been read from a picture.
    ///
    /// # Errors
    ///
    /// If they do not fit.
    pub fn correct(&mut self, errata: &[Errata]) -> Result<(), Error> {
        for errata in errata {
            errata.apply(&mut self.lines)?;
        }
        self.verify(|line| line.is_erratum);
        Ok(())
    }

    /// Its heading, or nothing.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whether it was read from pictures.
    pub fn is_seen(&self) -> bool {
        self.lines.iter().any(|line| line.printed.sight.is_some())
    }

    /// For each line from a picture: its index there, its confidence, and what each glyph of its
    /// text has been taken for.
    pub fn signs(&self) -> impl Iterator<Item = (usize, f32, &[char])> {
        self.lines.iter().filter_map(|line| {
            let index = line.printed.sight.as_ref()?.index;
            Some((index, line.confidence, &line.signs[..]))
        })
    }

    /// The checksums that the listing has.
    pub fn scheme(&self) -> Option<Scheme> {
        self.scheme
            .or((!self.machine_code.is_empty()).then_some(self.format.scheme()))
    }

    /// Whether checksums of an unknown kind were set aside, so that the lines are unchecked.
    pub fn has_unknown_codes(&self) -> bool {
        self.unknown_codes.is_some()
    }

    /// Whether rows were taken for no part of the program.
    pub fn has_rows_left_out(&self) -> bool {
        !self.left_out.is_empty()
    }

    /// # Errors
    ///
    /// If a line fails its checksum, or cannot be typed. The error has the place of the first.
    pub fn ensure_undamaged(&self) -> Result<(), Error> {
        let lines = self.lines.iter().chain(&self.machine_code);
        let damaged: Vec<_> = lines
            .filter(|line| line.status == Status::Damaged)
            .collect();
        let Some(first) = damaged.first() else {
            return Ok(());
        };
        let subject = match damaged.len() {
            1 => format!("line {} is", first.printed.digits),
            count => format!("line {} and {} more are", first.printed.digits, count - 1),
        };
        let is_basic = self.lines.iter().any(|line| line.status == Status::Damaged);
        let flaw = first.flaws(self.style).into_iter().find(|_| is_basic);
        let (spot, flaw) = flaw.map_or((Spot::Code, String::new()), |(spot, cause)| {
            (spot, format!("{cause}\n"))
        });
        Err(first.error(&spot, Cause::Damaged(flaw + &subject)))
    }
}

/// The rows of a file, and whether it was source that had to be given its numbers.
fn numbered_rows(bytes: &[u8], name: &str) -> Result<(Vec<Row>, bool), Error> {
    let rows = text::rows(bytes).map_err(|cause| cause.in_file(name))?;
    match labels::number(&rows) {
        Ok(Some(numbered)) => Ok((numbered, true)),
        Ok(None) => Ok((rows, false)),
        Err((place, cause)) => Err(Cause::Source(cause).at(name, place)),
    }
}

/// A line whose number cannot be read keeps its place after the one before, until it is repaired.
fn numbered(entries: Vec<Entry>, file: &Arc<str>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::with_capacity(entries.len());
    for entry in entries {
        let next = lines
            .last()
            .map_or(0, |last| MAX_LINE_NUMBER.min(last.number + 1));
        lines.push(Line::new(entry.line_number().unwrap_or(next), entry, file));
    }
    lines
}

fn addressed(entries: Vec<Entry>, format: Format, file: &Arc<str>) -> Vec<Line> {
    let mut next = 0;
    let row = |entry: Entry| {
        let address = format.address(&entry.digits).unwrap_or(next);
        next = address.wrapping_add(format.row_len());
        Line::new(address, entry, file)
    };
    entries.into_iter().map(row).collect()
}
