//! PETSCII, screen codes and Unicode.
//!
//! PETSCII is what the keyboard delivers and `PRINT` takes. Screen codes are what the video
//! matrix holds: indices into one of two character sets, with bit 7 for reverse video.

pub mod control;
mod keys;
mod matrix;
mod unicode;

pub use control::COLOUR_CODES;
pub use keys::{with_commodore, with_control, with_shift};
pub use matrix::{Matrix, Modifier, Position};
pub use unicode::{Charset, composed, from_char, screen_code_to_char, to_char};

/// `"`
pub const QUOTE: u8 = b'"';
/// `£`, where ASCII has the backslash.
pub const POUND: u8 = 92;
/// `↑`, where ASCII has the caret.
pub const UP_ARROW: u8 = 94;
/// `←`, where ASCII has the underscore.
pub const LEFT_ARROW: u8 = 95;
/// Looks like a space, but BASIC does not skip it.
pub const SHIFTED_SPACE: u8 = 160;
/// `π`, as the editor delivers it.
pub const PI: u8 = 255;
/// What SHIFT adds to a letter.
pub const SHIFT: u8 = 0x80;
/// The bit of a screen code that selects reverse video.
pub const REVERSE: u8 = 0x80;

/// Whether printing `code` does something in place of drawing a character.
pub const fn is_control(code: u8) -> bool {
    code & !SHIFT < b' '
}

/// The screen code that shows `code`. A control code gives the reversed character that stands
/// for it between quotes.
pub const fn to_screen_code(code: u8) -> u8 {
    match code {
        0x00..=0x1f => code | REVERSE,
        0x20..=0x3f => code,
        0x40..=0x5f | 0xa0..=0xbf => code - 0x40,
        0x60..=0x7f => code - 0x20,
        0x80..=0x9f => code + 0x40,
        0xc0..=0xfe => code - 0x80,
        PI => 0x5e,
    }
}

/// The code of the key that draws `screen_code`, reverse video aside.
pub const fn from_screen_code(screen_code: u8) -> u8 {
    match screen_code & !REVERSE {
        0x5e => PI,
        code @ 0x20..=0x3f => code,
        code @ 0x40..=0x5f => code + 0x80,
        code => code + 0x40,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_show_as_reversed_characters() {
        assert_eq!(
            to_screen_code(control::HOME),
            REVERSE | to_screen_code(b'S')
        );
        assert_eq!(
            to_screen_code(control::CLEAR),
            REVERSE | to_screen_code(b'S' | SHIFT)
        );
    }

    #[test]
    fn every_screen_code_has_a_key() {
        for code in 0..REVERSE {
            assert_eq!(to_screen_code(from_screen_code(code)), code);
        }
    }

    #[test]
    fn duplicate_codes_draw_the_same_shapes() {
        for (copy, original) in [(97, 193), (126, PI), (222, PI), (225, 161)] {
            assert_eq!(to_screen_code(copy), to_screen_code(original));
        }
    }

    #[test]
    fn every_visible_character_is_read_back_from_unicode() {
        for code in (0..REVERSE)
            .map(from_screen_code)
            .filter(|&code| code != SHIFTED_SPACE)
        {
            assert_eq!(
                to_char(code, Charset::Upper).and_then(from_char),
                Some(code)
            );
        }
    }

    #[test]
    fn the_lower_case_set_swaps_letters_for_graphics() {
        assert_eq!(to_char(b'A', Charset::Lower), Some('a'));
        assert_eq!(to_char(b'A' | SHIFT, Charset::Lower), Some('A'));
        assert_eq!(to_char(b'A' | SHIFT, Charset::Upper), Some('♠'));
        assert_eq!(to_char(control::RED, Charset::Upper), None);
    }

    #[test]
    fn modifiers_give_the_keyboard_codes() {
        assert_eq!(with_shift(b'Q'), Some(209));
        assert_eq!(with_shift(POUND), Some(169));
        assert_eq!(with_commodore(b'Z'), Some(173));
        assert_eq!(with_commodore(b'1'), Some(control::ORANGE));
        assert_eq!(with_control(b'9'), Some(control::REVERSE_ON));
        assert_eq!(with_control(b'N'), Some(control::LOWER_CASE));
    }
}
