//! Fields that state their range in their type, and are checked against it as they are read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

/// A file's limit. Most have under 1 MB, but each file that is open in a folder may add 16.
pub const MAX_LEN: usize = 256 << 20;

/// A number up to `MOST` with no bit outside `MASK`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Number<const MOST: u64, const MASK: u64>(pub u64);

pub type UpTo<const MOST: u64> = Number<MOST, { u64::MAX }>;
pub type Bits<const MASK: u64> = Number<MASK, MASK>;
/// A cycle since power-on, with room to add to it.
pub type Time = UpTo<{ 1 << 62 }>;
/// From one such to another.
pub type Span = [Time; 2];

impl<'de, const MOST: u64, const MASK: u64> Deserialize<'de> for Number<MOST, MASK> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = u64::deserialize(deserializer)?;
        check(value <= MOST, format_args!("{value} is above {MOST}"))?;
        check(
            value & !MASK == 0,
            format_args!("${value:X} has a bit outside ${MASK:X}"),
        )?;
        Ok(Self(value))
    }
}

/// From `FEWEST` to `MOST` bytes, none of them above `HIGHEST`.
#[derive(Clone, Debug, PartialEq)]
pub struct Bytes<const FEWEST: usize, const MOST: usize, const HIGHEST: u8>(pub Vec<u8>);

pub type Memory<const LEN: usize> = Bytes<LEN, LEN, { u8::MAX }>;
pub type Nibbles<const LEN: usize> = Bytes<LEN, LEN, 0x0f>;
pub type Data<const MOST: usize> = Bytes<0, MOST, { u8::MAX }>;

impl<const FEWEST: usize, const MOST: usize, const HIGHEST: u8> Serialize
    for Bytes<FEWEST, MOST, HIGHEST>
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de, const FEWEST: usize, const MOST: usize, const HIGHEST: u8> Deserialize<'de>
    for Bytes<FEWEST, MOST, HIGHEST>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = ByteBuf::deserialize(deserializer)?.into_vec();
        let len = bytes.len();
        check(len >= FEWEST, format_args!("{len} bytes are too few"))?;
        check(len <= MOST, format_args!("{len} bytes are too many"))?;
        check(
            bytes.iter().all(|&byte| byte <= HIGHEST),
            format_args!("a byte is above {HIGHEST}"),
        )?;
        Ok(Self(bytes))
    }
}

/// Up to `MOST` items.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct List<T, const MOST: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for List<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::deserialize(deserializer)?;
        let len = items.len();
        check(len <= MOST, format_args!("{len} items are too many"))?;
        Ok(Self(items))
    }
}

fn check<E: Error>(holds: bool, cause: std::fmt::Arguments) -> Result<(), E> {
    if holds { Ok(()) } else { Err(E::custom(cause)) }
}
