//! The keys that work the emulator instead of the C64.

use minifb::Key as HostKey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hotkey {
    Help,
    Pause,
    Warp,
    Reset,
    Paste,
    Screenshot,
    SaveState,
    LoadState,
    Joystick,
    Positional,
    Mute,
    Quit,
}

/// The key held for a hotkey, and its name. The right Alt, and Option on a Mac, type characters.
pub const MODIFIER: (HostKey, &str) = if cfg!(target_os = "macos") {
    (HostKey::LeftSuper, "Cmd")
} else {
    (HostKey::LeftAlt, "Alt")
};

/// The letter that goes with [`MODIFIER`], what it does, and its words in the help.
pub const LETTERS: [(HostKey, Hotkey, &str); 12] = [
    (HostKey::P, Hotkey::Pause, "pause"),
    (HostKey::W, Hotkey::Warp, "warp"),
    (HostKey::V, Hotkey::Paste, "paste"),
    (HostKey::C, Hotkey::Screenshot, "screenshot"),
    (HostKey::S, Hotkey::SaveState, "save state"),
    (HostKey::L, Hotkey::LoadState, "load state"),
    (HostKey::J, Hotkey::Joystick, "joystick port"),
    (HostKey::K, Hotkey::Positional, "key layout"),
    (HostKey::M, Hotkey::Mute, "mute"),
    (HostKey::R, Hotkey::Reset, "reset"),
    (HostKey::H, Hotkey::Help, "this help"),
    (HostKey::Q, Hotkey::Quit, "quit"),
];

impl Hotkey {
    pub fn of(key: HostKey, with_modifier: bool) -> Option<Self> {
        match key {
            HostKey::F12 => Some(Self::Help),
            HostKey::Pause => Some(Self::Pause),
            _ if with_modifier => LETTERS
                .iter()
                .find_map(|&(letter, hotkey, _)| (letter == key).then_some(hotkey)),
            _ => None,
        }
    }
}
