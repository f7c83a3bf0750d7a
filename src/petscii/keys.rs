//! What a key gives with a modifier held, as listings spell it: "SHIFT and A".

use super::control::{COLOUR_CODES, REVERSE_OFF, REVERSE_ON};
use super::{LEFT_ARROW, PI, POUND, SHIFT, SHIFTED_SPACE, UP_ARROW};

/// The graphics on the left of the keys A to Z.
const COMMODORE_LETTERS: [u8; 26] = [
    176, 191, 188, 172, 177, 187, 165, 180, 162, 181, 161, 182, 167, 170, 185, 175, 171, 178, 174,
    163, 184, 190, 179, 189, 183, 173,
];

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
        b':' => 27,
        b';' => 29,
        b'=' => 31,
        LEFT_ARROW => 6,
        _ => return None,
    })
}
