//! Which C64 keys a host key or a character stands for.

use crate::firmware::font::character_rom;
use crate::machine::{Key, chord};
use crate::model::Family;
use crate::petscii::{self, Charset, Position};
use crate::player::event::{Place, key_name};

/// Something that a key can hold down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Switch {
    Key(Key),
    /// A key of a PET's that stands for none of the C64's.
    At(Position),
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
    pub fn of_code(code: u8) -> Option<Self> {
        let (key, modifier) = chord(code)?;
        Some(Self {
            switch: Switch::Key(key),
            modifiers: modifier.map(Switch::Key).into_iter().collect(),
        })
    }

    pub fn plain(switch: Switch) -> Self {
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
    pub alt_gr: bool,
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

/// What is printed on a key for `code`: the character, and its rows of pixels.
pub fn glyph(code: u8) -> Option<(char, [u8; 8])> {
    let glyphs = character_rom(Family::C64).as_chunks().0;
    let character = petscii::to_char(code, Charset::Upper)?;
    Some((
        character,
        glyphs[usize::from(petscii::to_screen_code(code))],
    ))
}

/// The typing layout: the stroke that gives what the host's key says on it.
pub fn typing(key: Option<Place>, character: Option<char>, held: Modifiers) -> Option<Stroke> {
    let with = |switch, modifier| Stroke {
        switch,
        modifiers: vec![modifier],
    };
    match key {
        Some(Place::Tab) if held.shift => return Some(with(COMMODORE, SHIFT)),
        Some(Place::ShiftLeft | Place::ShiftRight) if held.commodore => {
            return Some(with(SHIFT, COMMODORE));
        }
        Some(Place::PageUp) if held.run_stop => return Some(with(Switch::Restore, RUN_STOP)),
        _ => {}
    }
    let stroke = key
        .and_then(|key| named_key(key, held.shift))
        .or_else(|| symbol(character?, held.shift))
        .or_else(|| symbol(in_latin(key, character?, held)?, held.shift));
    if !held.control && !held.commodore {
        return stroke;
    }
    // The colours go by place. With Ctrl, some hosts make no character at all.
    let cap = key.and_then(|key| american(key, false));
    let stroke = stroke.filter(|_| !cap.is_some_and(|cap| cap.is_ascii_digit()));
    let switch = stroke.or_else(|| symbol(cap?, false))?.switch;
    Some(with(switch, if held.control { CONTROL } else { COMMODORE }))
}

/// In a layout for another alphabet, a key stands for the American one in its place.
pub fn in_latin(key: Option<Place>, character: char, held: Modifiers) -> Option<char> {
    const LAST_LATIN: char = '\u{2ff}';
    american(key?, held.shift).filter(|_| character > LAST_LATIN && !held.alt_gr)
}

/// What a key types on an American keyboard.
fn american(key: Place, shift: bool) -> Option<char> {
    const SHIFTED_DIGITS: &[u8; 10] = b")!@#$%^&*(";
    let caps = match key {
        Place::Backquote => *b"`~",
        Place::Minus => *b"-_",
        Place::Equal => *b"=+",
        Place::BracketLeft => *b"[{",
        Place::BracketRight => *b"]}",
        Place::Backslash => *b"\\|",
        Place::Semicolon => *b";:",
        Place::Quote => *b"'\"",
        Place::Comma => *b",<",
        Place::Period => *b".>",
        Place::Slash => *b"/?",
        Place::Space => *b"  ",
        _ => match *key_name(key).as_bytes() {
            [digit @ b'0'..=b'9'] => [digit, SHIFTED_DIGITS[usize::from(digit - b'0')]],
            [letter] => [letter.to_ascii_lowercase(), letter],
            _ => return None,
        },
    };
    Some(caps[usize::from(shift)].into())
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
fn named_key(key: Place, shift: bool) -> Option<Stroke> {
    use petscii::control::*;
    let (code, takes_shift) = match key {
        Place::PageUp => return Some(Stroke::plain(Switch::Restore)),
        Place::Escape => return Some(Stroke::plain(RUN_STOP).shifted_if(shift)),
        Place::F9 => return symbol('π', false),
        Place::Enter | Place::NumpadEnter => (RETURN, true),
        Place::Home => (HOME, true),
        Place::End => (petscii::POUND, true),
        Place::PageDown => (petscii::UP_ARROW, true),
        Place::Backspace | Place::Delete => (DELETE, false),
        Place::Insert => (INSERT, false),
        Place::ArrowUp => (UP, false),
        Place::ArrowDown => (DOWN, false),
        Place::ArrowLeft => (LEFT, false),
        Place::ArrowRight => (RIGHT, false),
        Place::F1 => (F1, true),
        Place::F2 => (F2, true),
        Place::F3 => (F3, true),
        Place::F4 => (F4, true),
        Place::F5 => (F5, true),
        Place::F6 => (F6, true),
        Place::F7 => (F7, true),
        Place::F8 => (F8, true),
        _ => return None,
    };
    Some(Stroke::of_code(code)?.shifted_if(shift && takes_shift))
}

/// The positional layout: the C64 key in the place of a key of an American keyboard.
pub fn positional(key: Place) -> Option<Stroke> {
    let cap = match key {
        Place::ShiftLeft => return Some(Stroke::plain(SHIFT)),
        Place::ShiftRight => return Some(Stroke::plain(Switch::Key(Key::RightShift))),
        Place::ControlLeft | Place::ControlRight => return Some(Stroke::plain(CONTROL)),
        Place::Tab => return Some(Stroke::plain(COMMODORE)),
        Place::Backquote => '←',
        Place::Minus => '+',
        Place::Equal => '-',
        Place::Insert => '£',
        Place::BracketLeft => '@',
        Place::BracketRight => '*',
        Place::Semicolon => ':',
        Place::Quote => ';',
        Place::Backslash => '=',
        _ => return named_key(key, false).or_else(|| symbol(american(key, false)?, false)),
    };
    symbol(cap, false)
}
