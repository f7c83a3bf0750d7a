//! The block availability map: for each track, a count of free blocks and a bit for each.

use std::collections::BTreeSet;

use super::layout::STANDARD_TRACKS;
use super::{Disk, Layout, NO_ERROR};
use crate::media::geometry::Block;
use crate::media::name::{NAME_LEN, Name, PADDING};
use crate::media::status::{Code, Status};

const VERSION_FIELD: usize = 2;
/// From the ID to the DOS's type.
const DOS_TYPE_OFFSET: usize = 3;
const TRACK_ENTRY_LEN: usize = 4;
/// Where SpeedDOS and DolphinDOS keep the map of tracks 36 to 40.
const EXTENSION_FIELDS: [usize; 2] = [0xc0, 0xac];
const EXTENSION_TRACKS: u8 = 5;

// A 1571 keeps its second side's counts in the header, and their bits in the block behind it.
const SIDES_FIELD: usize = 3;
const DOUBLE_SIDED: u8 = 0x80;
const SECOND_COUNTS_FIELD: usize = 0xdd;

// A 1581 has a block for each half of its tracks, after the header.
const TRACKS_PER_MAP: u8 = 40;
const MAP_ENTRIES_FIELD: usize = 0x10;
const MAP_ENTRY_LEN: usize = 6;
/// It is to verify what it writes, and to check headers.
const USUAL_CHECKS: u8 = 0xc0;

/// Where the map keeps a track's count and its bits: each in a block, at a place.
struct TrackEntry {
    count: (Block, usize),
    bits: (Block, usize),
}

impl TrackEntry {
    fn at(block: Block, place: usize) -> Self {
        Self {
            count: (block, place),
            bits: (block, place + 1),
        }
    }
}

impl Disk {
    /// Empties the directory, as DOS's NEW does. With an ID it wipes every block as well.
    pub fn format(&mut self, title: &Name, id: Option<[u8; 2]>) {
        let layout = self.layout;
        if id.is_some() {
            let (blocks, errors) = self.bytes.split_at_mut(layout.image_len());
            blocks.fill(0);
            errors.fill(NO_ERROR);
        }
        let (fields, dos_type @ [_, version]) = (layout.header_fields(), layout.dos_type());
        let header = self.sector_mut(layout.header());
        let id = id.unwrap_or([header[fields.id], header[fields.id + 1]]);
        header[..2].copy_from_slice(&layout.first_of_directory().to_link());
        header[VERSION_FIELD] = version;
        header[fields.title..fields.end].fill(PADDING);
        header[fields.title..][..NAME_LEN].copy_from_slice(&title.padded());
        header[fields.id..][..2].copy_from_slice(&id);
        header[fields.id + DOS_TYPE_OFFSET..][..2].copy_from_slice(&dos_type);
        match layout {
            Layout::D64(_) => {}
            Layout::D71 => header[SIDES_FIELD] = DOUBLE_SIDED,
            Layout::D81 => {
                let maps = [1, 2].map(|sector| layout.on_directory_track(sector));
                let start = [version, !version, id[0], id[1], USUAL_CHECKS];
                for (map, link) in maps.into_iter().zip([maps[1].to_link(), [0, u8::MAX]]) {
                    let start = [&link[..], &start].concat();
                    self.sector_mut(map)[..start.len()].copy_from_slice(&start);
                }
            }
        }
        self.clear_directory_block(layout.first_of_directory());
        self.rebuild_bam();
    }

    fn header(&self) -> &[u8] {
        self.sector(self.layout.header())
    }

    pub(super) fn title(&self) -> Name {
        Name::new(&self.header()[self.layout.header_fields().title..][..NAME_LEN])
    }

    pub(super) fn id(&self) -> [u8; 5] {
        std::array::from_fn(|index| self.header()[self.layout.header_fields().id + index])
    }

    /// Changing the version byte is the classic way to write-protect a disk.
    pub fn check_version(&self) -> Result<(), Status> {
        let [_, own] = self.layout.dos_type();
        match self.read_block(self.layout.header())?[VERSION_FIELD] {
            version if version == 0 || version == own => Ok(()),
            _ => Err(Code::DosVersion.because("the disk is marked as another DOS's")),
        }
    }

    /// The blocks that are in use on an empty disk, but for the directory's.
    pub(super) fn reserved_blocks(&self) -> impl Iterator<Item = Block> + use<> {
        let layout = self.layout;
        let is_reserved = move |block: &Block| match block.track == layout.directory_track() {
            true => *block < layout.first_of_directory(),
            false => !layout.holds_files(block.track),
        };
        self.all_blocks().filter(is_reserved)
    }

    pub(super) fn all_blocks(&self) -> impl Iterator<Item = Block> + use<> {
        let layout = self.layout;
        (1..=layout.tracks()).flat_map(move |track| layout.blocks_on(track))
    }

