//! The readings of a line of text, where only the likeness of characters says what was misread.

use super::conventions::Conventions;
use super::misreading::Scan;
use super::readings::{Mode, Readings, Slip};
use crate::listing::characters::{OVERLINE, UNDERLINE, digit_like};
use crate::listing::glyph::Cost;
use crate::listing::notation::{item_at, keys_of};
use crate::petscii::{self, PI, QUOTE, SHIFT, UP_ARROW};

/// A keyword or a name in braces is not looked for in anything less like it than this.
const LEAST_LIKENESS: Cost = 13.0;

/// For a graphic or a control key outside quotes.
const OUT_OF_PLACE: Cost = 7.0;

/// Adds the readings for one position and mode.
pub fn find(readings: &mut Readings, at: usize, mode: Mode) {
    Finder { readings, at, mode }.find_all();
}

struct Finder<'a, 'b> {
    readings: &'a mut Readings<'b>,
    at: usize,
    mode: Mode,
}

/// The keys that may have been printed as one character.
fn printable_keys() -> impl Iterator<Item = u8> {
    (b'!'..=b'[').chain([b']', UP_ARROW])
}

/// Whether `text` starts with `word`, but for two neighbours that have changed places.
fn is_swapped(word: &str, text: &str) -> bool {
    let (word, text) = (word.as_bytes(), text.as_bytes());
    let alike = word.iter().zip(text).take_while(|(a, b)| a == b).count();
    match (&word[alike..], &text[alike..]) {
        ([a, b, word @ ..], [c, d, text @ ..]) => (a, b) == (d, c) && text.starts_with(word),
        _ => false,
    }
}

