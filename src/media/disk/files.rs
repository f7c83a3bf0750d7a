//! A disk's directory, and the files in it.

use std::collections::BTreeSet;

use super::{Disk, Layout};
use crate::media::geometry::{BLOCK_LEN, Block};
use crate::media::name::{NAME_LEN, Name};
use crate::media::status::{Code, Status};
use crate::media::volume::{BLOCK_DATA_LEN, Directory, Entry, File, Kind, Place, Volume};

/// A directory block has eight slots. The first two bytes of the first are the block's link.
const SLOT_LEN: usize = 32;
const SLOTS_PER_BLOCK: usize = BLOCK_LEN / SLOT_LEN;
pub(super) const TYPE_FIELD: usize = 2;
pub(super) const START_FIELD: usize = 3;
const NAME_FIELD: usize = 5;
/// A relative file's side sectors, or a GEOS file's info block.
pub(super) const SIDE_FIELD: usize = 21;
pub(super) const RECORD_LEN_FIELD: usize = 23;
pub(super) const GEOS_TYPE_FIELD: usize = 24;
const BLOCKS_FIELD: usize = 30;

/// The type byte of a slot that is free.
const SCRATCHED: u8 = 0;
const CLOSED: u8 = 0x80;
const LOCKED: u8 = 0x40;
const TYPE_BITS: u8 = 0x07;
const SEQUENTIAL: u8 = 1;
const PROGRAM: u8 = 2;
const USER: u8 = 3;
const RELATIVE: u8 = 4;
const PARTITION: u8 = 5;
/// What `RECORD_LEN_FIELD` holds for a GEOS file whose first block is a list of chains.
pub(super) const GEOS_VLIR: u8 = 1;

type Slot = [u8; SLOT_LEN];

fn blocks_in(slot: &Slot) -> u16 {
    u16::from_le_bytes([slot[BLOCKS_FIELD], slot[BLOCKS_FIELD + 1]])
}

fn entry_in(slot: &Slot, place: usize) -> Option<Entry> {
    let file_type = slot[TYPE_FIELD];
    let kind = match file_type & TYPE_BITS {
        SEQUENTIAL => Kind::Sequential,
        PROGRAM => Kind::Program,
        USER => Kind::User,
        RELATIVE => Kind::relative(slot[RECORD_LEN_FIELD]).unwrap_or(Kind::Deleted),
        _ => Kind::Deleted,
    };
    (file_type != SCRATCHED).then(|| Entry {
        name: Name::new(&slot[NAME_FIELD..][..NAME_LEN]),
        kind,
        blocks: blocks_in(slot),
        is_closed: file_type & CLOSED != 0,
        is_locked: file_type & LOCKED != 0,
        place,
    })
}

fn type_byte(kind: Kind) -> u8 {
    CLOSED
        | match kind {
            Kind::Deleted => 0,
            Kind::Sequential => SEQUENTIAL,
            Kind::Program | Kind::Untyped => PROGRAM,
            Kind::User => USER,
            Kind::Relative(_) => RELATIVE,
        }
}

impl Disk {
    /// A disk that lists as many of the same files as fit, without their contents.
    pub fn with_directory(directory: &Directory) -> Self {
        let mut disk = Self::unformatted(Layout::STANDARD);
        disk.format(&directory.title, directory.id.first_chunk().copied());
        for entry in &directory.entries {
            let Ok(place) = disk.free_slot(0) else { break };
            disk.describe(place, &entry.name, entry.kind, entry.blocks);
        }
        disk
    }

    /// DOS's VALIDATE: drops unfinished files, and frees every block that no file uses.
    pub fn validate(&mut self) -> Result<(), Status> {
        let directory = self.directory();
        directory.damage.map_or(Ok(()), Err)?;
        for entry in &directory.entries {
            if entry.is_closed {
                self.read(entry)?;
            } else {
                self.slot_mut(entry.place)[TYPE_FIELD] = SCRATCHED;
            }
        }
        self.rebuild_bam();
        Ok(())
    }

    /// The map and the directory as one file, which is what opening `$` on a data channel reads.
    pub fn raw_directory(&self) -> Vec<u8> {
        let blocks = [self.layout.header()]
            .into_iter()
            .chain(self.chain(self.layout.first_of_directory()).blocks);
        blocks
            .flat_map(|block| &self.sector(block)[2..])
            .copied()
            .collect()
    }

    pub(super) fn slots(&self) -> Vec<&Slot> {
        let blocks = self.chain(self.layout.first_of_directory()).blocks;
        blocks
            .into_iter()
            .flat_map(|block| self.sector(block).as_chunks().0)
            .collect()
    }

