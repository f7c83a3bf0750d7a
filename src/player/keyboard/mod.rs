//! From the host's keyboard to the machine's keys and joysticks, a frame at a time.

mod keymap;
mod pet;
#[cfg(test)]
mod tests;
mod typist;

use super::command::Command;
use super::event::Place;
use super::hotkeys::{self, MODIFIER};
use super::settings::{Layout, Plug, Settings};
use crate::machine::{ControlPort, Input, Joystick};
use crate::model::{Family, Model};
use crate::petscii::Matrix;
pub use keymap::glyph;
use keymap::{Modifiers, Stroke, Switch};
pub use typist::Conditions;
use typist::{SHORTEST_PRESS_FRAMES, Typist};

/// Holds a key that is touched, as a key of the host's holds any other.
const FINGER: Place = Place::Unidentified;
const PORTS: [ControlPort; 2] = [ControlPort::One, ControlPort::Two];

/// A key that works a joystick or a positional key. It stays until programs can have seen it.
struct Latched {
    key: Place,
    frames: u32,
}

/// Whom a key that goes down is for.
#[derive(Debug, PartialEq)]
pub enum Press {
    Hotkey(Command),
    /// The menu, or else the machine.
    Plain,
    /// It is one of the host's repeats, or meant for the desktop.
    Nobody,
}

#[derive(Default)]
pub struct Keyboard {
    settings: Settings,
    model: Model,
    host_keys: Vec<Place>,
    latched: Vec<Latched>,
    shift_lock: bool,
    typist: Typist,
    /// What has been typed during a paste.
    held_back: Option<Vec<Stroke>>,
    pads: [Joystick; 2],
    /// What the machine was last told.
    switches: Vec<Switch>,
    joysticks: [Joystick; 2],
}

impl Keyboard {
    pub fn configure(&mut self, settings: &Settings) {
        self.shift_lock &= settings.layout == Layout::Positional;
        self.settings = settings.clone();
    }

    /// Takes note of a key that goes down.
    pub fn press(&mut self, key: Option<Place>) -> Press {
        if let Some(key) = key {
            // The machine repeats keys itself.
            if self.holds(&[key]) {
                return Press::Nobody;
            }
            self.host_keys.push(key);
            if let Some(command) = self.hotkey(key) {
                return Press::Hotkey(command);
            }
        }
        match self.holds(&[MODIFIER.0, Place::MetaLeft, Place::MetaRight]) {
            true => Press::Nobody,
            false => Press::Plain,
        }
    }

    /// Gives a plain press to the machine.
    pub fn pass_on(&mut self, key: Option<Place>, character: Option<char>) {
        let is_positional = self.settings.layout == Layout::Positional && self.held_back.is_none();
        match key {
            Some(Place::CapsLock) if is_positional => self.shift_lock ^= true,
            Some(key) if is_positional || self.works_a_joystick(key) => {
                self.latched.push(Latched { key, frames: 0 });
            }
            _ => self.strike(keymap::typing(key, character, self.modifiers()), key),
        }
    }

    /// Holds the keys that type `code`, in either layout, until the finger is lifted.
    pub fn touch(&mut self, code: u8) {
        self.strike(Stroke::of_code(code), Some(FINGER));
    }

    pub fn lift(&mut self) {
        self.typist.release(FINGER);
    }

    /// Types what `stroke` would type on a C64.
    fn strike(&mut self, stroke: Option<Stroke>, held_by: Option<Place>) {
        let stroke = match self.pet_matrix() {
            Some(matrix) => stroke.and_then(|stroke| pet::typing(stroke, matrix)),
            None => stroke,
        };
        match (stroke, &mut self.held_back) {
            (Some(stroke), Some(held_back)) => held_back.push(stroke),
            (Some(stroke), None) => self.typist.press(stroke, held_by),
            (None, _) => {}
        }
    }

    /// The keyboard's matrix, if it is not laid out as the C64's.
    fn pet_matrix(&self) -> Option<Matrix> {
        (self.model.family() == Family::Pet).then(|| Matrix::of(self.model))
    }

    fn positional(&self, key: Place) -> Option<Stroke> {
        let own = self
            .pet_matrix()
            .and_then(|matrix| pet::positional(key, matrix));
        own.map(Stroke::plain).or_else(|| keymap::positional(key))
    }

    /// A PET has no socket, so there the keys go on typing.
    fn has_joysticks(&self) -> bool {
        self.settings.joystick != Plug::Out && self.pet_matrix().is_none()
    }

    pub fn release(&mut self, key: Place) {
        self.host_keys.retain(|&held| held != key);
        self.typist.release(key);
    }

    /// More gamepads than ports share them.
    pub fn set_pad(&mut self, number: usize, stick: Joystick) {
        self.pads[number % self.pads.len()] = stick;
    }

    /// While this is on, what is typed waits its turn.
    pub fn hold_back(&mut self, is_on: bool) {
        if is_on {
            self.held_back.get_or_insert_default();
        } else {
            for stroke in self.held_back.take().into_iter().flatten() {
                self.typist.press(stroke, None);
            }
        }
    }

    /// Whether all that was typed has been played, apart from what is held back.
    pub fn is_idle(&self) -> bool {
        self.typist.is_idle()
    }

    /// The Latin letter that a key stands for.
    pub fn letter(&self, key: Option<Place>, character: char) -> char {
        keymap::in_latin(key, character, self.modifiers()).unwrap_or(character)
    }

