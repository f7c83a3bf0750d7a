//! From a file as someone saved it to rows of plain text.

mod encoding;
mod html;
mod typography;

pub use encoding::decode;
pub use typography::plain_characters;

use super::error::{Cause, Place};

/// The size of the largest text that is read. A whole scanned magazine has about one MiB.
pub const MAX_TEXT_LEN: usize = 16 << 20;

/// A longer row is prose, or a line that is far too long; either way its start shows that.
const LONGEST_ROW: usize = 8192;

/// Marks the character before it as underlined, which in print means SHIFT.
pub const UNDERLINE: char = '\u{332}';
/// Marks the character before it as overlined, which in print means the Commodore key.
pub const OVERLINE: char = '\u{305}';

/// One row of the page, without trailing spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Where it starts in the file, from 1.
    pub number: usize,
    pub text: String,
}

impl Row {
    pub fn start(&self) -> Place {
        Place {
            row: self.number,
            column: 1,
        }
    }
}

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
    let mut rows = if html::is_html(&text) {
        html::rows(&text)
    } else {
        let rows = text.split(['\n', '\u{85}', '\u{2028}', '\u{2029}']);
        (1..)
            .zip(rows)
            .map(|(number, text)| Row {
                number,
                text: text.to_owned(),
            })
            .collect()
    };
    for row in &mut rows {
        row.text.truncate(row.text.trim_end().len());
        if row.text.len() > LONGEST_ROW {
            row.text.truncate(row.text.floor_char_boundary(LONGEST_ROW));
            row.text.push('…');
        }
        typography::simplify(&mut row.text);
    }
    // However many blank rows there are, one says as much.
    rows.dedup_by(|row, previous| row.text.is_empty() && previous.text.is_empty());
    Ok(rows)
}

/// Whether [`rows`] would change this row.
pub fn is_typeset(row: &str) -> bool {
    let mut simple = row.to_owned();
    typography::simplify(&mut simple);
    simple != row
}

/// `text` with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let is_directional = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| {
            if c.is_control() || is_directional(c) {
                '?'
            } else {
                c
            }
        })
        .collect()
}

/// The digit that a character is, or that a scanner most often mistakes for it.
pub fn digit_like(character: char) -> Option<u32> {
    match character {
        'O' | 'o' | 'Q' | 'D' | '@' | 'Ø' | 'ø' | '©' | '®' => Some(0),
        'I' | 'l' | 'i' | '|' | '!' | ']' | 'L' => Some(1),
        'Z' | 'z' => Some(2),
        'S' | 's' | '$' | '§' => Some(5),
        'G' | 'b' | 'é' => Some(6),
        'B' => Some(8),
        'g' | 'q' => Some(9),
        _ => character.to_digit(10),
    }
}

/// The fewest characters to add, drop or change to get from one word to the other.
pub fn edit_distance(from: &str, to: &str) -> usize {
    let mut distances: Vec<usize> = (0..=to.chars().count()).collect();
    for (row, a) in from.chars().enumerate() {
        let mut diagonal = std::mem::replace(&mut distances[0], row + 1);
        for (column, b) in to.chars().enumerate() {
            let changed = diagonal + usize::from(a != b);
            diagonal = distances[column + 1];
            distances[column + 1] = changed.min(diagonal + 1).min(distances[column] + 1);
        }
    }
    distances[distances.len() - 1]
}
