//! What a program shows of its machine.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::constants::{self, Constants, Name, arguments, parts};
use super::headings::Heading;
use super::machine_code;
use super::room::Extent;
use super::uses::{Use, Verb};
use crate::basic::tokens::{Dialect, token};
use crate::listing::syntax::{Lexeme, added_keywords, code, statements};
use crate::media::Prg;
use crate::program_text::{LONGEST_TEXT, lines};

/// The remarks of so many lines may be a program's heading.
const OPENING_LINES: usize = 10;
/// The highest subscript of an array that has no DIM.
const USUAL_BOUND: f64 = 10.0;
/// A lower address counts only if it is written out, since any offset may come to it.
const LEAST_COMPUTED: u16 = 1024;

/// What is known of a program besides its bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    /// The load address, unless a text has left it open.
    pub address: Option<u16>,
    pub dialect: Dialect,
    /// The nearest first.
    pub headings: &'a [String],
}

pub struct Facts<'a> {
    pub prg: &'a Prg,
    pub extent: Extent,
    pub address: Option<u16>,
    pub dialect: Dialect,
    /// The nearest that names a machine.
    pub heading: Option<Heading>,
    pub uses: Vec<Use>,
    /// The values that each FOR runs through.
    pub loops: Vec<RangeInclusive<u16>>,
    /// Those that V2 lacks.
    pub keywords: Vec<&'static str>,
    /// Without spaces, remarks, data and what is in strings.
    pub statements: Vec<Vec<u8>>,
    /// Each variable, with whether it is an array, and its count of elements.
    pub variables: BTreeMap<(Name, bool), usize>,
}

impl<'a> Facts<'a> {
    pub fn of(prg: &'a Prg, context: Context) -> Self {
        let Context {
            address,
            dialect,
            headings,
        } = context;
        let extent = Extent::of(prg);
        let texts = lines(&prg.bytes[..extent.text]).map(|line| line.text);
        let texts: Vec<_> = texts.filter(|text| text.len() <= LONGEST_TEXT).collect();
        let remarks = texts
            .iter()
            .take(OPENING_LINES)
            .map(|text| remark(dialect, text));
        let mut headings = headings.iter().cloned().chain(remarks);
        let mut facts = Self {
            prg,
            extent,
            address,
            dialect,
            heading: headings.find_map(|text| Heading::of(&text)),
            uses: Vec::new(),
            loops: Vec::new(),
            keywords: Vec::new(),
            statements: Vec::new(),
            variables: BTreeMap::new(),
        };
        texts.iter().for_each(|text| facts.take_line(text));
        facts.follow_the_statements();
        let data: Vec<_> = texts
            .iter()
            .flat_map(|text| data_bytes(dialect, text))
            .collect();
        if facts.has(&[token::SYS, token::USR]) {
            facts.uses.extend(machine_code::uses(&data, 0..0, 1));
        }
        // A file with no BASIC may be no code at all.
        let fewest = if extent.text > 0 { 1 } else { 2 };
        let own = prg.address.into()..usize::from(prg.address) + prg.bytes.len();
        (facts.uses).extend(machine_code::uses(&prg.bytes[extent.text..], own, fewest));
        facts
    }

    /// The first use by one of `verbs` within `place`.
    pub fn find(&self, verbs: &[Verb], place: RangeInclusive<u16>) -> Option<Use> {
        let fits = |found: &Use| verbs.contains(&found.verb) && place.contains(&found.address);
        self.uses.iter().copied().find(fits)
    }

    pub fn has(&self, tokens: &[u8]) -> bool {
        (self.statements.iter().flatten()).any(|byte| tokens.contains(byte))
    }

    /// The SYS that leads to machine code in the file itself.
    pub fn own_entry(&self) -> Option<Use> {
        let at = |offset: usize| u16::try_from(usize::from(self.prg.address) + offset).ok();
        let last = at(self.prg.bytes.len().checked_sub(1)?).unwrap_or(u16::MAX);
        self.find(&[Verb::Sys], self.prg.address..=last)
            .filter(|_| self.extent.has_more || self.address.is_some())
    }

    fn take_line(&mut self, stored: &[u8]) {
        let dialect = self.dialect;
        (self.statements).extend(statements(dialect, &code(dialect, stored)).map(<[u8]>::to_vec));
        // In a faulty line, a keyword is more likely part of some other word.
        if dialect == Dialect::V2 || dialect.first_fault(stored).is_some() {
            return;
        }
        for word in added_keywords(dialect, stored) {
            if !self.keywords.contains(&word) {
                self.keywords.push(word);
            }
        }
    }

