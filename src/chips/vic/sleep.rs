//! How the chip sleeps: what must wake it, how far, and how it makes up for lost time.

use super::bits::members;
use super::border::Border;
use super::interrupts::{LIGHT_PEN, RASTER};
use super::matrix::{COLUMNS, ROWS};
use super::memory::{
    CHARACTER_SET_SIZE, EXTENDED_COLOUR_MASK, IDLE_ADDRESS, MATRIX_SIZE, Memory, SPRITE_POINTERS,
};
use super::raster::FIRST_DMA_LINE;
use super::registers::Mode;
use super::stalls::SETTLING_FRAMES;
use super::standard::Beam;
use super::{Cycle, Vic};

/// This many frames after any change, one more would alter nothing: neither the state, nor the
/// latches, nor the finished frame.
const STILL_FRAMES: u64 = SETTLING_FRAMES + 2;

const ROW_LINES: u16 = 8;
const BITMAP_SIZE: u16 = 0x2000;
const OFFSET_MASK: u16 = MATRIX_SIZE as u16 - 1;

/// A byte that the chip can read.
#[derive(Clone, Copy, Debug)]
pub enum Location {
    /// An address in its 16 KB.
    Memory(u16),
    /// An offset in colour RAM.
    Colour(u16),
}

impl Vic {
    /// Runs the chip until `now`.
    pub fn catch_up(&mut self, now: Cycle, memory: &Memory) {
        self.catch_up_lines(now, memory);
        self.run_until(now, memory);
    }

    /// Runs the chip to the start of the line that the cycle before `now` is in, which is enough
    /// to finish a frame. Returns false if it is past that already.
    #[inline]
    pub fn catch_up_lines(&mut self, now: Cycle, memory: &Memory) -> bool {
        let length = self.raster.standard.line_length();
        let line_end = self.raster.clock + length + 1 - Cycle::from(self.raster.beam.cycle);
        if line_end < now {
            self.run_lines(line_end, now, memory);
        }
        self.raster.beam.cycle == 1 && self.raster.clock < now
    }

    #[inline(never)]
    fn run_lines(&mut self, line_end: Cycle, now: Cycle, memory: &Memory) {
        let length = self.raster.standard.line_length();
        if self.raster.beam.cycle != 1 {
            self.run_until(line_end, memory);
        }
        while self.raster.clock + length < now {
            if self.is_line_plain() {
                self.run_plain_line(memory);
            } else {
                self.run_until(self.raster.clock + length, memory);
            }
            if self.raster.clock + 2 * Cycle::from(ROW_LINES) * length < now {
                self.leap(now);
            }
        }
    }

    #[inline(never)]
    fn run_until(&mut self, end: Cycle, memory: &Memory) {
        while self.raster.clock < end {
            self.step(end - self.raster.clock, memory);
        }
    }

    /// Wakes the chip as far as it must before `location` changes at `now`.
    pub fn before_write(&mut self, location: Location, now: Cycle, memory: &Memory) {
        let offset = match location {
            Location::Memory(address) if address & !OFFSET_MASK == self.registers.matrix_base() => {
                Some(address & OFFSET_MASK)
            }
            Location::Memory(_) => None,
            Location::Colour(offset) => Some(offset),
        };
        let is_idle_byte = matches!(
            location,
            Location::Memory(IDLE_ADDRESS | EXTENDED_COLOUR_MASK)
        );
        if !self.is_blind() || is_idle_byte || offset.is_some_and(|at| self.may_buffer(at, now)) {
            let at_line_start = self.catch_up_lines(now, memory);
            if !at_line_start || is_idle_byte || self.line_may_read(location, offset, memory) {
                self.catch_up(now, memory);
            }
        }
        self.changed_at = now;
    }

    /// Whether a write to these bytes can change which pages are in use.
    #[inline]
    pub fn has_sprite_pointer(&self, address: u16, length: usize) -> bool {
        let last = self.registers.matrix_base() | OFFSET_MASK;
        let to_last = last.wrapping_sub(address) & IDLE_ADDRESS;
        usize::from(to_last) < length + usize::from(OFFSET_MASK - SPRITE_POINTERS)
    }

