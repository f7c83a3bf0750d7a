//! What the reader of pictures uses of this module, and what it asks about its rows.

#[cfg(feature = "pictures")]
pub use super::checksum::Margin;
pub use super::extract::mlx;
#[cfg(feature = "pictures")]
pub use super::extract::{Entry, Found, choose, is_caption};
#[cfg(feature = "pictures")]
pub use super::glyph::{Cost, Glyph, JUNK, NOTHING, OPEN_KEY, Sight, line_numbers, spell};
pub use super::text::Row;

use super::characters::digit_like;
use super::notation::{Style, expand};
use super::syntax;
use crate::basic::tokens::token;

/// Whether `text` begins as a statement does.
pub fn is_statement(text: &str) -> bool {
    /// Prose stumbles within this many bytes.
    const ENOUGH: usize = 4;
    let stored = expand(text, Style::Compute).stored();
    let is_name = stored.first().is_some_and(u8::is_ascii_uppercase);
    let is_keyword = |&byte: &u8| syntax::starts_statement(byte) || byte == b':';
    let fault = syntax::first_fault(&stored).map_or(usize::MAX, |fault| fault.0);
    match stored.iter().position(|&byte| byte == token::EQUAL) {
        Some(assignment) if is_name => {
            fault > assignment && !stored[..assignment].trim_ascii().contains(&b' ')
        }
        _ => stored.first().is_some_and(is_keyword) && fault >= ENOUGH.min(stored.len()),
    }
}

/// Whether a row starts with a line number and a statement, or is machine code for MLX.
pub fn starts_line(row: &str) -> bool {
    const LONGEST_NUMBER: usize = 5;
    let is_numbered = |row: &str| {
        let word = row.split(' ').next().unwrap_or_default();
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        let is_misread = word.chars().all(|c| digit_like(c).is_some())
            && word.contains(|c: char| c.is_ascii_digit());
        let length = if is_misread { word.len() } else { digits };
        (1..=LONGEST_NUMBER).contains(&length) && is_statement(row[length..].trim_start())
    };
    let row = row.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
    let after_code = row.split_once(' ').filter(|(code, _)| {
        code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_alphanumeric())
    });
    let as_row = Row {
        number: 0,
        text: row.to_owned(),
    };
    is_numbered(row)
        || after_code.is_some_and(|(_, rest)| is_numbered(rest))
        || mlx::entry(&as_row, false).is_some()
}

/// Whether BASIC would accept the text of a line.
#[cfg(feature = "pictures")]
pub fn parses(text: &str) -> bool {
    syntax::first_fault(&expand(text, Style::Ahoy).stored()).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbered_statements_start_lines() {
        for row in [
            "10 PRINT\"HI",
            "•2O0 A$(I)=B$",
            "FA 20 GOTO 10",
            "5FORI=1TO9",
            "190 : NEXT",
        ] {
            assert!(starts_line(row), "{row}");
        }
    }

    #[test]
    fn prose_and_assembly_do_not() {
        for row in [
            "64 OR VIC",
            "12288 LDY # 0",
            "4. FOR V=1",
            "10 THEN 200",
            "20 TIMES A=B",
            "1984",
        ] {
            assert!(!starts_line(row), "{row}");
        }
    }
}
