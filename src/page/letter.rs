//! The real text of a PDF, which needs no recognising.

use std::ops::Range;

use super::course::Course;

/// A character of real text, with its extent and its baseline in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Letter {
    pub character: char,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
}

impl Letter {
    pub fn scaled(self, scale: f32) -> Self {
        Self {
            left: self.left * scale,
            right: self.right * scale,
            baseline: self.baseline * scale,
            ..self
        }
    }

    /// In a part of the page that has its corner there.
    pub fn seen_from(self, left: f32, top: f32) -> Self {
        Self {
            left: self.left - left,
            right: self.right - left,
            baseline: self.baseline - top,
            ..self
        }
    }

    /// Those of `letters` that start in a stretch of a row, from left to right.
    pub fn along(letters: &[Self], course: &Course, span: Range<f32>, cap: f32) -> Vec<Self> {
        let is_on_row = |letter: &Self| {
            span.contains(&letter.left)
                && (letter.baseline - course.y_at(letter.left)).abs() < cap / 2.0
        };
        let mut row: Vec<_> = letters.iter().copied().filter(is_on_row).collect();
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
        // Some programs make bold by printing twice.
        row.dedup_by(|b, a| a.character == b.character && b.left - a.left < cap / 8.0);
        row
    }
}
