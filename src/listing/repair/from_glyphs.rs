//! The readings of a line from a picture, where each character comes with its alternatives.

use super::conventions::Conventions;
use super::readings::{Mode, Readings, Slip};
use crate::listing::characters::{OVERLINE, UNDERLINE, digit_like};
use crate::listing::glyph::{
    self, CLOSE_KEY, Cost, Glyph, JUNK, MARKS, NOTHING, OPEN_KEY, UNSEEN, petscii_of,
};
use crate::listing::notation::{Style, item_at, keys_of};

/// A keyword is not looked for in anything less like it than this.
const LEAST_LIKENESS: Cost = UNSEEN + 3.0;
/// Ink that is like no character is seldom a mere blot.
const BLOT: Cost = 4.0;
/// The model charges little or nothing for a space, which must not make a sign worth erasing.
const ERASED: Cost = 3.5;
/// Nor is a sign to be made out of bare paper, to please the grammar.
const INVENTED: Cost = 5.0;
/// A graphic or a name is rare outside strings, and a graphic where names stand for them.
const OUT_OF_PLACE: Cost = 7.0;
const OTHER_BRACKET: Cost = 3.0;
const LONGEST_ITEM: usize = 40;
/// The graphics that are a line through the middle of the cell, or a ring.
const LIKE_GRAPHICS: [(char, &[u8]); 3] =
    [('I', &[194, 221]), ('-', &[192, 195, 198]), ('O', &[215])];
const BRACKETS: [(char, char); 3] = [('{', '}'), ('[', ']'), (OPEN_KEY, CLOSE_KEY)];
const UNKNOWN_NAME: Cost = 11.0;

/// Adds the readings for one position and mode.
pub fn find(readings: &mut Readings, at: usize, mode: Mode) {
    let glyphs = readings.glyphs(at);
    Finder {
        readings,
        glyphs,
        mode,
    }
    .find_all();
}

struct Finder<'a, 'b> {
    readings: &'a mut Readings<'b>,
    /// From the position on.
    glyphs: &'b [Glyph],
    mode: Mode,
}

impl Finder<'_, '_> {
    fn style(&self) -> Style {
        self.readings.conventions.style
    }

    fn add(&mut self, signs: &[char], typed: &[u8], cost: Cost) {
        let slip = if typed.is_empty() && signs == [NOTHING] {
            Slip::Stray
        } else {
            Slip::Misread
        };
        self.readings
            .add_seen(self.mode, signs, None, typed, cost, slip);
    }

    fn find_all(&mut self) {
        let Some(glyph) = self.glyphs.first() else {
            return;
        };
        let before = self.readings.count();
        for (sign, cost) in self.choices(glyph) {
            match sign {
                NOTHING => self.add(&[NOTHING], &[], cost),
                ' ' if glyph.best() != ' ' => self.add(&[' '], b" ", cost + ERASED),
                _ if glyph.best() == ' ' && sign != ' ' => {
                    self.find_keys(glyph, sign, cost + INVENTED)
                }
                '[' | ']' if self.readings.conventions.has_braces => {
                    self.find_keys(glyph, sign, cost + OTHER_BRACKET)
                }
                JUNK => self.add(&[NOTHING], &[], cost + BLOT),
                _ => self.find_keys(glyph, sign, cost),
            }
        }
        self.find_runs(glyph);
        self.find_items();
        self.find_unknown_name();
        if self.mode == Mode::Code {
            self.find_keywords();
        }
        if self.readings.count() == before {
            self.add(&[NOTHING], &[], UNSEEN);
        }
    }

