//! The arguments of a command.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

use super::expression::{Expression, Variable};
use super::syntax::{Dialect, Reader, Scope};
use crate::frontend::quoting::codes;

/// What is left of a command line. Spaces and commas separate words.
#[derive(Clone, Copy)]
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

    /// Takes `sign`, whatever follows it.
    pub fn take_sign(&mut self, sign: char) -> bool {
        let after = self.0.strip_prefix(sign);
        after.map(|after| *self = Self::new(after)).is_some()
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

    /// What `read` finds, and its text.
    fn read<T>(
        &mut self,
        scope: Scope,
        dialect: Dialect,
        read: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> Result<(T, &'a str)> {
        let mut reader = Reader::new(self.0, scope, dialect);
        let found = read(&mut reader)?;
        let (text, rest) = self.0.split_at(self.0.len() - reader.rest.len());
        ensure!(
            rest.is_empty() || rest.starts_with([' ', ',', '=', '"']),
            "`{rest}` cannot follow `{text}`"
        );
        *self = Self::new(rest);
        Ok((found, text))
    }

    pub fn expression(&mut self, scope: Scope, dialect: Dialect) -> Result<(Expression, &'a str)> {
        self.read(scope, dialect, |reader| reader.expression())
    }

    /// A BASIC variable, with or without its `?`.
    pub fn variable(&mut self, scope: Scope) -> Result<Variable> {
        self.take_sign('?');
        Ok(self
            .read(scope, Dialect::Basic, |reader| reader.variable())?
            .0)
    }

    pub fn number_up_to(&mut self, scope: Scope, largest: u16) -> Result<u16> {
        let (expression, text) = self.expression(scope, Dialect::Argument)?;
        let number = expression.number(scope.machine)?;
        ensure!(
            (0.0..=largest.into()).contains(&number),
            "`{text}` is not a number from 0 to {largest:x} (decimal starts with +)"
        );
        Ok(number as u16)
    }

    pub fn number(&mut self, scope: Scope) -> Result<u16> {
        self.number_up_to(scope, u16::MAX)
    }

    pub fn optional_number(&mut self, scope: Scope) -> Result<Option<u16>> {
        self.optional(|words| words.number(scope))
    }

    /// The last argument of a command that repeats.
    pub fn count(&mut self, scope: Scope, usual: u16) -> Result<u16> {
        let count = self.optional_number(scope)?.unwrap_or(usual);
        ensure!(count > 0, "the count must be at least 1");
        self.end().map(|()| count)
    }

    /// Whether a BASIC variable comes next, where an address might.
    pub fn is_at_variable(&self, scope: Scope) -> bool {
        let word = self.peek();
        let (name, is_typed) = word
            .split_once(['$', '%', '('])
            .map_or((word, false), |(name, _)| (name, true));
        let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|next| next.is_ascii_alphanumeric());
        let is_address =
            u16::from_str_radix(name, 16).is_ok() || scope.symbols.value(name).is_some();
        let is_in_program = || {
            let (program, name) = (scope.machine.basic_program(), name.to_ascii_uppercase());
            program
                .windows(name.len())
                .any(|text| text == name.as_bytes())
        };
        let is_likely = || name.len() <= 2 || is_in_program();
        word.starts_with('?') || is_name && (is_typed || !is_address && is_likely())
    }

    /// A BASIC line number or a checkpoint's.
    pub fn decimal(&mut self) -> Result<u16> {
        let word = self.word("a number")?;
        word.parse()
            .ok()
            .with_context(|| format!("`{word}` is not a decimal number up to 65535"))
    }

    pub fn range(&mut self, scope: Scope) -> Result<RangeInclusive<u16>> {
        let (first, last) = (self.number(scope)?, self.number(scope)?);
        span(first, last)
    }

    /// A file's name, with or without quotes.
    pub fn path(&mut self) -> Result<&'a str> {
        Ok(self.word("a file's name")?.trim_matches('"'))
    }

    /// The rest of the line: bytes, and text in quotes, which becomes PETSCII.
    pub fn data(&mut self, scope: Scope) -> Result<Vec<u8>> {
        let mut data = Vec::new();
        while !self.is_empty() {
            match self.peek().starts_with('"') {
                true => data.extend(codes(self.word("text")?.trim_matches('"'))?),
                false => data.push(self.number_up_to(scope, u8::MAX.into())? as u8),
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
