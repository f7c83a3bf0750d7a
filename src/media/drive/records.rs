//! An open relative file: records of one length, read and written in any order.

use std::collections::BTreeSet;
use std::num::NonZeroU8;
use std::ops::Range;

use super::sent::Sent;
use crate::media::name::Name;
use crate::media::status::Code;
use crate::media::volume::{BLOCK_DATA_LEN, File, Kind};
use crate::snapshot::chunks::drive as chunk;
use crate::snapshot::mirror;

/// The first byte of a record that has never been written. The rest are zero.
const UNWRITTEN: u8 = 0xff;

#[derive(Clone, Debug)]
pub(super) struct Records {
    pub name: Name,
    record_len: NonZeroU8,
    data: Vec<u8>,
    /// The length at which the disk is full. `None` if it is write-protected.
    room: Option<usize>,
    /// The current record and the place in it, both from zero.
    record: u16,
    offset: u8,
    is_writing: bool,
    /// The records that have been written.
    changed: BTreeSet<u16>,
}

impl Records {
    pub fn open(name: Name, record_len: NonZeroU8, data: Vec<u8>, room: Option<usize>) -> Self {
        Self {
            name,
            record_len,
            data,
            room,
            record: 0,
            offset: 0,
            is_writing: false,
            changed: BTreeSet::new(),
        }
    }

    /// The contents of a new file: one block of unwritten records.
    pub fn blank(record_len: NonZeroU8) -> Vec<u8> {
        let mut data = Vec::new();
        grow(&mut data, record_len, BLOCK_DATA_LEN);
        data
    }

    pub fn is_changed(&self) -> bool {
        !self.changed.is_empty()
    }

    pub fn to_file(&self) -> File {
        File {
            name: self.name.clone(),
            kind: Kind::Relative(self.record_len),
            data: self.data.clone(),
        }
    }

    /// Lays the records that have been written over `present`, which another run may have changed.
    pub fn merge_into(&self, present: &mut Vec<u8>) {
        present.extend(self.data.get(present.len()..).unwrap_or_default());
        for span in self.changed.iter().map(|&record| self.span_of(record)) {
            if let Some(record) = self.data.get(span.clone()) {
                present[span].copy_from_slice(record);
            }
        }
    }

    fn span(&self) -> Range<usize> {
        self.span_of(self.record)
    }

    fn span_of(&self, record: u16) -> Range<usize> {
        let len = usize::from(self.record_len.get());
        let start = usize::from(record) * len;
        start..start + len
    }

    /// DOS's POSITION. Both numbers count from one, and zero means one too.
    pub fn position(&mut self, record: u16, offset: u8) -> Result<(), Code> {
        self.record = record.saturating_sub(1);
        self.offset = 0;
        if offset > self.record_len.get() {
            return Err(Code::RecordOverflow);
        }
        self.offset = offset.saturating_sub(1);
        self.data
            .get(self.span())
            .map(drop)
            .ok_or(Code::RecordNotPresent)
    }

    /// A record ends at its last byte that is not zero, and the next read is of the next record.
    pub fn read(&mut self) -> Option<Sent> {
        let record = self.data.get(self.span())?;
        let (&byte, rest) = record.get(usize::from(self.offset)..)?.split_first()?;
        let last = rest.iter().all(|&byte| byte == 0);
        if last {
            self.advance();
        } else {
            self.offset += 1;
        }
        Some(Sent { byte, last })
    }

    /// Writing beyond the last record makes the file grow, to the end of a block.
    pub fn write(&mut self, byte: u8) -> Result<(), Code> {
        let room = self.room.ok_or(Code::WriteProtected)?;
        let span = self.span();
        if span.end > self.data.len() {
            let len = span.end.next_multiple_of(BLOCK_DATA_LEN);
            if len > room {
                return Err(Code::FileTooLarge);
            }
            grow(&mut self.data, self.record_len, len);
        }
        self.is_writing = true;
        self.changed.insert(self.record);
        *self.data[span]
            .get_mut(usize::from(self.offset))
            .ok_or(Code::RecordOverflow)? = byte;
        self.offset += 1;
        Ok(())
    }

    /// Each PRINT# is one record: the rest of it is cleared.
    pub fn end_write(&mut self) {
        if std::mem::take(&mut self.is_writing) {
            let Range { start, end } = self.span();
            if let Some(rest) = self.data.get_mut(start + usize::from(self.offset)..end) {
                rest.fill(0);
            }
            self.advance();
        }
    }

    fn advance(&mut self) {
        self.record = self.record.saturating_add(1);
        self.offset = 0;
    }
}

/// Adds as many unwritten records as fit in `len` bytes.
fn grow(data: &mut Vec<u8>, record_len: NonZeroU8, len: usize) {
    let record_len = usize::from(record_len.get());
    data.resize(data.len().next_multiple_of(record_len), 0);
    while data.len() + record_len <= len {
        data.push(UNWRITTEN);
        data.resize(data.len() + record_len - 1, 0);
    }
}

mirror! { Records as chunk::Records {
    name, record_len, data, room, record, offset, is_writing, changed,
} }
