//! Conversions to integers, and the operators that work on those or compare.

use std::cmp::Ordering;

use super::Runtime;
use crate::basic::address::LINE_NUMBER;
use crate::basic::costs;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::{self, Fac};
use crate::basic::tokens::token;

/// The outcomes for which a comparison is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation(u8);

impl Relation {
    pub const NEVER: Self = Self(0);

    /// `ordering` is that of the left operand to the right.
    const fn only(ordering: Ordering) -> Self {
        Self(1 << (ordering as i8 + 1))
    }

    pub fn from_token(character: u8) -> Option<Self> {
        match character {
            token::LESS => Some(Self::only(Ordering::Less)),
            token::EQUAL => Some(Self::only(Ordering::Equal)),
            token::GREATER => Some(Self::only(Ordering::Greater)),
            _ => None,
        }
    }

    /// As `DOMASK` holds it, from bit 0 up: greater, equal, less.
    pub fn from_mask(mask: u8) -> Self {
        Self(mask.reverse_bits() >> (u8::BITS - 3))
    }

    /// Either of the two, unless one repeats the other.
    pub fn with(self, other: Self) -> Option<Self> {
        (self.0 & other.0 == 0).then_some(Self(self.0 | other.0))
    }

    #[inline]
    fn holds(self, ordering: Ordering) -> bool {
        self.0 & Self::only(ordering).0 != 0
    }
}

/// The integer that a conversion has left in the low word of an accumulator.
#[inline]
pub fn integer(fac: Fac) -> u16 {
    fac.mantissa() as u16
}

/// An accumulator that stands for the integer `value`.
#[inline]
pub fn holding(value: u16) -> Fac {
    Fac::new(0, value.into(), 0, 0)
}

impl Runtime<'_> {
    #[inline]
    pub fn integer(&self) -> u16 {
        integer(self.fac)
    }

    /// Leaves `value` in place of the mantissa, as `QINT` does.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set_integer(&mut self, value: i32) {
        self.fac = Fac::new(
            self.fac.exponent(),
            value as u32,
            self.fac.sign_byte(),
            self.fac.rounding(),
        );
    }

    #[inline(always)]
    fn word_of(&mut self, fac: Fac) -> Result<i16> {
        Ok(float::to_i16(fac, self.family(), &mut self.cycles)?)
    }

    /// `AYINT`
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn convert_to_integer(&mut self) -> Result<i16> {
        let value = self.word_of(self.fac)?;
        self.set_integer(value.into());
        Ok(value)
    }

    /// `POSINT`
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn convert_to_subscript(&mut self) -> Result {
        ensure(!self.fac.is_negative(), Error::IllegalQuantity)?;
        self.convert_to_integer().map(drop)
    }

    /// `CONINT`
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn convert_to_byte(&mut self) -> Result<u8> {
        self.convert_to_subscript()?;
        u8::try_from(self.integer()).map_err(|_| Error::IllegalQuantity)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn require_address(&self) -> Result {
        ensure(
            !self.fac.is_negative() && self.fac.exponent() <= float::WORD_EXPONENT,
            Error::IllegalQuantity,
        )
    }

    /// `GETADR`, short of setting `LINNUM`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn address(&mut self) -> Result<u16> {
        self.require_address()?;
        let value = float::to_i32(self.fac, &mut self.cycles);
        self.set_integer(value);
        Ok(self.integer())
    }

    /// `GETADR`
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn convert_to_address(&mut self) -> Result<u16> {
        let address = self.address()?;
        self.set_word(LINE_NUMBER, address);
        Ok(address)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn load_integer(&mut self, value: i16) {
        self.fac = float::from_i16(value, &mut self.cycles);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn load_byte(&mut self, value: u8) {
        self.fac = float::from_u8(value, &mut self.cycles);
    }

    /// The accumulator as it is pushed for an operator.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn rounded(&mut self) -> Result<Fac> {
        Ok(float::round(self.fac, &mut self.cycles)?)
    }

    /// The left and the right operand of AND and OR.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn bitwise_operands(&mut self, left: Fac) -> Result<(i16, i16)> {
        self.charge(costs::BITWISE);
        let right = self.word_of(self.fac)?;
        Ok((self.word_of(left.with_rounding(0))?, right))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn invert(&mut self) -> Result {
        let value = self.convert_to_integer()?;
        self.load_integer(!value);
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn compare(&mut self, left: Fac, relation: Relation) {
        let ordering = float::compare_loaded(self.fac, left.reloaded(), &mut self.cycles).reverse();
        self.load_truth(relation, ordering);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn load_truth(&mut self, relation: Relation, ordering: Ordering) {
        // Two calls, so that each folds to a constant.
        self.fac = if relation.holds(ordering) {
            float::from_i8(-1, &mut self.cycles)
        } else {
            float::from_i8(0, &mut self.cycles)
        };
    }
}
