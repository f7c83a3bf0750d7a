//! The bytes of the drive's ROM. The built-in one is made as the computer's is: a little 6502 code, and
//! a JAM opcode wherever `rom` has a trap, or nothing is provided.

use std::sync::{Arc, LazyLock};

use crate::cpu::Opcode;
use crate::cpu::asm::assemble;
use crate::media::gcr;
use crate::snapshot::chunks::processor as chunk;
use crate::snapshot::mirror;

pub const ROM_LEN: usize = 0x4000;
pub(super) const START: u16 = 0xc000;
/// BGTAB, the table of GCR's codes.
const CODES: u16 = 0xf77f;
/// GCRHI and GCRLO, which lead back.
const HIGH_NIBBLES: u16 = 0xf8a0;
const LOW_NIBBLES: u16 = 0xf8c0;

#[derive(Clone, PartialEq, Eq)]
pub struct Rom {
    bytes: [u8; ROM_LEN],
    /// Whether it is the user's image, and so has no traps.
    pub(super) is_original: bool,
}

impl Rom {
    pub fn original(bytes: [u8; ROM_LEN]) -> Self {
        Self {
            bytes,
            is_original: true,
        }
    }

    pub(super) fn built_in() -> &'static Arc<Self> {
        static ROM: LazyLock<Arc<Rom>> = LazyLock::new(|| Arc::new(Rom::build()));
        &ROM
    }

    fn build() -> Self {
        let code = assemble(include_str!("../../roms-free/dos1541.s"))
            .unwrap_or_else(|error| panic!("the drive's firmware does not assemble: {error}"));
        let nibbles = |shift: u32| {
            let nibble = move |code| gcr::nibble_of(code).map_or(u8::MAX, |nibble| nibble << shift);
            Vec::from_iter((0..32).map(nibble))
        };
        let tables = [
            (CODES, gcr::CODES.into()),
            (HIGH_NIBBLES, nibbles(4)),
            (LOW_NIBBLES, nibbles(0)),
        ];
        let segments = code
            .segments
            .into_iter()
            .map(|segment| (segment.address, segment.bytes));
        let mut bytes = [Opcode::JAM; ROM_LEN];
        for (address, part) in segments.chain(tables) {
            bytes[usize::from(address - START)..][..part.len()].copy_from_slice(&part);
        }
        Self {
            bytes,
            is_original: false,
        }
    }

    /// Whether the original has something at `address`, and this has a trap or nothing.
    #[inline]
    pub(super) fn is_hollow(&self, address: u16) -> bool {
        !self.is_original
            && self.byte(address) == Opcode::JAM
            && !(HIGH_NIBBLES..LOW_NIBBLES + 32).contains(&address)
    }

    #[inline(always)]
    pub(super) fn byte(&self, address: u16) -> u8 {
        self.bytes[usize::from(address) % ROM_LEN]
    }
}

impl std::fmt::Debug for Rom {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Rom").finish_non_exhaustive()
    }
}

mirror! { Rom as chunk::Rom { bytes, is_original } }
