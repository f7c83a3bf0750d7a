//! Which keys type a PETSCII code.

use super::Key;
use crate::petscii::{self, PLAIN_CODES};

/// The key that types `code`, and the one that must be held with it.
pub fn chord(code: u8) -> Option<(Key, Option<Key>)> {
    let key_that = |gives: fn(u8) -> Option<u8>| {
        let mut keys = Key::ALL.into_iter().zip(PLAIN_CODES.into_iter().flatten());
        keys.find(|&(_, plain)| !petscii::is_modifier(plain) && gives(plain) == Some(code))
    };
    let with = |modifier, gives| key_that(gives).map(|(key, _)| (key, modifier));
    with(None, Some)
        .or_else(|| with(Some(Key::LeftShift), petscii::shifted))
        .or_else(|| with(Some(Key::Commodore), petscii::with_commodore))
        .or_else(|| with(Some(Key::Control), petscii::with_control))
}
