//! Files that are named as programs, and are something else.

use super::scan::starts_line;
use super::text::{decode, is_html};

/// Whether text is what a server sends in place of a file: a web page, or one row of complaint.
pub fn is_failed_download(bytes: &[u8]) -> bool {
    let Ok(text) = decode(bytes) else {
        return false;
    };
    let text = text.trim();
    is_html(text) || !text.contains(['\n', '\r']) && !starts_line(text)
}
