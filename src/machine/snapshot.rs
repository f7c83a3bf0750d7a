//! The whole machine as bytes.
//!
//! A snapshot is the magic number, the version and the CRC-32 of the rest (both little-endian), and
//! then the state in postcard's encoding.

use std::sync::Arc;

use super::feeder::Feeder;
use super::idle::IdleWatch;
use super::observer::Observer;
use super::{Error, Machine, Software};
use crate::board::Roms;
use crate::firmware::Firmware;
use crate::kernal::Host;

/// Like PNG's, it shows when a transfer has treated the file as text.
const MAGIC: &[u8] = b"\x89breadbin\r\n\x1a\n";
/// Goes up when the state's types or the built-in firmware's layout change.
const VERSION: u16 = 1;

/// The user's BASIC, KERNAL and character images.
type Images<'a> = [&'a [u8]; 3];

pub fn is_snapshot(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89breadbin")
}

impl Machine {
    /// The state of the machine, from which [`from_snapshot`](Self::from_snapshot) goes on as if it had
    /// never stopped.
    ///
    /// It includes queued keys, what was printed, ROM images that were given and a mounted image, but
    /// no path on the host, and no breakpoints.
    pub fn snapshot(&self) -> Vec<u8> {
        let roms = self.board().roms();
        let images: Option<Images> = match self.software {
            Software::BuiltIn(_) => None,
            _ => Some([&roms.basic, &roms.kernal, &roms.chargen]),
        };
        let Self {
            host,
            software,
            observer,
            feeder,
            idle,
            ..
        } = self;
        let state = postcard::to_stdvec(&(images, host, software, observer, feeder, idle))
            .expect("the state has no part of unknown length");
        let checksum = crc32fast::hash(&state).to_le_bytes();
        [MAGIC, &VERSION.to_le_bytes(), &checksum, &state].concat()
    }

    /// The machine that made [`snapshot`](Self::snapshot).
    ///
    /// Its drive holds a copy of the image that was mounted, in memory. To write to the host again, or
    /// to get a folder back, [`mount`](Self::mount) it.
    pub fn from_snapshot(bytes: &[u8]) -> Result<Self, Error> {
        let (images, mut host, software, observer, feeder, idle): (
            Option<Images>,
            Host,
            Software,
            Observer,
            Feeder,
            IdleWatch,
        ) = postcard::from_bytes(checked_state(bytes)?).map_err(|_| damaged())?;
        let roms = match images {
            Some(images) => Arc::new(roms_of(images).ok_or_else(damaged)?),
            None => Firmware::roms(),
        };
        host.system.board.set_roms(roms);
        Ok(Self {
            observer,
            feeder,
            idle,
            ..Self::assemble(host, software)
        })
    }
}

fn checked_state(bytes: &[u8]) -> Result<&[u8], Error> {
    if !is_snapshot(bytes) {
        return Err(Error::new("this is not a breadbin snapshot"));
    }
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(damaged)?;
    let (&version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    let version = u16::from_le_bytes(version);
    if version != VERSION {
        return Err(Error::new(format!(
            "the snapshot has version {version} of the format, and this breadbin reads version {VERSION}"
        )));
    }
    let (&checksum, state) = rest.split_first_chunk().ok_or_else(damaged)?;
    match crc32fast::hash(state) == u32::from_le_bytes(checksum) {
        true => Ok(state),
        false => Err(damaged()),
    }
}

fn roms_of([basic, kernal, chargen]: Images) -> Option<Roms> {
    Some(Roms {
        basic: basic.try_into().ok()?,
        kernal: kernal.try_into().ok()?,
        chargen: chargen.try_into().ok()?,
    })
}

fn damaged() -> Error {
    Error::new("the snapshot is damaged or cut short")
}
