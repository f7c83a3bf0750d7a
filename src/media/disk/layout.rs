//! Where each drive's DOS keeps things: the blocks of a track, the map, the title and the directory.

use std::path::Path;

use crate::media::geometry::{BLOCK_LEN, Block, MOST_TRACKS, sectors_on};

pub(super) const STANDARD_TRACKS: u8 = 35;
const TRACKS_OF_1581: u8 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A 1541's, with so many tracks.
    D64(u8),
    /// A 1571's: two such sides.
    D71,
    /// A 1581's.
    D81,
}

/// The places of the title, the ID and the DOS's type in the header block, and the end of their padding.
pub(super) struct HeaderFields {
    pub title: usize,
    pub id: usize,
    pub end: usize,
}

impl Layout {
    pub const STANDARD: Self = Self::D64(STANDARD_TRACKS);
    const ALL: [Self; 5] = [
        Self::STANDARD,
        Self::D64(40),
        Self::D64(MOST_TRACKS),
        Self::D71,
        Self::D81,
    ];

    /// That of an image of this length, with or without error bytes.
    pub fn of_len(len: usize) -> Option<Self> {
        let lens = |layout: &Self| [BLOCK_LEN, BLOCK_LEN + 1].map(|each| each * layout.blocks());
        (Self::ALL.into_iter()).find(|layout| lens(layout).contains(&len))
    }

    /// The one that a name's extension claims, or else the standard.
    pub fn by_name(name: &Path) -> Self {
        match name.extension().unwrap_or_default().to_ascii_lowercase() {
            extension if extension == "d71" => Self::D71,
            extension if extension == "d81" => Self::D81,
            _ => Self::STANDARD,
        }
    }

    /// The smallest 1541 image that has `track`.
    pub(super) fn holding(track: u8) -> Self {
        let is_enough = |layout: &Self| layout.tracks() >= track;
        Self::ALL.into_iter().find(is_enough).unwrap_or(Self::D81)
    }

    pub(super) fn tracks(self) -> u8 {
        match self {
            Self::D64(tracks) => tracks,
            Self::D71 => 2 * STANDARD_TRACKS,
            Self::D81 => TRACKS_OF_1581,
        }
    }

    pub(super) fn sectors_on(self, track: u8) -> u8 {
        match self {
            Self::D81 => 40,
            Self::D71 if track > STANDARD_TRACKS => sectors_on(track - STANDARD_TRACKS),
            _ => sectors_on(track),
        }
    }

    pub(super) fn blocks_on(self, track: u8) -> impl Iterator<Item = Block> {
        (0..self.sectors_on(track)).map(move |sector| Block { track, sector })
    }

    pub(super) fn blocks(self) -> usize {
        self.blocks_up_to(self.tracks())
    }

    /// The length of an image with no error bytes.
    pub fn image_len(self) -> usize {
        self.blocks() * BLOCK_LEN
    }

    fn blocks_up_to(self, last: u8) -> usize {
        (1..=last)
            .map(|track| usize::from(self.sectors_on(track)))
            .sum()
    }

    /// How many blocks come before `block` in an image.
    pub(super) fn index(self, block: Block) -> usize {
        self.blocks_up_to(block.track - 1) + usize::from(block.sector)
    }

    pub(super) fn directory_track(self) -> u8 {
        if self == Self::D81 { 40 } else { 18 }
    }

    /// Whether files may lie on `track`. A 1571 keeps the one behind the directory for its second map.
    pub(super) fn holds_files(self, track: u8) -> bool {
        let behind = self.directory_track() + STANDARD_TRACKS;
        track != self.directory_track() && !(self == Self::D71 && track == behind)
    }

    /// The block with the title. On a 1541 it holds the map too.
    pub fn header(self) -> Block {
        self.on_directory_track(0)
    }

    pub fn first_of_directory(self) -> Block {
        self.on_directory_track(if self == Self::D81 { 3 } else { 1 })
    }

    pub(super) fn on_directory_track(self, sector: u8) -> Block {
        let track = self.directory_track();
        Block { track, sector }
    }

    #[rustfmt::skip]
    pub(super) fn header_fields(self) -> HeaderFields {
        match self {
            Self::D81 => HeaderFields { title: 0x04, id: 0x16, end: 0x1d },
            _ => HeaderFields { title: 0x90, id: 0xa2, end: 0xab },
        }
    }

    /// The DOS's number, and the letter of its format.
    pub(super) fn dos_type(self) -> [u8; 2] {
        if self == Self::D81 { *b"3D" } else { *b"2A" }
    }

    /// How many sectors apart DOS puts a file's blocks and the directory's, so that it is ready for
    /// each as it comes round.
    pub(super) fn interleaves(self) -> (u8, u8) {
        match self {
            Self::D64(_) => (10, 3),
            Self::D71 => (6, 3),
            Self::D81 => (1, 1),
        }
    }
}
