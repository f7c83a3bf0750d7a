//! The checksums that magazines printed beside each line.

mod prompt;
mod sum;

use std::fmt;
use std::str::FromStr;

pub use prompt::{proofread, split_checksum};
pub(super) use sum::Summed;

const PROOFREADER_LETTERS: &[u8; 16] = b"ABCDEFGHJKMPQRSX";
const FIRST_LETTERS: &[u8; 16] = b"ABCDEFGHIJKLMNOP";
/// What RUN printed before its codes.
pub(super) const STARRED_REMARK: &str = ":REM*";

/// A way of checking lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scheme {
    /// COMPUTE!'s New Proofreader, from 1986: two letters before the line.
    Proofreader,
    /// COMPUTE!'s first Proofreader: `:rem 123` after the line.
    OldProofreader,
    /// Ahoy!'s Bug Repellent of spring 1984: two letters after the line, or in a table.
    Ahoy1,
    /// Bug Repellent until April 1987.
    Ahoy2,
    /// Bug Repellent from May 1987.
    Ahoy3,
    /// 64'er's Checksummer 1 and 2: `<123>` after the line.
    Checksummer1,
    /// Checksummer 3, from August 1985.
    Checksummer3,
    /// COMPUTE!'s MLX: rows of machine code in hexadecimal, each with a check byte.
    Mlx,
    /// RUN's Perfect Typist, from September 1985: `:REM*123` after the line.
    PerfectTypist,
    /// RUN's Checksum, from 1988, which is printed alike.
    RunChecksum,
    /// The Transactor's Verifizer: two letters before the line.
    Verifizer,
    /// The sum of the first Proofreader, as two hexadecimal digits before the line.
    HexProofreader,
    /// The first MLX: rows of six bytes in decimal, each with a check byte.
    DecimalMlx,
    /// 64'er's MSE 1: rows of machine code in hexadecimal, each with a check byte.
    Mse,
    /// Forum64's F64summer: four hexadecimal digits before the line.
    F64summer,
}

/// Where and how a checksum is printed. Some schemes look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Margin {
    LettersBefore,
    Remark,
    LettersAfter,
    Angles,
}

impl Margin {
    /// Those that follow the line, in the order in which they are tried.
    pub(super) const AFTER: [Self; 3] = [Self::Remark, Self::Angles, Self::LettersAfter];
}

impl Scheme {
    /// The schemes for lines of BASIC.
    pub const FOR_BASIC: &[Self] = &[
        Self::Proofreader,
        Self::OldProofreader,
        Self::Ahoy1,
        Self::Ahoy2,
        Self::Ahoy3,
        Self::Checksummer1,
        Self::Checksummer3,
        Self::PerfectTypist,
        Self::RunChecksum,
        Self::Verifizer,
        Self::HexProofreader,
        Self::F64summer,
    ];

    /// Those of them that stand in `margin`.
    pub(super) fn in_margin(margin: Margin) -> impl Iterator<Item = Self> {
        let schemes = Self::FOR_BASIC.iter().copied();
        schemes.filter(move |scheme| scheme.margin() == margin)
    }

