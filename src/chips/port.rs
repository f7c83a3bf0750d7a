//! The eight-bit ports that the CIA, the VIA and the PIA all have two of.

use crate::snapshot::chunks::cia as chunk;
use crate::snapshot::mirror;

/// The levels on the port lines, once everything wired to them has had its say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pins {
    pub a: u8,
    pub b: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Port {
    pub data: u8,
    pub direction: u8,
}

impl Port {
    /// Inputs are pulled up.
    #[inline]
    pub fn levels(self) -> u8 {
        self.data | !self.direction
    }

    /// What a read finds where outputs are buffered, so that nothing outside can pull them down.
    #[inline]
    pub fn buffered(self, pins: u8) -> u8 {
        self.data & self.direction | pins & !self.direction
    }
}

mirror! { Port as chunk::Port { data, direction } }
