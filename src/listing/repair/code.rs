//! Damage in a line's checksum.

use super::confusions::Confusions;
use super::misreading::Scan;
use crate::listing::checksum::{Margin, Scheme};
use crate::listing::extract::Entry;
use crate::listing::glyph::{self, Cost};

/// For each sum, how likely it is to have been printed with a line. They add up to 1.
pub fn sums(printed: &Entry, scheme: Scheme, confusions: &Confusions) -> Vec<f32> {
    let code = printed.code.as_deref().unwrap_or_default();
    match &printed.sight {
        Some(sight) => chances(|sum| glyph::cost_of_code(&sight.code, &scheme.code(sum))),
        // Its halves are misread independently.
        None if scheme == Scheme::F64summer => {
            let (high, low) = code.split_at(code.floor_char_boundary(2));
            let [high, low] =
                [high, low].map(|half| sums_of_text(half, Scheme::HexProofreader, confusions));
            high.iter()
                .flat_map(|high| low.iter().map(move |low| high * low))
                .collect()
        }
        None => sums_of_text(code, scheme, confusions),
    }
}

fn sums_of_text(code: &str, scheme: Scheme, confusions: &Confusions) -> Vec<f32> {
    /// Checksums stand clear in the margin and have few letters, so they are misread less.
    const CLEAR: Cost = 2.0;
    let is_upper_case = code.contains(|c: char| !c.is_ascii_lowercase());
    let scan = Scan::new(code, is_upper_case, confusions);
    chances(|sum| {
        let bare = (scheme.margin() == Margin::Angles).then(|| scan.whole(&sum.to_string()));
        let cost = scan
            .whole(&scheme.code(sum))
            .min(bare.unwrap_or(Cost::INFINITY));
        cost + if scheme.is_code_of(code, sum) {
            0.0
        } else {
            CLEAR
        }
    })
}

fn chances(cost: impl Fn(u16) -> Cost) -> Vec<f32> {
    let weight = |sum: u8| (-f64::from(cost(sum.into()))).exp();
    let weights: Vec<_> = (0..=u8::MAX).map(weight).collect();
    let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    weights
        .into_iter()
        .map(|weight| (weight / total) as f32)
        .collect()
}
