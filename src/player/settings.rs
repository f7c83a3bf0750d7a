//! What the user has chosen, and expects to find again. `docs/window.md` has the stored form.

use serde::{Deserialize, Serialize};

use super::joystick::JoystickKeys;
use crate::machine::ControlPort;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    pub layout: Layout,
    pub joystick: Plug,
    pub joystick_keys: JoystickKeys,
    pub second_joystick_keys: JoystickKeys,
    pub sound: bool,
    pub proofreader: bool,
    pub full_screen: bool,
    pub crt: bool,
    pub square_pixels: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// A key types what it says on it, in the host's layout.
    Typing,
    /// A key is the C64 key in the same place, and any number can be held.
    Positional,
}

/// Where the first joystick on the keys is plugged in. The second has the other port.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Plug {
    #[serde(rename = "off")]
    Out,
    #[serde(rename = "port-1")]
    Port1,
    #[serde(rename = "port-2")]
    Port2,
}

/// A setting that one key press moves on to its next value.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Setting {
    Layout,
    Joystick,
    Sound,
    Proofreader,
    FullScreen,
    Crt,
    SquarePixels,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            layout: Layout::Typing,
            joystick: Plug::Out,
            joystick_keys: JoystickKeys::arrows(),
            second_joystick_keys: JoystickKeys::keypad(),
            sound: true,
            proofreader: false,
            full_screen: false,
            crt: false,
            square_pixels: false,
        }
    }
}

impl Settings {
    pub fn change(&mut self, setting: Setting) {
        match setting {
            Setting::Layout => {
                self.layout = match self.layout {
                    Layout::Typing => Layout::Positional,
                    Layout::Positional => Layout::Typing,
                }
            }
            // Port 2 comes first, as most games use it.
            Setting::Joystick => {
                self.joystick = match self.joystick {
                    Plug::Out => Plug::Port2,
                    Plug::Port2 => Plug::Port1,
                    Plug::Port1 => Plug::Out,
                }
            }
            Setting::Sound => self.sound ^= true,
            Setting::Proofreader => self.proofreader ^= true,
            Setting::FullScreen => self.full_screen ^= true,
            Setting::Crt => self.crt ^= true,
            Setting::SquarePixels => self.square_pixels ^= true,
        }
    }

    /// The setting's name and its value, in words.
    pub fn describe(&self, setting: Setting) -> (&'static str, &'static str) {
        let switch = |is_on| if is_on { "on" } else { "off" };
        match setting {
            Setting::Layout => match self.layout {
                Layout::Typing => ("Layout", "typing: keys give what they say"),
                Layout::Positional => ("Layout", "positional: keys by their place"),
            },
            Setting::Joystick => match self.joystick {
                Plug::Out => ("Joysticks on the keys", "unplugged"),
                Plug::Port1 => ("Joysticks on the keys", "the first in port 1"),
                Plug::Port2 => ("Joysticks on the keys", "the first in port 2"),
            },
            Setting::Sound => ("Sound", switch(self.sound)),
            Setting::Proofreader => ("Proofreader", switch(self.proofreader)),
            Setting::FullScreen => ("Full screen", switch(self.full_screen)),
            Setting::Crt => ("CRT look", switch(self.crt)),
            Setting::SquarePixels => ("Square pixels", switch(self.square_pixels)),
        }
    }

    /// The keys of the first joystick and of the second.
    pub fn joysticks(&self) -> [&JoystickKeys; 2] {
        [&self.joystick_keys, &self.second_joystick_keys]
    }

    /// Nobody chooses keys for a joystick that is to stay unplugged.
    pub fn set_joystick(&mut self, number: usize, keys: JoystickKeys) {
        *[&mut self.joystick_keys, &mut self.second_joystick_keys][number] = keys;
        if self.joystick == Plug::Out {
            self.joystick = Plug::Port2;
        }
    }

    /// Their ports, which the first two gamepads have too.
    pub fn ports(&self) -> [ControlPort; 2] {
        match self.joystick {
            Plug::Port1 => [ControlPort::One, ControlPort::Two],
            Plug::Out | Plug::Port2 => [ControlPort::Two, ControlPort::One],
        }
    }
}
