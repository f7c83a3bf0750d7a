//! What is in the drive, and how changes to it reach the host.

use std::fs;
use std::path::{Path, PathBuf};

use super::archive::{self, Found};
use super::disk::Disk;
use super::error::Error;
use super::folder::Folder;
use super::format::Format;
use super::host;
use super::paths::folder_of;
use super::shelf::Shelf;
use super::status::{Code, Status};
use super::t64;
use super::tap::Tap;
use super::volume::Volume;

#[derive(Clone, Debug)]
pub(super) enum Medium {
    Absent,
    /// A disk, and its file if it has one.
    Disk(Disk, Option<PathBuf>),
    Shelf(Shelf),
    Folder(Folder),
}

impl Medium {
    pub fn mount(path: &Path) -> Result<Self, Error> {
        if path.is_dir() {
            return Ok(Self::Folder(Folder::scan(&fs::canonicalize(path)?)?));
        }
        let Found { bytes, member } = archive::read(path)?;
        Ok(
            match Self::from_image(bytes, member.as_deref().unwrap_or(path))? {
                // A pipe can be read only once, and an archive is never changed.
                Self::Disk(disk, _) if path.is_file() && member.is_none() => {
                    Self::Disk(disk, Some(fs::canonicalize(path)?))
                }
                other => other,
            },
        )
    }

    pub fn from_image(bytes: Vec<u8>, name: &Path) -> Result<Self, Error> {
        let Found { bytes, member } = archive::unpack(bytes, name)?;
        let name = member.as_deref().unwrap_or(name);
        match Format::of(&bytes, name) {
            Some(Format::Disk) => Ok(Self::Disk(Disk::parse(bytes, name)?, None)),
            Some(Format::T64) => Ok(Self::Shelf(t64::parse(&bytes)?)),
            Some(Format::Tap) => Ok(Self::Shelf(Tap::parse(&bytes)?.files())),
            Some(Format::Cartridge) => Err(Error::NotA("a disk, but a cartridge image (.crt)")),
            _ => Err(Error::NotA("the image of a disk or a tape, or a folder")),
        }
    }

    /// Where the medium is on the host, if changes to it go there.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Disk(_, path) => path.as_deref(),
            Self::Folder(folder) => Some(folder.path()),
            Self::Absent | Self::Shelf(_) => None,
        }
    }

    /// Looks at the host again, so that what other programs have put there is seen, and kept.
    pub fn refresh(&mut self) -> Result<(), Status> {
        let not_ready = |error: Error| Code::NotReady.because(error);
        match self {
            Self::Disk(disk, Some(path)) => {
                let bytes = host::read_bounded(path).map_err(|error| not_ready(error.into()))?;
                if bytes != disk.as_bytes() {
                    *disk = Disk::parse(bytes, path).map_err(not_ready)?;
                }
            }
            Self::Folder(folder) => folder.refresh().map_err(|error| not_ready(error.into()))?,
            _ => {}
        }
        Ok(())
    }

    /// From now on, changes stay in memory.
    #[cfg(feature = "cli")]
    pub fn rehearse(&mut self) {
        // Only its file tells that a disk is write-protected.
        let is_writable = self.check_notch().is_ok();
        match self {
            Self::Disk(_, path) if is_writable => *path = None,
            Self::Folder(folder) => folder.rehearse(),
            _ => {}
        }
    }

    pub fn volume(&self) -> Result<&dyn Volume, Status> {
        match self {
            Self::Absent => Err(Code::NotReady.because("there is no disk in the drive")),
            Self::Disk(disk, _) => Ok(disk),
            Self::Shelf(shelf) => Ok(shelf),
            Self::Folder(folder) => Ok(folder),
        }
    }

    pub fn disk(&self) -> Result<&Disk, Status> {
        match self {
            Self::Disk(disk, _) => Ok(disk),
            _ => Err(Code::NotReady.because("only a disk has tracks and sectors")),
        }
    }

    pub fn check_writable(&self) -> Result<(), Status> {
        self.volume()?;
        if let Self::Disk(disk, _) = self {
            disk.check_version()?;
        }
        self.check_notch()
    }

    /// Whether the medium itself allows writing, whatever DOS thinks of it.
    pub fn check_notch(&self) -> Result<(), Status> {
        let is_writable = match self {
            Self::Disk(_, Some(path)) => !fs::metadata(path)?.permissions().readonly(),
            Self::Shelf(_) => false,
            Self::Folder(folder) => folder.is_writable,
            _ => true,
        };
        if is_writable {
            Ok(())
        } else {
            Err(Code::WriteProtected.into())
        }
    }

    /// Changes a disk, all at once or, if anything fails, not at all.
    pub fn change_disk<T>(
        &mut self,
        change: impl FnOnce(&mut Disk) -> Result<T, Status>,
    ) -> Result<T, Status> {
        let _lock = self.lock();
        self.refresh()?;
        let mut changed = self.disk()?.clone();
        let outcome = change(&mut changed)?;
        if let Self::Disk(disk, path) = self
            && changed != *disk
        {
            changed.record_changes(disk);
            if let Some(path) = path {
                host::replace(path, changed.as_bytes())?;
            }
            *disk = changed;
        }
        Ok(outcome)
    }

    /// Changes the files of any volume.
    pub fn change<T>(
        &mut self,
        change: impl FnOnce(&mut dyn Volume) -> Result<T, Status>,
    ) -> Result<T, Status> {
        let _lock = matches!(self, Self::Folder(_)).then(|| self.lock());
        self.refresh()?;
        self.check_writable()?;
        match self {
            Self::Folder(folder) => change(folder),
            _ => self.change_disk(|disk| change(disk)),
        }
    }

    /// Makes other breadbins wait before they change the medium, until the result is dropped.
    fn lock(&self) -> Option<fs::File> {
        match self {
            // Each write replaces the image's file, so a lock on that would not last.
            Self::Disk(_, Some(path)) => host::lock(folder_of(path)),
            Self::Folder(folder) => host::lock(folder.path()),
            _ => None,
        }
    }
}
