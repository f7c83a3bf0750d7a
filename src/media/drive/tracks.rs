//! The tracks that a 1541's head is given, and how what it writes gets back into the image.
//!
//! What is no 1541's disk is shown as a write-protected one, with as many of its files as fit.

use super::Drive;
use crate::media::disk::{Disk, Layout};
use crate::media::gcr::Track;
use crate::media::geometry::{HALF_TRACKS, track_at, zone_of};
use crate::media::medium::Medium;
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

impl Tracks {
    pub fn forget_source(&mut self) {
        self.source = None;
    }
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

impl Drive {
    /// Whether it holds a disk of a 1541's, or none.
    pub(crate) fn suits_a_1541(&self) -> bool {
        match &self.medium {
            Medium::Disk(disk, _) => matches!(disk.layout(), Layout::D64(_)),
            medium => matches!(medium, Medium::Absent),
        }
    }

    #[inline]
    fn source(&mut self) -> &Source {
        if self.tracks.source.is_none() {
            self.look_at_medium();
        }
        self.tracks.source.as_ref().expect("it has just been made")
    }

    /// A track that was written stays as it is for as long as the image does there.
    #[cold]
    fn look_at_medium(&mut self) {
        let (disk, is_protected) = match &self.medium {
            Medium::Disk(disk, _) if disk.layout() != Layout::D81 => {
                (Some(disk.clone()), self.medium.check_notch().is_err())
            }
            Medium::Absent => (None, false),
            medium => (medium.volume().ok().map(stand_in_for), true),
        };
        self.tracks.slots.resize(HALF_TRACKS.into(), None);
        for (half_track, slot) in (0..).zip(&mut self.tracks.slots) {
            let is_current = |in_image: &Track| *in_image == track_of(disk.as_ref(), half_track);
            slot.take_if(|slot| slot.is_stored && !slot.in_image.as_ref().is_some_and(is_current));
        }
        self.is_used = true;
        self.tracks.source = Some(Source { disk, is_protected });
    }

    /// Whether the notch is covered.
    #[inline]
    pub(crate) fn is_protected(&mut self) -> bool {
        self.source().is_protected
    }

    #[inline]
    fn slot(&mut self, half_track: u8) -> &mut Slot {
        self.source();
        let Tracks { slots, source } = &mut self.tracks;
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
    pub(crate) fn track(&mut self, half_track: u8) -> &Track {
        &self.slot(half_track).bits
    }

    /// `None` if there is no disk that may be written.
    pub(crate) fn track_to_change(&mut self, half_track: u8) -> Option<&mut Track> {
        let Source {
            disk: Some(_),
            is_protected: false,
        } = self.source()
        else {
            return None;
        };
        let slot = self.slot(half_track);
        slot.in_image.get_or_insert_with(|| slot.bits.clone());
        slot.is_stored = false;
        Some(&mut slot.bits)
    }

    /// The same for bits at the rate of `zone`.
    pub(crate) fn track_to_write(&mut self, half_track: u8, zone: u8) -> Option<&mut Track> {
        let track = self.track_to_change(half_track)?;
        track.fit_zone(zone);
        Some(track)
    }

    /// Puts all that the head has written into the image, in one atomic write.
    pub(crate) fn store_tracks(&mut self) {
        let slots = (0..).zip(&mut self.tracks.slots);
        let written = slots.filter_map(|(half_track, slot)| {
            Some((half_track, slot.as_mut().filter(|slot| !slot.is_stored)?))
        });
        let mut written = Vec::from_iter(written);
        if written.is_empty() {
            return;
        }
        let lost = self.medium.change_disk(|disk| {
            let is_lost = |(half_track, slot): &&(u8, &mut Slot)| {
                let before = slot.in_image.as_ref().unwrap_or(&slot.bits);
                !disk.write_track(*half_track, before, &slot.bits)
            };
            let lost = written.iter().filter(is_lost);
            Ok(lost.map(|(half_track, _)| track_at(*half_track)).max())
        });
        for (half_track, slot) in &mut written {
            slot.in_image = Some(track_of(self.medium.disk().ok(), *half_track));
            slot.is_stored = true;
        }
        self.tracks.forget_source();
        self.note_change();
        match lost {
            Ok(Some(track)) => self.notice(format_args!(
                "the program has written more to track {track} than the image can keep; a .g64 would"
            )),
            Ok(None) => {}
            Err(status) => self.notice(format_args!("what the program has written was not saved: {status}")),
        }
    }

    /// DOS is about to use the disk, and must find what the head has written.
    pub(super) fn take_disk_back(&mut self) {
        self.store_tracks();
        self.tracks.forget_source();
    }

    pub(crate) fn stored_tracks<const MOST: usize>(&self) -> List<chunk::WrittenTrack, MOST> {
        let written = (0_u8..)
            .zip(&self.tracks.slots)
            .filter_map(|(half_track, slot)| {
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

    pub(crate) fn restore_tracks<const MOST: usize>(
        &mut self,
        tracks: List<chunk::WrittenTrack, MOST>,
    ) {
        self.tracks.slots = vec![None; HALF_TRACKS.into()];
        for track in tracks.0 {
            self.tracks.slots[usize::from(u8::restored(track.half_track))] = Some(Slot {
                bits: Mirror::restored(track.bits),
                in_image: Some(Mirror::restored(track.in_image)),
                is_stored: track.is_stored,
            });
        }
    }
}
