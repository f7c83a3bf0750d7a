//! All that the user can ask of the player, by the menu or by a hotkey.

use std::path::PathBuf;
use std::time::Duration;

use super::platform::Target;
use super::screen::Screen;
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
