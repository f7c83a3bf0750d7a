//! Reading and writing memory: for the CPU, for native code, and for those who only look.

use std::ops::Range;

use super::c64::{IO_START, PORT_DATA};
use super::chipset::each;
use super::memory::COLOURS;
use super::pages::{Source, open_bus, page, trap};
use super::wiring::{Output, Wiring};
use super::{Board, Chips, Stop, Watchpoint};
use crate::model::Family;

impl Board {
    #[inline]
    pub fn ram(&self) -> &[u8; 0x10000] {
        &self.common.memory.ram.0
    }

    /// The RAM, unknown to the video chip and the watch: for zero page, the stack and variables.
    #[inline]
    pub fn ram_mut(&mut self) -> &mut [u8; 0x10000] {
        &mut self.common.memory.ram.0
    }

    /// Whether the CPU reads RAM at `address`.
    #[inline]
    pub fn is_ram(&self, address: u16) -> bool {
        self.source(address) == Source::Ram && (address > PORT_DATA || self.family != Family::C64)
    }

    /// Whether the CPU reads the machine's own ROM at `address`.
    #[inline]
    pub fn is_rom(&self, address: u16) -> bool {
        matches!(self.source(address), Source::Rom | Source::RomOverRam)
    }

    /// Whether the CPU finds the chips. Only a C64 can bank them out.
    #[inline]
    pub fn io_visible(&self) -> bool {
        self.family != Family::C64 || self.source(IO_START) == Source::Io
    }

