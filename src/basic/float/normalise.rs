//! Shifting a result left until its top bit is set.

use std::hint::select_unpredictable;

use super::fac::{FRACTION_BITS, FRACTION_MASK};
use super::{Fac, Tally, costs};

/// `NORMAL` ($B8D7).
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn normalise(fac: Fac, tally: &mut impl Tally) -> Fac {
    normalise_fraction(fac.exponent(), fac.fraction(), fac.sign_byte(), tally)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn normalise_fraction(
    exponent: u8,
    fraction: u64,
    sign: u8,
    tally: &mut impl Tally,
) -> Fac {
    tally.leave(|left| left.after_normalising(exponent, fraction));
    if fraction >> 8 == 0 {
        // The search gives up after four bytes, so a rounding byte alone counts as zero.
        *tally += costs::NORMALISE_ZERO;
        return Fac::from_fraction(0, fraction << u32::BITS, 0);
    }
    let shift = fraction.leading_zeros() - (u64::BITS - FRACTION_BITS);
    *tally += u32::from(costs::NORMALISE[shift as usize % costs::NORMALISE.len()]);
    if shift >= u32::from(exponent) {
        return Fac::from_fraction(0, fraction << shift, 0);
    }
    Fac::from_fraction(exponent - shift as u8, fraction << shift, sign)
}

/// The same, but quicker for a product or a quotient, which is nearly always within a bit of normal.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn normalise_product(
    exponent: u8,
    fraction: u64,
    sign: u8,
    tally: &mut impl Tally,
) -> Fac {
    tally.leave(|left| left.note_product(fraction));
    if fraction >> (FRACTION_BITS - 2) == 0 || exponent <= 1 {
        std::hint::cold_path();
        return normalise_fraction(exponent, fraction, sign, tally);
    }
    tally.leave(|left| left.after_normalising(exponent, fraction));
    let short = fraction >> (FRACTION_BITS - 1) == 0;
    *tally += u32::from(costs::NORMALISE[usize::from(short)]);
    let fraction = select_unpredictable(short, fraction << 1, fraction);
    Fac::from_fraction(exponent - u8::from(short), fraction, sign)
}

/// `FADFLT` ($B8D2): normalises a mantissa that is in two's complement if `negative` (carry clear).
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn normalise_signed(fac: Fac, negative: bool, tally: &mut impl Tally) -> Fac {
    if negative {
        *tally += costs::NORMALISE_NEGATIVE;
        let magnitude = complement(fac.fraction(), tally);
        normalise_fraction(fac.exponent(), magnitude, !fac.sign_byte(), tally)
    } else {
        *tally += costs::NORMALISE_POSITIVE;
        normalise(fac, tally)
    }
}

/// The two's complement of a mantissa with its rounding byte.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn complement(fraction: u64, tally: &mut impl Tally) -> u64 {
    let negated = fraction.wrapping_neg() & FRACTION_MASK;
    *tally += costs::complement(negated);
    negated
}
