//! What has been changed in a draft since it was read.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Draft;
use crate::listing::document::Listing;
use crate::listing::error::Error;
use crate::listing::line::{Line, Status};
use crate::listing::placement::Choice;

/// Rows of machine code come after the lines.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Number {
    Line(u16),
    Address(u16),
}

/// A line as a text has it.
struct Written<'a> {
    /// From 0.
    index: usize,
    /// With its checksum.
    row: &'a str,
    /// Without.
    line: String,
}

type Lines<'a> = BTreeMap<Number, Written<'a>>;

impl Draft {
    fn lines<'a>(&self, text: &'a str) -> Result<Lines<'a>, Error> {
        let listing = self.read(&self.rows(text)?, Choice::Assumed)?;
        let rows: Vec<_> = text.lines().collect();
        let written = |line: &Line| {
            let index = line.printed.row() - 1;
            Written {
                index,
                row: rows.get(index).copied().unwrap_or_default(),
                line: line.numbered_text(),
            }
        };
        let lines = (listing.lines.iter()).map(|line| (Number::Line(line.number), written(line)));
        let code =
            (listing.machine_code.iter()).map(|row| (Number::Address(row.number), written(row)));
        Ok(lines.chain(code).collect())
    }

    /// The lines that are not as they were read, with nothing for those that are gone.
    fn changes(&self) -> Result<BTreeMap<Number, Option<Written<'_>>>, Error> {
        let mut old = self.lines(&self.original)?;
        let mut changes = BTreeMap::new();
        for (number, new) in self.lines(&self.text)? {
            if old.remove(&number).is_none_or(|old| old.row != new.row) {
                changes.insert(number, Some(new));
            }
        }
        changes.extend(old.into_keys().map(|number| (number, None)));
        Ok(changes)
    }

    /// The changes as a file for `--errata`.
    ///
    /// # Errors
    ///
    /// If the text is over a limit.
    pub fn errata(&self) -> Result<String, Error> {
        let erratum = |change| match change {
            (Number::Line(_), Some(Written { line, .. })) => format!("{line}\n"),
            (Number::Line(number), None) => format!("{number}\n"),
            (Number::Address(address), _) => {
                format!("# errata cannot correct the machine code at ${address:04X}\n")
            }
        };
        Ok(self.changes()?.into_iter().map(erratum).collect())
    }

    /// The text for a file. A line that has been changed gets a checksum that fits it, or else
    /// the next reading would repair it.
    ///
    /// # Errors
    ///
    /// If the text is over a limit.
    pub fn to_text(&self) -> Result<String, Error> {
        let (mut listing, changes) = (self.listing(Choice::Open)?, self.changes()?);
        let is_vouched_for = |number| {
            changes.contains_key(&Number::Line(number))
                || (self.readings.iter()).any(|read| read.is_kept && read.number == number)
        };
        for line in &mut listing.lines {
            if line.status == Status::Damaged && is_vouched_for(line.number) {
                (line.code, line.is_erratum) = (None, true);
            }
        }
        Ok(listing.to_text())
    }

    /// Makes the changes here that were made to an `earlier` reading of the same program.
    ///
    /// # Errors
    ///
    /// If a text is over a limit.
    pub fn carry_over(&mut self, earlier: &Self) -> Result<(), Error> {
        let lines = self.lines(&self.text)?;
        // For each row, what takes its place; then one more for the end.
        let mut places: Vec<_> = self.text.lines().map(|row| vec![row]).collect();
        places.push(Vec::new());
        let mut added = vec![Vec::new(); places.len()];
        for (number, change) in earlier.changes()? {
            let row = change.map(|written| written.row);
            match lines.range(number..).next() {
                Some((&same, old)) if same == number => places[old.index] = Vec::from_iter(row),
                next => added[next.map_or(places.len() - 1, |(_, old)| old.index)].extend(row),
            }
        }
        let rows = added
            .iter()
            .zip(&places)
            .flat_map(|(a, b)| a.iter().chain(b));
        self.text = rows.flat_map(|&row| [row, "\n"]).collect();

        let kept = earlier.readings.iter().filter(|read| read.is_kept);
        let kept: HashSet<_> = kept.map(|read| &read.text).collect();
        for read in &mut self.readings {
            read.is_kept = kept.contains(&read.text);
        }
        Ok(())
    }

    /// For each of the present lines, which of the readings it was: the one with its number, or
    /// else the next after its neighbour's, if no other line has that.
    pub(super) fn origins(&self, listing: &Listing) -> Vec<Option<usize>> {
        let mut by_number: HashMap<_, Vec<_>> = HashMap::new();
        for (index, read) in self.readings.iter().enumerate().rev() {
            by_number.entry(read.number).or_default().push(index);
        }
        let same = |line: &Line| by_number.get_mut(&line.number)?.pop();
        let mut origins: Vec<_> = listing.lines.iter().map(same).collect();
        let mut free: HashSet<_> = by_number.into_values().flatten().collect();
        let mut next = 0;
        for origin in &mut origins {
            *origin = origin.or_else(|| free.take(&next));
            next = origin.map_or(next, |index| index + 1);
        }
        origins
    }
}
