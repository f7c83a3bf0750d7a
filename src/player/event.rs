//! What a front end tells the player about the user's hands.

/// A key, by the name that its place has on an American keyboard.
pub use keyboard_types::Code as Place;

use super::picture::Point;
use crate::machine::Joystick;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// With what it types in the user's layout. A dead key types its sign.
    Press {
        key: Option<Place>,
        character: Option<char>,
    },
    Release(Place),
    /// A finger has come down on the key that types this PETSCII, or has left it.
    Touch(u8),
    Lift,
    /// The keyboard has gone to another window, and with it the releases to come.
    LostFocus,
    /// The mouse has moved to this point of the picture.
    Hover(Point),
    Click(Point),
    RightClick(Point),
    /// By so many notches, downwards.
    Scroll(isize),
    /// The state of a gamepad, by its number from 0.
    Pad(usize, Pad),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    pub stick: Joystick,
    /// Start or Select.
    pub menu: bool,
}

/// As the user knows it: `A` for `KeyA`.
pub fn key_name(key: Place) -> String {
    let name = key.to_string();
    let short = ["Key", "Digit", "Arrow", "Context"]
        .iter()
        .find_map(|kind| name.strip_prefix(kind));
    short.unwrap_or(&name).to_owned()
}
