//! The rows of the magazines' machine language editors: an address, some bytes and a check byte.

use std::ops::RangeInclusive;

use super::entry::Entry;
use crate::listing::characters::digit_like;
use crate::listing::checksum::{Scheme, Summed};
use crate::listing::text::Row;

const HEX_ADDRESS_LEN: usize = 4;

/// How rows are printed and summed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `1000:A9 00 8D 20 D0 60 00 00 B0`
    Mlx,
    /// `49152 :169,000,141,032,208,096,134`
    DecimalMlx,
    /// `1000 : a9 00 8d 20 d0 60 00 00   21`
    Mse,
}

impl Format {
    /// The format that a row looks like. Only the arithmetic can be sure of MLX and MSE.
    pub fn of(entry: &Entry) -> Self {
        let count = |letters: RangeInclusive<char>| {
            let characters = entry.digits.chars().chain(entry.text.chars());
            characters.filter(|c| letters.contains(c)).count()
        };
        if is_decimal(&entry.text) {
            Self::DecimalMlx
        } else if count('a'..='f') > count('A'..='F') {
            Self::Mse
        } else {
            Self::Mlx
        }
    }

    /// The format under which most rows hold, or else the one that they look like.
    pub fn detect(rows: &[Entry], has_mse_header: bool) -> Self {
        let evidence = |&format: &Self| {
            let verified = rows.iter().filter(|row| format.verifies(row)).count();
            let alike = rows.iter().filter(|row| Self::of(row) == format).count();
            (verified, has_mse_header && format == Self::Mse, alike)
        };
        let formats = [Self::Mse, Self::DecimalMlx, Self::Mlx].into_iter();
        formats.max_by_key(evidence).unwrap_or(Self::Mlx)
    }

    pub fn scheme(self) -> Scheme {
        match self {
            Self::Mlx => Scheme::Mlx,
            Self::DecimalMlx => Scheme::DecimalMlx,
            Self::Mse => Scheme::Mse,
        }
    }

    fn numerals(self) -> &'static Numerals {
        match self {
            Self::Mlx | Self::Mse => &HEXADECIMAL,
            Self::DecimalMlx => &DECIMAL,
        }
    }

    /// The number of data bytes in a full row.
    pub fn row_len(self) -> u16 {
        self.numerals().row_len
    }

    /// The word for its numbers.
    pub fn base(self) -> &'static str {
        self.numerals().base
    }

    pub fn digits(self) -> &'static str {
        self.numerals().digits
    }

    /// What is printed between two bytes.
    pub fn separator(self) -> char {
        self.numerals().separators[0]
    }

    pub fn address(self, digits: &str) -> Option<u16> {
        let numerals = self.numerals();
        (numerals.value(digits)).filter(|_| numerals.address_lens.contains(&digits.len()))
    }

    /// What stands for each byte in a row's text.
    pub fn words(self, text: &str) -> impl Iterator<Item = &str> {
        self.numerals().words(text)
    }

    /// The data bytes of a row, if all can be read.
    pub fn bytes(self, text: &str) -> Option<Vec<u8>> {
        let byte = |word| self.numerals().byte(word);
        self.words(text).map(byte).collect()
    }

    pub fn sum(self, address: u16, bytes: &[u8]) -> u8 {
        let sum = self.scheme().sum(Summed {
            number: address,
            typed: &[],
            stored: bytes,
            starts_quoted: false,
        });
        sum as u8
    }

    /// The check byte as it is printed.
    pub fn code(self, address: u16, bytes: &[u8]) -> String {
        self.spell_byte(self.sum(address, bytes))
    }

    pub fn verifies(self, entry: &Entry) -> bool {
        let row = self.address(&entry.digits).zip(self.bytes(&entry.text));
        let sum = row.map(|(address, bytes)| self.sum(address, &bytes));
        (entry.code.as_ref().zip(sum))
            .is_some_and(|(code, sum)| self.scheme().is_code_of(code, sum.into()))
    }

    pub fn spell_address(self, address: u16) -> String {
        match self {
            Self::Mlx => format!("{address:04X}"),
            Self::DecimalMlx => format!("{address:03}"),
            Self::Mse => format!("{address:04x}"),
        }
    }

    /// Data is printed as the check byte is.
    pub fn spell_byte(self, byte: u8) -> String {
        self.scheme().code(byte.into())
    }

    pub fn spell(self, bytes: &[u8]) -> String {
        let words: Vec<_> = bytes.iter().map(|&byte| self.spell_byte(byte)).collect();
        words.join(&self.separator().to_string())
    }

    /// A whole row, with its line ending.
    pub fn row(self, address: u16, text: &str, code: &str) -> String {
        let address = self.spell_address(address);
        match self {
            Self::Mlx => format!("{address}:{text} {code}\n"),
            Self::DecimalMlx => format!("{address} :{text},{code}\n"),
            Self::Mse => format!("{address} : {text}   {code}\n"),
        }
    }
}

