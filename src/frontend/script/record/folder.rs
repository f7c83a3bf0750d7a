//! The files that a recorded script needs, and what it calls them.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use crate::frontend::notify;
use crate::frontend::recording::cannot_write;
use crate::media;

const EXTENSION: &str = "c64files";

/// The folder beside a script.
pub struct Folder {
    /// The script's own, which its paths start from.
    base: PathBuf,
    /// Under a hidden name as yet.
    staging: TempDir,
    /// The name that it will get.
    name: PathBuf,
}

impl Folder {
    pub fn beside(script: &Path) -> Result<Self> {
        let base = fs::canonicalize(media::folder_of(script))?;
        Ok(Self {
            staging: tempfile::Builder::new()
                .prefix(".breadbin-")
                .tempdir_in(&base)?,
            name: free_name(&base, script),
            base,
        })
    }

    /// Copies an image or a folder into a new `subfolder`, and gives the way to the copy from here.
    pub fn copy_volume(&self, path: &Path, subfolder: &str) -> Result<PathBuf> {
        let folder = self.staging.path().join(subfolder);
        fs::create_dir(&folder)?;
        let copy = media::copy_volume(path, &folder).with_context(|| path.display().to_string())?;
        Ok(copy.strip_prefix(self.staging.path())?.into())
    }

    pub fn remove(&self, subfolder: &str) -> Result<()> {
        Ok(fs::remove_dir_all(self.staging.path().join(subfolder))?)
    }

    /// Gives the script's name for the new file.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let path = self.staging.path().join(name);
        fs::write(&path, bytes).with_context(|| cannot_write(&path))?;
        self.name_of(name.as_ref())
    }

    /// The script's name for something in here.
    pub fn name_of(&self, copy: &Path) -> Result<String> {
        spell(&self.name.join(copy))
    }

    /// The way from the script to a file that it will read again.
    pub fn reference(&self, path: &Path) -> Result<String> {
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

    /// Gives it its name, unless it is empty.
    pub fn put_beside(&self, script: &Path) -> Result<()> {
        if fs::read_dir(self.staging.path())?.next().is_some() {
            fs::rename(self.staging.path(), self.base.join(&self.name))?;
            notify(&format!(
                "the script needs {}, which holds its disks and snapshots",
                script.with_file_name(&self.name).display()
            ));
        }
        Ok(())
    }
}

/// A name in `base` for the files of `script`. An earlier recording's may be in use by a copy of it.
fn free_name(base: &Path, script: &Path) -> PathBuf {
    let first = Path::new(script.file_name().unwrap_or_default()).with_extension(EXTENSION);
    let (mut name, mut number) = (first.clone(), 1);
    while base.join(&name).symlink_metadata().is_ok() {
        number += 1;
        name = first.with_extension(format!("{number}.{EXTENSION}"));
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
