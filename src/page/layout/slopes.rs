//! How the rows of a column slope, which on a curved page differs from place to place.

use super::phrase::Phrase;

// Distances are in heights of a capital.
const STEP: f32 = 3.0;
/// The shortest phrase whose slope is believed, and how far across and down that holds.
const TELLING: f32 = 6.0;
const REACH: (f32, f32) = (5.0, 7.0);

pub struct Slopes {
    /// Places, each with the slope there.
    seen: Vec<(f32, f32, f32)>,
    cap: f32,
}

impl Slopes {
    pub fn of(phrases: &[&Phrase], cap: f32) -> Self {
        let long = phrases
            .iter()
            .filter(|phrase| phrase.band.length() > TELLING);
        let pairs = long.flat_map(|phrase| phrase.band.course.points().windows(2));
        let slope = |pair: &[(f32, f32)]| {
            let [(x0, y0), (x1, y1)] = [pair[0], pair[1]];
            (x0.midpoint(x1), y0, (y1 - y0) / (x1 - x0))
        };
        Self {
            seen: pairs.map(slope).collect(),
            cap,
        }
    }

    fn at(&self, x: f32, y: f32) -> f32 {
        let (mut total, mut sum) = (f32::MIN_POSITIVE, 0.0);
        for &(seen_x, seen_y, slope) in &self.seen {
            let distance = ((seen_x - x) / REACH.0).hypot((seen_y - y) / REACH.1) / self.cap;
            let weight = (1.0 + distance * distance).powi(-3);
            (total, sum) = (total + weight, sum + weight * slope);
        }
        sum / total
    }

    /// The points of a row from one on it to `end`, on either side.
    pub fn follow(&self, from: (f32, f32), end: f32) -> impl Iterator<Item = (f32, f32)> {
        let steps = ((end - from.0).abs() / (STEP * self.cap)).ceil();
        let step = (end - from.0) / steps;
        (0..steps as usize).scan(from, move |point, _| {
            let slope = self.at(point.0 + step / 2.0, point.1);
            *point = (point.0 + step, point.1 + step * slope);
            Some(*point)
        })
    }
}
