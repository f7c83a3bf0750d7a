//! Addition and subtraction, and what is built from them alone.

use std::hint::select_unpredictable;

use super::constants::HALF;
use super::fac::{FRACTION_BITS, FRACTION_MASK};
use super::{Fac, FloatError, Packed, Result, copy_to_arg, costs, from_i8, normalise_signed};

/// `FADDT` ($B86A): `arg + fac`.
#[inline(always)]
pub fn add(arg: Fac, fac: Fac, cycles: &mut u32) -> Result<Fac> {
    let arg = arg.with_rounding(0);
    if fac.is_zero() {
        *cycles += costs::ADD_TO_ZERO;
        return Ok(arg);
    }
    if arg.is_zero() {
        *cycles += costs::ADD_ZERO;
        return Ok(fac);
    }
    *cycles += costs::ADD;
    add_nonzero(arg, fac, cycles)
}

#[inline(always)]
fn add_nonzero(arg: Fac, fac: Fac, cycles: &mut u32) -> Result<Fac> {
    let arg_leads = arg.exponent() > fac.exponent();
    let (large, small) = select_unpredictable(arg_leads, (arg, fac), (fac, arg));
    let distance = large.exponent() - small.exponent();
    let aligned = small.fraction() >> u32::from(distance).min(FRACTION_BITS);
    *cycles += u32::from(costs::ALIGN[usize::from(distance)]);
    *cycles += u32::from(arg_leads) * costs::ALIGN_FAC;

    if arg.is_negative() != fac.is_negative() {
        *cycles += costs::DIFFERENCE + u32::from(arg_leads) * costs::DIFFERENCE_FROM_ARG;
        let (difference, negative) = large.fraction().overflowing_sub(aligned);
        let difference = difference & FRACTION_MASK;
        let result = Fac::from_fraction(large.exponent(), difference, large.sign_byte());
        return Ok(normalise_signed(result, negative, cycles));
    }

    // With equal exponents a stray carry gets into the rounding byte.
    let sum = large.fraction() + aligned + u64::from(distance == 0);
    let carry = (sum >> FRACTION_BITS) as u8;
    *cycles += costs::SUM + u32::from(carry) * costs::SUM_CARRY;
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
pub fn subtract(arg: Fac, fac: Fac, cycles: &mut u32) -> Result<Fac> {
    *cycles += costs::SUBTRACT;
    add(arg, fac.with_sign_flipped(), cycles)
}

/// `FADD` ($B867): `packed + fac`.
#[inline(always)]
pub fn add_packed(packed: &Packed, fac: Fac, cycles: &mut u32) -> Result<Fac> {
    *cycles += costs::LOAD_ARG;
    add(Fac::from_packed(packed), fac, cycles)
}

/// `FSUB` ($B850): `packed - fac`.
#[inline]
pub fn subtract_packed(packed: &Packed, fac: Fac, cycles: &mut u32) -> Result<Fac> {
    *cycles += costs::LOAD_ARG;
    subtract(Fac::from_packed(packed), fac, cycles)
}

/// `FADDH` ($B849): `fac + 0.5`.
#[inline]
pub fn add_half(fac: Fac, cycles: &mut u32) -> Result<Fac> {
    *cycles += costs::ADD_HALF;
    add_packed(&HALF.packed, fac, cycles)
}

/// `FINLOG` ($BD7E): `fac + byte`.
#[inline]
pub fn add_signed_byte(fac: Fac, byte: i8, cycles: &mut u32) -> Result<Fac> {
    *cycles += costs::ADD_SIGNED_BYTE;
    let arg = copy_to_arg(fac, cycles)?;
    add(arg, from_i8(byte, cycles), cycles)
}

/// `MUL10` ($BAE2): `fac * 10`, as twice the sum of the rounded number and its quadruple.
#[inline]
pub fn times_ten(fac: Fac, cycles: &mut u32) -> Result<Fac> {
    let fac = copy_to_arg(fac, cycles)?;
    if fac.is_zero() {
        *cycles += costs::TIMES_TEN_ZERO;
        return Ok(fac);
    }
    *cycles += costs::TIMES_TEN;
    let five_times = add_nonzero(doubled(fac, 2)?, fac, cycles)?;
    doubled(five_times, 1)
}

#[inline]
fn doubled(fac: Fac, times: u8) -> Result<Fac> {
    let exponent = fac
        .exponent()
        .checked_add(times)
        .ok_or(FloatError::Overflow)?;
    Ok(fac.with_exponent(exponent))
}
