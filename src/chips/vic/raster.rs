//! The raster unit: the beam, bad lines, and who has the bus. Nothing here depends on memory, so a
//! copy can run ahead to tell when the CPU will be stopped.

use std::ops::RangeInclusive;

use super::Cycle;
use super::registers::Registers;
use super::span::{Part, Span};
use super::sprite_dma::{Slot, SpriteDma, WARNING_CYCLES};
use super::standard::{Beam, Standard};
use crate::snapshot::Mirror;
use crate::snapshot::chunks::vic as chunk;

/// The lines that can be bad lines.
pub(super) const FIRST_DMA_LINE: u16 = 0x30;
const LAST_DMA_LINE: u16 = 0xf7;

/// The cycles in which a bad line holds BA low.
const BAD_LINE_CLAIM: RangeInclusive<u8> = 12..=54;
const BAD_LINE_STALLS: u64 = (1 << *BAD_LINE_CLAIM.end()) - (1 << (*BAD_LINE_CLAIM.start() - 1));

/// What the raster unit tells the other units about a cycle.
#[derive(Clone, Copy)]
pub(super) struct Signals {
    pub beam: Beam,
    pub bad_line: bool,
    pub slot: Option<Slot>,
    /// In a slot, the counter of its sprite.
    pub sprite_counter: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Raster {
    pub standard: Standard,
    /// The cycles that have been run.
    pub clock: Cycle,
    /// The cycle to be run next.
    pub beam: Beam,
    pub sprites: SpriteDma,
    /// The display was enabled at some time in this frame's first DMA line.
    bad_lines_allowed: bool,
    /// For how many cycles BA has been low, up to one more than the warning.
    stalled_for: u8,
}

impl Raster {
    pub fn new(standard: Standard) -> Self {
        Self {
            standard,
            clock: 0,
            beam: Beam::start_of(0),
            sprites: SpriteDma::default(),
            bad_lines_allowed: false,
            stalled_for: 0,
        }
    }

    #[inline]
    pub fn tick(&mut self, registers: &Registers) -> Signals {
        let (standard, beam) = (self.standard, self.beam);
        self.bad_lines_allowed = self.allows_bad_lines(registers);
        let bad_line = self.is_bad_line(registers);
        self.sprites.tick(standard, beam, registers);

        let stalls_cpu = bad_line && BAD_LINE_CLAIM.contains(&beam.cycle)
            || self.sprites.claims_bus(standard, beam.cycle);
        self.stalled_for = if stalls_cpu {
            self.stalled_for.min(WARNING_CYCLES) + 1
        } else {
            0
        };
        let slot = Slot::at(standard, beam.cycle);
        let sprite_counter = match slot {
            Some(Slot::First(sprite)) => self.sprites.count(sprite, 1),
            Some(Slot::Second(sprite)) => self.sprites.count(sprite, 2),
            None => 0,
        };

        self.move_beam(1);
        Signals {
            beam,
            bad_line,
            slot,
            sprite_counter,
        }
    }

    /// Runs the next cycles, and gives those in which BA is low: bit 0 is the first. A caller that
    /// has `standard` as a constant saves work.
    #[inline(always)]
    pub fn run_part(&mut self, part: Part, standard: Standard, registers: &Registers) -> u64 {
        const REMEMBERED: u8 = WARNING_CYCLES + 1;
        let span = part.span;
        self.bad_lines_allowed = self.allows_bad_lines(registers);
        let mut stalls = (self.sprites).run_part(standard, self.beam.line, part, registers);
        if self.is_bad_line(registers) {
            stalls |= BAD_LINE_STALLS.unbounded_shr((span.first - 1).into());
        }
        stalls &= (1 << span.len()) - 1;
        let earlier = (1 << REMEMBERED) - (1 << REMEMBERED >> self.stalled_for);
        let latest = ((stalls << REMEMBERED | earlier) >> span.len()) as u8;
        self.stalled_for = (latest << (8 - REMEMBERED)).leading_ones() as u8;
        self.move_beam(span.len());
        stalls
    }

