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
//! with `cells`, `sprite_spans` and `paint`), or any number of frames. `stalls` tells the board about
//! stolen cycles without waking it.
//!
//! Every call takes `now`, the cycles since power-on, including the one that makes the access.

mod bits;
mod border;
mod cells;
mod cycle;
mod frame;
mod graphics;
mod interrupts;
mod matrix;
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

pub use bits::byte_per_bit;
pub use frame::PALETTE;
pub use memory::Memory;
pub use registers::register;
pub use sleep::Location;
pub use stalls::Stalls;
pub use standard::Standard;

use wide::i16x8;

use crate::chips::output::Screen;
use crate::cpu::Cycle;
use border::Border;
use graphics::Graphics;
use interrupts::{ALL_SOURCES, Interrupts};
use matrix::Matrix;
use raster::Raster;
use register::*;
use registers::{Palette, Registers};
use sprite_dma::Slot;
use sprites::{FETCH_X, Sprites};
use strip::Strip;

/// What a write has changed, of the things that the board keeps track of.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    /// The pages in use may be others.
    pub moves_fetches: bool,
    /// The forecast of stolen cycles is a new one.
    pub moves_stalls: bool,
}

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

    /// What `read` would give, with no effect on the chip.
    pub fn peek(&self, register: u8, now: Cycle, memory: &Memory) -> u8 {
        let register = register % COUNT;
        if !is_latch(register) {
            return self.value(register, now);
        }
        let mut copy = Self {
            matrix: self.matrix.clone(),
            graphics: self.graphics.clone(),
            sprites: self.sprites.clone(),
            border: self.border.clone(),
            interrupts: self.interrupts.clone(),
            stalls: None,
            screen: frame::screen(self.standard()),
            strips: Vec::new(),
            ..*self
        };
        copy.catch_up(now, memory);
        copy.value(register, now)
    }

    /// The same, if the read has no effect and the chip may sleep through it.
    #[inline]
    pub fn read_asleep(&self, register: u8, now: Cycle) -> Option<u8> {
        let register = register % COUNT;
        (!is_latch(register) && self.listening_slot(now).is_none())
            .then(|| self.value(register, now))
    }

    pub fn read(&mut self, register: u8, now: Cycle, memory: &Memory) -> u8 {
        let register = register % COUNT;
        match register {
            SPRITE_SPRITE_COLLISIONS | SPRITE_GRAPHICS_COLLISIONS => {
                self.catch_up_sprites(now, memory);
            }
            _ if is_latch(register) => self.catch_up(now, memory),
            _ => {}
        }
        let value = self.value(register, now);
        self.share_bus(value, now, memory);
        let collisions = match register {
            SPRITE_SPRITE_COLLISIONS => &mut self.interrupts.sprite_sprite,
            SPRITE_GRAPHICS_COLLISIONS => &mut self.interrupts.sprite_graphics,
            _ => return value,
        };
        collisions.clear();
        self.changed_at = now;
        value
    }

    pub fn write(&mut self, register: u8, value: u8, now: Cycle, memory: &Memory) -> Effects {
        let register = register % COUNT;
        self.share_bus(value, now, memory);
        match register {
            INTERRUPT_FLAGS => {
                self.catch_up(now, memory);
                self.interrupts.flags &= !value;
                self.changed_at = now;
            }
            INTERRUPT_ENABLE => {
                self.catch_up(now, memory);
                self.interrupts.enabled = value & ALL_SOURCES;
            }
            BORDER_COLOUR..=SPRITE_7_COLOUR if !self.is_drawing() => {
                self.registers.write(register, value);
            }
            _ => return self.write_setting(register, value, now, memory),
        }
        Effects::default()
    }

    fn write_setting(&mut self, register: u8, value: u8, now: Cycle, memory: &Memory) -> Effects {
        let mut written = self.registers;
        written.write(register, value);
        if written == self.registers {
            return Effects::default();
        }
        // On a line without sprites, their settings may as well have changed before it began.
        let is_for_sprites = matches!(
            register,
            SPRITE_0_X..=SPRITE_X_HIGH | SPRITE_ENABLE | SPRITE_BEHIND..=SPRITE_EXPAND_X
        );
        if is_for_sprites {
            self.catch_up_sprites(now, memory);
        }
        if !is_for_sprites || written.sprites_starting_on(self.raster.beam.line) != 0 {
            self.catch_up(now, memory);
        }

        self.changed_at = now;
        if register == CONTROL_1 {
            self.scrolled_at = now;
        } else if register == SPRITE_EXPAND_Y {
            let cycle = self.standard().cycle_before(self.raster.beam.cycle);
            self.raster.sprites.set_expansion(value, cycle);
        }
        let moves_stalls = !written.has_timing_of(&self.registers);
        if moves_stalls && let Some(stalls) = &mut self.stalls {
            stalls.restart(&self.raster, &written);
        }
        self.registers = written;
        Effects {
            moves_fetches: matches!(register, CONTROL_1 | SPRITE_ENABLE | MEMORY_POINTERS),
            moves_stalls,
        }
    }

    /// Catches up with all that sprites do until `now`.
    fn catch_up_sprites(&mut self, now: Cycle, memory: &Memory) {
        if !self.catch_up_lines(now, memory) || self.has_sprites_on_line() {
            self.catch_up(now, memory);
        }
    }

    /// In the slot of a sprite that is not being fetched, the chip takes what the CPU reads or
    /// writes for that sprite's data. Only a sprite far to the right can show it.
    #[inline]
    fn share_bus(&mut self, data: u8, now: Cycle, memory: &Memory) {
        if let Some((sprite, byte)) = self.listening_slot(now) {
            self.before_change(now, memory);
            if !self.drives_bus_for(sprite) {
                self.sprites.take(sprite, byte, data);
            }
        }
    }

    /// Whether any sprite is far enough to the right for that.
    #[inline(always)]
    pub fn may_listen(&self) -> bool {
        let x = i16x8::from_array(self.registers.layout.x.map(u16::cast_signed));
        self.registers.sprite_enable != 0 && !x.simd_lt(FETCH_X.cast_signed()).all()
    }

    /// The sprite and the byte that may take the CPU's data at `now`, and show it.
    #[inline(always)]
    fn listening_slot(&self, now: Cycle) -> Option<(usize, usize)> {
        if !self.may_listen() {
            return None;
        }
        let standard = self.standard();
        let slot = Slot::at(standard, standard.beam_at(now.checked_sub(1)?).cycle)?;
        Some(slot.second_half()).filter(|&(sprite, _)| self.registers.layout.x[sprite] >= FETCH_X)
    }

    #[inline(always)]
    fn value(&self, register: u8, now: Cycle) -> u8 {
        let standard = self.standard();
        let raster = || standard.raster(standard.beam_at(now.saturating_sub(1)));
        match register {
            CONTROL_1 => self.registers.control_1_on(raster()),
            RASTER => raster() as u8,
            LIGHT_PEN_X => self.interrupts.light_pen.x,
            LIGHT_PEN_Y => self.interrupts.light_pen.y,
            INTERRUPT_FLAGS => self.interrupts.flags_register(),
            INTERRUPT_ENABLE => self.interrupts.enabled | !ALL_SOURCES,
            SPRITE_SPRITE_COLLISIONS => self.interrupts.sprite_sprite.sprites,
            SPRITE_GRAPHICS_COLLISIONS => self.interrupts.sprite_graphics.sprites,
            _ => self.registers.read(register),
        }
    }
}

/// Whether a write to `register` can raise, end or move a raster interrupt.
#[inline]
pub fn concerns_interrupts(register: u8) -> bool {
    matches!(
        register % COUNT,
        CONTROL_1 | RASTER | INTERRUPT_FLAGS | INTERRUPT_ENABLE
    )
}

/// Whether the chip changes `register` itself, in a way that the time alone does not tell.
fn is_latch(register: u8) -> bool {
    matches!(
        register,
        LIGHT_PEN_X
            | LIGHT_PEN_Y
            | INTERRUPT_FLAGS
            | SPRITE_SPRITE_COLLISIONS
            | SPRITE_GRAPHICS_COLLISIONS
    )
}
