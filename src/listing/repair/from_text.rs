//! The readings of a line of text, where only the likeness of characters says what was misread.

use super::misreading::{SPLITS, SWAPPED, Scan};
use super::readings::{Conventions, Mode, Readings, Slip};
use crate::basic::tokens::{KEYWORDS, crunch, token};
use crate::listing::notation::{item_at, keys_of, names_in, spell_item};
use crate::listing::scan::Cost;
use crate::listing::text::{OVERLINE, UNDERLINE, digit_like};
use crate::petscii::{self, QUOTE, SHIFT, UP_ARROW};

/// A keyword or a name in braces is not looked for in anything less like it than this.
const LEAST_LIKENESS: Cost = 13.0;

/// Adds the readings for one position and mode.
pub struct Finder<'a, 'b> {
    pub readings: &'a mut Readings<'b>,
    pub at: usize,
    pub mode: Mode,
}

/// The keys that may have been printed as one character.
fn printable_keys() -> impl Iterator<Item = u8> {
    (b'!'..=b'[').chain([b']', UP_ARROW])
}

impl Finder<'_, '_> {
    fn add(&mut self, length: usize, typed: &[u8], cost: Cost, slip: Slip) {
        let span = self.at..self.at + length;
        self.readings.add(self.mode, span, typed, cost, slip);
    }

    fn scan(&self) -> &Scan {
        &self.readings.scan
    }

    fn rest(&self) -> &str {
        self.readings.rest(self.at)
    }

    pub fn find_all(&mut self) {
        let next = self.scan().get(self.at);
        let has_exact_spaces =
            self.mode == Mode::Quoted && self.readings.conventions.sees_spaces_in_strings;
        if next == Some(' ') {
            self.add(1, b" ", 0.0, Slip::None);
            if has_exact_spaces {
                self.add(
                    1,
                    &[],
                    self.scan()
                        .stray_space(self.at, self.readings.conventions.is_padded),
                    Slip::Stray,
                );
            }
            if self.mode != Mode::Quoted {
                return;
            }
        }
        self.find_lost(has_exact_spaces);
        let Some(next) = next.filter(|&next| next != ' ') else {
            return;
        };
        self.find_characters(next);
        self.find_items(next);
        match self.mode {
            Mode::Code => self.find_keywords(),
            Mode::Quoted => self.find_underlines(next),
            Mode::Free => {}
        }
    }

    fn find_lost(&mut self, has_exact_spaces: bool) {
        /// A space at the column's edge cannot be seen, and a row's ends are its weakest parts.
        const AT_CUT: Cost = 1.5;
        let is_cut = self.readings.is_cut_at(self.at);
        let relief = if is_cut || self.at == self.readings.end() {
            AT_CUT
        } else {
            0.0
        };
        for key in printable_keys() {
            let relief = if key.is_ascii_alphanumeric() && !is_cut {
                0.0
            } else {
                relief
            };
            self.add(
                0,
                &[key],
                self.scan().lost(key.into(), self.at) - relief,
                Slip::Lost,
            );
        }
        if has_exact_spaces {
            self.add(
                0,
                b" ",
                self.scan().lost_space(self.at) - relief,
                Slip::Lost,
            );
        }
    }

    fn find_characters(&mut self, next: char) {
        let (at, style) = (self.at, self.readings.conventions.style);
        let second = self.scan().get(at + 1);
        let mark = second.filter(|mark| [UNDERLINE, OVERLINE].contains(mark));
        let lead = if self.mode == Mode::Quoted { "\"" } else { "" };
        let glyph: String = lead.chars().chain([next]).chain(mark).collect();
        let own = keys_of(&glyph, style).bytes.get(lead.len()).copied();
        if let Some(key) = own {
            let cost = if key.is_ascii_uppercase() {
                self.scan().misread(key.into(), at)
            } else {
                0.0
            };
            self.add(1 + usize::from(mark.is_some()), &[key], cost, Slip::None);
        }
        let space = (self.mode == Mode::Quoted).then_some(b' ');
        for key in printable_keys()
            .chain(space)
            .filter(|&key| Some(key) != own)
        {
            self.add(
                1,
                &[key],
                self.scan().misread(key.into(), at),
                Slip::Misread,
            );
        }
        self.add(1, &[], self.scan().stray(at), Slip::Stray);
        for (key, _) in SPLITS
            .into_iter()
            .filter(|(_, halves)| [Some(next), second] == halves.map(Some))
        {
            self.add(2, &[key], SWAPPED / 2.0, Slip::Misread);
        }
        let other = second
            .and_then(petscii::from_char)
            .filter(|&key| key != b' ' || self.mode == Mode::Quoted);
        if let Some((first, second)) = own.zip(other).filter(|(first, second)| first != second) {
            self.add(2, &[second, first], SWAPPED, Slip::Swapped);
        }
    }

