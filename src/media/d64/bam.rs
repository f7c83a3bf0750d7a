//! The block availability map: for each track, a count of free blocks and a bit for each.

use std::collections::BTreeSet;

use super::{
    BLOCK_LEN, Block, D64, DIRECTORY_TRACK, NO_ERROR, STANDARD_TRACKS, blocks_on, sectors_on,
};
use crate::media::name::{NAME_LEN, Name, PADDING};
use crate::media::status::{Code, Status};

const VERSION_FIELD: usize = 2;
const VERSION: u8 = b'A';
const TRACK_ENTRY_LEN: usize = 4;
const TITLE_FIELD: usize = 0x90;
const ID_FIELD: usize = 0xa2;
const DOS_TYPE_FIELD: usize = 0xa5;
const HEADER_END: usize = 0xab;
/// Where SpeedDOS and DolphinDOS keep the map of tracks 36 to 40.
const EXTENSION_FIELDS: [usize; 2] = [0xc0, 0xac];
const EXTENSION_TRACKS: u8 = 5;
/// How many sectors apart DOS puts a file's blocks, so that it is ready for each as it comes round.
const FILE_INTERLEAVE: u8 = 10;
const DIRECTORY_INTERLEAVE: u8 = 3;

impl D64 {
    /// Empties the directory, as DOS's NEW does. With an ID it wipes every block as well.
    pub fn format(&mut self, title: &Name, id: Option<[u8; 2]>) {
        if id.is_some() {
            let (blocks, errors) = self.bytes.split_at_mut(blocks_on(self.tracks) * BLOCK_LEN);
            blocks.fill(0);
            errors.fill(NO_ERROR);
        }
        let bam = self.sector_mut(Block::BAM);
        let id = id.unwrap_or([bam[ID_FIELD], bam[ID_FIELD + 1]]);
        bam[..2].copy_from_slice(&Block::FIRST_OF_DIRECTORY.to_link());
        bam[VERSION_FIELD] = VERSION;
        bam[TITLE_FIELD..HEADER_END].fill(PADDING);
        bam[TITLE_FIELD..][..NAME_LEN].copy_from_slice(&title.padded());
        bam[ID_FIELD..][..2].copy_from_slice(&id);
        bam[DOS_TYPE_FIELD..][..2].copy_from_slice(&[b'2', VERSION]);
        self.clear_directory_block(Block::FIRST_OF_DIRECTORY);
        self.rebuild_bam();
    }

    pub(super) fn title(&self) -> Name {
        Name::new(&self.sector(Block::BAM)[TITLE_FIELD..][..NAME_LEN])
    }

    pub(super) fn id(&self) -> [u8; 5] {
        let bam = self.sector(Block::BAM);
        std::array::from_fn(|index| bam[ID_FIELD + index])
    }

    /// Changing the version byte is the classic way to write-protect a disk.
    pub fn check_version(&self) -> Result<(), Status> {
        match self.read_block(Block::BAM)?[VERSION_FIELD] {
            0 | VERSION => Ok(()),
            _ => Err(Code::DosVersion.because("the disk is marked as another DOS's")),
        }
    }

    /// Where the map keeps a track, if it does.
    fn track_entry(&self, track: u8) -> Option<usize> {
        if track <= STANDARD_TRACKS {
            return Some(usize::from(track) * TRACK_ENTRY_LEN);
        }
        let extra = track - STANDARD_TRACKS - 1;
        let is_map = |&field: &usize| {
            let len = usize::from(EXTENSION_TRACKS) * TRACK_ENTRY_LEN;
            let entries = self.sector(Block::BAM)[field..][..len].as_chunks().0;
            let adds_up = |&[count, a, b, c]: &[u8; TRACK_ENTRY_LEN]| {
                u32::from_le_bytes([a, b, c, 0]).count_ones() == u32::from(count)
            };
            entries.iter().all(adds_up) && entries.iter().any(|entry| entry[0] > 0)
        };
        let field = EXTENSION_FIELDS
            .into_iter()
            .find(is_map)
            .filter(|_| extra < EXTENSION_TRACKS)?;
        Some(field + usize::from(extra) * TRACK_ENTRY_LEN)
    }

