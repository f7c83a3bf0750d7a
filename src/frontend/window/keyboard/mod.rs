//! From the host's keyboard to the C64's keys and joysticks, a frame at a time.

mod events;
mod joystick;
mod keymap;
#[cfg(test)]
mod tests;
mod typist;

use minifb::Key as HostKey;

use super::hotkey::{self, Hotkey};
use crate::machine::{ControlPort, Input, Joystick};
pub use events::{Event, Report, join};
use keymap::{Modifiers, Switch};
use typist::Typist;

/// Two frames hold a whole keyboard scan, wherever it falls.
const SHORTEST_PRESS_FRAMES: u32 = 2;
const PORTS: [ControlPort; 2] = [ControlPort::One, ControlPort::Two];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// A key types what it says on it, in the host's layout.
    Typing,
    /// A key is the C64 key in the same place, and any number can be held.
    Positional,
}

/// What the pace of typing depends on.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    pub buffer_full: bool,
    pub warp: bool,
}

/// A key that works a joystick or a positional key. It stays until programs can have seen it.
struct Latched {
    key: HostKey,
    frames: u32,
}

pub struct Keyboard {
    layout: Layout,
    /// Where the arrows' joystick is plugged in. The keypad's has the other port.
    joystick_port: Option<ControlPort>,
    host_keys: Vec<HostKey>,
    latched: Vec<Latched>,
    shift_lock: bool,
    typist: Typist,
    /// What the machine was last told.
    switches: Vec<Switch>,
    joysticks: [Joystick; 2],
}