    /// A glyph's choices, with each that this listing is unlikely to have as what it is most like.
    fn choices(&self, glyph: &Glyph) -> Vec<(char, Cost)> {
        const LIKE_THEIR_CAPITALS: &str = "cjkopsuvwxyz";
        let Conventions {
            has_only_capitals,
            has_braces,
            style,
            ..
        } = self.readings.conventions;
        let is_decimal = self.readings.is_decimal && self.mode == Mode::Free;
        let spells_graphics = has_braces || style.has_square_brackets();
        let mut choices: Vec<(char, Cost)> = Vec::new();
        let mut add = |sign: char, cost: Cost| match choices.iter_mut().find(|c| c.0 == sign) {
            Some(choice) => choice.1 = choice.1.min(cost),
            None => choices.push((sign, cost)),
        };
        for (sign, cost) in glyph.choices() {
            match (sign, petscii_of(sign)) {
                (_, Some(code)) => {
                    let is_expected = self.mode == Mode::Quoted && !spells_graphics;
                    add(sign, cost + if is_expected { 0.0 } else { OUT_OF_PLACE });
                    let twins = LIKE_GRAPHICS.iter().filter(|twin| twin.1.contains(&code));
                    twins.for_each(|twin| {
                        add(twin.0, cost + if is_expected { OUT_OF_PLACE } else { 1.0 })
                    });
                }
                _ if is_decimal && sign.is_alphabetic() => {
                    add(sign.to_ascii_uppercase(), cost + OUT_OF_PLACE);
                    let digit = digit_like(sign).and_then(|digit| char::from_digit(digit, 10));
                    digit.into_iter().for_each(|digit| add(digit, cost + 1.0));
                }
                ('l', _) if has_only_capitals => {
                    "1I".chars().for_each(|twin| add(twin, cost + 1.0))
                }
                ('a'..='z', _) if has_only_capitals => {
                    let more = if LIKE_THEIR_CAPITALS.contains(sign) {
                        1.0
                    } else {
                        5.0
                    };
                    add(sign.to_ascii_uppercase(), cost + more);
                }
                // There a capital is a shifted key, and those are few.
                ('A'..='Z', _)
                    if style.shifts_capitals() && !self.readings.conventions.is_upper_case =>
                {
                    add(sign, cost + 2.0)
                }
                _ => add(sign, cost),
            }
        }
        choices
    }

    fn find_keys(&mut self, glyph: &Glyph, sign: char, cost: Cost) {
        /// Where overlines are not the custom, one is the underline of the row above.
        const FOREIGN_OVERLINE: Cost = 8.0;
        let (style, is_quoted) = (self.style(), self.mode == Mode::Quoted);
        if let Some(key) = petscii_of(sign) {
            return self.add(&[sign], &[key], cost);
        }
        let lead = if is_quoted { "\"" } else { "" };
        let key = |mark: Option<char>| {
            let text: String = lead.chars().chain([sign]).chain(mark).collect();
            keys_of(&text, style).bytes.get(lead.len()).copied()
        };
        let Some(plain) = key(None).filter(|_| is_quoted || sign != '•') else {
            return;
        };
        let marked = MARKS.into_iter().zip(glyph.marks).skip(1);
        let mut can_be_marked = false;
        for (mark, more) in marked.filter(|_| is_quoted && sign != ' ') {
            let Some(key) = key(mark).filter(|&key| key != plain) else {
                continue;
            };
            let is_foreign = mark == Some(OVERLINE) && self.readings.conventions.has_no_overlines;
            can_be_marked |= !is_foreign && more < glyph.marks[0];
            let cost = cost + more + if is_foreign { FOREIGN_OVERLINE } else { 0.0 };
            let slip = if mark == Some(UNDERLINE) && sign.is_ascii_alphabetic() {
                Slip::Underline
            } else {
                Slip::Misread
            };
            if cost < UNSEEN {
                (self.readings).add_seen(self.mode, &[sign], mark, &[key], cost, slip);
            }
        }
        let unmarked = if can_be_marked { glyph.marks[0] } else { 0.0 };
        self.add(&[sign], &[plain], cost + unmarked);
    }

    /// A row of one sign is misread alike throughout, so the later ones add little against it.
    fn find_runs(&mut self, first: &Glyph) {
        const SHORTEST: usize = 3;
        const AGAIN: f32 = 0.3;
        let run = self
            .glyphs
            .iter()
            .take_while(|glyph| glyph.best() == first.best())
            .count();
        if run < SHORTEST || !first.best().is_ascii_punctuation() || self.mode == Mode::Code {
            return;
        }
        for (sign, cost) in first
            .choices()
            .skip(1)
            .filter(|choice| "*#-=+.".contains(choice.0))
        {
            let rest: Cost = self.glyphs[1..run]
                .iter()
                .map(|glyph| glyph.cost(sign))
                .sum();
            self.add(
                &vec![sign; run],
                &vec![sign as u8; run],
                cost + AGAIN * rest,
            );
        }
    }

