//! Writing a script that replays a run.
//!
//! The machine is deterministic, so it is enough to note how it started and the cycle of each
//! input. What it has read from the host and might not find there again goes in a folder beside
//! the script: its disks as they were at the start, and the snapshots that it has resumed.

use std::fs;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::keys;
use super::steps::HEADER;
use crate::frontend::launch::Devices;
use crate::frontend::notify;
use crate::frontend::quoting::{quoted, quoted_keys};
use crate::frontend::reading::{Origin, Subject};
use crate::frontend::recording::cannot_write;
use crate::listing::parse_keys;
use crate::machine::{ControlPort, Input, Machine, Moment, SidModel, Standard};
use crate::media::{self, AtomicFile, Drive};
use crate::serial::FIRST_DRIVE;

/// The folder beside a recorded script, for the files that it needs.
const FILES_EXTENSION: &str = "c64files";

/// What to record to, and what the machine cannot tell about its start.
pub struct Request {
    pub path: PathBuf,
    pub subject: Subject,
    pub roms: Option<PathBuf>,
    pub has_printer: bool,
    /// Whether drive 8 was asked for, and has not just come with the program or the window.
    pub has_disk: bool,
    pub devices: Devices,
    pub keys: String,
}

pub struct Recorder {
    request: Request,
    file: AtomicFile,
    /// The script's folder, which its paths start from.
    base: PathBuf,
    /// The folder for beside the script, under a hidden name as yet, and the name that it will get.
    files: (TempDir, PathBuf),
    /// Each drive's setting, and its copy within `files`.
    drives: Vec<(Setting, PathBuf)>,
    /// The other settings, and the line that starts the program.
    start: Vec<String>,
    steps: Vec<String>,
    /// How many snapshots and inserted disks `files` holds.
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
    /// Begins with a machine that has not run yet.
    pub fn new(request: Request, machine: &Machine, moment: Moment) -> Result<Self> {
        let path = request.path.clone();
        Self::begin(request, machine, moment).with_context(|| cannot_write(&path))
    }

    fn begin(request: Request, machine: &Machine, moment: Moment) -> Result<Self> {
        let file = AtomicFile::create(&request.path)?;
        let base = fs::canonicalize(media::folder_of(&request.path))?;
        let staging = tempfile::Builder::new()
            .prefix(".breadbin-")
            .tempdir_in(&base)?;
        let mut recorder = Self {
            files: (staging, free_name(&base, &request.path)),
            request,
            file,
            base,
            drives: Vec::new(),
            start: Vec::new(),
            steps: Vec::new(),
            copies: 0,
            has_used_drives: false,
        };
        recorder.copy_drives(machine)?;
        recorder.start = recorder.describe_start(machine, moment)?;
        if !recorder.request.keys.is_empty() {
            let keys = quoted_keys(parse_keys(&recorder.request.keys)?);
            recorder.steps.push(format!("type {keys}"));
        }
        Ok(recorder)
    }

    fn copy_drives(&mut self, machine: &Machine) -> Result<()> {
        let [disk, tape] =
            [machine.drive(), machine.tape()].map(|drive| drive.and_then(Drive::path));
        for (setting, path) in [
            (Setting::Disk, disk.filter(|_| disk != tape)),
            (Setting::Tape, tape),
        ] {
            let Some(path) = path else { continue };
            let copy = self.copy_volume(path, setting.name())?;
            self.drives.push((setting, copy));
        }
        Ok(())
    }

    /// Gives the way to the copy within `files`.
    fn copy_volume(&self, path: &Path, folder: &str) -> Result<PathBuf> {
        let folder = self.files.0.path().join(folder);
        fs::create_dir(&folder)?;
        let copy = media::copy_volume(path, &folder).with_context(|| path.display().to_string())?;
        Ok(copy.strip_prefix(self.files.0.path())?.into())
    }

    fn describe_start(&self, machine: &Machine, moment: Moment) -> Result<Vec<String>> {
        let Request {
            subject,
            roms,
            has_printer,
            ..
        } = &self.request;
        let (model, choice) = (machine.model(), subject.choice().unwrap_or_default());
        let mut lines =
            Vec::from_iter(choice.settles_on(model).then(|| format!("machine {model}")));
        // The default folder may have no images for this machine.
        let roms = roms.as_ref().filter(|_| machine.has_users_roms());
        for (verb, path) in subject
            .flags
            .errata
            .iter()
            .map(|path| ("errata", path))
            .chain(roms.map(|path| ("roms", path)))
        {
            lines.push(format!("{verb} {}", self.reference(path)?));
        }
        let saved = self.copy_saves(machine)?;
        lines.extend(self.describe_devices(machine, saved.as_deref())?);
        lines.extend(subject.flags.style.map(|style| format!("style {style}")));
        lines.extend(
            subject
                .flags
                .dialect
                .map(|dialect| format!("basic {dialect}")),
        );
        lines.extend(
            subject
                .flags
                .program
                .as_ref()
                .map(|name| format!("program \"{}\"", name.replace(char::is_control, "?"))),
        );
        lines.extend(
            subject
                .flags
                .pages
                .as_ref()
                .map(|pages| format!("pages {pages}")),
        );
        let flags = [
            ("force", subject.force),
            ("guess", subject.flags.guess),
            ("printer", *has_printer),
            ("ntsc", machine.standard() == Standard::Ntsc),
        ];
        lines.extend(
            flags
                .into_iter()
                .filter(|&(_, is_set)| is_set)
                .map(|(flag, _)| flag.into()),
        );
        if machine.sid_model() != SidModel::default() {
            lines.push(format!("sid {}", machine.sid_model()));
        }
        lines.push(format!("jiffies {}", machine.jiffies()));
        lines.extend((moment.delay > 0).then(|| format!("delay {}", moment.delay)));
        match &subject.origin {
            Origin::Files(_)
                if let Some(saved) =
                    saved.filter(|_| self.request.devices.cartridge.is_empty()) =>
            {
                lines.push(format!("run {saved}"));
            }
            Origin::Files(paths) => {
                for (at, path) in paths.iter().enumerate() {
                    let verb = if at == 0 { "run" } else { "page" };
                    lines.push(format!("{verb} {}", self.reference(path)?));
                }
            }
            Origin::BuiltIn(name) => lines.push(format!("play {name}")),
            Origin::Prompt | Origin::Listing(..) => {}
        }
        Ok(lines)
    }