impl Keyboard {
    pub fn new(layout: Layout, joystick_port: Option<ControlPort>) -> Self {
        Self {
            layout,
            joystick_port,
            host_keys: Vec::new(),
            latched: Vec::new(),
            shift_lock: false,
            typist: Typist::default(),
            switches: Vec::new(),
            joysticks: Default::default(),
        }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn switch_layout(&mut self) -> Layout {
        self.shift_lock = false;
        self.layout = match self.layout {
            Layout::Typing => Layout::Positional,
            Layout::Positional => Layout::Typing,
        };
        self.layout
    }

    /// ControlPort 2 comes first, as most games use it.
    pub fn next_joystick_port(&mut self) -> Option<ControlPort> {
        self.joystick_port = match self.joystick_port {
            None => Some(ControlPort::Two),
            Some(ControlPort::Two) => Some(ControlPort::One),
            Some(ControlPort::One) => None,
        };
        self.joystick_port
    }

    /// Takes note of `event`, and returns it if it is a hotkey.
    pub fn handle(&mut self, event: Event) -> Option<Hotkey> {
        match event {
            Event::Press { key, character } => self.press(key, character),
            Event::Release(key) => {
                self.host_keys.retain(|&held| held != key);
                self.typist.release(key);
                None
            }
        }
    }

    /// For when the window loses the focus, and with it the releases to come.
    pub fn release_all(&mut self) {
        for key in std::mem::take(&mut self.host_keys) {
            self.typist.release(key);
        }
    }

    /// Drops what is typed but not yet played.
    pub fn forget_typing(&mut self) {
        self.typist = Typist::default();
        self.latched.clear();
    }

    /// Lets go of everything, in a machine that was replaced and may hold other keys than we think.
    pub fn start_afresh(&mut self) -> Vec<Input> {
        self.forget_typing();
        self.switches.clear();
        self.joysticks = Default::default();
        let centred = PORTS.map(|port| Input::Joystick(port, Joystick::default()));
        [Input::ReleaseAll, Input::Restore(false)]
            .into_iter()
            .chain(centred)
            .collect()
    }

    fn press(&mut self, key: Option<HostKey>, character: Option<char>) -> Option<Hotkey> {
        if let Some(key) = key {
            // The C64 repeats keys itself, so the host's repeats are dropped.
            if self.host_keys.contains(&key) {
                return None;
            }
            self.host_keys.push(key);
            if let Some(hotkey) = self.hotkey(key) {
                return Some(hotkey);
            }
        }
        if self.holds(&[hotkey::MODIFIER.0, HostKey::LeftSuper, HostKey::RightSuper]) {
            return None;
        }
        match (self.layout, key) {
            (Layout::Positional, Some(HostKey::CapsLock)) => self.shift_lock ^= true,
            (layout, Some(key)) if layout == Layout::Positional || self.works_a_joystick(key) => {
                self.latched.push(Latched { key, frames: 0 });
            }
            _ => {
                if let Some(stroke) = keymap::typing(key, character, self.modifiers()) {
                    self.typist.press(stroke, key);
                }
            }
        }
        None
    }

    fn hotkey(&self, key: HostKey) -> Option<Hotkey> {
        let held = self.modifiers();
        let pastes = key == HostKey::V && held.control || key == HostKey::Insert && held.shift;
        if pastes && self.layout == Layout::Typing {
            return Some(Hotkey::Paste);
        }
        Hotkey::of(key, self.holds(&[hotkey::MODIFIER.0]))
    }

    fn holds(&self, any_of: &[HostKey]) -> bool {
        any_of.iter().any(|key| self.host_keys.contains(key))
    }

    fn modifiers(&self) -> Modifiers {
        Modifiers {
            shift: self.holds(&[HostKey::LeftShift, HostKey::RightShift]),
            // Windows reports AltGr as the right Alt with a Ctrl.
            control: self.holds(&[HostKey::LeftCtrl, HostKey::RightCtrl])
                && !self.holds(&[HostKey::RightAlt])
                && !self.works_a_joystick(HostKey::LeftCtrl),
            commodore: self.holds(&[HostKey::Tab]) && !self.holds(&[hotkey::MODIFIER.0]),
            run_stop: self.holds(&[HostKey::Escape]),
        }
    }

    fn works_a_joystick(&self, key: HostKey) -> bool {
        self.joystick_port.is_some() && (joystick::ARROWS.has(key) || joystick::KEYPAD.has(key))
    }

    /// The changes to make before the machine runs its next frame.
    pub fn next_frame(&mut self, conditions: Conditions) -> Vec<Input> {
        let latched = self.age_latched_keys();
        let switches = self.next_switches(&latched, conditions);
        let change = |switch: &Switch, down: bool| match (*switch, down) {
            (Switch::Key(key), true) => Input::Press(key),
            (Switch::Key(key), false) => Input::Release(key),
            (Switch::Restore, down) => Input::Restore(down),
        };
        let released = self.switches.iter().filter(|old| !switches.contains(old));
        let pressed = switches.iter().filter(|new| !self.switches.contains(new));
        let mut inputs: Vec<Input> = (released.map(|switch| change(switch, false)))
            .chain(pressed.map(|switch| change(switch, true)))
            .collect();
        self.switches = switches;

        for (port, joystick) in PORTS.into_iter().zip(&mut self.joysticks) {
            let position = match self.joystick_port {
                None => Joystick::default(),
                Some(chosen) if chosen == port => joystick::ARROWS.position(&latched),
                Some(_) => joystick::KEYPAD.position(&latched),
            };
            if std::mem::replace(joystick, position) != position {
                inputs.push(Input::Joystick(port, position));
            }
        }
        inputs
    }

    fn age_latched_keys(&mut self) -> Vec<HostKey> {
        self.latched.retain_mut(|latched| {
            latched.frames = latched.frames.saturating_add(1);
            latched.frames <= SHORTEST_PRESS_FRAMES || self.host_keys.contains(&latched.key)
        });
        self.latched.iter().map(|latched| latched.key).collect()
    }

    fn next_switches(&mut self, latched: &[HostKey], conditions: Conditions) -> Vec<Switch> {
        let at_rest = match self.layout {
            Layout::Typing => self.modifiers().alone(),
            Layout::Positional => Vec::new(),
        };
        let mut switches = self.typist.next_frame(at_rest, conditions).to_vec();
        let strokes = (latched.iter())
            .filter(|&&key| !self.works_a_joystick(key))
            .filter_map(|&key| keymap::positional(key));
        for stroke in strokes {
            switches.extend(stroke.modifiers);
            switches.push(stroke.switch);
        }
        switches.extend(self.shift_lock.then_some(keymap::SHIFT));
        switches
    }
}
