//! Which lines the scripts have run, and how often, as LCOV.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use crate::basic::tokens::token;
use crate::frontend::reading::Origin;
use crate::frontend::symbols::Symbols;
use crate::frontend::{read_text, shown};
use crate::machine::{Machine, Profile};
use crate::program_text;

/// The hits of each line of each file.
#[derive(Default)]
pub struct Coverage(BTreeMap<PathBuf, BTreeMap<usize, u64>>);

impl Coverage {
    pub fn add(&mut self, other: &Self) {
        for (path, lines) in &other.0 {
            let own = self.0.entry(path.clone()).or_default();
            lines
                .iter()
                .for_each(|(&line, hits)| *own.entry(line).or_default() += hits);
        }
    }

    /// How many lines have run, and how many there are.
    pub fn totals(&self) -> (usize, usize) {
        let all = || self.0.values().flat_map(BTreeMap::values);
        (all().filter(|&&hits| hits > 0).count(), all().count())
    }

    pub fn lcov(&self) -> String {
        let mut text = String::new();
        for (path, lines) in &self.0 {
            let _ = writeln!(text, "TN:\nSF:{}", shown(path));
            lines
                .iter()
                .for_each(|(line, hits)| _ = writeln!(text, "DA:{line},{hits}"));
            let run = lines.values().filter(|&&hits| hits > 0).count();
            let _ = writeln!(text, "LF:{}\nLH:{run}\nend_of_record", lines.len());
        }
        text
    }
}

/// Where a profile counts a line.
#[derive(Clone, Copy)]
enum Counter {
    Basic(u16),
    Instruction(u16),
}

/// The lines of one script's program.
pub(super) struct Survey {
    counters: BTreeMap<PathBuf, Vec<(usize, Counter)>>,
    functions: BTreeSet<u16>,
    pub coverage: Coverage,
}

impl Survey {
    /// `machine` is about to start the program. A BASIC line that only starts source is no part of it.
    pub fn new(origin: &Origin, machine: &Machine, symbols: &Symbols) -> Self {
        let mut counters: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (path, line, address) in symbols.lines() {
            counters
                .entry(path)
                .or_default()
                .push((line, Counter::Instruction(address)));
        }
        match origin {
            _ if !counters.is_empty() => {}
            Origin::Files(paths) => {
                let text =
                    (paths.len() == 1 && paths[0].is_file()).then(|| read_text(&paths[0]).ok());
                counters.insert(&paths[0], basic_lines(machine, text.flatten().as_deref()));
            }
            Origin::Listing(script, text) => {
                _ = counters.insert(script, basic_lines(machine, Some(text)))
            }
            Origin::Prompt | Origin::BuiltIn(_) => {}
        }
        // Scripts in two folders have two names for one file.
        let absolute = |path: &Path| path.canonicalize().unwrap_or(path.into());
        let has_a_file = !matches!(origin, Origin::BuiltIn(_));
        let counters = counters
            .into_iter()
            .filter(|(_, lines)| has_a_file && !lines.is_empty());
        Self {
            counters: counters
                .map(|(path, lines)| (absolute(path), lines))
                .collect(),
            functions: symbols.functions(),
            coverage: Coverage::default(),
        }
    }

    pub fn begin(&self, machine: &mut Machine) {
        machine.start_profile_with(self.functions.clone());
    }

    /// A line with several stretches of code has the hits of the first that has run.
    pub fn collect(&mut self, profile: &Profile) {
        let mut found = Coverage::default();
        for (path, counters) in &self.counters {
            let lines = found.0.entry(path.clone()).or_default();
            for &(line, counter) in counters {
                let hits = match counter {
                    // RETURN and NEXT come back to the middle of a line.
                    Counter::Basic(number) => {
                        profile.lines.get(&number).map(|cost| cost.hits.max(1))
                    }
                    Counter::Instruction(address) => profile.executions.get(&address).copied(),
                };
                if let own @ 0 = lines.entry(line).or_default() {
                    *own = hits.unwrap_or(0);
                }
            }
        }
        self.coverage.add(&found);
    }
}

/// Each line that does something, at its row of the listing, or with no text at its own number.
fn basic_lines(machine: &Machine, listing: Option<&str>) -> Vec<(usize, Counter)> {
    let (program, rows) = (machine.basic_program(), listing.map(rows_by_number));
    let does_something = |line: &program_text::Line| {
        let mut statements = line
            .text
            .split(|&byte| byte == b':')
            .map(<[u8]>::trim_ascii_start);
        let first = statements.find(|statement| !matches!(statement, [] | [token::DATA, ..]));
        first.is_some_and(|statement| statement[0] != token::REM)
    };
    let placed = |line: program_text::Line| {
        let number = line.header.number;
        let row = rows
            .as_ref()
            .map_or(Some(number.into()), |rows| rows.get(&number).copied());
        Some((row.filter(|&row| row > 0)?, Counter::Basic(number)))
    };
    let text = &program[size_of::<u16>()..];
    program_text::lines(text)
        .filter(does_something)
        .filter_map(placed)
        .collect()
}

/// A checksum may stand before the number. As in typing, the last line of a number counts.
fn rows_by_number(listing: &str) -> BTreeMap<u16, usize> {
    let number_in = |row: &str, word: usize| {
        let word = row.split_whitespace().nth(word)?;
        word.split(|next: char| !next.is_ascii_digit())
            .next()?
            .parse::<u16>()
            .ok()
    };
    let numbered = |word| {
        (listing.lines().zip(1..)).filter_map(move |(row, at)| Some((number_in(row, word)?, at)))
    };
    numbered(1).chain(numbered(0)).collect()
}
