//! A snapshot as a file: the magic number, the version and the CRC-32 of the rest (both
//! little-endian), and then the contents in CBOR.

use ciborium::de::Error::Semantic;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Error;
use super::ranges::MAX_LEN;

/// Like PNG's, it shows when a transfer has treated the file as text.
const MAGIC: &[u8] = b"\x89breadbin\r\n\x1a\n";
pub const VERSION: u16 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contents {
    /// Apart from the header, since another machine's may have other fields.
    pub machine: String,
    pub header: ByteBuf,
    pub chunks: Vec<Chunk>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chunk {
    pub name: String,
    pub version: u16,
    /// CBOR again, so that it is decoded only once its version is known.
    pub fields: ByteBuf,
}

impl Contents {
    pub fn new(machine: &str, header: &impl Serialize) -> Self {
        Self {
            machine: machine.to_owned(),
            header: encode(header).into(),
            chunks: Vec::new(),
        }
    }

    pub fn add(&mut self, name: &str, version: u16, fields: &impl Serialize) {
        self.chunks.push(Chunk {
            name: name.to_owned(),
            version,
            fields: encode(fields).into(),
        });
    }
}

pub fn is_snapshot(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89breadbin")
}

pub fn seal(contents: &Contents) -> Vec<u8> {
    let body = encode(contents);
    let checksum = crc32fast::hash(&body).to_le_bytes();
    [MAGIC, &VERSION.to_le_bytes(), &checksum, &body].concat()
}

/// The version, and what follows the checksum if that is right.
pub fn open(bytes: &[u8]) -> Result<(u16, &[u8]), Error> {
    if !is_snapshot(bytes) {
        return Err(Error::NotASnapshot);
    }
    if bytes.len() > MAX_LEN {
        return Err(Error::TooLarge);
    }
    let opened = || {
        let (&version, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (&checksum, body) = rest.split_first_chunk()?;
        let is_whole = crc32fast::hash(body) == u32::from_le_bytes(checksum);
        is_whole.then_some((u16::from_le_bytes(version), body))
    };
    opened().ok_or(Error::Damaged)
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect("plain data can be written to memory");
    bytes
}

/// `name` begins the place in an error.
pub fn decode<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, Error> {
    ciborium::from_reader(bytes).map_err(|error| match (error, fault_in::<T>(bytes)) {
        (Semantic(_, cause), Some(path)) => {
            Error::at(format!("{name}.{path}").trim_end_matches('.'), cause)
        }
        _ => Error::Damaged,
    })
}

/// The path to where a `T` cannot be read.
#[cfg(not(target_family = "wasm"))]
fn fault_in<T: DeserializeOwned>(bytes: &[u8]) -> Option<String> {
    /// ciborium lends its deserializer only to `Deserialize`.
    struct FaultIn<T>(String, std::marker::PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Deserialize<'de> for FaultIn<T> {
        fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let fault = serde_path_to_error::deserialize::<_, T>(deserializer).err();
            let path = fault.map(|fault| fault.path().to_string());
            Ok(Self(path.unwrap_or_default(), Default::default()))
        }
    }

    let FaultIn::<T>(path, _) = ciborium::from_reader(bytes).ok()?;
    Some(path)
}

/// A browser is told only the chunk, since the path takes a second copy of every decoder.
#[cfg(target_family = "wasm")]
#[expect(clippy::extra_unused_type_parameters)]
fn fault_in<T>(_: &[u8]) -> Option<String> {
    Some(String::new())
}