    /// The name in JSON reports, and that `--checksums` takes.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Proofreader => ("proofreader", "COMPUTE! New Proofreader"),
            Self::OldProofreader => ("old-proofreader", "COMPUTE! old Proofreader"),
            Self::Ahoy1 => ("ahoy1", "Ahoy! Bug Repellent 1"),
            Self::Ahoy2 => ("ahoy2", "Ahoy! Bug Repellent 2"),
            Self::Ahoy3 => ("ahoy3", "Ahoy! Bug Repellent 3"),
            Self::Checksummer1 => ("64er1", "64'er Checksummer 1 or 2"),
            Self::Checksummer3 => ("64er3", "64'er Checksummer 3"),
            Self::Mlx => ("mlx", "COMPUTE! MLX"),
            Self::PerfectTypist => ("perfect-typist", "RUN Perfect Typist"),
            Self::RunChecksum => ("run-checksum", "RUN's Checksum"),
            Self::Verifizer => ("verifizer", "Transactor Verifizer"),
            Self::HexProofreader => ("hex-proofreader", "old Proofreader in hexadecimal"),
            Self::DecimalMlx => ("decimal-mlx", "COMPUTE! decimal MLX"),
            Self::Mse => ("mse", "64'er MSE"),
            Self::F64summer => ("f64summer", "F64summer"),
        }
    }

    pub(super) fn margin(self) -> Margin {
        match self {
            Self::Proofreader | Self::Verifizer | Self::HexProofreader | Self::F64summer => {
                Margin::LettersBefore
            }
            Self::OldProofreader | Self::PerfectTypist | Self::RunChecksum => Margin::Remark,
            Self::Ahoy1 | Self::Ahoy2 | Self::Ahoy3 => Margin::LettersAfter,
            Self::Checksummer1 | Self::Checksummer3 => Margin::Angles,
            Self::Mlx | Self::DecimalMlx | Self::Mse => Margin::LettersAfter,
        }
    }

    /// Whether its codes follow [`STARRED_REMARK`].
    pub(super) fn is_starred(self) -> bool {
        matches!(self, Self::PerfectTypist | Self::RunChecksum)
    }

    /// A code with the signs that are printed round it.
    pub(super) fn framed(self, code: &str) -> String {
        match self.margin() {
            Margin::Remark if self.is_starred() => format!("{STARRED_REMARK}{code}"),
            Margin::Remark => format!(":rem {code}"),
            Margin::Angles => format!("<{code}>"),
            Margin::LettersBefore | Margin::LettersAfter => code.to_owned(),
        }
    }

    pub(super) fn sees_spaces_in_strings(self) -> bool {
        matches!(
            self,
            Self::Proofreader
                | Self::Ahoy2
                | Self::Ahoy3
                | Self::PerfectTypist
                | Self::RunChecksum
                | Self::F64summer
        )
    }

    /// A sum as it is printed.
    pub(super) fn code(self, sum: u16) -> String {
        let (high, low) = (usize::from(sum >> 4 & 0xf), usize::from(sum & 0xf));
        let letters = |alphabet: &[u8; 16], pair: [usize; 2]| {
            pair.iter().map(|&at| char::from(alphabet[at])).collect()
        };
        match self {
            Self::Proofreader => letters(PROOFREADER_LETTERS, [low, high]),
            Self::Verifizer => letters(FIRST_LETTERS, [low, high]),
            Self::Ahoy1 | Self::Ahoy2 | Self::Ahoy3 => letters(FIRST_LETTERS, [high, low]),
            Self::OldProofreader | Self::PerfectTypist | Self::RunChecksum => sum.to_string(),
            Self::Checksummer1 | Self::Checksummer3 | Self::DecimalMlx => format!("{sum:03}"),
            Self::Mlx | Self::HexProofreader => format!("{sum:02X}"),
            Self::Mse => format!("{sum:02x}"),
            Self::F64summer => format!("{sum:04X}"),
        }
    }

    /// Whether `code` is how `sum` is printed, case and padding aside.
    pub(super) fn is_code_of(self, code: &str, sum: u16) -> bool {
        match self.margin() {
            Margin::Remark | Margin::Angles => code.parse() == Ok(sum),
            Margin::LettersBefore | Margin::LettersAfter => {
                self.code(sum).eq_ignore_ascii_case(code)
            }
        }
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.names().1)
    }
}

impl FromStr for Scheme {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::FOR_BASIC
            .iter()
            .find(|scheme| scheme.name().eq_ignore_ascii_case(name));
        found
            .copied()
            .ok_or_else(|| format!("there is no checksum called {name:?}"))
    }
}

/// Whether `word` has the form of a checksum that some magazine printed before its lines,
/// whether or not we know its kind: two capitals, or two or four hexadecimal digits.
pub(super) fn is_code_before(word: &str) -> bool {
    /// A wrapped row may start with these and a number.
    const KEYWORDS: [&str; 2] = ["TO", "OR"];
    let is_capitals = word.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_hex = word.bytes().all(|byte| byte.is_ascii_hexdigit());
    // Small letters alone are likelier a word: "in 1984", "face 2".
    let is_number = is_hex && (is_capitals || word.contains(|c: char| c.is_ascii_digit()));
    match word.len() {
        2 if is_capitals => !KEYWORDS.contains(&word),
        2 => is_number || is_proofreader_code(word.as_bytes()),
        4 => is_number,
        _ => false,
    }
}

/// Whether `code` could have come from the New Proofreader.
pub(super) fn is_proofreader_code(code: &[u8]) -> bool {
    code.len() == 2
        && code
            .iter()
            .all(|letter| PROOFREADER_LETTERS.contains(&letter.to_ascii_uppercase()))
}
