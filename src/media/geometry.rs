//! Places on a disk: blocks, a 1541's zones, and the half tracks at which its head stops.

pub const BLOCK_LEN: usize = 256;
/// A 1541's head reaches so far.
pub const MOST_TRACKS: u8 = 42;
/// The head stops at each track and between each two. The first is track 1.
pub const HALF_TRACKS: u8 = 2 * MOST_TRACKS;

pub type Sector = [u8; BLOCK_LEN];

/// A place on the disk. Tracks count from one, sectors from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block {
    pub track: u8,
    pub sector: u8,
}

impl Block {
    /// The block that the two bytes at the start of `bytes` point to.
    pub(super) fn from_link(bytes: &[u8]) -> Self {
        Self {
            track: bytes[0],
            sector: bytes[1],
        }
    }

    pub(super) fn to_link(self) -> [u8; 2] {
        [self.track, self.sector]
    }
}

/// The outer tracks are longer. Zone 3 is the outermost, and has the fastest bits.
pub fn zone_of(track: u8) -> u8 {
    match track {
        ..=17 => 3,
        18..=24 => 2,
        25..=30 => 1,
        _ => 0,
    }
}

/// On a 1541's track.
pub fn sectors_on(track: u8) -> u8 {
    [17, 18, 19, 21][usize::from(zone_of(track))]
}

/// The track at a half track, or the one before.
pub fn track_at(half_track: u8) -> u8 {
    half_track / 2 + 1
}

pub fn half_track_of(track: u8) -> u8 {
    2 * (track - 1)
}
