//! The sprites' counters: on which lines each is fetched, and which of its rows.

use super::bits::{byte_per_bit, bytes_equal_to, contains, doubled, members};
use super::registers::Registers;
use super::span::Part;
use super::standard::{Beam, Standard};
use crate::snapshot::chunks::vic as chunk;
use crate::snapshot::mirror;

/// The counters have six bits, and a sprite ends when they reach this value exactly.
const COUNTER_END: u8 = 63;
/// The cycle that moves on to the next row.
const NEXT_ROW_CYCLE: u8 = 16;
const EXPANSION_CYCLE: u8 = 56;
/// BA falls this many cycles before the chip needs the bus, so that the CPU can finish writing.
pub(super) const WARNING_CYCLES: u8 = 3;

/// One of the sixteen cycles that belong to the sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    /// Fetches this sprite's pointer and first byte.
    First(usize),
    /// Fetches its other two bytes.
    Second(usize),
}

impl Slot {
    #[inline]
    pub fn at(standard: Standard, cycle: u8) -> Option<Self> {
        let offset = cycles_since(standard, standard.first_sprite_cycle(), cycle);
        let sprite = usize::from(offset / 2);
        (sprite < 8).then_some(if offset & 1 == 0 {
            Self::First(sprite)
        } else {
            Self::Second(sprite)
        })
    }

    /// The sprite, and the byte of its row, that the CPU's half of the cycle is for.
    #[inline]
    pub fn second_half(self) -> (usize, usize) {
        match self {
            Self::First(sprite) => (sprite, 0),
            Self::Second(sprite) => (sprite, 2),
        }
    }
}

#[inline]
fn cycles_since(standard: Standard, earlier: u8, cycle: u8) -> u8 {
    let wrap = if cycle < earlier {
        standard.last_cycle()
    } else {
        0
    };
    cycle + wrap - earlier
}

/// The sets have one bit for each sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SpriteDma {
    pub fetching: u8,
    pub displayed: u8,
    /// The expansion flip-flops, inverted: these sprites fetch the same row again.
    repeating: u8,
    /// MC
    counter: [u8; 8],
    /// MCBASE
    row_start: [u8; 8],
}

impl SpriteDma {
    /// Runs the checks of one cycle.
    #[inline]
    pub fn tick(&mut self, standard: Standard, beam: Beam, registers: &Registers) {
        let first_check = standard.first_sprite_cycle() - WARNING_CYCLES;
        if beam.cycle == NEXT_ROW_CYCLE {
            self.next_row();
        } else if beam.cycle == standard.first_sprite_cycle() {
            self.rewind(registers.sprites_starting_on(beam.line));
        } else if beam.cycle == first_check || beam.cycle == first_check + 1 {
            self.start(registers.sprites_starting_on(beam.line));
        }
        if beam.cycle == EXPANSION_CYCLE {
            self.repeating ^= self.fetching & registers.sprite_expand_y;
        }
    }

    /// Runs a part of a span, and gives the cycles in which BA is low: bit 0 is its first, and those past its
    /// end mean nothing.
    #[inline(always)]
    pub fn run_part(
        &mut self,
        standard: Standard,
        line: u16,
        part: Part,
        registers: &Registers,
    ) -> u64 {
        let (span, first_check) = (part.span, standard.first_sprite_cycle() - WARNING_CYCLES);
        let starting = match span.end > first_check {
            true => registers.sprites_starting_on(line),
            false => 0,
        };
        if self.fetching | self.displayed | starting == 0 {
            return 0;
        }
        if part.since_slots == 0 {
            self.rewind(starting);
        }
        let mut stalls = self
            .claims()
            .unbounded_shr((part.since_slots + WARNING_CYCLES).into())
            .into();
        // All eight counters at once, a byte each.
        let each = |value: u8| u64::from_ne_bytes([value; 8]);
        let bytes = |slot, count| byte_per_bit(part.sprites_at(slot) & self.fetching) & each(count);
        let counted = u64::from_be_bytes(self.counter) + bytes(0, 1) + bytes(1, 2);
        self.counter = (counted & each(COUNTER_END)).to_be_bytes();

        if span.has(NEXT_ROW_CYCLE) {
            self.next_row();
        }
        if span.has(first_check) || span.has(first_check + 1) {
            self.start(starting);
        }
        if span.has(EXPANSION_CYCLE) {
            self.repeating ^= self.fetching & registers.sprite_expand_y;
        }
        if span.first < standard.first_sprite_cycle() {
            stalls |= u64::from(self.claims()) << first_check >> span.first;
        }
        stalls
    }

    /// The counters as the slots of `part`, which comes next, find them.
    #[inline(always)]
    pub fn counters_in(&self, part: Part) -> [u8; 8] {
        if part.since_slots == 0 {
            self.row_start
        } else {
            self.counter
        }
    }

    /// Whether a sprite holds BA low in `cycle`.
    #[inline]
    pub fn claims_bus(&self, standard: Standard, cycle: u8) -> bool {
        if self.fetching == 0 {
            return false;
        }
        let first_claim = standard.first_sprite_cycle() - WARNING_CYCLES;
        let offset = cycles_since(standard, first_claim, cycle);
        self.claims().checked_shr(offset.into()).unwrap_or(0) & 1 != 0
    }

    /// Steps a sprite's counter over the bytes just fetched, and gives its value before them.
    #[inline]
    pub fn count(&mut self, sprite: usize, bytes: u8) -> u8 {
        let before = self.counter[sprite];
        if contains(self.fetching, sprite) {
            self.counter[sprite] = before.wrapping_add(bytes) & COUNTER_END;
        }
        before
    }

    /// A write to the Y expansion register in `cycle`. Just before the row changes it mixes the two
    /// counters: the "sprite crunch".
    pub fn set_expansion(&mut self, expanded: u8, cycle: u8) {
        if cycle == NEXT_ROW_CYCLE - 1 {
            for sprite in members(self.repeating & !expanded) {
                let (counter, start) = (self.counter[sprite], self.row_start[sprite]);
                self.counter[sprite] = 0b10_1010 & counter & start | 0b01_0101 & (counter | start);
            }
        }
        self.repeating &= expanded;
    }

    /// The cycles that the sprites claim: bit 0 is the first of sprite 0's warning.
    #[inline]
    fn claims(&self) -> u32 {
        let slots = doubled(self.fetching.into()) as u32;
        slots | slots << 2 | slots << WARNING_CYCLES
    }

    #[inline(always)]
    fn next_row(&mut self) {
        let moving = self.fetching & !self.repeating;
        let [counter, start] = [self.counter, self.row_start].map(u64::from_be_bytes);
        self.row_start = (start ^ (start ^ counter) & byte_per_bit(moving)).to_be_bytes();
        self.fetching &= !(moving & bytes_equal_to(self.counter, COUNTER_END));
    }

    #[inline(always)]
    fn start(&mut self, matching: u8) {
        let starting = matching & !self.fetching;
        for sprite in members(starting) {
            self.row_start[sprite] = 0;
        }
        self.repeating &= !starting;
        self.fetching |= starting;
    }

    fn rewind(&mut self, matching: u8) {
        self.counter = self.row_start;
        self.displayed = (self.displayed | matching) & self.fetching;
    }
}

mirror! { SpriteDma as chunk::SpriteDma { fetching, displayed, repeating, counter, row_start } }
