//! One character of a row: its alternatives, its place and its shape.

use half::f16;
use ndarray::Array1;

use crate::listing::scan::{Cost, Glyph, NOTHING};

#[derive(Clone, Debug)]
pub struct Cell {
    pub glyph: Glyph,
    /// Where its centre is on the page, in pitches.
    pub place: f32,
    /// Absent where nothing is to be learned: for spaces, and for real text.
    pub shape: Option<Shape>,
}

impl Cell {
    pub fn known(glyph: Glyph, place: f32) -> Self {
        Self {
            glyph,
            place,
            shape: None,
        }
    }

    pub fn sign(&self) -> char {
        self.glyph.best()
    }

    pub fn is_blank(&self) -> bool {
        [' ', NOTHING].contains(&self.sign())
    }

    pub fn is_digit(&self) -> bool {
        self.sign().is_ascii_digit()
    }

    pub fn may_be_digit(&self) -> bool {
        const LIKE: Cost = 4.0;
        !self.is_blank() && ('0'..='9').any(|digit| self.glyph.cost_in_code(digit) < LIKE)
    }
}

/// What the network saw in a glyph, as a direction.
#[derive(Clone, Debug)]
pub struct Shape(Box<[f16]>);

impl Shape {
    pub fn new(features: &[f32]) -> Self {
        let squares: f32 = features.iter().map(|feature| feature * feature).sum();
        let length = squares.sqrt().max(f32::MIN_POSITIVE);
        Self(features.iter().map(|f| f16::from_f32(f / length)).collect())
    }

    pub fn vector(&self) -> Array1<f32> {
        self.0.iter().map(|value| value.to_f32()).collect()
    }
}
