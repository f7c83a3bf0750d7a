//! The two models of the chip, and their pictures.

use std::ops::Range;

use crate::chips::output::Format;
use crate::cpu::Cycle;

pub(super) const DOTS_PER_CYCLE: usize = 4;
/// A dot is nearly twice as wide as it is high.
pub(super) const PIXELS_PER_DOT: usize = 2;
/// The lines above this are blanked.
pub(super) const FIRST_VISIBLE_LINE: u16 = 28;

/// After Philip Timmermann's Colodore model.
const PALETTE: [[u8; 3]; 16] = [
    [0x00, 0x00, 0x00],
    [0xFF, 0xFF, 0xFF],
    [0x6D, 0x23, 0x27],
    [0xA0, 0xFE, 0xF8],
    [0x8E, 0x3C, 0x97],
    [0x7E, 0xDA, 0x75],
    [0x25, 0x23, 0x90],
    [0xFF, 0xFF, 0x86],
    [0xA4, 0x64, 0x3B],
    [0xFF, 0xC8, 0xA1],
    [0xF2, 0xA7, 0xAB],
    [0xDB, 0xFF, 0xFF],
    [0xFF, 0xB4, 0xFF],
    [0xD7, 0xFF, 0xCE],
    [0x9D, 0x9A, 0xFF],
    [0xFF, 0xFF, 0xC9],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// NTSC: 261 lines of 65 cycles.
    Mos6560,
    /// PAL: 312 lines of 71 cycles.
    Mos6561,
}

impl Model {
    pub const fn clock_hz(self) -> u32 {
        match self {
            Self::Mos6560 => 1_022_727,
            Self::Mos6561 => 1_108_405,
        }
    }

    pub(super) const fn line_cycles(self) -> u8 {
        match self {
            Self::Mos6560 => 65,
            Self::Mos6561 => 71,
        }
    }

    pub(super) const fn lines(self) -> u16 {
        match self {
            Self::Mos6560 => 261,
            Self::Mos6561 => 312,
        }
    }

    pub const fn cycles_per_frame(self) -> u64 {
        self.line_cycles() as u64 * self.lines() as u64
    }

    /// When the next frame after `time` is finished.
    pub fn next_frame_at(self, time: Cycle) -> Cycle {
        (time + 1).next_multiple_of(self.cycles_per_frame())
    }

    /// The most characters that a line can hold.
    pub(super) const fn most_columns(self) -> u8 {
        match self {
            Self::Mos6560 => 31,
            Self::Mos6561 => 32,
        }
    }

    /// The cycles whose dots a frame shows, counted as the register for the left edge counts.
    pub(super) const fn visible_cycles(self) -> Range<u8> {
        match self {
            Self::Mos6560 => 1..53,
            Self::Mos6561 => 5..63,
        }
    }

    /// The line and the cycle in it that start at `time`.
    #[inline]
    pub fn beam_at(self, time: Cycle) -> (u16, u8) {
        // Each arm divides by constants, which is several times as fast.
        let locate = |model: Self| {
            let in_frame = (time % model.cycles_per_frame()) as u16;
            let length = u16::from(model.line_cycles());
            (in_frame / length, (in_frame % length) as u8)
        };
        match self {
            Self::Mos6560 => locate(Self::Mos6560),
            Self::Mos6561 => locate(Self::Mos6561),
        }
    }

    /// The raster counter, as read in the cycle that ends at `now`.
    pub(super) fn raster_at(self, now: Cycle) -> u16 {
        /// The 6560 counts a line this many cycles before it begins.
        const NTSC_LEAD: Cycle = 37;
        /// It counts one line too far, for this many cycles, before it returns to zero.
        const NTSC_OVERRUN: u8 = 33;
        let cycle = now.saturating_sub(1);
        match self {
            Self::Mos6561 => self.beam_at(cycle).0,
            Self::Mos6560 => match self.beam_at(cycle + NTSC_LEAD) {
                (0, ..NTSC_OVERRUN) => self.lines(),
                (line, _) => line,
            },
        }
    }

    pub(super) const fn format(self) -> &'static Format {
        match self {
            Self::Mos6560 => &const { Self::Mos6560.format_with(Format::NTSC_SQUARE_PIXEL_HZ) },
            Self::Mos6561 => &const { Self::Mos6561.format_with(Format::PAL_SQUARE_PIXEL_HZ) },
        }
    }

    const fn format_with(self, square_pixel_hz: u32) -> Format {
        const PIXELS_PER_CYCLE: usize = DOTS_PER_CYCLE * PIXELS_PER_DOT;
        let cycles = self.visible_cycles();
        Format {
            width: (cycles.end - cycles.start) as usize * PIXELS_PER_CYCLE,
            height: (self.lines() - FIRST_VISIBLE_LINE) as usize,
            palette: &PALETTE,
            pixel_hz: self.clock_hz() * PIXELS_PER_CYCLE as u32,
            square_pixel_hz,
        }
    }
}
