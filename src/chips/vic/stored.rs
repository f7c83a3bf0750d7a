//! The chip in a snapshot. The picture is left out, and what serves only to sleep is found again.

use super::frame;
use super::raster::Raster;
use super::{Standard, Vic};
use crate::snapshot::chunks::{self, vic as chunk};
use crate::snapshot::{Mirror, mirror};

mirror! { Standard as chunks::Standard: Pal | Ntsc }

impl Vic {
    pub fn stored(&self) -> chunk::Vic {
        chunk::Vic {
            registers: self.registers.stored(),
            raster: self.raster.stored(),
            matrix: self.matrix.stored(),
            graphics: self.graphics.stored(),
            sprites: self.sprites.stored(),
            border: self.border.stored(),
            interrupts: self.interrupts.stored(),
            earlier_palette: self.earlier_palette.stored(),
            bus: self.bus,
            cpu_data: self.cpu_data,
        }
    }

    pub fn restore(&mut self, stored: chunk::Vic) {
        let raster = Raster::restored(stored.raster, self.standard());
        *self = Self {
            registers: Mirror::restored(stored.registers),
            raster,
            matrix: Mirror::restored(stored.matrix),
            graphics: Mirror::restored(stored.graphics),
            sprites: Mirror::restored(stored.sprites),
            border: Mirror::restored(stored.border),
            interrupts: Mirror::restored(stored.interrupts),
            earlier_palette: Mirror::restored(stored.earlier_palette),
            bus: stored.bus,
            cpu_data: stored.cpu_data,
            changed_at: raster.clock,
            scrolled_at: raster.clock,
            stalls: None,
            screen: frame::screen(raster.standard),
            strips: Vec::new(),
        };
    }
}
