//! A text as things to enter at the prompt: its lines, read as a file's are, and the commands among them.

use std::collections::HashSet;

use super::checksum::{Scheme, split_checksum};
use super::document::{Listing, Options};
use super::error::{Cause, Error};
use super::extract;
use super::line::{Line, Status};
use super::notation::{Style, detect, expand};
use super::placement::{Choice, longest_line};
use super::text::{self, Row};
use crate::basic::tokens::Dialect;
use crate::media::Prg;
use crate::model::Model;
use crate::petscii::control::{DELETE, RETURN, RUN, SHIFTED_RETURN, STOP};
use crate::petscii::{PI, QUOTE, is_control};
use crate::program_text::LONGEST_TEXT;

/// Alone on a row, these are commands and not the end of a wrapped line.
const PLAIN_COMMANDS: [&str; 3] = ["RUN", "NEW", "LIST"];
/// So are these, with a file's name.
const FILE_COMMANDS: [&str; 3] = ["LOAD", "SAVE", "VERIFY"];

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// A line or a command, with its RETURN if it has one.
    Keys(Vec<u8>),
    /// A line that would not come through the editor unchanged: its number, and its tokens.
    Stored(u16, Vec<u8>),
}

#[derive(Debug, Default)]
pub struct Typing {
    pub entries: Vec<Entry>,
    pub lines: usize,
    /// The lines that are damaged or doubtful.
    pub doubtful: Vec<u16>,
    pub rows_left_out: usize,
    /// The whole program, if it has machine code, which cannot be typed.
    pub machine_code: Option<Prg>,
}

impl Typing {
    /// `None` if the text is neither a listing nor commands.
    ///
    /// # Errors
    ///
    /// If it holds several programs and none is `wanted`, or is over a limit.
    pub fn of_text(
        text: &str,
        name: &str,
        wanted: Option<&str>,
        model: Model,
        progress: impl FnMut(usize, usize),
    ) -> Result<Option<Self>, Error> {
        let mut rows = text::rows(text.as_bytes()).map_err(|cause| cause.in_file(name))?;
        let listed = without_plain_commands(rows.clone());
        rows.retain(|row| !row.text.trim().is_empty());
        let unended = rows
            .last()
            .filter(|_| !text.ends_with(['\n', '\r']))
            .map(|row| row.number);
        let listing = match extract::find(&listed, wanted, None) {
            Ok(found) => {
                let options = Options {
                    dialect: Some(Dialect::of(model)),
                    machine: Choice::Named(model),
                    ..Options::default()
                };
                let mut listing = Listing::new(found, name, &options)?;
                listing.repair(progress);
                Some(listing)
            }
            Err(Cause::Empty | Cause::NoListing) => None,
            Err(cause) => return Err(cause.in_file(name)),
        };

        let lines = || {
            listing
                .iter()
                .flat_map(|listing| listing.lines.iter().chain(&listing.machine_code))
        };
        let taken: HashSet<_> = lines()
            .flat_map(|line| &line.printed.rows)
            .map(|(_, place)| place.row)
            .collect();
        rows.retain(|row| !taken.contains(&row.number));
        let style = (listing.as_ref()).map_or_else(
            || detect(rows.iter().map(|row| row.text.as_str())),
            |listing| listing.style,
        );
        let command = |row: &Row| {
            let mut keys = command_keys(&row.text, style, Dialect::of(model))?;
            keys.extend((Some(row.number) != unended).then_some(RETURN));
            Some((row.number, Entry::Keys(keys)))
        };
        // Among prose, what looks like a command is none.
        match (&listing, rows.iter().map(command).collect()) {
            (Some(listing), Some(commands)) => Self::with_commands(listing, commands).map(Some),
            (Some(listing), None) => Self::of(listing).map(|typing| {
                Some(Self {
                    rows_left_out: rows.len(),
                    ..typing
                })
            }),
            (None, commands) => Ok(commands.map(|commands| Self {
                entries: in_order(commands),
                ..Self::default()
            })),
        }
    }

    /// # Errors
    ///
    /// If it does not fit in memory.
    pub fn of(listing: &Listing) -> Result<Self, Error> {
        Self::with_commands(listing, Vec::new())
    }

