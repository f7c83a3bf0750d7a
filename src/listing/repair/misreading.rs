//! What it costs to take a piece of scanned text for something else.

use super::confusions::{Confusions, PRINTABLE, Slip};
use super::likeness::{self, REGROUPED, STROKES, TWIN, is_foreign, look_alike};
use crate::listing::characters::{OVERLINE, UNDERLINE};
use crate::listing::glyph::Cost;

const SWAPPED: Cost = 9.0;

/// A piece of text as it was scanned.
pub struct Scan<'a> {
    pub characters: Vec<char>,
    confusions: &'a Confusions,
    /// For each character, the cost of each that may have been printed there, and of none.
    misreadings: Vec<[Cost; PRINTABLE]>,
    strays: Vec<Cost>,
}

impl<'a> Scan<'a> {
    /// With `is_upper_case` it was printed in capitals, so that a small letter is a misreading.
    pub fn new(text: &str, is_upper_case: bool, confusions: &'a Confusions) -> Self {
        let plain = |c| if c == '↑' { '^' } else { c };
        let seen = |c: char| {
            if is_upper_case {
                plain(c)
            } else {
                plain(c).to_ascii_uppercase()
            }
        };
        let costs = |c: char| {
            let mut costs = confusions.costs_of(seen(c));
            // A small `l` is no likelier an L for being allowed.
            if seen(c) != plain(c) {
                let own = confusions.costs_of(c);
                costs
                    .iter_mut()
                    .zip(own)
                    .for_each(|(cost, own)| *cost = cost.min(own));
            }
            costs
        };
        let mut scan = Self {
            characters: text.chars().collect(),
            confusions,
            misreadings: text.chars().map(costs).collect(),
            strays: Vec::new(),
        };
        scan.strays = (0..scan.characters.len())
            .map(|at| scan.weigh_stray(at))
            .collect();
        scan
    }

    pub fn get(&self, at: usize) -> Option<char> {
        self.characters.get(at).copied()
    }

    /// The characters on either side of the one at `at`.
    fn neighbours(&self, at: usize) -> impl Iterator<Item = char> {
        [self.get(at.wrapping_sub(1)), self.get(at + 1)]
            .into_iter()
            .flatten()
    }

    /// The cost of reading `printed`, in ASCII capitals, as the character at `at`.
    pub fn misread(&self, printed: char, at: usize) -> Cost {
        let index = (printed as usize).wrapping_sub(' ' as usize);
        self.misreadings[at]
            .get(index)
            .copied()
            .unwrap_or(Cost::INFINITY)
    }

    pub fn in_wrong_case(&self, capital: char) -> Cost {
        self.confusions
            .cost(Slip::Misread(capital.to_ascii_lowercase(), capital), TWIN)
    }

    pub fn swapped(&self) -> Cost {
        self.confusions.cost(Slip::Lost(' '), SWAPPED)
    }

    /// Each merging or splitting that would give the characters at `at`, with what was printed, how
    /// many characters that became, and the cost.
    pub fn regroupings(
        &self,
        at: usize,
    ) -> impl Iterator<Item = (Slip, &'static str, usize, Cost)> {
        let is_here = move |(_, scanned): &(&str, &str)| {
            (at..)
                .zip(scanned.chars())
                .all(|(at, c)| self.get(at) == Some(c))
        };
        let is_stroke = |at: usize| self.get(at).is_some_and(|c| STROKES.contains(c));
        let strokes = [("||", 1), ("| |", 2)]
            .into_iter()
            .filter(move |&(pair, second)| {
                is_stroke(at)
                    && is_stroke(at + second)
                    && (pair.len() == 2 || self.get(at + 1) == Some(' '))
            });
        REGROUPED
            .into_iter()
            .filter(is_here)
            .chain(strokes.map(|(pair, _)| ("\"", pair)))
            .map(|(printed, scanned)| {
                let slip = Slip::Regrouped(printed, scanned);
                (
                    slip,
                    printed,
                    scanned.len(),
                    self.confusions.cost(slip, likeness::REGROUPING),
                )
            })
    }

