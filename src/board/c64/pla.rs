//! Banking: what the port's three lines and the cartridge's two make the PLA select.

use std::ops::Range;

use super::port::CASSETTE_SENSE;
use super::{Chips, video};
use crate::board::Common;
use crate::board::cartridge::Mode;
use crate::board::pages::{Source, page};
use crate::board::wiring::Wiring;

pub const IO_START: u16 = 0xd000;

const ULTIMAX_RAM_PAGES: Range<usize> = 0x00..0x10;
const ROML_PAGES: Range<usize> = 0x80..0xa0;
const BASIC_PAGES: Range<usize> = 0xa0..0xc0;
const IO_PAGES: Range<usize> = 0xd0..0xe0;
const KERNAL_PAGES: Range<usize> = 0xe0..0x100;

/// The port's banking lines.
const LORAM: u8 = 0x01;
const HIRAM: u8 = 0x02;
const CHAREN: u8 = 0x04;

/// What is at `address` when the port's lines are at `levels`.
#[inline]
pub(super) fn select(address: u16, levels: u8, mode: Mode) -> Source {
    let (loram, hiram) = (levels & LORAM != 0, levels & HIRAM != 0);
    let is = |pages: Range<usize>| pages.contains(&page(address));
    match mode {
        Mode::Ultimax if is(ULTIMAX_RAM_PAGES) => Source::Ram,
        Mode::Ultimax if is(ROML_PAGES) || is(KERNAL_PAGES) => Source::Cartridge,
        // Outside the chips' pages, that is the open bus.
        Mode::Ultimax => Source::Io,
        Mode::Low | Mode::Both if is(ROML_PAGES) && loram && hiram => Source::CartridgeOverRam,
        Mode::Both if is(BASIC_PAGES) && hiram => Source::CartridgeOverRam,
        _ if is(BASIC_PAGES) && loram && hiram || is(KERNAL_PAGES) && hiram => Source::RomOverRam,
        _ if !is(IO_PAGES) || !loram && !hiram => Source::Ram,
        _ if levels & CHAREN != 0 => Source::Io,
        Mode::Both if !hiram => Source::Ram,
        _ => Source::CharactersOverRam,
    }
}

impl Chips {
    #[inline]
    pub(in crate::board) fn read_port(&self, common: &Common, address: u16) -> u8 {
        let low = CASSETTE_SENSE * u8::from(common.datasette.is_playing());
        self.port.read(address, low, common.now)
    }

    /// Lists the pages that banking can change, outside Ultimax mode.
    #[inline]
    pub(super) fn list_banked_pages(&self, common: &mut Common) {
        for pages in [ROML_PAGES, BASIC_PAGES, IO_PAGES, KERNAL_PAGES] {
            let source = self.source((pages.start as u16) << 8);
            common.pages.sources[pages].fill(source);
        }
        common.pages.list_write_traps(IO_PAGES);
        common.pages.list_watchpoints(&common.watchpoints);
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
        let (levels, had_power) = (self.port.levels(), self.port.powers_motor());
        self.port.write(address, value, common.now);
        if self.port.levels() != levels {
            self.list_banked_pages(common);
            if self.port.powers_motor() != had_power {
                self.follow_datasette(common);
            }
        }
        let is_shown = self.video_bank == 0
            && (self.vic).shows_first_bytes(&video::view(&common.memory, self.video_bank));
        is_shown.then(|| self.open_bus(common))
    }
}