    /// Each command comes with its row.
    fn with_commands(listing: &Listing, mut entries: Vec<(usize, Entry)>) -> Result<Self, Error> {
        let prg = listing.to_prg()?;
        let lines = listing.lines.iter();
        let row = |line: &Line| {
            if listing.is_seen() {
                0
            } else {
                line.printed.row()
            }
        };
        entries.extend(lines.clone().map(|line| (row(line), listing.entry(line))));
        let damaged = lines
            .clone()
            .filter(|line| line.status == Status::Damaged)
            .map(|line| line.number);
        let mut doubtful: Vec<_> = damaged
            .chain(listing.report().doubts().iter().map(|doubt| doubt.number))
            .collect();
        doubtful.sort_unstable();
        doubtful.dedup();
        Ok(Self {
            entries: in_order(entries),
            lines: lines.len(),
            doubtful,
            rows_left_out: 0,
            machine_code: (!listing.machine_code.is_empty()).then_some(prg),
        })
    }
}

impl Listing {
    /// Lines are typed where they can be, so that they show, and an extension of BASIC sees them.
    fn entry(&self, line: &Line) -> Entry {
        let mut stored = line.stored(self.style);
        stored.truncate(LONGEST_TEXT);
        let text = expand(&line.text, self.style).bytes;
        let keys = [format!("{} ", line.number).as_bytes(), &text].concat();
        let model = self.machine.model(|| None);
        // The cursor must stay in the editor's line.
        let most_keys = longest_line(model) - 1;
        if keys.len() > most_keys
            || !survives_the_editor(&text)
            || Dialect::of(model).crunch(&text) != stored
        {
            return Entry::Stored(line.number, stored);
        }
        let code = line
            .code
            .as_ref()
            .filter(|_| self.scheme == Some(Scheme::Proofreader));
        let checked = code.map(|code| [code.as_bytes(), b" ", &keys].concat());
        let checked =
            checked.filter(|keys| keys.len() <= most_keys && split_checksum(keys).is_some());
        Entry::Keys([checked.unwrap_or(keys), vec![RETURN]].concat())
    }
}

fn in_order(mut entries: Vec<(usize, Entry)>) -> Vec<Entry> {
    entries.sort_by_key(|&(row, _)| row);
    entries.into_iter().map(|(_, entry)| entry).collect()
}

fn without_plain_commands(mut rows: Vec<Row>) -> Vec<Row> {
    let mut wants_more = false;
    rows.retain(|row| {
        let text = row.text.trim_end().to_ascii_uppercase();
        let is_command = is_plain_command(&text) && !wants_more;
        wants_more = text.ends_with(':') || text.ends_with("THEN");
        !is_command
    });
    rows
}

fn is_plain_command(text: &str) -> bool {
    let is_of_numbers = |character: char| character.is_ascii_digit() || ", ".contains(character);
    match Vec::from_iter(text.split('"'))[..] {
        [word] => PLAIN_COMMANDS.contains(&word),
        [word, _name, numbers] => {
            FILE_COMMANDS.contains(&word.trim_end()) && numbers.chars().all(is_of_numbers)
        }
        _ => false,
    }
}

/// A single command says little about its notation, so abbreviations get a second try.
fn command_keys(text: &str, style: Style, dialect: Dialect) -> Option<Vec<u8>> {
    let mut readings = [style, Style::Petcat]
        .into_iter()
        .map(|style| expand(text.trim(), style));
    let reading = readings.find(|typed| {
        typed.faults.is_empty() && dialect.first_fault(&typed.stored_in(dialect)).is_none()
    });
    reading.map(|typed| typed.bytes)
}

/// Whether these keys, typed after a line number, are read back from the screen as they were.
fn survives_the_editor(keys: &[u8]) -> bool {
    let is_read_back = |&key: &u8, is_quoted: bool| match key {
        0 | STOP | RUN | RETURN | DELETE | SHIFTED_RETURN => false,
        _ if is_control(key) => is_quoted,
        b' '..=b'_' | 0xA0..=0xDD | 0xDF | PI => true,
        // Second codes of the same glyphs.
        _ => false,
    };
    let mut parts = keys.split(|&key| key == QUOTE).enumerate();
    parts.all(|(index, part)| part.iter().all(|key| is_read_back(key, index % 2 == 1)))
        && !keys.first().is_some_and(u8::is_ascii_digit)
        && keys.last() != Some(&b' ')
}
