//! RND.

use std::cmp::Ordering;

use super::constants::{RND_ADDEND, RND_MULTIPLIER};
use super::fac::{EXPONENT_BIAS, store};
use super::{Fac, Packed, Result, add_packed, costs, multiply_packed, normalise, sign, unpack};

/// `RND` ($E097). A positive number steps `seed` (`RNDX`), and a negative one replaces it.
///
/// For zero, `timers` is asked for CIA 1's registers $DC04, $DC05, $DC08 and $DC09: timer A, then
/// the tenths and seconds of the time of day.
pub fn rnd(
    fac: Fac,
    seed: &mut Packed,
    timers: impl FnOnce() -> [u8; 4],
    cycles: &mut u32,
) -> Result<Fac> {
    let (exponent, mantissa) = match sign(fac, cycles) {
        Ordering::Less => {
            *cycles += costs::RND_NEGATIVE;
            (fac.exponent(), fac.mantissa().swap_bytes())
        }
        Ordering::Equal => {
            *cycles += costs::RND_ZERO;
            let [timer_low, timer_high, tenths, seconds] = timers();
            (
                0,
                u32::from_be_bytes([timer_low, tenths, timer_high, seconds]),
            )
        }
        Ordering::Greater => {
            *cycles += costs::RND_POSITIVE;
            let product = multiply_packed(&RND_MULTIPLIER.packed, unpack(seed, cycles), cycles)?;
            let next = add_packed(&RND_ADDEND.packed, product, cycles)?;
            (next.exponent(), next.mantissa().swap_bytes())
        }
    };
    // The old exponent becomes the rounding byte.
    let fraction = normalise(Fac::new(EXPONENT_BIAS, mantissa, 0, exponent), cycles);
    let result = store(fraction, cycles)?;
    *seed = result.to_packed();
    Ok(result)
}
