//! Joins minifb's two reports of a keystroke: the key that moved, and the characters that it made.

use std::sync::mpsc::{Receiver, Sender, channel};

use minifb::{InputCallback, Key, Window};
use unicode_normalization::char::decompose_canonical;

use super::keys::{AltKeys, makes_a_character, place};
use crate::player::{Event, Place};

/// macOS gives its arrows and function keys characters from here on.
const FIRST_PRIVATE_USE: char = '\u{e000}';
/// The combining marks of dead keys, and their signs.
const ACCENTS: [(char, char); 5] = [
    ('\u{300}', '`'),
    ('\u{301}', '\''),
    ('\u{302}', '^'),
    ('\u{303}', '~'),
    ('\u{308}', '"'),
];

/// One call from minifb, or what Windows has said beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Report {
    Down(Key),
    Up(Key),
    Character(char),
    #[cfg_attr(not(any(test, windows)), expect(dead_code))]
    Alt(AltKeys),
}

pub struct Reports {
    reports: Receiver<Report>,
    joiner: Joiner,
    had_focus: bool,
}

impl Reports {
    pub fn new(window: &mut Window, is_wayland: bool) -> Self {
        let (sender, reports) = channel();
        window.set_input_callback(Box::new(Reporter(sender)));
        Self {
            reports,
            joiner: Joiner {
                has_characters_first: is_wayland,
                ..Joiner::default()
            },
            had_focus: false,
        }
    }

    pub fn take_events(&mut self, window: &mut Window) -> Vec<Event> {
        let reports = self.reports.try_iter();
        #[cfg(windows)]
        let reports = reports.chain([Report::Alt(super::windows::alt_keys())]);
        let mut events = self.joiner.join(&Vec::from_iter(reports));
        // Gaining the focus counts too, since a window that takes another's place misses its releases.
        if std::mem::replace(&mut self.had_focus, window.is_active()) != self.had_focus {
            (self.joiner.alt, self.joiner.holds_control) = (AltKeys::Neither, false);
            events.insert(
                if self.had_focus { 0 } else { events.len() },
                Event::LostFocus,
            );
        }
        events
    }
}

/// Polling would miss a key that goes down and up between two frames.
struct Reporter(Sender<Report>);

impl InputCallback for Reporter {
    fn add_char(&mut self, code_point: u32) {
        if let Some(character) = char::from_u32(code_point) {
            self.0.send(Report::Character(character)).ok();
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        #[cfg(windows)]
        self.0.send(Report::Alt(super::windows::alt_keys())).ok();
        self.0
            .send(if down {
                Report::Down(key)
            } else {
                Report::Up(key)
            })
            .ok();
    }
}

#[derive(Default)]
struct Joiner {
    /// Wayland reports a character before its key, and the others after it.
    has_characters_first: bool,
    alt: AltKeys,
    holds_control: bool,
    /// The keys that have gone down with Cmd, whose releases macOS does not report.
    with_command: Option<Vec<Place>>,
    /// Whether the last key that should have made a character has made none.
    after_dead_key: bool,
}

impl Joiner {
    fn join(&mut self, mut reports: &[Report]) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some((&report, mut rest)) = reports.split_first() {
            match (report, rest.first()) {
                (Report::Character(character), Some(&Report::Down(key)))
                    if self.has_characters_first && makes_a_character(key) =>
                {
                    rest = &rest[1..];
                    self.press(Some(key), &[character], &mut events);
                }
                (Report::Character(character), _) => self.press(None, &[character], &mut events),
                (Report::Down(key), _) => {
                    let mut characters = Vec::new();
                    while let ([Report::Character(character), after @ ..], false) =
                        (rest, self.has_characters_first)
                    {
                        characters.push(*character);
                        rest = after;
                    }
                    self.press(Some(key), &characters, &mut events);
                }
                (Report::Up(key), _) => self.release(key, &mut events),
                (Report::Alt(alt), _) => self.change_alt(alt, &mut events),
            }
            reports = rest;
        }
        events
    }

    /// Windows says nothing of a dead key until the next, which then makes both signs, or one
    /// accented letter. The dead key's sign goes first, by itself. An input method may hide both keys.
    fn press(&mut self, key: Option<Key>, characters: &[char], events: &mut Vec<Event>) {
        let is_control = matches!(key, Some(Key::LeftCtrl | Key::RightCtrl));
        if is_control && self.alt == AltKeys::AltGr {
            return;
        }
        self.holds_control |= is_control;
        let mut characters = characters.to_vec();
        if let ([character], true) = (&characters[..], self.after_dead_key || key.is_none()) {
            characters = taken_apart(*character);
        }
        if key.is_none_or(makes_a_character) || !characters.is_empty() {
            let is_shortcut = self.holds_control || self.alt == AltKeys::Alt;
            self.after_dead_key = characters.is_empty() && !is_shortcut;
        }
        let is_text = |character: &char| !character.is_control() && *character < FIRST_PRIVATE_USE;
        let character = match characters.pop() {
            Some(letter @ '\u{1}'..='\u{1a}')
                if self.holds_control && key.is_some_and(makes_a_character) =>
            {
                Some(char::from(letter as u8 + b'`'))
            }
            last => last.filter(is_text),
        };
        let signs = characters.into_iter().filter(is_text);
        events.extend(signs.map(|sign| Event::Press {
            key: None,
            character: Some(plain(sign)),
        }));

        let key = key.and_then(place);
        match (key, &mut self.with_command) {
            (Some(Place::MetaLeft), _) if cfg!(target_os = "macos") => {
                _ = self.with_command.get_or_insert_default()
            }
            (Some(key), Some(keys)) if character.is_some() => keys.push(key),
            _ => {}
        }
        if key.is_some() || character.is_some() {
            events.push(Event::Press {
                key,
                character: character.map(plain),
            });
        }
    }

