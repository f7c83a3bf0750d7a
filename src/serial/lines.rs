//! The three wires of the bus. Each is high unless somebody pulls it.

use std::ops::{BitOr, Sub};

/// Those that are pulled low.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lines(u8);

impl Lines {
    pub const NONE: Self = Self(0);
    pub const ATN: Self = Self(1);
    pub const CLOCK: Self = Self(2);
    pub const DATA: Self = Self(4);

    #[inline]
    pub fn has(self, line: Self) -> bool {
        self.0 & line.0 != 0
    }

    /// These, or else none.
    #[inline]
    pub fn when(self, is_pulled: bool) -> Self {
        Self(self.0 * u8::from(is_pulled))
    }

    /// `bit` if `line` is among them.
    #[inline]
    pub fn bit(self, line: Self, bit: u8) -> u8 {
        bit * u8::from(self.has(line))
    }
}

impl BitOr for Lines {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Lines {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

crate::snapshot::mirror! { Lines(_) as crate::snapshot::chunks::processor::Lines }
