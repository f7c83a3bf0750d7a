//! Signs and comparison.

use std::cmp::Ordering;

use super::{Fac, Packed, costs, from_i8};

/// `SIGN` ($BC2B): how `fac` compares with zero. As `i8`, the result is what A holds.
#[inline]
pub fn sign(fac: Fac, cycles: &mut u32) -> Ordering {
    if fac.is_zero() {
        *cycles += costs::SIGN_ZERO;
        return Ordering::Equal;
    }
    *cycles += costs::SIGN;
    verdict(fac.is_negative(), cycles)
}

/// `SGN` ($BC39): -1, 0 or 1.
#[inline]
pub fn sgn(fac: Fac, cycles: &mut u32) -> Fac {
    *cycles += costs::CALL;
    from_i8(sign(fac, cycles) as i8, cycles)
}

/// `ABS` ($BC58).
#[inline]
pub fn abs(fac: Fac, cycles: &mut u32) -> Fac {
    *cycles += costs::ABS;
    fac.with_sign_byte(fac.sign_byte() >> 1)
}

/// `NEGOP` ($BFB4): `-fac`.
#[inline]
pub fn negate(fac: Fac, cycles: &mut u32) -> Fac {
    if fac.is_zero() {
        *cycles += costs::NEGATE_ZERO;
        return fac;
    }
    *cycles += costs::NEGATE;
    fac.with_sign_flipped()
}

/// `FCOMP` ($BC5B): how `fac` compares with `packed`. As `i8`, the result is what A holds.
///
/// The rounding byte counts towards the last byte of the mantissa, but carries no further.
#[inline]
pub fn compare(fac: Fac, packed: &Packed, cycles: &mut u32) -> Ordering {
    let other = Fac::from_packed(packed);
    if other.is_zero() {
        *cycles += costs::COMPARE_WITH_ZERO;
        return sign(fac, cycles);
    }
    if fac.is_negative() != other.is_negative() {
        *cycles += costs::COMPARE_SIGNS;
        return verdict(fac.is_negative(), cycles);
    }
    let (ours, theirs) = (fac.leading_bytes(), other.leading_bytes());
    let larger = if ours == theirs {
        let last = u16::from(fac.mantissa() as u8) + u16::from(fac.rounding() >> 7);
        if last as u8 == other.mantissa() as u8 {
            *cycles += costs::COMPARE_EQUAL;
            return Ordering::Equal;
        }
        *cycles += costs::COMPARE_LAST_BYTE;
        last > u16::from(other.mantissa() as u8)
    } else {
        *cycles += costs::COMPARE_BYTES[(ours ^ theirs).leading_zeros() as usize / 8];
        ours > theirs
    };
    *cycles += u32::from(!larger) * costs::COMPARE_SMALLER;
    verdict(larger == fac.is_negative(), cycles)
}

#[inline]
fn verdict(less: bool, cycles: &mut u32) -> Ordering {
    *cycles += u32::from(!less) * costs::VERDICT_GREATER;
    if less {
        Ordering::Less
    } else {
        Ordering::Greater
    }
}
