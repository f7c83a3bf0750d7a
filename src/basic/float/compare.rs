//! Signs and comparison.

use std::cmp::Ordering;

use super::{Fac, Packed, Tally, costs};

/// `SIGN` ($BC2B): how `fac` compares with zero. As `i8`, the result is what A holds.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn sign(fac: Fac, tally: &mut impl Tally) -> Ordering {
    if fac.is_zero() {
        *tally += costs::SIGN_ZERO;
        tally.leave(|left| left.load_a(0));
        return Ordering::Equal;
    }
    *tally += costs::SIGN;
    verdict(fac.is_negative(), tally)
}

/// `ABS` ($BC58).
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn abs(fac: Fac, tally: &mut impl Tally) -> Fac {
    *tally += costs::ABS;
    tally.leave(|left| left.after_shifting_right(fac.sign_byte()));
    fac.with_sign_byte(fac.sign_byte() >> 1)
}

/// `NEGOP` ($BFB4): `-fac`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn negate(fac: Fac, tally: &mut impl Tally) -> Fac {
    if fac.is_zero() {
        *tally += costs::NEGATE_ZERO;
        tally.leave(|left| left.load_a(0));
        return fac;
    }
    *tally += costs::NEGATE;
    tally.leave(|left| left.load_a(!fac.sign_byte()));
    fac.with_sign_flipped()
}

/// `FCOMP` ($BC5B): how `fac` compares with `packed`. As `i8`, the result is what A holds.
///
/// The rounding byte counts towards the last byte of the mantissa, but carries no further.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn compare(fac: Fac, packed: &Packed, tally: &mut impl Tally) -> Ordering {
    compare_loaded(fac, Fac::from_packed(packed), tally)
}

/// The same for a stored number that has been read already.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn compare_loaded(fac: Fac, other: Fac, tally: &mut impl Tally) -> Ordering {
    tally.leave(|left| left.after_comparing(fac, other));
    if other.is_zero() {
        *tally += costs::COMPARE_WITH_ZERO;
        return sign(fac, tally);
    }
    if fac.is_negative() != other.is_negative() {
        *tally += costs::COMPARE_SIGNS;
        return verdict(fac.is_negative(), tally);
    }
    let (ours, theirs) = (fac.leading_bytes(), other.leading_bytes());
    let larger = if ours == theirs {
        let last = u16::from(fac.mantissa() as u8) + u16::from(fac.rounding() >> 7);
        if last as u8 == other.mantissa() as u8 {
            *tally += costs::COMPARE_EQUAL;
            return Ordering::Equal;
        }
        *tally += costs::COMPARE_LAST_BYTE;
        last > u16::from(other.mantissa() as u8)
    } else {
        *tally += costs::COMPARE_BYTES[(ours ^ theirs).leading_zeros() as usize / 8];
        ours > theirs
    };
    *tally += u32::from(!larger) * costs::COMPARE_SMALLER;
    verdict(larger == fac.is_negative(), tally)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn verdict(less: bool, tally: &mut impl Tally) -> Ordering {
    *tally += u32::from(!less) * costs::VERDICT_GREATER;
    tally.leave(|left| left.after_verdict(less));
    if less {
        Ordering::Less
    } else {
        Ordering::Greater
    }
}
