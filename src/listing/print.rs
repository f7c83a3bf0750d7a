//! From a program, or a listing that has been read, back to text.

use std::fmt::Display;

use super::checksum::{Margin, Scheme, Summed};
use super::document::{Listing, Options};
use super::extract::header::{self, Declaration};
use super::extract::mlx::Format;
use super::extract::split_code;
use super::line::Line;
use super::link::linked_lines;
use super::notation::{SPACE_ITEM, Style, expand, item_at, spell_stored};
use super::unknown_codes::UnknownCodes;
use crate::basic::tokens::{Dialect, MAX_LINE_NUMBER};
use crate::media::Prg;
use crate::petscii::QUOTE;
use crate::program_text::{END_MARK, LONGEST_TEXT, PROGRAM_AREA};

/// One very long line does not push a column of codes further out than this.
const WIDEST_COLUMN: usize = 160;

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
    fn rows(self, number: impl Display, text: &str, code: Option<&str>) -> String {
        /// Checksums at the right stand in one column when the lines are not cut.
        const USUAL_WIDTH: usize = 40;
        let code =
            (self.scheme.zip(code)).map(|(scheme, code)| (scheme.margin(), scheme.framed(code)));
        self.rows_beside(number, text, code, self.width.unwrap_or(USUAL_WIDTH))
    }

    /// The same with any code, which keeps to the right of `edge` if it follows the line.
    fn rows_beside(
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
            if piece == " "
                && !fits(
                    column
                        + 1
                        + pieces.peek().map_or(0, |&next| {
                            length(if next == " " { SPACE_ITEM } else { next })
                        }),
                )
            {
                piece = SPACE_ITEM;
            }
            if !fits(column + length(piece)) && column > indentation {
                rows += &format!("\n{:indentation$}", "");
                column = indentation;
                piece = if piece == " " { SPACE_ITEM } else { piece };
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

/// A program as text that reads back as the same bytes. Whatever is not well-formed BASIC
/// follows the lines as rows for MLX.
pub fn print(prg: &Prg, layout: Layout) -> String {
    let Layout { style, scheme, .. } = layout;
    let dialect = layout.dialect.unwrap_or_else(|| dialect_of(prg));
    let (mut text, mut end, mut previous, mut starts_quoted) = (String::new(), 0, None, false);
    for line in linked_lines(prg) {
        let (number, stored, next) = (line.header.number, line.text, line.end);
        // Text cannot say that the end mark is lacking, so such a last line goes as machine code.
        let is_unmarked = next == prg.bytes.len();
        if is_unmarked
            || previous >= Some(number)
            || number > MAX_LINE_NUMBER
            || !(1..=LONGEST_TEXT).contains(&stored.len())
        {
            break;
        }
        let spelled = spell_stored(stored, style, dialect);
        let typed = &expand(&spelled, style).bytes;
        let code = scheme.map(|scheme| {
            scheme.code(scheme.sum(Summed {
                number,
                typed,
                stored,
                starts_quoted,
            }))
        });
        text += &layout.rows(number, &spelled, code.as_deref());
        starts_quoted ^= stored.iter().filter(|&&byte| byte == QUOTE).count() % 2 == 1;
        (end, previous) = (next, Some(number));
    }
    let rest = &prg.bytes[end..];
    if end == 0 || rest != END_MARK {
        text += &machine_code(prg, end);
    }
    if style == Style::Tok64 && end > 0 {
        text = header::framed_for_tok64(&text);
    }
    if prg.address != PROGRAM_AREA && end > 0 || prg.bytes.is_empty() {
        text.insert_str(0, &(header::address_row(prg.address) + "\n"));
    }
    let reads_back = |mut listing: Listing| {
        let is_intact =
            listing.scheme == scheme.filter(|_| end > 0) && listing.ensure_undamaged().is_ok();
        is_intact && {
            listing.repair(|_, _| ());
            listing.to_prg().as_ref() == Ok(prg)
        }
    };
    if !Listing::read(text.as_bytes(), "", &Options::default()).is_ok_and(reads_back) {
        text.insert_str(
            0,
            &format!(
                "{}\n",
                Declaration {
                    style,
                    scheme,
                    dialect
                }
            ),
        );
    }
    text
}

/// A VIC-20 shares its addresses with later machines, so their tokens must be there too.
pub(super) fn dialect_of(prg: &Prg) -> Dialect {
    let is_used = |dialect: &Dialect| {
        linked_lines(prg).map(|line| line.text).any(|stored| {
            Dialect::V2.first_fault(stored).is_some() && dialect.first_fault(stored).is_none()
        })
    };
    Dialect::loading_at(prg.address)
        .filter(is_used)
        .unwrap_or_default()
}

/// The bytes from `start` on, as rows for MLX.
fn machine_code(prg: &Prg, start: usize) -> String {
    let format = Format::Mlx;
    let addresses = (prg.address..=u16::MAX)
        .skip(start)
        .step_by(format.row_len().into());
    let rows = addresses.zip(prg.bytes[start..].chunks(format.row_len().into()));
    rows.map(|(address, bytes)| {
        let code = format.spell_byte(format.sum(address, bytes));
        format.row(address, &format.spell(bytes), &code)
    })
    .collect()
}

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

    pub(super) fn text_with(&self, unknown_codes: Option<&UnknownCodes>) -> String {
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
