//! Logarithms, powers and trigonometry. The order of the steps decides the last bits.

use super::constants::{
    ATN_SERIES, EXP_SERIES, HALF, HALF_PI, LOG_2, LOG_SERIES, LOG2_E, MINUS_HALF, ONE, QUARTER,
    SIN_SERIES, SQR_2, SQR_HALF, TWO_PI,
};
use super::divide::divide_with_sign;
use super::fac::EXPONENT_BIAS;
use super::integer::int_with_low_byte;
use super::moves::{increment, store};
use super::multiply::add_exponents;
use super::{
    Fac, FloatError, Result, Tally, add_half, add_packed, add_signed_byte, compare, copy_to_arg,
    costs, divide_packed, int, multiply_packed, negate, odd_polynomial, pack, polynomial, sign,
    subtract, subtract_packed, unpack,
};

/// `LOG` ($B9EA): the exponent, plus a series for the mantissa's logarithm to base 2, times LOG(2).
pub fn log(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    if sign(fac, tally).is_le() {
        return Err(FloatError::IllegalQuantity);
    }
    *tally += costs::LOG;
    let power_of_two = fac.exponent().wrapping_sub(EXPONENT_BIAS) as i8;
    let sum = add_packed(&SQR_HALF.packed, fac.with_exponent(EXPONENT_BIAS), tally)?;
    let quotient = divide_packed(&SQR_2.packed, sum, tally)?;
    let ratio = subtract_packed(&ONE.packed, quotient, tally)?;
    let series = odd_polynomial(LOG_SERIES, ratio, tally)?;
    let fraction = add_packed(&MINUS_HALF.packed, series, tally)?;
    let binary_log = add_signed_byte(fraction, power_of_two, tally)?;
    multiply_packed(&LOG_2.packed, binary_log, tally)
}

/// `EXP` ($BFED): 2 to the power of `fac / LOG(2)`, with a series for the fractional part.
pub fn exp(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    /// Added to the rounding byte, so that whole powers of two do not come out just too small.
    const NUDGE: u8 = 0x50;
    /// The exponent of numbers from 128 up.
    const TOO_LARGE: u8 = EXPONENT_BIAS + 8;

    *tally += costs::EXP_ENTRY;
    let mut power = multiply_packed(&LOG2_E.packed, fac, tally)?;
    let (rounding, carried) = power.rounding().overflowing_add(NUDGE);
    if carried {
        *tally += costs::EXP_CARRY;
        power = increment(power, tally)?;
    }
    if power.exponent() >= TOO_LARGE {
        *tally += costs::EXP_UNDERFLOW;
        tally.leave(|left| left.load_a(0));
        let zero = power.with_rounding(0).zeroed();
        return if power.is_negative() {
            Ok(zero)
        } else {
            Err(FloatError::Overflow)
        };
    }
    let (whole, low_byte) = int_with_low_byte(power.with_rounding(0), tally);
    let scale = low_byte.wrapping_add(EXPONENT_BIAS);
    if scale == u8::MAX {
        return Err(FloatError::Overflow);
    }
    *tally += costs::EXP;
    let fraction = subtract(whole, power.with_rounding(rounding), tally)?;
    let result = polynomial(EXP_SERIES, negate(fraction, tally), tally)?;
    let Some((exponent, sign)) = add_exponents(scale, result.exponent(), 0, tally)? else {
        return Ok(result.zeroed());
    };
    *tally += costs::RETURN;
    Ok(result.with_exponent(exponent).with_sign_byte(sign))
}

/// `FPWRT` ($BF7B): `arg ↑ fac`, as `EXP(fac * LOG(arg))`. A negative base needs a whole power.
pub fn power(arg: Fac, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    if fac.is_zero() {
        *tally += costs::POWER_ZEROTH;
        return exp(fac, tally);
    }
    if arg.is_zero() {
        *tally += costs::POWER_OF_ZERO;
        tally.leave(|left| left.load_a(0));
        return Ok(fac.zeroed());
    }
    *tally += costs::POWER;
    let fac = store(fac, tally)?;
    let exponent = fac.to_packed();
    let mut whole_power = 0;
    if arg.is_negative() {
        *tally += costs::POWER_OF_NEGATIVE;
        let (whole, low_byte) = int_with_low_byte(fac, tally);
        if compare(whole, &exponent, tally).is_ne() {
            return Err(FloatError::IllegalQuantity);
        }
        whole_power = low_byte;
    }
    let logarithm = log(arg.with_sign_byte(0).with_rounding(0), tally)?;
    let result = exp(multiply_packed(&exponent, logarithm, tally)?, tally)?;
    tally.leave(|left| {
        left.load_a(whole_power >> 1);
        left.after_shifting_right(whole_power);
    });
    if whole_power & 1 != 0 {
        return Ok(negate(result, tally));
    }
    *tally += costs::POWER_EVEN;
    Ok(result)
}

