//! A listing as a whole.

use std::sync::Arc;

use super::checksum::Scheme;
use super::errata::Errata;
use super::error::{Cause, Error};
use super::extract::{self, Entry, mlx};
use super::line::{Line, Status};
use super::notation::Style;
use super::text::{self, Row};
use crate::basic::tokens::MAX_LINE_NUMBER;

/// How to read a listing.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Applied in order, before any checking.
    pub errata: Vec<Errata>,
    /// The notation; by default it is detected.
    pub style: Option<Style>,
    /// The number or the title of the program, where a file has several.
    pub program: Option<String>,
}

/// One program from a page of text, with a verdict on each line.
#[derive(Clone, Debug)]
pub struct Listing {
    pub(super) file: Arc<str>,
    pub(super) style: Style,
    /// The checksums of the BASIC lines.
    pub(super) scheme: Option<Scheme>,
    /// The load address, if the page gives one.
    pub(super) address: Option<u16>,
    /// Whether a program wrote the text, so that every space in it is meant.
    pub(super) is_exact: bool,
    pub(super) lines: Vec<Line>,
    pub(super) machine_code: Vec<Line>,
    /// Rows among the lines that were taken for no part of the program.
    pub(super) left_out: Vec<Row>,
}

impl Listing {
    /// Finds the listing in a file called `name`, applies errata, and verifies the checksums.
    ///
    /// # Errors
    ///
    /// If the file is no text, holds no program or several, or the errata do not fit.
    pub fn read(bytes: &[u8], name: &str, options: &Options) -> Result<Self, Error> {
        let found = text::rows(bytes)
            .and_then(|rows| extract::find(&rows, options.program.as_deref(), options.style))
            .map_err(|cause| cause.in_file(name))?;
        let file = Arc::from(name);
        let mut listing = Self {
            style: found.style,
            scheme: found.scheme,
            address: found.address,
            is_exact: found.is_declared,
            lines: numbered(found.lines, &file)?,
            machine_code: addressed(found.machine_code, &file),
            left_out: found.left_out,
            file,
        };
        for errata in &options.errata {
            errata.apply(&mut listing.lines)?;
        }
        listing.verify();
        Ok(listing)
    }

    /// The checksums that the listing has.
    pub fn scheme(&self) -> Option<Scheme> {
        self.scheme
            .or((!self.machine_code.is_empty()).then_some(Scheme::Mlx))
    }

    /// Whether rows among the lines were taken for no part of the program.
    pub fn has_rows_left_out(&self) -> bool {
        !self.left_out.is_empty()
    }

    /// # Errors
    ///
    /// If a line fails its checksum. The error has the place of the first.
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
        Err(first.error(0, Cause::Damaged(subject)))
    }

    fn verify(&mut self) {
        for row in &mut self.machine_code {
            row.status = if mlx::verifies(&row.printed) {
                Status::Ok
            } else {
                Status::Damaged
            };
        }
        let Some(scheme) = self.scheme else { return };
        let style = self.style;
        let (mut quoted, mut is_in_doubt) = (false, false);
        for line in &mut self.lines {
            let has_number = line.printed.digits.parse() == Ok(line.number);
            // A damaged or a lost line may have left the flag either way.
            let flags = [quoted, quoted ^ (is_in_doubt && scheme == Scheme::Ahoy2)];
            let matches = flags.into_iter().any(|flag| {
                line.starts_quoted = flag;
                has_number && line.matches_with(&line.text, scheme, style)
            });
            if !matches {
                line.starts_quoted = quoted;
                if line.is_erratum && line.printed.code.is_none() {
                    line.code = None;
                }
            }
            line.status = match line.code {
                _ if matches => Status::Ok,
                None if has_number => Status::Unchecked,
                _ => Status::Damaged,
            };
            quoted = scheme == Scheme::Ahoy2 && line.ends_quoted(style);
            is_in_doubt |= quoted || !matches;
        }
    }
}

/// A line whose number cannot be read keeps its place after the one before, until it is repaired.
fn numbered(entries: Vec<Entry>, file: &Arc<str>) -> Result<Vec<Line>, Error> {
    let mut lines: Vec<Line> = Vec::with_capacity(entries.len());
    for entry in entries {
        let number = match entry.line_number() {
            Some(number) => number,
            None if entry.code.is_some() => lines
                .last()
                .map_or(0, |last| MAX_LINE_NUMBER.min(last.number + 1)),
            None => return Err(Cause::LineNumber(entry.digits.clone()).at(file, entry.start())),
        };
        lines.push(Line::new(number, entry, file));
    }
    Ok(lines)
}

fn addressed(entries: Vec<Entry>, file: &Arc<str>) -> Vec<Line> {
    let mut next = 0;
    let row = |entry: Entry| {
        let address = mlx::address(&entry).unwrap_or(next);
        next = address.wrapping_add(mlx::ROW_LEN);
        Line::new(address, entry, file)
    };
    entries.into_iter().map(row).collect()
}
