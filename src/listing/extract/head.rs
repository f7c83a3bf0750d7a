//! The ways in which a row can be read as the start of a line.

use super::entry::Entry;
use super::statement;
use crate::listing::characters::{digit_like, number_like};
use crate::listing::checksum::{is_code_before, is_proofreader_code};
use crate::listing::text::Row;

/// Ahoy! set a dot before each line, and Markdown quotes with `>`.
const BULLETS: [char; 5] = [' ', '•', '·', '∙', '>'];
const LONGEST_CODE: usize = 4;
const LONGEST_NUMBER: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Head<'a> {
    pub code: Option<&'a str>,
    pub digits: &'a str,
    pub text: &'a str,
    /// Whether a space parts the number from the text.
    pub is_spaced: bool,
}

impl<'a> Head<'a> {
    fn new(code: Option<&'a str>, rest: &'a str, digits_len: usize) -> Self {
        let (digits, text) = rest.split_at(digits_len);
        Self {
            code,
            digits: digits.trim_end(),
            text: text.trim_start(),
            is_spaced: text.starts_with(' ') || digits.ends_with(' '),
        }
    }

    /// As the machine reads it: spaces among the digits count for nothing.
    pub fn as_typed(row: &'a str) -> Option<Self> {
        let rest = row.trim_start_matches(BULLETS);
        let length = rest
            .bytes()
            .take_while(|byte| byte.is_ascii_digit() || *byte == b' ')
            .count();
        (length > 0).then(|| Self::new(None, rest, length))
    }

    /// The same, unless that is no BASIC and the number had better end elsewhere: in `210 0PEN` the
    /// statement is misread, and in `1O0 A=1` the number.
    pub fn as_printed(row: &'a str) -> Option<Self> {
        let typed = Self::as_typed(row)?;
        let is_likelier = |head: &Self| {
            is_numeral(head.digits) && statement::opens(head.text) && !statement::parses(typed.text)
        };
        let by_word = Self::by_first_word(row.trim_start_matches(BULLETS));
        Some(
            by_word
                .filter(|head| head.digits != typed.digits)
                .filter(is_likelier)
                .unwrap_or(typed),
        )
    }

    /// With a number that starts with a letter, as in `lOO END`.
    pub fn with_letters(row: &'a str) -> Option<Self> {
        Self::by_first_word(row.trim_start_matches(BULLETS))
            .filter(|head| is_evident_numeral(head.digits) && statement::parses(head.text))
    }

    /// After its checksum, with letters in its number.
    pub fn with_code_as_printed(row: &'a str) -> Option<Self> {
        let (code, rest) = row.trim_start_matches(BULLETS).split_once(' ')?;
        let head = Self::by_first_word(rest.trim_start()).filter(|_| is_code_before(code))?;
        let code = Some(code);
        (head.has_digit() && is_numeral(head.digits)).then_some(Self { code, ..head })
    }

    /// With its first word for a number, whatever that is.
    pub fn by_first_word(row: &'a str) -> Option<Self> {
        let length = row.find(' ').unwrap_or(row.len());
        (row[..length].chars().count() <= LONGEST_NUMBER + 1).then(|| Self::new(None, row, length))
    }

    /// Undamaged, after its checksum.
    pub fn with_code(row: &'a str) -> Option<Self> {
        let (code, rest) = row.trim_start_matches(BULLETS).split_once(' ')?;
        let rest = rest.trim_start();
        let length = rest.bytes().take_while(u8::is_ascii_digit).count();
        let head = Self::new(Some(code), rest, length);
        let ends_number =
            head.is_spaced || !rest[length..].starts_with(['O', 'o', 'l', '@', 'Ø', 'Q', 'B']);
        (length > 0 && ends_number && is_code_before(code)).then_some(head)
    }

    /// Undamaged, after its checksum or with none.
    pub fn undamaged(row: &'a str) -> Option<Self> {
        Self::with_code(row).or_else(|| Self::as_typed(row))
    }

    /// Every reading that allows for a scanner's mistakes, the plainest first.
    pub fn as_scanned(row: &'a str, has_code: bool) -> Vec<Self> {
        let row = row.trim_start_matches(BULLETS);
        let past_speck = row
            .split_once(' ')
            .filter(|(speck, _)| speck.chars().count() == 1)
            .map(|(_, rest)| rest.trim_start());
        let past_marks = Some(row.trim_start_matches(['.', ',', '\'', '`', '-', '_', '~', '*']))
            .filter(|rest| rest.len() < row.len());
        let mut heads = Vec::new();
        for row in [Some(row), past_speck, past_marks].into_iter().flatten() {
            let ends = row
                .char_indices()
                .map(|(at, _)| at)
                .skip(1)
                .take(LONGEST_CODE);
            let (spaced, glued): (Vec<_>, Vec<_>) =
                ends.partition(|&at| row[at..].starts_with(' '));
            let glued = glued
                .into_iter()
                .filter(|&at| at > 1 && row[..at].chars().all(char::is_alphabetic));
            for end in spaced.into_iter().chain(glued).filter(|_| has_code) {
                Self::add_numbers(Some(&row[..end]), row[end..].trim_start(), &mut heads);
            }
            Self::add_numbers(None, row, &mut heads);
        }
        let without_number = row
            .split_once(' ')
            .filter(|(code, _)| has_code && is_proofreader_code(code.as_bytes()));
        if let Some((code, rest)) = without_number {
            let word = rest
                .find(' ')
                .filter(|&length| rest[..length].chars().count() < LONGEST_NUMBER);
            heads.extend(
                word.into_iter()
                    .chain([0])
                    .map(|length| Self::new(Some(code), rest, length)),
            );
        }
        heads.retain(|head| !head.text.is_empty());
        heads
    }

    fn add_numbers(code: Option<&'a str>, rest: &'a str, heads: &mut Vec<Self>) {
        let word = rest.find(' ').unwrap_or(0);
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let spaced_digits = rest
            .bytes()
            .take_while(|byte| byte.is_ascii_digit() || *byte == b' ')
            .count();
        let unlike = rest[..word]
            .chars()
            .filter(|&c| digit_like(c).is_none())
            .count();
        let has_digit = rest[..word].contains(|c: char| c.is_ascii_digit());
        let is_number = is_numeral(&rest[..word]) || unlike == 1 && has_digit;
        let lengths = [if is_number { word } else { 0 }, digits, spaced_digits];
        let fits = |&length: &usize| (1..=LONGEST_NUMBER).contains(&rest[..length].chars().count());
        heads.extend(
            lengths
                .into_iter()
                .filter(fits)
                .map(|length| Self::new(code, rest, length)),
        );
    }

    /// The line number, with look-alikes taken for digits.
    pub fn number(&self) -> Option<u32> {
        number_like(&self.digits.replace(' ', ""))
    }

    pub fn has_digit(&self) -> bool {
        self.digits.contains(|c: char| c.is_ascii_digit())
    }

    pub fn entry(self, row: &Row) -> Entry {
        Entry::new(self.code, self.digits, self.text, row.place_of(self.text))
    }
}

/// Whether a word may be a line number.
pub fn is_numeral(word: &str) -> bool {
    word.chars().count() <= LONGEST_NUMBER && number_like(word).is_some()
}

/// Whether it can hardly be anything else: it has a digit, or is like `lOO`.
pub fn is_evident_numeral(word: &str) -> bool {
    let is_round = word.starts_with(['l', 'H']) && word.ends_with('O');
    is_numeral(word) && (is_round || word.contains(|c: char| c.is_ascii_digit()))
}