    fn find_keywords(&mut self) {
        let is_lower_case = self.style().shifts_capitals();
        for word in self
            .readings
            .conventions
            .dialect
            .keywords()
            .filter(|word| word.len() > 1)
        {
            let Some(glyphs) = self.glyphs.get(..word.len()) else {
                continue;
            };
            let letter = |(glyph, letter): (&Glyph, char)| {
                (glyph.cost(letter)).min(glyph.cost(letter.to_ascii_lowercase()))
            };
            let mut costs = glyphs.iter().zip(word.chars()).map(letter);
            let within = |sum: Cost, cost| Some(sum + cost).filter(|&sum| sum < LEAST_LIKENESS);
            if let Some(cost) = costs.try_fold(0.0, within) {
                let case = |c: char| {
                    if is_lower_case {
                        c.to_ascii_lowercase()
                    } else {
                        c
                    }
                };
                let signs: Vec<_> = word.chars().map(case).collect();
                self.add(&signs, word.as_bytes(), cost);
            }
        }
    }

    /// Tries the likeliest spellings of what follows an opening bracket, a character at a time.
    fn find_items(&mut self) {
        const BEAM: usize = 24;
        let open = |(opener, _)| {
            (
                vec![opener],
                bracket_cost(&self.glyphs[0], opener, ['{', '[', OPEN_KEY, '(']),
            )
        };
        let mut spellings = BRACKETS.map(open).to_vec();
        let (best, has_braces) = (self.glyphs[0].best(), self.readings.conventions.has_braces);
        let is_customary = |opener: char| match opener {
            '[' => self.style().has_square_brackets(),
            _ => has_braces && (self.mode == Mode::Quoted || best != '('),
        };
        spellings
            .retain(|(signs, cost)| *cost < UNSEEN && (signs[0] == best || is_customary(signs[0])));
        for glyph in self.glyphs.iter().take(LONGEST_ITEM).skip(1) {
            let mut longer = Vec::new();
            for (signs, cost) in &spellings {
                let closer = BRACKETS
                    .iter()
                    .find(|pair| pair.0 == signs[0])
                    .map_or('}', |pair| pair.1);
                let closing = bracket_cost(glyph, closer, ['}', ']', CLOSE_KEY, ')']);
                self.close_item(signs, closer, cost + closing);
                // Ahoy! has brackets within brackets.
                let goes_on = |sign: char| sign != closer || signs.contains(&'"');
                let choices = glyph.choices().filter(|choice| goes_on(choice.0));
                longer.extend(
                    choices.map(|(sign, more)| ([signs, &[sign][..]].concat(), cost + more)),
                );
            }
            longer.retain(|spelling| spelling.1 < 2.0 * UNSEEN);
            longer.sort_by(|a, b| a.1.total_cmp(&b.1));
            longer.truncate(BEAM);
            spellings = longer;
            if spellings.is_empty() {
                break;
            }
        }
    }

    /// A name that we do not know is kept as it stands, for the user to see.
    fn find_unknown_name(&mut self) {
        let best: Vec<_> = self
            .glyphs
            .iter()
            .take(LONGEST_ITEM)
            .map(Glyph::best)
            .collect();
        let end = best.iter().position(|&sign| sign == '}');
        if let Some(end) = end.filter(|&end| best[0] == '{' && !best[1..end].contains(&'{')) {
            self.add(&best[..=end], &[], UNKNOWN_NAME + end as Cost);
        }
    }

    fn close_item(&mut self, start: &[char], closer: char, cost: Cost) {
        if cost >= 2.0 * UNSEEN {
            return;
        }
        let signs = [start, &[closer]].concat();
        let text: String = signs.iter().copied().map(glyph::spell_sign).collect();
        let item = item_at(&text, self.style()).filter(|item| item.length == text.len());
        let Some(item) = item.filter(|item| !item.is_stored && !item.codes.is_empty()) else {
            return;
        };
        let letters = start
            .iter()
            .filter(|sign| sign.is_ascii_alphabetic())
            .count();
        let is_spaces = item.codes.iter().all(|&code| code == b' ');
        let surprise = match signs[0] {
            OPEN_KEY if letters > 1 => return,
            _ if self.mode != Mode::Quoted && !is_spaces => OUT_OF_PLACE,
            // `{A}` and `{147}` are notation too, but `(A)` is far commoner.
            '{' if letters == 0 || start.len() == 2 => BLOT,
            _ => 0.0,
        };
        self.add(&signs, &item.codes, cost + surprise);
    }
}

/// In small print one of a `family` of brackets is much like another.
fn bracket_cost(glyph: &Glyph, bracket: char, family: [char; 4]) -> Cost {
    match family
        .map(|sign| glyph.cost(sign))
        .into_iter()
        .fold(UNSEEN, Cost::min)
    {
        UNSEEN.. => Cost::INFINITY,
        other => glyph.cost(bracket).min(other + OTHER_BRACKET),
    }
}