    fn release(&mut self, key: Key, events: &mut Vec<Event>) {
        self.holds_control &= !matches!(key, Key::LeftCtrl | Key::RightCtrl);
        if key == Key::LeftSuper {
            events.extend(
                self.with_command
                    .take()
                    .into_iter()
                    .flatten()
                    .map(Event::Release),
            );
        }
        events.extend(place(key).map(Event::Release));
    }

    fn change_alt(&mut self, alt: AltKeys, events: &mut Vec<Event>) {
        let key = |alt| match alt {
            AltKeys::Neither => None,
            AltKeys::Alt => Some(Place::AltLeft),
            AltKeys::AltGr => Some(Place::AltRight),
        };
        if alt == self.alt {
            return;
        }
        events.extend(key(std::mem::replace(&mut self.alt, alt)).map(Event::Release));
        if alt == AltKeys::AltGr && std::mem::take(&mut self.holds_control) {
            // AltGr's own Ctrl comes a moment before it.
            events.pop_if(|last| {
                matches!(
                    last,
                    Event::Press {
                        key: Some(Place::ControlLeft),
                        ..
                    }
                )
            });
            events.extend([Place::ControlLeft, Place::ControlRight].map(Event::Release));
        }
        events.extend(key(alt).map(|key| Event::Press {
            key: Some(key),
            character: None,
        }));
    }
}

/// An accent's sign and then its letter.
fn taken_apart(character: char) -> Vec<char> {
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    let sign = |mark| {
        ACCENTS
            .iter()
            .find_map(|&(accent, sign)| (accent == mark).then_some(sign))
    };
    match parts[..] {
        [letter, mark] => sign(mark).map_or(vec![character], |sign| vec![sign, letter]),
        _ => vec![character],
    }
}

/// The signs of two dead keys, as the C64 has them.
fn plain(sign: char) -> char {
    match sign {
        '´' => '\'',
        '¨' => '"',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::Key::{A, B, Backquote, Enter, LeftCtrl, LeftShift, P, Q, Slash};
    use super::Report::{Alt, Character, Down, Up};
    use super::*;

    /// Each event as `+Place` with any character, or `-Place`.
    fn joined(has_characters_first: bool, reports: &[Report]) -> String {
        let mut joiner = Joiner {
            has_characters_first,
            ..Joiner::default()
        };
        let spell = |event| match event {
            Event::Press { key, character } => format!(
                "+{}{}",
                key.map(|key| key.to_string()).unwrap_or_default(),
                String::from_iter(character)
            ),
            Event::Release(key) => format!("-{key}"),
            other => panic!("{other:?}"),
        };
        Vec::from_iter(joiner.join(reports).into_iter().map(spell)).join(" ")
    }

    #[test]
    fn either_order_gives_the_same_events() {
        let [a, question] = ['A', '?'].map(Character);
        let usual = [
            Down(LeftShift),
            Down(A),
            a,
            Down(Slash),
            question,
            Down(Enter),
            Character('\r'),
        ];
        let wayland = [
            Down(LeftShift),
            a,
            Down(A),
            question,
            Down(Slash),
            Down(Enter),
        ];
        assert_eq!(joined(false, &usual), "+ShiftLeft +KeyAA +Slash? +Enter");
        assert_eq!(joined(true, &wayland), joined(false, &usual));
        assert_eq!(joined(true, &[Character('+'), Down(Enter)]), "++ +Enter");
    }

    #[test]
    fn on_windows_a_dead_key_gives_its_sign_before_the_next_key() {
        for (next, events) in [
            (&[Down(A), Character('â')][..], "+^ +KeyAa"),
            (
                &[Down(LeftShift), Down(A), Character('Â')],
                "+ShiftLeft +^ +KeyAA",
            ),
            (&[Down(B), Character('^'), Character('b')], "+^ +KeyBb"),
            (&[Down(Enter), Character('´'), Character('\r')], "+' +Enter"),
        ] {
            let reports = [&[Down(Backquote), Up(Backquote)], next].concat();
            assert_eq!(
                joined(false, &reports),
                format!("+Backquote -Backquote {events}")
            );
        }
        assert_eq!(
            joined(false, &[Down(Key::Key2), Character('é')]),
            "+Digit2é"
        );
        assert_eq!(joined(false, &[Character('â')]), "+^ +a");
    }

    #[test]
    fn on_windows_alt_is_a_modifier_and_alt_gr_is_no_ctrl() {
        let [alt, alt_gr, neither] = [
            (true, false, false),
            (false, true, true),
            (false, false, true),
        ]
        .map(|(left, right, control)| Alt(AltKeys::of(left, right, control)));
        assert_eq!(
            joined(false, &[alt, Down(P), Character('p'), neither]),
            "+AltLeft +KeyPp -AltLeft"
        );
        assert_eq!(
            joined(
                false,
                &[
                    Down(LeftCtrl),
                    alt_gr,
                    Down(LeftCtrl),
                    Down(Q),
                    Character('@')
                ]
            ),
            "-ControlLeft -ControlRight +AltRight +KeyQ@"
        );
        assert_eq!(
            joined(false, &[Down(LeftCtrl), Down(Q), Character('\u{1}')]),
            "+ControlLeft +KeyQa"
        );
    }
}
