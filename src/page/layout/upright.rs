//! Turning a page the right way up, and making its rows level.

use super::chains::{self, Band};
use super::{phrase, skew};
use crate::page::ink::Ink;

/// Rows that fall by less than this are read as they lie, which keeps small print sharp.
const STEEPEST: f32 = 0.045;
/// How many bands are read to judge a way of holding the page, and how much of each.
const SAMPLES: usize = 12;
const SAMPLE_LENGTH: f32 = 14.0;

/// A page held one way.
pub struct View {
    pub ink: Ink,
    pub bands: Vec<Band>,
    /// Whether it is still as the file has it.
    pub is_unmoved: bool,
    /// The share of its longest bands that can be read.
    legibility: f32,
}

impl View {
    /// A picture's edges or a drawing may slope where the print does not, so both are tried.
    fn levelled(ink: Ink, is_unmoved: bool) -> Self {
        let slope = skew::slope(&ink);
        let levelled = (slope.abs() > STEEPEST).then(|| Self::new(ink.levelled(slope), false));
        let as_it_lies = Self::new(ink, is_unmoved);
        levelled
            .filter(|view| view.legibility > 0.9 * as_it_lies.legibility)
            .unwrap_or(as_it_lies)
    }

    fn new(ink: Ink, is_unmoved: bool) -> Self {
        let bands = chains::bands(&ink);
        let (mut legible, mut tried) = (0.0, 0.0);
        for band in longest(&bands) {
            let mut sample = band.clone();
            sample.span.end = (band.span.end).min(band.span.start + SAMPLE_LENGTH * band.cap);
            let phrases = phrase::read(&ink, &sample);
            let signs: usize = phrases.iter().map(|phrase| phrase.signs.len()).sum();
            legible += (signs as f32).min(sample.length());
            tried += sample.length();
        }
        Self {
            ink,
            bands,
            is_unmoved,
            legibility: legible / tried.max(2.0 * SAMPLE_LENGTH),
        }
    }
}

/// An even spread of the long bands.
fn longest(bands: &[Band]) -> impl Iterator<Item = &Band> {
    let long = bands.iter().filter(|band| band.length() > 5.0);
    let step = (long.clone().count() / (3 * SAMPLES)).max(1);
    long.step_by(step).take(SAMPLES)
}

/// The most legible of the four ways to hold a page.
pub fn view(ink: Ink) -> View {
    const CONVINCING: f32 = 0.55;
    let mut best = View::levelled(ink, true);
    let mut turned_so_far = 0;
    for quarters in [2, 1, 3] {
        if best.legibility < CONVINCING {
            let other = View::levelled(best.ink.turned(4 + quarters - turned_so_far), false);
            if other.legibility > best.legibility {
                (best, turned_so_far) = (other, quarters);
            }
        }
    }
    best
}
