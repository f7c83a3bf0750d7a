//! Names for addresses, and the lines of source behind them.
//!
//! The assembler, [`labels`] and [`cc65`] each give a [`Map`], and [`Symbols`] joins them.

mod cc65;
mod files;
pub mod firmware;
pub mod labels;
mod names;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub use files::{read, read_beside};
pub use names::checked;

use crate::cpu::asm::{Line, Map, Name, Role};
use crate::model::Family;

/// An address further than this from the label before it is not named after that.
const LONGEST_ROUTINE: u16 = 0x200;

#[derive(Clone, Default)]
pub struct Symbols {
    /// The program's own, the latest last.
    names: Vec<Name>,
    /// Indexes into those: what a name means, and what an address is shown as.
    by_text: BTreeMap<String, usize>,
    by_value: BTreeMap<u16, usize>,
    firmware: Vec<(&'static str, u16)>,
    files: Vec<PathBuf>,
    /// In the order of their addresses.
    lines: Vec<Line>,
    /// Where the functions of a C program start.
    functions: BTreeSet<u16>,
}

impl Symbols {
    /// Only the firmware's.
    pub fn of(family: Family) -> Self {
        Self {
            firmware: firmware::names(family).collect(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, map: Map) {
        let first_file = self.files.len();
        self.files.extend(map.files);
        let renumbered = |line: Line| Line {
            file: first_file + line.file,
            ..line
        };
        self.lines.extend(map.lines.into_iter().map(renumbered));
        self.lines.sort_by_key(|line| *line.addresses.start());
        map.names.into_iter().for_each(|name| self.insert(name));
    }

    /// The same for what a linker has written. cc65 puts `_` before a function's name.
    pub fn add_linked(&mut self, map: Map) {
        let is_function = |name: &&Name| name.role == Role::Label && name.text.starts_with('_');
        (self.functions).extend(map.names.iter().filter(is_function).map(|name| name.value));
        self.add(map);
    }

    /// The same for a file that may be older than what is known already.
    pub fn add_missing(&mut self, mut map: Map) {
        map.names
            .retain(|name| !self.by_text.contains_key(&name.text));
        self.add_linked(map);
    }

    fn insert(&mut self, name: Name) {
        let index = self.names.len();
        let shown = self
            .by_value
            .get(&name.value)
            .map(|&shown| self.names[shown].role);
        if name.role < shown.unwrap_or(Role::Number) {
            self.by_value.insert(name.value, index);
        }
        self.by_text.insert(name.text.clone(), index);
        self.names.push(name);
    }

    /// Gives an address a name that goes before any other, and that no other address has.
    pub fn name_address(&mut self, value: u16, text: &str) {
        let (text, role) = (text.to_owned(), Role::Label);
        if self
            .by_text
            .get(&text)
            .is_some_and(|&index| self.names[index].value != value)
        {
            self.remove(|other| other == text);
        }
        self.by_value.remove(&value);
        self.insert(Name { text, value, role });
    }

    /// Forgets those of the program's names that are `unwanted`.
    pub fn remove(&mut self, unwanted: impl Fn(&str) -> bool) {
        (self.by_text, self.by_value) = Default::default();
        let names = std::mem::take(&mut self.names).into_iter();
        (names.filter(|name| !unwanted(&name.text))).for_each(|name| self.insert(name));
    }

    pub fn own_names(&self) -> &[Name] {
        &self.names
    }

    pub fn all_names(&self) -> impl Iterator<Item = &str> {
        let own = self.by_text.keys().map(String::as_str);
        own.chain(self.firmware.iter().map(|&(name, _)| name))
    }

    pub fn functions(&self) -> BTreeSet<u16> {
        self.functions.clone()
    }

    /// The value of one of the program's names. A C program's may be given as in its source.
    pub fn own_value(&self, name: &str) -> Option<u16> {
        let index = (self.by_text.get(name)).or_else(|| self.by_text.get(&format!("_{name}")));
        index.map(|&index| self.names[index].value)
    }

    /// The value of any name, with or without VICE's dot, or the address of a `FILE:LINE`.
    pub fn value(&self, name: &str) -> Option<u16> {
        let name = name.strip_prefix('.').unwrap_or(name);
        let of_firmware = || {
            let found = self
                .firmware
                .iter()
                .find(|(own, _)| own.eq_ignore_ascii_case(name));
            found.map(|&(_, address)| address)
        };
        (self.own_value(name).or_else(of_firmware)).or_else(|| self.address_of_line(name))
    }

    /// A line that has made no code stands for the next that has.
    fn address_of_line(&self, place: &str) -> Option<u16> {
        let (file, number) = place.rsplit_once(':')?;
        let number: usize = number.parse().ok()?;
        let is_candidate =
            |line: &&Line| line.number >= number && self.files[line.file].ends_with(file);
        let line = self
            .lines
            .iter()
            .filter(is_candidate)
            .min_by_key(|line| line.number)?;
        Some(*line.addresses.start())
    }

    /// What to say of a `name` that has no value.
    pub fn miss(&self, name: &str) -> String {
        let bare = name.trim_start_matches('.');
        match self
            .by_text
            .keys()
            .find(|own| own.eq_ignore_ascii_case(bare))
        {
            Some(similar) => format!("there is no label `{name}`, but there is `{similar}`"),
            None => format!("there is no label `{name}`"),
        }
    }

    pub fn own_name(&self, address: u16) -> Option<&str> {
        (self.by_value.get(&address)).map(|&index| self.names[index].text.as_str())
    }

    pub fn name(&self, address: u16) -> Option<&str> {
        let of_firmware = || self.firmware.iter().find(|&&(_, own)| own == address);
        (self.own_name(address)).or_else(|| of_firmware().map(|&(name, _)| name))
    }

    /// A place in the program's code: its label, or its distance from the one before, as in `print+$1c`.
    pub fn describe(&self, address: u16) -> Option<String> {
        let before = self
            .by_value
            .range(address.saturating_sub(LONGEST_ROUTINE)..=address);
        let mut names = before.rev().map(|(_, &index)| &self.names[index]);
        let is_start = |name: &&Name| {
            name.role == Role::Label || name.role == Role::Address && name.value == address
        };
        match names.find(is_start) {
            Some(name) if name.value == address => Some(name.text.clone()),
            Some(name) => Some(format!("{}+${:x}", name.text, address - name.value)),
            None => self.own_name(address).map(str::to_owned),
        }
    }

    /// The file and the number of the line that has made the code at `address`.
    pub fn line_at(&self, address: u16) -> Option<(&Path, usize)> {
        let after = self
            .lines
            .partition_point(|line| *line.addresses.start() <= address);
        let line = self.lines[..after]
            .last()
            .filter(|line| line.addresses.contains(&address))?;
        Some((&self.files[line.file], line.number))
    }

    /// Each stretch of code: its file, its line, and its first address.
    pub fn lines(&self) -> impl Iterator<Item = (&Path, usize, u16)> {
        (self.lines.iter()).map(|line| {
            (
                &*self.files[line.file],
                line.number,
                *line.addresses.start(),
            )
        })
    }
}