/// `SQR` ($BF71): `fac ↑ 0.5`.
pub fn sqr(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::SQR;
    let arg = copy_to_arg(fac, tally)?;
    power(arg, unpack(&HALF.packed, tally), tally)
}

/// `SIN` ($E26B).
pub fn sin(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    let (turns, _) = fold_angle(fac, tally)?;
    odd_polynomial(SIN_SERIES, turns, tally)
}

/// `COS` ($E264): `SIN(fac + π/2)`.
pub fn cos(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::COS;
    sin(add_packed(&HALF_PI.packed, fac, tally)?, tally)
}

/// `TAN` ($E2B4): the sine over the cosine, both from the same folded angle.
pub fn tan(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::TAN;
    let (turns, cosine_negative) = fold_angle(store(fac, tally)?, tally)?;
    let sine = pack(odd_polynomial(SIN_SERIES, turns, tally)?, tally)?;
    // The series has stored its argument already, so reading that back is all there is to pay.
    let stored = pack(turns, &mut 0_u32)?;
    let magnitude = unpack(&stored, tally).with_sign_byte(0);
    let complement = from_quarter(negate(magnitude, tally), cosine_negative, tally)?;
    let cosine = odd_polynomial(SIN_SERIES, complement, tally)?;
    divide_packed(&sine, cosine, tally)
}

/// The angle within a quarter turn of zero that has the same sine, in turns, and whether the
/// cosine is negative.
fn fold_angle(radians: Fac, tally: &mut impl Tally) -> Result<(Fac, bool)> {
    *tally += costs::FOLD_ANGLE;
    let radians = copy_to_arg(radians, tally)?;
    let circle = unpack(&TWO_PI.packed, tally);
    let turns = divide_with_sign(radians, circle, radians.sign_byte(), tally)?;
    let turns = copy_to_arg(turns, tally)?;
    let fraction = subtract(turns, int(turns, tally), tally)?;
    let mut offset = subtract_packed(&QUARTER.packed, fraction, tally)?;
    let past_quarter = offset.is_negative();
    if past_quarter {
        *tally += costs::FOLD_PAST_QUARTER;
        offset = add_half(offset, tally)?;
        if offset.is_negative() {
            return Ok((from_quarter(offset, true, tally)?, false));
        }
        *tally += costs::FOLD_LEFT_HALF;
    }
    *tally += costs::CALL;
    Ok((
        from_quarter(negate(offset, tally), past_quarter, tally)?,
        past_quarter,
    ))
}

/// A quarter turn plus `offset`, negated if `mirrored`.
fn from_quarter(offset: Fac, mirrored: bool, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::FROM_QUARTER + u32::from(mirrored) * costs::OPTIONAL_CALL;
    let turns = add_packed(&QUARTER.packed, offset, tally)?;
    Ok(if mirrored {
        negate(turns, tally)
    } else {
        turns
    })
}

/// `ATN` ($E30E): a series below 1, and `π/2 - ATN(1/fac)` from there on.
pub fn atn(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::ATN;
    let negative = fac.is_negative();
    let magnitude = if negative { negate(fac, tally) } else { fac };
    let angle = if magnitude.exponent() > EXPONENT_BIAS {
        *tally += costs::ATN_RECIPROCAL;
        let reciprocal = divide_packed(&ONE.packed, magnitude, tally)?;
        let complement = odd_polynomial(ATN_SERIES, reciprocal, tally)?;
        subtract_packed(&HALF_PI.packed, complement, tally)?
    } else {
        odd_polynomial(ATN_SERIES, magnitude, tally)?
    };
    tally.leave(|left| left.load_a(fac.sign_byte()));
    if negative {
        *tally += costs::ATN_NEGATIVE;
        return Ok(negate(angle, tally));
    }
    *tally += costs::RETURN;
    Ok(angle)
}
