//! The firmware in a snapshot.
//!
//! The machine's memory holds addresses in the firmware: return addresses, vectors, perhaps a whole
//! copy. So a snapshot holds the image, with its traps and its own places by name, and goes on with
//! that one. Whatever this release has where the stored image has nothing is added to it.

use std::sync::Arc;

use super::Firmware;
use super::image::{Code, Door, Edition, Image, Label};
use crate::basic::Basic;
use crate::basic::rom::JAM;
use crate::kernal::Host;
use crate::snapshot::chunks::firmware as chunk;
use crate::snapshot::ranges::{Bytes, List};
use crate::snapshot::{Error, Mirror, Snapshot};

impl Firmware {
    pub fn store(&self, snapshot: &mut Snapshot) {
        snapshot.firmware = Some(self.image.stored());
        snapshot.basic = Some(self.basic.stored(self.reported.clone()));
    }

    /// Takes its chunks out of `snapshot`, and brings a copy of the ROMs in its RAM up to date.
    pub fn restored(snapshot: &mut Snapshot) -> Result<Self, Error> {
        let standard = Mirror::restored(snapshot.header.standard.clone());
        let mut firmware = Self::new(snapshot.model, standard);
        if let Some(basic) = snapshot.basic.take() {
            firmware.reported = basic.reported.clone();
            firmware.basic = Basic::restored(basic);
        }
        if let Some(stored) =
            (snapshot.firmware.take()).filter(|stored| *stored != firmware.image.stored())
        {
            let older = Image::restored(stored, firmware.image.edition)?;
            if let Some(ram) = &mut snapshot.ram {
                older.complete_copy(&mut ram.bytes.0);
            }
            firmware.image = Arc::new(older.completed()?);
        }
        Ok(firmware)
    }

    /// Tells native code where the image has the places that it leads to.
    pub fn show_places(&self, host: &mut Host) {
        let places = self.image.labels.iter().filter_map(|&(theirs, name)| {
            Some((
                self.image
                    .current()
                    .address_of(name)
                    .filter(|&ours| ours != theirs)?,
                theirs,
            ))
        });
        host.moved_places = places.collect();
    }
}

impl Image {
    /// This release's image for the same machine.
    fn current(&self) -> &'static Self {
        Self::of(self.edition)
    }

    fn stored(&self) -> chunk::Image {
        let code = self.code.iter().map(|(address, bytes)| chunk::Code {
            address: *address,
            bytes: Bytes(bytes.clone()),
        });
        let entries = self
            .doors
            .iter()
            .filter(|door| !self.is_labelled(door.address));
        let labels = self.labels.iter().map(|&(address, name)| chunk::Label {
            address,
            name: name.to_owned(),
        });
        chunk::Image {
            code: List(code.collect()),
            entries: List(entries.map(|door| door.address).collect()),
            labels: List(labels.collect()),
        }
    }

    /// The stored image, with this release's routines behind its traps.
    fn restored(stored: chunk::Image, edition: Edition) -> Result<Self, Error> {
        let current = Self::of(edition);
        let (mut doors, mut labels) = (Vec::new(), Vec::new());
        for address in stored.entries.0 {
            let newer = || Error::Newer(format!("a routine at ${address:04X}"));
            let trap = current.trap_at(address).ok_or_else(newer)?;
            doors.push(Door { address, trap });
        }
        for chunk::Label { address, name } in stored.labels.0 {
            let known = current.labels.iter().find(|label| label.1 == name);
            let newer = || Error::Newer(format!("a routine named {name:?}"));
            let &(ours, name) = known.ok_or_else(newer)?;
            labels.push((address, name));
            doors.extend(current.trap_at(ours).map(|trap| Door { address, trap }));
        }
        let code = (stored.code.0.into_iter()).map(|code| (code.address, code.bytes.0));
        Self::lay_out(edition, code.collect(), doors, labels).map_err(no_room)
    }

    /// The pieces of this release's code that add to this image, and overwrite nothing of it.
    fn missing_code(&self) -> impl Iterator<Item = &'static Code> {
        self.current().code.iter().filter(|(start, bytes)| {
            let mut places = (*start..=u16::MAX).zip(bytes);
            let fits = |(at, &byte)| self.is_unprovided(at) || self.byte(at) == Some(byte);
            places.clone().all(fits) && places.any(|(at, _)| self.is_unprovided(at))
        })
    }

    fn completed(&self) -> Result<Self, Error> {
        let (mut code, mut doors, mut labels) =
            (self.code.clone(), self.doors.clone(), self.labels.clone());
        let current = self.current();
        let is_missing = |&(address, name): &Label| {
            self.is_unprovided(address) && self.address_of(name).is_none()
        };
        labels.extend(current.labels.iter().copied().filter(is_missing));
        let is_wanted = |address| {
            !current.is_labelled(address) || labels.iter().any(|label| label.0 == address)
        };
        let gaps = current
            .doors
            .iter()
            .filter(|door| self.is_unprovided(door.address));
        doors.extend(gaps.filter(|door| is_wanted(door.address)));
        code.extend(self.missing_code().cloned());
        Self::lay_out(self.edition, code, doors, labels).map_err(no_room)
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
