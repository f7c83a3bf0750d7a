//! Whether a line can be typed into a machine's screen editor.

use crate::basic::tokens::token;
use crate::model::{Family, Model};
use crate::petscii::QUOTE;

/// The characters of the longest line that the screen editor takes.
pub fn longest_line(model: Model) -> usize {
    match model.family() {
        Family::Vic20 => 88,
        Family::C64 | Family::Pet => 80,
    }
}

/// The keys that a line takes at least: with no space after its number, and every keyword cut short.
pub fn fewest_keys(number: u16, stored: &[u8]) -> usize {
    let mut is_quoted = false;
    let keys = |&byte: &u8| {
        is_quoted ^= byte == QUOTE;
        match byte {
            token::PRINT | token::PLUS..=token::POWER | token::GREATER..=token::LESS => 1,
            token::END..=token::LAST_OF_BASIC_4 if !is_quoted => 2,
            _ => 1,
        }
    };
    number.to_string().len() + stored.iter().map(keys).sum::<usize>()
}
