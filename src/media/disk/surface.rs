//! A disk as a 1541's head reads and writes it, and how a `.g64` keeps in step with its blocks.

use super::layout::STANDARD_TRACKS;
use super::{Disk, Layout, NO_ERROR};
use crate::media::g64::G64;
use crate::media::gcr::{Data, Fault, Track};
use crate::media::geometry::{Block, HALF_TRACKS, MOST_TRACKS, half_track_of, track_at};

impl Disk {
    /// The blocks that DOS would find in `recording`.
    pub(super) fn recorded(recording: G64) -> Self {
        let layout = Layout::D64(MOST_TRACKS);
        let track = |track| {
            recording
                .track(half_track_of(track))
                .unwrap_or(Track::blank(0))
        };
        let found = track(layout.directory_track()).find(0, layout.header());
        let id = found.ok().map(|(header, _)| header.id);
        let sectors = (1..=MOST_TRACKS).flat_map(|number| track(number).sectors(number, id));
        let (blocks, faults): (Vec<_>, Vec<_>) = sectors.unzip();
        let errors = faults
            .iter()
            .map(|fault| fault.map_or(NO_ERROR, |fault| fault as u8));
        Self {
            bytes: blocks.into_flattened().into_iter().chain(errors).collect(),
            layout,
            recording: Some(recording),
        }
    }

    /// The same disk as a `.g64`.
    pub fn into_recording(self) -> Self {
        let mut recording = G64::blank();
        for half_track in 0..HALF_TRACKS {
            if let Some(track) = self.track(half_track) {
                recording.set_track(half_track, &track);
            }
        }
        Self::recorded(recording)
    }

    /// `None` where nothing is recorded. A 1541 reads the first side of a 1571's disk.
    pub fn track(&self, half_track: u8) -> Option<Track> {
        let track = track_at(half_track);
        match &self.recording {
            Some(recording) => recording.track(half_track),
            None if half_track.is_multiple_of(2) && track <= self.tracks_under_head() => {
                Some(self.formatted_track(track))
            }
            None => None,
        }
    }

    fn tracks_under_head(&self) -> u8 {
        match self.layout {
            Layout::D64(tracks) => tracks,
            Layout::D71 => STANDARD_TRACKS,
            Layout::D81 => 0,
        }
    }

    fn formatted_track(&self, track: u8) -> Track {
        let sector = |block| (self.sector(block), self.fault_at(block));
        Track::formatted(track, self.header_id(), sector)
    }

    /// The ID in the sectors' headers.
    pub fn header_id(&self) -> [u8; 2] {
        let (header, [first, second, ..]) = (self.layout.header(), self.id());
        let track = (self.recording.as_ref())
            .and_then(|recording| recording.track(half_track_of(header.track)));
        let found = track.and_then(|track| track.find(0, header).ok());
        found.map_or([first, second], |(header, _)| header.id)
    }

    /// Takes what the head has changed since the track was as `before`. Returns false if the image
    /// cannot hold all of that.
    pub fn write_track(&mut self, half_track: u8, before: &Track, after: &Track) -> bool {
        if let Some(mut recording) = self.recording.take() {
            recording.set_track(half_track, after);
            *self = Self::recorded(recording);
            return true;
        }
        let track = track_at(half_track);
        let [before, after] = [before, after].map(|bits| bits.sectors(track, None));
        let has_sectors = after.iter().any(|(_, fault)| fault.is_none());
        if has_sectors && matches!(self.layout, Layout::D64(tracks) if tracks < track) {
            self.lengthen(Layout::holding(track));
        }
        if !half_track.is_multiple_of(2) || track > self.tracks_under_head() {
            return false;
        }
        let sectors = self.layout.blocks_on(track).zip(before.iter().zip(&after));
        let mut is_held = has_sectors;
        for (block, (_, (bytes, fault))) in sectors.filter(|(_, (old, new))| old != new) {
            if matches!(fault, None | Some(Fault::DataChecksum)) {
                *self.sector_mut(block) = *bytes;
            }
            let offset = self.error_offset(block);
            match self.bytes.get_mut(offset) {
                Some(error) => *error = fault.map_or(NO_ERROR, |fault| fault as u8),
                None => is_held &= fault.is_none(),
            }
        }
        is_held
    }

    fn lengthen(&mut self, layout: Layout) {
        let mut errors = self.bytes.split_off(self.layout.image_len());
        if !errors.is_empty() {
            errors.resize(layout.blocks(), NO_ERROR);
        }
        self.bytes.resize(layout.image_len(), 0);
        self.bytes.extend(errors);
        self.layout = layout;
    }

    /// Writes the blocks that DOS has changed since `old` into the recording, if there is one.
    pub fn record_changes(&mut self, old: &Self) {
        // Where the head has written, the blocks have followed the recording.
        let is_behind = |recording: &G64| old.recording.as_ref() == Some(recording);
        let Some(mut recording) = self.recording.clone().filter(is_behind) else {
            return;
        };
        let state = |disk: &Self, block| (*disk.sector(block), disk.fault_at(block));
        for number in 1..=self.layout.tracks() {
            let blocks = self.layout.blocks_on(number);
            let changed: Vec<Block> =
                (blocks.filter(|&block| state(self, block) != state(old, block))).collect();
            if changed.is_empty() {
                continue;
            }
            let rewritten = recording
                .track(half_track_of(number))
                .and_then(|mut track| {
                    for &block in &changed {
                        let (_, end) = track.find(0, block).ok()?;
                        track.write_data(end, &Data::new(self.sector(block)));
                    }
                    Some(track)
                });
            let track = rewritten.unwrap_or_else(|| self.formatted_track(number));
            recording.set_track(half_track_of(number), &track);
        }
        *self = Self::recorded(recording);
    }
}
