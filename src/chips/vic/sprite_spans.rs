//! The sprite sequencers over a whole span, each in a few steps.
//!
//! Pixels here count from the cycle of sprite 0's first slot, so that each sprite's events have
//! one order: it runs, stands still, is stopped, is loaded, and runs again.

use std::ops::Range;

use wide::i16x8;

use super::bits::{contains, doubled, members, planes};
use super::span::{CYCLE_PIXELS, Part, Span};
use super::sprites::{Cue, Row, Sprites};
use super::standard::Standard;
use super::strip::Strip;

/// Sprite 0's events. Each other sprite's come two cycles after those of the one before.
const FREEZE: u16 = 11;
const STOP: u16 = 18;
const THAW: u16 = 23;
/// From here on, all sprites are armed as for the next line.
const ARMING: u16 = 12;
/// A sprite is loaded so many cycles after its first slot.
const LOADING_DELAY: u8 = 2;

/// The horizontal counter has nine bits.
const X_MASK: i16 = 0x1ff;
/// The widest sprite, after the rest of an expanded multicolour pixel, and a pixel to stop in.
const LONGEST_RUN: u16 = 48 + 3 + 1;

/// Takes strips, and moves them to their place in the line.
struct Sink<'a> {
    strips: Option<&'a mut Vec<Strip>>,
    shift: u16,
}

impl Sink<'_> {
    #[inline(always)]
    fn put(&mut self, sprite: usize, pixels: Range<u16>, (high, low): (u64, u64)) {
        let kept = !u64::MAX.unbounded_shr((pixels.end - pixels.start).into());
        if (high | low) & kept != 0
            && let Some(strips) = &mut self.strips
        {
            strips.push(Strip {
                sprite: sprite as u8,
                start: pixels.start.wrapping_add(self.shift),
                high: high & kept,
                low: low & kept,
            });
        }
    }
}

impl Sprites {
    /// Whether the registers may take effect at once, and not late in the next cycle.
    pub fn can_take_layout(&self, cue: &Cue) -> bool {
        let (old, new) = (&self.layout, cue.layout);
        let looks_alike = (old.behind, old.multicolour, old.expand_x)
            == (new.behind, new.multicolour, new.expand_x);
        (looks_alike || self.shifting == 0)
            && members(self.armed | cue.displayed)
                .all(|sprite| old.x[sprite] & !7 != cue.x && new.x[sprite] & !7 != cue.x)
    }

    /// Adds what the sprites show to `strips`, frontmost first.
    #[inline(always)]
    pub fn run_part(
        &mut self,
        part: Part,
        standard: Standard,
        displayed: u8,
        strips: Option<&mut Vec<Strip>>,
    ) {
        let (span, start) = (part.span, u16::from(part.since_slots) * CYCLE_PIXELS);
        let pixels = start..start + u16::from(span.len()) * CYCLE_PIXELS;
        let armed_before = self.armed;
        if pixels.contains(&ARMING) {
            self.armed = displayed;
        }
        let loaded = part.sprites_at(LOADING_DELAY);
        let mut active = self.shifting;
        if armed_before | self.armed != 0 {
            active |= (armed_before | self.armed) & self.near(span, standard);
        }

        let shift = span.pixels().start.wrapping_sub(start);
        let mut sink = Sink { strips, shift };
        for sprite in members(active) {
            let bit = 1 << sprite;
            // Most sprites start long after all those events.
            if self.shifting & bit == 0 && self.layout.x[sprite] < standard.first_slot_x() {
                if loaded & bit != 0 {
                    self.rows[sprite] = self.fetched[sprite];
                }
                let start = standard.next_pixel_at(self.layout.x[sprite], pixels.start);
                if start < pixels.end.saturating_sub(LONGEST_RUN) && self.armed & bit != 0 {
                    self.show_whole(sprite, start, &mut sink);
                    continue;
                }
            }
            let event = |pixel: u16| {
                (pixel + 2 * CYCLE_PIXELS * sprite as u16).clamp(pixels.start, pixels.end)
            };
            let (freeze, thaw) = (event(FREEZE), event(THAW));
            if pixels.start < freeze {
                self.run(
                    sprite,
                    pixels.start..freeze,
                    standard,
                    armed_before,
                    &mut sink,
                );
            }
            if self.shifting & bit != 0 && freeze < event(STOP) {
                sink.put(sprite, freeze..event(STOP), self.held(sprite, u64::MAX));
                self.stop_if_empty(sprite);
            }
            if loaded & bit != 0 {
                self.stop(sprite);
                self.rows[sprite] = self.fetched[sprite];
            }
            if thaw < pixels.end {
                self.run(sprite, thaw..pixels.end, standard, armed_before, &mut sink);
            }
        }
        for sprite in members(loaded & !active) {
            self.rows[sprite] = self.fetched[sprite];
        }
    }