    /// The likeliest whole numbers that the scan may be, in order, with their costs.
    pub fn numerals(&self, most: usize) -> Vec<(u32, Cost)> {
        const LONGEST: usize = 8;
        /// A number with more cost than its best reading and this is no reading of it.
        const SLACK: Cost = 16.0;
        let length = self.characters.len().min(LONGEST);
        let mut ways: Vec<Vec<(Option<u32>, Cost)>> = vec![Vec::new(); length + 1];
        ways[0].push((None, 0.0));
        for at in 0..=length {
            let mut here = std::mem::take(&mut ways[at]);
            here.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            here.dedup_by_key(|way| way.0);
            here.sort_by(|a, b| a.1.total_cmp(&b.1));
            let limit = here.first().map_or(0.0, |best| best.1 + SLACK);
            here.truncate(most.min(here.partition_point(|way| way.1 <= limit)));
            if at == length {
                return here
                    .into_iter()
                    .filter_map(|(number, cost)| Some((number?, cost)))
                    .collect();
            }
            for (number, cost) in here {
                // Nobody prints a zero before a number.
                let append = |digits: u32, scale: u32| match number {
                    Some(0) => None,
                    _ => Some(Some(
                        number
                            .unwrap_or(0)
                            .checked_mul(scale)?
                            .checked_add(digits)?,
                    )),
                };
                let digits = ('0'..='9')
                    .zip(0..)
                    .map(|(sign, digit)| (append(digit, 10), self.misread(sign, at)));
                let merged = self.regroupings(at).filter(|regrouping| regrouping.2 == 1);
                let merged = merged.filter_map(|(_, printed, _, cost)| {
                    Some((append(printed.parse().ok()?, 100), cost))
                });
                let steps = digits.chain(merged).chain([(Some(number), self.stray(at))]);
                ways[at + 1]
                    .extend(steps.filter_map(|(number, more)| Some((number?, cost + more))));
            }
        }
        Vec::new()
    }

    /// The cost of the character at `at` standing for nothing on the page.
    pub fn stray(&self, at: usize) -> Cost {
        self.strays[at]
    }

    fn weigh_stray(&self, at: usize) -> Cost {
        const SHADOW: Cost = 3.5;
        const SPECK: Cost = 8.0;
        const DOUBLED: Cost = 7.5;
        const INVENTED: Cost = 11.5;
        let stray = self.characters[at];
        // A scanner that cannot choose between two readings of a character gives both.
        let beside = |other: char| match look_alike(other.to_ascii_uppercase(), stray) {
            _ if other == stray && stray == '-' => SHADOW,
            _ if other == stray => DOUBLED,
            _ if other.eq_ignore_ascii_case(&stray) => SHADOW,
            Some(cost) => cost + SHADOW - TWIN,
            None => INVENTED,
        };
        let alone = if is_foreign(stray) || ".,:;'-_~".contains(stray) {
            SPECK
        } else {
            INVENTED
        };
        let cost = self.neighbours(at).map(beside).fold(alone, Cost::min);
        self.confusions.cost(Slip::Stray(stray), cost)
    }

    /// The cost of `printed` having been lost just before `at`.
    pub fn lost(&self, printed: char, at: usize) -> Cost {
        const SLIGHT: Cost = 5.8;
        const THIN: Cost = 6.8;
        const SOLID: Cost = 8.0;
        let cost = match printed {
            '.' | ',' | ':' | ';' | '\'' | '-' | '"' => SLIGHT,
            '(' | ')' | '{' | '}' | '^' | '!' | '1' | 'I' => THIN,
            _ if self.get(at) == Some(printed) => THIN,
            _ => SOLID,
        };
        self.confusions.cost(Slip::Lost(printed), cost)
    }

