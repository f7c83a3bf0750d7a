//! The picture.

use std::ops::Range;

use super::Cycle;
use super::standard::Standard;
use crate::chips::output::{Format, Screen};

/// The cycles whose pixels a frame shows: the display window and 32 pixels on each side.
pub(super) const VISIBLE_CYCLES: Range<u8> = 14..62;
pub(super) const WIDTH: usize = 384;

/// Red, green and blue for each of the C64's colour numbers, after Philip Timmermann's Colodore model.
pub const PALETTE: [[u8; 3]; 16] = [
    [0x00, 0x00, 0x00],
    [0xFF, 0xFF, 0xFF],
    [0x81, 0x33, 0x38],
    [0x75, 0xCE, 0xC8],
    [0x8E, 0x3C, 0x97],
    [0x56, 0xAC, 0x4D],
    [0x2E, 0x2C, 0x9B],
    [0xED, 0xF1, 0x71],
    [0x8E, 0x50, 0x29],
    [0x55, 0x38, 0x00],
    [0xC4, 0x6C, 0x71],
    [0x4A, 0x4A, 0x4A],
    [0x7B, 0x7B, 0x7B],
    [0xA9, 0xFF, 0x9F],
    [0x70, 0x6D, 0xEB],
    [0xB2, 0xB2, 0xB2],
];

const fn format(standard: Standard, square_pixel_hz: u32) -> Format {
    const PIXELS_PER_CYCLE: u32 = 8;
    let lines = standard.visible_lines();
    Format {
        width: WIDTH,
        height: (lines.end - lines.start) as usize,
        palette: &PALETTE,
        pixel_hz: standard.clock_hz() * PIXELS_PER_CYCLE,
        square_pixel_hz,
    }
}

pub(super) fn screen(standard: Standard) -> Screen {
    Screen::new(match standard {
        Standard::Pal => &const { format(Standard::Pal, Format::PAL_SQUARE_PIXEL_HZ) },
        Standard::Ntsc => &const { format(Standard::Ntsc, Format::NTSC_SQUARE_PIXEL_HZ) },
    })
}

/// Where the pixels of `line` go, if anybody will see them.
#[inline(always)]
pub(super) fn row(screen: &mut Screen, standard: Standard, line: u16) -> Option<&mut [u8; WIDTH]> {
    screen.row(row_of(standard, line))?.try_into().ok()
}

/// Called as the beam moves on to `line`.
#[inline]
pub(super) fn reach(screen: &mut Screen, standard: Standard, line: u16) {
    if !screen.is_on() {
        return;
    }
    if line == standard.visible_lines().start {
        screen.begin_frame();
    } else if line == line_below(standard) {
        screen.end_frame();
    }
}

#[inline]
pub(super) fn row_of(standard: Standard, line: u16) -> usize {
    let first = standard.visible_lines().start;
    let wrap = if line < first { standard.lines() } else { 0 };
    usize::from(line + wrap - first)
}

fn line_below(standard: Standard) -> u16 {
    standard.visible_lines().end % standard.lines()
}

/// A frame counts as finished once a cycle of the line below it has passed.
fn first_finish(standard: Standard) -> Cycle {
    Cycle::from(standard.visible_lines().end) * standard.line_length() + 1
}

impl Standard {
    /// How many frames are finished at `time`.
    pub(crate) fn frames_at(self, time: Cycle) -> u64 {
        (time + self.cycles_per_frame()).saturating_sub(first_finish(self))
            / self.cycles_per_frame()
    }

    /// When the next frame after `time` is finished.
    pub(crate) fn next_frame_at(self, time: Cycle) -> Cycle {
        first_finish(self) + self.frames_at(time) * self.cycles_per_frame()
    }
}
