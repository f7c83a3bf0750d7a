//! A variable or a routine of the firmware, at each machine's address for it.

use std::hint::cold_path;
use std::ops::{Add, Sub};

use super::Family;
use super::maps::{self, look_up};

/// The end of the firmware's variables.
const VARIABLES_END: u16 = 0x0400;
/// A variable that a machine lacks is kept this much higher, where its processor finds no RAM.
const HIDDEN_VARIABLES: u16 = 0xa000;
/// Stands for a routine that a machine lacks. No firmware provides anything here.
pub const NOWHERE: u16 = 0xfff8;

/// An address, or a [`Place`] that has one on each machine.
pub trait Address: Copy {
    fn on(self, family: Family) -> u16;
}

impl Address for u16 {
    #[inline(always)]
    fn on(self, _: Family) -> u16 {
        self
    }
}

/// A place goes by the C64's address. The tables in `maps` have the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    c64: u16,
    vic20: u16,
    pet: u16,
}

impl Place {
    /// What the C64 has at `address`. This searches, so make it a constant.
    pub const fn of(address: u16) -> Self {
        Self {
            c64: address,
            vic20: Self::address(address, Family::Vic20),
            pet: Self::address(address, Family::Pet),
        }
    }

    /// [`of`](Self::of) for each of `addresses`.
    pub const fn all<const N: usize>(addresses: [u16; N]) -> [Self; N] {
        let (mut places, mut index) = ([Self::of(0); N], 0);
        while index < N {
            places[index] = Self::of(addresses[index]);
            index += 1;
        }
        places
    }

    /// Where a machine has what the C64 has at `address`, if it has that at all.
    pub const fn find(address: u16, family: Family) -> Option<u16> {
        let [basic, kernal] = match family {
            Family::C64 => return Some(address),
            Family::Vic20 => [maps::VIC20_BASIC, maps::VIC20_KERNAL],
            Family::Pet => [maps::PET_BASIC, maps::PET_KERNAL],
        };
        match look_up(basic, address) {
            None => look_up(kernal, address),
            found => found,
        }
    }

    /// The same as `Place::of(address).on(family)`, with no search for the other machines.
    pub const fn address(address: u16, family: Family) -> u16 {
        match Self::find(address, family) {
            Some(found) => found,
            None if address < VARIABLES_END => HIDDEN_VARIABLES + address,
            None => NOWHERE,
        }
    }

    /// The address by which it goes.
    pub const fn c64(self) -> u16 {
        self.c64
    }

    /// The PET's address, for lists of constants.
    pub const fn pet(self) -> u16 {
        self.pet
    }

    #[inline(always)]
    const fn offset(self, bytes: u16) -> Self {
        Self {
            c64: self.c64.wrapping_add(bytes),
            vic20: self.vic20.wrapping_add(bytes),
            pet: self.pet.wrapping_add(bytes),
        }
    }
}

impl Address for Place {
    #[inline(always)]
    fn on(self, family: Family) -> u16 {
        // A branch is foreseen, where a choice of values would hold up each store.
        match family {
            Family::Pet => {
                cold_path();
                self.pet
            }
            Family::Vic20 if self.vic20 != self.c64 => {
                cold_path();
                self.vic20
            }
            _ => self.c64,
        }
    }
}

impl Add<u16> for Place {
    type Output = Self;

    #[inline(always)]
    fn add(self, bytes: u16) -> Self {
        self.offset(bytes)
    }
}

impl Sub<u16> for Place {
    type Output = Self;

    #[inline(always)]
    fn sub(self, bytes: u16) -> Self {
        self.offset(bytes.wrapping_neg())
    }
}
