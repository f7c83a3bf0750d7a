//! The 16 KB that the chip can address.

use std::ops::RangeInclusive;

use super::standard::Beam;

/// The chip's view of memory, lent to it for the length of a call.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    /// The address space in four parts of 4 KB, each RAM or character ROM.
    pub quarters: [&'a [u8; 0x1000]; 4],
    /// Which of the four parts are ROM, one bit each.
    pub rom_quarters: u8,
    /// Colour RAM, which has four data lines of its own.
    pub colours: &'a [u8; MATRIX_SIZE],
}

/// The bytes of a video matrix, its sprite pointers included.
pub const MATRIX_SIZE: usize = 0x400;

pub(super) const CHARACTER_SET_SIZE: usize = 0x800;

/// Where the sprite pointers are in the video matrix.
pub(super) const SPRITE_POINTERS: u16 = 0x3f8;

/// What the chip reads in a cycle for which it has no use.
pub(super) const IDLE_ADDRESS: u16 = 0x3fff;

/// Extended colour mode holds address lines 9 and 10 low.
pub(super) const EXTENDED_COLOUR_MASK: u16 = 0x39ff;

/// What a fetch gets when nothing drives the bus.
pub(super) const FLOATING_BUS: u8 = 0xff;

/// Five cycles of each line refresh the DRAM, from the top of this page down.
const REFRESH_CYCLES: RangeInclusive<u8> = 11..=15;
const REFRESH_PAGE: u16 = 0x3f00;

const SPRITE_BLOCK: usize = 64;

impl Memory<'_> {
    #[inline]
    pub(super) fn read(&self, address: u16) -> u8 {
        self.quarters[usize::from(address >> 12 & 3)][usize::from(address & 0xfff)]
    }

    /// The read of a cycle that fetches neither a pattern nor a sprite.
    #[inline]
    pub(super) fn read_unused(&self, Beam { line, cycle }: Beam) -> u8 {
        if !REFRESH_CYCLES.contains(&cycle) {
            return self.read(IDLE_ADDRESS);
        }
        let count = line * 5 + u16::from(cycle - REFRESH_CYCLES.start());
        self.read(REFRESH_PAGE | !count & 0xff)
    }

    pub(super) fn is_rom(&self, address: u16) -> bool {
        self.rom_quarters >> (address >> 12 & 3) & 1 != 0
    }

    /// The video matrix that starts at `base`.
    #[inline]
    pub(super) fn matrix(&self, base: u16) -> &[u8] {
        &self.quarters[usize::from(base >> 12 & 3)][usize::from(base & 0xc00)..][..MATRIX_SIZE]
    }

    /// The character set that starts at `base`.
    #[inline(always)]
    pub(super) fn characters(&self, base: u16) -> &[u8; CHARACTER_SET_SIZE] {
        &self.quarters[usize::from(base >> 12 & 3)].as_chunks().0[usize::from(base >> 11 & 1)]
    }

    #[inline]
    pub(super) fn sprite_pointer(&self, matrix_base: u16, sprite: usize) -> u8 {
        self.read(matrix_base | SPRITE_POINTERS | sprite as u16)
    }

    #[inline(always)]
    pub(super) fn sprite_pointers(&self, matrix_base: u16) -> [u8; 8] {
        let (groups, _) = self.matrix(matrix_base).as_chunks();
        groups[usize::from(SPRITE_POINTERS) / 8]
    }

    /// The three bytes from `counter` on, which wraps in the sprite's block.
    #[inline(always)]
    pub(super) fn sprite_row(&self, pointer: u8, counter: u8) -> [u8; 3] {
        let (blocks, _) = self.quarters[usize::from(pointer >> 6)].as_chunks::<SPRITE_BLOCK>();
        let block = &blocks[usize::from(pointer) % blocks.len()];
        let byte = |offset| block[(usize::from(counter) + offset) % SPRITE_BLOCK];
        [byte(0), byte(1), byte(2)]
    }
}
