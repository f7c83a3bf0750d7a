//! The registers that only the CPU changes.

use super::bits::{bytes_equal_to, members};
use crate::snapshot::chunks::vic as chunk;
use crate::snapshot::mirror;

/// Register numbers, as offsets from $D000.
pub mod register {
    /// Sprite 0's X. Its Y follows, then the other sprites' pairs.
    pub const SPRITE_0_X: u8 = 0x00;
    pub const SPRITE_7_Y: u8 = 0x0f;
    pub const SPRITE_X_HIGH: u8 = 0x10;
    pub const CONTROL_1: u8 = 0x11;
    pub const RASTER: u8 = 0x12;
    pub const LIGHT_PEN_X: u8 = 0x13;
    pub const LIGHT_PEN_Y: u8 = 0x14;
    pub const SPRITE_ENABLE: u8 = 0x15;
    pub const CONTROL_2: u8 = 0x16;
    pub const SPRITE_EXPAND_Y: u8 = 0x17;
    pub const MEMORY_POINTERS: u8 = 0x18;
    pub const INTERRUPT_FLAGS: u8 = 0x19;
    pub const INTERRUPT_ENABLE: u8 = 0x1a;
    pub const SPRITE_BEHIND: u8 = 0x1b;
    pub const SPRITE_MULTICOLOUR: u8 = 0x1c;
    pub const SPRITE_EXPAND_X: u8 = 0x1d;
    pub const SPRITE_SPRITE_COLLISIONS: u8 = 0x1e;
    pub const SPRITE_GRAPHICS_COLLISIONS: u8 = 0x1f;
    /// The border's colour. Four backgrounds, two shared sprite colours and the sprites' own follow.
    pub const BORDER_COLOUR: u8 = 0x20;
    pub const SPRITE_7_COLOUR: u8 = 0x2e;
    /// The registers repeat every 64 bytes.
    pub const COUNT: u8 = 0x40;
}
use register::*;

const Y_SCROLL: u8 = 0x07;
const ROW_SELECT: u8 = 0x08;
const DISPLAY_ENABLE: u8 = 0x10;
const RASTER_HIGH: u8 = 0x80;
const X_SCROLL: u8 = 0x07;
const COLUMN_SELECT: u8 = 0x08;

/// The three mode bits, each in the place that it has in its control register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mode(pub u8);

impl Mode {
    pub const TEXT: u8 = 0;
    /// MCM
    pub const MULTICOLOUR: u8 = 0x10;
    /// BMM
    pub const BITMAP: u8 = 0x20;
    /// ECM
    pub const EXTENDED_COLOUR: u8 = 0x40;
    pub const MULTICOLOUR_BITMAP: u8 = Self::MULTICOLOUR | Self::BITMAP;

    #[inline]
    pub fn has(self, bit: u8) -> bool {
        self.0 & bit != 0
    }
}

/// The fifteen colour registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Palette([u8; 15]);

impl Palette {
    pub fn border(&self) -> u8 {
        self.0[0]
    }

    pub fn background(&self, number: u8) -> u8 {
        self.0[1 + usize::from(number & 3)]
    }

    /// The colour of a sprite's pixel of value 1, 2 or 3.
    pub fn sprite(&self, sprite: usize, pixel: u8) -> u8 {
        match pixel {
            1 => self.0[5],
            3 => self.0[6],
            _ => self.0[7 + sprite],
        }
    }
}

/// How the sprites look, apart from colour. The sets have one bit for each sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SpriteLayout {
    pub x: [u16; 8],
    pub behind: u8,
    pub multicolour: u8,
    pub expand_x: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Registers {
    pub layout: SpriteLayout,
    pub sprite_y: [u8; 8],
    pub sprite_enable: u8,
    pub sprite_expand_y: u8,
    pub palette: Palette,
    control_1: u8,
    control_2: u8,
    raster_compare: u8,
    memory_pointers: u8,
}

impl Registers {
    /// What was last written to `register`, with ones for the bits that do not exist.
    pub fn read(&self, register: u8) -> u8 {
        let sprite = usize::from(register / 2);
        match register {
            SPRITE_0_X..=SPRITE_7_Y if register & 1 == 0 => self.layout.x[sprite] as u8,
            SPRITE_0_X..=SPRITE_7_Y => self.sprite_y[sprite],
            SPRITE_X_HIGH => (0..8).fold(0, |set, n| set | ((self.layout.x[n] >> 8) as u8) << n),
            CONTROL_1 => self.control_1,
            RASTER => self.raster_compare,
            SPRITE_ENABLE => self.sprite_enable,
            CONTROL_2 => self.control_2 | 0xc0,
            SPRITE_EXPAND_Y => self.sprite_expand_y,
            MEMORY_POINTERS => self.memory_pointers | 0x01,
            SPRITE_BEHIND => self.layout.behind,
            SPRITE_MULTICOLOUR => self.layout.multicolour,
            SPRITE_EXPAND_X => self.layout.expand_x,
            BORDER_COLOUR..=SPRITE_7_COLOUR => {
                self.palette.0[usize::from(register - BORDER_COLOUR)] | 0xf0
            }
            _ => 0xff,
        }
    }

