//! A span: cycles of one line that are run at once.

use std::ops::{Range, RangeInclusive};

use super::standard::Standard;

pub(super) const CYCLE_PIXELS: u16 = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub first: u8,
    /// The cycle after the last.
    pub end: u8,
}

impl Span {
    #[inline(always)]
    pub fn rest_of_line(first: u8, standard: Standard) -> Self {
        let end = standard.last_cycle() + 1;
        Self { first, end }
    }

    /// No more than its first `cycles`.
    #[inline(always)]
    pub fn limited(self, cycles: u64) -> Self {
        let end = self.first + cycles.min(self.len().into()) as u8;
        Self { end, ..self }
    }

    #[inline(always)]
    pub fn len(self) -> u8 {
        self.end - self.first
    }

    #[inline(always)]
    pub fn has(self, cycle: u8) -> bool {
        cycle.wrapping_sub(self.first) < self.len()
    }

    /// Those of `cycles` that it has.
    #[inline(always)]
    pub fn among(self, cycles: RangeInclusive<u8>) -> Range<u8> {
        let start = self.first.max(*cycles.start());
        start..self.end.min(cycles.end() + 1).max(start)
    }

    /// Its pixels, counted from the start of the line.
    #[inline(always)]
    pub fn pixels(self) -> Range<u16> {
        first_pixel(self.first)..first_pixel(self.end)
    }

    /// Takes its first part away, if any is left.
    #[inline(always)]
    pub fn take_part(&mut self, standard: Standard) -> Option<Part> {
        let (first, slots) = (self.first, standard.first_sprite_cycle());
        let (end, since_slots) = match first.checked_sub(slots) {
            Some(since) => (self.end, since),
            None => (self.end.min(slots), first + standard.last_cycle() - slots),
        };
        self.first = end;
        let span = Self { first, end };
        (first < end).then_some(Part { span, since_slots })
    }
}

/// For the sprites a line begins with sprite 0's first slot, so they cut a span there. Within a
/// part, each one's fetches come before the pixels that they are for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub span: Span,
    /// How long before it that slot was.
    pub since_slots: u8,
}

impl Part {
    /// The sprites for which it has the cycle that comes `delay` after their first slot.
    #[inline(always)]
    pub fn sprites_at(self, delay: u8) -> u8 {
        let passed = |cycles: u8| ((1u64 << ((cycles + 1).saturating_sub(delay) / 2)) - 1) as u8;
        passed(self.since_slots + self.span.len()) & !passed(self.since_slots)
    }
}

#[inline(always)]
pub(super) const fn first_pixel(cycle: u8) -> u16 {
    (cycle as u16 - 1) * CYCLE_PIXELS
}
