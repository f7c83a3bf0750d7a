//! Programs, disks and tapes as the host stores them.

mod host;
mod prg;

pub use host::{MAX_FILE_LEN, create_atomically, read_bounded, write_atomically};
pub use prg::{Prg, PrgError};
