//! The disk as the drive's head reads and writes it.

use super::Drive;
use super::tracks::Tracks;
use crate::media::disk::Layout;
use crate::media::gcr::Track;
use crate::media::medium::Medium;

impl Drive {
    /// Whether it holds a disk of a 1541's, or none.
    pub(crate) fn suits_a_1541(&self) -> bool {
        match &self.medium {
            Medium::Disk(disk, _) => matches!(disk.layout(), Layout::D64(_)),
            medium => matches!(medium, Medium::Absent),
        }
    }

    /// They have a source.
    #[inline]
    fn current_tracks(&mut self) -> &mut Tracks {
        if !self.tracks.has_source() {
            self.look_at_medium();
        }
        &mut self.tracks
    }

    #[cold]
    fn look_at_medium(&mut self) {
        self.tracks.look_at(&self.medium);
        self.is_used = true;
    }

    /// Whether the notch is covered.
    #[inline]
    pub(crate) fn is_protected(&mut self) -> bool {
        self.current_tracks().is_protected()
    }

    #[inline]
    pub(crate) fn track(&mut self, half_track: u8) -> &Track {
        self.current_tracks().get(half_track)
    }

    /// `None` if there is no disk that may be written.
    pub(crate) fn track_to_change(&mut self, half_track: u8) -> Option<&mut Track> {
        self.current_tracks().get_to_change(half_track)
    }

    /// The same for bits at the rate of `zone`.
    pub(crate) fn track_to_write(&mut self, half_track: u8, zone: u8) -> Option<&mut Track> {
        let track = self.track_to_change(half_track)?;
        track.fit_zone(zone);
        Some(track)
    }

    /// Puts all that the head has written into the image, in one atomic write.
    pub(crate) fn store_tracks(&mut self) {
        if !self.tracks.has_changes() {
            return;
        }
        let lost = self.tracks.store(&mut self.medium);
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
}
