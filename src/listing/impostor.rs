//! Files that are named as programs, and are something else.

use super::characters::Encoding;
use super::scan::starts_line;
use super::text::{decode, document_kind, is_html};

/// Whether `bytes` are text or a document beyond doubt, whatever their file is called.
pub fn is_no_program(bytes: &[u8]) -> bool {
    /// Machine code that is shorter may well be all letters and signs.
    const SHORTEST: usize = 5;
    let is_plain = |text: &str| {
        text.chars()
            .all(|c| !c.is_control() || c.is_ascii_whitespace())
    };
    let is_text = match (Encoding::marked(bytes), str::from_utf8(bytes)) {
        (Some((encoding, text)), _) => is_plain(&encoding.decode(text)),
        (None, Ok(text)) => is_plain(text),
        // A web page in an older encoding.
        _ => {
            bytes.trim_ascii_start().starts_with(b"<") && is_plain(&String::from_utf8_lossy(bytes))
        }
    };
    is_text && bytes.len() >= SHORTEST || document_kind(bytes).is_some()
}

#[cfg(feature = "cli")]
pub fn begins_as_listing(bytes: &[u8]) -> bool {
    let first_row = |text: &str| {
        text.trim_start()
            .split(['\n', '\r'])
            .next()
            .is_some_and(starts_line)
    };
    is_no_program(bytes) && decode(bytes).is_ok_and(|text| first_row(&text))
}

/// Whether text is what a server sends in place of a file: a web page, or one row of complaint.
pub fn is_failed_download(bytes: &[u8]) -> bool {
    let Ok(text) = decode(bytes) else {
        return false;
    };
    let text = text.trim();
    is_html(text) || !text.contains(['\n', '\r']) && !starts_line(text)
}