    fn is_free(&self, block: Block) -> bool {
        self.track_entry(block.track).is_some_and(|entry| {
            let bits = self.sector(Block::BAM)[entry + 1 + usize::from(block.sector / 8)];
            bits & 1 << (block.sector % 8) != 0
        })
    }

    pub(super) fn set_free(&mut self, block: Block, is_free: bool) {
        let Some(entry) = self.track_entry(block.track) else {
            return;
        };
        let entry = &mut self.sector_mut(Block::BAM)[entry..][..TRACK_ENTRY_LEN];
        let bits = u32::from_le_bytes([entry[1], entry[2], entry[3], 0]);
        let bits = bits & !(1 << block.sector) | u32::from(is_free) << block.sector;
        let bits = bits & ((1 << sectors_on(block.track)) - 1);
        entry.copy_from_slice(&(bits << 8 | bits.count_ones()).to_le_bytes());
    }

    fn file_tracks(&self) -> impl Iterator<Item = u8> + use<> {
        (1..=self.tracks).filter(|&track| track != DIRECTORY_TRACK)
    }

    pub(super) fn blocks_free(&self) -> u16 {
        let entries = self
            .file_tracks()
            .filter_map(|track| self.track_entry(track));
        entries
            .map(|entry| u16::from(self.sector(Block::BAM)[entry]))
            .sum()
    }

    /// Marks as free all that no file uses.
    pub(super) fn rebuild_bam(&mut self) {
        let in_use = self.blocks_in_use();
        for block in (1..=self.tracks).flat_map(Block::all_on) {
            self.set_free(block, !in_use.contains(&block));
        }
    }

    /// DOS's BLOCK-ALLOCATE. When the block is taken, the error names the next free one.
    pub fn allocate_block(&mut self, block: Block) -> Result<(), Status> {
        self.check(block)?;
        let mut onward = (block.track..=self.tracks).flat_map(Block::all_on);
        match onward.find(|&other| other >= block && self.is_free(other)) {
            Some(free) if free == block => self.set_free(block, false),
            Some(free) => return Err(free.status(Code::NoBlock)),
            None => return Err(Code::NoBlock.into()),
        }
        Ok(())
    }

    /// DOS's BLOCK-FREE.
    pub fn free_block(&mut self, block: Block) -> Result<(), Status> {
        self.check(block)?;
        self.set_free(block, true);
        Ok(())
    }

    /// The blocks of `track` that may be written, in the order to use them. The map alone is not
    /// believed: on a disk where it is wrong, that would overwrite files.
    fn usable_on(&self, track: u8, in_use: &BTreeSet<Block>, interleave: u8) -> Vec<Block> {
        let is_usable = |block: &Block| {
            self.is_free(*block) && !in_use.contains(block) && self.error_at(*block).is_none()
        };
        let mut left: Vec<_> = Block::all_on(track).filter(is_usable).collect();
        let mut ordered = Vec::new();
        let mut wanted = 0;
        while !left.is_empty() {
            let block = left.remove(
                left.iter()
                    .position(|block| block.sector >= wanted)
                    .unwrap_or(0),
            );
            wanted = (block.sector + interleave) % sectors_on(track);
            ordered.push(block);
        }
        ordered
    }

    /// The blocks for a new file, outward from the directory on one side and then the other.
    pub(super) fn usable_for_files(&self) -> Vec<Block> {
        let in_use = self.blocks_in_use();
        let tracks = (1..DIRECTORY_TRACK)
            .rev()
            .chain(DIRECTORY_TRACK + 1..=self.tracks);
        tracks
            .flat_map(|track| self.usable_on(track, &in_use, FILE_INTERLEAVE))
            .collect()
    }

    /// The block with which to lengthen a directory that ends in `last`.
    pub(super) fn usable_for_directory(&self, last: Block) -> Option<Block> {
        let sectors = sectors_on(DIRECTORY_TRACK);
        let wanted = (last.sector + DIRECTORY_INTERLEAVE) % sectors;
        let usable = self.usable_on(DIRECTORY_TRACK, &self.blocks_in_use(), 1);
        usable
            .into_iter()
            .min_by_key(|block| (block.sector + sectors - wanted) % sectors)
    }
}
