//! The chip on a bench of its own. That it sleeps soundly is tested on the board.

mod pictures;
mod quirks;
mod spans;
mod stalls;

use super::memory::MATRIX_SIZE;
use super::register::*;
use super::standard::Beam;
use super::*;
use crate::chips::output::Frame;

const MATRIX: usize = 0x0400;
const POINTERS: usize = 0x07f8;
const CHARACTERS: usize = 0x2000;
/// Sprite block 13.
const SHAPE: usize = 0x0340;

const BORDER: u8 = 14;
const BACKGROUND: u8 = 6;
const SPRITE_0_COLOUR: u8 = 0x27;
/// The first control register after start-up: display on, 25 rows, scrolled by 3.
const TEXT: u8 = 0x1b;

impl Vic {
    /// The state that matters whether or not pixels are made.
    pub(crate) fn essence(&self) -> impl PartialEq + std::fmt::Debug + use<> {
        let collisions = &self.interrupts;
        (
            (self.registers, self.raster),
            (self.matrix.clone(), self.border.clone(), self.bus),
            (collisions.flags, collisions.raster_matches),
            collisions.light_pen.clone(),
            collisions.sprite_sprite.sprites,
            collisions.sprite_graphics.sprites,
        )
    }
}

struct Bench {
    vic: Vic,
    ram: Vec<u8>,
    colours: [u8; MATRIX_SIZE],
    now: Cycle,
}

impl Bench {
    /// An empty text screen, being drawn. Every sprite has the shape of a full block.
    fn new(standard: Standard) -> Self {
        let mut bench = Self {
            vic: Vic::new(standard),
            ram: vec![0; 0x4000],
            colours: [1; _],
            now: 0,
        };
        bench.ram[SHAPE..][..63].fill(0xff);
        bench.ram[POINTERS..][..8].fill(13);
        bench.with(|vic, now, memory| vic.set_drawing(true, now, memory));
        bench.set(&[
            (CONTROL_1, TEXT),
            (CONTROL_2, 0x08),
            (MEMORY_POINTERS, 0x18),
        ]);
        bench.set(&[(BORDER_COLOUR, BORDER), (BORDER_COLOUR + 1, BACKGROUND)]);
        bench
    }

    fn with<T>(&mut self, access: impl FnOnce(&mut Vic, Cycle, &Memory) -> T) -> T {
        let (parts, _) = self.ram.as_chunks();
        let memory = Memory {
            quarters: [0, 1, 2, 3].map(|quarter| &parts[quarter]),
            rom_quarters: 0,
            colours: &self.colours,
        };
        access(&mut self.vic, self.now, &memory)
    }

    fn set(&mut self, writes: &[(u8, u8)]) {
        for &(register, value) in writes {
            self.with(|vic, now, memory| vic.write(register, value, now, memory));
        }
    }

    fn read(&mut self, register: u8) -> u8 {
        self.with(|vic, now, memory| vic.read(register, now, memory))
    }

    /// Moves on, so that the next access falls in this cycle.
    fn at(&mut self, line: u16, cycle: u8) -> &mut Self {
        self.now = (self.vic.standard()).next_time_at(Beam { line, cycle }, self.now) + 1;
        self
    }

    fn show_sprite(&mut self, sprite: u8, x: u8, y: u8) {
        let enabled = self.read(SPRITE_ENABLE) | 1 << sprite;
        self.set(&[
            (2 * sprite, x),
            (2 * sprite + 1, y),
            (SPRITE_ENABLE, enabled),
        ]);
        self.set(&[(SPRITE_0_COLOUR + sprite, 1 + sprite)]);
    }

    /// Finishes the frame that is being drawn.
    fn frame(&mut self) -> &Frame {
        self.now = self.vic.standard().next_frame_at(self.now);
        self.with(|vic, now, memory| vic.catch_up(now, memory));
        self.vic.screen().finished()
    }
}

/// The colour at a sprite coordinate and raster line of a PAL frame.
fn pixel(frame: &Frame, x: usize, line: usize) -> u8 {
    frame.pixels()[(line - 16) * frame.width() + x + 8]
}
