//! The tokenizer (`CRUNCH`).

use super::{DISK_KEYWORDS, KEYWORDS, token};
use crate::petscii::{PI, QUOTE, SHIFT};

/// BASIC 4's keywords, of which V2 has the first.
const TABLE: [&str; KEYWORDS.len() + DISK_KEYWORDS.len()] = {
    let mut table = [""; _];
    let (common, added) = table.split_at_mut(KEYWORDS.len());
    common.copy_from_slice(&KEYWORDS);
    added.copy_from_slice(&DISK_KEYWORDS);
    table
};

/// For each ASCII byte, the keywords that start with it: bit N is `TABLE[N]`.
const STARTING_WITH: [u128; 128] = {
    let mut sets = [0; 128];
    let mut index = 0;
    while index < TABLE.len() {
        sets[TABLE[index].as_bytes()[0] as usize] |= 1 << index;
        index += 1;
    }
    sets
};

/// Tokenizes the text that follows a line number. It ends at the first zero byte, if any.
pub fn crunch(typed: &[u8]) -> Vec<u8> {
    let mut stored = Vec::with_capacity(typed.len());
    crunch_by(typed, &mut stored, match_keyword);
    stored
}

/// As [`crunch`], appending to `stored`, with `find_keyword` in the place of [`match_keyword`].
pub fn crunch_by(
    typed: &[u8],
    stored: &mut Vec<u8>,
    mut find_keyword: impl FnMut(&[u8]) -> Option<(u8, usize)>,
) {
    let mut rest = typed.split(|&byte| byte == 0).next().unwrap_or_default();
    let mut in_data = false;
    while let Some(&first) = rest.first() {
        let (byte, length) = match first {
            QUOTE => {
                let Some(closing) = rest[1..].iter().position(|&byte| byte == QUOTE) else {
                    return stored.extend_from_slice(rest);
                };
                let (string, after) = rest.split_at(closing + 2);
                stored.extend_from_slice(string);
                rest = after;
                continue;
            }
            SHIFT.. if first != PI => {
                rest = &rest[1..];
                continue;
            }
            _ if in_data => (first, 1),
            b'?' => (token::PRINT, 1),
            _ => find_keyword(rest).unwrap_or((first, 1)),
        };
        stored.push(byte);
        rest = &rest[length..];
        match byte {
            b':' => in_data = false,
            token::DATA => in_data = true,
            token::REM => return stored.extend_from_slice(rest),
            _ => {}
        }
    }
    // The original looks the closing zero byte up as well, which takes its time.
    if !in_data {
        find_keyword(&[0]);
    }
}

/// The token for the keyword or abbreviation that `typed` starts with, and its length.
///
/// The original keeps its keywords end to end, with bit 7 set on each last letter, and takes a
/// difference in only that bit as the end of a match. So a shifted letter abbreviates. But a
/// shifted *last* letter is no difference at all: the comparison runs on into the next keyword,
/// which then goes uncounted, and a later match gets a token that is too low.
pub fn match_keyword(typed: &[u8]) -> Option<(u8, usize)> {
    match_among(KEYWORDS.len(), typed)
}

/// The same in BASIC 4.
pub fn match_disk_keyword_too(typed: &[u8]) -> Option<(u8, usize)> {
    match_among(TABLE.len(), typed)
}

#[inline]
fn match_among(count: usize, typed: &[u8]) -> Option<(u8, usize)> {
    let mut candidates = *STARTING_WITH.get(usize::from(*typed.first()?))?;
    let mut uncounted = 0;
    while candidates != 0 {
        let first = candidates.trailing_zeros() as usize;
        let (mut index, mut letter) = (first, 0);
        for (at, &byte) in typed.iter().enumerate() {
            let word = TABLE[..count].get(index)?.as_bytes();
            let is_last = letter + 1 == word.len();
            match byte ^ word[letter] ^ if is_last { SHIFT } else { 0 } {
                0 if is_last => (index, letter) = (index + 1, 0),
                0 => letter += 1,
                SHIFT => return Some((token::END + (first - uncounted) as u8, at + 1)),
                _ => break,
            }
        }
        uncounted += index - first;
        candidates &= u128::MAX << (index + 1);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::super::keyword;
    use super::token::*;
    use super::{KEYWORDS, crunch};

    #[test]
    fn every_keyword_becomes_its_token() {
        for (token, word) in (END..).zip(KEYWORDS) {
            assert_eq!(crunch(word.as_bytes()), [token]);
            assert_eq!(keyword(token), Some(word));
        }
        assert_eq!((keyword(b'A'), keyword(GO + 1)), (None, None));
    }

    #[test]
    fn keywords_are_found_inside_names() {
        assert_eq!(crunch(b"SCORE"), [b'S', b'C', OR, b'E']);
    }

    #[test]
    fn strings_data_and_remarks_are_left_alone() {
        assert_eq!(crunch(b"?\"TO?\"OR"), b"\x99\"TO?\"\xb0");
        assert_eq!(crunch(b"DATA TO,\":\"?:TO"), b"\x83 TO,\":\"?:\xa4");
        assert_eq!(crunch(b"REM TO:\xc1?"), b"\x8f TO:\xc1?");
    }

    #[test]
    fn a_shifted_letter_abbreviates_the_first_keyword_that_fits() {
        assert_eq!(crunch(b"P\xcf:P\xd2"), [POKE, b':', PRINT_FILE]);
    }

    #[test]
    fn other_shifted_keys_are_dropped_even_in_data() {
        assert_eq!(crunch(b"\xc1 1\xa02\xff:DATA\xc1B"), b" 12\xff:\x83B");
    }

    #[test]
    fn a_shifted_last_letter_runs_on_into_the_next_keyword() {
        assert_eq!(crunch(b"EN\xc4FOR"), [END]);
        assert_eq!(crunch(b"EN\xc4"), b"EN");
    }
}
