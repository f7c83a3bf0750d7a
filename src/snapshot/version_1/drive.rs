//! The serial bus and the drives of version 1.

use serde::{Deserialize, Serialize, Serializer};
use serde_big_array::BigArray;
use serde_bytes::ByteBuf;

frozen! {
    struct Bus {
        listener: Option<u8>, talker: Option<u8>, channel: u8, name: Option<ByteBuf>,
        printing_lower_case: bool,
    }
    struct Drive {
        medium: Medium, channels: [Option<Channel>; 15], command: ByteBuf, reply: Reader,
        #[serde(with = "BigArray")] memory: [u8; 0x800],
    }
    struct Shelf { title: ByteBuf, files: Vec<File>, }
    struct File { name: ByteBuf, kind: Kind, data: ByteBuf, }
    struct Reader { #[serde(skip_deserializing)] name: Option<ByteBuf>, data: ByteBuf, position: u64, }
    struct Writer {
        file: File,
        #[serde(rename = "replaces", serialize_with = "is_replace")] mode: WriteMode,
        room: u64,
    }
    struct Records {
        name: ByteBuf, record_len: u8, data: ByteBuf, room: Option<u64>, record: u16, offset: u8,
        is_writing: bool, is_changed: bool,
    }
    struct Buffer { number: u8, pointer: u8, last: u8, }
}

#[derive(Serialize, Deserialize)]
pub enum Medium {
    Absent,
    Disk(ByteBuf),
    Shelf(Shelf),
}

#[derive(Serialize, Deserialize)]
pub enum Kind {
    Deleted,
    Sequential,
    Program,
    User,
    Relative(u8),
    Untyped,
}

#[derive(Serialize, Deserialize)]
pub enum Channel {
    Reader(Reader),
    Writer(Writer),
    Records(#[serde(serialize_with = "with_changed_records")] Records),
    Buffer(Buffer),
}

#[derive(Deserialize)]
pub enum WriteMode {
    Create,
    Replace,
    Append,
}

fn is_replace<S: Serializer>(mode: &WriteMode, serializer: S) -> Result<S::Ok, S::Error> {
    matches!(mode, WriteMode::Replace).serialize(serializer)
}

/// Version 1 does not say which records have changed, so all count.
fn with_changed_records<S: Serializer>(file: &Records, serializer: S) -> Result<S::Ok, S::Error> {
    let count = file.data.len().checked_div(file.record_len.into());
    let count = count.filter(|_| file.is_changed).unwrap_or(0);
    let changed: Vec<_> = (0..=u16::MAX).take(count).collect();
    let records = fields! {
        name: file.name,
        record_len: file.record_len,
        data: file.data,
        room: file.room,
        record: file.record,
        offset: file.offset,
        is_writing: file.is_writing,
        changed: changed
    };
    records.serialize(serializer)
}
