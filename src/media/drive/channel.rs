//! What an open channel holds.

use serde::{Deserialize, Serialize};

use super::Sent;
use super::blocks::Buffer;
use super::records::Records;
use crate::media::name::{NAME_LEN, Name};
use crate::media::volume::{Directory, File};
use crate::petscii::control::RETURN;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Channel {
    Reader(Reader),
    Writer(Writer),
    Records(Records),
    Buffer(Buffer),
}

impl Channel {
    /// The file that it is writing from start to end.
    pub fn being_written(&self) -> Option<&File> {
        match self {
            Self::Writer(writer) => Some(&writer.file),
            _ => None,
        }
    }

    /// What closing it must store, and whether that may replace a file of the same name.
    pub fn into_unsaved(self) -> Option<(File, bool)> {
        match self {
            Self::Writer(Writer { mut file, mode, .. }) => {
                // DOS cannot close an empty file, and gives it a RETURN.
                if file.data.is_empty() {
                    file.data.push(RETURN);
                }
                Some((file, mode != WriteMode::Create))
            }
            Self::Records(records) => Some((records.into_changed()?, true)),
            Self::Reader(_) | Self::Buffer(_) => None,
        }
    }
}

/// Bytes on their way to the computer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Reader {
    data: Vec<u8>,
    position: usize,
}

impl Reader {
    pub fn new(data: Vec<u8>) -> Self {
        Self { data, position: 0 }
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum WriteMode {
    Create,
    Replace,
    Append,
}

/// A file on its way to the medium.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Writer {
    pub file: File,
    pub mode: WriteMode,
    /// The length at which the disk is full.
    pub room: usize,
}

impl Writer {
    /// Takes a free name, such as `NIM.1`, rather than replace a file.
    pub fn step_aside(&mut self, directory: &Directory) {
        if self.mode != WriteMode::Replace {
            return;
        }
        let numbered = |number: usize| {
            let (name, suffix) = (self.file.name.as_bytes(), format!(".{number}"));
            Name::new(
                &[
                    &name[..name.len().min(NAME_LEN - suffix.len())],
                    suffix.as_bytes(),
                ]
                .concat(),
            )
        };
        let mut names = (1..=directory.entries.len() + 1).map(numbered);
        if let Some(name) = names.find(|name| directory.matching(name).is_empty()) {
            self.file.name = name;
        }
        self.mode = WriteMode::Create;
    }
}
