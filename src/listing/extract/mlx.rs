//! The rows of COMPUTE!'s machine language editor: `C000:A9 00 8D 20 D0 60 00 00 B0`.

use super::entry::Entry;
use super::head::place_of;
use crate::listing::checksum::{Scheme, Summed};
use crate::listing::text::Row;

/// The number of data bytes in a full row.
pub const ROW_LEN: u16 = 8;
const ADDRESS_LEN: usize = 4;

fn hex_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_hexdigit).count()
}

/// Reads a row of machine code. Where one `is_expected`, it may be short or badly misread.
pub fn entry(row: &Row, is_expected: bool) -> Option<Entry> {
    const FULL_DIGITS: usize = 2 * (ROW_LEN as usize + 1);
    const MOST_MISREAD: usize = 5;
    let (address, rest) = row.text.trim_start().split_once([':', ';'])?;
    let (address, rest) = (address.trim_end(), rest.trim_start());
    let (text, code) = rest.rsplit_once(' ')?;
    let marks = rest.chars().filter(|&c| c != ' ').count();
    let misread = marks - hex_digits(rest) + address.len() - hex_digits(address);
    let is_paired = rest.split_whitespace().all(|word| word.len() == 2);
    let is_full =
        marks.abs_diff(FULL_DIGITS) <= 2 && rest.matches(' ').count() >= usize::from(ROW_LEN) - 1;
    let is_short = is_expected && is_paired && misread == 0 && marks < FULL_DIGITS;
    let is_addressed = address.len().abs_diff(ADDRESS_LEN) <= usize::from(is_expected);
    let is_row = is_addressed && (is_full && misread <= MOST_MISREAD || is_short);
    is_row.then(|| Entry::new(Some(code), address, text.trim_end(), place_of(rest, row)))
}

pub fn address(entry: &Entry) -> Option<u16> {
    let is_hex = entry.digits.len() == ADDRESS_LEN && hex_digits(&entry.digits) == ADDRESS_LEN;
    u16::from_str_radix(&entry.digits, 16)
        .ok()
        .filter(|_| is_hex)
}

/// The data bytes of a row, if all can be read.
pub fn bytes(text: &str) -> Option<Vec<u8>> {
    let byte = |word: &str| {
        u8::from_str_radix(word, 16)
            .ok()
            .filter(|_| word.len() == 2 && hex_digits(word) == 2)
    };
    text.split_whitespace().map(byte).collect()
}

pub fn spell(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|byte| format!("{byte:02X}"))
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn sum(address: u16, bytes: &[u8]) -> u8 {
    Scheme::Mlx.sum(Summed {
        number: address,
        typed: &[],
        stored: bytes,
        starts_quoted: false,
    })
}

pub fn verifies(entry: &Entry) -> bool {
    let sum = address(entry)
        .zip(bytes(&entry.text))
        .map(|(address, bytes)| sum(address, &bytes));
    (entry.code.as_ref().zip(sum)).is_some_and(|(code, sum)| Scheme::Mlx.is_code_of(code, sum))
}
