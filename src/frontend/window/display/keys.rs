//! minifb's names for keys, as places, and the Alt keys that it does not report on Windows.

use minifb::Key;

use crate::player::Place;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AltKeys {
    #[default]
    Neither,
    Alt,
    AltGr,
}

impl AltKeys {
    /// To Windows, AltGr is Ctrl with either Alt.
    #[cfg(any(test, windows))]
    pub fn of(left: bool, right: bool, control: bool) -> Self {
        match (left, right) {
            (false, false) => Self::Neither,
            (true, false) if !control => Self::Alt,
            _ => Self::AltGr,
        }
    }
}

/// On Windows and macOS minifb goes by place too. On Wayland it goes by the key's symbol.
pub fn place(key: Key) -> Option<Place> {
    Some(match key {
        Key::Up => Place::ArrowUp,
        Key::Down => Place::ArrowDown,
        Key::Left => Place::ArrowLeft,
        Key::Right => Place::ArrowRight,
        Key::Apostrophe => Place::Quote,
        Key::LeftBracket => Place::BracketLeft,
        Key::RightBracket => Place::BracketRight,
        Key::Menu => Place::ContextMenu,
        Key::LeftShift => Place::ShiftLeft,
        Key::RightShift => Place::ShiftRight,
        Key::LeftCtrl => Place::ControlLeft,
        Key::RightCtrl => Place::ControlRight,
        Key::LeftAlt => Place::AltLeft,
        Key::RightAlt => Place::AltRight,
        Key::LeftSuper => Place::MetaLeft,
        Key::RightSuper => Place::MetaRight,
        Key::NumPadDot => Place::NumpadDecimal,
        Key::NumPadSlash => Place::NumpadDivide,
        Key::NumPadAsterisk => Place::NumpadMultiply,
        Key::NumPadMinus => Place::NumpadSubtract,
        Key::NumPadPlus => Place::NumpadAdd,
        _ if key <= Key::Key9 => format!("Digit{}", key as u8).parse().ok()?,
        _ if key <= Key::Z => format!("Key{key:?}").parse().ok()?,
        _ => format!("{key:?}")
            .replace("NumPad", "Numpad")
            .parse()
            .ok()?,
    })
}

/// Goes by the order in which minifb lists its keys.
pub fn makes_a_character(key: Key) -> bool {
    use Key::*;
    let ranges = [
        Key0..=Z,
        Apostrophe..=Slash,
        Space..=Space,
        NumPad0..=NumPadPlus,
    ];
    ranges.iter().any(|keys| keys.contains(&key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_family_of_keys_has_its_places() {
        let keys = [
            Key::Key0,
            Key::Key9,
            Key::A,
            Key::Z,
            Key::F12,
            Key::PageUp,
            Key::NumPad8,
            Key::NumPadEnter,
            Key::Unknown,
        ];
        let names = keys.map(|key| {
            place(key)
                .map(|place| place.to_string())
                .unwrap_or_default()
        });
        assert_eq!(
            names.join(" "),
            "Digit0 Digit9 KeyA KeyZ F12 PageUp Numpad8 NumpadEnter "
        );
    }
}
