//! File names as DOS has them, and how they are spelled on the host.

use std::fmt::{self, Write};

use crate::snapshot::chunks::drive as chunk;
use crate::snapshot::mirror;

/// The most characters that a directory has room for.
pub const NAME_LEN: usize = 16;
/// A shifted space, which fills a name's field and ends the name.
pub(super) const PADDING: u8 = 0xa0;

/// A file's name, or a pattern with `*` and `?`, in PETSCII.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Name(Vec<u8>);

impl Name {
    pub fn new(petscii: &[u8]) -> Self {
        let len = petscii
            .iter()
            .rposition(|&byte| byte != PADDING)
            .map_or(0, |last| last + 1);
        Self(petscii[..len].to_vec())
    }

    /// A tape pads its names with spaces or zeros too.
    pub(super) fn from_tape(field: &[u8]) -> Self {
        let len = field
            .iter()
            .rposition(|byte| !b" \0\xa0".contains(byte))
            .map_or(0, |last| last + 1);
        Self::new(&field[..len])
    }

    /// Reads the host's spelling: letters of either case are unshifted, `%c1` is any byte.
    pub fn from_host(text: &str) -> Self {
        let mut name = Vec::new();
        let mut rest = text;
        while let Some(character) = rest.chars().next() {
            let escaped = rest
                .strip_prefix('%')
                .and_then(|digits| digits.get(..2))
                .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
                .and_then(|digits| u8::from_str_radix(digits, 16).ok());
            name.push(escaped.unwrap_or(match character {
                ' '..='~' => character.to_ascii_uppercase() as u8,
                '£' => b'\\',
                _ => b'-',
            }));
            rest = &rest[if escaped.is_some() {
                3
            } else {
                character.len_utf8()
            }..];
        }
        Self::new(&name)
    }

    /// A spelling that is one plain file name on every host, and that no other name shares even
    /// where case is ignored.
    pub fn to_host(&self) -> String {
        let mut text = String::new();
        for (index, &byte) in self.0.iter().enumerate() {
            let is_plain = byte.is_ascii_uppercase()
                || byte.is_ascii_digit()
                || b" !#$&'()+,-.;=@[]_".contains(&byte);
            if is_plain && !(index == 0 && (byte == b'.' || self.is_windows_device())) {
                text.push(char::from(byte.to_ascii_lowercase()));
            } else {
                let _ = write!(text, "%{byte:02x}");
            }
        }
        if text.is_empty() {
            format!("%{PADDING:02x}")
        } else {
            text
        }
    }

    fn is_windows_device(&self) -> bool {
        let stem = self
            .0
            .split(|&byte| byte == b'.')
            .next()
            .unwrap_or_default();
        matches!(
            stem.trim_ascii_end(),
            b"CON"
                | b"PRN"
                | b"AUX"
                | b"NUL"
                | b"CONIN$"
                | b"CONOUT$"
                | [b'C', b'O', b'M', b'0'..=b'9']
                | [b'L', b'P', b'T', b'0'..=b'9']
        )
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// As much of the name as a directory holds.
    pub fn truncated(&self) -> Self {
        Self::new(&self.0[..self.0.len().min(NAME_LEN)])
    }

    /// The name as it fills a directory's field.
    pub(super) fn padded(&self) -> [u8; NAME_LEN] {
        std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(PADDING))
    }

    /// What follows a shifted space shows in a directory, but is not compared.
    fn significant(&self) -> &[u8] {
        self.0
            .split(|&byte| byte == PADDING)
            .next()
            .unwrap_or_default()
    }

    pub fn has_wildcard(&self) -> bool {
        self.0.iter().any(|byte| b"*?".contains(byte))
    }

    /// Whether this pattern fits `name`. As on the 1541, whatever follows a `*` is ignored.
    pub fn matches(&self, name: &Self) -> bool {
        let mut name = name.significant().iter();
        for wanted in self.significant() {
            match (wanted, name.next()) {
                (b'*', _) => return true,
                (b'?', Some(_)) => {}
                (_, found) if found == Some(wanted) => {}
                _ => return false,
            }
        }
        name.next().is_none()
    }
}

/// In quotes, with anything but plain characters escaped as [`Name::from_host`] reads it.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for &byte in &self.0 {
            match byte {
                b' '..=b'_' if byte != b'%' => f.write_char(char::from(byte))?,
                _ => write!(f, "%{byte:02x}")?,
            }
        }
        f.write_char('"')
    }
}

mirror! { Name(_) as chunk::Name }

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, name: &str) -> bool {
        Name::from_host(pattern).matches(&Name::from_host(name))
    }

    #[test]
    fn wildcards_stand_for_one_character_or_the_rest() {
        assert!(matches("N?M", "NIM") && matches("N*", "NIM") && matches("NIM*", "NIM"));
        assert!(!matches("NI", "NIM") && !matches("NIM?", "NIM") && !matches("M*", "NIM"));
    }

    #[test]
    fn what_follows_a_star_is_ignored() {
        assert!(matches("N*XYZ", "NIM"));
    }

    #[test]
    fn a_shifted_space_ends_a_name() {
        assert!(matches("NIM", "NIM%a0,8,1"));
    }

    #[test]
    fn host_spellings_hold_no_path_and_no_device() {
        let host = |name: &[u8]| Name::new(name).to_host();
        assert_eq!(host(b"ACE NIM 2"), "ace nim 2");
        assert_eq!(host(b"../X"), "%2e.%2fx");
        assert_eq!(host(b"C:\\\xc1\0"), "c%3a%5c%c1%00");
        assert_eq!(host(b"COM1.X"), "%43om1.x");
        assert_eq!(host(b""), "%a0");
    }

    #[test]
    fn every_byte_survives_the_host() {
        for byte in 0..=u8::MAX {
            let name = Name::new(&[byte, b'4', b'1', byte]);
            assert_eq!(Name::from_host(&name.to_host()), name);
        }
    }
}
