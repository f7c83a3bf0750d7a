//! The lines and the variables that a program has. It seldom refers to others.

use rustc_hash::FxHashSet;

use super::choices::State;
use crate::basic::tokens::Dialect;
use crate::listing::glyph::Cost;
use crate::listing::syntax::{END_OF_LINE, Lexeme};

const UNDEFINED_LINE: Cost = 4.5;
/// Some programs count on a variable's being zero.
const UNASSIGNED_VARIABLE: Cost = 3.0;
const BUILT_IN: [&str; 3] = ["TI", "TI$", "ST"];

/// A word that has just ended, by its last four bytes.
enum Word {
    Target(u32),
    Assigned(u32),
    Used(u32),
}

impl Word {
    fn between(before: &State, after: &State) -> Option<Self> {
        let goes_on = match (before.lexeme(), after.lexeme()) {
            (Lexeme::Name, Lexeme::Name | Lexeme::Sigil) => true,
            (Lexeme::Name | Lexeme::Sigil, _) => false,
            _ if before.parser.is_in_target() => after.parser.is_in_target(),
            _ => return None,
        };
        let word = match before.lexeme() {
            Lexeme::LineNumber => Self::Target,
            _ if before.parser.is_in_assigned() => Self::Assigned,
            _ => Self::Used,
        };
        (!goes_on).then(|| word(before.recent))
    }
}

fn ending(word: &str) -> u32 {
    word.bytes()
        .fold(0, |ending, byte| ending << 8 | u32::from(byte))
}

#[derive(Clone, Default)]
pub struct Glossary {
    lines: FxHashSet<u32>,
    /// Empty until the lines can be trusted to show them.
    variables: FxHashSet<u32>,
}

impl Glossary {
    pub fn new(numbers: &[u16]) -> Self {
        Self {
            lines: numbers
                .iter()
                .map(|number| ending(&number.to_string()))
                .collect(),
            variables: FxHashSet::default(),
        }
    }

    pub fn add_variables(&mut self, stored: &[u8], dialect: Dialect) {
        self.variables.extend(BUILT_IN.map(ending));
        let mut state = State::new(dialect);
        for &byte in stored
            .iter()
            .filter(|&&byte| byte != b' ')
            .chain(&[END_OF_LINE])
        {
            let before = state;
            state.pass(byte);
            if let Some(Word::Assigned(name)) = Word::between(&before, &state) {
                self.variables.insert(name);
            }
        }
    }

    /// What it costs to go from one state to the next, if a word that the program lacks ends there.
    pub fn cost(&self, before: &State, after: &State) -> Cost {
        match Word::between(before, after) {
            Some(Word::Target(number)) if !self.lines.contains(&number) => UNDEFINED_LINE,
            Some(Word::Used(name))
                if !self.variables.is_empty() && !self.variables.contains(&name) =>
            {
                UNASSIGNED_VARIABLE
            }
            _ => 0.0,
        }
    }
}
