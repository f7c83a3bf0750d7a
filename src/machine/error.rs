//! What can go wrong when something is handed to the machine.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::{listing, media, snapshot};

/// A program, disk, ROM image, snapshot or key text that cannot be used.
///
/// It displays as a message for people, with the file, the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What sort of [`Error`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no such file, no such ROM in the folder, or no program in the image or the text.
    NotFound,
    /// The host could not read it for another reason.
    Io,
    /// It is beyond a limit of size.
    TooLarge,
    /// It is of a kind that cannot be used here, or from a newer breadbin.
    Unsupported,
    /// It is cut short or fails its checks, as a listing does whose lines stay damaged.
    Damaged,
    /// There is a mistake in a listing, in assembly source or in key text.
    Syntax,
}

/// A cause that knows its kind.
pub(crate) trait Cause: Display {
    fn kind(&self) -> ErrorKind;
}

impl Error {
    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl Display) -> Self {
        let message = cause.to_string();
        Self { kind, message }
    }

    pub(crate) fn of(cause: impl Cause) -> Self {
        Self::new(cause.kind(), cause)
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        let name = listing::printable(&path.to_string_lossy());
        Self::new(self.kind, format_args!("{name}: {self}"))
    }
}

impl Cause for io::Error {
    fn kind(&self) -> ErrorKind {
        match self.kind() {
            io::ErrorKind::NotFound => ErrorKind::NotFound,
            io::ErrorKind::FileTooLarge => ErrorKind::TooLarge,
            io::ErrorKind::InvalidData => ErrorKind::Damaged,
            _ => ErrorKind::Io,
        }
    }
}

impl Cause for media::Error {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Io(error) => Cause::kind(error),
            Self::Unsupported(_) | Self::NotA(_) => ErrorKind::Unsupported,
            Self::NoProgram(_) => ErrorKind::NotFound,
            Self::Damaged(..) | Self::Dos(_) | Self::BadProgram(..) => ErrorKind::Damaged,
        }
    }
}

impl Cause for snapshot::Error {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NotASnapshot | Self::Newer(_) => ErrorKind::Unsupported,
            Self::TooLarge => ErrorKind::TooLarge,
            Self::Damaged | Self::Field { .. } => ErrorKind::Damaged,
        }
    }
}

impl Cause for listing::Error {
    fn kind(&self) -> ErrorKind {
        use listing::Cause::*;
        match self.cause() {
            Empty | NoListing | NoSuchProgram(..) => ErrorKind::NotFound,
            Binary | Document(_) | SeveralPrograms(_) => ErrorKind::Unsupported,
            TooLarge | TooManyRows | TooManyLines | TooManyLinesInFile | ProgramTooLong => {
                ErrorKind::TooLarge
            }
            Damaged(_) | Truncated { .. } => ErrorKind::Damaged,
            _ => ErrorKind::Syntax,
        }
    }
}
