//! Joins the window's two reports of a keystroke: the key that moved and the character it made.

use minifb::Key as HostKey;

/// One call from the window system.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    Down(HostKey),
    Up(HostKey),
    Character(char),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Keys that an American keyboard lacks, such as `ü` or `+`, come as a character alone.
    Press {
        key: Option<HostKey>,
        character: Option<char>,
    },
    Release(HostKey),
}

/// X11, Windows and macOS report the key before its character, and Wayland after it.
pub fn join(reports: &[Report]) -> Vec<Event> {
    let press = |key, character| Event::Press { key, character };
    let mut events = Vec::new();
    let mut rest = reports;
    while !rest.is_empty() {
        let (event, length) = match *rest {
            [Report::Down(key), Report::Character(character), ..]
            | [Report::Character(character), Report::Down(key), ..]
                if makes_a_character(key) =>
            {
                (press(Some(key), Some(character)), 2)
            }
            [Report::Down(key), ..] => (press(Some(key), None), 1),
            [Report::Character(character), ..] => (press(None, Some(character)), 1),
            [Report::Up(key), ..] => (Event::Release(key), 1),
            [] => break,
        };
        events.push(event);
        rest = &rest[length..];
    }
    events
}

/// Goes by the order in which minifb lists its keys.
fn makes_a_character(key: HostKey) -> bool {
    use HostKey::*;
    [
        Key0..=Z,
        Apostrophe..=Slash,
        Space..=Space,
        NumPad0..=NumPadPlus,
    ]
    .iter()
    .any(|keys| keys.contains(&key))
}

#[cfg(test)]
mod tests {
    use super::HostKey::{A, Enter, LeftShift, Slash};
    use super::Report::{Character, Down};
    use super::*;

    fn press(key: impl Into<Option<HostKey>>, character: impl Into<Option<char>>) -> Event {
        Event::Press {
            key: key.into(),
            character: character.into(),
        }
    }

    #[test]
    fn either_order_gives_the_same_events() {
        let expected = [press(LeftShift, None), press(A, 'A'), press(Slash, '?')];
        let [a, question] = ['A', '?'].map(Character);
        let x11 = [Down(LeftShift), Down(A), a, Down(Slash), question];
        let wayland = [Down(LeftShift), a, Down(A), question, Down(Slash)];
        assert_eq!(join(&x11), expected);
        assert_eq!(join(&wayland), expected);
    }

    #[test]
    fn a_character_without_a_key_stands_alone() {
        assert_eq!(
            join(&[Down(Enter), Character('+'), Down(Enter)]),
            [press(Enter, None), press(None, '+'), press(Enter, None)]
        );
    }
}
