//! Shifting a result left until its top bit is set.

use std::hint::select_unpredictable;

use super::fac::{FRACTION_BITS, FRACTION_MASK};
use super::{Fac, costs};

/// `NORMAL` ($B8D7).
#[inline]
pub fn normalise(fac: Fac, cycles: &mut u32) -> Fac {
    normalise_fraction(fac.exponent(), fac.fraction(), fac.sign_byte(), cycles)
}

#[inline]
pub(super) fn normalise_fraction(exponent: u8, fraction: u64, sign: u8, cycles: &mut u32) -> Fac {
    if fraction >> 8 == 0 {
        // The search gives up after four bytes, so a rounding byte alone counts as zero.
        *cycles += costs::NORMALISE_ZERO;
        return Fac::from_fraction(0, fraction << u32::BITS, 0);
    }
    let shift = fraction.leading_zeros() - (u64::BITS - FRACTION_BITS);
    *cycles += u32::from(costs::NORMALISE[shift as usize % costs::NORMALISE.len()]);
    if shift >= u32::from(exponent) {
        return Fac::from_fraction(0, fraction << shift, 0);
    }
    Fac::from_fraction(exponent - shift as u8, fraction << shift, sign)
}

/// The same, but quicker for a product or a quotient, which is nearly always within a bit of normal.
#[inline]
pub(super) fn normalise_product(exponent: u8, fraction: u64, sign: u8, cycles: &mut u32) -> Fac {
    if fraction >> (FRACTION_BITS - 2) == 0 || exponent <= 1 {
        std::hint::cold_path();
        return normalise_fraction(exponent, fraction, sign, cycles);
    }
    let short = fraction >> (FRACTION_BITS - 1) == 0;
    *cycles += u32::from(costs::NORMALISE[usize::from(short)]);
    let fraction = select_unpredictable(short, fraction << 1, fraction);
    Fac::from_fraction(exponent - u8::from(short), fraction, sign)
}

/// `FADFLT` ($B8D2): normalises a mantissa that is in two's complement if `negative` (carry clear).
#[inline]
pub fn normalise_signed(fac: Fac, negative: bool, cycles: &mut u32) -> Fac {
    if negative {
        *cycles += costs::NORMALISE_NEGATIVE;
        let magnitude = complement(fac.fraction(), cycles);
        normalise_fraction(fac.exponent(), magnitude, !fac.sign_byte(), cycles)
    } else {
        *cycles += costs::NORMALISE_POSITIVE;
        normalise(fac, cycles)
    }
}

/// The two's complement of a mantissa with its rounding byte.
#[inline]
pub(super) fn complement(fraction: u64, cycles: &mut u32) -> u64 {
    let negated = fraction.wrapping_neg() & FRACTION_MASK;
    *cycles += costs::complement(negated);
    negated
}
