//! The menu's screens, by name. A command can lead to any of them.

use std::path::PathBuf;

use super::event::Place;
use super::platform::Choice;

#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Main,
    /// The usual folder, to open a file.
    Open,
    Folder(PathBuf, Purpose),
    BuiltIn,
    Recent,
    Machine,
    Disk,
    OtherDrives,
    States,
    DeleteState(PathBuf),
    Rewind,
    Clipboard,
    Settings,
    /// For the first joystick or the second, with the keys that have been given so far.
    JoystickKeys(usize, Vec<Place>),
    Keys,
    Messages,
    Busy(Option<(&'static str, usize)>),
    Question(String, Vec<Choice>),
}

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Open,
    /// In this drive.
    Insert(u8),
}