    /// Where this key alone would put a joystick that is plugged in.
    pub fn as_joystick(&self, key: Place) -> Option<Joystick> {
        let mut joysticks = self.settings.joysticks().into_iter();
        let joystick = joysticks.find(|keys| self.has_joysticks() && keys.has(key));
        joystick.map(|keys| keys.position(&[key]))
    }

    /// For when the window loses the focus, and with it the releases to come.
    pub fn release_all(&mut self) {
        self.lift();
        for key in std::mem::take(&mut self.host_keys) {
            self.typist.release(key);
        }
    }

    /// Drops what is typed but not yet played.
    pub fn forget_typing(&mut self) {
        self.typist = Typist::default();
        self.latched.clear();
        self.held_back = None;
    }

    /// Lets go of everything, in a machine that was replaced and may hold other keys than we think.
    pub fn start_afresh(&mut self, model: Model) -> Vec<Input> {
        self.model = model;
        self.forget_typing();
        self.switches.clear();
        self.joysticks = Default::default();
        let centred = PORTS.map(|port| Input::Joystick(port, Joystick::default()));
        [Input::ReleaseAll, Input::Restore(false)]
            .into_iter()
            .chain(centred)
            .collect()
    }

    fn hotkey(&self, key: Place) -> Option<Command> {
        let held = self.modifiers();
        let pastes = key == Place::KeyV && held.control || key == Place::Insert && held.shift;
        if pastes && self.settings.layout == Layout::Typing {
            return Some(Command::Paste);
        }
        hotkeys::command_of(key, self.holds(&[MODIFIER.0]))
    }

    pub fn holds(&self, any_of: &[Place]) -> bool {
        any_of.iter().any(|key| self.host_keys.contains(key))
    }

    fn modifiers(&self) -> Modifiers {
        let modifies = |keys: &[Place]| {
            (keys.iter()).any(|&key| self.holds(&[key]) && !self.works_a_joystick(key))
        };
        Modifiers {
            shift: modifies(&[Place::ShiftLeft, Place::ShiftRight]),
            control: modifies(&[Place::ControlLeft, Place::ControlRight]),
            commodore: modifies(&[Place::Tab]) && !self.holds(&[MODIFIER.0]),
            run_stop: self.holds(&[Place::Escape]),
            alt_gr: self.holds(&[Place::AltRight]),
        }
    }

    fn works_a_joystick(&self, key: Place) -> bool {
        self.as_joystick(key).is_some()
    }

    /// The changes to make before the machine runs its next frame.
    pub fn next_frame(&mut self, conditions: Conditions) -> Vec<Input> {
        let latched = self.age_latched_keys();
        let switches = self.next_switches(&latched, conditions);
        let change = |switch: &Switch, down: bool| match (*switch, down) {
            (Switch::Key(key), true) => Input::Press(key),
            (Switch::Key(key), false) => Input::Release(key),
            (Switch::At(position), down) => Input::Matrix(position, down),
            (Switch::Restore, down) => Input::Restore(down),
        };
        let released = self.switches.iter().filter(|old| !switches.contains(old));
        let pressed = switches.iter().filter(|new| !self.switches.contains(new));
        let mut inputs: Vec<Input> = (released.map(|switch| change(switch, false)))
            .chain(pressed.map(|switch| change(switch, true)))
            .collect();
        self.switches = switches;

        let latched = if self.has_joysticks() {
            &latched[..]
        } else {
            &[]
        };
        for (number, port) in self.settings.ports().into_iter().enumerate() {
            let on_keys = self.settings.joysticks()[number].position(latched);
            let position = either(on_keys, self.pads[number]);
            let told = &mut self.joysticks[usize::from(port == ControlPort::Two)];
            if std::mem::replace(told, position) != position {
                inputs.push(Input::Joystick(port, position));
            }
        }
        inputs
    }

    fn age_latched_keys(&mut self) -> Vec<Place> {
        self.latched.retain_mut(|latched| {
            latched.frames = latched.frames.saturating_add(1);
            latched.frames <= SHORTEST_PRESS_FRAMES || self.host_keys.contains(&latched.key)
        });
        self.latched.iter().map(|latched| latched.key).collect()
    }

    fn next_switches(&mut self, latched: &[Place], conditions: Conditions) -> Vec<Switch> {
        let mut at_rest = match self.settings.layout {
            Layout::Typing if self.held_back.is_none() => self.modifiers().alone(),
            _ => Vec::new(),
        };
        // On a PET, CTRL alone would be the key that types RVS.
        at_rest.retain(|&switch| switch == keymap::SHIFT || self.pet_matrix().is_none());
        let mut switches = self.typist.next_frame(at_rest, conditions).to_vec();
        let strokes = (latched.iter())
            .filter(|&&key| !self.works_a_joystick(key))
            .filter_map(|&key| self.positional(key));
        for stroke in strokes {
            switches.extend(stroke.modifiers);
            switches.push(stroke.switch);
        }
        switches.extend(self.shift_lock.then_some(keymap::SHIFT));
        switches
    }
}

fn either(first: Joystick, second: Joystick) -> Joystick {
    Joystick {
        up: first.up | second.up,
        down: first.down | second.down,
        left: first.left | second.left,
        right: first.right | second.right,
        fire: first.fire | second.fire,
    }
}