    /// A script knows nothing of a cartridge's saves, so it gets a copy that has them.
    fn copy_saves(&self, machine: &Machine) -> Result<Option<String>> {
        const NAME: &str = "cartridge.crt";
        let Some(image) = machine.cartridge_image().filter(|_| machine.cycles() == 0) else {
            return Ok(None);
        };
        fs::write(self.files.0.path().join(NAME), image)?;
        spell(&self.files.1.join(NAME)).map(Some)
    }

    fn describe_devices(&self, machine: &Machine, saved: Option<&str>) -> Result<Vec<String>> {
        let devices = &self.request.devices;
        let mut lines = Vec::from_iter(devices.has_true_drive.then(|| "true-drive".into()));
        for (number, path) in &devices.disks {
            let copy = self.copy_volume(path, &format!("disk{number}"))?;
            lines.push(format!("disk{number} {}", spell(&self.files.1.join(copy))?));
        }
        if let Some(tape) = devices
            .tape
            .as_ref()
            .filter(|_| machine.tape_counter().is_some())
        {
            lines.push(format!("tape {}", self.reference(tape)?));
        }
        for part in &devices.cartridge {
            let name = saved.map_or_else(|| self.reference(part), |saved| Ok(saved.into()))?;
            lines.push(format!("cartridge {name}"));
        }
        Ok(lines)
    }

    /// The way from the script to a file that it will read again.
    fn reference(&self, path: &Path) -> Result<String> {
        let (file, member) = media::archive::split(path);
        match fs::canonicalize(file) {
            Ok(mut target) if target.is_file() || target.is_dir() => {
                target.extend(member);
                spell(&relative(&self.base, &target))
            }
            _ => bail!(
                "a script could not read {} again, as it is not a file",
                path.display()
            ),
        }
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
        let path = self.files.0.path().join(&name);
        fs::write(&path, snapshot).with_context(|| cannot_write(&path))?;
        self.steps.push(format!(
            "at {} resume {}",
            machine.cycles(),
            spell(&self.files.1.join(name))?
        ));
        Ok(())
    }

    /// Notes that `machine` is about to get this disk, or none.
    pub fn insert(&mut self, machine: &Machine, drive: u8, disk: Option<&Path>) -> Result<()> {
        self.watch_the_drives(machine);
        let step = match disk {
            None => "eject".into(),
            Some(disk) => {
                let folder = self.next_copy().to_string();
                let copy = self.copy_volume(disk, &folder)?;
                let number = if drive == FIRST_DRIVE {
                    String::new()
                } else {
                    drive.to_string()
                };
                format!("insert{number} {}", spell(&self.files.1.join(copy))?)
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
        let path = self.request.path.clone();
        self.write(machine).with_context(|| cannot_write(&path))
    }

    fn write(mut self, machine: &Machine) -> Result<()> {
        let mut lines = vec![format!("{} {}", HEADER.0, HEADER.1)];
        self.watch_the_drives(machine);
        let ((staging, name), is_used) = (&self.files, self.has_used_drives);
        for (setting, copy) in &self.drives {
            match setting {
                _ if is_used => {
                    lines.push(format!("{} {}", setting.name(), spell(&name.join(copy))?))
                }
                Setting::Disk if !self.request.has_disk => {}
                _ => lines.push(setting.name().into()),
            }
            if !is_used {
                fs::remove_dir_all(staging.path().join(setting.name()))?;
            }
        }
        if fs::read_dir(staging.path())?.next().is_some() {
            fs::rename(staging.path(), self.base.join(name))?;
            let folder = self.request.path.with_file_name(name);
            notify(&format!(
                "the script needs {}, which holds its disks and snapshots",
                folder.display()
            ));
        }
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

/// A name in `base` for the files of `script`. An earlier recording's may be in use by a copy of it.
fn free_name(base: &Path, script: &Path) -> PathBuf {
    let first = Path::new(script.file_name().unwrap_or_default()).with_extension(FILES_EXTENSION);
    let (mut name, mut number) = (first.clone(), 1);
    while base.join(&name).symlink_metadata().is_ok() {
        number += 1;
        name = first.with_extension(format!("{number}.{FILES_EXTENSION}"));
    }
    name
}

/// The way from one canonical path to another.
fn relative(from: &Path, to: &Path) -> PathBuf {
    let shared = from
        .components()
        .zip(to.components())
        .take_while(|(a, b)| a == b)
        .count();
    if shared == 0 {
        return to.into();
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(to.components().skip(shared)).collect();
    match way.as_os_str().is_empty() {
        true => Path::new(&Component::CurDir).into(),
        false => way,
    }
}

/// A path as a script reads it back, on any system.
fn spell(path: &Path) -> Result<String> {
    let text = path
        .to_str()
        .filter(|text| !text.contains(char::is_control));
    let text =
        text.with_context(|| format!("a script cannot spell the name {}", path.display()))?;
    Ok(format!(
        "\"{}\"",
        text.replace(std::path::MAIN_SEPARATOR, "/")
    ))
}
