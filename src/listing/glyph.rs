//! Print as a recogniser hands it on: each character with its alternatives.

use std::sync::Arc;

use super::characters::{OVERLINE, UNDERLINE, digit_like};
use super::notation::{Style, spell_run};
use crate::petscii::with_shift;

/// How surprising something is: the negative natural logarithm of its probability.
pub type Cost = f32;

/// The reading that there is no character here at all.
pub const NOTHING: char = '\0';
/// Ink that is no character.
pub const JUNK: char = char::REPLACEMENT_CHARACTER;
/// COMPUTE!'s brackets round a Commodore key.
pub const OPEN_KEY: char = '⟦';
pub const CLOSE_KEY: char = '⟧';
/// A graphic or a reversed control character is this plus its PETSCII code.
const PETSCII: u32 = 0xe000;
/// What may stand below or above a character, after nothing.
pub const MARKS: [Option<char>; 3] = [None, Some(UNDERLINE), Some(OVERLINE)];

/// Readings that are this much less likely than the best are forgotten.
const KEPT: Cost = 10.0;
const MOST_CHOICES: usize = 8;
/// The cost of a reading that was not kept.
pub const UNSEEN: Cost = 13.0;

/// One printed character.
#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    /// The likeliest first; never empty.
    choices: Vec<(char, Cost)>,
    /// For each of [`MARKS`].
    pub marks: [Cost; MARKS.len()],
}

impl Glyph {
    pub fn new(costs: impl Iterator<Item = (char, Cost)>, marks: [Cost; MARKS.len()]) -> Self {
        let mut choices: Vec<_> = costs.filter(|choice| choice.1 < UNSEEN).collect();
        choices.sort_by(|a, b| a.1.total_cmp(&b.1));
        let best = *choices.first().unwrap_or(&(JUNK, 0.0));
        let others = choices.iter().take(MOST_CHOICES).skip(1).copied();
        let likely = others.filter(|choice| choice.1 < best.1 + KEPT);
        Self {
            choices: [best].into_iter().chain(likely).collect(),
            marks,
        }
    }

    pub fn certain(sign: char) -> Self {
        Self::new([(sign, 0.0)].into_iter(), [0.0, UNSEEN, UNSEEN])
    }

    /// With no doubt left but about its mark.
    pub fn known_as(&self, sign: char) -> Self {
        Self::new([(sign, 0.0)].into_iter(), self.marks)
    }

    pub fn add(&mut self, sign: char, cost: Cost) {
        let cost = cost.min(self.cost(sign));
        let others = self.choices().filter(|choice| choice.0 != sign);
        *self = Self::new(others.chain([(sign, cost)]), self.marks);
    }

    pub fn choices(&self) -> impl Iterator<Item = (char, Cost)> + Clone {
        self.choices.iter().copied()
    }

    pub fn best(&self) -> char {
        self.choices[0].0
    }

    /// The cost of its best reading, which is near 0 if that is sure.
    pub fn doubt(&self) -> Cost {
        self.choices[0].1
    }

    pub fn cost(&self, sign: char) -> Cost {
        let found = self.choices().find(|choice| choice.0 == sign);
        found.map_or(UNSEEN, |choice| choice.1)
    }

    /// Whether `sign` is a reading to be reckoned with.
    pub fn may_be(&self, sign: char) -> bool {
        const PLAUSIBLE: Cost = 3.0;
        self.cost(sign) < PLAUSIBLE
    }

    /// The cost of `sign` in a place where only its like can stand: among digits, an `O` is 0.
    pub fn cost_in_code(&self, sign: char) -> Cost {
        const LOOK_ALIKE: Cost = 1.5;
        let is_like = |other: char| {
            let other = if petscii_of(other) == with_shift(b'-') {
                'I'
            } else {
                other
            };
            other.eq_ignore_ascii_case(&sign)
                || digit_like(sign).is_some() && digit_like(other) == digit_like(sign)
        };
        let alike = self.choices().filter(|choice| is_like(choice.0));
        alike.fold(self.cost(sign), |best, other| {
            best.min(other.1 + LOOK_ALIKE)
        })
    }

    /// The best reading as a listing has it.
    pub(super) fn spelling(&self) -> String {
        let marks = MARKS.into_iter().zip(self.marks);
        let mark = marks.min_by(|a, b| a.1.total_cmp(&b.1)).and_then(|m| m.0);
        let mut text = spell_sign(self.best());
        text.extend(mark.filter(|_| self.best().is_ascii_graphic()));
        text
    }
}

/// The key that a graphic or a reversed character stands for.
pub(super) fn petscii_of(sign: char) -> Option<u8> {
    u32::from(sign).checked_sub(PETSCII)?.try_into().ok()
}

pub(super) fn spell_sign(sign: char) -> String {
    match (sign, petscii_of(sign)) {
        (NOTHING, _) => String::new(),
        (OPEN_KEY, _) => "[<".to_owned(),
        (CLOSE_KEY, _) => ">]".to_owned(),
        (_, Some(code)) => spell_run(code, 1, true, Style::Compute),
        (_, None) => sign.to_string(),
    }
}

/// The best reading of each glyph.
pub fn spell<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>) -> String {
    glyphs.into_iter().map(Glyph::spelling).collect()
}

/// The cost of reading `glyphs` as a checksum or a number.
pub fn cost_of_code(glyphs: &[Glyph], code: &str) -> Cost {
    let pairs = glyphs.iter().zip(code.chars());
    let misread: Cost = pairs.map(|(glyph, sign)| glyph.cost_in_code(sign)).sum();
    misread + UNSEEN * glyphs.len().abs_diff(code.len()) as Cost
}

/// The likeliest line numbers that `glyphs` may be, in order. There is at least one.
#[cfg(feature = "pictures")]
pub fn line_numbers(glyphs: &[Glyph]) -> Vec<(u16, Cost)> {
    const MOST: usize = 12;
    let mut numbers = vec![(0_u16, 0.0)];
    for (at, glyph) in glyphs.iter().enumerate() {
        let digits = ('0'..='9').zip(0..).map(|(sign, digit)| {
            let is_padding = at == 0 && digit == 0 && glyphs.len() > 1;
            (
                digit,
                glyph.cost_in_code(sign) + 3.0 * Cost::from(is_padding),
            )
        });
        let extend = |(digit, more): (u16, Cost)| {
            numbers.iter().filter_map(move |&(number, cost)| {
                let number = number.checked_mul(10)?.checked_add(digit)?;
                (number <= crate::basic::tokens::MAX_LINE_NUMBER).then_some((number, cost + more))
            })
        };
        let mut longer: Vec<_> = digits.flat_map(extend).collect();
        longer.sort_by(|a, b| a.1.total_cmp(&b.1));
        longer.truncate(MOST);
        if !longer.is_empty() {
            numbers = longer;
        }
    }
    numbers
}

/// One line as it was seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    /// Which of its program's lines it is, from 0.
    pub index: usize,
    pub file: Arc<str>,
    /// Where the file has several.
    pub page: Option<usize>,
    /// Whether a row below it could not be placed.
    pub may_lack_a_row: bool,
    pub code: Vec<Glyph>,
    pub number: Vec<Glyph>,
    pub text: Vec<Glyph>,
}

#[cfg(feature = "pictures")]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_among_digits_is_the_digit_that_it_is_like() {
        let glyphs: Vec<_> = "l2O".chars().map(Glyph::certain).collect();
        assert_eq!(line_numbers(&glyphs)[0].0, 120);
    }
}
