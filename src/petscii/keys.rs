//! What each key gives, alone and with a modifier held. Listings, typed keys and the KERNAL's
//! tables all go by this.

use super::control::{
    BLUE, COLOUR_CODES, DELETE, DOWN, ESCAPE, F1, F2, F3, F5, F7, HOME, RETURN, REVERSE_OFF,
    REVERSE_ON, RIGHT, STOP,
};
use super::{LEFT_ARROW, PI, POUND, SHIFT, SHIFTED_SPACE, UP_ARROW};

// The keys that only change what others give stand as their bits in `SHFLAG`.
pub(super) const SHIFT_KEY: u8 = 1;
pub(super) const LOGO_KEY: u8 = 2;
pub(super) const CTRL_KEY: u8 = 4;

/// What each key gives alone, in the order of the matrix.
pub const PLAIN_CODES: [[u8; 8]; 8] = [
    [DELETE, RETURN, RIGHT, F7, F1, F3, F5, DOWN],
    [b'3', b'W', b'A', b'4', b'Z', b'S', b'E', SHIFT_KEY],
    *b"5RD6CFTX",
    *b"7YG8BHUV",
    *b"9IJ0MKON",
    *b"+PL-.:@,",
    [POUND, b'*', b';', HOME, SHIFT_KEY, b'=', UP_ARROW, b'/'],
    [b'1', LEFT_ARROW, CTRL_KEY, b'2', b' ', LOGO_KEY, b'Q', STOP],
];

/// The graphics on the left of the keys A to Z.
const COMMODORE_LETTERS: [u8; 26] = [
    176, 191, 188, 172, 177, 187, 165, 180, 162, 181, 161, 182, 167, 170, 185, 175, 171, 178, 174,
    163, 184, 190, 179, 189, 183, 173,
];

/// Whatever SHIFT makes of the key whose plain code is `key`: a sign, a control code or a graphic.
pub fn shifted(key: u8) -> Option<u8> {
    match key {
        b'1'..=b'9' => Some(key - b'1' + b'!'),
        b',' => Some(b'<'),
        b'.' => Some(b'>'),
        b'/' => Some(b'?'),
        b':' => Some(b'['),
        b';' => Some(b']'),
        F1 | F3 | F5 | F7 => Some(key - F1 + F2),
        DELETE | RETURN | RIGHT | DOWN | HOME | STOP => Some(key | SHIFT),
        _ => with_shift(key),
    }
}

/// The graphic that SHIFT gives with the key whose plain code is `key`.
pub fn with_shift(key: u8) -> Option<u8> {
    Some(match key {
        b'A'..=b'Z' => key | SHIFT,
        b'*' => 192,
        b'+' => 219,
        b'-' => 221,
        b'@' => 186,
        POUND => 169,
        b' ' => SHIFTED_SPACE,
        UP_ARROW => PI,
        _ => return None,
    })
}

/// The graphic or colour that the Commodore key gives with `key`.
pub fn with_commodore(key: u8) -> Option<u8> {
    Some(match key {
        b'A'..=b'Z' => COMMODORE_LETTERS[usize::from(key - b'A')],
        b'1'..=b'8' => COLOUR_CODES[usize::from(key - b'1') + 8],
        b'*' => 223,
        b'+' => 166,
        b'-' => 220,
        b'@' => 164,
        POUND => 168,
        b' ' => SHIFTED_SPACE,
        UP_ARROW => PI,
        _ => return None,
    })
}

/// The control code that CTRL gives with `key`.
pub fn with_control(key: u8) -> Option<u8> {
    Some(match key {
        b'@'..=UP_ARROW => key - b'@',
        b'1'..=b'8' => COLOUR_CODES[usize::from(key - b'1')],
        b'9' => REVERSE_ON,
        b'0' => REVERSE_OFF,
        b':' => ESCAPE,
        b';' => RIGHT,
        b'=' => BLUE,
        LEFT_ARROW => 6,
        _ => return None,
    })
}
