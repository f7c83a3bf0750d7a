//! The machine that a script starts with.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::frontend::launch::{Devices, Launch, RomFolder, Source};
use crate::frontend::reading::Subject;
use crate::machine::{Machine, Moment, Roms, SidModel, Standard};
use crate::media::{self, Tap};

/// What a drive holds. A script never gets the original, so it can run again, and beside others.
#[derive(Debug, PartialEq)]
pub(super) enum Volume {
    Empty,
    CopyOf(PathBuf),
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Setup {
    pub subject: Subject,
    pub disk: Option<Volume>,
    /// A `.tap` for the datasette, and what takes the files that are written.
    pub tapes: Vec<Volume>,
    pub devices: Devices,
    pub has_printer: bool,
    pub roms: Option<PathBuf>,
    pub is_ntsc: bool,
    pub sid: SidModel,
    pub moment: Moment,
}

impl Setup {
    /// The files that it names.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let volumes = self
            .disk
            .iter()
            .chain(&self.tapes)
            .filter_map(|volume| match volume {
                Volume::CopyOf(path) => Some(path),
                Volume::Empty => None,
            });
        let roms = self.roms.iter().flat_map(|folder| Roms::files_in(folder));
        self.subject
            .files()
            .chain(&self.subject.labels)
            .chain(volumes)
            .chain(self.devices.files())
            .cloned()
            .chain(roms)
    }

    /// The drives' contents go in `scratch`. `roms` take the place of the script's own.
    pub fn start(&self, roms: Option<&Path>, scratch: &Path) -> Result<(Machine, Source)> {
        let prepare = |volume: Option<&Volume>, name| {
            let copy = volume.map(|volume| volume.prepare(&scratch.join(name)));
            copy.transpose()
        };
        let mut devices = self.devices.clone();
        for (number, path) in &mut devices.disks {
            *path = Volume::CopyOf(path.clone()).prepare(&scratch.join(format!("disk{number}")))?;
        }
        devices.ignores_saves = true;
        let mut home = None;
        for volume in &self.tapes {
            match volume {
                Volume::CopyOf(path) if Tap::is_at(path) => devices.tape = Some(path.clone()),
                _ => home = Some(volume),
            }
        }
        let launch = Launch {
            devices,
            standard: if self.is_ntsc {
                Standard::Ntsc
            } else {
                Standard::Pal
            },
            sid: self.sid,
            roms: roms.or(self.roms.as_deref()).map(|path| RomFolder {
                path: path.into(),
                variable: None,
            }),
            keys: String::new(),
            disk: prepare(self.disk.as_ref(), "disk")?,
            home: prepare(home, "tape")?,
        };
        // Without a `machine` line, even pictures are a C64's.
        let subject = Subject {
            ignores_saves: true,
            ..self.subject.clone()
        }
        .on(Some(self.subject.choice().unwrap_or_default()));
        let source = subject.load()?;
        let mut machine = launch.start(&source, self.moment)?;
        // A program that comes from an image has brought it along.
        if let Some(image) = machine.drive().and_then(|drive| drive.path())
            && self.disk.is_none()
            && image.is_file()
        {
            machine.mount(Volume::CopyOf(image.into()).prepare(&scratch.join("disk"))?)?;
        }
        machine.attach_printer(self.has_printer);
        Ok((machine, source))
    }
}

impl Volume {
    /// Gives the path to mount.
    pub fn prepare(&self, folder: &Path) -> Result<PathBuf> {
        fs::create_dir(folder).with_context(|| folder.display().to_string())?;
        let Self::CopyOf(path) = self else {
            return Ok(folder.into());
        };
        let about = || path.display().to_string();
        // An error should name the original, not the copy.
        media::Drive::mount(path).with_context(about)?;
        media::copy_volume(path, folder).with_context(about)
    }
}
