//! From a file as someone saved it to rows of plain text.

mod encoding;
mod html;
mod row;

pub use encoding::{decode, document_kind};
pub use html::is_html;
pub use row::Row;

use super::error::Cause;
use super::limits::MAX_TEXT_LEN;
use row::Rows;

/// Splits a file into rows, undoing what editors, browsers and word processors do to text.
pub fn rows(bytes: &[u8]) -> Result<Vec<Row>, Cause> {
    if bytes.len() > MAX_TEXT_LEN {
        return Err(Cause::TooLarge);
    }
    let mut text = encoding::decode(bytes)?;
    if text.contains('\r') {
        text = text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .into();
    }
    match html::is_html(&text) {
        true => html::rows(&text).finish(),
        false => numbered(text.split(['\n', '\u{85}', '\u{2028}', '\u{2029}'])),
    }
}

/// The same for rows that have been parted already.
pub fn numbered<'a>(texts: impl Iterator<Item = &'a str>) -> Result<Vec<Row>, Cause> {
    let mut rows = Rows::default();
    for (number, text) in (1..).zip(texts) {
        rows.push(number, text);
    }
    rows.finish()
}
