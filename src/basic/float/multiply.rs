//! Multiplication, and the exponent arithmetic that it shares with division and EXP.

use super::costs::table;
use super::fac::EXPONENT_BIAS;
use super::normalise::normalise_product;
use super::{Fac, FloatError, Packed, Result, Tally, costs, load_arg};

/// `FMULTT` ($BA2B): `arg * fac`.
#[inline(always)]
pub fn multiply(arg: Fac, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    if fac.is_zero() {
        *tally += costs::MULTIPLY_ZERO;
        return Ok(fac);
    }
    multiply_nonzero(arg, fac, tally)
}

/// The same from $BA30, where even an exponent of 0 counts as any other.
#[inline(always)]
pub fn multiply_nonzero(arg: Fac, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::MULTIPLY_ENTRY;
    let sign = arg.sign_byte() ^ fac.sign_byte();
    let Some((exponent, sign)) = add_exponents(arg.exponent(), fac.exponent(), sign, tally)? else {
        return Ok(fac.zeroed());
    };

    let multiplier = fac.fraction();
    let (ones, zeros) = census(multiplier);
    *tally += costs::multiply_mantissas(ones, zeros, exponent < EXPONENT_BIAS);
    let product = if LOSES_BITS >> zeros & 1 == 0 {
        ((u128::from(arg.mantissa()) * u128::from(multiplier)) >> u32::BITS) as u64
    } else {
        faulty_product(arg.mantissa(), multiplier)
    };
    Ok(normalise_product(exponent, product, sign, tally))
}

/// `FMULT` ($BA28): `packed * fac`.
#[inline(always)]
pub fn multiply_packed(packed: &Packed, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    multiply(load_arg(packed, fac, tally), fac, tally)
}

/// The exponent and sign byte of a product, or `None` where it is plainly zero.
///
/// An exponent that comes to exactly 0 is not caught: the work goes on, with the sign lost.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn add_exponents(
    left: u8,
    right: u8,
    sign: u8,
    tally: &mut impl Tally,
) -> Result<Option<(u8, u8)>> {
    tally.leave(|leftovers| leftovers.after_adding_exponents(left, right, sign));
    if left == 0 {
        *tally += costs::EXPONENTS_ZERO;
        return Ok(None);
    }
    let sum = u32::from(left) + u32::from(right);
    let Some(exponent) = sum.checked_sub(EXPONENT_BIAS.into()) else {
        *tally += costs::EXPONENTS_UNDERFLOW;
        return Ok(None);
    };
    *tally += costs::EXPONENTS + (sum >> 8) * costs::EXPONENTS_CARRY;
    match u8::try_from(exponent) {
        Ok(0) => {
            std::hint::cold_path();
            *tally -= costs::EXPONENTS_VANISH;
            Ok(Some((0, 0)))
        }
        Ok(exponent) => Ok(Some((exponent, sign))),
        Err(_) => Err(FloatError::Overflow),
    }
}

/// How many bits of a multiplier are set, and a pattern whose bit n says that byte n is zero.
///
/// Tables are quicker than counting, for which the oldest x86-64 has no instruction.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn census(multiplier: u64) -> (u32, usize) {
    const PATTERN_BITS: usize = 4;
    static BY_PLACE: [[u16; 256]; PATTERN_BITS] = [place(0), place(1), place(2), place(3)];
    const fn place(index: u32) -> [u16; 256] {
        let mut table = table!(256, |byte| u32::count_ones(byte) << PATTERN_BITS);
        table[0] = 1 << index;
        table
    }
    let entry = |place: usize, byte: u8| u32::from(BY_PLACE[place][usize::from(byte)]);
    let [first, second, third, fourth, top, ..] = multiplier.to_le_bytes();
    let sum = entry(0, first) + entry(1, second) + entry(2, third) + entry(3, fourth);
    let ones = (sum >> PATTERN_BITS) + (entry(0, top) >> PATTERN_BITS);
    (ones, sum as usize % (1 << PATTERN_BITS))
}

/// The patterns of [`census`] in which two zero bytes follow one that is not zero.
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
