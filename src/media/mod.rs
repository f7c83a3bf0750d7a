//! Programs, disks and tapes as the host stores them, and the drive that serves them to the C64.
//!
//! A [`Drive`] runs DOS over a `Medium`, which is one of three `Volume`s: a `D64`, a host `Folder`,
//! or a `Shelf` of a tape's files.

mod d64;
mod directory_listing;
mod drive;
mod error;
mod folder;
mod format;
mod host;
mod medium;
mod name;
pub mod pc64;
mod prg;
#[cfg(any(feature = "pictures", feature = "player"))]
mod scan;
mod shelf;
mod status;
mod t64;
#[cfg(feature = "cli")]
mod target;
mod volume;

pub use drive::{Drive, Sent};
pub use error::Error;
pub use format::Format;
pub use host::read_bounded;
pub use prg::Prg;
#[cfg(any(feature = "pictures", feature = "player"))]
pub use scan::Scan;
#[cfg(feature = "player")]
pub use {
    host::MAX_FILE_LEN,
    name::Name,
    volume::{File, Kind},
};
#[cfg(feature = "cli")]
pub use {
    host::{AtomicFile, create_atomically, folder_of, read_up_to, write_atomically},
    medium::copy_volume,
    name::NAME_LEN,
    status::Code,
    target::Target,
    volume::Entry,
};
