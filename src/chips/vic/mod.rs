//! The VIC-II video chip: the 6569 (PAL) and the 6567R8 (NTSC).
//!
//! The chip reads memory in the first half of every cycle. It needs the CPU's half too for a row
//! of text, on every eighth line (a "bad line"), and for sprites; then it pulls BA low, and the CPU
//! stops at its next read.
//!
//! | Unit | Job |
//! |---|---|
//! | `raster`, `sprite_dma` | The beam, bad lines, the sprites' counters, BA |
//! | `matrix` | The video counters and the buffer of one text row |
//! | `graphics`, `sprites`, `border` | Pixels |
//! | `interrupts` | Raster comparison, collisions, light pen |
//!
//! `cycle` wires them for one cycle, and is the definition. The chip lags behind the CPU, and
//! `sleep` catches up by the largest steps that give the same result: cycles, spans of a line (`run`,
//! with `cells`, `sprite_spans`, `meeting` and `paint`), or any number of frames. `stalls` tells the board about
//! stolen cycles without waking it.
//!
//! Every call takes `now`, the cycles since power-on, including the one that makes the access.

mod access;
mod bits;
mod border;
mod cells;
mod cycle;
mod frame;
mod graphics;
mod interrupts;
mod matrix;
mod meeting;
mod memory;
mod paint;
mod raster;
mod registers;
mod run;
mod sleep;
mod span;
mod sprite_dma;
mod sprite_spans;
mod sprites;
mod stalls;
mod standard;
mod stored;
mod strip;
#[cfg(test)]
mod tests;

pub use access::concerns_interrupts;
pub use bits::byte_per_bit;
pub use frame::PALETTE;
pub use memory::Memory;
pub use registers::register;
pub use sleep::Location;
pub use stalls::Stalls;
pub use standard::Standard;

use crate::chips::output::Screen;
use crate::cpu::Cycle;
use border::Border;
use graphics::Graphics;
use interrupts::Interrupts;
use matrix::Matrix;
use raster::Raster;
use registers::{Palette, Registers};
use sprites::Sprites;
use strip::Strip;

#[derive(Clone)]
pub struct Vic {
    registers: Registers,
    raster: Raster,
    matrix: Matrix,
    graphics: Graphics,
    sprites: Sprites,
    border: Border,
    interrupts: Interrupts,
    /// The colour registers as they were a cycle ago.
    earlier_palette: Palette,
    /// The byte that the chip read last in its own half of a cycle.
    bus: u8,
    /// The byte that the CPU is reading while a bad line begins late.
    cpu_data: u8,
    /// When a register or a byte of memory last changed.
    changed_at: Cycle,
    /// When the first control register last moved the bad lines or the border.
    scrolled_at: Cycle,
    stalls: Option<Stalls>,
    screen: Screen,
    /// Room for the sprites' pixels of one span.
    strips: Vec<Strip>,
}

impl Vic {
    pub fn new(standard: Standard) -> Self {
        Self {
            registers: Registers::default(),
            raster: Raster::new(standard),
            matrix: Matrix::new(),
            graphics: Graphics::default(),
            sprites: Sprites::default(),
            border: Border::CLOSED,
            interrupts: Interrupts::default(),
            earlier_palette: Palette::default(),
            bus: 0,
            cpu_data: 0,
            changed_at: 0,
            scrolled_at: 0,
            stalls: None,
            screen: frame::screen(standard),
            strips: Vec::new(),
        }
    }

    pub fn standard(&self) -> Standard {
        self.raster.standard
    }

    /// The IRQ output, as of the time that the chip has caught up with.
    pub fn irq(&self) -> bool {
        self.interrupts.irq()
    }

    /// Whether any source of interrupts is enabled.
    #[inline]
    pub fn can_interrupt(&self) -> bool {
        self.interrupts.enabled != 0
    }

    /// Whether the next interrupt may depend on memory, or on any register.
    #[inline]
    pub fn can_interrupt_by_pixels(&self) -> bool {
        self.interrupts.enabled & !interrupts::RASTER != 0
    }

    /// The forecast of stolen cycles. Its questions must not go far back in time.
    #[inline]
    pub fn stalls(&mut self) -> &mut Stalls {
        (self.stalls).get_or_insert_with(|| Stalls::new(&self.raster, &self.registers))
    }

    /// The same as far as it has been made.
    #[inline]
    pub fn known_stalls(&self) -> Option<&Stalls> {
        self.stalls.as_ref()
    }

    pub fn is_drawing(&self) -> bool {
        self.screen.is_on()
    }

    /// Starts or stops drawing. A frame that has begun already is not finished.
    pub fn set_drawing(&mut self, drawing: bool, now: Cycle, memory: &Memory) {
        if drawing != self.is_drawing() {
            self.before_change(now, memory);
            self.screen.switch(drawing);
        }
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Finishes the frame as a monitor shows it at `now`: new above the beam, and old below.
    pub fn freeze_frame(&mut self, now: Cycle, memory: &Memory) {
        self.before_change(now, memory);
        self.screen
            .freeze(frame::row_of(self.standard(), self.raster.beam.line));
    }

    /// Wakes the chip before its whole view of memory changes at `now`.
    pub fn before_change(&mut self, now: Cycle, memory: &Memory) {
        self.catch_up(now, memory);
        self.changed_at = now;
    }

    /// The byte left on the data bus by the chip's half of the cycle.
    pub fn open_bus(&mut self, now: Cycle, memory: &Memory) -> u8 {
        self.catch_up(now, memory);
        self.bus
    }

    /// Tells what the CPU was stopped from reading, right after it wrote a register.
    pub fn set_cpu_data(&mut self, data: u8) {
        self.cpu_data = data;
    }

    #[inline]
    pub fn is_light_pen_held(&self) -> bool {
        self.interrupts.light_pen.held
    }

    /// The light pen input changes.
    pub fn set_light_pen(&mut self, held: bool, now: Cycle, memory: &Memory) {
        self.before_change(now, memory);
        self.interrupts.light_pen.held = held;
        self.interrupts.light_pen.falling |= held;
    }
}
