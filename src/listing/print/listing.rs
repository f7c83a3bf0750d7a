//! A listing that has been read, as text again.

use super::layout::Layout;
use crate::listing::checksum::Scheme;
use crate::listing::document::{Listing, Options};
use crate::listing::extract::header::{self, Declaration};
use crate::listing::extract::split_code;
use crate::listing::line::Line;
use crate::listing::unknown_codes::UnknownCodes;

/// One very long line does not push a column of codes further out than this.
const WIDEST_COLUMN: usize = 160;

impl Listing {
    /// The listing as it is now, one line to a row, in its own notation and with its checksums.
    /// Those of an unknown kind go back where they stood, unless they would then be read as BASIC.
    pub fn to_text(&self) -> String {
        let text = self.text_with(self.unknown_codes.as_ref());
        let options = Options {
            style: Some(self.style),
            ..Options::default()
        };
        let reads_back = || {
            let listing = Self::read(text.as_bytes(), "", &options);
            listing.is_ok_and(|listing| listing.to_prg().ok() == self.to_prg().ok())
        };
        if self.has_unknown_codes() && !reads_back() {
            return self.text_with(None);
        }
        text
    }

    pub(in crate::listing) fn text_with(&self, unknown_codes: Option<&UnknownCodes>) -> String {
        let layout = Layout {
            style: self.style,
            scheme: self.scheme,
            ..Layout::default()
        };
        let declaration = self.is_exact.then(|| {
            Declaration {
                style: self.style,
                scheme: self.scheme,
                dialect: self.dialect,
            }
            .to_string()
        });
        let headers = declaration
            .into_iter()
            .chain(self.address.map(header::address_row))
            .chain(self.mse_header.as_ref().map(ToString::to_string));
        let lengths = self
            .lines
            .iter()
            .map(|line| line.numbered_text().chars().count());
        let edge = lengths.max().unwrap_or_default().min(WIDEST_COLUMN);
        let line = |line: &Line| {
            if let Some(codes) = unknown_codes {
                return layout.rows_beside(line.spelled_number(), &line.text, codes.of(line), edge);
            }
            let computed = || {
                // Without a checksum after it, the end of some lines would be taken for one.
                let would_lose_end = |scheme: &Scheme| {
                    self.is_seen() && split_code(&line.text, scheme.margin()).is_some()
                };
                let scheme = self
                    .scheme
                    .filter(|scheme| line.is_erratum || would_lose_end(scheme))?;
                let sum = line.sum_with(&line.text, scheme, self.style);
                Some(scheme.code(sum.or(would_lose_end(&scheme).then_some(0))?))
            };
            layout.rows(
                line.spelled_number(),
                &line.text,
                line.code
                    .as_deref()
                    .map(str::to_ascii_uppercase)
                    .or_else(computed)
                    .as_deref(),
            )
        };
        let row = |row: &Line| {
            self.format.row(
                row.number,
                &row.text,
                row.code.as_deref().unwrap_or_default(),
            )
        };
        let rows = self
            .lines
            .iter()
            .map(line)
            .chain(self.machine_code.iter().map(row));
        headers.map(|header| header + "\n").chain(rows).collect()
    }
}
