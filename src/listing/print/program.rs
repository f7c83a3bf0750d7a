//! A program as text.

use super::layout::Layout;
use crate::basic::tokens::MAX_LINE_NUMBER;
use crate::listing::checksum::Summed;
use crate::listing::document::{Listing, Options};
use crate::listing::extract::header::{self, Declaration};
use crate::listing::extract::mlx::Format;
use crate::listing::notation::{Style, expand, spell_stored};
use crate::listing::prg::{dialect_of, linked_lines};
use crate::media::Prg;
use crate::petscii::QUOTE;
use crate::program_text::{END_MARK, LONGEST_TEXT, PROGRAM_AREA};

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
        let declaration = Declaration {
            style,
            scheme,
            dialect,
        };
        text.insert_str(0, &format!("{declaration}\n"));
    }
    text
}

/// The bytes from `start` on, as rows for MLX.
fn machine_code(prg: &Prg, start: usize) -> String {
    let format = Format::Mlx;
    let addresses = (prg.address..=u16::MAX)
        .skip(start)
        .step_by(format.row_len().into());
    let rows = addresses.zip(prg.bytes[start..].chunks(format.row_len().into()));
    rows.map(|(address, bytes)| {
        let code = format.code(address, bytes);
        format.row(address, &format.spell(bytes), &code)
    })
    .collect()
}
