//! The CRTC with its picture and its retrace, and the sound from the VIA's CB2.

use super::Chips;
use crate::board::chipset::Output;
use crate::board::{Common, Cycle, Frame, Standard};
use crate::model::Model;
use crate::snapshot::Snapshot;

const FRAME: u64 = 20_000;
const RETRACE: u64 = 800;

#[derive(Clone)]
pub(super) struct Video {
    drawing: bool,
    frame: Frame,
}

impl Video {
    pub fn new(_: Model) -> Self {
        Self {
            drawing: false,
            frame: crate::chips::vic::Vic::new(Standard::Pal).frame().clone(),
        }
    }

    /// The level in `cycle` of the line to PIA 1's CB1 and the VIA's PB5: low during the retrace.
    pub fn drive(&self, cycle: Cycle) -> bool {
        cycle % FRAME >= RETRACE
    }

    /// The first cycle after `cycle` in which that line changes to `level`, or `Cycle::MAX`.
    pub fn next_drive_edge(&self, cycle: Cycle, level: bool) -> Cycle {
        let phase = if level { RETRACE } else { 0 };
        (cycle + FRAME - phase) / FRAME * FRAME + phase
    }

    /// The time between retraces, if it is the same from the next one on.
    pub fn retrace_period(&self) -> Option<u64> {
        Some(FRAME)
    }
}

impl Chips {
    pub(super) fn peek_crtc(&self, _: &Common, _address: u16) -> u8 {
        0
    }

    pub(super) fn write_crtc(&mut self, _: &mut Common, _address: u16, _value: u8) {}

    /// A write to the VIA or to PIA 1 may have changed the character set, or the speaker's lines.
    pub(super) fn follow_ports(&mut self, _: &mut Common) {}

    pub(super) fn store_video_chip(&self, _: &Common, _: &mut Snapshot) {}

    pub(super) fn restore_video_chip(&mut self, _: &mut Common, _: &mut Snapshot) {}
}

impl Output for Chips {
    fn clock_hz(&self, _: &Common) -> u32 {
        1_000_000
    }

    fn cycles_per_frame(&self, _: &Common) -> u64 {
        FRAME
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
