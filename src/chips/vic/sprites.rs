//! The eight sprite sequencers: a shift register each, started when the beam reaches its X.

use super::bits::{contains, members};
use super::raster::Raster;
use super::registers::{Registers, SpriteLayout};
use super::sprite_dma::Slot;
use crate::snapshot::chunks::vic as chunk;
use crate::snapshot::{Mirror, mirror};

/// From this X on, the pixels of a line meet the fetches for the next.
pub(super) const FETCH_X: u16 = 352;

/// A sprite's 24 bits, from the top of a word down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Row(pub u32);

impl Row {
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub fn new([first, second, third]: [u8; 3]) -> Self {
        Self(u32::from(first) << 24 | u32::from(second) << 16 | u32::from(third) << 8)
    }

    #[inline(always)]
    pub fn byte(self, index: usize) -> u8 {
        self.0.to_be_bytes()[index]
    }

    #[inline(always)]
    pub fn with(self, index: usize, byte: u8) -> Self {
        Self(self.0 ^ u32::from(self.byte(index) ^ byte) << 24 >> (8 * index))
    }
}

impl Mirror<[u8; 3]> for Row {
    fn stored(&self) -> [u8; 3] {
        [0, 1, 2].map(|index| self.byte(index))
    }

    fn restored(stored: [u8; 3]) -> Self {
        Self::new(stored)
    }
}

/// The sprites' share of one pixel.
#[derive(Clone, Copy, Default)]
pub(super) struct SpritePixel {
    /// The sprites that are not transparent here.
    pub opaque: u8,
    /// The value of the frontmost one's pixel.
    pub value: u8,
}

/// What the sequencers follow during a cycle's pixels: these lag the fetches by one cycle.
#[derive(Clone, Copy)]
pub(super) struct Cue<'a> {
    pub x: u16,
    pub slot: Option<Slot>,
    /// The sprites whose display is on.
    pub displayed: u8,
    pub layout: &'a SpriteLayout,
}

impl<'a> Cue<'a> {
    /// For the pixels that come out in `cycle`.
    #[inline]
    pub fn new(raster: &Raster, cycle: u8, registers: &'a Registers) -> Self {
        let earlier = raster.standard.cycle_before(cycle);
        Self {
            x: raster.standard.x_counter(earlier),
            slot: Slot::at(raster.standard, earlier),
            displayed: raster.sprites.displayed,
            layout: &registers.layout,
        }
    }
}

/// The sets have one bit for each sprite.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Sprites {
    /// The pointer fetched last.
    pub pointer: u8,
    /// The rows fetched last.
    pub fetched: [Row; 8],
    /// The rows being shifted out.
    pub rows: [Row; 8],
    /// The registers, which take effect late in the cycle after a write.
    pub layout: SpriteLayout,
    /// These sprites wait for the beam.
    pub armed: u8,
    pub shifting: u8,
    /// These will give the same bit again, being expanded.
    pub mid_bit: u8,
    /// These are between the two bits of a multicolour pixel.
    pub mid_pair: u8,
    pub pixels: [u8; 8],
}

impl Sprites {
    /// Keeps the `index`th byte of a row that is being fetched.
    #[inline]
    pub fn take(&mut self, sprite: usize, index: usize, byte: u8) {
        self.fetched[sprite] = self.fetched[sprite].with(index, byte);
    }

    /// The `index`th pixel of a cycle.
    #[inline]
    pub fn shift(&mut self, index: u8, cue: &Cue) -> SpritePixel {
        let frozen = self.follow(index, cue);
        let x = cue.x + u16::from(index);
        for sprite in members(self.armed & !self.shifting & !frozen) {
            if self.layout.x[sprite] == x {
                self.start(sprite);
            }
        }

        let mut pixel = SpritePixel::default();
        for sprite in members(self.shifting) {
            if !self.stop_if_empty(sprite) && !contains(frozen, sprite) {
                self.step(sprite);
            }
            if self.pixels[sprite] != 0 {
                if pixel.opaque == 0 {
                    pixel.value = self.pixels[sprite];
                }
                pixel.opaque |= 1 << sprite;
            }
        }
        pixel
    }

    /// Whether no sequencer can do anything in this cycle but follow the registers and the fetches.
    #[inline]
    pub fn are_quiet(&self, cue: &Cue) -> bool {
        self.shifting == 0
            && members(self.armed | cue.displayed).all(|n| self.layout.x[n] & !7 != cue.x)
    }

    /// Stands in for the eight shifts of a quiet cycle.
    #[inline]
    pub fn skip_pixels(&mut self, cue: &Cue) {
        self.load(cue);
        self.layout = *cue.layout;
    }

    #[inline(always)]
    pub fn start(&mut self, sprite: usize) {
        self.shifting |= 1 << sprite;
        self.mid_bit &= !(1 << sprite);
        self.mid_pair &= !(1 << sprite);
    }

    #[inline(always)]
    pub fn stop(&mut self, sprite: usize) {
        self.shifting &= !(1 << sprite);
        self.pixels[sprite] = 0;
    }

    /// Stops a sprite that has nothing left to show, and says whether it has.
    #[inline(always)]
    pub fn stop_if_empty(&mut self, sprite: usize) -> bool {
        let is_empty = self.rows[sprite] == Row::EMPTY && self.pixels[sprite] == 0;
        self.shifting &= !(u8::from(is_empty) << sprite);
        is_empty
    }

    /// Does what is due before the `index`th pixel, and gives the sprite that stands still there,
    /// repeating its last pixel, because its next row is being fetched.
    #[inline]
    fn follow(&mut self, index: u8, cue: &Cue) -> u8 {
        match (index, cue.slot) {
            (2, Some(Slot::Second(sprite))) => self.stop(sprite),
            (4, _) => self.load(cue),
            (6, _) => {
                self.layout.behind = cue.layout.behind;
                self.layout.expand_x = cue.layout.expand_x;
            }
            (7, _) => {
                self.mid_pair |= self.layout.multicolour ^ cue.layout.multicolour;
                self.layout.multicolour = cue.layout.multicolour;
            }
            _ => {}
        }
        match (cue.slot, index) {
            (Some(Slot::First(sprite)), 3..) | (Some(Slot::Second(sprite)), ..7) => 1 << sprite,
            _ => 0,
        }
    }

    #[inline]
    fn load(&mut self, cue: &Cue) {
        match cue.slot {
            Some(Slot::First(0)) => self.armed = cue.displayed,
            Some(Slot::Second(sprite)) => self.rows[sprite] = self.fetched[sprite],
            _ => {}
        }
    }

    #[inline]
    fn step(&mut self, sprite: usize) {
        let bit = 1 << sprite;
        if self.mid_bit & bit == 0 {
            let first = self.rows[sprite].byte(0);
            if self.layout.multicolour & bit == 0 {
                self.pixels[sprite] = first >> 6 & 0b10;
            } else {
                if self.mid_pair & bit == 0 {
                    self.pixels[sprite] = first >> 6;
                }
                self.mid_pair ^= bit;
            }
            self.rows[sprite].0 <<= 1;
        }
        self.mid_bit = (self.mid_bit ^ bit) & (self.layout.expand_x | !bit);
    }
}

mirror! { Sprites as chunk::Sprites {
    pointer, fetched, rows, layout, armed, shifting, mid_bit, mid_pair, pixels,
} }