    /// Adds `typed` for each stretch that is like `printed`.
    fn add_alike(&mut self, printed: &str, typed: &[u8]) {
        let costs = self.scan().align(printed, self.at, LEAST_LIKENESS);
        for (length, cost) in costs
            .into_iter()
            .enumerate()
            .skip(1)
            .filter(|(_, cost)| *cost <= LEAST_LIKENESS)
        {
            let is_intact = length == printed.len()
                && self
                    .rest()
                    .get(..length)
                    .is_some_and(|text| text.eq_ignore_ascii_case(printed));
            self.add(
                length,
                typed,
                cost,
                if is_intact { Slip::None } else { Slip::Misread },
            );
        }
    }

    fn find_keywords(&mut self) {
        for (code, word) in (token::END..)
            .zip(KEYWORDS)
            .filter(|(_, word)| word.len() > 1)
        {
            self.add_alike(word, word.as_bytes());
            let mut letters = word.as_bytes().to_vec();
            for at in 1..letters.len() {
                letters.swap(at - 1, at);
                if self.rest().as_bytes().starts_with(&letters) && crunch(&letters) != [code] {
                    self.add(word.len(), word.as_bytes(), SWAPPED, Slip::Swapped);
                }
                letters.swap(at - 1, at);
            }
        }
    }

    fn find_items(&mut self, next: char) {
        let style = self.readings.conventions.style;
        let intact = item_at(self.rest(), style);
        if let Some(item) = &intact {
            self.add(
                self.rest()[..item.length].chars().count(),
                &item.codes,
                0.0,
                Slip::None,
            );
        }
        let is_opened = "{[(<".contains(next);
        if self.mode != Mode::Quoted && next != '{' {
            return;
        }
        let counts = self.counts(usize::from(is_opened || !next.is_ascii_alphanumeric()));
        let graphics = (b'1'..=b'8')
            .chain(b'A'..=b'Z')
            .filter(|_| is_opened)
            .filter_map(petscii::with_commodore);
        let mut codes: Vec<_> = names_in(style)
            .map(|(code, _)| code)
            .chain(graphics)
            .collect();
        codes.sort_unstable();
        codes.dedup();
        for code in codes
            .into_iter()
            .filter(|&code| self.mode == Mode::Quoted || code == b' ')
            .collect::<Vec<_>>()
        {
            for &count in &counts {
                let typed = vec![code; count];
                let printed = spell_item(&typed, style);
                let is_known = intact.as_ref().is_some_and(|item| item.codes == typed);
                if printed.starts_with(['{', '[']) && printed.is_ascii() && !is_known {
                    self.add_alike(&printed.to_ascii_uppercase(), &typed);
                }
            }
        }
    }

    /// The numbers of repeats that an item may have, if its count is `skipped` characters on.
    fn counts(&self, skipped: usize) -> Vec<usize> {
        const LONGEST_COUNT: usize = 2;
        let word = self
            .rest()
            .chars()
            .skip(skipped)
            .take_while(|&c| c != ' ')
            .take(LONGEST_COUNT + 1);
        let digits: Vec<_> = word.map(digit_like).collect();
        let is_count = digits.len() <= LONGEST_COUNT
            || self
                .rest()
                .chars()
                .nth(skipped)
                .is_some_and(|c| c.is_ascii_digit());
        let digit = |at: usize| {
            digits
                .get(at)
                .copied()
                .flatten()
                .map(|digit| digit as usize)
        };
        let mut counts = vec![1];
        if is_count && skipped > 0 {
            counts.extend(2..10);
            if let (Some(tens), Some(ones)) = (digit(0), digit(1)) {
                counts.extend((0..10).flat_map(|other| [tens * 10 + other, other * 10 + ones]));
            }
        } else if is_count {
            counts.extend(
                digit(0)
                    .into_iter()
                    .chain(digit(0).zip(digit(1)).map(|(tens, ones)| tens * 10 + ones)),
            );
        }
        counts.retain(|&count| count > 0);
        counts.sort_unstable();
        counts.dedup();
        counts
    }

    /// Plain text has lost the underline of a capital, or of a run of graphics.
    fn find_underlines(&mut self, next: char) {
        const CAPITAL: Cost = 1.0;
        const GRAPHICS: Cost = 3.0;
        const ELSEWHERE: Cost = 9.0;
        let Conventions {
            style,
            has_capitals,
            ..
        } = self.readings.conventions;
        let key = petscii::from_char(next).filter(|&key| key != QUOTE && !style.shifts_capitals());
        let Some(shifted) = key
            .and_then(petscii::with_shift)
            .filter(|&code| code >= SHIFT)
        else {
            return;
        };
        let before = self.scan().get(self.at.wrapping_sub(1));
        let starts_word =
            next.is_ascii_alphabetic() && before.is_some_and(|c| !c.is_ascii_alphabetic());
        let run = self.rest().chars().take_while(|&c| c == next).count();
        self.add(
            1,
            &[shifted],
            if starts_word && has_capitals {
                CAPITAL
            } else {
                ELSEWHERE
            },
            Slip::Underline,
        );
        if run > 2 && before != Some(next) {
            self.add(run, &vec![shifted; run], GRAPHICS, Slip::Underline);
        }
    }
}
