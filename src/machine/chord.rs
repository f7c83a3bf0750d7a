//! Which keys type a PETSCII code.

use super::Key;
use crate::petscii::control::{DELETE, DOWN, F1, F2, F3, F5, F7, HOME, RETURN, RIGHT, STOP};
use crate::petscii::{self, LEFT_ARROW, POUND, SHIFT, UP_ARROW};

/// A key that only changes what others give.
const MODIFIER: u8 = 0;
/// What each key gives alone, in the order of the matrix.
const PLAIN: [[u8; 8]; 8] = [
    [DELETE, RETURN, RIGHT, F7, F1, F3, F5, DOWN],
    [b'3', b'W', b'A', b'4', b'Z', b'S', b'E', MODIFIER],
    *b"5RD6CFTX",
    *b"7YG8BHUV",
    *b"9IJ0MKON",
    *b"+PL-.:@,",
    [POUND, b'*', b';', HOME, MODIFIER, b'=', UP_ARROW, b'/'],
    [b'1', LEFT_ARROW, MODIFIER, b'2', b' ', MODIFIER, b'Q', STOP],
];

/// The key that types `code`, and the one that must be held with it.
pub fn chord(code: u8) -> Option<(Key, Option<Key>)> {
    let key_that = |gives: fn(u8) -> Option<u8>| {
        let mut keys = Key::ALL.into_iter().zip(PLAIN.into_iter().flatten());
        keys.find(|&(_, plain)| plain != MODIFIER && gives(plain) == Some(code))
    };
    let with = |modifier, gives| key_that(gives).map(|(key, _)| (key, modifier));
    with(None, Some)
        .or_else(|| with(Some(Key::LeftShift), shifted))
        .or_else(|| with(Some(Key::Commodore), petscii::with_commodore))
        .or_else(|| with(Some(Key::Control), petscii::with_control))
}

fn shifted(plain: u8) -> Option<u8> {
    match plain {
        b'1'..=b'9' => Some(plain - b'1' + b'!'),
        b',' => Some(b'<'),
        b'.' => Some(b'>'),
        b'/' => Some(b'?'),
        b':' => Some(b'['),
        b';' => Some(b']'),
        F1 | F3 | F5 | F7 => Some(plain - F1 + F2),
        DELETE | RETURN | RIGHT | DOWN | HOME | STOP => Some(plain | SHIFT),
        _ => petscii::with_shift(plain),
    }
}
