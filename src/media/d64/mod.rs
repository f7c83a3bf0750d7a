//! The `.d64` image of a 1541 disk: every block in order of track and sector, and then, in some
//! images, one byte for each block with the error that reading it gave.
//!
//! This file has the blocks and the chains that link them; `bam` says which are free, and `files`
//! has the directory.

mod bam;
mod files;
#[cfg(feature = "cli")]
mod geos;
mod side_sectors;

use super::error::Error;
use super::status::{Code, Status};

pub(super) const BLOCK_LEN: usize = 256;
const STANDARD_TRACKS: u8 = 35;
const TRACK_COUNTS: [u8; 3] = [STANDARD_TRACKS, 40, 42];
const DIRECTORY_TRACK: u8 = 18;
/// The error byte of a block that reads well. Zero means the same.
const NO_ERROR: u8 = 1;

pub(super) type Sector = [u8; BLOCK_LEN];

/// A place on the disk. Tracks count from one, sectors from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Block {
    pub track: u8,
    pub sector: u8,
}

impl Block {
    /// The block availability map, which also holds the disk's title.
    pub const BAM: Self = Self {
        track: DIRECTORY_TRACK,
        sector: 0,
    };
    const FIRST_OF_DIRECTORY: Self = Self {
        track: DIRECTORY_TRACK,
        sector: 1,
    };

    /// The block that the two bytes at the start of `bytes` point to.
    fn from_link(bytes: &[u8]) -> Self {
        Self {
            track: bytes[0],
            sector: bytes[1],
        }
    }

    fn to_link(self) -> [u8; 2] {
        [self.track, self.sector]
    }

    fn all_on(track: u8) -> impl Iterator<Item = Self> {
        (0..sectors_on(track)).map(move |sector| Self { track, sector })
    }

    /// How many blocks come before it in an image.
    fn index(self) -> usize {
        blocks_on(self.track - 1) + usize::from(self.sector)
    }

    fn status(self, code: Code) -> Status {
        code.at(self.track, self.sector)
    }
}

/// The outer tracks are longer, and hold more.
fn sectors_on(track: u8) -> u8 {
    match track {
        ..=17 => 21,
        18..=24 => 19,
        25..=30 => 18,
        _ => 17,
    }
}

fn blocks_on(tracks: u8) -> usize {
    (1..=tracks)
        .map(|track| usize::from(sectors_on(track)))
        .sum()
}

fn tracks_in(image_len: usize) -> Option<u8> {
    let fits = |&tracks: &u8| {
        [BLOCK_LEN, BLOCK_LEN + 1]
            .map(|len| len * blocks_on(tracks))
            .contains(&image_len)
    };
    TRACK_COUNTS.into_iter().find(fits)
}

pub(super) fn has_image_len(bytes: &[u8]) -> bool {
    tracks_in(bytes.len()).is_some()
}

/// The blocks of a file or of the directory, as far as they can be followed.
struct Chain {
    blocks: Vec<Block>,
    damage: Option<Status>,
}

/// A disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct D64 {
    bytes: Vec<u8>,
    tracks: u8,
}

impl TryFrom<Vec<u8>> for D64 {
    type Error = Error;

    fn try_from(bytes: Vec<u8>) -> Result<Self, Error> {
        let tracks = tracks_in(bytes.len()).ok_or(Error::DiskLen(bytes.len()))?;
        Ok(Self { bytes, tracks })
    }
}

impl From<D64> for Vec<u8> {
    fn from(disk: D64) -> Self {
        disk.bytes
    }
}

impl D64 {
    pub fn unformatted() -> Self {
        Self {
            bytes: vec![0; blocks_on(STANDARD_TRACKS) * BLOCK_LEN],
            tracks: STANDARD_TRACKS,
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn read_block(&self, block: Block) -> Result<&Sector, Status> {
        self.check(block)?;
        match self.error_at(block) {
            Some(code) => Err(block.status(code)),
            None => Ok(self.sector(block)),
        }
    }

    /// Writing mends a block's data, but cannot find a block whose header is damaged.
    pub fn write_block(&mut self, block: Block, sector: &Sector) -> Result<(), Status> {
        self.check(block)?;
        match self.error_at(block) {
            None => {}
            Some(Code::NoData | Code::DataChecksum | Code::Decoding) => {
                let offset = self.error_offset(block);
                self.bytes[offset] = NO_ERROR;
            }
            Some(code) => return Err(block.status(code)),
        }
        *self.sector_mut(block) = *sector;
        Ok(())
    }

    fn check(&self, block: Block) -> Result<(), Status> {
        let exists =
            (1..=self.tracks).contains(&block.track) && block.sector < sectors_on(block.track);
        if exists {
            Ok(())
        } else {
            Err(block.status(Code::IllegalBlock))
        }
    }

    fn sector(&self, block: Block) -> &Sector {
        &self.bytes.as_chunks().0[block.index()]
    }

    fn sector_mut(&mut self, block: Block) -> &mut Sector {
        &mut self.bytes.as_chunks_mut().0[block.index()]
    }

    fn error_offset(&self, block: Block) -> usize {
        blocks_on(self.tracks) * BLOCK_LEN + block.index()
    }

    /// Error bytes are the disk controller's codes. Those left out arise only in writing.
    fn error_at(&self, block: Block) -> Option<Code> {
        Some(match self.bytes.get(self.error_offset(block))? {
            2 => Code::NoHeader,
            3 => Code::NoSync,
            4 => Code::NoData,
            5 => Code::DataChecksum,
            6 => Code::Decoding,
            9 => Code::HeaderChecksum,
            11 => Code::WrongDiskId,
            15 => Code::NotReady,
            _ => return None,
        })
    }

    /// Follows links from `start` until one has track zero. No block is visited twice.
    fn chain(&self, start: Block) -> Chain {
        let mut is_visited = vec![false; blocks_on(self.tracks)];
        let mut blocks = Vec::new();
        let mut block = start;
        let damage = loop {
            if block.track == 0 {
                break None;
            }
            let sector = match self.read_block(block) {
                Ok(sector) => sector,
                Err(status) => break Some(status.because("a block cannot be read")),
            };
            if std::mem::replace(&mut is_visited[block.index()], true) {
                break Some(
                    block
                        .status(Code::IllegalBlock)
                        .because("its blocks form a loop"),
                );
            }
            blocks.push(block);
            block = Block::from_link(sector);
        };
        Chain { blocks, damage }
    }
}
