//! Setting a line on its rows, with its checksum.

use std::fmt::Display;

use crate::basic::tokens::Dialect;
use crate::listing::checksum::{Margin, Scheme};
use crate::listing::notation::{SPACE_ITEM, Style, item_at};

/// How to print a program.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    /// The notation.
    pub style: Style,
    /// The version of BASIC; by default that of the machine where programs load at this address.
    pub dialect: Option<Dialect>,
    /// The checksums to print with the lines.
    pub scheme: Option<Scheme>,
    /// The column at which to cut long lines.
    pub width: Option<usize>,
}

impl Layout {
    /// The widths that make sense.
    pub const WIDTHS: std::ops::RangeInclusive<u64> = 30..=1000;

    /// A line with its checksum, on as many rows as it takes.
    pub(super) fn rows(self, number: impl Display, text: &str, code: Option<&str>) -> String {
        /// Checksums at the right stand in one column when the lines are not cut.
        const USUAL_WIDTH: usize = 40;
        let code =
            (self.scheme.zip(code)).map(|(scheme, code)| (scheme.margin(), scheme.framed(code)));
        self.rows_beside(number, text, code, self.width.unwrap_or(USUAL_WIDTH))
    }

    /// The same with any code, which keeps to the right of `edge` if it follows the line.
    pub(super) fn rows_beside(
        self,
        number: impl Display,
        text: &str,
        code: Option<(Margin, String)>,
        edge: usize,
    ) -> String {
        let mut rows = match &code {
            Some((Margin::LettersBefore, code)) => format!("{code} {number} "),
            _ => format!("{number} "),
        };
        let indentation = rows.len();
        let mut column = indentation;
        let mut pieces = self.pieces(text).peekable();
        while let Some(mut piece) = pieces.next() {
            let length = |piece: &str| piece.chars().count();
            let fits = |end: usize| self.width.is_none_or(|width| end <= width);
            // A space could not be seen at either end of a row.
            let visible = |piece| if piece == " " { SPACE_ITEM } else { piece };
            let next_length = pieces.peek().map_or(0, |&next| length(visible(next)));
            if piece == " " && !fits(column + 1 + next_length) {
                piece = SPACE_ITEM;
            }
            if !fits(column + length(piece)) && column > indentation {
                rows += &format!("\n{:indentation$}", "");
                column = indentation;
                piece = visible(piece);
            }
            rows += piece;
            column += length(piece);
        }
        if let Some((_, code)) = code.filter(|(margin, _)| *margin != Margin::LettersBefore) {
            let gap = edge.saturating_sub(column) + 2;
            rows += &format!("{:gap$}{code}", "");
        }
        rows + "\n"
    }

    /// The parts of a text that are never cut: characters, and items in braces.
    fn pieces(self, mut text: &str) -> impl Iterator<Item = &str> {
        std::iter::from_fn(move || {
            let first = text.chars().next()?;
            let length = item_at(text, self.style).map_or(first.len_utf8(), |item| item.length);
            let piece;
            (piece, text) = text.split_at(length);
            Some(piece)
        })
    }
}
