//! What a 1541's DOS leaves in its RAM, where programs look for it.

use super::Drive;
use super::memory::{BUFFERS, Memory};
use super::variable::*;
use crate::media::disk::Disk;
use crate::media::gcr::{self, Header};
use crate::media::geometry::Block;
use crate::media::name::Name;
use crate::petscii::control::RETURN;

const LISTEN: u8 = 0x20;
const TALK: u8 = 0x40;
const DEVICE_MASK: u8 = 0x1f;
/// SECINC and REVCNT: the interleave, and how often a read is tried.
const SETTINGS: (u16, [u8; 2]) = (0x69, [10, 5]);

impl Drive {
    /// Leaves the RAM below the buffers as a reset does.
    pub(crate) fn clear_variables(&mut self) {
        self.ram_mut()[..FIRST_BUFFER.into()].fill(0);
        self.set_constants();
    }

    pub(crate) fn set_constants(&mut self) {
        self.memory.put(HEADER_MARK, &[gcr::HEADER_MARK]);
        self.memory.put(DATA_MARK, &[gcr::DATA_MARK]);
        self.memory.put(SETTINGS.0, &SETTINGS.1);
        self.memory.put(
            LISTEN_ADDRESS,
            &[LISTEN | self.jumpers, TALK | self.jumpers],
        );
        let buffers = (0..=BUFFERS)
            .map(Memory::address_of)
            .chain([COMMAND_BUFFER]);
        self.memory.put(
            BUFFER_POINTERS,
            &Vec::from_iter(buffers.flat_map(u16::to_le_bytes)),
        );
    }

    /// The number that it answers to, which a program can change.
    pub(crate) fn number(&self) -> u8 {
        match self.ram()[usize::from(LISTEN_ADDRESS)] {
            address if address & !DEVICE_MASK == LISTEN => address & DEVICE_MASK,
            _ => self.jumpers,
        }
    }

    pub(super) fn note_command(&mut self, text: &[u8]) {
        let text = &text[..text.len().min(COMMAND_BUFFER_LEN)];
        let len = text.strip_suffix(&[RETURN]).unwrap_or(text).len();
        self.memory.put(COMMAND_BUFFER, text);
        self.memory.put(COMMAND_LEN, &[len as u8]);
    }

    pub(super) fn note_message(&mut self) {
        let message = self.reply.data();
        self.memory
            .put(MESSAGE, &message[..message.len().min(MESSAGE_LEN)]);
    }

    /// Leaves what a 1541 does that has read the BAM.
    pub(super) fn note_header(&mut self) {
        if let Ok(directory) = self.directory() {
            let [low, high] = directory.blocks_free.to_le_bytes();
            self.memory.put(BLOCKS_FREE_LOW, &[low]);
            self.memory.put(BLOCKS_FREE_HIGH, &[high]);
            self.memory.put(DISK_ID, &directory.id[..2]);
        }
        if let Ok(disk) = self.medium.disk() {
            self.memory.put(DISK_ID, &disk.header_id());
            self.note_block(disk.layout().header(), Some(BUFFERS));
        }
    }

    /// A 1541 reads the BAM by itself only once for each disk, and code may lie in its buffer afterwards.
    fn note_new_disk(&mut self) {
        let is_known = |disk: &Disk| self.ram()[DISK_ID.into()..].starts_with(&disk.header_id());
        if !self.medium.disk().is_ok_and(is_known) {
            self.note_header();
        }
    }

    /// Leaves what a 1541 does that has been at `block`, and perhaps has read it into a `buffer`.
    pub(super) fn note_block(&mut self, block: Block, buffer: Option<u8>) {
        let Ok(disk) = self.medium.disk() else { return };
        let (id, place) = (disk.header_id(), [block.track, block.sector]);
        if let Some(buffer) = buffer
            && let Ok(contents) = disk.read_block(block)
        {
            *self.memory.buffer_mut(buffer) = *contents;
            self.memory.put(JOB_BLOCKS + 2 * u16::from(buffer), &place);
        }
        self.memory.put(DISK_ID, &id);
        self.memory.put(HEADER_ID, &[id, place].concat());
        self.memory
            .put(HEADER_CHECKSUM, &[Header::new(block, id).checksum]);
        self.memory.put(TRACK_UNDER_HEAD, &[block.track]);
        self.memory.put(CURRENT_BLOCK, &place);
        self.has_sought = true;
    }

    /// Loaders open a file only to learn where it begins.
    pub(super) fn note_opening(&mut self, name: &Name, is_load: bool) {
        let Some(&start) = self.blocks_of(name).first() else {
            return;
        };
        self.note_new_disk();
        self.note_block(start, None);
        if is_load {
            self.memory.put(PROGRAM_TRACK, &[start.track]);
            self.memory.put(PROGRAM_SECTOR, &[start.sector]);
        }
    }

    /// What `*` loads, if any program has been loaded from this disk.
    pub(super) fn last_program(&self) -> Option<Name> {
        let start = Block {
            track: self.ram()[usize::from(PROGRAM_TRACK)],
            sector: self.ram()[usize::from(PROGRAM_SECTOR)],
        };
        self.medium.disk().ok()?.program_at(start)
    }

    pub(super) fn forget_last_program(&mut self) {
        self.memory.put(PROGRAM_TRACK, &[0]);
    }

    /// They may also count on the head's staying where it ends.
    pub(super) fn note_end_of(&mut self, name: &Name) {
        if let Some(&last) = self.blocks_of(name).last() {
            self.note_block(last, None);
        }
    }

    pub(super) fn blocks_of(&self, name: &Name) -> Vec<Block> {
        (self.medium.disk()).map_or(Vec::new(), |disk| disk.blocks_of(name))
    }
}