    /// What the CPU would read, with no side effects. Lines that nothing drives may read as zero.
    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        match self.source(address) {
            Source::Ram if address > PORT_DATA => self.ram()[usize::from(address)],
            Source::Rom | Source::RomOverRam => self.common.memory.roms.byte(address),
            source => self.peek_elsewhere(source, address),
        }
    }

    /// What a chip would answer, whether it is banked in or not.
    pub fn peek_io(&self, address: u16) -> u8 {
        each!(&self.chips, chips => chips.peek_io(&self.common, address))
    }

    /// Writes to a chip, whether it is banked in or not.
    #[cfg(feature = "cli")]
    pub fn poke_io(&mut self, address: u16, value: u8) {
        each!(&mut self.chips, chips => chips.write_io(&mut self.common, address, value));
    }

    /// Reads as the CPU does, in the cycle just past.
    #[inline(always)]
    pub fn load(&mut self, address: u16) -> u8 {
        if self.is_plain_ram(address) {
            self.ram()[usize::from(address)]
        } else {
            self.load_elsewhere(address)
        }
    }

    /// Writes as the CPU does, in the cycle just past.
    #[inline(always)]
    pub fn poke(&mut self, address: u16, value: u8) {
        if self.takes_plain_write(address) {
            self.ram_mut()[usize::from(address)] = value;
        } else {
            self.poke_trapped(address, value);
        }
    }

    /// Writes to RAM, whatever the CPU sees there, minding the video chip and the watch.
    #[inline]
    pub fn store(&mut self, address: u16, value: u8) {
        if self.common.pages.traps[page(address)] & !trap::IO == 0 {
            self.ram_mut()[usize::from(address)] = value;
        } else {
            self.check_watchpoints(address, true);
            self.store_trapped(address, value);
        }
    }

    /// Stores `bytes` from `address` on. Like all blocks, it wraps at the end of memory.
    pub fn store_slice(&mut self, address: u16, bytes: &[u8]) {
        match self.prepare_block(address, bytes.len()) {
            Some(block) => self.ram_mut()[block].copy_from_slice(bytes),
            None => (bytes.iter().enumerate())
                .for_each(|(offset, &byte)| self.store(address.wrapping_add(offset as u16), byte)),
        }
    }

    pub fn fill(&mut self, address: u16, length: usize, value: u8) {
        match self.prepare_block(address, length) {
            Some(block) => self.ram_mut()[block].fill(value),
            None => (0..length).for_each(|at| self.store(address.wrapping_add(at as u16), value)),
        }
    }

    /// Copies a block of RAM, which may overlap its target.
    pub fn copy_within(&mut self, from: u16, to: u16, length: usize) {
        let source = usize::from(from)..usize::from(from) + length;
        if source.end <= self.ram().len() && self.prepare_block(to, length).is_some() {
            self.ram_mut().copy_within(source, to.into());
        } else {
            let bytes: Vec<u8> = source.map(|at| self.ram()[at & 0xffff]).collect();
            self.store_slice(to, &bytes);
        }
    }

    /// The colour of a cell. Indexes wrap at the end of colour RAM.
    #[inline]
    pub fn colour(&self, index: usize) -> u8 {
        self.common.memory.colour(index)
    }

    #[inline]
    pub fn store_colour(&mut self, index: usize, value: u8) {
        each!(&mut self.chips, chips => chips.store_colour(&mut self.common, index, value));
    }

    pub fn fill_colours(&mut self, index: usize, length: usize, value: u8) {
        self.wake_video();
        match self.common.memory.colours.0.get_mut(index..index + length) {
            Some(cells) => cells.fill(value & 0x0f),
            None => (index..index + length).for_each(|at| self.store_colour(at, value)),
        }
    }

    pub fn copy_colours(&mut self, from: usize, to: usize, length: usize) {
        self.wake_video();
        if from.max(to) + length <= COLOURS {
            self.common
                .memory
                .colours
                .0
                .copy_within(from..from + length, to);
        } else {
            let cells: Vec<u8> = (from..from + length).map(|at| self.colour(at)).collect();
            (to..)
                .zip(cells)
                .for_each(|(at, value)| self.store_colour(at, value));
        }
    }

    /// Asks to be told, once, when a write other than through `ram_mut` changes this byte of RAM.
    #[inline]
    pub fn watch(&mut self, address: u16) {
        self.watched.set(address, true);
        self.common.pages.traps[page(address)] |= trap::WATCH;
    }

    #[inline]
    pub fn has_watched_writes(&self) -> bool {
        !self.watched_writes.is_empty()
    }

    pub fn take_watched_writes(&mut self) -> impl Iterator<Item = u16> + use<> {
        std::mem::take(&mut self.watched_writes).into_iter()
    }

    pub fn clear_watches(&mut self) {
        self.watched = Default::default();
        self.watched_writes.clear();
        self.common.pages.clear_traps(trap::WATCH);
    }

    /// Makes the page tables anew.
    pub(super) fn list_pages(&mut self) {
        each!(&self.chips, chips => {
            chips.list_pages(&mut self.common);
            chips.list_video_pages(&mut self.common);
        });
    }

    /// Lists only the pages that this changes, since a headless run does it often.
    pub(super) fn replace_watchpoints(&mut self, watchpoints: Vec<Watchpoint>) {
        for old in std::mem::replace(&mut self.common.watchpoints, watchpoints) {
            for page in page(*old.range.start())..=page(*old.range.end()) {
                self.common.pages.sources[page] = self.unlisted_source((page as u16) << 8);
                self.common.pages.traps[page] &= !trap::WATCHPOINT;
            }
        }
        self.common.pages.list_watchpoints(&self.common.watchpoints);
    }

    /// Wakes the video chip before a change to anything that it sees.
    pub(super) fn wake_video(&mut self) {
        each!(&mut self.chips, chips => chips.wake_video(&mut self.common));
    }

    /// Whether a read finds RAM, with no watchpoint near.
    #[inline(always)]
    pub(super) fn is_plain_ram(&self, address: u16) -> bool {
        self.common.pages.sources[page(address)] == Source::Ram && address > PORT_DATA
    }

    #[inline(always)]
    pub(super) fn takes_plain_write(&self, address: u16) -> bool {
        self.common.pages.traps[page(address)] == 0 && address > PORT_DATA
    }

    #[inline]
    fn source(&self, address: u16) -> Source {
        match self.common.pages.sources[page(address)] {
            Source::Unlisted => self.unlisted_source(address),
            listed => listed,
        }
    }

    #[cold]
    fn unlisted_source(&self, address: u16) -> Source {
        each!(&self.chips, chips => chips.source(address))
    }

    #[inline(never)]
    fn load_elsewhere(&mut self, address: u16) -> u8 {
        if self.common.pages.sources[page(address)] == Source::Unlisted {
            self.check_watchpoints(address, false);
        }
        self.load_unwatched(address)
    }

    /// A [`load`](Self::load) that no watchpoint sees.
    #[inline]
    pub fn load_unwatched(&mut self, address: u16) -> u8 {
        match self.source(address) {
            Source::Io => each!(&mut self.chips, chips => chips.read_io(&mut self.common, address)),
            _ => self.peek(address),
        }
    }

    fn peek_elsewhere(&self, source: Source, address: u16) -> u8 {
        let chargen = &self.common.memory.roms.chargen;
        match (source, &self.chips) {
            (Source::Io, _) => self.peek_io(address),
            (Source::Characters | Source::CharactersOverRam, _) => {
                chargen[usize::from(address) % chargen.len()]
            }
            (Source::Cartridge | Source::CartridgeOverRam, _) => self
                .cartridge()
                .map_or(0, |cartridge| cartridge.read(address)),
            (Source::Open, _) => open_bus(address),
            (Source::Mirror, Chips::Pet(chips)) => self.ram()[usize::from(chips.mirrored(address))],
            (_, Chips::C64(chips)) => chips.read_port(&self.common, address),
            _ => self.ram()[usize::from(address)],
        }
    }

    #[inline(never)]
    pub(super) fn poke_trapped(&mut self, address: u16, value: u8) {
        self.check_watchpoints(address, true);
        let (source, common) = (self.source(address), &mut self.common);
        let reaches_ram = match (source, &mut self.chips) {
            (Source::Io, chips) => {
                return each!(chips, chips => chips.write_io(common, address, value));
            }
            (_, Chips::C64(chips)) if address <= PORT_DATA => {
                (chips.write_port(common, address, value)).map(|left_on_bus| (address, left_on_bus))
            }
            (Source::Cartridge, Chips::C64(chips)) => {
                return chips.write_cartridge(common, address, value);
            }
            (Source::Mirror, Chips::Pet(chips)) => Some((chips.mirrored(address), value)),
            _ => source.writes_ram().then_some((address, value)),
        };
        if let Some((address, value)) = reaches_ram {
            self.store_trapped(address, value);
        }
    }

    fn store_trapped(&mut self, address: u16, value: u8) {
        if self.ram()[usize::from(address)] == value {
            return;
        }
        let traps = self.common.pages.traps[page(address)];
        if traps & trap::WATCH != 0 && self.watched.contains(address) {
            self.watched.set(address, false);
            self.watched_writes.push(address);
        }
        if traps & trap::VIDEO == 0 {
            self.ram_mut()[usize::from(address)] = value;
        } else {
            each!(&mut self.chips, chips => chips.store_video(&mut self.common, address, value));
        }
    }

    /// Readies a block to be written at once, unless it has to be stored byte by byte.
    fn prepare_block(&mut self, address: u16, length: usize) -> Option<Range<usize>> {
        let last = address.checked_add(u16::try_from(length.checked_sub(1)?).ok()?)?;
        let pages = &self.common.pages.traps[page(address)..=page(last)];
        let is_ready = match pages.iter().fold(0, |all, traps| all | traps) & !trap::IO {
            0 => true,
            trap::VIDEO => each!(&mut self.chips, chips => {
                chips.prepare_video_block(&mut self.common, address, length)
            }),
            _ => false,
        };
        is_ready.then(|| usize::from(address)..usize::from(last) + 1)
    }

    #[inline]
    fn check_watchpoints(&mut self, address: u16, write: bool) {
        if (self.common.watchpoints.iter()).any(|watchpoint| watchpoint.is_hit_by(address, write)) {
            self.common
                .request_stop(Stop::Watchpoint { address, write });
        }
    }
}
