//! What `check` says of a draft, by the places in its text.

use std::collections::HashMap;
use std::ops::Range;

use serde::Serialize;

use super::Draft;
use crate::listing::checksum::{Margin, Scheme};
use crate::listing::document::Listing;
use crate::listing::error::Error;
use crate::listing::line::{Line, Spot, Status};
use crate::listing::notation::{Style, names_in};
use crate::listing::placement::Choice;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Proof {
    pub lines: Vec<LineProof>,
    pub remarks: Vec<Remark>,
    pub notices: Vec<String>,
    /// The checksums, in words.
    pub scheme: Option<String>,
    /// What an editor may offer: BASIC's words, and the notation's names with their brackets.
    pub keywords: Vec<&'static str>,
    pub names: Vec<String>,
}

/// Rows count from 1, and columns are characters from 0.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LineProof {
    pub row: usize,
    /// Machine code has none.
    pub number: Option<u16>,
    /// The number and the text.
    pub body: Range<usize>,
    pub checksum: Option<Range<usize>>,
    /// Whether it fails that, or cannot be typed.
    pub is_damaged: bool,
    /// Which of the draft's readings it was, and whether it still is.
    pub origin: Option<usize>,
    pub is_changed: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Remark {
    pub row: usize,
    pub columns: Range<usize>,
    pub is_error: bool,
    pub message: String,
}

/// Where the parts of a line are in its row.
struct Parts<'a> {
    line: &'a Line,
    body: Range<usize>,
    checksum: Option<Range<usize>>,
}

impl<'a> Parts<'a> {
    fn of(line: &'a Line, row: &str, is_code_first: bool) -> Self {
        let column = |offset: usize| row[..offset].chars().count();
        let checksum = line.code.as_ref().and_then(|code| {
            let start = match is_code_first {
                true => row.find(code),
                false => row.rfind(code),
            }?;
            Some(start..start + code.len())
        });
        let first = checksum.clone().filter(|_| is_code_first);
        let rest = row[first.map_or(0, |code| code.end)..].trim_start();
        let end = line.printed.place(line.text.len()).column - 1;
        Self {
            line,
            body: column(row.len() - rest.len())..end,
            checksum: checksum.map(|code| column(code.start)..column(code.end)),
        }
    }

    fn remark(&self, spot: &Spot, is_error: bool, message: String) -> Remark {
        let column = |offset| self.line.printed.place(offset).column - 1;
        let columns = match spot {
            Spot::Code => self.checksum.as_ref().unwrap_or(&self.body).clone(),
            Spot::Number => self.body.start..self.body.start + self.line.printed.digits.len(),
            Spot::Text(span) => column(span.start)..column(span.end),
        };
        Remark {
            row: self.line.printed.row(),
            columns,
            is_error,
            message,
        }
    }
}

impl Draft {
    /// # Errors
    ///
    /// If the text is over a limit.
    pub fn proof(&self, machine: Choice) -> Result<Proof, Error> {
        let rows = self.rows(&self.text)?;
        let listing = self.read(&rows, machine)?;
        let texts: HashMap<_, _> = rows.iter().map(|row| (row.number, &row.text[..])).collect();
        let is_code_first = listing.scheme.map(Scheme::margin) == Some(Margin::LettersBefore);
        let parts = |line, is_machine_code: bool| {
            let line: &Line = line;
            let row = texts.get(&line.printed.row()).copied().unwrap_or_default();
            Parts::of(line, row, is_code_first && !is_machine_code)
        };

        let report = listing.report();
        let (mut lines, mut remarks) = (Vec::new(), Vec::new());
        let basic = listing.lines.iter().zip(self.origins(&listing));
        let basic = basic.map(|(line, origin)| (line, origin, false));
        let code = listing.machine_code.iter().map(|row| (row, None, true));
        for (line, origin, is_machine_code) in basic.chain(code) {
            let parts = parts(line, is_machine_code);
            let notes = report.notes(line, is_machine_code).into_iter();
            remarks.extend(notes.map(|note| parts.remark(&note.spot, true, note.reason)));
            lines.push(LineProof {
                row: line.printed.row(),
                number: (!is_machine_code).then_some(line.number),
                body: parts.body,
                checksum: parts.checksum,
                is_damaged: line.status == Status::Damaged,
                origin,
                is_changed: !is_machine_code
                    && origin.is_none_or(|index| self.readings[index].text != line.numbered_text()),
            });
        }
        remarks.extend(report.warnings.iter().map(|warning| {
            let spot = Spot::Text(warning.span.clone());
            parts(warning.line, false).remark(&spot, false, warning.message.clone())
        }));
        remarks.extend(listing.lost_rows().iter().map(|lost| {
            let message = format!("a row is missing: {}", lost.reason);
            parts(lost.witness, true).remark(&Spot::Number, true, message)
        }));
        remarks.extend(listing.left_out.iter().map(|row| Remark {
            row: row.number,
            columns: 0..row.text.chars().count(),
            is_error: true,
            message: "this row has no line number, so it is left out".into(),
        }));
        Ok(Proof {
            lines,
            remarks,
            notices: report.notices.clone(),
            scheme: listing.scheme().map(|scheme| scheme.to_string()),
            keywords: listing.dialect.keywords().collect(),
            names: names(&listing),
        })
    }
}

fn names(listing: &Listing) -> Vec<String> {
    let enclosed = |(_, name)| match listing.style {
        Style::Ahoy => format!("[{name}]"),
        _ => format!("{{{name}}}"),
    };
    names_in(listing.style).map(enclosed).collect()
}
