//! The picture.

use std::ops::Range;

use super::Cycle;
use super::standard::Standard;

/// The cycles whose pixels a frame shows: the display window and 32 pixels on each side.
pub(super) const VISIBLE_CYCLES: Range<u8> = 14..62;
/// The frame's column of sprite coordinate 0.
pub(super) const X_ORIGIN: usize = 8;
pub(super) const WIDTH: usize = 384;

/// A picture in colour numbers from 0 to 15: 384×272 for PAL, 384×247 for NTSC.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pixels: Vec<u8>,
}

impl Frame {
    fn black(standard: Standard) -> Self {
        Self {
            pixels: vec![0; WIDTH * standard.visible_lines().len()],
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> usize {
        WIDTH
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.pixels.len() / WIDTH
    }

    /// The colour numbers, row by row from the top.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }
}

/// The frame being drawn, and the last one finished. Most machines never draw, so neither exists
/// until it is needed.
#[derive(Clone, Default)]
pub(super) struct Screen {
    canvas: Option<Frame>,
    /// The canvas has been drawn from its first line on.
    whole: bool,
    finished: std::sync::OnceLock<Frame>,
}

impl Screen {
    #[inline]
    pub fn is_on(&self) -> bool {
        self.canvas.is_some()
    }

    pub fn switch(&mut self, on: bool, standard: Standard) {
        self.canvas = on.then(|| Frame::black(standard));
        self.whole = false;
    }

    pub fn finished(&self, standard: Standard) -> &Frame {
        self.finished.get_or_init(|| Frame::black(standard))
    }

    /// Where the pixels of `line` go, if anybody will see them.
    #[inline]
    pub fn row(&mut self, standard: Standard, line: u16) -> Option<&mut [u8; WIDTH]> {
        let canvas = self.canvas.as_mut()?;

        let (rows, _) = canvas.pixels.as_chunks_mut();
        rows.get_mut(row_of(standard, line))
    }

    /// Lays the rows drawn above `line` over the finished frame.
    pub fn freeze(&mut self, standard: Standard, line: u16) {
        let drawn = row_of(standard, line) * WIDTH;
        if let Some(canvas) = self.canvas.as_ref().filter(|_| self.whole)
            && drawn < canvas.pixels.len()
        {
            let mut frame = self.finished(standard).clone();
            frame.pixels[..drawn].copy_from_slice(&canvas.pixels[..drawn]);
            self.finished = frame.into();
        }
    }

    /// Called as the beam moves on to `line`.
    #[inline]
    pub fn reach(&mut self, standard: Standard, line: u16) {
        let Some(canvas) = &mut self.canvas else {
            return;
        };
        if line == standard.visible_lines().start {
            self.whole = true;
        } else if line == line_below(standard) && self.whole {
            let spare = self
                .finished
                .take()
                .unwrap_or_else(|| Frame::black(standard));
            self.finished = std::mem::replace(canvas, spare).into();
        }
    }
}

fn row_of(standard: Standard, line: u16) -> usize {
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
