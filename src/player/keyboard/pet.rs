//! Which of a PET's keys stand for the C64's.

use super::keymap::{COMMODORE, CONTROL, SHIFT, Stroke, Switch};
use crate::machine::Key;
use crate::petscii::{Matrix, Modifier, Position};
use crate::player::event::{Place, key_name};

/// The graphics keyboard's top row, where others have the digits 1 to 9 and 0.
const SIGNS: &[u8; 10] = b")!\"#$%'&\\(";

/// The stroke that types on a PET what this one types on a C64.
pub fn typing(stroke: Stroke, matrix: Matrix) -> Option<Stroke> {
    let Switch::Key(key) = stroke.switch else {
        return None;
    };
    let modifier = [
        (SHIFT, Modifier::Shift),
        (CONTROL, Modifier::Control),
        (COMMODORE, Modifier::Commodore),
    ]
    .into_iter()
    .find_map(|(switch, modifier)| stroke.modifiers.contains(&switch).then_some(modifier));
    let code = Matrix::C64.types(key.position(Matrix::C64)?, modifier)?;
    let (position, shift) = matrix.chord(code)?;
    Some(Stroke {
        switch: switch_at(position, matrix),
        modifiers: shift.map(|_| SHIFT).into_iter().collect(),
    })
}

/// The keypad, and the top row of the graphics keyboard.
pub fn positional(key: Place, matrix: Matrix) -> Option<Switch> {
    let code = match (key, key_name(key).as_bytes()) {
        (Place::NumpadDecimal, _) => b'.',
        (Place::NumpadAdd, _) if matrix == Matrix::Graphics => b'+',
        (Place::NumpadSubtract, _) => b'-',
        (Place::NumpadMultiply, _) if matrix == Matrix::Graphics => b'*',
        (Place::NumpadDivide, _) => b'/',
        (_, &[digit @ b'0'..=b'9']) if matrix == Matrix::Graphics => {
            SIGNS[usize::from(digit - b'0')]
        }
        (_, name) => match *name.strip_prefix(b"Numpad")? {
            [digit] => digit,
            _ => return None,
        },
    };
    // The business keyboard's keypad is the keys that SHIFT does not change.
    let position = (matrix.positions())
        .filter(|&position| matrix.types(position, None) == Some(code))
        .max_by_key(|&position| matrix.types(position, Some(Modifier::Shift)) == Some(code))?;
    Some(switch_at(position, matrix))
}

/// By the C64's key where there is one, which a recording can name.
fn switch_at(position: Position, matrix: Matrix) -> Switch {
    let mut keys = Key::ALL.into_iter().map(|key| (key, key.position(matrix)));
    let key = keys.find(|&(_, place)| place == Some(position));
    key.map_or(Switch::At(position), |(key, _)| Switch::Key(key))
}