    /// Runs to the end of the line, and gives its cycles in which BA is low: bit 0 is cycle 1.
    #[inline]
    pub fn finish_line(&mut self, registers: &Registers) -> u128 {
        // With constants, most of the work is gone.
        match (self.beam.cycle, self.standard) {
            (1, _) if self.busy_sprites(registers) == 0 => {
                let stalls = BAD_LINE_STALLS * u64::from(self.is_bad_line(registers));
                self.skip_line(registers);
                stalls.into()
            }
            (1, Standard::Pal) => self.run_from(1, Standard::Pal, registers),
            (cycle, standard) => self.run_from(cycle, standard, registers),
        }
    }

    #[inline(always)]
    fn run_from(&mut self, cycle: u8, standard: Standard, registers: &Registers) -> u128 {
        let mut rest = Span::rest_of_line(cycle, standard);
        let mut stalls = 0;
        // A line has two parts, and a loop that says so is unrolled.
        for _ in 0..2 {
            if let Some(part) = rest.take_part(standard) {
                stalls |=
                    u128::from(self.run_part(part, standard, registers)) << (part.span.first - 1);
            }
        }
        stalls
    }

    /// Runs a whole line on which no sprite is at work.
    #[inline(always)]
    pub fn skip_line(&mut self, registers: &Registers) {
        self.bad_lines_allowed = self.allows_bad_lines(registers);
        self.stalled_for = 0;
        self.move_beam(self.standard.last_cycle());
    }

    /// No further than the end of the line.
    #[inline(always)]
    fn move_beam(&mut self, cycles: u8) {
        self.clock += Cycle::from(cycles);
        self.beam.cycle += cycles;
        if self.beam.cycle > self.standard.last_cycle() {
            self.beam = Beam::start_of(self.standard.line_after(self.beam.line));
        }
    }

    /// Moves to the start of a line in the display window, with no sprite at work.
    pub fn jump_into_display(&mut self, time: Cycle) {
        self.clock = time;
        self.beam = self.standard.beam_at(time);
        self.bad_lines_allowed = true;
        self.stalled_for = 0;
    }

    /// Whether the next cycle will meet the bad line condition.
    #[inline]
    pub fn is_bad_line(&self, registers: &Registers) -> bool {
        self.beam.line & 7 == registers.y_scroll() && self.allows_bad_lines(registers)
    }

    /// Whether the chip had the CPU's half of the last cycle too (AEC).
    #[inline]
    pub fn owns_bus(&self) -> bool {
        self.stalled_for > WARNING_CYCLES
    }

    /// The first cycle whose second half the chip has, if BA is low from now on.
    #[inline]
    pub fn owns_bus_from(&self) -> u8 {
        self.beam.cycle + WARNING_CYCLES.saturating_sub(self.stalled_for)
    }

    /// Whether BA was low in the last cycle.
    #[cfg(test)]
    pub fn stalls_cpu(&self) -> bool {
        self.stalled_for > 0
    }

    /// The sprites that are fetched or displayed in the rest of this line.
    #[inline]
    pub fn busy_sprites(&self, registers: &Registers) -> u8 {
        self.sprites.fetching
            | self.sprites.displayed
            | registers.sprites_starting_on(self.beam.line)
    }

    #[inline]
    fn allows_bad_lines(&self, registers: &Registers) -> bool {
        // A write in the last cycle of the first DMA line is seen in the cycle after it.
        if self.beam.line == FIRST_DMA_LINE || self.beam == Beam::start_of(FIRST_DMA_LINE + 1) {
            self.bad_lines_allowed || registers.display_enabled()
        } else {
            self.bad_lines_allowed && self.beam.line <= LAST_DMA_LINE
        }
    }
}

impl Raster {
    pub fn stored(&self) -> chunk::Raster {
        chunk::Raster {
            clock: self.clock.stored(),
            sprites: self.sprites.stored(),
            bad_lines_allowed: self.bad_lines_allowed,
            stalled_for: self.stalled_for.stored(),
        }
    }

    pub fn restored(stored: chunk::Raster, standard: Standard) -> Self {
        Self {
            standard,
            clock: stored.clock.0,
            beam: standard.beam_at(stored.clock.0),
            sprites: Mirror::restored(stored.sprites),
            bad_lines_allowed: stored.bad_lines_allowed,
            stalled_for: Mirror::restored(stored.stalled_for),
        }
    }
}