    /// Twice, since constants are often set by a subroutine at the end.
    fn follow_the_statements(&mut self) {
        let mut constants = Constants::default();
        for statement in &self.statements {
            assign(&mut constants, statement);
        }
        for statement in &self.statements {
            self.uses.extend(accesses(&constants, statement));
            self.loops.extend(extent_of_loop(&constants, statement));
            self.uses.extend(assign(&mut constants, statement));
            for (variable, elements) in variables(&constants, statement) {
                let known = self.variables.entry(variable).or_insert(elements);
                if statement.starts_with(&[token::DIM]) {
                    *known = elements;
                }
            }
        }
    }
}

fn whole<T: TryFrom<i64>>(value: f64) -> Option<T> {
    T::try_from(value as i64).ok()
}

/// Carries out a LET, or the start of a FOR.
fn assign(constants: &mut Constants, statement: &[u8]) -> Option<Use> {
    let ([token::LET | token::FOR, rest @ ..] | rest) = statement;
    let (name, rest) = constants::name(rest)?;
    let [(_, subscripts), (_, expression), ..] =
        Vec::from_iter(parts(rest, &[token::EQUAL, token::TO]))[..]
    else {
        return None;
    };
    let value = constants.value(expression);
    if subscripts.is_empty() {
        constants.assign(name, value);
    }
    let address = whole(value?).filter(|&address| address >= LEAST_COMPUTED)?;
    Some(Use {
        verb: Verb::Assign,
        address,
        value: None,
    })
}

fn extent_of_loop(constants: &Constants, statement: &[u8]) -> Option<RangeInclusive<u16>> {
    let parts = parts(
        statement.strip_prefix(&[token::FOR])?,
        &[token::EQUAL, token::TO, token::STEP],
    );
    let mut bounds = parts
        .skip(1)
        .map(|(_, bound)| whole(constants.value(bound)?));
    Some(bounds.next()??..=bounds.next()??)
}

fn accesses(constants: &Constants, statement: &[u8]) -> impl Iterator<Item = Use> {
    (0..statement.len()).filter_map(|at| {
        let (verb, list) = match &statement[at..] {
            [token::POKE, list @ ..] => (Verb::Poke, list),
            [token::PEEK, b'(', list @ ..] => (Verb::Peek, list),
            [token::WAIT, list @ ..] => (Verb::Wait, list),
            [token::SYS, list @ ..] => (Verb::Sys, list),
            _ => return None,
        };
        let mut list = arguments(list);
        let place = list.next()?;
        let is_written_out = place.iter().all(u8::is_ascii_digit);
        let address = whole(constants.value(place)?)
            .filter(|&address| is_written_out || address >= LEAST_COMPUTED)?;
        let value = list.next().and_then(|value| whole(constants.value(value)?));
        Some(Use {
            verb,
            address,
            value,
        })
    })
}

fn variables(constants: &Constants, statement: &[u8]) -> Vec<((Name, bool), usize)> {
    let size = |subscript: &[u8]| match statement {
        [token::DIM, ..] => constants.value(subscript).unwrap_or(USUAL_BOUND) + 1.0,
        _ => USUAL_BOUND + 1.0,
    };
    let starts = (0..statement.len()).filter(|&at| {
        at == 0 || !statement[at - 1].is_ascii_alphanumeric() && statement[at - 1] != token::FN
    });
    let names = starts.filter_map(|at| constants::name(&statement[at..]));
    let variable = |(name, rest): (Name, &[u8])| match rest {
        [b'(', subscripts @ ..] => {
            let elements: f64 = arguments(subscripts).map(size).product();
            ((name, true), elements.min(u16::MAX.into()) as usize)
        }
        _ => ((name, false), 1),
    };
    names.map(variable).collect()
}

fn text_where(dialect: Dialect, stored: &[u8], is_wanted: fn(Lexeme) -> bool) -> String {
    let character = |(byte, lexeme): (u8, _)| match byte {
        _ if !is_wanted(lexeme) => ',',
        b' '..=b'Z' => byte.into(),
        _ => ' ',
    };
    dialect.lexemes(stored).map(character).collect()
}

fn remark(dialect: Dialect, stored: &[u8]) -> String {
    let text = text_where(dialect, stored, |lexeme| {
        matches!(lexeme, Lexeme::Remark { .. })
    });
    text.trim_matches([',', ' ', '*']).into()
}

/// The items of a line's DATA that could be bytes of machine code.
fn data_bytes(dialect: Dialect, stored: &[u8]) -> Vec<u8> {
    if !stored.contains(&token::DATA) {
        return Vec::new();
    }
    let items = text_where(dialect, stored, |lexeme| {
        matches!(lexeme, Lexeme::Data { .. })
    });
    items
        .split(',')
        .filter_map(|item| item.trim().parse().ok())
        .collect()
}