    /// The cost of the space at `at`, within quotes, not being on the page. Transcriptions set
    /// off braces and punctuation, above all one whose code `is_padded` in that way.
    pub fn stray_space(&self, at: usize, is_padded: bool) -> Cost {
        let beside = |other: char| match other {
            '{' | '}' | '[' | ']' => 1.0,
            ':' | ';' | '=' | '+' | '-' | '*' | '/' | '<' | '>' if is_padded => 0.5,
            ' ' => 2.0,
            '"' => 3.0,
            _ if other.is_ascii_punctuation() => 2.0,
            _ => 5.0,
        };
        self.neighbours(at)
            .map(beside)
            .fold(Cost::INFINITY, Cost::min)
            + self.confusions.surcharge
    }

    /// The cost of a space within quotes having been lost just before `at`.
    pub fn lost_space(&self, at: usize) -> Cost {
        let beside = |other: Option<char>| match other {
            Some('"' | '{' | '}' | ' ') => 3.0,
            _ => 5.0,
        };
        Cost::min(beside(self.get(at.wrapping_sub(1))), beside(self.get(at)))
    }

    /// The cost of reading `printed` as each stretch of the scan that begins at `start`, by the
    /// stretch's length. Spaces are free to come and go. Empty if no cost is within `limit`.
    pub fn align(&self, printed: &str, start: usize, limit: Cost) -> Vec<Cost> {
        const SPACE: Cost = 0.7;
        const MOST_STRAYS: usize = 3;
        let reach = (self.characters.len() - start).min(printed.len() + MOST_STRAYS);
        let mut costs = vec![Cost::INFINITY; reach + 1];
        costs[0] = 0.0;
        let mut letters = printed.chars().peekable();
        while let Some(letter) = letters.next() {
            for length in (0..=reach).rev() {
                let at = start + length;
                let lost = if letter == ' ' {
                    SPACE
                } else {
                    self.lost(letter, at)
                };
                let before = length
                    .checked_sub(1)
                    .map(|before| costs[before])
                    .filter(|&cost| cost <= limit);
                let read =
                    before.map_or(Cost::INFINITY, |cost| cost + self.misread(letter, at - 1));
                costs[length] = read.min(costs[length] + lost);
            }
            if costs.iter().all(|&cost| cost > limit) {
                return Vec::new();
            }
            for length in (0..reach).filter(|_| letters.peek().is_some()) {
                let at = start + length;
                if costs[length] <= limit {
                    let stray = if self.characters[at] == ' ' {
                        SPACE
                    } else {
                        self.stray(at)
                    };
                    costs[length + 1] = costs[length + 1].min(costs[length] + stray);
                }
            }
        }
        costs
    }

    /// The cost of reading `printed` as the whole scan.
    pub fn whole(&self, printed: &str) -> Cost {
        let end = self.characters.len();
        let strays = |span: std::ops::Range<usize>| span.map(|at| self.stray(at)).sum::<Cost>();
        let from = |start: usize| {
            let costs = self
                .align(printed, start, Cost::MAX)
                .into_iter()
                .zip(start..);
            costs.map(move |(cost, stop)| strays(0..start) + cost + strays(stop..end))
        };
        (0..=end.min(1))
            .flat_map(from)
            .fold(Cost::INFINITY, Cost::min)
    }
}

/// How many characters are like nothing that could have been printed.
pub fn blots(text: &str) -> usize {
    let is_blot = |&c: &char| likeness::is_blot(c) && ![UNDERLINE, OVERLINE].contains(&c);
    text.chars().filter(is_blot).count()
}

/// Whether it has a word in another script, in whose place a search could only invent one.
pub fn has_foreign_word(text: &str) -> bool {
    const SHORTEST: usize = 3;
    let mut words = text.split(|c: char| !c.is_alphabetic() || !likeness::is_blot(c));
    words.any(|word| word.chars().count() >= SHORTEST)
}
