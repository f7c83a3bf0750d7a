//! The VIC: the picture, the sound, and the bus that it shares with the built-in memory.

use super::Chips;
use crate::board::chipset::Output;
use crate::board::{Common, Cycle, Frame, Standard};
use crate::snapshot::Snapshot;

#[derive(Clone)]
pub(super) struct Video {
    registers: [u8; 16],
    drawing: bool,
    frame: Frame,
}

impl Video {
    pub fn new(standard: Standard) -> Self {
        Self {
            registers: [0; _],
            drawing: false,
            frame: crate::chips::vic::Vic::new(standard).frame().clone(),
        }
    }
}

/// Cycles in a second and in a line, and lines in a frame.
fn timing(standard: Standard) -> (u32, u64, u64) {
    match standard {
        Standard::Pal => (1_108_405, 71, 312),
        Standard::Ntsc => (1_022_727, 65, 261),
    }
}

impl Chips {
    pub(super) fn peek_vic(&self, common: &Common, register: u8) -> u8 {
        let (_, line, lines) = timing(common.standard);
        let raster = common.last_cycle() / line % lines;
        match register & 0x0f {
            3 => self.video.registers[3] & 0x7f | (raster as u8) << 7,
            4 => (raster >> 1) as u8,
            6 | 7 => 0,
            8 | 9 => 0xff,
            register => self.video.registers[usize::from(register)],
        }
    }

    pub(super) fn write_vic(&mut self, _: &mut Common, register: u8, value: u8) {
        self.video.registers[usize::from(register & 0x0f)] = value;
    }

    /// What the VIC has left on its bus, in the first half of the cycle just past.
    pub(super) fn video_bus(&self, _: &Common) -> u8 {
        0
    }

    /// The fire button is also the light pen.
    pub(super) fn set_light_pen(&mut self, _: &mut Common, _held: bool) {}

    pub(super) fn store_video_chip(&self, _: &Common, _: &mut Snapshot) {}

    pub(super) fn restore_video_chip(&mut self, _: &mut Common, _: &mut Snapshot) {}
}

impl Output for Chips {
    fn clock_hz(&self, common: &Common) -> u32 {
        timing(common.standard).0
    }

    fn cycles_per_frame(&self, common: &Common) -> u64 {
        timing(common.standard).1 * timing(common.standard).2
    }

    fn frame_count(&self, common: &Common) -> u64 {
        common.now / self.cycles_per_frame(common)
    }

    fn next_frame_at(&self, common: &Common) -> Cycle {
        (self.frame_count(common) + 1) * self.cycles_per_frame(common)
    }

    fn list_video_pages(&self, _: &mut Common) {}

    fn wake_video(&mut self, _: &mut Common) {}

    fn set_drawing(&mut self, _: &mut Common, drawing: bool) {
        self.video.drawing = drawing;
    }

    fn is_drawing(&self) -> bool {
        self.video.drawing
    }

    fn draw(&mut self, _: &mut Common) {}

    fn freeze_frame(&mut self, _: &mut Common) {}

    fn frame(&self) -> &Frame {
        &self.video.frame
    }

    fn set_sample_rate(&mut self, _: &mut Common, _rate: Option<u32>) {}

    fn take_samples(&mut self, _: &mut Common) -> Vec<i16> {
        Vec::new()
    }
}