    /// The sprites whose X the beam meets in `span`, and perhaps some more.
    #[inline(always)]
    fn near(&self, span: Span, standard: Standard) -> u8 {
        let first = standard.x_counter(standard.cycle_before(span.first));
        // PAL's counter leaves out the values of one cycle.
        let width = u16::from(span.len() + 1) * CYCLE_PIXELS;
        let x = i16x8::from_array(self.layout.x.map(u16::cast_signed));
        ((x - first.cast_signed()) & i16x8::splat(X_MASK))
            .simd_lt(width.cast_signed())
            .to_bitmask() as u8
    }

    /// A sprite that starts at `start`, and has time to run out.
    #[inline(always)]
    fn show_whole(&mut self, sprite: usize, start: u16, sink: &mut Sink) {
        let row = std::mem::take(&mut self.rows[sprite]);
        if sink.strips.is_some() && row != Row::EMPTY {
            sink.put(
                sprite,
                start..start + LONGEST_RUN,
                self.planes_of(sprite, row),
            );
        }
    }

    /// The pixels that `row` gives from the top bit down, begun on a whole one.
    #[inline(always)]
    fn planes_of(&self, sprite: usize, Row(bits): Row) -> (u64, u64) {
        let (high, low) = match contains(self.layout.multicolour, sprite) {
            true => planes(bits),
            false => (bits, 0),
        };
        match contains(self.layout.expand_x, sprite) {
            true => (doubled(high), doubled(low)),
            false => (u64::from(high) << u32::BITS, u64::from(low) << u32::BITS),
        }
    }

    /// Pixels in which the sprite does not stand still. Once it has run out it has no more to show.
    #[inline(always)]
    fn run(
        &mut self,
        sprite: usize,
        mut pixels: Range<u16>,
        standard: Standard,
        armed_before: u8,
        sink: &mut Sink,
    ) {
        if !contains(self.shifting, sprite) {
            pixels.start = standard.next_pixel_at(self.layout.x[sprite], pixels.start);
            let armed = if pixels.start < ARMING {
                armed_before
            } else {
                self.armed
            };
            if pixels.is_empty() || !contains(armed, sprite) {
                return;
            }
            self.start(sprite);
        }
        self.shift_out(sprite, pixels, sink);
    }

    /// Stands in for a call of `step` in each of `pixels`.
    fn shift_out(&mut self, sprite: usize, pixels: Range<u16>, sink: &mut Sink) {
        let flag = |set: u8| u32::from(contains(set, sprite));
        let (expanded, multicolour) = (flag(self.layout.expand_x), flag(self.layout.multicolour));
        let (mid_bit, mid_pair) = (flag(self.mid_bit), flag(self.mid_pair) & multicolour);
        let Row(row) = self.rows[sprite];
        let (high, low) = self.planes_of(sprite, Row(row << mid_pair));
        let repeats = mid_bit + (mid_pair << expanded);
        let held = self.held(sprite, !(u64::MAX >> repeats));
        let (high, low) = (held.0 | high >> repeats, held.1 | low >> repeats);
        let length = pixels.end - pixels.start;
        sink.put(sprite, pixels, (high, low));
        if length >= LONGEST_RUN {
            self.rows[sprite] = Row::EMPTY;
            return self.stop(sprite);
        }

        let moved = u32::from(length) - mid_bit;
        let steps = (moved + expanded) >> expanded;
        let last = |plane: u64| (plane << (length - 1) >> (u64::BITS - 1)) as u8;
        self.rows[sprite] = Row(row.unbounded_shl(steps));
        self.pixels[sprite] = last(high) << 1 | last(low);
        self.mid_pair ^= ((steps & multicolour) as u8) << sprite;
        self.mid_bit = self.mid_bit & !(1 << sprite) | ((moved & expanded) as u8) << sprite;
        self.stop_if_empty(sprite);
    }

    /// The planes of the sprite's last pixel, over and over in `mask`.
    #[inline(always)]
    fn held(&self, sprite: usize, mask: u64) -> (u64, u64) {
        let value = u64::from(self.pixels[sprite]);
        (mask * (value >> 1 & 1), mask * (value & 1))
    }
}
