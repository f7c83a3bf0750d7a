//! The part of a page that a row stands on.

use std::ops::Range;
use std::sync::Arc;

use hayro::kurbo::{Affine, Point};
use image::GrayImage;

use super::course::Course;

/// In heights of a capital, from the baseline.
const ABOVE: f32 = 1.3;
const BELOW: f32 = 0.45;

/// A parallelogram round a row: its top left, top right and bottom left corners as the row is read.
/// Each is across and down, as shares of the page as its file has it.
pub type Outline = [[f32; 2]; 3];

#[derive(Clone)]
pub struct Excerpt {
    pub file: Arc<str>,
    /// From 1, where the file has several.
    pub page: Option<usize>,
    pub outline: Outline,
    /// As the network saw it.
    pub strip: GrayImage,
}

/// Of a stretch of a row, with room for its curve.
pub fn outline(course: &Course, span: Range<f32>, cap: f32, to_page: Affine) -> Outline {
    let (left, right) = (course.y_at(span.start), course.y_at(span.end));
    let chord = |x: f32| left + (right - left) * (x - span.start) / (span.end - span.start);
    let within = course.points().iter().filter(|(x, _)| span.contains(x));
    let sags = within.map(|&(x, y)| y - chord(x));
    let top = sags.clone().fold(0.0, f32::min) - ABOVE * cap;
    let bottom = sags.fold(0.0, f32::max) + BELOW * cap;
    let corners = [
        (span.start, left + top),
        (span.end, right + top),
        (span.start, left + bottom),
    ];
    corners.map(|(x, y)| {
        let point = to_page * Point::new(x.into(), y.into());
        [point.x as f32, point.y as f32]
    })
}
