//! A page teaches its own typeface: the lines that are sure show what each sign looks like here.

use std::collections::BTreeMap;

use ndarray::Array1;

use super::cell::{Cell, Shape};
use super::lines::Line;
use super::statistics::mean;
use crate::listing::Listing;
use crate::listing::scan::{Cost, Glyph, NOTHING};

/// A line teaches if its confidence is this high, and a sign is learned from this many glyphs.
const CONFIRMED: f32 = 0.7;
const ENOUGH: usize = 3;
/// How much the network's own costs still count, and each unit of unlikeness beside them.
const NETWORK: f32 = 0.7;
const LIKENESS: Cost = 2.0;
// Unlikeness is 1 for the usual glyph of a sign.
/// That of a sign which the page has not taught.
const UNTAUGHT: f32 = 3.0;
/// Beyond this a glyph is simply unlike.
const UNLIKE: f32 = 6.0;

pub struct Typeface {
    /// The mean of each sign's glyphs.
    shapes: BTreeMap<char, Array1<f32>>,
    /// The usual distance of a glyph from that.
    spread: f32,
}

/// Squared, for a glyph's vector, whose length is 1.
fn distance(glyph: &Array1<f32>, usual: &Array1<f32>) -> f32 {
    1.0 - 2.0 * glyph.dot(usual) + usual.dot(usual)
}

impl Typeface {
    /// `listing` is the reading of `lines`.
    pub fn learn(lines: &[Line], listing: &Listing) -> Self {
        let mut examples: BTreeMap<char, Vec<&Shape>> = BTreeMap::new();
        for (index, _, signs) in listing.signs().filter(|line| line.1 >= CONFIRMED) {
            let line = &lines[index];
            let digits = format!("{:01$}", line.value, line.number.len());
            let text = line.text.iter().zip(signs.iter().copied());
            for (cell, sign) in text.chain(line.number.iter().zip(digits.chars())) {
                examples.entry(sign).or_default().extend(&cell.shape);
            }
        }
        examples.retain(|sign, shapes| shapes.len() >= ENOUGH && ![' ', NOTHING].contains(sign));
        let usual = |(&sign, shapes): (&char, &Vec<&Shape>)| {
            let sum = shapes
                .iter()
                .map(|shape| shape.vector())
                .reduce(|a, b| a + b)?;
            Some((sign, sum / shapes.len() as f32))
        };
        let shapes: BTreeMap<_, _> = examples.iter().filter_map(usual).collect();
        let distances = examples
            .values()
            .zip(shapes.values())
            .flat_map(|(examples, usual)| {
                examples
                    .iter()
                    .map(|shape| distance(&shape.vector(), usual))
            });
        Self {
            spread: mean(distances).max(1e-3),
            shapes,
        }
    }

    pub fn read(&self, cells: &[Cell]) -> Vec<Glyph> {
        cells.iter().map(|cell| self.read_one(cell)).collect()
    }

    fn read_one(&self, cell: &Cell) -> Glyph {
        let shape = cell.shape.as_ref().filter(|_| !self.shapes.is_empty());
        let Some(shape) = shape.map(Shape::vector) else {
            return cell.glyph.clone();
        };
        let unlike = |(&sign, usual)| (sign, (distance(&shape, usual) / self.spread).min(UNLIKE));
        let mut signs: BTreeMap<char, f32> = self.shapes.iter().map(unlike).collect();
        // A glyph that is like nothing on the page is left to the network.
        let untaught = signs.values().copied().fold(UNLIKE, f32::min).max(UNTAUGHT);
        // If that takes it for a sign that looks different here, no reading of it is sure.
        let strangeness = match signs.contains_key(&cell.sign()) {
            true => LIKENESS * (untaught - UNTAUGHT),
            false => 0.0,
        };
        for (sign, _) in cell.glyph.choices() {
            signs.entry(sign).or_insert(untaught);
        }
        let cost = |(sign, unlike)| (sign, NETWORK * cell.glyph.cost(sign) + LIKENESS * unlike);
        let costs: Vec<_> = signs.into_iter().map(cost).collect();
        let total: f32 = costs.iter().map(|choice| (-choice.1).exp()).sum();
        let chances = costs
            .into_iter()
            .map(|(sign, cost)| (sign, cost + total.ln() + strangeness));
        Glyph::new(chances, cell.glyph.marks)
    }
}
