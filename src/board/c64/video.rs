//! The VIC's view of memory, the cycles that it steals, and the SID's sound.

use std::ops::Range;

use super::Chips;
use crate::board::memory::Memory;
use crate::board::wiring::Output;
use crate::board::{Common, Cycle};
use crate::chips::output::Screen;
use crate::chips::vic::{self, Location};

const BANK_SIZE: u16 = 0x4000;

/// In banks 0 and 2 the character ROM takes the place of the second 4 KB. In Ultimax mode it does
/// not, and a cartridge takes that of the last in every bank.
#[inline]
pub(super) fn view(memory: &Memory, bank: u8) -> vic::Memory<'_> {
    let (parts, _) = memory.ram.0.as_chunks();
    let first = usize::from(bank & 3) * 4;
    let mut quarters = [0, 1, 2, 3].map(|quarter| &parts[first + quarter]);
    let mut rom_quarters = 0;
    if let Some(cartridge) = &memory.ultimax {
        (quarters[3], rom_quarters) = (cartridge, 1 << 3);
    } else if bank & 1 == 0 {
        (quarters[1], rom_quarters) = (&memory.roms.chargen, 1 << 1);
    }
    vic::Memory {
        quarters,
        rom_quarters,
        colours: &memory.colours.0,
    }
}

impl Chips {
    /// Lets up to `cycles` free cycles pass, until `limit`. Returns the time, and how many passed.
    #[inline]
    pub(in crate::board) fn pass(&mut self, now: Cycle, cycles: u64, limit: Cycle) -> (Cycle, u64) {
        self.vic.stalls().pass(now, cycles, limit)
    }

    #[inline]
    pub(in crate::board) fn foreseen_free_cycles(&self, time: Range<Cycle>) -> Option<u64> {
        self.vic.known_stalls()?.free_in(time)
    }

    /// The first free cycle from `now` on, and the first stolen one after that.
    #[inline]
    pub(in crate::board) fn next_free_span(&mut self, now: Cycle) -> (Cycle, Cycle) {
        self.vic.stalls().next_free_span(now)
    }

    /// Whether a stall that begins now lets the VIC see what the CPU is about to read.
    #[inline]
    pub(in crate::board) fn is_stall_sudden(&self, now: Cycle) -> bool {
        now == self.stalls_moved_at
    }

    pub(in crate::board) fn set_cpu_data(&mut self, value: u8) {
        self.vic.set_cpu_data(value);
    }

    pub(super) fn stalls_moved(&mut self, common: &mut Common) {
        common.next_stall = common.now;
        self.stalls_moved_at = common.now;
    }

    #[inline]
    fn before_write(&mut self, common: &mut Common, location: Location) {
        self.with_vic_aside(common, |vic, now, memory| {
            vic.before_write(location, now, memory)
        });
    }
}

impl Output for Chips {
    fn clock_hz(&self, common: &Common) -> u32 {
        common.standard.clock_hz()
    }

    fn cycles_per_frame(&self, common: &Common) -> u64 {
        common.standard.cycles_per_frame()
    }

    fn frame_count(&self, common: &Common) -> u64 {
        common.standard.frames_at(common.now)
    }

    fn next_frame_at(&self, common: &Common) -> Cycle {
        common.standard.next_frame_at(common.now)
    }

    fn list_video_pages(&self, common: &mut Common) {
        const QUARTER: u64 = 0xffff;
        let video = view(&common.memory, self.video_bank);
        let hidden =
            (video.rom_quarters.checked_ilog2()).map_or(0, |quarter| QUARTER << (16 * quarter));
        let in_use = self.vic.pages_in_use(&video) & !hidden;
        common.pages.set_video(self.video_bank, in_use);
    }

    fn wake_video(&mut self, common: &mut Common) {
        self.with_vic_aside(common, |vic, now, memory| vic.before_change(now, memory));
    }

    #[inline]
    fn store_video(&mut self, common: &mut Common, address: u16, value: u8) {
        let in_bank = address % BANK_SIZE;
        self.before_write(common, Location::Memory(in_bank));
        common.memory.ram.0[usize::from(address)] = value;
        if self.vic.has_sprite_pointer(in_bank, 1) {
            self.list_video_pages(common);
        }
    }

    #[inline]
    fn before_colour_write(&mut self, common: &mut Common, index: u16) {
        self.before_write(common, Location::Colour(index));
    }

    fn prepare_video_block(&mut self, common: &mut Common, address: u16, length: usize) -> bool {
        let is_plain = !self.vic.has_sprite_pointer(address % BANK_SIZE, length);
        if is_plain {
            self.wake_video(common);
        }
        is_plain
    }

    fn set_drawing(&mut self, common: &mut Common, drawing: bool) {
        self.with_vic(common, |vic, now, memory| {
            vic.set_drawing(drawing, now, memory)
        });
    }

    fn draw(&mut self, common: &mut Common) {
        self.with_vic(common, |vic, now, memory| vic.catch_up_lines(now, memory));
    }

    fn freeze_frame(&mut self, common: &mut Common) {
        self.with_vic(common, |vic, now, memory| vic.freeze_frame(now, memory));
    }

    fn screen(&self) -> &Screen {
        self.vic.screen()
    }

    fn set_sample_rate(&mut self, common: &mut Common, rate: Option<u32>) {
        self.sid.set_sample_rate(rate, common.last_cycle());
    }

    fn take_samples(&mut self, common: &mut Common) -> Vec<i16> {
        let mut samples = Vec::new();
        self.sid.take_samples(common.last_cycle(), &mut samples);
        samples
    }
}
