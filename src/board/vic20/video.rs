//! The VIC: the picture, the sound, and the bus that it shares with the built-in memory.

use super::Chips;
use crate::board::memory::Memory;
use crate::board::pages::open_bus;
use crate::board::wiring::Output;
use crate::board::{Common, Cycle, Standard};
use crate::chips::output::Screen;
use crate::chips::vic_i::{self, VicI};

/// Where the VIC finds the CPU's address 0.
const RAM_START: u16 = 0x2000;
/// The built-in RAM, as bits for pages.
const VISIBLE_PAGES: u64 = 0xffff_000f;

pub(super) fn vic_for(standard: Standard) -> VicI {
    VicI::new(match standard {
        Standard::Pal => vic_i::Model::Mos6561,
        Standard::Ntsc => vic_i::Model::Mos6560,
    })
}

/// The VIC's top address line is the CPU's, inverted. No expansion is on its side of the buffers.
impl vic_i::Memory for Memory {
    #[inline]
    fn byte(&self, address: u16) -> Option<u8> {
        match address {
            0x0000..0x1000 => Some(self.roms.chargen[usize::from(address)]),
            0x2000..0x2400 | 0x3000.. => Some(self.ram.0[usize::from(address % RAM_START)]),
            _ => None,
        }
    }

    #[inline]
    fn colour(&self, address: u16) -> u8 {
        Memory::colour(self, address.into())
    }
}

impl Chips {
    /// What the VIC has left on its bus, in the first half of the cycle just past.
    pub(super) fn video_bus(&self, common: &Common, address: u16) -> u8 {
        (self.vic.fetched(common.now, &common.memory)).unwrap_or(open_bus(address))
    }
}

impl Output for Chips {
    fn clock_hz(&self, _: &Common) -> u32 {
        self.vic.model().clock_hz()
    }

    fn cycles_per_frame(&self, _: &Common) -> u64 {
        self.vic.model().cycles_per_frame()
    }

    fn frame_count(&self, common: &Common) -> u64 {
        common.now / self.cycles_per_frame(common)
    }

    fn next_frame_at(&self, common: &Common) -> Cycle {
        self.vic.model().next_frame_at(common.now)
    }

    fn list_video_pages(&self, common: &mut Common) {
        let pages = if self.screen().is_on() {
            VISIBLE_PAGES
        } else {
            0
        };
        common.pages.set_video(0, pages);
    }

    #[inline]
    fn wake_video(&mut self, common: &mut Common) {
        self.vic.catch_up(common.now, &common.memory);
    }

    fn store_video(&mut self, common: &mut Common, address: u16, value: u8) {
        if self.vic.may_fetch(address | RAM_START) {
            self.wake_video(common);
        }
        common.memory.ram.0[usize::from(address)] = value;
    }

    fn set_drawing(&mut self, common: &mut Common, drawing: bool) {
        self.vic.set_drawing(drawing, common.now);
    }

    fn draw(&mut self, common: &mut Common) {
        self.wake_video(common);
    }

    fn freeze_frame(&mut self, common: &mut Common) {
        self.wake_video(common);
        self.vic.freeze_frame();
    }

    fn screen(&self) -> &Screen {
        self.vic.screen()
    }

    fn set_sample_rate(&mut self, common: &mut Common, rate: Option<u32>) {
        self.vic.set_sample_rate(rate, common.now);
    }

    fn take_samples(&mut self, common: &mut Common) -> Vec<i16> {
        let mut samples = Vec::new();
        self.vic.take_samples(common.now, &mut samples);
        samples
    }
}