    /// The pages, one bit each, that must not be written without `before_write`.
    pub fn pages_in_use(&self, memory: &Memory) -> u64 {
        let pages = |start: u16, size: u16| ((1u64 << (size >> 8)) - 1) << (start >> 8);
        let page = |address: u16| 1u64 << (address >> 8);
        let matrix_base = self.registers.matrix_base();
        let mut in_use = pages(matrix_base, MATRIX_SIZE as u16) | page(IDLE_ADDRESS);
        if !self.is_blind() {
            let (start, size) = self.pattern_area();
            in_use |= pages(start, size) | page(EXTENDED_COLOUR_MASK);
        }
        for sprite in members(self.registers.sprite_enable | self.raster.sprites.fetching) {
            in_use |= page(u16::from(memory.sprite_pointer(matrix_base, sprite)) << 6);
        }
        in_use
    }

    /// Whether the matrix, the patterns or a sprite begin at the very bottom of the 16 KB.
    #[inline]
    pub fn shows_first_bytes(&self, memory: &Memory) -> bool {
        let matrix_base = self.registers.matrix_base();
        matrix_base == 0
            || self.pattern_area().0 == 0
            || members(self.registers.sprite_enable)
                .any(|sprite| memory.sprite_pointer(matrix_base, sprite) == 0)
    }

    /// The first cycle in which the IRQ output can become active, if nothing is written.
    pub fn next_interrupt(&self) -> Cycle {
        let (standard, clock, beam) = (self.raster.standard, self.raster.clock, self.raster.beam);
        let interrupts = &self.interrupts;
        if interrupts.enabled == 0 || interrupts.irq() {
            return Cycle::MAX;
        }
        let after = |beam| standard.next_time_at(beam, clock);
        let mut next = Cycle::MAX;

        let compare = self.registers.raster_compare();
        if interrupts.enabled & RASTER != 0 && compare < standard.lines() {
            next = match compare {
                _ if standard.raster(beam) == compare && !interrupts.raster_matches => clock,
                0 => after(Beam::FRAME_START),
                _ => after(Beam::start_of(compare)),
            };
        }
        if interrupts.enabled & LIGHT_PEN != 0 {
            if interrupts.light_pen.falling {
                next = clock;
            } else if interrupts.light_pen.held {
                next = next.min(after(Beam::FRAME_START));
            }
        }
        if interrupts.await_collision() && !self.is_still() {
            next = next.min(self.next_sprite_pixel());
        }
        next
    }

    /// No sprite shows a pixel before this cycle.
    fn next_sprite_pixel(&self) -> Cycle {
        let (standard, clock) = (self.raster.standard, self.raster.clock);
        if self.has_sprites_on_line() {
            return clock;
        }
        members(self.registers.sprite_enable)
            .flat_map(|sprite| {
                [0, 0x100].map(|high| high | u16::from(self.registers.sprite_y[sprite]))
            })
            .filter(|&line| line < standard.lines())
            .map(|line| standard.next_time_at(Beam::start_of(line), clock))
            .min()
            .unwrap_or(Cycle::MAX)
    }

    pub(super) fn has_sprites_on_line(&self) -> bool {
        self.raster.busy_sprites(&self.registers) | self.sprites.armed | self.sprites.shifting != 0
    }

    /// Whether no pixel can matter until a register changes.
    #[inline]
    fn is_blind(&self) -> bool {
        !self.screen.is_on() && self.registers.sprite_enable == 0 && !self.has_sprites_on_line()
    }

    fn is_still(&self) -> bool {
        self.raster.clock
            >= self.changed_at + STILL_FRAMES * self.raster.standard.cycles_per_frame()
    }

    /// From the start of a line, skips what can be skipped of the time until `now`.
    #[inline]
    fn leap(&mut self, now: Cycle) {
        let frame = self.raster.standard.cycles_per_frame();
        if self.is_blind() && self.registers.display_enabled() {
            self.leap_to_row(now);
        } else if self.raster.clock + frame < now && self.is_still() {
            self.raster.clock += (now - 1 - self.raster.clock) / frame * frame;
        }
    }

