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
mod shelf;
mod status;
mod t64;
mod target;
mod volume;

pub use drive::{Drive, Sent};
pub use error::Error;
pub use format::Format;
pub use host::{
    AtomicFile, MAX_FILE_LEN, create_atomically, folder_of, read_bounded, read_up_to,
    write_atomically,
};
pub use medium::copy_volume;
pub use name::{NAME_LEN, Name};
pub use prg::Prg;
pub use status::Code;
pub use target::Target;
pub use volume::{Entry, File, Kind};
