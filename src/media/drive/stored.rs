//! The drive in a snapshot. It has a copy of an image, and nothing of a folder.

use std::path::Path;

use super::Drive;
use crate::media::disk::Disk;
use crate::media::error::Error;
use crate::media::medium::Medium;
use crate::snapshot::Mirror;
use crate::snapshot::chunks::drive as chunk;
use crate::snapshot::chunks::processor::WrittenTrack;
use crate::snapshot::ranges::{Bytes, List};

impl Drive {
    pub(crate) fn stored(&self) -> chunk::Drive {
        chunk::Drive {
            medium: match &self.medium {
                Medium::Absent | Medium::Folder(_) => chunk::Medium::Absent,
                Medium::Disk(disk, _) => chunk::Medium::Disk(Bytes(disk.as_bytes().to_vec())),
                Medium::Shelf(shelf) => chunk::Medium::Shelf(shelf.stored()),
            },
            channels: self.channels.stored(),
            command: self.command.stored(),
            reply: self.reply.stored(),
            memory: self.memory.stored(),
            order: self.order.stored(),
            is_buffer_new: self.is_buffer_new,
        }
    }

    pub(crate) fn restored(stored: chunk::Drive, jumpers: u8) -> Result<Self, Error> {
        let medium = match stored.medium {
            chunk::Medium::Absent => Medium::Absent,
            chunk::Medium::Disk(image) => Medium::Disk(Disk::parse(image.0, Path::new(""))?, None),
            chunk::Medium::Shelf(shelf) => Medium::Shelf(Mirror::restored(shelf)),
        };
        Ok(Self {
            jumpers,
            channels: Mirror::restored(stored.channels),
            command: Mirror::restored(stored.command),
            reply: Mirror::restored(stored.reply),
            memory: Mirror::restored(stored.memory),
            order: Mirror::restored(stored.order),
            is_buffer_new: stored.is_buffer_new,
            ..Self::with(medium)
        })
    }

    pub(crate) fn stored_tracks<const MOST: usize>(&self) -> List<WrittenTrack, MOST> {
        self.tracks.stored()
    }

    pub(crate) fn restore_tracks<const MOST: usize>(&mut self, tracks: List<WrittenTrack, MOST>) {
        self.tracks.restore(tracks);
    }
}
