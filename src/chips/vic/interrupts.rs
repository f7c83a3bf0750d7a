//! The four sources of interrupts, and their latches.

use super::standard::{Beam, Standard};
use crate::snapshot::chunks::vic as chunk;
use crate::snapshot::mirror;

pub(super) const RASTER: u8 = 0x01;
pub(super) const SPRITE_GRAPHICS: u8 = 0x02;
pub(super) const SPRITE_SPRITE: u8 = 0x04;
pub(super) const LIGHT_PEN: u8 = 0x08;
pub(super) const ALL_SOURCES: u8 = 0x0f;

/// A read holds a collision register clear for this long.
const CLEARING_PIXELS: u8 = 12;

/// A collision register.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Collisions {
    pub sprites: u8,
    /// For this many more pixels a read holds the register clear, and collisions are lost.
    pub deaf_for: u8,
}

impl Collisions {
    pub fn clear(&mut self) {
        *self = Self {
            sprites: 0,
            deaf_for: CLEARING_PIXELS,
        };
    }

    /// Notes the collisions of some `pixels`, and says whether they are the first since a read.
    #[inline(always)]
    fn note(&mut self, sprites: u8, pixels: u8) -> bool {
        let was_empty = self.sprites == 0;
        if self.deaf_for < pixels {
            self.sprites |= sprites;
        }
        self.deaf_for = self.deaf_for.saturating_sub(pixels);
        was_empty && self.sprites != 0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct LightPen {
    /// The input is held low.
    pub held: bool,
    /// The input fell in the last cycle.
    pub falling: bool,
    /// Only the first edge in a frame counts.
    spent: bool,
    pub x: u8,
    pub y: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Interrupts {
    pub flags: u8,
    pub enabled: u8,
    /// The raster flag is set when the comparison becomes true, not while it is.
    pub raster_matches: bool,
    pub sprite_sprite: Collisions,
    pub sprite_graphics: Collisions,
    pub light_pen: LightPen,
}

impl Interrupts {
    #[inline]
    pub fn irq(&self) -> bool {
        self.flags & self.enabled != 0
    }

    pub fn flags_register(&self) -> u8 {
        u8::from(self.irq()) << 7 | 0x70 | self.flags
    }

    #[inline]
    pub fn compare_raster(&mut self, matches: bool) {
        if matches && !self.raster_matches {
            self.flags |= RASTER;
        }
        self.raster_matches = matches;
    }

    #[inline(always)]
    pub fn note_collisions(&mut self, with_sprites: u8, with_graphics: u8, pixels: u8) {
        if self.sprite_sprite.note(with_sprites, pixels) {
            self.flags |= SPRITE_SPRITE;
        }
        if self.sprite_graphics.note(with_graphics, pixels) {
            self.flags |= SPRITE_GRAPHICS;
        }
    }

    /// Whether no read of a collision register, and no edge of the light pen, is still taking effect.
    #[inline]
    pub fn are_steady(&self) -> bool {
        self.sprite_sprite.deaf_for | self.sprite_graphics.deaf_for == 0 && !self.light_pen.falling
    }

    /// No pixel of these can change a collision register, unless another sprite is new to it.
    #[inline(always)]
    pub fn sprites_with_both_collisions(&self) -> u8 {
        self.sprite_sprite.sprites & self.sprite_graphics.sprites
    }

    /// Whether the next collision would interrupt.
    pub fn await_collision(&self) -> bool {
        let armed =
            |source, register: &Collisions| self.enabled & source != 0 && register.sprites == 0;
        armed(SPRITE_SPRITE, &self.sprite_sprite) || armed(SPRITE_GRAPHICS, &self.sprite_graphics)
    }

    /// A light pen that is still held triggers again as the frame starts.
    pub fn start_frame(&mut self, standard: Standard) {
        self.light_pen.spent = false;
        if self.light_pen.held {
            let x = match standard {
                Standard::Pal => 0xd1,
                Standard::Ntsc => 0xd5,
            };
            self.latch_light_pen(x, 0);
        }
    }

    /// The light pen's edge reaches the latches, except on the frame's last line.
    pub fn trigger_light_pen(&mut self, standard: Standard, beam: Beam) {
        const LATENCY_HALF_PIXELS: u8 = 2;
        let raster = standard.raster(beam);
        self.light_pen.falling = false;
        if raster == standard.lines() - 1 && beam.cycle > 1 {
            self.light_pen.spent = true;
        }
        let x = (standard.x_counter(beam.cycle) / 2) as u8;
        self.latch_light_pen(x + LATENCY_HALF_PIXELS, raster as u8);
    }

    fn latch_light_pen(&mut self, x: u8, y: u8) {
        if !std::mem::replace(&mut self.light_pen.spent, true) {
            (self.light_pen.x, self.light_pen.y) = (x, y);
            self.flags |= LIGHT_PEN;
        }
    }
}

mirror! { Collisions as chunk::Collisions { sprites, deaf_for } }
mirror! { LightPen as chunk::LightPen { held, falling, spent, x, y } }
mirror! { Interrupts as chunk::Interrupts {
    flags, enabled, raster_matches, sprite_sprite, sprite_graphics, light_pen,
} }
