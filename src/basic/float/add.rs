//! Addition and subtraction, and what is built from them alone.

use std::hint::select_unpredictable;

use super::constants::HALF;
use super::fac::{FRACTION_BITS, FRACTION_MASK};
use super::{
    Fac, FloatError, Packed, Result, Tally, copy_from_arg, copy_to_arg, costs, from_i8, load_arg,
    normalise_signed,
};

/// `FADDT` ($B86A): `arg + fac`.
#[inline(always)]
pub fn add(arg: Fac, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    let arg = arg.with_rounding(0);
    if fac.is_zero() {
        *tally += costs::ADD_TO_ZERO;
        return Ok(copy_from_arg(arg, tally));
    }
    add_to_nonzero(arg, fac, tally)
}

/// The same from $B86F, where even an exponent of 0 in `fac` counts as any other.
#[inline(always)]
pub fn add_to_nonzero(arg: Fac, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    tally.leave(|left| left.before_adding(arg, fac));
    if arg.is_zero() {
        *tally += costs::ADD_ZERO;
        return Ok(fac);
    }
    *tally += costs::ADD;
    add_nonzero(arg, fac, tally)
}

/// The same from $B877, for two numbers that are not zero.
#[inline(always)]
pub fn add_nonzero(arg: Fac, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    let arg_leads = arg.exponent() > fac.exponent();
    let (large, small) = select_unpredictable(arg_leads, (arg, fac), (fac, arg));
    let distance = large.exponent() - small.exponent();
    let aligned = small.fraction() >> u32::from(distance).min(FRACTION_BITS);
    *tally += u32::from(costs::ALIGN[usize::from(distance)]);
    *tally += u32::from(arg_leads) * costs::ALIGN_FAC;
    tally.leave(|left| left.after_aligning(arg, fac, aligned));

    if arg.is_negative() != fac.is_negative() {
        *tally += costs::DIFFERENCE + u32::from(arg_leads) * costs::DIFFERENCE_FROM_ARG;
        let (difference, negative) = large.fraction().overflowing_sub(aligned);
        let difference = difference & FRACTION_MASK;
        let result = Fac::from_fraction(large.exponent(), difference, large.sign_byte());
        return Ok(normalise_signed(result, negative, tally));
    }

    // With equal exponents a stray carry gets into the rounding byte.
    add_aligned(large, aligned, distance == 0, tally)
}

#[inline(always)]
fn add_aligned(large: Fac, aligned: u64, carry: bool, tally: &mut impl Tally) -> Result<Fac> {
    let sum = large.fraction() + aligned + u64::from(carry);
    let carry = (sum >> FRACTION_BITS) as u8;
    *tally += costs::SUM + u32::from(carry) * costs::SUM_CARRY;
    tally.leave(|left| left.after_summing([large.fraction(), aligned], sum));
    let exponent = large
        .exponent()
        .checked_add(carry)
        .ok_or(FloatError::Overflow)?;
    Ok(Fac::from_fraction(
        exponent,
        sum >> carry,
        large.sign_byte(),
    ))
}

/// `FSUBT` ($B853): `arg - fac`.
#[inline(always)]
pub fn subtract(arg: Fac, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::SUBTRACT;
    let fac = fac.with_sign_flipped();
    tally.leave(|left| left.note_signs(arg, fac));
    add(arg, fac, tally)
}

/// `FADD` ($B867): `packed + fac`.
#[inline(always)]
pub fn add_packed(packed: &Packed, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    add(load_arg(packed, fac, tally), fac, tally)
}

/// `FSUB` ($B850): `packed - fac`.
#[inline]
pub fn subtract_packed(packed: &Packed, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    subtract(load_arg(packed, fac, tally), fac, tally)
}

/// `FADDH` ($B849): `fac + 0.5`.
#[inline]
pub fn add_half(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::ADD_HALF;
    add_packed(&HALF.packed, fac, tally)
}

/// `FINLOG` ($BD7E): `fac + byte`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn add_signed_byte(fac: Fac, byte: i8, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::ADD_SIGNED_BYTE;
    let arg = copy_to_arg(fac, tally)?;
    let fac = from_i8(byte, tally);
    tally.leave(|left| left.note_signs(arg, fac));
    add(arg, fac, tally)
}

/// `MUL10` ($BAE2): `fac * 10`, as twice the sum of the rounded number and its quadruple.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn times_ten(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    let fac = copy_to_arg(fac, tally)?;
    if fac.is_zero() {
        *tally += costs::TIMES_TEN_ZERO;
        return Ok(fac);
    }
    *tally += costs::TIMES_TEN;
    let (quadruple, aligned) = (doubled(fac, 2)?, fac.fraction() >> 2);
    *tally += u32::from(costs::ALIGN[2]) + costs::ALIGN_FAC;
    tally.leave(|left| left.after_aligning(quadruple, fac, aligned));
    let five_times = add_aligned(quadruple, aligned, false, tally)?;
    let product = doubled(five_times, 1)?;
    tally.leave(|left| left.after_times_ten(product));
    Ok(product)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn doubled(fac: Fac, times: u8) -> Result<Fac> {
    let exponent = fac
        .exponent()
        .checked_add(times)
        .ok_or(FloatError::Overflow)?;
    Ok(Fac::from_fraction(
        exponent,
        fac.fraction(),
        fac.sign_byte(),
    ))
}
