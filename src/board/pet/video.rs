//! The picture and the sound, as the processor and the board reach them.

use super::Chips;
use super::picture::SCREEN;
use super::sound::Sound;
use crate::board::wiring::Output;
use crate::board::{Common, Cycle};
use crate::chips::output::Screen;
use crate::snapshot::Snapshot;

const CLOCK_HZ: u32 = 1_000_000;
/// The editors' frames are this long, to within a line.
const USUAL_FRAME_CYCLES: u64 = 20_000;

impl Chips {
    pub(super) fn peek_crtc(&self, common: &Common, address: u16) -> u8 {
        self.video.crtc.peek(address as u8, common.last_cycle())
    }

    pub(super) fn write_crtc(&mut self, common: &mut Common, address: u16, value: u8) {
        self.video.catch_up(common.last_cycle(), &common.memory);
        self.video.crtc.write(address as u8, value);
        if self.screen().is_on() {
            common.frame_due = self.next_frame_at(common);
        }
    }

    /// A write to the VIA may have changed the character set.
    pub(super) fn follow_ports(&mut self, common: &mut Common) {
        if self.via.ca2() != self.video.has_second_set {
            self.wake_video(common);
            self.video.has_second_set = self.via.ca2();
        }
    }

    pub(super) fn store_video_chip(&self, common: &Common, snapshot: &mut Snapshot) {
        snapshot.crtc = Some(self.video.crtc.stored(common.last_cycle()));
    }

    pub(super) fn restore_video_chip(&mut self, common: &mut Common, snapshot: &mut Snapshot) {
        if let Some(crtc) = snapshot.crtc.take() {
            self.video.crtc.restore(crtc, common.last_cycle());
        }
    }
}

impl Output for Chips {
    fn clock_hz(&self, _: &Common) -> u32 {
        CLOCK_HZ
    }

    fn cycles_per_frame(&self, _: &Common) -> u64 {
        self.video.crtc.frame_cycles().unwrap_or(USUAL_FRAME_CYCLES)
    }

    fn frame_count(&self, common: &Common) -> u64 {
        common.now / USUAL_FRAME_CYCLES
    }

    fn next_frame_at(&self, common: &Common) -> Cycle {
        self.video.crtc.next_frame_at(common.last_cycle()) + 1
    }

    fn list_video_pages(&self, common: &mut Common) {
        const BANK: u8 = (SCREEN >> 14) as u8;
        let pages = u64::from(self.screen().is_on()) * ((1 << (self.screen_size >> 8)) - 1);
        common.pages.set_video(BANK, pages);
    }

    #[inline]
    fn wake_video(&mut self, common: &mut Common) {
        if self.screen().is_on() {
            self.video.catch_up(common.last_cycle(), &common.memory);
        }
    }

    fn set_drawing(&mut self, common: &mut Common, drawing: bool) {
        self.video.catch_up(common.last_cycle(), &common.memory);
        self.video.has_second_set = self.via.ca2();
        self.video.crtc.set_drawing(drawing);
    }

    fn draw(&mut self, common: &mut Common) {
        self.wake_video(common);
    }

    fn freeze_frame(&mut self, common: &mut Common) {
        self.wake_video(common);
        self.video.crtc.freeze_frame();
    }

    fn screen(&self) -> &Screen {
        self.video.crtc.screen()
    }

    fn set_sample_rate(&mut self, common: &mut Common, rate: Option<u32>) {
        if rate == self.sound.as_deref().map(Sound::sample_rate) {
            return;
        }
        let since = common.last_cycle();
        self.with_chips(common, |chips, _| {
            chips.via.record_cb2(rate.is_some(), since)
        });
        let level = self.via.cb2();
        self.sound = rate.map(|rate| Box::new(Sound::new(CLOCK_HZ, rate, level, since)));
    }

    fn take_samples(&mut self, common: &mut Common) -> Vec<i16> {
        let cycle = common.last_cycle();
        let changes = self.with_chips(common, |chips, _| chips.via.take_cb2_changes(cycle));
        (self.sound.as_mut()).map_or(Vec::new(), |sound| sound.take_samples(changes, cycle))
    }
}