/// How the numbers of a row are written.
struct Numerals {
    base: &'static str,
    digits: &'static str,
    /// The one that is printed, and what a scan makes of it.
    separators: &'static [char],
    address_lens: RangeInclusive<usize>,
    byte_len: usize,
    row_len: u16,
    /// A row may have `most_strays` characters that `may_be_digit` rejects.
    may_be_digit: fn(char) -> bool,
    most_strays: usize,
}

const HEXADECIMAL: Numerals = Numerals {
    base: "hexadecimal",
    digits: "0123456789ABCDEF",
    separators: &[' '],
    address_lens: HEX_ADDRESS_LEN..=HEX_ADDRESS_LEN,
    byte_len: 2,
    row_len: 8,
    may_be_digit: |c| c.is_ascii_hexdigit(),
    most_strays: 5,
};

const DECIMAL: Numerals = Numerals {
    base: "decimal",
    digits: "0123456789",
    separators: &[',', '.', ' '],
    address_lens: 3..=5,
    byte_len: 3,
    row_len: 6,
    may_be_digit: |c| digit_like(c).is_some(),
    // Too few for `100 :DATA 001,002,003,004,005,006`.
    most_strays: 2,
};

impl Numerals {
    fn value(&self, word: &str) -> Option<u16> {
        let number = u16::from_str_radix(word, self.digits.len() as u32).ok();
        number.filter(|_| !word.starts_with('+'))
    }

    fn byte(&self, word: &str) -> Option<u8> {
        let value = self.value(word).filter(|_| word.len() == self.byte_len);
        value?.try_into().ok()
    }

    fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        text.split(self.separators).filter(|word| !word.is_empty())
    }

    /// Whether an address and what follows it are a full row, allowing for a scanner's mistakes.
    fn is_full_row(&self, address: &str, rest: &str) -> bool {
        let marks = || self.words(rest).flat_map(str::chars);
        let strays = (marks().chain(address.chars())).filter(|&c| !(self.may_be_digit)(c));
        let row_len = usize::from(self.row_len);
        marks().count().abs_diff(self.byte_len * (row_len + 1)) <= 2
            && rest.matches(self.separators).count() >= row_len - 1
            && strays.count() <= self.most_strays
    }

    /// Whether they are a flawless row that ends early.
    fn is_short_row(&self, address: &str, rest: &str) -> bool {
        let is_sound = self.words(rest).all(|word| self.byte(word).is_some());
        let is_short = self.words(rest).count() <= self.row_len.into();
        is_sound && is_short && address.chars().all(self.may_be_digit)
    }
}

fn is_decimal(text: &str) -> bool {
    const LEAST_COMMAS: usize = 3;
    text.matches(',').count() >= LEAST_COMMAS
}

/// Reads a row of machine code. Where one `is_expected`, it may be short or badly misread.
pub fn entry(row: &Row, is_expected: bool) -> Option<Entry> {
    let (address, rest) = row.text.trim_start().split_once([':', ';'])?;
    let (address, rest) = (address.trim_end(), rest.trim_start());
    let numerals = if is_decimal(rest) {
        &DECIMAL
    } else {
        &HEXADECIMAL
    };
    let (text, code) = rest.rsplit_once(numerals.separators)?;
    let text = text.trim_end_matches(numerals.separators);
    let (lens, slack) = (&numerals.address_lens, usize::from(is_expected));
    let is_addressed = (lens.start() - slack..=lens.end() + slack).contains(&address.len());
    let is_row =
        numerals.is_full_row(address, rest) || is_expected && numerals.is_short_row(address, rest);
    (is_addressed && is_row).then(|| Entry::new(Some(code), address, text, row.place_of(rest)))
}

/// The address of a row in any format, if it can be read.
pub fn address(entry: &Entry) -> Option<u16> {
    Format::of(entry).address(&entry.digits)
}
