//! A span's pixels, eight at a time: the graphics, then the sprites, then the border.

use std::ops::Range;

use super::bits::byte_per_bit;
use super::cells::{Cells, DELAY};
use super::frame::{VISIBLE_CYCLES, WIDTH};
use super::matrix::{Cell, PATTERN_CYCLES};
use super::registers::{Mode, Palette};
use super::span::{CYCLE_PIXELS, Span, first_pixel};
use super::strip::Strip;

const LEFTMOST: u16 = first_pixel(VISIBLE_CYCLES.start);

/// Pixels count from the start of the line. The graphics may run on past the span, since the next
/// one paints over them.
pub(super) struct Painter<'a> {
    row: &'a mut [u8; WIDTH],
    pixels: Range<u16>,
    /// Those that the border leaves open.
    open: Range<u16>,
    palette: &'a Palette,
}

impl<'a> Painter<'a> {
    /// None, if all of `span` is out of sight.
    #[inline(always)]
    pub fn new(
        row: &'a mut [u8; WIDTH],
        span: Span,
        open: Range<u16>,
        palette: &'a Palette,
    ) -> Option<Self> {
        (span.end > VISIBLE_CYCLES.start && span.first < VISIBLE_CYCLES.end).then(|| Self {
            row,
            pixels: span.pixels(),
            open,
            palette,
        })
    }

    #[inline(never)]
    pub fn graphics(&mut self, cells: &Cells) {
        if self.open.is_empty() {
            return;
        }
        let (span, shown, before) = (cells.span, &cells.shown, cells.before);
        let palette = self.palette;
        let background = |cell: Cell| cell.colours(before.mode, palette)[0];
        let fetched = shown.start..shown.end.min(span.end.saturating_sub(DELAY));

        let blank_end = match fetched.is_empty() {
            true => self.pixels.end,
            false => cells.start_of(fetched.start + DELAY),
        };
        self.fill(self.pixels.start..blank_end, background(before.queued()[1]));
        // Until the line's first fetch, only blank cells are on their way.
        if span.first > *PATTERN_CYCLES.start() {
            let rest = mix(
                before.rest_of_cell(),
                before.cell.colours(before.mode, palette),
            );
            self.put(self.pixels.start, rest);
            for (cycle, cell) in (span.first..).zip(before.queued()) {
                self.put(cells.start_of(cycle), pixels_of(cell, before.mode, palette));
            }
        }
        if fetched.is_empty() {
            return;
        }

        let blank_start = cells.start_of(fetched.end + DELAY);
        // Each mode has a loop of its own, with no choice left in it.
        match before.mode.0 {
            Mode::TEXT => self.fetched(Mode(Mode::TEXT), cells, fetched),
            Mode::MULTICOLOUR => self.fetched(Mode(Mode::MULTICOLOUR), cells, fetched),
            Mode::BITMAP => self.fetched(Mode(Mode::BITMAP), cells, fetched),
            Mode::MULTICOLOUR_BITMAP => {
                self.fetched(Mode(Mode::MULTICOLOUR_BITMAP), cells, fetched)
            }
            Mode::EXTENDED_COLOUR => self.fetched(Mode(Mode::EXTENDED_COLOUR), cells, fetched),
            // The other modes show nothing but black.
            _ => self.fill(blank_end..blank_start, background(Cell::default())),
        }
        if blank_start < self.pixels.end {
            let last = cells.fetched(shown.end - 1);
            self.fill(blank_start..self.pixels.end, background(last));
        }
    }

    #[inline(always)]
    fn fetched(&mut self, mode: Mode, cells: &Cells, cycles: Range<u8>) {
        let start = usize::from(cells.start_of(cycles.start + DELAY) - LEFTMOST);
        let palette = *self.palette;
        let (groups, _) = self.row[start..].as_chunks_mut();
        let count = cycles.len().min(groups.len());
        cells.for_each(
            mode,
            &mut groups[..count],
            #[inline(always)]
            |group, cell| {
                *group = pixels_of(cell, mode, &palette).to_le_bytes();
            },
        );
    }

    /// All but the `hidden` pixels.
    #[inline]
    pub fn sprite(&mut self, strip: &Strip, hidden: u64) {
        if self.open.is_empty() {
            return;
        }
        let start = strip.start.max(LEFTMOST);
        let [mut high, mut low] = [strip.high, strip.low].map(|plane| {
            (plane & !hidden).unbounded_shl((start - strip.start).into()) >> (start % CYCLE_PIXELS)
        });
        let colours = [0, 1, 2, 3].map(|value| self.palette.sprite(strip.sprite.into(), value));
        let (groups, _) = self.row.as_chunks_mut();
        for group in (groups.iter_mut()).skip(usize::from((start - LEFTMOST) / CYCLE_PIXELS)) {
            if high | low == 0 {
                break;
            }
            let planes = (high.to_be_bytes()[0], low.to_be_bytes()[0]);
            let opaque = byte_per_bit(planes.0 | planes.1);
            *group = choose(opaque, u64::from_le_bytes(*group), mix(planes, colours)).to_le_bytes();
            (high, low) = (high << CYCLE_PIXELS, low << CYCLE_PIXELS);
        }
    }

    /// Paints the border. The first pixel may have a colour from before the span.
    #[inline]
    pub fn finish(mut self, first_colour: Option<u8>) {
        self.fill(self.pixels.start..self.open.start, self.palette.border());
        self.fill(self.open.end..self.pixels.end, self.palette.border());
        if let Some(colour) = first_colour
            && let Some(column) = self.pixels.start.checked_sub(LEFTMOST)
        {
            self.row[usize::from(column)] = colour;
        }
    }

    #[inline(always)]
    fn fill(&mut self, pixels: Range<u16>, colour: u8) {
        let column = |pixel: u16| usize::from(pixel.saturating_sub(LEFTMOST)).min(WIDTH);
        let columns = column(pixels.start)..column(pixels.end);
        if !columns.is_empty() {
            self.row[columns].fill(colour);
        }
    }

    /// Eight pixels, if they fit. At the right edge they are blank anyway.
    #[inline(always)]
    fn put(&mut self, start: u16, pixels: u64) {
        let rest = self.row.get_mut(usize::from(start - LEFTMOST)..);
        if let Some(group) = rest.and_then(<[u8]>::first_chunk_mut) {
            *group = pixels.to_le_bytes();
        }
    }
}

#[inline(always)]
fn pixels_of(cell: Cell, mode: Mode, palette: &Palette) -> u64 {
    let colours = cell.colours(mode, palette);
    if mode.has(Mode::MULTICOLOUR) {
        return mix(cell.planes(mode), colours);
    }
    choose(byte_per_bit(cell.pattern), all(colours[0]), all(colours[3]))
}

#[inline(always)]
fn all(colour: u8) -> u64 {
    u64::from_ne_bytes([colour; 8])
}

/// The colours of eight pixels, from the high and the low bits of their values.
#[inline(always)]
fn mix((high, low): (u8, u8), colours: [u8; 4]) -> u64 {
    let all = |value: usize| all(colours[value]);
    let low = byte_per_bit(low);
    let (background, foreground) = (choose(low, all(0), all(1)), choose(low, all(2), all(3)));
    choose(byte_per_bit(high), background, foreground)
}

#[inline(always)]
fn choose(mask: u64, clear: u64, set: u64) -> u64 {
    clear ^ (clear ^ set) & mask
}
