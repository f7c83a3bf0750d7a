//! Which keys type a PETSCII code.

use super::Key;
use crate::petscii::{Matrix, Position};

/// The C64's key that types `code`, and the one that must be held with it.
pub fn chord(code: u8) -> Option<(Key, Option<Key>)> {
    let key = |position: Position| Key::ALL[usize::from(position.number())];
    let (position, modifier) = Matrix::C64.chord(code)?;
    Some((key(position), modifier.map(key)))
}
