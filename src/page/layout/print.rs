//! The typeface and size of a listing.

use super::phrase::Phrase;
use crate::page::ink::Polarity;
use crate::page::statistics::{mean, median, share};

/// How far sizes may differ and be one, as a logarithm; a short phrase's is less well known.
const SAME_SIZE: f32 = 0.2;
const SAME_SIZE_IF_SHORT: f32 = 0.35;
const SHORT: usize = 5;
/// How far steps from sign to sign may differ and be even, and at least be single.
const EVEN_STEP: f32 = 0.17;
const SINGLE_STEP: f32 = 0.3;
/// Even steps show a fixed pitch, and the network's word on the shapes counts a little too.
const FIXED: f32 = 0.97;
const BY_SHAPES: f32 = 0.2;
/// Print to which the network gives less chance than this of a fixed pitch has none.
pub const PROPORTIONAL: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Print {
    pub cap: f32,
    /// The usual distance from sign to sign.
    pub pitch: f32,
    pub is_fixed: bool,
    pub polarity: Polarity,
    pub contrast: f32,
}

impl Print {
    /// There must be at least one phrase.
    pub fn of(phrases: &[&Phrase]) -> Self {
        let steps = || phrases.iter().flat_map(|phrase| phrase.steps());
        let cap = median(phrases.iter().map(|phrase| phrase.band.cap));
        let rough = median(steps()).clamp(0.4 * cap, 2.0 * cap);
        let deviation = |step: f32| (step / rough - 1.0).abs();
        let single = steps().filter(|&step| deviation(step) < SINGLE_STEP);
        let evenness = share(steps(), |step| deviation(step) < EVEN_STEP);
        let shapes = mean(phrases.iter().map(|phrase| phrase.fixed));
        Self {
            cap,
            pitch: mean(single.chain([rough])),
            is_fixed: evenness + BY_SHAPES * shapes > FIXED,
            polarity: phrases[0].band.polarity,
            contrast: median(phrases.iter().map(|phrase| phrase.contrast)),
        }
    }

    /// Whether a phrase is in this print. One that is short, or starts a line, need only have
    /// the size.
    pub fn has(&self, phrase: &Phrase) -> bool {
        let is_short = phrase.signs.len() < SHORT;
        let tolerance = if is_short {
            SAME_SIZE_IF_SHORT
        } else {
            SAME_SIZE
        };
        let is_other_face = self.is_fixed && phrase.fixed < PROPORTIONAL || phrase.is_prose();
        phrase.band.polarity == self.polarity
            && (phrase.band.cap / self.cap).ln().abs() < tolerance
            && (is_short || phrase.is_head || !is_other_face)
    }
}
