//! The moves between memory and the accumulators, and the rounding that goes with them.

use super::fac::TOP_BIT;
use super::{Fac, FloatError, Packed, Result, Tally, costs};

/// `MOVFM` ($BBA2): loads a stored number.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn unpack(packed: &Packed, tally: &mut impl Tally) -> Fac {
    loaded(Fac::from_packed(packed), tally)
}

/// The same for a number that has been read already.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn loaded(fac: Fac, tally: &mut impl Tally) -> Fac {
    *tally += costs::UNPACK;
    tally.leave(|left| left.after_moving(fac.exponent()));
    fac
}

/// `CONUPK` ($BA8C), with the call to it: loads the left operand for `fac`.
#[inline(always)]
pub fn load_arg(packed: &Packed, fac: Fac, tally: &mut impl Tally) -> Fac {
    let arg = Fac::from_packed(packed);
    *tally += costs::LOAD_ARG;
    tally.leave(|left| left.after_loading_arg(arg, fac));
    arg
}

/// `MOVMF` ($BBD4): rounds, and gives the stored form.
#[inline]
pub fn pack(fac: Fac, tally: &mut impl Tally) -> Result<Packed> {
    Ok(store(fac, tally)?.to_packed())
}

/// What `MOVMF` leaves in the accumulator.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn store(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::PACK;
    let stored = round(fac, tally)?.with_rounding(0);
    tally.leave(|left| left.after_moving(stored.exponent()));
    Ok(stored)
}

/// `MOVFA` ($BBFC).
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn copy_from_arg(arg: Fac, tally: &mut impl Tally) -> Fac {
    *tally += costs::COPY_FROM_ARG;
    tally.leave(|left| left.after_copying(arg));
    arg.with_rounding(0)
}

/// `MOVAF` ($BC0C): rounds, and gives what both accumulators then hold.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn copy_to_arg(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::COPY_TO_ARG;
    let copy = round(fac, tally)?.with_rounding(0);
    tally.leave(|left| left.after_copying(copy));
    Ok(copy)
}

/// `ROUND` ($BC1B): shifts the top bit out of the rounding byte and adds it to the mantissa.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn round(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    tally.leave(|left| left.after_rounding(fac));
    if fac.is_zero() {
        *tally += costs::ROUND_ZERO;
        return Ok(fac);
    }
    if fac.rounding() == 0 {
        *tally += costs::ROUND_DOWN;
        return Ok(fac);
    }
    let up = fac.rounding() >> 7;
    let shifted = fac.with_rounding(fac.rounding() << 1);
    if up & u8::from(fac.mantissa() as u8 == u8::MAX) != 0 {
        std::hint::cold_path();
        *tally += costs::ROUND_UP;
        return increment(shifted, tally);
    }
    // Whether to round up is a coin toss, so the usual case has no branch on it.
    const EXTRA: u32 = costs::ROUND_UP + costs::INCREMENT - costs::ROUND_DOWN;
    *tally += costs::ROUND_DOWN + u32::from(up) * EXTRA;
    Ok(shifted.with_last_place_raised(up))
}

/// Adds one to the last place of the mantissa.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn increment(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    let (mantissa, wrapped) = fac.mantissa().overflowing_add(1);
    *tally += costs::INCREMENT + costs::ripple(mantissa);
    if !wrapped {
        return Ok(Fac::new(
            fac.exponent(),
            mantissa,
            fac.sign_byte(),
            fac.rounding(),
        ));
    }
    *tally += costs::INCREMENT_WRAP;
    let exponent = fac.exponent().checked_add(1).ok_or(FloatError::Overflow)?;
    Ok(Fac::new(
        exponent,
        TOP_BIT,
        fac.sign_byte(),
        fac.rounding() >> 1,
    ))
}
