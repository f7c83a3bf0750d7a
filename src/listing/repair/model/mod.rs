//! How likely a line is to have been printed, going by the grammar, by BASIC and English at
//! large, and by the rest of the program.
//!
//! A line is a series of choices. Each is counted in a chain of ever narrower contexts, and
//! predicted from all of them with Witten-Bell smoothing.

mod choices;
mod glossary;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use choices::State;

use crate::basic::tokens::Dialect;
use crate::listing::glyph::Cost;
use crate::listing::notation::{Style, expand};
use crate::listing::syntax::{END_OF_LINE, Lexeme};
use choices::{Word, advance, word_choices};
use glossary::Glossary;

/// What teaches the model BASIC and English before it sees a listing.
const CORPUS: &str = include_str!("corpus.bas");

/// How far the model is to insist, which depends on what else there is to go by.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    /// How much it counts against the print.
    weight: f32,
    /// No character of a string or of data is less likely than this.
    oddity: f32,
}

impl Stance {
    pub const WITH_CHECKSUMS: Self = Self {
        weight: 1.0,
        oddity: 0.0,
    };
    /// Nothing would stop it from making an odd string an ordinary one.
    pub const ALONE: Self = Self {
        weight: 1.0,
        oddity: 0.001,
    };
    /// Glyphs are far better evidence than OCR text.
    pub const WITH_GLYPHS: Self = Self {
        weight: 0.6,
        oddity: 0.0,
    };
}

/// The model has seen little, and is too sure of itself; its costs are scaled by this.
const TRUST: f32 = 0.8;

/// Whose line is being learned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// Another program's, whose variables and line numbers mean nothing here.
    Sample,
    Doubtful,
    Verified,
}

/// How often each symbol was chosen in one context.
#[derive(Clone, Default)]
struct Tally {
    total: i32,
    counts: Vec<(u8, i32)>,
}

impl Tally {
    fn add(&mut self, symbol: u8, weight: i32) {
        self.total += weight;
        match self.counts.binary_search_by_key(&symbol, |count| count.0) {
            Ok(at) if self.counts[at].1 == -weight => drop(self.counts.remove(at)),
            Ok(at) => self.counts[at].1 += weight,
            Err(at) => self.counts.insert(at, (symbol, weight)),
        }
    }

    /// Improves on the probability from a wider context, the more so the less varied this one is.
    fn refine(&self, symbol: u8, wider: f32) -> f32 {
        const CAUTION: f32 = 2.0;
        let found = self.counts.binary_search_by_key(&symbol, |count| count.0);
        let count = found.map_or(0, |at| self.counts[at].1);
        let variety = CAUTION * self.counts.len().max(1) as f32;
        (count as f32 + variety * wider) / (self.total as f32 + variety)
    }
}

#[derive(Clone, Default)]
pub struct Model {
    tallies: FxHashMap<u64, Tally>,
    /// The numbers of the lines.
    targets: Vec<u16>,
    glossary: Glossary,
    dialect: Dialect,
    stance: Stance,
}

impl Model {
    /// A model that knows no particular listing yet.
    pub fn new(stance: Stance, dialect: Dialect) -> Self {
        static TAUGHT: LazyLock<Model> = LazyLock::new(|| {
            let mut model = Model::default();
            for (_, text) in CORPUS.lines().filter_map(|row| row.split_once(' ')) {
                model.learn(&expand(text, Style::Compute).stored(), Source::Sample);
            }
            model
        });
        Self {
            stance,
            dialect,
            ..TAUGHT.clone()
        }
    }

    pub fn learn(&mut self, stored: &[u8], source: Source) {
        self.count(stored, source, 1);
    }

    pub fn forget(&mut self, stored: &[u8], source: Source) {
        self.count(stored, source, -1);
    }

    /// Learns which lines there are to jump to, in place of those that it knew.
    pub fn set_targets(&mut self, numbers: impl Iterator<Item = u16>) {
        for number in std::mem::take(&mut self.targets) {
            self.count_target(number, -1);
        }
        self.targets = numbers.collect();
        self.glossary = Glossary::new(&self.targets);
        for number in self.targets.clone() {
            self.count_target(number, 1);
        }
    }

    /// Learns which variables a line gives values to, until the targets are next set.
    pub fn learn_variables(&mut self, stored: &[u8]) {
        self.glossary.add_variables(stored, self.dialect);
    }

    fn count_target(&mut self, number: u16, sign: i32) {
        const WEIGHT: i32 = 6;
        let mut so_far = 0;
        for digit in number.to_string().bytes().map(Some).chain([None]) {
            word_choices(Word::Target, 0, so_far, digit, &mut |choice| {
                self.tally(
                    &choice.contexts[choice.general..],
                    choice.symbol,
                    sign * WEIGHT,
                )
            });
            so_far = so_far << 8 | u32::from(digit.unwrap_or_default());
        }
    }

    fn tally(&mut self, contexts: &[u64], symbol: u8, weight: i32) {
        for &context in contexts {
            self.tallies.entry(context).or_default().add(symbol, weight);
        }
    }

    fn count(&mut self, stored: &[u8], source: Source, sign: i32) {
        let weight = sign * if source == Source::Verified { 3 } else { 1 };
        let mut state = State::new(self.dialect);
        for &byte in stored.iter().chain(&[END_OF_LINE]) {
            if byte != b' ' || sees_spaces(state.lexeme()) {
                advance(&mut state, byte, &mut |choice| {
                    let depth = if source == Source::Sample {
                        choice.general
                    } else {
                        choice.contexts.len()
                    };
                    self.tally(&choice.contexts[..depth], choice.symbol, weight);
                });
            }
        }
    }

    /// Moves `state` on by one stored byte, and says how surprising that was.
    pub fn step(&self, state: &mut State, byte: u8) -> Cost {
        if byte == b' ' && !sees_spaces(state.lexeme()) {
            return 0.0;
        }
        let mut probability = 1.0;
        let before = *state;
        let cost = advance(state, byte, &mut |choice| {
            let tallies = choice
                .contexts
                .iter()
                .filter_map(|context| self.tallies.get(context));
            let uniform = 1.0 / f32::from(choice.options);
            let learned = tallies.fold(uniform, |wider, tally| tally.refine(choice.symbol, wider));
            probability *= learned
                + if choice.is_free {
                    self.stance.oddity
                } else {
                    0.0
                };
        });
        self.stance.weight * (cost + self.glossary.cost(&before, state) - TRUST * probability.ln())
    }
}

/// Spaces part the words of strings and remarks; elsewhere a scan has them at random.
fn sees_spaces(lexeme: Lexeme) -> bool {
    lexeme.is_quoted() || matches!(lexeme, Lexeme::Remark { .. })
}
