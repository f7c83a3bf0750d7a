//! Why a disk, tape or folder could not be used.

use std::fmt::Display;
use std::io;

use super::prg::PrgError;
use super::status::Status;

/// Why a disk, tape or folder could not be used. The caller knows its path, and adds it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The host could not read it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is in a format that is recognised, but not run.
    #[error("{0}")]
    Unsupported(String),
    /// It is something else altogether.
    #[error("this is not {0}")]
    NotA(&'static str),
    /// An image of this kind is not as its format says.
    #[error("the {0} image is damaged: {1}")]
    Damaged(&'static str, String),
    /// DOS refused.
    #[error(transparent)]
    Dos(#[from] Status),
    /// No program has this name.
    #[error("it holds no program that matches {0}; `breadbin disk list` shows what it holds")]
    NoProgram(String),
    /// The named file is not a program that fits in memory.
    #[error("{0}: {1}")]
    BadProgram(String, PrgError),
}

impl Error {
    pub(super) fn damaged(kind: &'static str, cause: impl Display) -> Self {
        Self::Damaged(kind, cause.to_string())
    }
}
