//! What keys, joysticks and the mouse come to in the menu.

use crate::machine::Joystick;
use crate::player::event::Place;
use crate::player::picture::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// By so many items, downwards.
    Move(isize),
    Choose,
    Second,
    Back,
    Type(char),
    Erase,
    Hover(Point),
    Click(Point),
    RightClick(Point),
}

const PAGE: isize = 12;

impl Gesture {
    pub fn of_key(key: Place) -> Option<Self> {
        Some(match key {
            Place::ArrowUp => Self::Move(-1),
            Place::ArrowDown => Self::Move(1),
            Place::PageUp => Self::Move(-PAGE),
            Place::PageDown => Self::Move(PAGE),
            Place::Home => Self::Move(isize::MIN),
            Place::End => Self::Move(isize::MAX),
            Place::Enter | Place::NumpadEnter => Self::Choose,
            Place::ArrowRight | Place::Delete => Self::Second,
            Place::ArrowLeft | Place::Escape => Self::Back,
            Place::Backspace => Self::Erase,
            _ => return None,
        })
    }

    pub fn of_joystick(stick: Joystick) -> Option<Self> {
        let contacts = [
            (stick.fire, Self::Choose),
            (stick.up, Self::Move(-1)),
            (stick.down, Self::Move(1)),
            (stick.left, Self::Back),
            (stick.right, Self::Second),
        ];
        contacts
            .into_iter()
            .find_map(|(is_closed, gesture)| is_closed.then_some(gesture))
    }

    pub fn repeats(self) -> bool {
        matches!(self, Self::Move(_) | Self::Erase)
    }
}
