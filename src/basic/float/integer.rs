//! Conversions to and from integers, and INT.

use super::constants::{MINUS_32768, PET_MINUS_32768};
use super::fac::{BYTE_EXPONENT, FRACTION_BITS, LONG_EXPONENT, WORD_EXPONENT};
use super::normalise::complement;
use super::{Fac, FloatError, Result, Tally, compare, costs, leftovers, normalise_signed, sign};
use crate::basic::address::{SEARCH_CHARACTER, VALUE_TYPE};
use crate::model::Family;

/// `FLOATB` ($BC4F): the number with this exponent and mantissa, which is in two's complement if
/// `negative` (carry clear). `FLOATC` ($BC49) is the same with the low word cleared, in 8 more cycles.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn float_bits(exponent: u8, mantissa: u32, negative: bool, tally: &mut impl Tally) -> Fac {
    *tally += costs::FLOAT_BITS;
    normalise_signed(Fac::new(exponent, mantissa, 0, 0), negative, tally)
}

/// `FLOAT` ($BC3C).
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn from_i8(value: i8, tally: &mut impl Tally) -> Fac {
    *tally += costs::FROM_I8;
    float_bits(BYTE_EXPONENT, (value as u32) << 24, value < 0, tally)
}

/// `SGN` ($BC39): -1, 0 or 1.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn sgn(fac: Fac, tally: &mut impl Tally) -> Fac {
    *tally += costs::CALL;
    from_i8(sign(fac, tally) as i8, tally)
}

/// `GIVAYF` ($B391).
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn from_i16(value: i16, tally: &mut impl Tally) -> Fac {
    *tally += costs::FROM_I16;
    tally.leave(|left| left.set(VALUE_TYPE, 0));
    float_bits(WORD_EXPONENT, (value as u32) << 16, value < 0, tally)
}

/// `SNGFLT` ($B3A2).
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn from_u8(value: u8, tally: &mut impl Tally) -> Fac {
    *tally += costs::FROM_U8;
    from_i16(value.into(), tally)
}

/// `QINT` ($BC9B): rounds down, to what the mantissa's bytes then hold. From 2^31 up, every bit is
/// shifted out, which leaves 0 or -1.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn to_i32(fac: Fac, tally: &mut impl Tally) -> i32 {
    tally.leave(|left| left.after_truncating(fac));
    if fac.is_zero() {
        *tally += costs::TO_I32_ZERO;
        return 0;
    }
    let distance = LONG_EXPONENT.wrapping_sub(fac.exponent());
    if fac.is_negative() {
        let shift = u32::from(distance.wrapping_sub(1)).min(FRACTION_BITS) + 1 + 8;
        *tally += u32::from(costs::TO_I32_NEGATIVE[usize::from(distance)]);
        let negated = complement(fac.fraction(), tally) as i64 | -1 << FRACTION_BITS;
        (negated >> shift) as i32
    } else {
        *tally += u32::from(costs::TO_I32_POSITIVE[usize::from(distance)]);
        match distance {
            1..32 => (fac.mantissa() >> distance) as i32,
            _ => 0,
        }
    }
}

/// The accumulator as `QINT` leaves it, with the integer in place of the mantissa.
pub fn truncate(fac: Fac, tally: &mut impl Tally) -> Fac {
    let (integer, rounding) = (
        to_i32(fac, tally),
        leftovers::rounding_after_truncating(fac),
    );
    Fac::new(fac.exponent(), integer as u32, fac.sign_byte(), rounding)
}

/// `AYINT` ($B1BF): rounds down, if the number is -32768 or lies between that and 32768.
/// The PET misses -32768 itself.
#[inline(always)]
pub fn to_i16(fac: Fac, family: Family, tally: &mut impl Tally) -> Result<i16> {
    *tally += costs::TO_I16;
    tally.leave(|left| left.compare(fac.exponent(), WORD_EXPONENT));
    if fac.exponent() >= WORD_EXPONENT {
        *tally += costs::TO_I16_LIMIT;
        let least = match family {
            Family::Pet => &PET_MINUS_32768,
            _ => &MINUS_32768.packed,
        };
        if compare(fac, least, tally).is_ne() {
            return Err(FloatError::IllegalQuantity);
        }
    }
    Ok(to_i32(fac, tally) as i16)
}

/// `INT` ($BCCC): rounds down, with no regard to the rounding byte of a positive number.
#[inline]
pub fn int(fac: Fac, tally: &mut impl Tally) -> Fac {
    int_with_low_byte(fac, tally).0
}

/// INT, and the lowest byte of the integer (`INTEGR`), which is taken to be 0 from 2^31 up.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn int_with_low_byte(fac: Fac, tally: &mut impl Tally) -> (Fac, u8) {
    if fac.exponent() >= LONG_EXPONENT {
        *tally += costs::INT_ALREADY;
        tally.leave(|left| left.compare(fac.exponent(), LONG_EXPONENT));
        return (fac, 0);
    }
    *tally += costs::INT;
    let integer = to_i32(fac, tally);
    tally.leave(|left| left.set(SEARCH_CHARACTER, integer as u8));
    let whole = Fac::new(LONG_EXPONENT, integer as u32, 0, 0);
    (
        normalise_signed(whole, fac.is_negative(), tally),
        integer as u8,
    )
}
