//! The keys that stand for commands.

use super::command::Command;
use super::event::{Place, key_name};
use super::screen::Screen;
use super::settings::Setting;

/// The key held for a hotkey, and its name. The right Alt, and Option on a Mac, type characters.
pub const MODIFIER: (Place, &str) = if cfg!(target_os = "macos") {
    (Place::MetaLeft, "Cmd")
} else {
    (Place::AltLeft, "Alt")
};

pub const REWIND_KEY: Place = Place::F10;

/// A key, what it does, and its words in the help.
pub type Hotkey = (Place, Command, &'static str);

static ALONE: [Hotkey; 5] = [
    (Place::F12, Command::Menu, "menu"),
    (Place::ContextMenu, Command::Menu, "menu"),
    (
        Place::F11,
        Command::Change(Setting::FullScreen),
        "full screen",
    ),
    (REWIND_KEY, Command::Rewind, "rewind, while it is held"),
    (Place::Pause, Command::Pause, "pause"),
];

static WITH_MODIFIER: [Hotkey; 17] = [
    (Place::KeyO, Command::Show(Screen::Open), "open a file"),
    (Place::KeyN, Command::NextDisk, "next disk of the set"),
    (Place::KeyP, Command::Pause, "pause"),
    (Place::KeyD, Command::Monitor, "debug, on the terminal"),
    (Place::KeyW, Command::Warp, "warp"),
    (Place::KeyV, Command::Paste, "paste"),
    (Place::KeyC, Command::Screenshot, "screenshot"),
    (Place::KeyS, Command::SaveState, "save a state"),
    (
        Place::KeyL,
        Command::LoadState(None),
        "load the latest state",
    ),
    (
        Place::KeyJ,
        Command::Change(Setting::Joystick),
        "joystick port",
    ),
    (Place::KeyK, Command::Change(Setting::Layout), "layout"),
    (Place::KeyM, Command::Change(Setting::Sound), "sound"),
    (
        Place::Enter,
        Command::Change(Setting::FullScreen),
        "full screen",
    ),
    (Place::KeyR, Command::Reset, "reset"),
    (Place::KeyH, Command::Show(Screen::Keys), "these keys"),
    (Place::KeyQ, Command::Quit, "quit"),
    // minifb keeps it from Windows.
    (Place::F4, Command::Quit, "quit"),
];

pub fn command_of(key: Place, with_modifier: bool) -> Option<Command> {
    let modified = WITH_MODIFIER.iter().filter(|_| with_modifier);
    let mut hotkeys = ALONE.iter().chain(modified);
    hotkeys.find_map(|(place, command, _)| (*place == key).then(|| command.clone()))
}

/// Every hotkey, with its name as the user sees it.
pub fn hotkeys() -> impl Iterator<Item = (String, &'static Hotkey)> {
    let modified =
        |hotkey: &'static Hotkey| (format!("{}+{}", MODIFIER.1, key_name(hotkey.0)), hotkey);
    (ALONE.iter().map(|hotkey| (key_name(hotkey.0), hotkey)))
        .chain(WITH_MODIFIER.iter().map(modified))
}
