//! The page tables: for each 256 bytes, what a read finds and what a write must attend to.

use std::ops::Range;

use super::Watchpoint;

const BASIC_PAGES: Range<usize> = 0xa0..0xc0;
const IO_PAGES: Range<usize> = 0xd0..0xe0;
const KERNAL_PAGES: Range<usize> = 0xe0..0x100;

/// The port's banking lines.
const LORAM: u8 = 0x01;
const HIRAM: u8 = 0x02;
const CHAREN: u8 = 0x04;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Ram,
    Basic,
    Kernal,
    Characters,
    Io,
    /// The table does not say: there is a watchpoint in the page.
    Unlisted,
}

impl Source {
    /// What the PLA selects at `address` when the port's lines are at `levels`.
    #[inline]
    pub fn at(address: u16, levels: u8) -> Self {
        let (loram, hiram) = (levels & LORAM != 0, levels & HIRAM != 0);
        match page(address) {
            page if BASIC_PAGES.contains(&page) && loram && hiram => Self::Basic,
            page if KERNAL_PAGES.contains(&page) && hiram => Self::Kernal,
            page if IO_PAGES.contains(&page) && (loram || hiram) => match levels & CHAREN {
                0 => Self::Characters,
                _ => Self::Io,
            },
            _ => Self::Ram,
        }
    }
}

/// Reasons why a write cannot go straight to RAM.
pub(super) mod trap {
    pub const IO: u8 = 0x01;
    /// The VIC reads this page.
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
    /// The VIC's bank, and its pages that have the `VIDEO` trap.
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
    pub fn list(&mut self, levels: u8, watchpoints: &[Watchpoint]) {
        self.sources.fill(Source::Ram);
        self.clear_traps(trap::WATCHPOINT);
        self.switch_banks(levels, watchpoints);
    }

    pub fn switch_banks(&mut self, levels: u8, watchpoints: &[Watchpoint]) {
        for pages in [BASIC_PAGES, IO_PAGES, KERNAL_PAGES] {
            let source = Source::at((pages.start as u16) << 8, levels);
            self.sources[pages].fill(source);
        }
        let io = u8::from(self.sources[IO_PAGES.start] == Source::Io) * trap::IO;
        for traps in &mut self.traps[IO_PAGES] {
            *traps = *traps & !trap::IO | io;
        }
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
        if before != self.video {
            for (bank, mut pages) in [before, self.video] {
                while pages != 0 {
                    let page = usize::from(bank & 3) * 64 + pages.trailing_zeros() as usize;
                    self.traps[page] ^= trap::VIDEO;
                    pages &= pages - 1;
                }
            }
        }
    }

    pub fn clear_traps(&mut self, reasons: u8) {
        self.traps.iter_mut().for_each(|traps| *traps &= !reasons);
    }
}
