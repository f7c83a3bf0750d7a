//! The pieces that file names and commands are made of.

use super::MAX_COMMAND_LEN;
use crate::media::name::Name;
use crate::media::status::{Code, Status};
use crate::petscii::control::RETURN;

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

/// A list such as `A,0:B*`.
pub(super) fn names(text: &[u8]) -> Result<Vec<Name>, Status> {
    text.split(|&byte| byte == b',')
        .map(|name| without_drive(name).map(Name::new))
        .collect()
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
