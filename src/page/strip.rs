//! A row cut out of the page, straightened, and brought to the size that the network knows.

use std::ops::Range;

use super::course::Course;
use super::ink::{Ink, Polarity};
use super::statistics::quantile;

// tools/recogniser/strips.py has these too.
pub const HEIGHT: usize = 28;
pub const CAP: f32 = 14.0;
pub const BASELINE: f32 = 19.5;
pub const PITCH: f32 = 12.0;

/// Fainter print than this is taken for noise, and not made darker.
const FAINTEST: f32 = 24.0;
const DARKEST: f32 = 1.5;

/// Where a row lies on the page.
pub struct Cut<'a> {
    pub course: &'a Course,
    pub span: Range<f32>,
    /// The height of a capital.
    pub cap: f32,
    /// The page's pixels to each column of the strip.
    pub stride: f32,
    pub polarity: Polarity,
}

impl Cut<'_> {
    /// The page's pixels to each row of the strip.
    pub fn rise(&self) -> f32 {
        self.cap / CAP
    }

    /// The place on the page of a place along the strip.
    pub fn x_of(&self, column: f32) -> f32 {
        self.span.start + column * self.stride
    }
}

/// Ink, column by column.
pub struct Strip(pub Vec<[f32; HEIGHT]>);

impl Strip {
    pub fn cut(ink: &Ink, cut: &Cut) -> Self {
        let (rise, sign) = (cut.rise(), f32::from(cut.polarity.sign()));
        let sample = ink.sampler(rise.min(cut.stride));
        let width = ((cut.span.end - cut.span.start) / cut.stride) as usize;
        let column = |column: usize| {
            let x = cut.x_of(column as f32 + 0.5);
            let (y, reach) = (cut.course.y_at(x), 3.0 * cut.cap);
            let slope = (cut.course.y_at(x + reach) - cut.course.y_at(x - reach)) / (2.0 * reach);
            std::array::from_fn(|row| {
                let down = (row as f32 + 0.5 - BASELINE) * rise;
                let lean = slope * (down + cut.cap / 2.0);
                (sign * sample(x - lean, y + down)).max(0.0)
            })
        };
        Self((0..width).map(column).collect())
    }

    /// How dark the strokes are.
    pub fn contrast(&self) -> f32 {
        let capitals = (BASELINE - CAP) as usize..BASELINE as usize;
        let pixels = self.0.iter().flat_map(|column| &column[capitals.clone()]);
        quantile(pixels.copied(), 0.96).max(FAINTEST)
    }

    /// Makes strokes of this contrast 1.
    pub fn normalised(mut self, contrast: f32) -> Self {
        for pixel in self.0.as_flattened_mut() {
            *pixel = (*pixel / contrast).min(DARKEST);
        }
        self
    }
}
