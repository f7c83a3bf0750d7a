//! The tracks that a 1541's head is given, and how what it writes gets back into the image.
//!
//! What is no 1541's disk is shown as a write-protected one, with as many of its files as fit.

use crate::media::disk::{Disk, Layout};
use crate::media::gcr::Track;
use crate::media::geometry::{HALF_TRACKS, track_at, zone_of};
use crate::media::medium::Medium;
use crate::media::status::Status;
use crate::media::volume::{File, Place, Volume};
use crate::snapshot::Mirror;
use crate::snapshot::chunks::processor as chunk;
use crate::snapshot::ranges::List;

#[derive(Clone, Debug, Default)]
pub(super) struct Tracks {
    /// For each half track that the head has been on.
    slots: Vec<Option<Slot>>,
    /// What they are made of. It is looked at again after DOS has been at work.
    source: Option<Source>,
}

#[derive(Clone, Debug)]
struct Source {
    disk: Option<Disk>,
    is_protected: bool,
}

#[derive(Clone, Debug)]
struct Slot {
    bits: Track,
    /// Once it has been written: what the image has there.
    in_image: Option<Track>,
    /// Whether the image has been given all that it can hold of it.
    is_stored: bool,
}

fn track_of(disk: Option<&Disk>, half_track: u8) -> Track {
    let blank = || Track::blank(zone_of(track_at(half_track)));
    disk.and_then(|disk| disk.track(half_track))
        .unwrap_or_else(blank)
}

fn stand_in_for(volume: &dyn Volume) -> Disk {
    let (mut disk, directory) = (Disk::unformatted(Layout::STANDARD), volume.directory());
    disk.format(&directory.title, directory.id.first_chunk().copied());
    for entry in &directory.entries {
        if entry.blocks <= disk.directory().blocks_free
            && let Ok(data) = volume.read(entry)
        {
            let (name, kind) = (entry.name.truncated(), entry.kind);
            let _ = disk.store(&File { name, kind, data }, Place::FIRST_FREE);
        }
    }
    disk
}

impl Tracks {
    #[inline]
    pub fn has_source(&self) -> bool {
        self.source.is_some()
    }

    pub fn forget_source(&mut self) {
        self.source = None;
    }

    /// Makes `medium` the source. A track that was written stays as it is for as long as the image does there.
    pub fn look_at(&mut self, medium: &Medium) {
        let (disk, is_protected) = match medium {
            Medium::Disk(disk, _) if disk.layout() != Layout::D81 => {
                (Some(disk.clone()), medium.check_notch().is_err())
            }
            Medium::Absent => (None, false),
            _ => (medium.volume().ok().map(stand_in_for), true),
        };
        self.slots.resize(HALF_TRACKS.into(), None);
        for (half_track, slot) in (0..).zip(&mut self.slots) {
            let is_current = |in_image: &Track| *in_image == track_of(disk.as_ref(), half_track);
            slot.take_if(|slot| slot.is_stored && !slot.in_image.as_ref().is_some_and(is_current));
        }
        self.source = Some(Source { disk, is_protected });
    }

    #[inline]
    pub fn is_protected(&self) -> bool {
        (self.source.as_ref()).is_some_and(|source| source.is_protected)
    }

    #[inline]
    fn slot(&mut self, half_track: u8) -> &mut Slot {
        let Self { slots, source } = self;
        slots[usize::from(half_track)].get_or_insert_with(|| Slot {
            bits: track_of(
                source.as_ref().and_then(|source| source.disk.as_ref()),
                half_track,
            ),
            in_image: None,
            is_stored: true,
        })
    }

    #[inline]
    pub fn get(&mut self, half_track: u8) -> &Track {
        &self.slot(half_track).bits
    }

    pub fn get_to_change(&mut self, half_track: u8) -> Option<&mut Track> {
        let Some(Source {
            disk: Some(_),
            is_protected: false,
        }) = self.source
        else {
            return None;
        };
        let slot = self.slot(half_track);
        slot.in_image.get_or_insert_with(|| slot.bits.clone());
        slot.is_stored = false;
        Some(&mut slot.bits)
    }

    /// Whether any has been changed since it was stored.
    pub fn has_changes(&self) -> bool {
        self.slots.iter().flatten().any(|slot| !slot.is_stored)
    }

    /// Puts the changes into `medium`. Gives the highest track of which that cannot hold all.
    pub fn store(&mut self, medium: &mut Medium) -> Result<Option<u8>, Status> {
        let slots = (0..).zip(&mut self.slots);
        let written = slots.filter_map(|(half_track, slot)| {
            Some((half_track, slot.as_mut().filter(|slot| !slot.is_stored)?))
        });
        let mut written = Vec::from_iter(written);
        let lost = medium.change_disk(|disk| {
            let is_lost = |(half_track, slot): &&(u8, &mut Slot)| {
                let before = slot.in_image.as_ref().unwrap_or(&slot.bits);
                !disk.write_track(*half_track, before, &slot.bits)
            };
            let lost = written.iter().filter(is_lost);
            Ok(lost.map(|(half_track, _)| track_at(*half_track)).max())
        });
        for (half_track, slot) in &mut written {
            slot.in_image = Some(track_of(medium.disk().ok(), *half_track));
            slot.is_stored = true;
        }
        self.forget_source();
        lost
    }

    pub fn stored<const MOST: usize>(&self) -> List<chunk::WrittenTrack, MOST> {
        let written = (0_u8..).zip(&self.slots).filter_map(|(half_track, slot)| {
            let slot = slot.as_ref()?;
            Some(chunk::WrittenTrack {
                half_track: half_track.stored(),
                bits: slot.bits.stored(),
                in_image: slot.in_image.as_ref()?.stored(),
                is_stored: slot.is_stored,
            })
        });
        List(written.collect())
    }

    pub fn restore<const MOST: usize>(&mut self, tracks: List<chunk::WrittenTrack, MOST>) {
        self.slots = vec![None; HALF_TRACKS.into()];
        for track in tracks.0 {
            self.slots[usize::from(u8::restored(track.half_track))] = Some(Slot {
                bits: Mirror::restored(track.bits),
                in_image: Some(Mirror::restored(track.in_image)),
                is_stored: track.is_stored,
            });
        }
    }
}
