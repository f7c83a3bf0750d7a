//! Noticing that a program reads a stand-in ROM as data, where that has not the original's bytes.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Board, Cycle};

/// A BASIC loop that copies the ROMs takes far less than this from its PEEK to its POKE.
const COPYING_CYCLES: Cycle = 100_000;

/// Tells the addresses that are watched.
type Watched = Arc<dyn Fn(u16) -> bool + Send + Sync + RefUnwindSafe>;

#[derive(Clone, Default)]
pub(super) struct RomReads {
    watched: Option<Watched>,
    /// Until it shows whether the byte is only being copied to the RAM beneath.
    latest: Option<Read>,
    noticed: Option<u16>,
}

#[derive(Clone, Copy)]
struct Read {
    address: u16,
    value: u8,
    time: Cycle,
}

impl Board {
    /// Asks to be told of the first read of any of these addresses in the ROMs.
    pub fn watch_rom_reads(&mut self, watched: Watched) {
        self.rom_reads = RomReads {
            watched: Some(watched),
            ..RomReads::default()
        };
    }

    /// The address of that read. Unless the program has come to a halt, a copy is given time.
    pub fn take_rom_read(&mut self, has_halted: bool) -> Option<u16> {
        let is_ripe = |read: &Read| has_halted || self.common.now >= read.time + COPYING_CYCLES;
        if self.rom_reads.latest.as_ref().is_some_and(is_ripe) {
            self.judge_rom_read();
        }
        self.rom_reads.noticed.take()
    }

    /// [`load`](Self::load), for a byte that the program will use.
    #[inline(always)]
    pub fn load_data(&mut self, address: u16) -> u8 {
        match self.is_plain_ram(address) {
            true => self.ram()[usize::from(address)],
            false => self.load_data_elsewhere(address),
        }
    }

    #[inline(never)]
    fn load_data_elsewhere(&mut self, address: u16) -> u8 {
        let value = self.load(address);
        let reads = &self.rom_reads;
        if self.is_rom(address)
            && (reads.watched.as_ref()).is_some_and(|watched| watched(address))
            && reads.latest.is_none_or(|read| read.address != address)
        {
            self.judge_rom_read();
            let (time, reads) = (self.common.now, &mut self.rom_reads);
            reads.latest = reads.watched.is_some().then_some(Read {
                address,
                value,
                time,
            });
        }
        value
    }

    fn judge_rom_read(&mut self) {
        if let Some(Read { address, value, .. }) = self.rom_reads.latest.take()
            && self.ram()[usize::from(address)] != value
        {
            (self.rom_reads.watched, self.rom_reads.noticed) = (None, Some(address));
        }
    }
}
