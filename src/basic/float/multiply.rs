//! Multiplication, and the exponent arithmetic that it shares with division and EXP.

use super::fac::EXPONENT_BIAS;
use super::normalise::normalise_fraction;
use super::{Fac, FloatError, Packed, Result, costs};

/// `FMULTT` ($BA2B): `arg * fac`.
#[inline]
pub fn multiply(arg: Fac, fac: Fac, cycles: &mut u32) -> Result<Fac> {
    if fac.is_zero() {
        *cycles += costs::MULTIPLY_ZERO;
        return Ok(fac);
    }
    *cycles += costs::MULTIPLY_ENTRY;
    let sign = arg.sign_byte() ^ fac.sign_byte();
    let Some((exponent, sign)) = add_exponents(arg.exponent(), fac.exponent(), sign, cycles)?
    else {
        return Ok(fac.zeroed());
    };

    let multiplier = fac.fraction();
    let zeros = zero_bytes(multiplier as u32);
    *cycles += costs::multiply_mantissas(multiplier, zeros, exponent < EXPONENT_BIAS);
    let product = if LOSES_BITS >> zeros & 1 == 0 {
        ((u128::from(arg.mantissa()) * u128::from(multiplier)) >> u32::BITS) as u64
    } else {
        faulty_product(arg.mantissa(), multiplier)
    };
    Ok(normalise_fraction(exponent, product, sign, cycles))
}

/// `FMULT` ($BA28): `packed * fac`.
#[inline]
pub fn multiply_packed(packed: &Packed, fac: Fac, cycles: &mut u32) -> Result<Fac> {
    *cycles += costs::LOAD_ARG;
    multiply(Fac::from_packed(packed), fac, cycles)
}

/// The exponent and sign byte of a product, or `None` where it is plainly zero.
///
/// An exponent that comes to exactly 0 is not caught: the work goes on, with the sign lost.
#[inline]
pub(super) fn add_exponents(
    left: u8,
    right: u8,
    sign: u8,
    cycles: &mut u32,
) -> Result<Option<(u8, u8)>> {
    if left == 0 {
        *cycles += costs::EXPONENTS_ZERO;
        return Ok(None);
    }
    let sum = u32::from(left) + u32::from(right);
    let Some(exponent) = sum.checked_sub(EXPONENT_BIAS.into()) else {
        *cycles += costs::EXPONENTS_UNDERFLOW;
        return Ok(None);
    };
    *cycles += costs::EXPONENTS + (sum >> 8) * costs::EXPONENTS_CARRY;
    match u8::try_from(exponent) {
        Ok(0) => {
            std::hint::cold_path();
            *cycles -= costs::EXPONENTS_VANISH;
            Ok(Some((0, 0)))
        }
        Ok(exponent) => Ok(Some((exponent, sign))),
        Err(_) => Err(FloatError::Overflow),
    }
}

/// Bit n is set where byte n of `bytes` is zero.
#[inline]
fn zero_bytes(bytes: u32) -> usize {
    const LOW_BITS: u32 = 0x7f7f_7f7f;
    const GATHER: u32 = 0x0020_4081;
    let flags = !(((bytes & LOW_BITS) + LOW_BITS) | bytes | LOW_BITS);
    (flags.wrapping_mul(GATHER) >> 28) as usize
}

/// The patterns of [`zero_bytes`] in which two zero bytes follow one that is not zero.
const LOSES_BITS: u16 = 1 << 0b0110 | 1 << 0b1110 | 1 << 0b1100 | 1 << 0b1101;

/// The original works through the multiplier from its lowest byte, and for the second of two zero
/// bytes in a row it shifts the partial product by nine bits in place of eight.
#[cold]
fn faulty_product(multiplicand: u32, multiplier: u64) -> u64 {
    let [low_bytes @ .., top, _, _, _] = multiplier.to_le_bytes();
    let times = |byte| u64::from(multiplicand) * u64::from(byte);
    let (mut partial, mut after_zero) = (0, false);
    for byte in low_bytes {
        let shift = if byte == 0 && after_zero { 9 } else { 8 };
        partial = (partial + times(byte)) >> shift;
        after_zero = byte == 0;
    }
    partial + times(top)
}