    fn slot_mut(&mut self, place: usize) -> &mut Slot {
        let block = self.chain(self.layout.first_of_directory()).blocks[place / SLOTS_PER_BLOCK];
        &mut self.sector_mut(block).as_chunks_mut().0[place % SLOTS_PER_BLOCK]
    }

    /// Fills a slot with all but where the file's blocks are.
    fn describe(&mut self, place: usize, name: &Name, kind: Kind, blocks: u16) -> &mut Slot {
        let slot = self.slot_mut(place);
        slot[TYPE_FIELD..].fill(0);
        slot[TYPE_FIELD] = type_byte(kind);
        slot[NAME_FIELD..][..NAME_LEN].copy_from_slice(&name.padded());
        slot[BLOCKS_FIELD..].copy_from_slice(&blocks.to_le_bytes());
        if let Kind::Relative(record_len) = kind {
            slot[RECORD_LEN_FIELD] = record_len.get();
        }
        slot
    }

    /// The place of a free slot that has `awaited` others before it, if the directory has room for them.
    fn free_slot(&mut self, awaited: usize) -> Result<usize, Status> {
        loop {
            let is_free =
                |(place, slot): (usize, &Slot)| (slot[TYPE_FIELD] == SCRATCHED).then_some(place);
            let free = Vec::from_iter(self.slots().into_iter().enumerate().filter_map(is_free));
            if let Some(&place) = free.get(awaited) {
                return Ok(place);
            }
            if let Err(full) = self.grow_directory() {
                return free.last().copied().ok_or(full);
            }
        }
    }

    fn grow_directory(&mut self) -> Result<(), Status> {
        let full = || Code::DiskFull.because("the directory is full");
        let last = *self
            .chain(self.layout.first_of_directory())
            .blocks
            .last()
            .ok_or_else(full)?;
        let next = self.usable_for_directory(last).ok_or_else(full)?;
        self.set_free(next, false);
        self.clear_directory_block(next);
        self.sector_mut(last)[..2].copy_from_slice(&next.to_link());
        Ok(())
    }

    pub(super) fn clear_directory_block(&mut self, block: Block) {
        self.write_chain(&[block], &[0; BLOCK_DATA_LEN]);
    }

    /// Where the chains of a slot's file begin.
    fn starts(&self, slot: &Slot) -> Vec<Block> {
        let start = Block::from_link(&slot[START_FIELD..]);
        let mut starts = vec![start];
        let is_relative = slot[TYPE_FIELD] & TYPE_BITS == RELATIVE;
        let is_geos = !is_relative && slot[GEOS_TYPE_FIELD] != 0;
        if is_relative || is_geos {
            starts.push(Block::from_link(&slot[SIDE_FIELD..]));
        }
        if is_geos
            && slot[RECORD_LEN_FIELD] == GEOS_VLIR
            && let Ok(index) = self.read_block(start)
        {
            starts.extend(index[2..].chunks(2).map(Block::from_link));
        }
        starts
    }

    /// Every block that can be reached from `starts`.
    fn reachable(&self, starts: impl IntoIterator<Item = Block>) -> BTreeSet<Block> {
        let mut reached = BTreeSet::new();
        for mut block in starts {
            while self.check(block).is_ok() && reached.insert(block) {
                block = Block::from_link(self.sector(block));
            }
        }
        reached
    }

    /// The blocks that a 1581 has set aside under a slot's name. They have no links.
    fn partition(&self, slot: &Slot) -> impl Iterator<Item = Block> + use<> {
        let is_one = self.layout == Layout::D81 && slot[TYPE_FIELD] & TYPE_BITS == PARTITION;
        let (start, len) = (Block::from_link(&slot[START_FIELD..]), blocks_in(slot));
        let onward = self.all_blocks().skip_while(move |&block| block < start);
        onward.take(if is_one { len.into() } else { 0 })
    }

    /// Those of the file with this name, as far as they can be followed.
    pub fn blocks_of(&self, name: &Name) -> Vec<Block> {
        let entry = self
            .directory()
            .entries
            .into_iter()
            .find(|entry| entry.name == *name);
        entry.map_or(Vec::new(), |entry| self.chain(self.start_of(&entry)).blocks)
    }

    pub fn program_at(&self, start: Block) -> Option<Name> {
        let is_it = |entry: &Entry| entry.kind == Kind::Program && self.start_of(entry) == start;
        let entry = self.directory().entries.into_iter().find(is_it)?;
        (start.track != 0).then_some(entry.name)
    }

    fn start_of(&self, entry: &Entry) -> Block {
        Block::from_link(&self.slots()[entry.place][START_FIELD..])
    }

