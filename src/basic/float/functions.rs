//! Logarithms, powers and trigonometry. The order of the steps decides the last bits.

use super::constants::{
    ATN_SERIES, EXP_SERIES, HALF, HALF_PI, LOG_2, LOG_SERIES, LOG2_E, MINUS_HALF, ONE, QUARTER,
    SIN_SERIES, SQR_2, SQR_HALF, TWO_PI,
};
use super::divide::divide_with_sign;
use super::fac::{EXPONENT_BIAS, increment, store};
use super::integer::int_with_low_byte;
use super::multiply::add_exponents;
use super::{
    Fac, FloatError, Result, add_half, add_packed, add_signed_byte, compare, copy_to_arg, costs,
    divide_packed, int, multiply_packed, negate, odd_polynomial, pack, polynomial, sign, subtract,
    subtract_packed, unpack,
};

/// `LOG` ($B9EA): the exponent, plus a series for the mantissa's logarithm to base 2, times LOG(2).
pub fn log(fac: Fac, cycles: &mut u32) -> Result<Fac> {
    if sign(fac, cycles).is_le() {
        return Err(FloatError::IllegalQuantity);
    }
    *cycles += costs::LOG;
    let power_of_two = fac.exponent().wrapping_sub(EXPONENT_BIAS) as i8;
    let sum = add_packed(&SQR_HALF.packed, fac.with_exponent(EXPONENT_BIAS), cycles)?;
    let quotient = divide_packed(&SQR_2.packed, sum, cycles)?;
    let ratio = subtract_packed(&ONE.packed, quotient, cycles)?;
    let series = odd_polynomial(LOG_SERIES, ratio, cycles)?;
    let fraction = add_packed(&MINUS_HALF.packed, series, cycles)?;
    let binary_log = add_signed_byte(fraction, power_of_two, cycles)?;
    multiply_packed(&LOG_2.packed, binary_log, cycles)
}

/// `EXP` ($BFED): 2 to the power of `fac / LOG(2)`, with a series for the fractional part.
pub fn exp(fac: Fac, cycles: &mut u32) -> Result<Fac> {
    /// Added to the rounding byte, so that whole powers of two do not come out just too small.
    const NUDGE: u8 = 0x50;
    /// The exponent of numbers from 128 up.
    const TOO_LARGE: u8 = EXPONENT_BIAS + 8;

    *cycles += costs::EXP_ENTRY;
    let mut power = multiply_packed(&LOG2_E.packed, fac, cycles)?;
    let (rounding, carried) = power.rounding().overflowing_add(NUDGE);
    if carried {
        *cycles += costs::EXP_CARRY;
        power = increment(power, cycles)?;
    }
    if power.exponent() >= TOO_LARGE {
        *cycles += costs::EXP_UNDERFLOW;
        let zero = power.with_rounding(0).zeroed();
        return if power.is_negative() {
            Ok(zero)
        } else {
            Err(FloatError::Overflow)
        };
    }
    let (whole, low_byte) = int_with_low_byte(power.with_rounding(0), cycles);
    let scale = low_byte.wrapping_add(EXPONENT_BIAS);
    if scale == u8::MAX {
        return Err(FloatError::Overflow);
    }
    *cycles += costs::EXP;
    let fraction = subtract(whole, power.with_rounding(rounding), cycles)?;
    let result = polynomial(EXP_SERIES, negate(fraction, cycles), cycles)?;
    let Some((exponent, sign)) = add_exponents(scale, result.exponent(), 0, cycles)? else {
        return Ok(result.zeroed());
    };
    *cycles += costs::RETURN;
    Ok(result.with_exponent(exponent).with_sign_byte(sign))
}

/// `FPWRT` ($BF7B): `arg ↑ fac`, as `EXP(fac * LOG(arg))`. A negative base needs a whole power.
pub fn power(arg: Fac, fac: Fac, cycles: &mut u32) -> Result<Fac> {
    if fac.is_zero() {
        *cycles += costs::POWER_ZEROTH;
        return exp(fac, cycles);
    }
    if arg.is_zero() {
        *cycles += costs::POWER_OF_ZERO;
        return Ok(fac.zeroed());
    }
    *cycles += costs::POWER;
    let fac = store(fac, cycles)?;
    let exponent = fac.to_packed();
    let mut odd = false;
    if arg.is_negative() {
        *cycles += costs::POWER_OF_NEGATIVE;
        let (whole, low_byte) = int_with_low_byte(fac, cycles);
        if compare(whole, &exponent, cycles).is_ne() {
            return Err(FloatError::IllegalQuantity);
        }
        odd = low_byte & 1 != 0;
    }
    let logarithm = log(arg.with_sign_byte(0).with_rounding(0), cycles)?;
    let result = exp(multiply_packed(&exponent, logarithm, cycles)?, cycles)?;
    if odd {
        return Ok(negate(result, cycles));
    }
    *cycles += costs::POWER_EVEN;
    Ok(result)
}

