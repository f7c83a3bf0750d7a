//! The sprite sequencers over a whole span, each in a few steps.
//!
//! Pixels here count from the cycle of sprite 0's first slot, so that each sprite's events have
//! one order: it runs, stands still, is stopped, is loaded, and runs again.

use std::ops::Range;

use super::bits::{contains, doubled, members, planes};
use super::span::{CYCLE_PIXELS, Span};
use super::sprites::{Cue, Sprites};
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
const X_MASK: u16 = 0x1ff;
/// The widest sprite, after the rest of an expanded multicolour pixel, and a pixel to stop in.
const LONGEST_RUN: u16 = 48 + 3 + 1;

/// Takes strips, and moves them to their place in the line.
struct Sink<'a> {
    strips: &'a mut Vec<Strip>,
    shift: u16,
}

impl Sink<'_> {
    #[inline(always)]
    fn put(&mut self, sprite: usize, pixels: Range<u16>, (high, low): (u64, u64)) {
        let kept = !u64::MAX.unbounded_shr((pixels.end - pixels.start).into());
        if (high | low) & kept != 0 {
            self.strips.push(Strip {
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
    #[inline]
    pub fn run_span(
        &mut self,
        span: Span,
        standard: Standard,
        displayed: u8,
        strips: &mut Vec<Strip>,
    ) {
        let start = u16::from(span.since_slots) * CYCLE_PIXELS;
        let pixels = start..start + u16::from(span.len()) * CYCLE_PIXELS;
        let armed_before = self.armed;
        if pixels.contains(&ARMING) {
            self.armed = displayed;
        }
        let loaded = span.sprites_at(LOADING_DELAY);
        let mut active = self.shifting;
        if armed_before | self.armed != 0 {
            active |= (armed_before | self.armed) & self.near(span, standard);
        }

        let shift = span.pixels().start.wrapping_sub(start);
        let mut sink = Sink { strips, shift };
        for sprite in members(active) {
            let bit = 1 << sprite;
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
        let is_near = |sprite: usize| self.layout.x[sprite].wrapping_sub(first) & X_MASK < width;
        (0..8).fold(0, |set, sprite| set | u8::from(is_near(sprite)) << sprite)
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
        let [first, second, third] = self.rows[sprite];
        let row = u32::from_be_bytes([first, second, third, 0]);

        let (high, low) = match multicolour {
            0 => (row, 0),
            _ => planes(row << mid_pair),
        };
        let widen = |plane| match expanded {
            0 => u64::from(plane) << u32::BITS,
            _ => doubled(plane),
        };
        let repeats = mid_bit + (mid_pair << expanded);
        let held = self.held(sprite, !(u64::MAX >> repeats));
        let (high, low) = (
            held.0 | widen(high) >> repeats,
            held.1 | widen(low) >> repeats,
        );
        let length = pixels.end - pixels.start;
        sink.put(sprite, pixels, (high, low));
        if length >= LONGEST_RUN {
            self.rows[sprite] = [0; _];
            return self.stop(sprite);
        }

        let moved = u32::from(length) - mid_bit;
        let steps = (moved + expanded) >> expanded;
        let [first, second, third, _] = row.unbounded_shl(steps).to_be_bytes();
        let last = |plane: u64| (plane << (length - 1) >> (u64::BITS - 1)) as u8;
        self.rows[sprite] = [first, second, third];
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
