//! Disks among the user's files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::files::{create_numbered, in_data_folder};
use crate::media::{Format, archive};
use crate::player::disks::{blank, next_name};
use crate::player::file_name;

pub fn folder() -> Result<PathBuf> {
    in_data_folder("disks")
}

pub fn create() -> Result<PathBuf> {
    let folder = folder()?;
    (fs::create_dir_all(&folder))
        .and_then(|()| create_numbered(&folder, "disk", "d64", &blank()))
        .with_context(|| format!("Cannot make a disk in {}", folder.display()))
}

/// The image beside `disk` that comes after it in its set, or else the first. All in a `.zip` are a set.
pub fn next_of_set(disk: &Path) -> Option<PathBuf> {
    if let (zip, Some(member)) = archive::split(disk) {
        let set = archive::likeliest(&archive::read_packed(zip).ok()?);
        let next = set
            .iter()
            .cycle()
            .nth(set.iter().position(|name| *name == member)? + 1)?;
        return (*next != member).then(|| zip.join(next));
    }
    Format::by_name(&archive::unpacked_name(disk))?;
    let names = fs::read_dir(disk.parent()?)
        .ok()?
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned());
    Some(disk.with_file_name(next_name(&file_name(disk), names)?))
}
