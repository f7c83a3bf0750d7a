//! The serial bus and its devices. `media::drive` says what the fields mean.
//!
//! No path is stored, or resuming someone's snapshot would let their program at the host's files.

use std::num::NonZeroU8;

use crate::snapshot::Error;
use crate::snapshot::envelope::decode;
use crate::snapshot::ranges::{Data, List, MAX_LEN, Memory, UpTo};

/// A host's names are longer than a disk's.
pub type Name = Data<1024>;
pub type Ram = Memory<0x800>;
const FILE_LEN: usize = 16 << 20;
type Contents = Data<FILE_LEN>;
type Length = UpTo<{ FILE_LEN as u64 }>;
pub type Device = UpTo<30>;

parts! {
    #[derive(Default)]
    struct Bus {
        listener: Option<Device>,
        talker: Option<Device>,
        channel: UpTo<15>,
        name: Option<Name>,
        printing_lower_case: bool,
    }

    struct Printer {
        /// The PETSCII that has not been collected.
        paper: Data<MAX_LEN>,
    }

    struct Drive {
        medium: Medium,
        channels: [Option<Channel>; 15],
        command: Data<256>,
        reply: Reader,
        memory: Ram,
        /// The channels, the one that was opened last at the end.
        order: List<UpTo<14>, 15>,
        is_buffer_new: [bool; 4],
    }

    enum Medium {
        Absent,
        /// A `.d64`, `.g64`, `.d71` or `.d81`.
        Disk(Contents),
        Shelf(Shelf),
    }

    struct Shelf {
        title: Name,
        files: List<File, 1000>,
    }

    struct File {
        name: Name,
        kind: Kind,
        data: Contents,
    }

    enum Kind {
        Deleted,
        Sequential,
        Program,
        User,
        Relative(NonZeroU8),
        Untyped,
    }

    enum Channel {
        Reader(Reader),
        Writer(Writer),
        Records(Records),
        Buffer(Buffer),
    }

    struct Reader {
        name: Option<Name>,
        data: Contents,
        position: Length,
    }

    struct Writer {
        file: File,
        /// Whether it was opened with `@`, in the place of another.
        replaces: bool,
        room: Length,
    }

    struct Records {
        name: Name,
        record_len: NonZeroU8,
        data: Contents,
        room: Option<Length>,
        record: u16,
        offset: u8,
        is_writing: bool,
        /// The records that have been written.
        changed: List<u16, 0x1_0000>,
    }

    struct Buffer {
        number: UpTo<3>,
        pointer: u8,
        last: u8,
    }
}

impl super::Chunk for Bus {}
impl super::Chunk for Printer {}

impl super::Chunk for Drive {
    const VERSION: u16 = 2;

    fn migrate(name: &str, version: u16, fields: &[u8]) -> Option<Result<Self, Error>> {
        (version == 1).then(|| decode::<Version1>(name, fields).map(Self::from))
    }
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    medium: Medium,
    channels: [Option<Channel>; 15],
    command: Data<256>,
    reply: Reader,
    memory: Ram,
}

impl From<Version1> for Drive {
    fn from(old: Version1) -> Self {
        Self {
            medium: old.medium,
            channels: old.channels,
            command: old.command,
            reply: old.reply,
            memory: old.memory,
            order: List(Vec::new()),
            is_buffer_new: [false; 4],
        }
    }
}
