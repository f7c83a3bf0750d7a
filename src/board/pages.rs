//! The page tables: for each 256 bytes, what a read finds and what a write must attend to.

use std::ops::Range;

use super::Watchpoint;
use crate::chips::vic::byte_per_bit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Ram,
    /// A write goes to the RAM beneath these three.
    RomOverRam,
    CharactersOverRam,
    CartridgeOverRam,
    Cartridge,
    Rom,
    Characters,
    /// The machine's own chips answer.
    Io,
    /// A PET's screen memory, once more.
    Mirror,
    /// Nothing answers.
    Open,
    /// The table does not say: there is a watchpoint in the page.
    Unlisted,
}

impl Source {
    #[inline]
    pub fn is_read_only(self) -> bool {
        matches!(
            self,
            Self::Rom | Self::RomOverRam | Self::Cartridge | Self::CartridgeOverRam
        )
    }

    #[inline]
    pub fn writes_ram(self) -> bool {
        matches!(
            self,
            Self::Ram | Self::RomOverRam | Self::CharactersOverRam | Self::CartridgeOverRam
        )
    }
}

/// Where nothing answers, the bus keeps its last byte. For nearly every instruction that is the top
/// of the address.
pub(super) fn open_bus(address: u16) -> u8 {
    (address >> 8) as u8
}

/// Reasons why a write cannot go straight to RAM.
pub(super) mod trap {
    /// The CPU's writes do not reach the RAM at this address.
    pub const IO: u8 = 0x01;
    /// The video chip reads this page.
    pub const VIDEO: u8 = 0x02;
    /// The page has bytes under `Board::watch`.
    pub const WATCH: u8 = 0x04;
    pub const WATCHPOINT: u8 = 0x08;
}

#[inline]
pub(super) fn page(address: u16) -> usize {
    usize::from(address >> 8)
}

#[derive(Clone)]
pub(super) struct Pages {
    pub sources: [Source; 256],
    pub traps: [u8; 256],
    /// The video chip's 16 KB, and its pages that have the `VIDEO` trap.
    video: (u8, u64),
}

impl Default for Pages {
    fn default() -> Self {
        Self {
            sources: [Source::Ram; _],
            traps: [0; _],
            video: (0, 0),
        }
    }
}

impl Pages {
    /// Lists every page.
    pub fn list(&mut self, source: impl Fn(u16) -> Source, watchpoints: &[Watchpoint]) {
        for page in 0..self.sources.len() {
            self.sources[page] = source((page as u16) << 8);
            self.list_write_traps(page..page + 1);
        }
        self.clear_traps(trap::WATCHPOINT);
        self.list_watchpoints(watchpoints);
    }

    /// Makes the `IO` trap follow the source that all of `pages` have.
    #[inline]
    pub fn list_write_traps(&mut self, pages: Range<usize>) {
        let io = u8::from(!self.sources[pages.start].writes_ram()) * trap::IO;
        for traps in &mut self.traps[pages] {
            *traps = *traps & !trap::IO | io;
        }
    }

    #[inline]
    pub fn list_watchpoints(&mut self, watchpoints: &[Watchpoint]) {
        for watchpoint in watchpoints {
            for page in page(*watchpoint.range.start())..=page(*watchpoint.range.end()) {
                if watchpoint.load {
                    self.sources[page] = Source::Unlisted;
                }
                if watchpoint.store {
                    self.traps[page] |= trap::WATCHPOINT;
                }
            }
        }
    }

    /// Moves the `VIDEO` trap to `pages` of `bank`.
    pub fn set_video(&mut self, bank: u8, pages: u64) {
        let before = std::mem::replace(&mut self.video, (bank, pages));
        if before.0 == bank {
            self.flip_video(bank, before.1 ^ pages);
        } else {
            self.flip_video(before.0, before.1);
            self.flip_video(bank, pages);
        }
    }

    /// Eight pages at a time, since some programs do this on every line.
    #[inline]
    fn flip_video(&mut self, bank: u8, pages: u64) {
        if pages == 0 {
            return;
        }
        let (groups, _) = self.traps[usize::from(bank & 3) * 64..].as_chunks_mut();
        for (group, bits) in groups.iter_mut().zip(pages.to_le_bytes()) {
            let flips = byte_per_bit(bits) & u64::from_ne_bytes([trap::VIDEO; 8]);
            *group = (u64::from_be_bytes(*group) ^ flips).to_be_bytes();
        }
    }

    pub fn clear_traps(&mut self, reasons: u8) {
        self.traps.iter_mut().for_each(|traps| *traps &= !reasons);
    }
}
