//! How far a page is from level, going by the direction in which its ink falls into stripes.

use crate::page::ink::Ink;

/// About twenty degrees.
const STEEPEST: f32 = 0.36;
const STEP: f32 = 0.005;
/// The level that is looked at has at most this many pixels on a side.
const SIDE: usize = 1100;
const MOST_POINTS: usize = 40_000;
const VISIBLE: i16 = 24;

/// How much the rows fall for each pixel to the right.
pub fn slope(ink: &Ink) -> f32 {
    let fits = ink
        .levels
        .iter()
        .find(|plane| plane.width.max(plane.height) <= SIDE);
    let Some(plane) = fits else { return 0.0 };
    let mut points = Vec::new();
    for y in 0..plane.height {
        let inked = plane
            .row(y)
            .iter()
            .enumerate()
            .filter(|(_, ink)| ink.abs() > VISIBLE);
        points.extend(inked.map(|(x, ink)| (x as f32, y as f32, f32::from(ink.abs()))));
    }
    let stride = points.len().div_ceil(MOST_POINTS).max(1);
    let margin = plane.width as f32 * STEEPEST + 1.0;
    let sharpness = |slope: f32| {
        let mut stripes = vec![0.0; plane.height + 2 * margin as usize + 4];
        for &(x, y, ink) in points.iter().step_by(stride) {
            // Sharing a point between two stripes keeps level from being favoured by the pixels.
            let place = y - slope * x + margin;
            let (at, share) = (place as usize, place - place as usize as f32);
            stripes[at] += ink * (1.0 - share);
            stripes[at + 1] += ink * share;
        }
        stripes
            .windows(3)
            .map(|three| (three[2] - three[0]).powi(2))
            .sum::<f32>()
    };
    let steps = (STEEPEST / STEP) as i16;
    let slopes = (-steps..=steps).map(|step| f32::from(step) * STEP);
    let best = slopes
        .map(|slope| (slope, sharpness(slope)))
        .max_by(|a, b| a.1.total_cmp(&b.1));
    best.filter(|best| best.1 > 0.0).map_or(0.0, |best| best.0)
}
