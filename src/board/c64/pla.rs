//! Banking: what the port's three lines make the PLA select.

use std::ops::Range;

use super::{Chips, video};
use crate::board::Common;
use crate::board::pages::{Source, page};

pub const IO_START: u16 = 0xd000;

const BASIC_PAGES: Range<usize> = 0xa0..0xc0;
const IO_PAGES: Range<usize> = 0xd0..0xe0;
const KERNAL_PAGES: Range<usize> = 0xe0..0x100;

/// The port's banking lines.
const LORAM: u8 = 0x01;
const HIRAM: u8 = 0x02;
const CHAREN: u8 = 0x04;

/// What is at `address` when the port's lines are at `levels`.
#[inline]
pub(super) fn select(address: u16, levels: u8) -> Source {
    let (loram, hiram) = (levels & LORAM != 0, levels & HIRAM != 0);
    match page(address) {
        page if BASIC_PAGES.contains(&page) && loram && hiram => Source::RomOverRam,
        page if KERNAL_PAGES.contains(&page) && hiram => Source::RomOverRam,
        page if IO_PAGES.contains(&page) && (loram || hiram) => match levels & CHAREN {
            0 => Source::CharactersOverRam,
            _ => Source::Io,
        },
        _ => Source::Ram,
    }
}

impl Chips {
    #[inline]
    pub(in crate::board) fn read_port(&self, common: &Common, address: u16) -> u8 {
        self.port.read(address, common.now)
    }

    /// The CPU keeps a write to its port off the bus, so the RAM below gets the VIC's last byte.
    /// Only the VIC can read it there. If it is doing so, this returns that byte.
    #[inline]
    pub(in crate::board) fn write_port(
        &mut self,
        common: &mut Common,
        address: u16,
        value: u8,
    ) -> Option<u8> {
        let before = self.port.levels();
        self.port.write(address, value, common.now);
        let levels = self.port.levels();
        if levels != before {
            for pages in [BASIC_PAGES, IO_PAGES, KERNAL_PAGES] {
                let source = select((pages.start as u16) << 8, levels);
                common.pages.sources[pages].fill(source);
            }
            common.pages.list_write_traps(IO_PAGES);
            common.pages.list_watchpoints(&common.watchpoints);
        }
        let is_shown = self.video_bank == 0
            && (self.vic).shows_first_bytes(&video::view(&common.memory, self.video_bank));
        is_shown.then(|| self.open_bus(common))
    }
}
