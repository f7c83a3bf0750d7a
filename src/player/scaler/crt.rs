//! The look of a picture tube: a soft beam, dark gaps between its lines, and a mask of stripes.

use std::f64::consts::TAU;

use super::mixing::{Cover, Rgb, WHOLE, mix};

/// How much darker the middle of a gap is.
const GAP_DEPTH: f64 = 0.45;
/// How much a stripe takes from the two other colours, of a [`WHOLE`].
const MASK_DEPTH: u32 = 40;
/// Makes up for the gaps and the mask.
const BRIGHTNESS: f64 = 1.25;
const STRIPES: [Rgb; 3] = [0xFF_0000, 0x00_FF00, 0x00_00FF];

/// Spreads `source` pixels over `target` pixels, each fading into the next.
pub fn blurred(source: usize, target: usize) -> Vec<Cover> {
    let cover = |pixel: usize| {
        let centre = (pixel as f64 + 0.5) * source as f64 / target as f64 - 0.5;
        let centre = centre.clamp(0.0, (source - 1) as f64);
        Cover {
            first: centre as usize,
            share_of_next: (centre.fract() * f64::from(WHOLE)) as u32,
        }
    };
    (0..target).map(cover).collect()
}

/// The brightness of each of `rows` that show so many `lines`. It is a wave's mean over the row,
/// which beats little against the rows at any size.
pub fn scan_lines(lines: usize, rows: usize) -> Vec<u32> {
    let step = TAU * lines as f64 / rows as f64;
    let gain = |row: usize| {
        let wave = ((row as f64 * step).cos() - ((row + 1) as f64 * step).cos()) / step;
        ((1.0 - GAP_DEPTH * (1.0 - wave) / 2.0) * f64::from(WHOLE)).round() as u32
    };
    (0..rows).map(gain).collect()
}

pub fn mask(row: &mut [Rgb]) {
    for triad in row.chunks_mut(STRIPES.len()) {
        for (pixel, stripe) in triad.iter_mut().zip(STRIPES) {
            *pixel = mix(*pixel, *pixel & stripe, MASK_DEPTH);
        }
    }
}

pub fn brightened(colour: Rgb) -> Rgb {
    Rgb::from_be_bytes(
        colour
            .to_be_bytes()
            .map(|part| (f64::from(part) * BRIGHTNESS) as u8),
    )
}
