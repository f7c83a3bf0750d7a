//! The pieces that file names and commands are made of.

use crate::media::name::Name;
use crate::media::status::{Code, Status};
use crate::media::volume::Kind;
use crate::petscii::control::RETURN;

/// The longest command or file name.
pub(super) const MAX_COMMAND_LEN: usize = 58;

/// A command or name without the RETURN that PRINT# adds.
pub(super) fn line(text: &[u8]) -> Result<&[u8], Status> {
    let text = text.strip_suffix(&[RETURN]).unwrap_or(text);
    if text.len() > MAX_COMMAND_LEN {
        Err(Code::LongLine.into())
    } else {
        Ok(text)
    }
}

pub(super) fn split_once(text: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let index = text.iter().position(|&byte| byte == separator)?;
    Some((&text[..index], &text[index + 1..]))
}

/// Refuses a prefix that ends in `1`: of a dual drive's two, a 1541 has only drive 0.
pub(super) fn check_drive(prefix: &[u8]) -> Result<(), Status> {
    if prefix.ends_with(b"1") {
        Err(Code::NotReady.into())
    } else {
        Ok(())
    }
}

/// `text` without a prefix such as `0:`, `@0:` or `SCRATCH0:`.
pub(super) fn without_drive(text: &[u8]) -> Result<&[u8], Status> {
    let (prefix, rest) = split_once(text, b':').unwrap_or((b"", text));
    check_drive(prefix)?;
    Ok(rest)
}

/// The names in a list such as `A,0:B*` that are meant for this drive. The first has had its prefix.
pub(super) fn names(text: &[u8]) -> Vec<Name> {
    let mut names = text.split(|&byte| byte == b',');
    let first = names.next();
    let others = names.filter_map(on_this_drive);
    first.into_iter().chain(others).map(Name::new).collect()
}

/// A name that is not the first of a command, without its `0:`.
pub(super) fn on_this_drive(name: &[u8]) -> Option<&[u8]> {
    match name {
        [b'1', b':', ..] => None,
        [b'0', b':', name @ ..] | name => Some(name),
    }
}

/// Patterns and a type, as in `A*,B*=P`.
pub(super) struct Filter {
    pub patterns: Vec<Name>,
    /// DOS ignores any other letter.
    letter: Option<u8>,
}

impl Filter {
    pub fn parse(text: &[u8]) -> Result<Self, Status> {
        /// DOS ignores any more.
        const MAX_PATTERNS: usize = 5;
        let (patterns, kind) = split_once(text, b'=').unwrap_or((text, b""));
        if kind.contains(&b',') {
            return Err(Code::BadParameters.into());
        }
        Ok(Self {
            patterns: names(patterns).into_iter().take(MAX_PATTERNS).collect(),
            letter: kind
                .first()
                .copied()
                .filter(|letter| b"SPUR".contains(letter)),
        })
    }

    pub fn admits(&self, kind: Kind) -> bool {
        (self.letter).is_none_or(|letter| kind.label().starts_with(char::from(letter)))
    }
}

/// The first `N` decimal numbers in `text`, between which programs put spaces, commas or colons.
pub(super) fn numbers<const N: usize>(text: &[u8]) -> Result<[u8; N], Status> {
    let value = |digits: &[u8]| {
        digits.iter().fold(0, |value: u8, digit| {
            value.wrapping_mul(10).wrapping_add(digit - b'0')
        })
    };
    let runs = text
        .split(|byte| !byte.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    let numbers: Vec<_> = runs.map(value).take(N).collect();
    numbers.try_into().map_err(|_| Code::BadParameters.into())
}
