//! One cycle of the whole chip. This is the definition; all else is a short cut to its results.

use super::Vic;
use super::bits::contains;
use super::frame::{self, VISIBLE_CYCLES};
use super::graphics::FOREGROUND;
use super::matrix::{CODE_CYCLES, Cell, PATTERN_CYCLES};
use super::memory::{IDLE_ADDRESS, Memory};
use super::raster::Signals;
use super::registers::Mode;
use super::sprite_dma::{COUNTER_END, Slot};
use super::sprites::{Cue, FLOATING_BUS, SpritePixel};
use super::standard::Beam;

/// Five cycles of each line refresh the DRAM, from the top of this page down.
const REFRESH_CYCLES: std::ops::RangeInclusive<u8> = 11..=15;
const REFRESH_PAGE: u16 = 0x3f00;

/// The g-access of the cycle in which a late bad line ends the idle state reads here.
const WAKING_ADDRESS: u16 = 0x38ff;

impl Vic {
    pub(super) fn tick(&mut self, memory: &Memory) {
        let standard = self.raster.standard;
        let signals = self.raster.tick(&self.registers);
        let Signals { beam, bad_line, .. } = signals;
        let raster = standard.raster(beam);

        let cell = self.fetch_first_half(&signals, memory);
        let covered = self
            .border
            .compare_column(beam.cycle, raster, &self.registers);
        self.shift_pixels(beam, covered);
        let shown = cell.filter(|_| !self.border.vertical);
        self.graphics.queue(shown, &self.registers);

        if beam == Beam::FRAME_START {
            self.start_frame();
        }
        self.interrupts
            .compare_raster(raster == self.registers.raster_compare());
        self.border
            .compare_line(beam.cycle, raster, &self.registers);
        self.matrix.tick(beam.cycle, bad_line);
        self.fetch_second_half(&signals, memory);
        if self.interrupts.light_pen.falling {
            self.interrupts.trigger_light_pen(standard, beam);
        }

        self.earlier_palette = self.registers.palette;
        if beam.cycle == standard.last_cycle() {
            frame::reach(&mut self.screen, standard, self.raster.beam.line);
        }
    }

    pub(super) fn start_frame(&mut self) {
        self.matrix.seek(0);
        self.interrupts.start_frame(self.raster.standard);
    }

    /// The access that the chip makes in every cycle, while the CPU is off the bus.
    #[inline]
    fn fetch_first_half(&mut self, signals: &Signals, memory: &Memory) -> Option<Cell> {
        let Beam { line, cycle } = signals.beam;
        if PATTERN_CYCLES.contains(&cycle) {
            let is_waking = signals.bad_line && self.matrix.is_idle();
            self.bus = memory.read(if is_waking {
                WAKING_ADDRESS
            } else {
                self.pattern_address(memory)
            });
            return Some(self.matrix.cell(self.matrix.column(), self.bus));
        }
        match signals.slot {
            Some(Slot::First(sprite)) => {
                self.bus = memory.sprite_pointer(self.registers.matrix_base(), sprite);
                self.sprites.pointer = self.bus;
            }
            Some(Slot::Second(sprite)) => {
                self.bus = if contains(self.raster.sprites.fetching, sprite) {
                    self.sprite_byte(signals.sprite_counter, memory)
                } else {
                    memory.read(IDLE_ADDRESS)
                };
                self.sprites.fetched[sprite][1] = self.bus;
            }
            None if REFRESH_CYCLES.contains(&cycle) => {
                let count = line * 5 + u16::from(cycle - REFRESH_CYCLES.start());
                self.bus = memory.read(REFRESH_PAGE | !count & 0xff);
            }
            None => self.bus = memory.read(IDLE_ADDRESS),
        }
        None
    }

