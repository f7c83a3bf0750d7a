//! BASIC's floats as the host's, which hold each of them exactly.

use super::{Fac, LONG_EXPONENT, Packed, pack, parse};

/// A float's exponent less this is the power of two of its mantissa's lowest bit.
const EXPONENT_BIAS: i32 = LONG_EXPONENT as i32;

pub fn to_f64(packed: &Packed) -> f64 {
    let fac = Fac::from_packed(packed);
    let magnitude =
        f64::from(fac.mantissa()) * 2f64.powi(i32::from(fac.exponent()) - EXPONENT_BIAS);
    match fac {
        _ if fac.is_zero() => 0.0,
        _ if fac.is_negative() => -magnitude,
        _ => magnitude,
    }
}

/// The float nearest to `number`, unless that is too large.
pub fn nearest_fac(number: f64) -> Option<Fac> {
    const MANTISSAS: f64 = (1_u64 << u32::BITS) as f64;
    let sign = if number < 0.0 { u8::MAX } else { 0 };
    (1..=u8::MAX).find_map(|exponent| {
        let mantissa = (number.abs() / 2f64.powi(i32::from(exponent) - EXPONENT_BIAS)).round();
        let exponent = if mantissa < MANTISSAS / 2.0 {
            0
        } else {
            exponent
        };
        (mantissa < MANTISSAS).then(|| Fac::new(exponent, mantissa as u32, sign, 0))
    })
}

/// The number that `text` begins with, to BASIC's last bit, and how many bytes it has.
pub fn literal(text: &[u8]) -> Option<(f64, usize)> {
    let (fac, len) = parse(text, &mut 0);
    Some((to_f64(&pack(fac.ok()?, &mut 0).ok()?), len))
}
