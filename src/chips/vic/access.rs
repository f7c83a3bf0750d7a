//! The CPU reads and writes the registers. Each access wakes the chip no further than it must.

use wide::i16x8;

use super::interrupts::ALL_SOURCES;
use super::registers::register::*;
use super::sprite_dma::Slot;
use super::sprites::FETCH_X;
use super::{Cycle, Memory, Vic, frame};

/// What a write has changed, of the things that the board keeps track of.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    /// The pages in use may be others.
    pub moves_fetches: bool,
    /// The forecast of stolen cycles is a new one.
    pub moves_stalls: bool,
}

impl Vic {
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
