//! What a program comes on.

use std::path::Path;

use super::cartridge::Cartridge;
use super::{Error, ErrorKind};
use crate::media::{Drive, Tap};
use crate::model::{Family, Model};

#[derive(Clone)]
pub(super) enum Medium {
    /// A `.t64` counts as one.
    Disk(Box<Drive>),
    Tape(Tap),
    Cartridge(Cartridge),
}

/// A drive that has the image or the folder at `path`.
pub(super) fn mounted(path: &Path) -> Result<Drive, Error> {
    Drive::mount(path).map_err(|error| Error::of(error).in_file(path))
}

pub(super) fn ensure_has_datasette(model: Model) -> Result<(), Error> {
    let cause = "a PET plays no .tap here; `breadbin disk extract` takes the files off one";
    match model.family() {
        Family::Pet => Err(Error::new(ErrorKind::Unsupported, cause)),
        _ => Ok(()),
    }
}
