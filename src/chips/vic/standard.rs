//! The two models of the chip, and where the beam is at a given time.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Cycle;

/// The 6567 counts $180-$187 twice, as its 520 pixels do not fit in nine bits.
const NTSC_REPEATED_CYCLE: u8 = 63;

/// The television standard, which decides the model of VIC-II and so the machine's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Standard {
    /// Europe's 6569: 312 lines of 63 cycles.
    #[default]
    Pal,
    /// America's 6567R8: 263 lines of 65 cycles.
    Ntsc,
}

impl Standard {
    /// Cycles in a second.
    pub const fn clock_hz(self) -> u32 {
        match self {
            Self::Pal => 985_248,
            Self::Ntsc => 1_022_727,
        }
    }

    /// Cycles in a frame.
    pub const fn cycles_per_frame(self) -> u64 {
        self.line_length() * self.lines() as u64
    }

    /// The number of a line's last cycle.
    pub(super) const fn last_cycle(self) -> u8 {
        match self {
            Self::Pal => 63,
            Self::Ntsc => 65,
        }
    }

    pub(super) const fn line_length(self) -> Cycle {
        self.last_cycle() as Cycle
    }

    pub(super) const fn lines(self) -> u16 {
        match self {
            Self::Pal => 312,
            Self::Ntsc => 263,
        }
    }

    /// The cycle that fetches sprite 0's pointer. The other sprites follow, two cycles apart.
    pub(super) const fn first_sprite_cycle(self) -> u8 {
        match self {
            Self::Pal => 58,
            Self::Ntsc => 59,
        }
    }

    /// The lines that a frame shows. NTSC's run on past the raster counter's return to zero.
    pub(super) const fn visible_lines(self) -> Range<u16> {
        match self {
            Self::Pal => 16..288,
            Self::Ntsc => 28..275,
        }
    }

    /// The horizontal counter during `cycle`, in sprite coordinates. Its pixels come out a cycle
    /// later.
    pub(super) const fn x_counter(self, cycle: u8) -> u16 {
        const ZERO_CYCLE: u8 = 14;
        let steps = match self {
            Self::Pal if cycle < ZERO_CYCLE => cycle + 63,
            Self::Ntsc if cycle < ZERO_CYCLE => cycle + 64,
            Self::Ntsc if cycle >= NTSC_REPEATED_CYCLE => cycle - 1,
            _ => cycle,
        };
        (steps - ZERO_CYCLE) as u16 * 8
    }

    /// The first pixel that comes out in the cycle that fetches sprite 0's pointer.
    #[inline(always)]
    pub(super) const fn first_slot_x(self) -> u16 {
        self.x_counter(self.first_sprite_cycle() - 1)
    }

    /// The first pixel from `earliest` on that is at `x`, or else one past the end of the line.
    /// These pixels count from the cycle that fetches sprite 0's pointer.
    #[inline(always)]
    pub(super) fn next_pixel_at(self, x: u16, earliest: u16) -> u16 {
        const NEVER: u16 = u16::MAX;
        const REPEATED_X: u16 = Standard::Ntsc.x_counter(NTSC_REPEATED_CYCLE);
        let first_x = self.first_slot_x();
        let width = u16::from(self.last_cycle()) * 8;
        let pixel = match self {
            _ if x < first_x => x + width - first_x,
            Self::Pal if x >= width => NEVER,
            Self::Ntsc if x >= REPEATED_X + 8 || x >= REPEATED_X && x - first_x < earliest => {
                x + 8 - first_x
            }
            _ => x - first_x,
        };
        if pixel < earliest { NEVER } else { pixel }
    }

    /// Where the beam is during the cycle that starts at `time`.
    #[inline]
    pub(super) fn beam_at(self, time: Cycle) -> Beam {
        // Each arm divides by constants, which is several times as fast.
        let locate = |standard: Self| {
            let in_frame = (time % standard.cycles_per_frame()) as u16;
            let length = u16::from(standard.last_cycle());
            Beam {
                line: in_frame / length,
                cycle: (in_frame % length) as u8 + 1,
            }
        };
        match self {
            Self::Pal => locate(Self::Pal),
            Self::Ntsc => locate(Self::Ntsc),
        }
    }

    /// The same as a line, and a cycle that counts from 0.
    #[cfg(feature = "cli")]
    pub fn line_and_cycle(self, time: Cycle) -> (u16, u8) {
        let Beam { line, cycle } = self.beam_at(time);
        (line, cycle - 1)
    }

    /// The first time, from `earliest` on, at which the cycle at `beam` starts.
    pub(super) fn next_time_at(self, beam: Beam, earliest: Cycle) -> Cycle {
        let (from, to) = (self.in_frame(self.beam_at(earliest)), self.in_frame(beam));
        let wrap = if to < from {
            self.cycles_per_frame()
        } else {
            0
        };
        earliest + to + wrap - from
    }

    /// Until when, at least, no read after `now` finds the raster counter's top bit changed.
    pub(crate) fn raster_high_holds_until(self, now: Cycle) -> Cycle {
        self.first_time_on([0, 0x100], now)
    }

    /// Until when, at least, no read after `now` finds `low` in its other bits.
    pub(crate) fn raster_low_differs_until(self, low: u8, now: Cycle) -> Cycle {
        self.first_time_on([0, 0x100].map(|high| high | u16::from(low)), now)
    }

    /// When one of `lines` next begins; or `now`, if the beam has been on one in the last line's time.
    fn first_time_on(self, lines: [u16; 2], now: Cycle) -> Cycle {
        let earliest = now.saturating_sub(2 * self.line_length());
        let lines = lines.into_iter().filter(|&line| line < self.lines());
        let starts = lines.map(|line| self.next_time_at(Beam::start_of(line), earliest));
        starts.min().unwrap_or(now).max(now)
    }

    /// Cycles from the start of the frame to `beam`.
    pub(super) fn in_frame(self, beam: Beam) -> Cycle {
        Cycle::from(beam.line) * self.line_length() + Cycle::from(beam.cycle - 1)
    }

    /// What the raster register holds. It returns to zero one cycle late.
    pub(super) fn raster(self, beam: Beam) -> u16 {
        if beam == Beam::start_of(0) {
            self.lines() - 1
        } else {
            beam.line
        }
    }

    pub(super) fn line_after(self, line: u16) -> u16 {
        if line + 1 < self.lines() { line + 1 } else { 0 }
    }

    pub(super) fn cycle_before(self, cycle: u8) -> u8 {
        if cycle == 1 {
            self.last_cycle()
        } else {
            cycle - 1
        }
    }
}

/// A cycle's place in the frame. Cycles count from 1, as in the literature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Beam {
    pub line: u16,
    pub cycle: u8,
}

impl Beam {
    /// The cycle in which the raster counter returns to zero.
    pub const FRAME_START: Self = Self { line: 0, cycle: 2 };

    pub const fn start_of(line: u16) -> Self {
        Self { line, cycle: 1 }
    }
}
