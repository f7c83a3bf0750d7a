//! The firmware in a snapshot.
//!
//! The machine's memory holds addresses in the firmware: return addresses, vectors, perhaps a whole
//! copy. So a snapshot holds the image, with its traps by name, and goes on with that one. Whatever
//! this release has in places that the stored image left empty is added to it.

use std::sync::Arc;

use super::Firmware;
use super::image::{Code, Door, IMAGE, Image};
use crate::basic::Basic;
use crate::basic::rom::JAM;
use crate::snapshot::chunks::firmware as chunk;
use crate::snapshot::ranges::{Bytes, List};
use crate::snapshot::{Error, Snapshot};

impl Firmware {
    pub fn store(&self, snapshot: &mut Snapshot) {
        snapshot.firmware = Some(self.image.stored());
        snapshot.basic = Some(self.basic.stored(self.patch_reported));
    }

    /// Takes its chunks out of `snapshot`, and brings a copy of the ROMs in its RAM up to date.
    pub fn restored(snapshot: &mut Snapshot) -> Result<Self, Error> {
        let mut firmware = Self::default();
        if let Some(basic) = snapshot.basic.take() {
            firmware.patch_reported = basic.patch_reported;
            firmware.basic = Basic::restored(basic);
        }
        if let Some(stored) = (snapshot.firmware.take()).filter(|stored| *stored != IMAGE.stored())
        {
            let older = Image::restored(stored)?;
            if let Some(ram) = &mut snapshot.ram {
                older.complete_copy(&mut ram.bytes.0);
            }
            firmware.image = Arc::new(older.completed()?);
        }
        Ok(firmware)
    }
}

impl Image {
    fn stored(&self) -> chunk::Image {
        let code = self.code.iter().map(|(address, bytes)| chunk::Code {
            address: *address,
            bytes: Bytes(bytes.clone()),
        });
        let entries = self.doors.iter().filter(|door| door.label.is_none());
        let labels = self.doors.iter().filter_map(|door| {
            let (address, name) = (door.address, door.label?.to_owned());
            Some(chunk::Label { address, name })
        });
        chunk::Image {
            code: List(code.collect()),
            entries: List(entries.map(|door| door.address).collect()),
            labels: List(labels.collect()),
        }
    }

    /// The stored image, with this release's routines behind its traps.
    fn restored(stored: chunk::Image) -> Result<Self, Error> {
        let entries = stored.entries.0.into_iter().map(|address| {
            let is_it = |door: &&Door| door.address == address && door.label.is_none();
            let door = IMAGE.doors.iter().find(is_it).copied();
            door.ok_or_else(|| Error::Newer(format!("a routine at ${address:04X}")))
        });
        let labelled = (stored.labels.0.into_iter()).map(|chunk::Label { address, name }| {
            let door = IMAGE.doors.iter().find(|door| door.label == Some(&name));
            let door = door.ok_or_else(|| Error::Newer(format!("a routine named {name:?}")))?;
            Ok(Door { address, ..*door })
        });
        let doors = entries.chain(labelled).collect::<Result<_, _>>()?;
        let code = (stored.code.0.into_iter()).map(|code| (code.address, code.bytes.0));
        Self::lay_out(code.collect(), doors).map_err(no_room)
    }

    /// The pieces of this release's code that add to this image, and overwrite nothing of it.
    fn missing_code(&self) -> impl Iterator<Item = &'static Code> {
        IMAGE.code.iter().filter(|(start, bytes)| {
            let mut places = (*start..=u16::MAX).zip(bytes);
            let fits = |(at, &byte)| self.is_unprovided(at) || self.byte(at) == Some(byte);
            places.clone().all(fits) && places.any(|(at, _)| self.is_unprovided(at))
        })
    }

    fn completed(&self) -> Result<Self, Error> {
        let code = self
            .code
            .iter()
            .chain(self.missing_code().map(|code| code as &Code));
        let missing_doors = (IMAGE.doors.iter()).filter(|door| self.is_unprovided(door.address));
        let doors = self.doors.iter().chain(missing_doors);
        Self::lay_out(code.cloned().collect(), doors.copied().collect()).map_err(no_room)
    }

    /// Adds the missing code to `ram` wherever this image has been copied there.
    fn complete_copy(&self, ram: &mut [u8]) {
        for (start, bytes) in self.missing_code() {
            let before = self.code.iter().filter(|(address, _)| address <= start);
            let is_copied = |(address, code): &Code| ram[usize::from(*address)..].starts_with(code);
            let follows_copy = before
                .max_by_key(|(address, _)| address)
                .is_some_and(is_copied);
            let place = &mut ram[usize::from(*start)..][..bytes.len()];
            let is_free = (place.iter().zip(bytes)).all(|(&old, &new)| old == JAM || old == new);
            if follows_copy && is_free {
                place.copy_from_slice(bytes);
            }
        }
    }
}

fn no_room(address: u16) -> Error {
    Error::at(
        "firmware",
        format_args!("the ROMs have no room at ${address:04X}"),
    )
}
