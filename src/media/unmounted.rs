//! What the command does with the medium at a path, before any drive has it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::archive::{self, Found};
use super::drive::Drive;
use super::error::Error;
use super::folder::Folder;
use super::format::Format;
use super::tap::Tap;

/// Copies an image, or the files that DOS sees in a folder, into `folder` under the same name.
pub fn copy_volume(path: &Path, folder: &Path) -> io::Result<PathBuf> {
    if !path.is_dir()
        && let Found {
            bytes: unpacked,
            member: Some(_),
        } = archive::read(path)?
    {
        let target = folder.join("disk");
        return fs::write(&target, unpacked).map(|()| target);
    }
    let path = fs::canonicalize(path)?;
    let target = folder.join(path.file_name().unwrap_or("disk".as_ref()));
    if path.is_dir() {
        Folder::scan(&path)?.copy_to(&target)?;
    } else {
        fs::copy(&path, &target)?;
    }
    Ok(target)
}

/// What a path holds.
pub enum Mounted {
    Tape(Tap),
    /// Any other image, or a folder.
    Drive(Box<Drive>),
}

impl Mounted {
    pub fn at(path: &Path) -> Result<Self, Error> {
        if !path.is_dir() {
            let Found { bytes, member } = archive::read(path)?;
            let name = member.as_deref().unwrap_or(path);
            if Format::of(&bytes, name) == Some(Format::Tap) {
                return Tap::parse(&bytes).map(Self::Tape);
            }
            // A pipe can be read only once.
            if !path.is_file() {
                return Ok(Self::Drive(Box::new(Drive::from_image(&bytes, name)?)));
            }
        }
        Ok(Self::Drive(Box::new(Drive::mount(path)?)))
    }
}

impl Tap {
    /// Whether a file holds one. A pipe is left unread.
    pub fn is_at(path: &Path) -> bool {
        path.is_file() && matches!(Mounted::at(path), Ok(Mounted::Tape(_)))
    }
}
