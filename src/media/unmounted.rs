//! What the command does with the medium at a path, before any drive has it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::archive::{self, Found};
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

impl Tap {
    /// The one at `path`, unless something else is there.
    pub fn at(path: &Path) -> Result<Option<Self>, Error> {
        if path.is_dir() {
            return Ok(None);
        }
        let Found { bytes, member } = archive::read(path)?;
        let format = Format::of(&bytes, member.as_deref().unwrap_or(path));
        (format == Some(Format::Tap))
            .then(|| Self::parse(&bytes))
            .transpose()
    }

    pub fn is_at(path: &Path) -> bool {
        matches!(Self::at(path), Ok(Some(_)))
    }
}
