//! The arguments of a command.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

use crate::listing::{Keystroke, parse_keys};

/// What is left of a command line. Spaces and commas separate words.
pub(super) struct Words<'a>(&'a str);

fn is_separator(character: char) -> bool {
    matches!(character, ' ' | ',')
}

fn is_operator(character: char) -> bool {
    matches!(character, '=' | '<' | '>' | '!')
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line.trim_start_matches(is_separator))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All that is left, as it was typed.
    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.0)
    }

    /// A run of `=<>!` is a word even with no spaces around it, and so is text in quotes.
    pub fn peek(&self) -> &'a str {
        let len = match self.0.chars().next() {
            Some('"') => self.0[1..].find('"').map(|index| index + 2),
            Some(first) if is_operator(first) => self.0.find(|other| !is_operator(other)),
            _ => self
                .0
                .find(|other| is_separator(other) || is_operator(other) || other == '"'),
        };
        &self.0[..len.unwrap_or(self.0.len())]
    }

    pub fn word(&mut self, wanted: &str) -> Result<&'a str> {
        ensure!(!self.is_empty(), "{wanted} is missing");
        let word = self.peek();
        *self = Self::new(&self.0[word.len()..]);
        Ok(word)
    }

    /// Takes the next word if it is `keyword`.
    pub fn take(&mut self, keyword: &str) -> bool {
        self.peek().eq_ignore_ascii_case(keyword) && self.word(keyword).is_ok()
    }

    pub fn end(&self) -> Result<()> {
        ensure!(self.is_empty(), "`{}` is one word too many", self.peek());
        Ok(())
    }

    /// What `read` finds, unless the line has ended or reached a condition.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if self.is_empty() || self.peek().eq_ignore_ascii_case("if") {
            Ok(None)
        } else {
            read(self).map(Some)
        }
    }

    /// Hexadecimal as in VICE, or decimal after `+`, or binary after `%`.
    pub fn number(&mut self) -> Result<u16> {
        let word = self.word("a number")?;
        let (digits, radix) = match word.split_at_checked(1) {
            Some(("$", digits)) => (digits, 16),
            Some(("+", digits)) => (digits, 10),
            Some(("%", digits)) => (digits, 2),
            _ => (word, 16),
        };
        u16::from_str_radix(digits, radix).ok().with_context(|| {
            format!("`{word}` is not a number from 0 to ffff (decimal starts with +)")
        })
    }

    pub fn byte(&mut self) -> Result<u8> {
        let word = self.peek();
        self.number()?
            .try_into()
            .ok()
            .with_context(|| format!("`{word}` does not fit in a byte"))
    }

    /// A BASIC line number or a checkpoint's.
    pub fn decimal(&mut self) -> Result<u16> {
        let word = self.word("a number")?;
        word.parse()
            .ok()
            .with_context(|| format!("`{word}` is not a decimal number up to 65535"))
    }

    pub fn range(&mut self) -> Result<RangeInclusive<u16>> {
        let (first, last) = (self.number()?, self.number()?);
        span(first, last)
    }

    /// A file's name, with or without quotes.
    pub fn path(&mut self) -> Result<&'a str> {
        Ok(self.word("a file's name")?.trim_matches('"'))
    }

    /// The rest of the line: bytes, and text in quotes, which becomes PETSCII.
    pub fn data(&mut self) -> Result<Vec<u8>> {
        let mut data = Vec::new();
        while !self.is_empty() {
            if !self.peek().starts_with('"') {
                data.push(self.byte()?);
                continue;
            }
            for key in parse_keys(self.word("text")?.trim_matches('"'))? {
                let Keystroke::Code(code) = key else {
                    bail!("the text holds a key that is no character")
                };
                data.push(code);
            }
        }
        ensure!(!data.is_empty(), "the bytes are missing");
        Ok(data)
    }
}

pub(super) fn span(first: u16, last: u16) -> Result<RangeInclusive<u16>> {
    ensure!(
        first <= last,
        "the range ends at ${last:04x}, before its start"
    );
    Ok(first..=last)
}
