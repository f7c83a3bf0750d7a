//! Polynomials, by Horner's rule.

use super::moves::store;
use super::{Fac, Leftovers, Packed, Result, Tally, add_packed, costs, multiply_packed};

/// A table of coefficients, the highest power's first. In memory, the degree precedes them.
#[derive(Clone, Copy, Debug)]
pub struct Series<'a> {
    /// Where the degree lies. Reading across the end of a page takes longer.
    pub address: u16,
    pub coefficients: &'a [Packed],
}

/// `POLY` ($E059, also known as `POLY2`): a0 + a1 x + a2 x² + ...
pub fn polynomial(series: Series<'_>, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::POLYNOMIAL + costs::series_pages(series.address, series.coefficients.len());
    let sum = tally.locally(|tally| horner(series.coefficients, fac, tally));
    tally.leave(Leftovers::after_series);
    sum
}

#[inline]
fn horner(coefficients: &[Packed], fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    let mut sum = store(fac, tally)?;
    let x = sum.to_packed();
    let Some((mut factor, rest)) = coefficients.split_first() else {
        return Ok(Fac::ZERO);
    };
    for coefficient in rest {
        *tally += costs::POLYNOMIAL_TERM;
        sum = multiply_packed(factor, sum, tally)?;
        sum = add_packed(coefficient, sum, tally)?;
        factor = &x;
    }
    Ok(sum)
}

/// `POLYX` ($E043, also known as `POLY1`): a0 x + a1 x³ + a2 x⁵ + ...
pub fn odd_polynomial(series: Series<'_>, fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::ODD_POLYNOMIAL;
    let fac = store(fac, tally)?;
    let x = fac.to_packed();
    let square = multiply_packed(&x, fac, tally)?;
    let sum = polynomial(series, square, tally)?;
    multiply_packed(&x, sum, tally)
}
