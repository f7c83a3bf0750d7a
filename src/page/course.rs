//! The path of a baseline across the page.

use super::statistics::median;

/// Points from left to right, of which there is at least one.
#[derive(Clone, Debug)]
pub struct Course(Vec<(f32, f32)>);

impl Course {
    pub fn through(mut points: Vec<(f32, f32)>) -> Option<Self> {
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points.dedup_by(|later, earlier| later.0 - earlier.0 < 1.0);
        (!points.is_empty()).then_some(Self(points))
    }

    /// A smooth path near `points`, which are in order. It heeds those within `reach` of each
    /// place, and not the few that stray, as commas and descenders do.
    pub fn near(points: &[(f32, f32)], reach: f32) -> Option<Self> {
        let (left, right) = (points.first()?.0, points.last()?.0);
        let steps = ((right - left) * 2.0 / reach).ceil().max(1.0);
        let knots = (0..=steps as usize).filter_map(|step| {
            let x = left + (right - left) * step as f32 / steps;
            // At either end the window stays as wide, and looks inwards.
            let middle = x.min(right - reach).max(left + reach);
            let first = points.partition_point(|point| point.0 < middle - reach - 1.0);
            let end = points.partition_point(|point| point.0 <= middle + reach + 1.0);
            let window = points.get(first..end).filter(|window| !window.is_empty())?;
            let slope = slope_of(window, reach);
            Some((x, median(window.iter().map(|p| p.1 + slope * (x - p.0)))))
        });
        Self::through(knots.collect())
    }

    pub fn points(&self) -> &[(f32, f32)] {
        &self.0
    }

    /// Beyond its ends the course is level.
    pub fn y_at(&self, x: f32) -> f32 {
        let at = self.0.partition_point(|point| point.0 < x);
        match (self.0.get(at.wrapping_sub(1)), self.0.get(at)) {
            (Some(a), Some(b)) => a.1 + (b.1 - a.1) * (x - a.0) / (b.0 - a.0),
            (a, b) => a.or(b).map_or(0.0, |point| point.1),
        }
    }
}

/// The median slope between points half the window apart; a short window says too little.
fn slope_of(window: &[(f32, f32)], reach: f32) -> f32 {
    let pairs = window.iter().zip(&window[window.len() / 2..]);
    let far_apart = pairs.filter(|(a, b)| b.0 - a.0 > reach / 3.0);
    median(far_apart.map(|(a, b)| (b.1 - a.1) / (b.0 - a.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_is_followed_and_descenders_are_not() {
        let curve = |x: f32| 100.0 + x * x / 20_000.0;
        let point = |n: u16| {
            let x = f32::from(n) * 10.0;
            (x, curve(x) + if n % 7 == 3 { 4.0 } else { 0.0 })
        };
        let points: Vec<_> = (0..60).map(point).collect();
        let course = Course::near(&points, 80.0).unwrap();
        for (x, _) in points {
            assert!((course.y_at(x) - curve(x)).abs() < 0.7, "at {x}");
        }
    }
}
