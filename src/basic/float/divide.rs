//! Division.

use super::constants::TEN;
use super::fac::TOP_BIT;
use super::multiply::add_exponents;
use super::normalise::normalise_product;
use super::{Fac, FloatError, Packed, Result, Tally, copy_to_arg, costs, load_arg, round, unpack};

/// `FDIVT` ($BB12): `arg / fac`, with the divisor rounded first.
#[inline]
pub fn divide(arg: Fac, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    divide_with_sign(arg, fac, arg.sign_byte() ^ fac.sign_byte(), tally)
}

/// `FDIV` ($BB0F): `packed / fac`.
#[inline]
pub fn divide_packed(packed: &Packed, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    divide(load_arg(packed, fac, tally), fac, tally)
}

/// `DIV10` ($BAFE): `ABS(fac) / 10`. It serves parsing and printing, which keep the sign aside.
pub fn divide_by_ten(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::DIVIDE_BY_TEN;
    let arg = copy_to_arg(fac, tally)?;
    divide_with_sign(arg, unpack(&TEN.packed, tally), 0, tally)
}

#[inline]
pub(super) fn divide_with_sign(
    arg: Fac,
    fac: Fac,
    sign: u8,
    tally: &mut impl Tally,
) -> Result<Fac> {
    if fac.is_zero() {
        return Err(FloatError::DivisionByZero);
    }
    *tally += costs::DIVIDE_ENTRY;
    let fac = round(fac, tally)?;
    let inverse = fac.exponent().wrapping_neg();
    let Some((exponent, sign)) = add_exponents(arg.exponent(), inverse, sign, tally)? else {
        return Ok(fac.zeroed());
    };
    let exponent = exponent.checked_add(1).ok_or(FloatError::Overflow)?;

    // Only machine code can hand in a divisor that is not normalised.
    let divisor = fac.mantissa() | TOP_BIT;
    let dividend = u64::from(arg.mantissa()) << u32::BITS;
    let (quotient, remainder) = (dividend / u64::from(divisor), dividend % u64::from(divisor));
    *tally += long_division_cycles(arg.mantissa(), divisor, quotient);
    // The quotient has 34 bits: only two reach the rounding byte.
    let last_bit = u64::from(2 * remainder >= u64::from(divisor));
    let quotient = quotient << 1 | last_bit;
    tally.leave(|left| left.after_dividing(sign, remainder as u32, quotient));
    Ok(normalise_product(exponent, quotient << 6, sign, tally))
}

/// What dividing bit by bit takes, given the first 33 bits of the quotient.
///
/// Each step's time depends on the remainder before it. The quotient gives any remainder directly,
/// so the steps are followed in independent lanes, which compile to vector code.
#[inline(never)]
fn long_division_cycles(dividend: u32, divisor: u32, quotient: u64) -> u32 {
    const LANES: usize = 4;
    const STEPS: usize = u32::BITS as usize / LANES;
    let remainder_after = |step: usize| {
        let taken = ((quotient >> (u32::BITS as usize - step)) as u32).wrapping_mul(divisor);
        ((u64::from(dividend) << step) as u32).wrapping_sub(taken)
    };
    let others = costs::DIVIDE
        + quotient.count_ones() * costs::DIVIDE_ONE_BIT
        + costs::equal_leading_bytes(dividend ^ divisor)
        + costs::division_step(remainder_after(LANES * STEPS), divisor);
    // Such as a whole number over 2 or 256.
    if divisor == TOP_BIT && dividend as u16 == 0 {
        return others + costs::halving_steps(dividend);
    }
    let mut lanes: [u32; LANES] = std::array::from_fn(|lane| remainder_after(lane * STEPS));
    let mut remainders = [0; LANES * STEPS];
    for row in remainders.as_chunks_mut().0 {
        *row = lanes;
        for remainder in &mut lanes {
            let fits_mask = (((divisor - 1) / 2).wrapping_sub(*remainder) as i32 >> 31) as u32;
            *remainder = (*remainder << 1).wrapping_sub(divisor & fits_mask);
        }
    }
    others + costs::division_steps(&remainders, divisor)
}
