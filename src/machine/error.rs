//! What can go wrong when something is handed to the machine.

use std::fmt::Display;
use std::path::Path;

/// A program, disk, ROM image, snapshot or key text that cannot be used.
///
/// It displays as a message for people, with the file, the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl From<crate::snapshot::Error> for Error {
    fn from(error: crate::snapshot::Error) -> Self {
        Self::new(error)
    }
}

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        let name = path.to_string_lossy();
        Self(format!("{}: {cause}", crate::listing::printable(&name)))
    }
}
