//! How scripts spell keys and joysticks.

use anyhow::{Context, Result, bail};

use crate::machine::{Joystick, Key, TapeKey};
use crate::petscii::{Matrix, Position};

/// In the order of [`Key::ALL`].
const KEY_NAMES: &str = "\
    delete return right f7 f1 f3 f5 down \
    3 w a 4 z s e shift \
    5 r d 6 c f t x \
    7 y g 8 b h u v \
    9 i j 0 m k o n \
    + p l - . : @ , \
    pound * ; home right-shift = up-arrow / \
    1 left-arrow ctrl 2 space commodore q stop";

fn named_keys() -> impl Iterator<Item = (&'static str, Key)> {
    KEY_NAMES.split(' ').zip(Key::ALL)
}

pub(super) fn key_name(key: Key) -> &'static str {
    KEY_NAMES.split(' ').nth(key as usize).unwrap_or_default()
}

pub(super) fn key_named(name: &str) -> Result<Key> {
    let (_, key) = named_keys()
        .find(|(other, _)| other.eq_ignore_ascii_case(name))
        .with_context(|| {
            let mut words: Vec<_> = KEY_NAMES.split(' ').filter(|name| name.len() > 1).collect();
            words.sort_unstable();
            format!(
                "`{name}` is not a key; keys are letters, digits, + - * / = . , : ; @, restore, {}",
                words.join(", ")
            )
        })?;
    Ok(key)
}

pub(super) fn position_name(position: Position) -> String {
    format!("row{}-bit{}", position.row(), position.column())
}

/// A place in the largest matrix, which is a PET's.
pub(super) fn position_named(name: &str) -> Option<Position> {
    (Matrix::Graphics.positions())
        .find(|&position| position_name(position).eq_ignore_ascii_case(name))
}

fn switches(joystick: &mut Joystick) -> [(&'static str, &mut bool); 5] {
    let Joystick {
        up,
        down,
        left,
        right,
        fire,
    } = joystick;
    [
        ("up", up),
        ("down", down),
        ("left", left),
        ("right", right),
        ("fire", fire),
    ]
}

/// A position such as `up fire`, or `centre`.
pub(super) fn joystick_name(mut joystick: Joystick) -> String {
    let closed: Vec<_> = switches(&mut joystick)
        .into_iter()
        .filter(|(_, closed)| **closed)
        .map(|(name, _)| name)
        .collect();
    if closed.is_empty() {
        "centre".into()
    } else {
        closed.join(" ")
    }
}

pub(super) fn joystick_named(names: &[&str]) -> Result<Joystick> {
    let mut joystick = Joystick::default();
    for &name in names
        .iter()
        .filter(|name| !["centre", "center"].contains(name))
    {
        match switches(&mut joystick)
            .into_iter()
            .find(|(other, _)| *other == name)
        {
            Some((_, closed)) => *closed = true,
            None => bail!("`{name}` is not up, down, left, right, fire or centre"),
        }
    }
    Ok(joystick)
}

const TAPE_KEYS: [(TapeKey, &str); 3] = [
    (TapeKey::Play, "play"),
    (TapeKey::Stop, "stop"),
    (TapeKey::Rewind, "rewind"),
];

pub fn tape_key_name(key: TapeKey) -> &'static str {
    TAPE_KEYS
        .iter()
        .find(|&&(own, _)| own == key)
        .map_or("", |&(_, name)| name)
}

pub fn tape_key_named(name: &str) -> Option<TapeKey> {
    TAPE_KEYS
        .iter()
        .find(|&&(_, own)| own == name)
        .map(|&(key, _)| key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_in_a_matrix_has_a_name() {
        for position in Matrix::Business.positions() {
            assert_eq!(position_named(&position_name(position)), Some(position));
        }
        assert_eq!(position_named("row7-bit4"), Some(Position::numbered(60)));
        assert_eq!(position_named("row10-bit0"), None);
    }

    #[test]
    fn every_key_has_a_name_of_its_own() {
        for key in Key::ALL {
            assert_eq!(key_named(key_name(key)).unwrap(), key);
        }
        assert_eq!(
            [Key::Delete, Key::Zero, Key::Slash, Key::RunStop].map(key_name),
            ["delete", "0", "/", "stop"]
        );
    }
}