    /// A blind chip remembers nothing of the rows before the last that it fetches, so in a frame
    /// whose rows are regular it can start at any bad line between the top and bottom borders. That
    /// line must be over by `now`, or a write could yet call off the fetch.
    fn leap_to_row(&mut self, now: Cycle) {
        let (standard, clock) = (self.raster.standard, self.raster.clock);
        let Some((row, time)) = self.last_regular_row(now - standard.line_length(), 1..=ROWS - 2)
        else {
            return;
        };
        if time <= clock {
            return;
        }
        let compare = self.registers.raster_compare();
        if compare < standard.lines()
            && standard.next_time_at(Beam::start_of(compare), clock) < time
        {
            self.interrupts.flags |= RASTER;
        }
        self.interrupts.raster_matches = false;
        if standard.next_time_at(Beam::FRAME_START, clock) < time {
            self.start_frame();
        }
        self.raster.jump_into_display(time);
        self.matrix.seek(row);
        self.border = Border::BESIDE_DISPLAY;
    }

    /// Of `rows`, the one whose bad line began last before `now`, and when; provided that the
    /// display is on and has not been scrolled since before that frame.
    #[inline]
    fn last_regular_row(
        &self,
        now: Cycle,
        rows: std::ops::RangeInclusive<u16>,
    ) -> Option<(u16, Cycle)> {
        let standard = self.raster.standard;
        let beam = standard.beam_at(now.checked_sub(1)?);
        let mut frame_start = now - 1 - standard.in_frame(beam);
        let first_line = FIRST_DMA_LINE + self.registers.y_scroll();
        let row = if beam.line >= first_line + rows.start() * ROW_LINES {
            ((beam.line - first_line) / ROW_LINES).min(*rows.end())
        } else {
            frame_start = frame_start.checked_sub(standard.cycles_per_frame())?;
            *rows.end()
        };
        let start = standard.in_frame(Beam::start_of(first_line + row * ROW_LINES));
        (self.registers.display_enabled() && frame_start >= self.scrolled_at)
            .then_some((row, frame_start + start))
    }

    /// Whether a chip that had been awake could be holding this byte of the matrix at `now`.
    #[inline]
    fn may_buffer(&self, offset: u16, now: Cycle) -> bool {
        let written = offset / COLUMNS as u16;
        self.last_regular_row(now, 0..=ROWS - 1)
            .is_none_or(|(row, start)| {
                let is_being_fetched = now <= start + self.raster.standard.line_length();
                written == row || is_being_fetched && (row == 0 || written + 1 == row)
            })
    }

    /// Whether the line about to start can depend on `location`, at `offset` in the matrix.
    fn line_may_read(&self, location: Location, offset: Option<u16>, memory: &Memory) -> bool {
        let bad_line = self.raster.is_bad_line(&self.registers);
        if bad_line && offset.is_some_and(|offset| self.matrix.next_row_holds(offset)) {
            return true;
        }
        let Location::Memory(address) = location else {
            return false;
        };
        let (start, size) = self.pattern_area();
        let has_sprites = self.has_sprites_on_line();
        let is_pattern = address.wrapping_sub(start) < size
            && (has_sprites || self.screen.is_on())
            && self.matrix.next_line_may_show(address, bad_line);
        let block = (address >> 6) as u8;
        let is_shape =
            |sprite| memory.sprite_pointer(self.registers.matrix_base(), sprite) == block;
        is_pattern
            || has_sprites
                && (self.has_sprite_pointer(address, 1)
                    || members(self.raster.busy_sprites(&self.registers)).any(is_shape))
    }

    /// The start and size of the character set or bitmap.
    fn pattern_area(&self) -> (u16, u16) {
        if self.registers.mode().has(Mode::BITMAP) {
            (self.registers.bitmap_base(), BITMAP_SIZE)
        } else {
            (self.registers.character_base(), CHARACTER_SET_SIZE as u16)
        }
    }
}
