//! A snapshot's file taken apart, as `docs/snapshots.md` describes it, and put together again.

use ciborium::Value;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// The magic number and the version.
const START_LEN: usize = 15;
pub const BODY_START: usize = START_LEN + size_of::<u32>();

#[derive(Clone, Serialize, Deserialize)]
pub struct Contents {
    pub machine: String,
    pub header: ByteBuf,
    pub chunks: Vec<Chunk>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Chunk {
    pub name: String,
    pub version: u16,
    pub fields: ByteBuf,
}

pub fn decode(bytes: &[u8]) -> Value {
    ciborium::from_reader(bytes).unwrap()
}

pub fn encode(value: &impl Serialize) -> ByteBuf {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    bytes.into()
}

/// `file` with another body, and the right CRC for that.
pub fn resealed(file: &[u8], body: &[u8]) -> Vec<u8> {
    [
        &file[..START_LEN],
        &crc32fast::hash(body).to_le_bytes(),
        body,
    ]
    .concat()
}

impl Contents {
    pub fn of(file: &[u8]) -> Self {
        ciborium::from_reader(&file[BODY_START..]).unwrap()
    }

    /// Lets `change` at the field with this `path`, such as `vic.matrix.column`.
    pub fn edit(&mut self, path: &str, change: impl FnOnce(&mut Value)) {
        let mut names = path.split('.');
        let name = names.next().unwrap();
        let chunk = self
            .chunks
            .iter_mut()
            .find(|chunk| chunk.name == name)
            .unwrap();
        let mut fields = decode(&chunk.fields);
        change(names.fold(&mut fields, field));
        chunk.fields = encode(&fields);
    }
}

pub fn field<'a>(map: &'a mut Value, name: &str) -> &'a mut Value {
    let mut fields = map.as_map_mut().unwrap().iter_mut();
    &mut fields
        .find(|(key, _)| key.as_text() == Some(name))
        .unwrap()
        .1
}

/// `file` as `change` leaves it.
pub fn edited(file: &[u8], change: impl FnOnce(&mut Contents)) -> Vec<u8> {
    let mut contents = Contents::of(file);
    change(&mut contents);
    resealed(file, &encode(&contents))
}
