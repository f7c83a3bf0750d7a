//! All that the user can ask of the player, by the menu or by a hotkey.

use std::path::PathBuf;
use std::time::Duration;

use super::event::Place;
use super::menu::Screen;
use super::platform::Target;
use super::settings::Setting;
use crate::machine::TapeKey;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Opens the menu, or closes it.
    Menu,
    Show(Screen),
    /// To the screen before.
    Back,
    Open(Target),
    /// Adds a file to the pages that are to be opened together, or takes it out again.
    MarkPage(PathBuf),
    Restart,
    Reset,
    /// An image or a folder, or else the user's own folder. A `.tap` goes in the datasette.
    Insert(Option<PathBuf>),
    /// One of the drives 9 to 11.
    InsertInto(u8, PathBuf),
    TrueDrive,
    NextDisk,
    CreateDisk,
    Tape(TapeKey),
    SaveState,
    /// This one, or else the latest.
    LoadState(Option<PathBuf>),
    DeleteState(PathBuf),
    /// For as long as its key is held.
    Rewind,
    GoBack(Duration),
    Paste,
    CopyScreen,
    CopyListing,
    Screenshot,
    Pause,
    Monitor,
    Warp,
    Change(Setting),
    StandardJoystickKeys,
    Quit,
}

/// The key held for a hotkey, and its name. The right Alt, and Option on a Mac, type characters.
pub const MODIFIER: (Place, &str) = if cfg!(target_os = "macos") {
    (Place::MetaLeft, "Cmd")
} else {
    (Place::AltLeft, "Alt")
};

pub const REWIND_KEY: Place = Place::F10;

/// A key, what it does, and its words in the help.
pub type Hotkey = (Place, Command, &'static str);

pub static ALONE: [Hotkey; 5] = [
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

pub static WITH_MODIFIER: [Hotkey; 17] = [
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

impl Command {
    pub fn of(key: Place, with_modifier: bool) -> Option<Self> {
        let modified = WITH_MODIFIER.iter().filter(|_| with_modifier);
        let mut hotkeys = ALONE.iter().chain(modified);
        hotkeys.find_map(|(place, command, _)| (*place == key).then(|| command.clone()))
    }
}

/// Every hotkey, with its name as the user sees it.
pub fn hotkeys() -> impl Iterator<Item = (String, &'static Hotkey)> {
    let modified =
        |hotkey: &'static Hotkey| (format!("{}+{}", MODIFIER.1, key_name(hotkey.0)), hotkey);
    (ALONE.iter().map(|hotkey| (key_name(hotkey.0), hotkey)))
        .chain(WITH_MODIFIER.iter().map(modified))
}

pub fn key_name(key: Place) -> String {
    let name = key.to_string();
    let short = ["Key", "Digit", "Arrow", "Context"]
        .iter()
        .find_map(|kind| name.strip_prefix(kind));
    short.unwrap_or(&name).to_owned()
}
