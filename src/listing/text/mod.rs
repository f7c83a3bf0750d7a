//! From a file as someone saved it to rows of plain text.

mod charset;
mod encoding;
mod html;
mod typography;

pub use charset::Encoding;
pub use encoding::{decode, document_kind};
pub use html::is_html;
pub use typography::plain_characters;

use super::error::{Cause, Place};

/// The size of the largest text that is read. A whole scanned magazine has about one MiB.
pub const MAX_TEXT_LEN: usize = 16 << 20;

/// The most rows that a text may have, blank ones aside. A thick book has 25,000.
pub const MAX_ROWS: usize = 500_000;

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

    /// The place of `part`, which is a slice of its text.
    pub fn place_of(&self, part: &str) -> Place {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let before = self.text.get(..offset).unwrap_or_default();
        Place {
            row: self.number,
            column: before.chars().count() + 1,
        }
    }
}

/// The rows of a text so far. Beyond the limit they are only counted.
#[derive(Default)]
struct Rows {
    rows: Vec<Row>,
    filled: usize,
}

impl Rows {
    fn push(&mut self, number: usize, text: &str) {
        let text = text.trim_end();
        self.filled += usize::from(!text.is_empty());
        // However many blank rows there are, one says as much.
        let is_blank_again =
            text.is_empty() && self.rows.last().is_some_and(|row| row.text.is_empty());
        if self.filled <= MAX_ROWS && !is_blank_again {
            let text = text.to_owned();
            self.rows.push(Row { number, text });
        }
    }

    fn finish(mut self) -> Result<Vec<Row>, Cause> {
        if self.filled > MAX_ROWS {
            return Err(Cause::TooManyRows);
        }
        for row in &mut self.rows {
            if row.text.len() > LONGEST_ROW {
                row.text.truncate(row.text.floor_char_boundary(LONGEST_ROW));
                row.text.push('…');
            }
            typography::simplify(&mut row.text);
        }
        Ok(self.rows)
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

/// The number that a word is, with look-alikes taken for digits. Two ones may have merged.
pub fn number_like(word: &str) -> Option<u32> {
    let append = |number: u32, digit: u32| number.saturating_mul(10).saturating_add(digit);
    let read = |number, character| match character {
        'H' => Some(append(append(number, 1), 1)),
        _ => Some(append(number, digit_like(character)?)),
    };
    word.chars().try_fold(0, read).filter(|_| !word.is_empty())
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