    /// Where the map keeps a track, if it does.
    fn track_entry(&self, track: u8) -> Option<TrackEntry> {
        let header = self.layout.header();
        match (self.layout, track.checked_sub(STANDARD_TRACKS + 1)) {
            (Layout::D81, _) => {
                let (half, index) = ((track - 1) / TRACKS_PER_MAP, (track - 1) % TRACKS_PER_MAP);
                let place = MAP_ENTRIES_FIELD + usize::from(index) * MAP_ENTRY_LEN;
                Some(TrackEntry::at(
                    self.layout.on_directory_track(1 + half),
                    place,
                ))
            }
            (_, None) => Some(TrackEntry::at(header, usize::from(track) * TRACK_ENTRY_LEN)),
            (Layout::D71, Some(extra)) => {
                let track = header.track + STANDARD_TRACKS;
                (self.header()[SIDES_FIELD] & DOUBLE_SIDED != 0).then(|| TrackEntry {
                    count: (header, SECOND_COUNTS_FIELD + usize::from(extra)),
                    bits: (
                        Block { track, ..header },
                        usize::from(extra) * (TRACK_ENTRY_LEN - 1),
                    ),
                })
            }
            (Layout::D64(_), Some(extra)) => {
                let field = self
                    .extension_field()
                    .filter(|_| extra < EXTENSION_TRACKS)?;
                Some(TrackEntry::at(
                    header,
                    field + usize::from(extra) * TRACK_ENTRY_LEN,
                ))
            }
        }
    }

    fn extension_field(&self) -> Option<usize> {
        let is_map = |&field: &usize| {
            let len = usize::from(EXTENSION_TRACKS) * TRACK_ENTRY_LEN;
            let entries = self.header()[field..][..len].as_chunks().0;
            let adds_up = |&[count, a, b, c]: &[u8; TRACK_ENTRY_LEN]| {
                u32::from_le_bytes([a, b, c, 0]).count_ones() == u32::from(count)
            };
            entries.iter().all(adds_up) && entries.iter().any(|entry| entry[0] > 0)
        };
        EXTENSION_FIELDS.into_iter().find(is_map)
    }

    fn is_free(&self, block: Block) -> bool {
        self.track_entry(block.track).is_some_and(|entry| {
            let (map, place) = entry.bits;
            self.sector(map)[place + usize::from(block.sector / 8)] & 1 << (block.sector % 8) != 0
        })
    }

    pub(super) fn set_free(&mut self, block: Block, is_free: bool) {
        let Some(TrackEntry { count, bits }) = self.track_entry(block.track) else {
            return;
        };
        let sectors = self.layout.sectors_on(block.track);
        let bytes = &mut self.sector_mut(bits.0)[bits.1..][..usize::from(sectors.div_ceil(8))];
        let free = (bytes.iter().rev()).fold(0, |free, &byte| free << 8 | u64::from(byte));
        let free = free & !(1 << block.sector) | u64::from(is_free) << block.sector;
        let free = free & ((1 << sectors) - 1);
        bytes.copy_from_slice(&free.to_le_bytes()[..bytes.len()]);
        self.sector_mut(count.0)[count.1] = free.count_ones() as u8;
    }

    pub(super) fn blocks_free(&self) -> u16 {
        let tracks = (1..=self.layout.tracks()).filter(|&track| self.layout.holds_files(track));
        let counts = tracks.filter_map(|track| Some(self.track_entry(track)?.count));
        counts
            .map(|(map, place)| u16::from(self.sector(map)[place]))
            .sum()
    }

    /// Marks as free all that no file uses.
    pub(super) fn rebuild_bam(&mut self) {
        let in_use = self.blocks_in_use();
        for block in self.all_blocks() {
            self.set_free(block, !in_use.contains(&block));
        }
    }

    /// DOS's BLOCK-ALLOCATE. When the block is taken, the error names the next free one.
    pub fn allocate_block(&mut self, block: Block) -> Result<(), Status> {
        self.check(block)?;
        match self
            .all_blocks()
            .find(|&other| other >= block && self.is_free(other))
        {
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
        let mut left: Vec<_> = self.layout.blocks_on(track).filter(is_usable).collect();
        let mut ordered = Vec::new();
        let mut wanted = 0;
        while !left.is_empty() {
            let block = left.remove(
                left.iter()
                    .position(|block| block.sector >= wanted)
                    .unwrap_or(0),
            );
            wanted = (block.sector + interleave) % self.layout.sectors_on(track);
            ordered.push(block);
        }
        ordered
    }

    /// The blocks for a new file, outward from the directory on one side and then the other.
    pub(super) fn usable_for_files(&self) -> Vec<Block> {
        let in_use = self.blocks_in_use();
        let (middle, (interleave, _)) = (self.layout.directory_track(), self.layout.interleaves());
        let tracks = (1..middle).rev().chain(middle + 1..=self.layout.tracks());
        tracks
            .flat_map(|track| self.usable_on(track, &in_use, interleave))
            .collect()
    }

    /// The block with which to lengthen a directory that ends in `last`.
    pub(super) fn usable_for_directory(&self, last: Block) -> Option<Block> {
        let (track, (_, interleave)) = (self.layout.directory_track(), self.layout.interleaves());
        let sectors = self.layout.sectors_on(track);
        let wanted = (last.sector + interleave) % sectors;
        let usable = self.usable_on(track, &self.blocks_in_use(), 1);
        usable
            .into_iter()
            .min_by_key(|block| (block.sector + sectors - wanted) % sectors)
    }
}
