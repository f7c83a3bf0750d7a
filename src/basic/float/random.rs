//! RND.

use std::cmp::Ordering;

use super::constants::{PET_RND_ADDEND, PET_RND_MULTIPLIER, RND_ADDEND, RND_MULTIPLIER};
use super::fac::EXPONENT_BIAS;
use super::moves::store;
use super::{
    Fac, Packed, Result, Tally, add_packed, costs, multiply_packed, normalise, sign, unpack,
};
use crate::basic::address::RANDOM_SEED;
use crate::model::Family;

/// `RND` ($E097). A positive number steps `seed` (`RNDX`), and a negative one replaces it.
///
/// For zero, `timers` is asked for four registers. On a C64 they are CIA 1's timer A, then the
/// tenths and seconds of the time of day.
pub fn rnd(
    fac: Fac,
    family: Family,
    seed: &mut Packed,
    timers: impl FnOnce() -> [u8; 4],
    tally: &mut impl Tally,
) -> Result<Fac> {
    let (exponent, mantissa) = match sign(fac, tally) {
        Ordering::Less => {
            *tally += costs::RND_NEGATIVE;
            (fac.exponent(), fac.mantissa().swap_bytes())
        }
        Ordering::Equal => {
            *tally += costs::RND_ZERO;
            let [timer_low, timer_high, tenths, seconds] = timers();
            (
                0,
                u32::from_be_bytes([timer_low, tenths, timer_high, seconds]),
            )
        }
        Ordering::Greater => {
            *tally += costs::RND_POSITIVE;
            let (multiplier, addend) = match family {
                Family::Pet => (&PET_RND_MULTIPLIER, &PET_RND_ADDEND),
                _ => (&RND_MULTIPLIER.packed, &RND_ADDEND.packed),
            };
            let product = multiply_packed(multiplier, unpack(seed, tally), tally)?;
            let next = add_packed(addend, product, tally)?;
            (next.exponent(), next.mantissa().swap_bytes())
        }
    };
    finish_rnd(Fac::new(exponent, mantissa, 0, 0), seed, tally)
}

/// The same from $E0E3, where the bits of `fac` become a fraction, and the seed.
#[inline]
pub fn finish_rnd(fac: Fac, seed: &mut Packed, tally: &mut impl Tally) -> Result<Fac> {
    // The old exponent becomes the rounding byte.
    let bits = Fac::new(EXPONENT_BIAS, fac.mantissa(), 0, fac.exponent());
    let result = store(normalise(bits, tally), tally)?;
    tally.leave(|left| left.after_storing_at(RANDOM_SEED));
    result.pack_into(seed);
    Ok(result)
}
