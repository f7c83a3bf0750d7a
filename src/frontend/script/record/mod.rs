//! Writing a script that replays a run.
//!
//! The machine is deterministic, so it is enough to note how it started and the cycle of each
//! input. What it has read from the host and might not find there again goes in a folder beside
//! the script: its disks as they were at the start, and the snapshots that it has resumed.

mod folder;
mod start;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::keys;
use super::steps::HEADER;
use crate::frontend::quoting::{quoted, quoted_keys};
use crate::frontend::recording::cannot_write;
use crate::listing::parse_keys;
use crate::machine::{ControlPort, Input, Machine};
use crate::media::{AtomicFile, Drive};
use crate::serial::FIRST_DRIVE;
use folder::Folder;
pub use start::Start;

pub struct Recorder {
    path: PathBuf,
    file: AtomicFile,
    folder: Folder,
    /// Each drive's setting, and its copy within the folder.
    drives: Vec<(Setting, PathBuf)>,
    /// Whether drive 8 was asked for, and has not just come with the program or the window.
    has_disk: bool,
    /// The other settings, and the line that starts the program.
    start: Vec<String>,
    steps: Vec<String>,
    /// How many snapshots and inserted disks the folder holds.
    copies: u32,
    /// Whether the disks that it started with have been seen to matter.
    has_used_drives: bool,
}

#[derive(Clone, Copy)]
enum Setting {
    Disk,
    Tape,
}

impl Recorder {
    pub fn new(path: &Path, start: &Start) -> Result<Self> {
        Self::begin(path, start).with_context(|| cannot_write(path))
    }

    fn begin(path: &Path, start: &Start) -> Result<Self> {
        let (file, folder) = (AtomicFile::create(path)?, Folder::beside(path)?);
        let keys = &start.launch.keys;
        Ok(Self {
            path: path.into(),
            file,
            drives: copy_drives(start.machine, &folder)?,
            has_disk: start.launch.disk.is_some(),
            start: start.lines(&folder)?,
            steps: match keys.is_empty() {
                true => Vec::new(),
                false => vec![format!("type {}", quoted_keys(parse_keys(keys)?))],
            },
            folder,
            copies: 0,
            has_used_drives: false,
        })
    }

    /// Notes an input that `machine` is about to get.
    pub fn input(&mut self, machine: &Machine, input: &Input) {
        let step = match input {
            Input::Press(key) => format!("press {}", keys::key_name(*key)),
            Input::Release(key) => format!("release {}", keys::key_name(*key)),
            Input::Matrix(position, true) => format!("press {}", keys::position_name(*position)),
            Input::Matrix(position, false) => format!("release {}", keys::position_name(*position)),
            Input::ReleaseAll => "release all".into(),
            Input::Restore(true) => "press restore".into(),
            Input::Restore(false) => "release restore".into(),
            Input::Joystick(ControlPort::One, to) => {
                format!("joystick 1 {}", keys::joystick_name(*to))
            }
            Input::Joystick(ControlPort::Two, to) => {
                format!("joystick 2 {}", keys::joystick_name(*to))
            }
            Input::Type(codes) => format!("type {}", quoted(codes)),
            Input::CancelKeys => "cancel".into(),
            Input::StoreLine(number, text) => {
                let bytes = text.iter().map(|byte| format!(" ${byte:02x}"));
                format!("line {number}{}", String::from_iter(bytes))
            }
            Input::Reset => "reset".into(),
            Input::TrueDrive => "true-drive".into(),
            Input::Tape(key) => format!("datasette {}", keys::tape_key_name(*key)),
        };
        self.steps.push(format!("at {} {step}", machine.cycles()));
    }

    /// Notes that `machine` is about to give way to a snapshot.
    pub fn resume(&mut self, machine: &Machine, snapshot: &[u8]) -> Result<()> {
        self.watch_the_drives(machine);
        let name = format!("{}.snapshot", self.next_copy());
        let copy = self.folder.write(&name, snapshot)?;
        self.steps
            .push(format!("at {} resume {copy}", machine.cycles()));
        Ok(())
    }

    /// Notes that `machine` is about to get this disk, or none.
    pub fn insert(&mut self, machine: &Machine, drive: u8, disk: Option<&Path>) -> Result<()> {
        self.watch_the_drives(machine);
        let step = match disk {
            None => "eject".into(),
            Some(disk) => {
                let folder = self.next_copy().to_string();
                let copy = self.folder.copy_volume(disk, &folder)?;
                let number = if drive == FIRST_DRIVE {
                    String::new()
                } else {
                    drive.to_string()
                };
                format!("insert{number} {}", self.folder.name_of(&copy)?)
            }
        };
        self.steps.push(format!("at {} {step}", machine.cycles()));
        Ok(())
    }

    fn next_copy(&mut self) -> u32 {
        self.copies += 1;
        self.copies
    }

    fn watch_the_drives(&mut self, machine: &Machine) {
        let mut drives = [machine.drive(), machine.tape()].into_iter().flatten();
        self.has_used_drives |= drives.any(Drive::is_used);
    }

    /// Ends the script with what is on the screen now, and puts it in its place.
    pub fn finish(self, machine: &Machine) -> Result<()> {
        let path = self.path.clone();
        self.write(machine).with_context(|| cannot_write(&path))
    }

    fn write(mut self, machine: &Machine) -> Result<()> {
        let mut lines = vec![format!("{} {}", HEADER.0, HEADER.1)];
        self.watch_the_drives(machine);
        for (setting, copy) in &self.drives {
            match setting {
                _ if self.has_used_drives => {
                    lines.push(format!("{} {}", setting.name(), self.folder.name_of(copy)?))
                }
                Setting::Disk if !self.has_disk => {}
                _ => lines.push(setting.name().into()),
            }
            if !self.has_used_drives {
                self.folder.remove(setting.name())?;
            }
        }
        self.folder.put_beside(&self.path)?;
        lines.append(&mut self.start);
        lines.push(String::new());
        lines.append(&mut self.steps);
        lines.push(format!("at {}", machine.cycles()));
        lines.extend(
            machine
                .error()
                .map(|error| format!("expect error \"{error}\"")),
        );
        lines.push("expect screen".into());
        lines.extend(machine.screen_text().lines().map(|row| format!("|{row}")));
        writeln!(self.file, "{}", lines.join("\n"))?;
        Ok(self.file.commit()?)
    }
}

impl Setting {
    fn name(self) -> &'static str {
        match self {
            Self::Disk => "disk",
            Self::Tape => "tape",
        }
    }
}

fn copy_drives(machine: &Machine, folder: &Folder) -> Result<Vec<(Setting, PathBuf)>> {
    let [disk, tape] = [machine.drive(), machine.tape()].map(|drive| drive.and_then(Drive::path));
    let mut copies = Vec::new();
    for (setting, path) in [
        (Setting::Disk, disk.filter(|_| disk != tape)),
        (Setting::Tape, tape),
    ] {
        let Some(path) = path else { continue };
        copies.push((setting, folder.copy_volume(path, setting.name())?));
    }
    Ok(copies)
}
