//! Which C64 keys a host key or a character stands for.

use minifb::Key as HostKey;

use crate::machine::{Key, chord};
use crate::petscii;

/// Something that a key can hold down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    Key(Key),
    /// It is wired to the NMI line, not to the matrix.
    Restore,
}

pub const SHIFT: Switch = Switch::Key(Key::LeftShift);
pub const CONTROL: Switch = Switch::Key(Key::Control);
pub const COMMODORE: Switch = Switch::Key(Key::Commodore);
pub const RUN_STOP: Switch = Switch::Key(Key::RunStop);

/// A key, and the keys to hold while it is pressed.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    pub switch: Switch,
    pub modifiers: Vec<Switch>,
}

impl Stroke {
    fn of_code(code: u8) -> Option<Self> {
        let (key, modifier) = chord(code)?;
        Some(Self {
            switch: Switch::Key(key),
            modifiers: modifier.map(Switch::Key).into_iter().collect(),
        })
    }

    fn plain(switch: Switch) -> Self {
        Self {
            switch,
            modifiers: Vec::new(),
        }
    }

    fn shifted_if(mut self, shift: bool) -> Self {
        if shift && !self.modifiers.contains(&SHIFT) {
            self.modifiers.push(SHIFT);
        }
        self
    }
}

/// The host's modifiers, by their meaning on the C64.
#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub shift: bool,
    pub control: bool,
    pub commodore: bool,
    pub run_stop: bool,
}

impl Modifiers {
    /// What programs see while no other key is down. SHIFT with Commodore is left out: that pair
    /// switches the character set, so it is typed as a stroke, once.
    pub fn alone(self) -> Vec<Switch> {
        [
            (self.shift && !self.commodore, SHIFT),
            (self.control, CONTROL),
            (self.commodore, COMMODORE),
        ]
        .into_iter()
        .filter_map(|(held, switch)| held.then_some(switch))
        .collect()
    }
}

/// The typing layout: the stroke that gives what the host's key says on it.
pub fn typing(key: Option<HostKey>, character: Option<char>, held: Modifiers) -> Option<Stroke> {
    let with = |switch, modifier| Stroke {
        switch,
        modifiers: vec![modifier],
    };
    match key {
        Some(HostKey::Tab) if held.shift => return Some(with(COMMODORE, SHIFT)),
        Some(HostKey::LeftShift | HostKey::RightShift) if held.commodore => {
            return Some(with(SHIFT, COMMODORE));
        }
        Some(HostKey::PageUp) if held.run_stop => return Some(with(Switch::Restore, RUN_STOP)),
        _ => {}
    }
    let stroke = key
        .and_then(|key| named_key(key, held.shift))
        .or_else(|| symbol(character?, held.shift));
    if !held.control && !held.commodore {
        return stroke;
    }
    // With Ctrl the host makes a control character or none, so the key has to tell.
    let code = key.and_then(letter_or_digit);
    let switch = stroke.or_else(|| Stroke::of_code(code?))?.switch;
    Some(with(switch, if held.control { CONTROL } else { COMMODORE }))
}

fn symbol(character: char, shift: bool) -> Option<Stroke> {
    let character = match character {
        '`' => '←',
        '~' => 'π',
        '|' => '│',
        _ if character.is_control() => return None,
        _ => character,
    };
    // Going by the Shift key and not the letter's case makes Caps Lock harmless.
    let stroke = Stroke::of_code(petscii::from_char(character)?)?;
    Some(stroke.shifted_if(shift && character.is_ascii_alphabetic()))
}

/// The keys that make no character on the host.
fn named_key(key: HostKey, shift: bool) -> Option<Stroke> {
    use petscii::control::*;
    let (code, takes_shift) = match key {
        HostKey::PageUp => return Some(Stroke::plain(Switch::Restore)),
        HostKey::Escape => return Some(Stroke::plain(RUN_STOP).shifted_if(shift)),
        HostKey::F9 => return symbol('π', false),
        HostKey::Enter | HostKey::NumPadEnter => (RETURN, true),
        HostKey::Home => (HOME, true),
        HostKey::End => (petscii::POUND, true),
        HostKey::PageDown => (petscii::UP_ARROW, true),
        HostKey::Backspace | HostKey::Delete => (DELETE, false),
        HostKey::Insert => (INSERT, false),
        HostKey::Up => (UP, false),
        HostKey::Down => (DOWN, false),
        HostKey::Left => (LEFT, false),
        HostKey::Right => (RIGHT, false),
        HostKey::F1 => (F1, true),
        HostKey::F2 => (F2, true),
        HostKey::F3 => (F3, true),
        HostKey::F4 => (F4, true),
        HostKey::F5 => (F5, true),
        HostKey::F6 => (F6, true),
        HostKey::F7 => (F7, true),
        HostKey::F8 => (F8, true),
        _ => return None,
    };
    Some(Stroke::of_code(code)?.shifted_if(shift && takes_shift))
}

/// minifb numbers the digits and letters as the digits of base 36.
fn letter_or_digit(key: HostKey) -> Option<u8> {
    petscii::from_char(char::from_digit(key as u32, 36)?)
}

/// The positional layout: the C64 key in the place of a key of an American keyboard.
pub fn positional(key: HostKey) -> Option<Stroke> {
    let cap = match key {
        HostKey::LeftShift => return Some(Stroke::plain(SHIFT)),
        HostKey::RightShift => return Some(Stroke::plain(Switch::Key(Key::RightShift))),
        HostKey::LeftCtrl | HostKey::RightCtrl => return Some(Stroke::plain(CONTROL)),
        HostKey::Tab => return Some(Stroke::plain(COMMODORE)),
        HostKey::Backquote => '←',
        HostKey::Minus => '+',
        HostKey::Equal => '-',
        HostKey::Insert => '£',
        HostKey::LeftBracket => '@',
        HostKey::RightBracket => '*',
        HostKey::Semicolon => ':',
        HostKey::Apostrophe => ';',
        HostKey::Backslash => '=',
        HostKey::Comma => ',',
        HostKey::Period => '.',
        HostKey::Slash => '/',
        HostKey::Space => ' ',
        _ => return named_key(key, false).or_else(|| Stroke::of_code(letter_or_digit(key)?)),
    };
    symbol(cap, false)
}
