//! Why a disk, tape or folder could not be used.

use std::io;

use super::format::Unsupported;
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
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// It is something else altogether.
    #[error("this is not a .d64, a .t64 or a folder")]
    NotAVolume,
    /// A `.d64` is of this many bytes, which no disk has.
    #[error("the disk image is damaged: it has {0} bytes, where 35 tracks take 174848")]
    DiskLen(usize),
    /// A `.t64` does not start as one should.
    #[error("the tape image is damaged: its header is missing or cut short")]
    TapeHeader,
    /// A `.t64` lists a file that it does not hold.
    #[error("the tape image is damaged: it has no byte {offset}, where {name} should start")]
    TapeOffset {
        /// The file, in quotes.
        name: String,
        /// Where the archive's table says that it is.
        offset: usize,
    },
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
