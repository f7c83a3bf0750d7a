//! Text from an editor, where every row is a line of its own, however unfinished it is.

use super::head::Head;
use super::header::{self, Declaration, MseHeader};
use super::{Found, mlx};
use crate::listing::checksum::{Margin, Scheme};
use crate::listing::error::Cause;
use crate::listing::limits::MAX_LINES;
use crate::listing::notation::Style;
use crate::listing::text::Row;

impl Found {
    /// The one program that all of `rows` make.
    pub fn row_by_row(
        rows: &[Row],
        declaration: Option<Declaration>,
        style: Option<Style>,
    ) -> Result<Self, Cause> {
        let may_have_code = declaration.is_none_or(|declared| {
            declared.scheme.map(Scheme::margin) == Some(Margin::LettersBefore)
        });
        let head = match may_have_code {
            true => Head::undamaged,
            false => Head::as_typed,
        };
        let mut found = Self::default();
        for row in rows.iter().filter(|row| !row.text.trim().is_empty()) {
            if header::is_tool_row(&row.text) {
                found.address = found.address.or(header::address(&row.text));
                if MseHeader::parse(&row.text).is_some() {
                    found.title.clone_from(&row.text);
                }
            } else if let Some(entry) = mlx::entry(row, true) {
                found.machine_code.push(entry);
            } else if let Some(head) = head(&row.text) {
                found.lines.push(head.entry(row));
            } else {
                found.left_out.push(row.clone());
            }
        }
        if found.len() > MAX_LINES {
            return Err(Cause::TooManyLines);
        }
        found.identify(declaration, style);
        Ok(found)
    }
}
