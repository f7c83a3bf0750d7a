//! The Unicode characters that look like the C64's, some from Symbols for Legacy Computing.

use unicode_normalization::char::{compose, decompose_canonical};

use super::{LEFT_ARROW, PI, POUND, REVERSE, SHIFT, UP_ARROW};
use super::{control, from_screen_code, is_control, to_screen_code};

/// One of the two character sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Charset {
    /// Upper case and graphics, as at power-on.
    #[default]
    Upper,
    /// Lower and upper case.
    Lower,
}

const FIRST_GRAPHIC: u8 = 0x40;

/// The second half of the upper case set, by screen code.
#[rustfmt::skip]
const GRAPHICS: [char; 64] = [
    '─', '♠', '🭲', '🭸', '🭷', '🭶', '🭺', '🭱', '🭴', '╮', '╰', '╯', '🭼', '╲', '╱', '🭽',
    '🭾', '●', '🭻', '♥', '🭰', '╭', '╳', '○', '♣', '🭵', '♦', '┼', '🮌', '│', 'π', '◥',
    ' ', '▌', '▄', '▔', '▁', '▏', '▒', '▕', '🮏', '◤', '🮇', '├', '▗', '└', '┐', '▂',
    '┌', '┴', '┬', '┤', '▎', '▍', '🮈', '🮂', '🮃', '▃', '🭿', '▖', '▝', '┘', '▘', '▚',
];

/// The graphics that the lower case set draws differently, with their screen codes.
const LOWER_SET_GRAPHICS: [(u8, char); 4] = [(0x5e, '🮖'), (0x5f, '🮘'), (0x69, '🮙'), (0x7a, '✓')];

/// What a screen code looks like. Plain text has no reverse video, so that bit is ignored.
pub fn screen_code_to_char(screen_code: u8, charset: Charset) -> char {
    let code = screen_code & !REVERSE;
    if charset == Charset::Lower {
        match code {
            0x01..=0x1a => return char::from(b'a' + code - 1),
            0x41..=0x5a => return char::from(code),
            _ => {}
        }
        if let Some(&(_, graphic)) = LOWER_SET_GRAPHICS.iter().find(|entry| entry.0 == code) {
            return graphic;
        }
    }
    match from_screen_code(code) {
        POUND => '£',
        UP_ARROW => '↑',
        LEFT_ARROW => '←',
        ascii @ ..0x80 => char::from(ascii),
        _ => GRAPHICS[usize::from(code - FIRST_GRAPHIC)],
    }
}

/// What printing `code` draws; `None` for a control code.
pub fn to_char(code: u8, charset: Charset) -> Option<char> {
    (!is_control(code)).then(|| screen_code_to_char(to_screen_code(code), charset))
}

/// The code of the key for `character`. Letters of either case are unshifted keys, a newline is
/// RETURN, and `\`, `^` and `_` stand for `£`, `↑` and `←`, whose places they have in ASCII.
///
/// C64Studio saves text in the private characters of the C64 Pro fonts, which have each set by
/// PETSCII code from U+E000 and by screen code from U+EE00.
pub fn from_char(character: char) -> Option<u8> {
    match character {
        ' '..='_' | 'a'..='z' => u8::try_from(character.to_ascii_uppercase()).ok(),
        '\n' => Some(control::RETURN),
        '£' => Some(POUND),
        '↑' => Some(UP_ARROW),
        '←' => Some(LEFT_ARROW),
        'Π' | '𝜋' => Some(PI),
        '•' => from_char('●'),
        '━' => from_char('─'),
        '┃' => from_char('│'),
        '🮕' => from_char('▒'),
        '\u{e000}'..='\u{e1ff}' => Some(low_byte(character)),
        '\u{ee00}'..='\u{efff}' => key_listed_as(low_byte(character)),
        _ => (FIRST_GRAPHIC..)
            .zip(GRAPHICS)
            .chain(LOWER_SET_GRAPHICS)
            .find(|&(_, graphic)| graphic == character)
            .map(|(code, _)| from_screen_code(code)),
    }
}

fn low_byte(character: char) -> u8 {
    u32::from(character).to_le_bytes()[0]
}

/// The key that shows as `screen_code` between quotes, where reversed characters are control codes.
fn key_listed_as(screen_code: u8) -> Option<u8> {
    match screen_code {
        ..REVERSE => Some(from_screen_code(screen_code)),
        _ => (0..b' ')
            .flat_map(|code| [code, code | SHIFT])
            .find(|&code| to_screen_code(code) == screen_code),
    }
}

/// Joins accents to their letters. The crate's `nfc` would bring its tables for compatibility
/// forms, which are a twentieth of what the web site needs to play.
pub fn composed(text: &str) -> String {
    let mut joined = String::new();
    for character in text.chars() {
        decompose_canonical(character, |part| {
            let whole = joined
                .chars()
                .next_back()
                .and_then(|last| compose(last, part));
            if whole.is_some() {
                joined.pop();
            }
            joined.push(whole.unwrap_or(part));
        });
    }
    joined
}
