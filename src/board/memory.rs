//! The memory chips.

use std::sync::Arc;

use super::Cartridge;
use crate::model::Family;

/// The cells of colour RAM.
pub(super) const COLOURS: usize = 0x400;

/// The images of a machine's ROM chips.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roms {
    /// From [`START`](Self::START) to the end of memory, each at its address. The CPU never sees
    /// what lies between them.
    pub code: [u8; Self::LEN],
    /// A PET's fills the first half.
    pub chargen: [u8; 0x1000],
}

impl Roms {
    pub const START: u16 = 0xa000;
    pub const LEN: usize = 0x6000;

    /// Lays out `images`, each at its address, where they must fit.
    pub fn new(images: &[(u16, &[u8])], chargen: &[u8]) -> Self {
        let mut roms = Self {
            code: [0; _],
            chargen: [0; _],
        };
        for &(address, image) in images {
            roms.code[usize::from(address - Self::START)..][..image.len()].copy_from_slice(image);
        }
        roms.chargen[..chargen.len()].copy_from_slice(chargen);
        roms
    }

    /// The bytes from `address` to the end of memory; none if that is below the ROMs.
    #[inline]
    pub fn from(&self, address: u16) -> &[u8] {
        let offset = usize::from(address.wrapping_sub(Self::START));
        self.code.get(offset..).unwrap_or_default()
    }

    /// The byte at `address`, or zero.
    #[inline]
    pub fn byte(&self, address: u16) -> u8 {
        self.from(address).first().copied().unwrap_or_default()
    }
}

/// Bytes on the heap, which are copied without passing through the stack.
pub(super) struct Ram<const SIZE: usize>(pub Box<[u8; SIZE]>);

impl<const SIZE: usize> Ram<SIZE> {
    /// `SIZE` bytes, of which `pattern` gives a divisor.
    fn repeating(pattern: &[u8]) -> Self {
        let bytes = pattern.repeat(SIZE / pattern.len());
        Self(bytes.try_into().expect("the pattern divides the size"))
    }
}

impl<const SIZE: usize> Clone for Ram<SIZE> {
    fn clone(&self) -> Self {
        Self::repeating(self.0.as_slice())
    }
}

const STRIPES: [[u8; 64]; 2] = [[0x00; 64], [0xff; 64]];
const BLOCK_SIZE: usize = 0x1000;
/// Static RAM mostly wakes up in these two by turns, and some cartridges count on it.
const STATIC_RAM: [u8; 2] = [0xff, 0x00];

/// A C64's DRAM wakes up in stripes of zeros and ones, with a few strays. Which cells stray differs
/// from chip to chip; here they are the first and the last of each block. With none, some copy
/// protections take the memory for cleared, and the VIC's idle fetches show ones.
fn c64_block() -> Vec<u8> {
    let mut block = STRIPES
        .as_flattened()
        .repeat(BLOCK_SIZE / size_of_val(&STRIPES));
    for stray in [0, BLOCK_SIZE - 1] {
        block[stray] = !block[stray];
    }
    block
}

/// A PET's has narrower stripes, which are opposite in its two banks. RND's seed is partly theirs.
fn pet_banks() -> Vec<u8> {
    const BANK_SIZE: usize = 0x4000;
    let stripes = [0x00, 0x00, 0xff, 0xff, 0xff, 0xff, 0x00, 0x00_u8];
    let banks = [stripes, stripes.map(|byte| !byte)];
    banks
        .map(|bank| bank.repeat(BANK_SIZE / bank.len()))
        .concat()
}

#[derive(Clone)]
pub(super) struct Memory {
    pub ram: Ram<0x10000>,
    /// Four bits each.
    pub colours: Ram<COLOURS>,
    pub roms: Arc<Roms>,
    pub cartridge: Option<Box<Cartridge>>,
    /// What the VIC sees of it, which changes only when the VIC has caught up.
    pub ultimax: Option<Box<[u8; 0x1000]>>,
}

impl Memory {
    pub fn new(family: Family, roms: Arc<Roms>) -> Self {
        let block = match family {
            Family::Vic20 => STATIC_RAM.to_vec(),
            Family::C64 => c64_block(),
            Family::Pet => pet_banks(),
        };
        Self {
            ram: Ram::repeating(&block),
            colours: Ram::repeating(&[0]),
            roms,
            cartridge: None,
            ultimax: None,
        }
    }

    /// Indexes wrap at the end of colour RAM.
    #[inline]
    pub fn colour(&self, index: usize) -> u8 {
        self.colours.0[index % COLOURS]
    }
}
