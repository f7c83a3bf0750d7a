//! Programs, disks and tapes as the host stores them, and the drive that serves them to the C64.
//!
//! A [`Drive`] runs DOS over a `Medium`, which is one of three `Volume`s: a `Disk`, a host `Folder`,
//! or a `Shelf` of a tape's files.

pub mod archive;
pub mod cartridge;
mod directory_listing;
mod disk;
mod drive;
mod error;
mod folder;
mod format;
mod g64;
pub mod gcr;
mod geometry;
mod host;
mod medium;
mod name;
mod paths;
pub mod pc64;
mod prg;
pub mod pulses;
#[cfg(any(feature = "pictures", feature = "player"))]
mod scan;
mod shelf;
mod status;
mod t64;
mod tap;
#[cfg(feature = "cli")]
mod target;
#[cfg(feature = "cli")]
mod unmounted;
mod volume;

pub use drive::{BUFFERS, COMMAND_CHANNEL, Drive, RAM_LEN, Reopening, Request, Sent, variable};
pub use error::Error;
pub use format::Format;
pub use geometry::{BLOCK_LEN, Block, HALF_TRACKS, half_track_of, sectors_on, track_at, zone_of};
pub use host::{read_bounded, replace_or_create};
pub use name::Name;
pub use prg::Prg;
#[cfg(any(feature = "pictures", feature = "player"))]
pub use scan::Scan;
pub use status::Code;
pub use tap::Tap;
pub use volume::BLOCK_DATA_LEN;
#[cfg(feature = "player")]
pub use {
    host::MAX_FILE_LEN,
    paths::natural_order,
    volume::{File, Kind},
};
#[cfg(feature = "cli")]
pub use {
    host::{AtomicFile, create_atomically, read_up_to, write_atomically},
    name::NAME_LEN,
    paths::folder_of,
    target::Target,
    unmounted::{Mounted, copy_volume},
    volume::Entry,
};