impl<'b> Finder<'_, 'b> {
    fn add(&mut self, length: usize, typed: &[u8], cost: Cost, slip: Slip) {
        let span = self.at..self.at + length;
        self.readings.add(self.mode, span, typed, cost, slip);
    }

    fn scan(&self) -> &Scan<'_> {
        &self.readings.scan
    }

    fn rest(&self) -> &str {
        self.readings.rest(self.at)
    }

    fn find_all(&mut self) {
        let next = self.scan().get(self.at);
        let has_exact_spaces = self.mode == Mode::Quoted
            && self.readings.is_checked
            && self.readings.conventions.sees_spaces_in_strings;
        if next == Some(' ') {
            self.find_space();
            // With no checksum, only a space beside a name in braces gives itself away.
            let is_by_braces = self.rest().starts_with(" {")
                || self
                    .scan()
                    .get(self.at.wrapping_sub(1))
                    .is_some_and(|c| "{}".contains(c));
            if has_exact_spaces
                || self.mode == Mode::Quoted && !self.readings.is_checked && is_by_braces
            {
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
            Mode::Quoted if self.readings.is_checked => self.find_underlines(next),
            Mode::Quoted | Mode::Free => {}
        }
    }

    /// Between two digits a space is seldom meant, and may be all that is left of a comma.
    fn find_space(&mut self) {
        const AMONG_DIGITS: Cost = 2.0;
        /// A magazine would have counted it with the others.
        const BESIDE_SPACES: Cost = 3.0;
        let is_digit = |at: usize| self.scan().get(at).is_some_and(|c| c.is_ascii_digit());
        let is_in_number =
            self.mode != Mode::Quoted && is_digit(self.at.wrapping_sub(1)) && is_digit(self.at + 1);
        let cost = match is_in_number {
            true => AMONG_DIGITS,
            false if self.is_beside_spaces() => BESIDE_SPACES,
            false => 0.0,
        };
        self.add(1, b" ", cost, Slip::None);
        if is_in_number {
            self.add(
                1,
                b",",
                self.scan().lost(',', self.at) - AMONG_DIGITS,
                Slip::Misread,
            );
        }
    }

    /// Whether a space in a string touches `{SPACE}` or `{2 SPACES}`.
    fn is_beside_spaces(&self) -> bool {
        let before = self.readings.before(self.at);
        let last = before
            .rfind('{')
            .filter(|_| before.ends_with('}'))
            .map(|at| &before[at..]);
        let is_spaces = |text: &str| {
            let item = item_at(text, self.readings.conventions.style);
            item.is_some_and(|item| item.codes.iter().all(|&code| code == b' '))
        };
        self.mode == Mode::Quoted && last.into_iter().chain(self.rest().get(1..)).any(is_spaces)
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
        if has_exact_spaces || is_cut && self.mode == Mode::Quoted && !self.readings.is_checked {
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
            let cost = if printable_keys().any(|plain| plain == key) {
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
            // Where a capital is a shifted key, the two cases are two characters.
            let cost = match Some(key | SHIFT) == own {
                true => self.scan().in_wrong_case(next),
                false => self.scan().misread(key.into(), at),
            };
            self.add(1, &[key], cost, Slip::Misread);
        }
        self.add(1, &[], self.scan().stray(at), Slip::Stray);
        for (_, printed, length, cost) in self.scan().regroupings(at).collect::<Vec<_>>() {
            self.add(length, printed.as_bytes(), cost, Slip::Misread);
        }
        let other = second
            .and_then(petscii::from_char)
            .filter(|&key| key != b' ' || self.mode == Mode::Quoted);
        if let Some((first, second)) = own.zip(other).filter(|(first, second)| first != second) {
            self.add(2, &[second, first], self.scan().swapped(), Slip::Swapped);
        }
    }

    /// Adds `typed` for each stretch that is like `printed`, which is in capitals.
    fn add_alike(&mut self, printed: &str, typed: &[u8], spelling: Option<&'b str>) {
        let limit = LEAST_LIKENESS + self.readings.scanner.confusions.surcharge;
        let costs = self.scan().align(printed, self.at, limit);
        for (length, cost) in costs
            .into_iter()
            .enumerate()
            .skip(1)
            .filter(|(_, cost)| *cost <= limit)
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
            self.readings.spell_last(spelling);
        }
    }

    fn find_keywords(&mut self) {
        let dialect = self.readings.conventions.dialect;
        for word in dialect.keywords().filter(|word| word.len() > 1) {
            self.add_alike(word, word.as_bytes(), None);
            if is_swapped(word, self.rest()) {
                self.add(
                    word.len(),
                    word.as_bytes(),
                    self.scan().swapped(),
                    Slip::Swapped,
                );
            }
        }
    }

    fn find_items(&mut self, next: char) {
        let style = self.readings.conventions.style;
        let intact = item_at(self.rest(), style);
        if let Some(item) = &intact {
            // The tokenizer would drop most of these, and the model never see them.
            let is_out_of_place = self.mode == Mode::Code
                && item.codes.iter().any(|&code| code >= SHIFT && code != PI);
            self.add(
                self.rest()[..item.length].chars().count(),
                &item.codes,
                if is_out_of_place {
                    OUT_OF_PLACE * item.codes.len() as Cost
                } else {
                    0.0
                },
                Slip::None,
            );
        }
        let is_opened = "{[(<".contains(next);
        if self.mode != Mode::Quoted && next != '{' {
            return;
        }
        let counts = self.counts(usize::from(is_opened || !next.is_ascii_alphanumeric()));
        let scanner = self.readings.scanner;
        for item in scanner.items.with_counts(&counts) {
            let is_known = intact
                .as_ref()
                .is_some_and(|intact| intact.codes == item.codes);
            let is_in_place = self.mode == Mode::Quoted || item.codes[0] == b' ';
            if is_in_place && !is_known && (is_opened || !item.is_graphic) {
                self.add_alike(&item.capitals, &item.codes, Some(&item.spelling));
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
        counts.extend(self.count_after_name());
        counts.retain(|&count| count > 0);
        counts.sort_unstable();
        counts.dedup();
        counts
    }

    /// The 3 of `{LEFT 3}`, with or without what may be its closing brace.
    fn count_after_name(&self) -> impl Iterator<Item = usize> {
        const LONGEST_NAME: usize = 8;
        let start = self
            .rest()
            .chars()
            .take(LONGEST_NAME)
            .position(|c| c == ' ');
        let after = start
            .into_iter()
            .flat_map(|space| self.rest().chars().skip(space + 1).take(2));
        after.map_while(digit_like).scan(0, |count, digit| {
            *count = *count * 10 + digit as usize;
            Some(*count)
        })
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
