//! A joystick on the host's keys.

use serde::{Deserialize, Serialize};

use super::event::Place;
use crate::machine::Joystick;

/// The keys for each contact of a joystick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct JoystickKeys {
    up: Vec<Place>,
    down: Vec<Place>,
    left: Vec<Place>,
    right: Vec<Place>,
    fire: Vec<Place>,
}

impl JoystickKeys {
    pub const CONTACTS: [&str; 5] = ["up", "down", "left", "right", "fire"];

    pub fn arrows() -> Self {
        Self {
            up: vec![Place::ArrowUp],
            down: vec![Place::ArrowDown],
            left: vec![Place::ArrowLeft],
            right: vec![Place::ArrowRight],
            fire: vec![Place::ControlLeft, Place::ControlRight],
        }
    }

    pub fn keypad() -> Self {
        Self {
            up: vec![Place::Numpad8, Place::Numpad7, Place::Numpad9],
            down: vec![Place::Numpad2, Place::Numpad1, Place::Numpad3],
            left: vec![Place::Numpad4, Place::Numpad7, Place::Numpad1],
            right: vec![Place::Numpad6, Place::Numpad9, Place::Numpad3],
            fire: vec![Place::Numpad0, Place::Numpad5],
        }
    }

    /// One key for each of the [`CONTACTS`](Self::CONTACTS).
    pub fn of(keys: [Place; 5]) -> Self {
        let [up, down, left, right, fire] = keys.map(|key| vec![key]);
        Self {
            up,
            down,
            left,
            right,
            fire,
        }
    }

    /// The first key for each of them.
    pub fn main_keys(&self) -> impl Iterator<Item = Place> {
        let Self {
            up,
            down,
            left,
            right,
            fire,
        } = self;
        [up, down, left, right, fire]
            .into_iter()
            .filter_map(|keys| keys.first().copied())
    }

    pub fn has(&self, key: Place) -> bool {
        self.position(&[key]) != Joystick::default()
    }

    /// A stick cannot lean both ways, so of two opposite keys the later in `held` wins.
    pub fn position(&self, held: &[Place]) -> Joystick {
        let latest = |keys: &[Place]| held.iter().rposition(|key| keys.contains(key));
        Joystick {
            up: latest(&self.up) > latest(&self.down),
            down: latest(&self.down) > latest(&self.up),
            left: latest(&self.left) > latest(&self.right),
            right: latest(&self.right) > latest(&self.left),
            fire: latest(&self.fire).is_some(),
        }
    }
}