    /// The access that the chip takes from the CPU, if it has warned it long enough.
    #[inline]
    fn fetch_second_half(&mut self, signals: &Signals, memory: &Memory) {
        if let Some(slot) = signals.slot {
            let (sprite, byte) = slot.second_half();
            self.sprites.fetched[sprite][byte] = if self.drives_bus_for(sprite) {
                self.sprite_byte(signals.sprite_counter + byte as u8 / 2, memory)
            } else {
                FLOATING_BUS
            };
        } else if signals.bad_line && CODE_CYCLES.contains(&signals.beam.cycle) {
            if self.raster.owns_bus() {
                self.matrix.fetch_code(&self.registers, memory);
            } else {
                // The "FLI bug": the colour lines still carry the CPU's data.
                self.matrix.buffer(FLOATING_BUS, self.cpu_data & 0x0f);
            }
        }
    }

    pub(super) fn drives_bus_for(&self, sprite: usize) -> bool {
        contains(self.raster.sprites.fetching, sprite) && self.raster.owns_bus()
    }

    #[inline]
    pub(super) fn sprite_byte(&self, counter: u8, memory: &Memory) -> u8 {
        memory.read(u16::from(self.sprites.pointer) << 6 | u16::from(counter & COUNTER_END))
    }

    /// Bitmap mode lets go of the address lines a cycle late. A change that lands in the character
    /// ROM keeps the old low byte, which the board has latched by then.
    #[inline]
    fn pattern_address(&self, memory: &Memory) -> u16 {
        let (before, now) = (self.graphics.mode, self.registers.mode());
        let address = |mode| {
            self.matrix
                .pattern_address(self.matrix.column(), mode, &self.registers)
        };
        if before.has(Mode::BITMAP) == now.has(Mode::BITMAP) {
            return address(now);
        }
        let (from, to) = (address(before), address(now));
        if memory.is_rom(to) && !memory.is_rom(from) {
            to & 0xff00 | from & 0x00ff
        } else {
            address(Mode(now.0 | Mode::BITMAP))
        }
    }

    /// Makes a cycle's eight pixels, of which the border hides those in `covered`.
    #[inline]
    fn shift_pixels(&mut self, beam: Beam, covered: u8) {
        let standard = self.raster.standard;
        let earlier = standard.cycle_before(beam.cycle);
        let cue = Cue {
            x: standard.x_counter(earlier),
            slot: Slot::at(standard, earlier),
            displayed: self.raster.sprites.displayed,
            layout: &self.registers.layout,
        };
        let mode = self.registers.mode();
        let drawing = self.screen.is_on();
        let mut out = frame::row(&mut self.screen, standard, beam.line)
            .filter(|_| VISIBLE_CYCLES.contains(&beam.cycle))
            .map(|row| &mut row[usize::from(beam.cycle - VISIBLE_CYCLES.start) * 8..][..8]);

        let quiet = self.sprites.are_quiet(&cue);
        if quiet {
            self.sprites.skip_pixels(&cue);
            self.interrupts.note_collisions(0, 0, 8);
            if !drawing && self.sprites.armed | cue.displayed == 0 {
                self.graphics.skip_pixels(mode);
                return;
            }
        }

        let new_mode = self.graphics.new_mode(mode);
        for index in 0..8 {
            let value = self.graphics.shift(index, new_mode);
            let foreground = value & FOREGROUND != 0;
            let mut pixel = SpritePixel::default();
            if !quiet {
                pixel = self.sprites.shift(index, &cue);
                let only_if = |condition| if condition { pixel.opaque } else { 0 };
                let is_shared = !pixel.opaque.is_power_of_two();
                self.interrupts
                    .note_collisions(only_if(is_shared), only_if(foreground), 1);
            }

            let Some(out) = &mut out else { continue };
            // A new colour misses the first pixel of the cycle after its write.
            let palette = if index == 0 {
                &self.earlier_palette
            } else {
                &self.registers.palette
            };
            let front = pixel.opaque.trailing_zeros() as usize;
            out[usize::from(index)] = if covered >> index & 1 != 0 {
                palette.border()
            } else if pixel.opaque == 0 || foreground && contains(self.sprites.layout.behind, front)
            {
                self.graphics.cell.colours(self.graphics.mode, palette)[usize::from(value)]
            } else {
                palette.sprite(front, pixel.value)
            };
        }
        self.sprites.layout.x = cue.layout.x;
    }
}