/// `SQR` ($BF71): `fac ↑ 0.5`.
pub fn sqr(fac: Fac, cycles: &mut u32) -> Result<Fac> {
    *cycles += costs::SQR;
    let arg = copy_to_arg(fac, cycles)?;
    power(arg, unpack(&HALF.packed, cycles), cycles)
}

/// `SIN` ($E26B).
pub fn sin(fac: Fac, cycles: &mut u32) -> Result<Fac> {
    let (turns, _) = fold_angle(fac, cycles)?;
    odd_polynomial(SIN_SERIES, turns, cycles)
}

/// `COS` ($E264): `SIN(fac + π/2)`.
pub fn cos(fac: Fac, cycles: &mut u32) -> Result<Fac> {
    *cycles += costs::COS;
    sin(add_packed(&HALF_PI.packed, fac, cycles)?, cycles)
}

/// `TAN` ($E2B4): the sine over the cosine, both from the same folded angle.
pub fn tan(fac: Fac, cycles: &mut u32) -> Result<Fac> {
    *cycles += costs::TAN;
    let (turns, cosine_negative) = fold_angle(store(fac, cycles)?, cycles)?;
    let sine = pack(odd_polynomial(SIN_SERIES, turns, cycles)?, cycles)?;
    // The series has stored its argument already, so reading that back is all there is to pay.
    let stored = pack(turns, &mut 0)?;
    let magnitude = unpack(&stored, cycles).with_sign_byte(0);
    let complement = from_quarter(negate(magnitude, cycles), cosine_negative, cycles)?;
    let cosine = odd_polynomial(SIN_SERIES, complement, cycles)?;
    divide_packed(&sine, cosine, cycles)
}

/// The angle within a quarter turn of zero that has the same sine, in turns, and whether the
/// cosine is negative.
fn fold_angle(radians: Fac, cycles: &mut u32) -> Result<(Fac, bool)> {
    *cycles += costs::FOLD_ANGLE;
    let radians = copy_to_arg(radians, cycles)?;
    let circle = unpack(&TWO_PI.packed, cycles);
    let turns = divide_with_sign(radians, circle, radians.sign_byte(), cycles)?;
    let turns = copy_to_arg(turns, cycles)?;
    let fraction = subtract(turns, int(turns, cycles), cycles)?;
    let mut offset = subtract_packed(&QUARTER.packed, fraction, cycles)?;
    let past_quarter = offset.is_negative();
    if past_quarter {
        *cycles += costs::FOLD_PAST_QUARTER;
        offset = add_half(offset, cycles)?;
        if offset.is_negative() {
            return Ok((from_quarter(offset, true, cycles)?, false));
        }
        *cycles += costs::FOLD_LEFT_HALF;
    }
    *cycles += costs::CALL;
    Ok((
        from_quarter(negate(offset, cycles), past_quarter, cycles)?,
        past_quarter,
    ))
}

/// A quarter turn plus `offset`, negated if `mirrored`.
fn from_quarter(offset: Fac, mirrored: bool, cycles: &mut u32) -> Result<Fac> {
    *cycles += costs::FROM_QUARTER + u32::from(mirrored) * costs::OPTIONAL_CALL;
    let turns = add_packed(&QUARTER.packed, offset, cycles)?;
    Ok(if mirrored {
        negate(turns, cycles)
    } else {
        turns
    })
}

/// `ATN` ($E30E): a series below 1, and `π/2 - ATN(1/fac)` from there on.
pub fn atn(fac: Fac, cycles: &mut u32) -> Result<Fac> {
    *cycles += costs::ATN;
    let negative = fac.is_negative();
    let magnitude = if negative { negate(fac, cycles) } else { fac };
    let angle = if magnitude.exponent() > EXPONENT_BIAS {
        *cycles += costs::ATN_RECIPROCAL;
        let reciprocal = divide_packed(&ONE.packed, magnitude, cycles)?;
        let complement = odd_polynomial(ATN_SERIES, reciprocal, cycles)?;
        subtract_packed(&HALF_PI.packed, complement, cycles)?
    } else {
        odd_polynomial(ATN_SERIES, magnitude, cycles)?
    };
    if negative {
        *cycles += costs::ATN_NEGATIVE;
        return Ok(negate(angle, cycles));
    }
    *cycles += costs::RETURN;
    Ok(angle)
}
