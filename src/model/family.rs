//! The three kinds of machine.

use std::ops::RangeInclusive;

/// The models that have the same chips and the same addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    C64,
    Vic20,
    Pet,
}

impl Family {
    /// The addresses of its ROMs.
    #[inline]
    pub(crate) fn roms(self) -> [RangeInclusive<u16>; 2] {
        match self {
            Self::C64 => [0xa000..=0xbfff, 0xe000..=0xffff],
            Self::Vic20 => [0xc000..=0xdfff, 0xe000..=0xffff],
            Self::Pet => [0xb000..=0xe7ff, 0xf000..=0xffff],
        }
    }
}
