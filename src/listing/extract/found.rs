//! One program as the page has it.

use super::entry::Entry;
use super::title;
use crate::basic::tokens::Dialect;
use crate::listing::checksum::Scheme;
use crate::listing::notation::Style;
use crate::listing::text::Row;

/// One program as the page has it.
#[derive(Debug, Default)]
pub struct Found {
    pub title: String,
    /// Those above it that name a machine, the nearest first.
    pub headings: Vec<String>,
    pub lines: Vec<Entry>,
    pub machine_code: Vec<Entry>,
    /// Ahoy!'s table of checksums, until they are given to their lines.
    pub(super) table: Vec<(u32, String)>,
    pub address: Option<u16>,
    pub style: Style,
    pub scheme: Option<Scheme>,
    /// The version of BASIC, if it is declared.
    pub dialect: Option<Dialect>,
    pub is_declared: bool,
    /// Whether the page has checksums of a kind that we do not know.
    pub has_unknown_codes: bool,
    /// Rows near it that are part of no line, and are not plainly something else.
    pub left_out: Vec<Row>,
}

impl Found {
    pub(super) fn len(&self) -> usize {
        self.lines.len() + self.machine_code.len()
    }

    pub(super) fn first_row(&self) -> usize {
        let first = self.lines.first().or(self.machine_code.first());
        first.map_or(0, Entry::row)
    }

    pub(super) fn has_codes(&self) -> bool {
        let coded = self.lines.iter().filter(|line| line.code.is_some());
        !self.machine_code.is_empty() || coded.count() * 4 > self.lines.len()
    }

    /// With no heading, a program goes by the words of its opening remark.
    pub fn name_by_remark(&mut self) {
        if self.title.is_empty() {
            self.title = title::remark(&self.lines).unwrap_or_default();
        }
    }

    /// Its own rows, and those that it has left out.
    pub(super) fn into_rows(self) -> impl Iterator<Item = Row> {
        let row = |line: Entry| Row {
            number: line.row(),
            text: format!("{} {}", line.digits, line.text),
        };
        (self.lines.into_iter().chain(self.machine_code).map(row)).chain(self.left_out)
    }
}