    /// The blocks of the map, the directory and all files, whatever the map says.
    pub(super) fn blocks_in_use(&self) -> BTreeSet<Block> {
        let files = self
            .slots()
            .into_iter()
            .filter(|slot| slot[TYPE_FIELD] != SCRATCHED);
        let starts = files.flat_map(|slot| self.starts(slot));
        let mut in_use = self.reachable(starts.chain([self.layout.first_of_directory()]));
        in_use.extend(self.reserved_blocks());
        in_use.extend(
            self.slots()
                .into_iter()
                .flat_map(|slot| self.partition(slot)),
        );
        in_use
    }

    /// Frees a file's slot, and those of its blocks that nothing else shares.
    fn release(&mut self, entry: &Entry) {
        let blocks = self.reachable(self.starts(self.slots()[entry.place]));
        self.slot_mut(entry.place)[TYPE_FIELD] = SCRATCHED;
        for &block in blocks.difference(&self.blocks_in_use()) {
            self.set_free(block, true);
        }
    }

    pub(super) fn read_chain(&self, start: Block) -> Result<Vec<u8>, Status> {
        let chain = self.chain(start);
        chain.damage.map_or(Ok(()), Err)?;
        let data = |block| match self.sector(block) {
            sector @ [0, last, ..] => sector.get(2..=usize::from(*last)).unwrap_or_default(),
            sector => &sector[2..],
        };
        Ok(chain.blocks.into_iter().flat_map(data).copied().collect())
    }

    /// The last block has no link, and says instead where its last byte is.
    pub(super) fn write_chain(&mut self, blocks: &[Block], data: &[u8]) {
        let mut pieces = data.chunks(BLOCK_DATA_LEN);
        for (index, &block) in blocks.iter().enumerate() {
            let piece = pieces.next().unwrap_or_default();
            let end = [0, piece.len() as u8 + 1];
            let sector = self.sector_mut(block);
            sector.fill(0);
            sector[..2].copy_from_slice(&blocks.get(index + 1).map_or(end, |next| next.to_link()));
            sector[2..][..piece.len()].copy_from_slice(piece);
        }
    }
}

impl Volume for Disk {
    fn directory(&self) -> Directory {
        let slots = self.slots().into_iter().enumerate();
        let damage = self.chain(self.layout.first_of_directory()).damage;
        Directory {
            title: self.title(),
            id: self.id(),
            entries: slots
                .filter_map(|(place, slot)| entry_in(slot, place))
                .collect(),
            blocks_free: self.blocks_free(),
            damage: damage.map(|damage| damage.concerning("the directory")),
        }
    }

    fn read(&self, entry: &Entry) -> Result<Vec<u8>, Status> {
        self.read_chain(self.start_of(entry))
            .map_err(|damage| damage.concerning(&entry.name))
    }

    fn room(&self, replacing: Option<&Entry>) -> usize {
        let mut disk = self.clone();
        if let Some(entry) = replacing {
            disk.release(entry);
        }
        disk.usable_for_files().len() * BLOCK_DATA_LEN
    }

    fn store(&mut self, file: &File, place: Place) -> Result<(), Status> {
        let (name, place) = match place {
            Place::Over(entry) => {
                self.release(entry);
                (&entry.name, entry.place)
            }
            Place::Behind(awaited) => (&file.name, self.free_slot(awaited)?),
        };
        let data_count = file.data.len().div_ceil(BLOCK_DATA_LEN).max(1);
        let (side_count, record_len) = match file.kind {
            Kind::Relative(len) => (self.side_sectors_for(data_count)?, len.get()),
            _ => (0, 0),
        };
        let usable = self.usable_for_files();
        let blocks = usable.get(..data_count + side_count);
        let blocks = blocks.ok_or(Code::DiskFull)?;
        let (data, sides) = blocks.split_at(data_count);
        for &block in blocks {
            self.set_free(block, false);
        }
        self.write_chain(data, &file.data);

        let slot = self.describe(place, name, file.kind, blocks.len() as u16);
        slot[START_FIELD..][..2].copy_from_slice(&data[0].to_link());
        if let Some(first) = sides.first() {
            slot[SIDE_FIELD..][..2].copy_from_slice(&first.to_link());
            self.write_side_sectors(sides, data, record_len);
        }
        Ok(())
    }

    fn scratch(&mut self, entry: &Entry) -> Result<(), Status> {
        self.release(entry);
        Ok(())
    }

    fn rename(&mut self, entry: &Entry, name: &Name) -> Result<(), Status> {
        self.slot_mut(entry.place)[NAME_FIELD..][..NAME_LEN].copy_from_slice(&name.padded());
        Ok(())
    }
}
