//! What one scanner has made of one typeface, learned from the lines that have been mended.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::likeness;
use crate::listing::glyph::Cost;

/// The number of ASCII characters from the space on.
pub const PRINTABLE: usize = 95;
/// The share of misread characters for which the usual costs are meant.
const USUAL_NOISE: f32 = 0.012;
const MOST_SURCHARGE: Cost = 6.0;
/// The model finds any text likelier for being shorter or plainer. With no checksum to stop it,
/// these slips cost more.
const CAUTION_STRAY: Cost = 3.0;
const CAUTION_LOST: Cost = 0.5;
const CAUTION_UNLIKE: Cost = 1.5;

/// One way of going wrong, with what was printed before what was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slip {
    Misread(char, char),
    Regrouped(&'static str, &'static str),
    Stray(char),
    Lost(char),
}

impl Slip {
    /// Of the others the model would soon find more than there are.
    fn may_be_habit(self) -> bool {
        match self {
            Self::Misread(..) | Self::Regrouped(..) => true,
            Self::Lost(character) => character.is_ascii_digit(),
            Self::Stray(_) => false,
        }
    }
}

/// How often characters were printed, and how often they went wrong.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    printed: FxHashMap<char, f32>,
    slips: FxHashMap<Slip, f32>,
    characters: f32,
}

impl Tally {
    pub fn add_slip(&mut self, slip: Slip, weight: f32) {
        *self.slips.entry(slip).or_default() += weight;
    }

    pub fn add_printed(&mut self, character: char, weight: f32) {
        *self.printed.entry(character).or_default() += weight;
        self.characters += weight;
    }

    /// Adds another, as if that had no more than so many characters.
    pub fn merge(&mut self, other: &Self, most: f32) {
        let weight = (most / other.characters).min(1.0);
        for (&character, count) in &other.printed {
            self.add_printed(character, count * weight);
        }
        for (&slip, count) in &other.slips {
            self.add_slip(slip, count * weight);
        }
    }

    fn care(&self) -> Cost {
        /// The share of characters that the usual costs expect to go wrong in this way.
        const USUAL: f32 = 0.005;
        const MOST: Cost = 2.5;
        let is_unlike = |slip: &Slip| match *slip {
            Slip::Misread(printed, scanned) => {
                likeness::misread(printed, scanned) > likeness::REGROUPING
            }
            _ => false,
        };
        let unlike = self
            .slips
            .iter()
            .filter(|(slip, _)| is_unlike(slip))
            .map(|(_, count)| count);
        ((USUAL * self.characters + 1.0) / (unlike.sum::<f32>() + 1.0))
            .ln()
            .clamp(0.0, MOST)
    }

    /// The share of characters that went wrong, a habit counting as a few slips.
    pub fn noise(&self) -> f32 {
        const SLIPS: f32 = 0.1;
        const CHARACTERS: f32 = 100.0;
        /// A habit counts as two slips, and one more for so many characters.
        const PER_SLIP: f32 = 500.0;
        let most = 2.0 + self.characters / PER_SLIP;
        (self
            .slips
            .values()
            .map(|count| count.min(most))
            .sum::<f32>()
            + SLIPS)
            / (self.characters + CHARACTERS)
    }
}

/// The costs of slips for one text.
pub struct Confusions {
    /// What each slip costs beyond the usual, since the text has few.
    pub surcharge: Cost,
    is_checked: bool,
    /// What a character that is not much like another costs beyond the usual, where checksums
    /// show that few were taken for it. A typist makes other mistakes than a scanner.
    care: Cost,
    learned: FxHashMap<Slip, Cost>,
    /// For each ASCII character, the cost of each that may have been printed in its place.
    ascii: Vec<[Cost; PRINTABLE]>,
}

/// Those of a scanner that we know nothing of.
pub fn usual() -> &'static Confusions {
    static USUAL: LazyLock<Confusions> = LazyLock::new(|| Confusions::new(&Tally::default(), None));
    &USUAL
}

impl Confusions {
    /// Without checksums, slips cost the more the less `noise` a text has. Where a checksum has
    /// failed something is misread, however clean the rest is.
    pub fn new(tally: &Tally, noise: Option<f32>) -> Self {
        /// A slip that was seen once is no witness for itself.
        const DISCOUNT: f32 = 1.0;
        /// And a few are not yet a habit.
        const CAUTION: f32 = 4.0;
        let printed = |character: char| tally.printed.get(&character).copied().unwrap_or(0.0);
        let mut learned = FxHashMap::default();
        for (&slip, &count) in tally
            .slips
            .iter()
            .filter(|slip| *slip.1 > DISCOUNT && slip.0.may_be_habit())
        {
            let (chances, character) = match slip {
                Slip::Misread(character, _) => (printed(character), Some(character)),
                Slip::Regrouped(letters, _) => {
                    (letters.chars().map(printed).fold(f32::MAX, f32::min), None)
                }
                Slip::Lost(character) | Slip::Stray(character) => (printed(character), None),
            };
            let share = (count - DISCOUNT) / (chances.max(count) + CAUTION);
            learned.insert(slip, share);
            if let Some(character) = character {
                *learned
                    .entry(Slip::Misread(character, character))
                    .or_insert(1.0) -= share;
            }
        }
        learned
            .values_mut()
            .for_each(|share| *share = -share.max(f32::EPSILON).ln());
        let mut confusions = Self {
            surcharge: noise.map_or(0.0, |noise| {
                (USUAL_NOISE / noise).ln().clamp(0.0, MOST_SURCHARGE)
            }),
            is_checked: noise.is_none(),
            care: tally.care(),
            learned,
            ascii: Vec::new(),
        };
        confusions.ascii = (' '..='~')
            .map(|scanned| confusions.work_out(scanned))
            .collect();
        confusions
    }

    /// The cost of a slip, which would be `usual` for a scanner that we know nothing of.
    pub fn cost(&self, slip: Slip, usual: Cost) -> Cost {
        let caution = match slip {
            Slip::Misread(..) if self.is_checked && usual > likeness::REGROUPING => self.care,
            Slip::Misread(..) if usual > likeness::REGROUPING => CAUTION_UNLIKE,
            Slip::Stray(_) if !self.is_checked => CAUTION_STRAY,
            Slip::Lost(_) if !self.is_checked => CAUTION_LOST,
            _ => 0.0,
        };
        let learned = match slip {
            _ if slip.may_be_habit() => self.learned.get(&slip).copied(),
            _ => None,
        };
        learned
            .unwrap_or(Cost::INFINITY)
            .min(usual + caution + self.surcharge)
    }

    /// The cost of each character that may have been printed where this one was read.
    pub fn costs_of(&self, scanned: char) -> [Cost; PRINTABLE] {
        let known = self
            .ascii
            .get((scanned as usize).wrapping_sub(' ' as usize));
        known.copied().unwrap_or_else(|| self.work_out(scanned))
    }

    fn work_out(&self, scanned: char) -> [Cost; PRINTABLE] {
        std::array::from_fn(|index| {
            let printed = char::from(b' ' + index as u8);
            let slip = Slip::Misread(printed, scanned);
            match printed == scanned {
                true => self.learned.get(&slip).copied().unwrap_or(0.0),
                false => self.cost(slip, likeness::misread(printed, scanned)),
            }
        })
    }
}
