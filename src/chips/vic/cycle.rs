//! One cycle of the whole chip. This is the definition; all else is a short cut to its results.

use super::Vic;
use super::bits::contains;
use super::frame::{self, VISIBLE_CYCLES};
use super::graphics::{FOREGROUND, Graphics};
use super::matrix::{CODE_CYCLES, Cell, PATTERN_CYCLES};
use super::memory::{FLOATING_BUS, IDLE_ADDRESS, Memory};
use super::raster::Signals;
use super::registers::{Mode, Palette};
use super::sprite_dma::Slot;
use super::sprites::{Cue, SpritePixel};
use super::standard::Beam;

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
        if PATTERN_CYCLES.contains(&signals.beam.cycle) {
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
                    memory.sprite_row(self.sprites.pointer, signals.sprite_counter)[0]
                } else {
                    memory.read(IDLE_ADDRESS)
                };
                self.sprites.take(sprite, 1, self.bus);
            }
            None => self.bus = memory.read_unused(signals.beam),
        }
        None
    }

    /// The access that the chip takes from the CPU, if it has warned it long enough.
    #[inline]
    fn fetch_second_half(&mut self, signals: &Signals, memory: &Memory) {
        if let Some(slot) = signals.slot {
            let (sprite, byte) = slot.second_half();
            let value = match self.drives_bus_for(sprite) {
                true => memory.sprite_row(self.sprites.pointer, signals.sprite_counter)[byte / 2],
                false => FLOATING_BUS,
            };
            self.sprites.take(sprite, byte, value);
        } else if signals.bad_line && CODE_CYCLES.contains(&signals.beam.cycle) {
            if self.raster.owns_bus() {
                self.matrix.fetch_code(&self.registers, memory);
            } else {
                self.matrix.miss_code(self.cpu_data);
            }
        }
    }

    pub(super) fn drives_bus_for(&self, sprite: usize) -> bool {
        contains(self.raster.sprites.fetching, sprite) && self.raster.owns_bus()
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
        let cue = Cue::new(&self.raster, beam.cycle, &self.registers);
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
            out[usize::from(index)] = match covered >> index & 1 {
                0 => colour(
                    &self.graphics,
                    value,
                    pixel,
                    self.sprites.layout.behind,
                    palette,
                ),
                _ => palette.border(),
            };
        }
        self.sprites.layout.x = cue.layout.x;
    }

    /// The colour that the next cycle's first pixel will have.
    pub(super) fn next_colour(&self) -> u8 {
        if self.border.main {
            return self.earlier_palette.border();
        }
        let cue = Cue::new(&self.raster, self.raster.beam.cycle, &self.registers);
        let pixel = match self.sprites.are_quiet(&cue) {
            true => SpritePixel::default(),
            false => self.sprites.clone().shift(0, &cue),
        };
        let mut graphics = self.graphics.clone();
        let value = graphics.shift(0, None);
        colour(
            &graphics,
            value,
            pixel,
            self.sprites.layout.behind,
            &self.earlier_palette,
        )
    }
}

/// Of a graphics pixel's `value` and the sprites' `pixel`, whichever is in front.
#[inline(always)]
fn colour(graphics: &Graphics, value: u8, pixel: SpritePixel, behind: u8, palette: &Palette) -> u8 {
    let front = pixel.opaque.trailing_zeros() as usize;
    if pixel.opaque == 0 || value & FOREGROUND != 0 && contains(behind, front) {
        graphics.cell.colours(graphics.mode, palette)[usize::from(value)]
    } else {
        palette.sprite(front, pixel.value)
    }
}
