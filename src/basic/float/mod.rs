//! BASIC V2's floating point, identical to the original in every bit and every cycle.
//!
//! A number is stored in five bytes ([`Packed`]) and worked on in an accumulator ([`Fac`]) that has
//! eight more bits, the rounding byte. A binary operation computes `arg op fac`; only its right
//! operand has a rounding byte, and that of `arg` is ignored.
//!
//! Every function that takes a [`Tally`] adds the cycles that the original routine takes for the same
//! data, from its entry point to its RTS inclusive, with an operand in memory lying within one page.
//! The doc comment names that entry point. After an error, the tally holds the work done until then.

mod add;
mod compare;
pub mod constants;
mod costs;
mod divide;
mod error;
mod fac;
mod format;
mod functions;
mod host;
mod integer;
mod leftovers;
mod moves;
mod multiply;
mod normalise;
mod parse;
mod random;
mod series;
#[cfg(test)]
mod tests;

pub use add::{
    add, add_half, add_nonzero, add_packed, add_signed_byte, add_to_nonzero, subtract,
    subtract_packed, times_ten,
};
pub use compare::{abs, compare, compare_loaded, negate, sign};
pub use divide::{divide, divide_by_ten, divide_packed};
pub use error::FloatError;
use error::Result;
pub use fac::{FRACTION_BITS, Fac, LONG_EXPONENT, Packed, WORD_EXPONENT};
pub use format::{Text, format, format_integer, format_jiffies, format_line_number};
pub use functions::{atn, cos, exp, log, power, sin, sqr, tan};
pub use host::{literal, nearest_fac, to_f64};
pub use integer::{
    float_bits, from_i8, from_i16, from_u8, int, int_with_low_byte, sgn, to_i16, to_i32, truncate,
};
pub use leftovers::{Leftovers, Tally};
pub use moves::{copy_from_arg, copy_to_arg, load_arg, loaded, pack, round, store, unpack};
pub use multiply::{add_exponents, multiply, multiply_nonzero, multiply_packed};
pub use normalise::{complement, normalise, normalise_signed};
pub use parse::{Characters, parse, parse_from};
pub use random::{finish_rnd, rnd};
pub use series::{Series, odd_polynomial, polynomial};
