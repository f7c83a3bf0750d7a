//! The user's own ROM images.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Error;
use crate::{board, media};

/// BASIC, KERNAL and character images to use in place of the built-in firmware.
#[derive(Clone)]
pub struct Roms(pub(super) Arc<board::Roms>);

impl Roms {
    /// Reads the files in `folder` whose names start with `basic`, `kernal` and `chargen`.
    ///
    /// Among several of a kind, the one with the most common C64's part number in its name is
    /// taken, or else the one with the shortest name.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let files = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(|error| Error::in_file(folder, format!("cannot list the ROMs: {error}")))?;
        let folder = Folder {
            path: folder,
            files,
        };
        Ok(Self(Arc::new(board::Roms {
            basic: folder.image("basic", "901226-01")?,
            kernal: folder.image("kernal", "901227-03")?,
            chargen: folder.image("chargen", "901225-01")?,
        })))
    }
}

impl fmt::Debug for Roms {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Roms").finish_non_exhaustive()
    }
}

struct Folder<'a> {
    path: &'a Path,
    files: Vec<PathBuf>,
}

impl Folder<'_> {
    fn image<const LEN: usize>(&self, kind: &str, part: &str) -> Result<[u8; LEN], Error> {
        let (_, file) = self
            .files
            .iter()
            .filter_map(|file| {
                let name = file.file_name()?.to_string_lossy().to_lowercase();
                let fits = name.starts_with(kind) && file.is_file();
                let wrong_size = fs::metadata(file).ok()?.len() != LEN as u64;
                fits.then(|| ((wrong_size, !name.contains(part), name.len(), name), file))
            })
            .min()
            .ok_or_else(|| {
                let cause = format!("no {kind} ROM: no file's name starts with `{kind}`");
                Error::in_file(self.path, cause)
            })?;
        let bytes = media::read_bounded(file).map_err(|error| Error::in_file(file, error))?;
        bytes.try_into().map_err(|bytes: Vec<u8>| {
            let found = bytes.len();
            let cause = format!("a {kind} ROM has {LEN} bytes, but this file has {found}");
            Error::in_file(file, cause)
        })
    }
}
