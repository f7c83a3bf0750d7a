//! The CRTC with its picture and its retrace, and the sound from the VIA's CB2.

use super::{Chips, SCREEN};
use crate::board::chipset::Output;
use crate::board::memory::Memory;
use crate::board::{Common, Cycle};
use crate::chips::crtc::{Characters, Columns, Crtc};
use crate::chips::output::{Screen, Speaker};
use crate::model::Model;
use crate::snapshot::Snapshot;

const CLOCK_HZ: u32 = 1_000_000;
/// The editors' frames are this long, to within a line.
const USUAL_FRAME_CYCLES: u64 = 20_000;
/// As a sample.
const CB2_HIGH: f32 = 9000.0;

/// While this address line of the CRTC's is low, the whole picture is in reverse.
const NOT_INVERTED: u16 = 0x1000;
const REVERSE: u8 = 0x80;
const CHARACTER_LINES: u8 = 8;
const SET_BYTES: usize = 0x400;

#[derive(Clone)]
pub(super) struct Video {
    crtc: Crtc,
    columns: Columns,
    /// CA2, as far as the picture has been drawn.
    has_second_set: bool,
    sound: Option<Box<Sound>>,
}

#[derive(Clone)]
struct Sound {
    speaker: Speaker,
    /// CB2, and since when.
    level: bool,
    since: Cycle,
}

struct Generator<'a> {
    memory: &'a Memory,
    columns: Columns,
    has_second_set: bool,
}

impl Generator<'_> {
    /// The lines between rows are blank, for a reversed character too.
    #[inline]
    fn pattern(&self, cell: u16, line: u8) -> u8 {
        if line >= CHARACTER_LINES {
            return 0;
        }
        let code = self.memory.ram.0[usize::from(SCREEN + cell)];
        let glyph = usize::from(code & !REVERSE) * usize::from(CHARACTER_LINES);
        let set = usize::from(self.has_second_set) * SET_BYTES;
        let pattern = self.memory.roms.chargen[set + glyph + usize::from(line)];
        if code & REVERSE == 0 {
            pattern
        } else {
            !pattern
        }
    }
}

impl Characters for Generator<'_> {
    #[inline]
    fn pixels(&self, address: u16, line: u8) -> u16 {
        const WIRED_LINES: u16 = 0x3ff;
        let cell = address & WIRED_LINES;
        let pixels = u16::from_be_bytes(match self.columns {
            Columns::Forty => [self.pattern(cell, line), 0],
            Columns::Eighty => [2 * cell, 2 * cell + 1].map(|cell| self.pattern(cell, line)),
        });
        if address & NOT_INVERTED == 0 {
            !pixels
        } else {
            pixels
        }
    }
}

impl Video {
    pub fn new(model: Model) -> Self {
        let columns = match model {
            Model::Pet8032 => Columns::Eighty,
            _ => Columns::Forty,
        };
        Self {
            crtc: Crtc::new(columns),
            columns,
            has_second_set: false,
            sound: None,
        }
    }

    /// The level in `cycle` of the line to PIA 1's CB1 and the VIA's PB5: low during the retrace.
    #[inline]
    pub fn drive(&self, cycle: Cycle) -> bool {
        !self.crtc.is_in_vertical_sync(cycle)
    }

    /// The first cycle after `cycle` in which that line changes to `level`, or `Cycle::MAX`.
    #[inline]
    pub fn next_drive_edge(&self, cycle: Cycle, level: bool) -> Cycle {
        self.crtc.next_edge(cycle, !level).unwrap_or(Cycle::MAX)
    }

    /// The time between retraces, if it stays the same from the one in `cycle` on.
    pub fn retrace_period(&self, cycle: Cycle) -> Option<u64> {
        self.crtc.steady_period(cycle)
    }

    fn catch_up(&mut self, now: Cycle, memory: &Memory) {
        let generator = Generator {
            memory,
            columns: self.columns,
            has_second_set: self.has_second_set,
        };
        self.crtc.catch_up(now, &generator);
    }
}

impl Sound {
    fn hold_until(&mut self, time: Cycle) {
        let cycles = time.saturating_sub(self.since);
        self.speaker.hold(f32::from(self.level) * CB2_HIGH, cycles);
        self.since += cycles;
    }
}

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
        if rate
            == self
                .video
                .sound
                .as_ref()
                .map(|sound| sound.speaker.sample_rate())
        {
            return;
        }
        let since = common.last_cycle();
        self.with_chips(common, |chips, _| {
            chips.via.record_cb2(rate.is_some(), since)
        });
        let level = self.via.cb2();
        self.video.sound = rate.map(|rate| {
            let speaker = Speaker::new(CLOCK_HZ, rate, f32::from(level) * CB2_HIGH);
            Box::new(Sound {
                speaker,
                level,
                since,
            })
        });
    }

    fn take_samples(&mut self, common: &mut Common) -> Vec<i16> {
        let (cycle, mut samples) = (common.last_cycle(), Vec::new());
        let changes = self.with_chips(common, |chips, _| chips.via.take_cb2_changes(cycle));
        if let Some(sound) = &mut self.video.sound {
            for (time, level) in changes {
                sound.hold_until(time);
                sound.level = level;
            }
            sound.hold_until(cycle);
            sound.speaker.take_samples(&mut samples);
        }
        samples
    }
}
