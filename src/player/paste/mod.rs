//! Feeding the clipboard to the machine, a line at a time and in a hurry.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use anyhow::{Context, ensure};

use crate::listing::{Entry, Keystroke, Typing, parse_keys, plain_characters};
use crate::machine::{Input, Machine};
use crate::petscii::control::{CLEAR, RETURN, SHIFTED_RETURN, STOP};

/// Several times the longest listing that fits in memory.
const MOST_BYTES: usize = 1 << 20;
/// A program that takes no key for this many frames has other things to do, in their own time.
const PROGRAMS_PATIENCE: u32 = 2;
/// BASIC takes up to a second to store a line in a long program.
const PROMPTS_PATIENCE: u32 = 100;
const MOST_LINES_NAMED: usize = 12;

/// Where a paste would go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cursor {
    AtThePrompt,
    /// After something that has been typed there.
    InALine,
    InAProgram,
}

impl Cursor {
    pub fn of(machine: &Machine) -> Self {
        match (machine.is_at_the_prompt(), machine.cursor_column()) {
            (false, _) => Self::InAProgram,
            (true, 0) => Self::AtThePrompt,
            (true, _) => Self::InALine,
        }
    }

    /// Whether `text` is for the reader of listings, and not just keys.
    pub fn takes_as_listing(self, text: &str) -> anyhow::Result<bool> {
        ensure_within_limit(text)?;
        Ok(match self {
            Self::InAProgram => false,
            Self::InALine => text.trim().contains(['\n', '\r']),
            // A bare number would delete a line.
            Self::AtThePrompt => !text.chars().all(|character| character.is_ascii_digit()),
        })
    }
}

/// How far a paste has come.
pub enum Pasting {
    /// Earlier keys have their effect first. It has waited for that so many frames.
    Settling(u32),
    Reading,
    Typing(Paste),
}

#[derive(Default)]
pub struct Paste {
    /// What to tell the user.
    pub summary: String,
    /// For wherever the cursor is.
    keys: Vec<u8>,
    /// For the prompt.
    entries: VecDeque<Entry>,
    keys_left: usize,
    frames_since_a_key: u32,
}

impl Paste {
    /// Reads `text` in listing notation, with letters of either case unshifted.
    pub fn of_keys(text: &str) -> anyhow::Result<Self> {
        ensure_within_limit(text)?;
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let mut keys = Vec::new();
        for (number, row) in (1..).zip(text.split_inclusive('\n')) {
            let (row, end) = row
                .strip_suffix('\n')
                .map_or((row, None), |row| (row, Some(RETURN)));
            let strokes =
                parse_keys(&plain_characters(row)).with_context(|| format!("row {number}"))?;
            let codes = strokes.into_iter().filter_map(|stroke| match stroke {
                Keystroke::Code(code) => Some(code),
                Keystroke::Stop => Some(STOP),
                Keystroke::Wait(_) => None,
            });
            keys.extend(codes.chain(end));
        }
        let summary = format!("Pasting {}", count(keys.len(), "key"));
        Ok(Self {
            summary,
            keys,
            ..Self::default()
        })
    }

    pub fn of_typing(typing: Typing) -> Self {
        let mut summary = match typing.lines {
            0 => format!("Pasting {}", count(typing.entries.len(), "command")),
            lines => format!("Pasting {}", count(lines, "line")),
        };
        if typing.rows_left_out > 0 {
            summary += &format!(
                ", without {} of other text",
                count(typing.rows_left_out, "row")
            );
        }
        if !typing.doubtful.is_empty() {
            summary += &format!("; check {}", name_lines(typing.doubtful));
        }
        Self {
            summary,
            entries: typing.entries.into(),
            ..Self::default()
        }
    }

    /// What to do to the machine before its next frame.
    pub fn next_frame(&mut self, machine: &Machine) -> Vec<Input> {
        let keys_left = machine.keys_left();
        self.frames_since_a_key =
            match std::mem::replace(&mut self.keys_left, keys_left) == keys_left {
                true => self.frames_since_a_key.saturating_add(1),
                false => 0,
            };
        if !self.keys.is_empty() {
            return vec![Input::Type(std::mem::take(&mut self.keys))];
        }
        let Some(entry) = self.entries.pop_front_if(|_| machine.is_at_the_prompt()) else {
            return Vec::new();
        };
        self.frames_since_a_key = 0;
        // The editor would take what is on the screen for a part of the line.
        let clearing =
            (!machine.is_blank_from_the_cursor()).then(|| Input::Type(vec![SHIFTED_RETURN, CLEAR]));
        let inputs = match entry {
            Entry::Keys(keys) => vec![Input::Type(keys)],
            Entry::Stored(number, text) => vec![
                Input::StoreLine(number, text),
                Input::Type(format!("CLR:LIST {number}\r").into()),
            ],
        };
        clearing.into_iter().chain(inputs).collect()
    }

    /// Whether the machine is busy with it, so that no time need be kept.
    pub fn is_being_taken(&self, machine: &Machine) -> bool {
        match machine.current_line() {
            Some(_) => self.frames_since_a_key < PROGRAMS_PATIENCE,
            None => self.frames_since_a_key < PROMPTS_PATIENCE,
        }
    }

    /// Whether a key typed now would land among its own. It would not while a pasted RUN lasts.
    pub fn needs_the_keyboard(&self, machine: &Machine) -> bool {
        machine.keys_left() > 0 || self.is_being_taken(machine)
    }

    pub fn is_over(&self, machine: &Machine) -> bool {
        self.keys.is_empty() && self.entries.is_empty() && machine.keys_left() == 0
    }
}

fn ensure_within_limit(text: &str) -> anyhow::Result<()> {
    ensure!(
        text.len() <= MOST_BYTES,
        "the text is longer than {MOST_BYTES} bytes"
    );
    Ok(())
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// As `lines 10, 20 and 3 more`.
pub fn name_lines(numbers: Vec<u16>) -> String {
    let named: Vec<_> = numbers
        .iter()
        .take(MOST_LINES_NAMED)
        .map(u16::to_string)
        .collect();
    match (numbers.len(), named.join(", ")) {
        (1, named) => format!("line {named}"),
        (..=MOST_LINES_NAMED, named) => format!("lines {named}"),
        (all, named) => format!("lines {named} and {} more", all - MOST_LINES_NAMED),
    }
}
