//! What the player needs of a front end. To the player, a path is only a name.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::paste::{Cursor, Paste};
use super::settings::Settings;
use crate::machine::{Frame, Input, Machine};
use crate::media::Prg;
use crate::model::Model;

/// Whether a run should go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Running,
    /// The monitor has stopped the machine.
    Held,
    Ended,
}

/// The running machine, and the time.
pub trait Run {
    fn machine(&mut self) -> &mut Machine;
    fn model(&self) -> Model;
    /// Goes through the front end so that it can be recorded.
    fn input(&mut self, input: Input);
    fn advance(&mut self, cycles: u64) -> Flow;
    fn set_drawing(&mut self, is_wanted: bool);
    fn set_audible(&mut self, is_wanted: bool);
    /// Goes on from a snapshot, with the disk that is in the drive now.
    fn restore(&mut self, snapshot: &[u8]) -> Result<()>;
    fn restart(&mut self) -> Result<()>;
    /// How often the machine has been reset or replaced.
    fn starts(&self) -> u32;
    /// The program's name, unless the run began at the prompt.
    fn program(&self) -> Option<String>;
    fn take_notices(&mut self) -> Vec<String>;
    /// Keeps a message where it outlasts the window.
    fn log(&mut self, message: &str);
    /// Since any fixed moment.
    fn now(&self) -> Duration;
    fn can_quit(&self) -> bool;

    fn has_monitor(&self) -> bool {
        false
    }
    fn open_monitor(&mut self) -> Result<()> {
        Ok(())
    }
    /// What to show in the place of the last frame.
    fn still(&mut self) -> Option<&Frame> {
        None
    }
}

/// The user's files and clipboard.
pub trait Storage {
    /// Where a search for a file begins.
    fn usual_folder(&self) -> PathBuf;
    fn list(&self, folder: &Path) -> Result<Vec<Entry>>;
    /// What a path that was typed in `folder` leads to.
    fn look_up(&self, folder: &Path, typed: &str) -> Option<Entry>;
    /// The latest first.
    fn recent(&self) -> Vec<Choice>;

    /// Begins to read, and abandons whatever was being read.
    fn begin(&mut self, target: Target);
    /// How that is going.
    fn poll(&mut self) -> Reading;

    /// The image or folder in drive 8, unless that is the user's own folder.
    fn disk(&self) -> Option<PathBuf>;
    fn own_folder(&self) -> Option<PathBuf>;
    /// What the user knows that as.
    fn own_name(&self) -> &'static str;
    /// Where the disks are that were made here, if there are any.
    fn created_disks(&self) -> Option<PathBuf>;
    fn next_disk(&self) -> Option<PathBuf>;
    fn insert(&mut self, drive: u8, disk: Option<&Path>) -> Result<()>;
    fn create_disk(&mut self) -> Result<PathBuf>;

    /// The running program's, the latest first.
    fn states(&self) -> Vec<State>;
    /// Where those of all programs are.
    fn states_folder(&self) -> Option<PathBuf>;
    fn read_state(&self, state: &Path) -> Result<Vec<u8>>;
    fn save_state(&mut self) -> Result<()>;
    /// With the disk that it had.
    fn load_state(&mut self, state: &Path) -> Result<()>;
    fn delete_state(&mut self, state: &Path) -> Result<()>;

    fn copy(&mut self, text: String) -> Result<()>;
    fn copy_listing(&mut self, program: &Prg) -> Result<()>;
    /// Gives what to tell the user.
    fn save_screenshot(&mut self, png: &[u8]) -> Result<String>;
    /// Stores only what differs, since flags may have overridden the rest.
    fn keep_settings(&mut self, old: &Settings, new: &Settings) -> Result<()>;
}

pub trait Platform: Run + Storage {}

impl<T: Run + Storage> Platform for T {}

/// Something in a folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub name: String,
    pub detail: String,
    pub target: Target,
}

pub struct State {
    pub path: PathBuf,
    /// When it was saved.
    pub name: String,
}

/// What can be read.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Prompt,
    /// The same program, or the prompt, on this machine; or else on the one that it seems meant for.
    Machine(Option<Model>),
    /// One file, or several that are pages.
    Files(Vec<PathBuf>),
    BuiltIn(&'static str),
    /// By its place in [`Storage::recent`].
    Recent(usize),
    /// One of the answers to a [`Reading::Question`].
    Answer(usize),
    Clipboard(Cursor),
}

pub enum Reading {
    /// With the task in hand and the percentage that is done, where they are known.
    Busy(Option<(&'static str, usize)>),
    /// The program has replaced the one before.
    Started,
    /// The front end goes on with it outside the picture.
    HandedOver,
    Pasted(Paste),
    /// A failure is a question with no answers.
    Question(String, Vec<Choice>),
}

pub fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into()
}
