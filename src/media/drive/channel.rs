//! What an open channel holds.

use super::records::Records;
use super::sent::Sent;
use crate::media::name::Name;
use crate::media::volume::File;
use crate::snapshot::chunks::drive as chunk;
use crate::snapshot::{Mirror, mirror};

#[derive(Clone, Debug)]
pub(super) enum Channel {
    Reader(Reader),
    Writer(Writer),
    Records(Records),
    Buffer(Buffer),
}

impl Channel {
    /// The name of the file that it has open.
    pub fn name_mut(&mut self) -> Option<&mut Name> {
        match self {
            Self::Reader(reader) => reader.name.as_mut(),
            Self::Writer(writer) => Some(&mut writer.file.name),
            Self::Records(records) => Some(&mut records.name),
            Self::Buffer(_) => None,
        }
    }

    /// The file that it is writing from start to end. One that is to replace another does not show yet.
    pub fn being_written(&self) -> Option<&File> {
        match self {
            Self::Writer(writer) if writer.mode != WriteMode::Replace => Some(&writer.file),
            _ => None,
        }
    }
}

/// Bytes on their way to the computer.
#[derive(Clone, Debug, Default)]
pub(super) struct Reader {
    /// The file that they come from, if any.
    pub name: Option<Name>,
    data: Vec<u8>,
    position: usize,
}

impl Reader {
    pub fn new(data: Vec<u8>) -> Self {
        Self {
            data,
            ..Self::default()
        }
    }

    pub fn of_file(name: &Name, data: Vec<u8>) -> Self {
        Self {
            name: Some(name.clone()),
            ..Self::new(data)
        }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn is_at_end(&self) -> bool {
        self.position >= self.data.len()
    }

    pub fn data(&self) -> &[u8] {
        &self.data
    }

    pub fn read(&mut self) -> Option<Sent> {
        let byte = *self.data.get(self.position)?;
        self.position += 1;
        Some(Sent {
            byte,
            last: self.position == self.data.len(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WriteMode {
    Create,
    Replace,
    /// The file had so many bytes when it was opened.
    Append {
        from: usize,
    },
    /// It comes from a snapshot, and the run that made that may have stored its beginning.
    Resume,
}

/// A file on its way to the medium.
#[derive(Clone, Debug)]
pub(super) struct Writer {
    pub file: File,
    pub mode: WriteMode,
    /// The length at which the disk is full.
    pub room: usize,
}

/// A window on one of the drive's buffers.
#[derive(Clone, Debug)]
pub(super) struct Buffer {
    pub number: u8,
    pub pointer: u8,
    /// The place of the byte that is sent with EOI.
    pub last: u8,
}

mirror! { Buffer as chunk::Buffer { number, pointer, last } }
mirror! { Channel as chunk::Channel: Reader(reader) | Writer(writer) | Records(records) | Buffer(buffer) }
mirror! { Reader as chunk::Reader { name, data, position } }

impl Mirror<chunk::Writer> for Writer {
    fn stored(&self) -> chunk::Writer {
        chunk::Writer {
            file: self.file.stored(),
            replaces: self.mode == WriteMode::Replace,
            room: self.room.stored(),
        }
    }

    fn restored(stored: chunk::Writer) -> Self {
        Self {
            file: Mirror::restored(stored.file),
            mode: match stored.replaces {
                true => WriteMode::Replace,
                false => WriteMode::Resume,
            },
            room: Mirror::restored(stored.room),
        }
    }
}
