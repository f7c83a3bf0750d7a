//! What a debugger wants to know of a source: its names, and where each line has gone.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::layout;
use super::sources::Source;
use super::statement::{Program, Statement};
use crate::cpu::Mode;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    /// The source, and all that it includes.
    pub files: Vec<PathBuf>,
    pub names: Vec<Name>,
    /// One for each instruction. A macro's belong to the line that calls it.
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub value: u16,
    pub role: Role,
}

/// Of two names for one address, the one with the earlier role is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Label,
    /// A constant that is used as an address.
    Address,
    /// A label inside a routine.
    Local,
    /// A constant that is never shown in the place of an address.
    Number,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// An index into [`Map::files`].
    pub file: usize,
    pub number: usize,
    pub addresses: RangeInclusive<u16>,
}

impl Map {
    pub(super) fn of(program: &mut Program, source: &Source) -> Self {
        Self {
            files: source.all().map(|source| source.path.clone()).collect(),
            names: names(program),
            lines: lines(program, source),
        }
    }
}

/// A local label is named after the ordinary one before it: `print@next`.
fn names(program: &Program) -> Vec<Name> {
    let Program {
        statements,
        terms,
        symbols,
        ..
    } = program;
    let address_in = |(_, statement): &(_, Statement)| match statement {
        Statement::Instruction {
            encoding, operand, ..
        } if encoding.mode != Mode::Immediate => terms.first_symbol((*operand)?),
        _ => None,
    };
    let addresses: HashSet<_> = statements.iter().filter_map(address_in).collect();
    let (mut names, mut owner) = (Vec::new(), "");
    for (index, (_, statement)) in statements.iter().enumerate() {
        let (Statement::Label(symbol) | Statement::Constant(symbol, _)) = *statement else {
            continue;
        };
        let (name, is_label) = (
            symbols.name(symbol),
            matches!(statement, Statement::Label(_)),
        );
        let (text, role) = match symbols.is_exported(symbol) {
            true if is_label => (name.into(), Role::Label),
            true if addresses.contains(&symbol) => (name.into(), Role::Address),
            true => (name.into(), Role::Number),
            false if is_label && name.starts_with('@') && program.call_of(index).is_none() => {
                ([owner, name].concat(), Role::Local)
            }
            false => continue,
        };
        if role == Role::Label {
            owner = name;
        }
        let value = symbols
            .value(symbol)
            .and_then(|value| value.try_into().ok());
        names.extend(value.map(|value| Name { text, value, role }));
    }
    names
}

fn lines(program: &mut Program, source: &Source) -> Vec<Line> {
    let mut rows = Vec::new();
    for (file, source) in source.all().enumerate() {
        rows.extend((source.line_starts().zip(1..)).map(|(start, number)| (start, file, number)));
    }
    let addresses = layout::addresses(program);
    let line = |(index, (place, statement)): (usize, &(_, Statement))| {
        let Statement::Instruction { encoding, .. } = statement else {
            return None;
        };
        let place = program.call_of(index).unwrap_or(*place);
        let (_, file, number) = rows[rows.partition_point(|&(start, ..)| start <= place) - 1];
        let first = u16::try_from(addresses[index]?).ok()?;
        let addresses = first..=first + (encoding.mode.length() - 1);
        Some(Line {
            file,
            number,
            addresses,
        })
    };
    program
        .statements
        .iter()
        .enumerate()
        .filter_map(line)
        .collect()
}
