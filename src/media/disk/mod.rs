//! A disk, and its image. A `.d64`, `.d71` or `.d81` has every block in order of track and sector,
//! and then perhaps one byte for each block with the error that reading it gave.
//!
//! This file has the blocks and the chains that link them; `bam` says which are free, `files` has
//! the directory, and `surface` the bits.

mod bam;
mod files;
#[cfg(feature = "cli")]
mod geos;
mod layout;
mod side_sectors;
mod surface;

pub use layout::Layout;

use std::path::Path;

use super::error::Error;
use super::g64::{self, G64};
use super::gcr::Fault;
use super::geometry::{Block, Sector};
use super::status::{Code, Status};

/// The error byte of a block that reads well. Zero means the same.
const NO_ERROR: u8 = 1;

impl Block {
    fn status(self, code: Code) -> Status {
        code.at(self.track, self.sector)
    }
}

/// The blocks of a file or of the directory, as far as they can be followed.
struct Chain {
    blocks: Vec<Block>,
    damage: Option<Status>,
}

/// A disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Disk {
    bytes: Vec<u8>,
    layout: Layout,
    /// The `.g64` from which the blocks have been read.
    recording: Option<G64>,
}

impl Disk {
    /// `name` says only what to expect of an image that is damaged.
    pub fn parse(bytes: Vec<u8>, name: &Path) -> Result<Self, Error> {
        if bytes.starts_with(g64::SIGNATURE) {
            return G64::parse(bytes).map(Self::recorded);
        }
        let Some(layout) = Layout::of_len(bytes.len()) else {
            let (len, usual) = (bytes.len(), Layout::by_name(name));
            let (tracks, wanted) = (usual.tracks(), usual.image_len());
            let cause = format_args!("it has {len} bytes, where {tracks} tracks take {wanted}");
            return Err(Error::damaged("disk", cause));
        };
        Ok(Self {
            bytes,
            layout,
            recording: None,
        })
    }

    pub fn unformatted(layout: Layout) -> Self {
        Self {
            bytes: vec![0; layout.image_len()],
            layout,
            recording: None,
        }
    }

    /// Its image.
    pub fn as_bytes(&self) -> &[u8] {
        self.recording.as_ref().map_or(&self.bytes, G64::as_bytes)
    }

    pub fn layout(&self) -> Layout {
        self.layout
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
        let exists = (1..=self.layout.tracks()).contains(&block.track)
            && block.sector < self.layout.sectors_on(block.track);
        if exists {
            Ok(())
        } else {
            Err(block.status(Code::IllegalBlock))
        }
    }

    fn sector(&self, block: Block) -> &Sector {
        &self.bytes.as_chunks().0[self.layout.index(block)]
    }

    fn sector_mut(&mut self, block: Block) -> &mut Sector {
        &mut self.bytes.as_chunks_mut().0[self.layout.index(block)]
    }

    fn error_offset(&self, block: Block) -> usize {
        self.layout.image_len() + self.layout.index(block)
    }

    fn fault_at(&self, block: Block) -> Option<Fault> {
        Fault::of_code(*self.bytes.get(self.error_offset(block))?)
    }

    fn error_at(&self, block: Block) -> Option<Code> {
        self.fault_at(block).map(Code::from)
    }

    /// Follows links from `start` until one has track zero. No block is visited twice.
    fn chain(&self, start: Block) -> Chain {
        let mut is_visited = vec![false; self.layout.blocks()];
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
            if std::mem::replace(&mut is_visited[self.layout.index(block)], true) {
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