    pub fn write(&mut self, register: u8, value: u8) {
        let sprite = usize::from(register / 2);
        match register {
            SPRITE_0_X..=SPRITE_7_Y if register & 1 == 0 => {
                self.layout.x[sprite] = self.layout.x[sprite] & 0x100 | u16::from(value);
            }
            SPRITE_0_X..=SPRITE_7_Y => self.sprite_y[sprite] = value,
            SPRITE_X_HIGH => {
                for (sprite, x) in self.layout.x.iter_mut().enumerate() {
                    *x = *x & 0xff | u16::from(value >> sprite & 1) << 8;
                }
            }
            CONTROL_1 => self.control_1 = value,
            RASTER => self.raster_compare = value,
            SPRITE_ENABLE => self.sprite_enable = value,
            CONTROL_2 => self.control_2 = value & 0x3f,
            SPRITE_EXPAND_Y => self.sprite_expand_y = value,
            MEMORY_POINTERS => self.memory_pointers = value & 0xfe,
            SPRITE_BEHIND => self.layout.behind = value,
            SPRITE_MULTICOLOUR => self.layout.multicolour = value,
            SPRITE_EXPAND_X => self.layout.expand_x = value,
            BORDER_COLOUR..=SPRITE_7_COLOUR => {
                self.palette.0[usize::from(register - BORDER_COLOUR)] = value & 0x0f;
            }
            _ => {}
        }
    }

    /// The first control register as it reads while the beam is on line `raster`.
    pub fn control_1_on(&self, raster: u16) -> u8 {
        self.control_1 & !RASTER_HIGH | (raster >> 1) as u8 & RASTER_HIGH
    }

    pub fn raster_compare(&self) -> u16 {
        u16::from(self.control_1 & RASTER_HIGH) << 1 | u16::from(self.raster_compare)
    }

    pub fn mode(&self) -> Mode {
        let from_control_1 = self.control_1 & (Mode::BITMAP | Mode::EXTENDED_COLOUR);
        Mode(from_control_1 | self.control_2 & Mode::MULTICOLOUR)
    }

    /// DEN
    pub fn display_enabled(&self) -> bool {
        self.control_1 & DISPLAY_ENABLE != 0
    }

    /// RSEL
    pub fn has_25_rows(&self) -> bool {
        self.control_1 & ROW_SELECT != 0
    }

    /// CSEL
    pub fn has_40_columns(&self) -> bool {
        self.control_2 & COLUMN_SELECT != 0
    }

    pub fn x_scroll(&self) -> u8 {
        self.control_2 & X_SCROLL
    }

    pub fn y_scroll(&self) -> u16 {
        u16::from(self.control_1 & Y_SCROLL)
    }

    pub fn matrix_base(&self) -> u16 {
        u16::from(self.memory_pointers & 0xf0) << 6
    }

    pub fn character_base(&self) -> u16 {
        u16::from(self.memory_pointers & 0x0e) << 10
    }

    pub fn bitmap_base(&self) -> u16 {
        u16::from(self.memory_pointers & 0x08) << 10
    }

    /// The enabled sprites whose Y matches `line`. Only eight bits are compared.
    #[inline]
    pub fn sprites_starting_on(&self, line: u16) -> u8 {
        self.sprite_enable & bytes_equal_to(self.sprite_y, line as u8)
    }

    /// Whether the two make the same bad lines and sprite fetches.
    pub fn has_timing_of(&self, other: &Self) -> bool {
        (self.control_1 ^ other.control_1) & (Y_SCROLL | DISPLAY_ENABLE) == 0
            && self.sprite_enable == other.sprite_enable
            && self.sprite_expand_y == other.sprite_expand_y
            && members(self.sprite_enable).all(|n| self.sprite_y[n] == other.sprite_y[n])
    }
}

mirror! { Mode(_) as chunk::Mode }
mirror! { Palette(_) as chunk::Palette }
mirror! { SpriteLayout as chunk::SpriteLayout { x, behind, multicolour, expand_x } }
mirror! { Registers as chunk::Registers {
    layout, sprite_y, sprite_enable, sprite_expand_y, palette, control_1, control_2, raster_compare,
    memory_pointers,
} }
