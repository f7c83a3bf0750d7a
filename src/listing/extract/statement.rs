//! What the text of a line looks like, with or without a scanner's mistakes.

use std::ops::Range;

use crate::basic::tokens::{Dialect, KEYWORDS, crunch, token};
use crate::listing::notation::{Style, expand};
use crate::listing::syntax::{self, Lexeme};

/// How a statement opens shows within this many characters.
const OPENING: usize = 24;

fn stored(text: &str) -> Vec<u8> {
    expand(text, Style::Plain).stored()
}

/// Where the words of a text lie.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let spans = text.split(' ').scan(0, |at, word| {
        let span = *at..*at + word.len();
        *at = span.end + 1;
        Some(span)
    });
    spans.filter(|span| !span.is_empty())
}

pub fn parses(text: &str) -> bool {
    syntax::first_fault(&stored(text)).is_none()
}

/// What the end of `text` lies in.
pub fn last_lexeme(text: &str) -> Lexeme {
    syntax::last_lexeme(&stored(text))
}

/// Whether a line could not well end so.
pub fn is_unfinished(text: &str) -> bool {
    let stored = stored(text);
    let wants_number = matches!(
        stored.last(),
        Some(&(b',' | token::GOTO | token::GOSUB | token::THEN))
    );
    wants_number
        || syntax::first_fault(&stored).is_some()
        || syntax::last_lexeme(&stored).is_quoted()
}

pub fn has_punctuation_of_code(text: &str) -> bool {
    text.contains([
        ':', '=', '(', ')', '"', '$', ';', ',', '{', '}', '+', '*', '<', '>',
    ])
}

/// The letter that a scanner most likely saw where it wrote this.
fn letter_like(byte: u8) -> u8 {
    match byte {
        b'0' | b'@' => b'O',
        b'1' | b'|' | b'!' => b'I',
        b'5' => b'S',
        b'6' => b'G',
        _ => byte.to_ascii_uppercase(),
    }
}

/// Whether `text` starts with a statement's keyword or an assignment, even if misread.
pub fn opens(text: &str) -> bool {
    let start = &text.as_bytes()[..text.len().min(OPENING)];
    if matches!(start, [] | [b'0'..=b'9', b'0'..=b'9', ..]) {
        return false;
    }
    let first = crunch(&start.to_ascii_uppercase()).first().copied();
    first.is_some_and(syntax::starts_statement)
        || opens_misread(start)
        || opens_later(start)
        || assigns(text)
}

/// Whether `text` is a statement, and not a phrase that starts like one: `READ ERROR (NO SYNC)`,
/// `Data bytes`.
pub fn is_credible(text: &str) -> bool {
    const MOST_WORDS: usize = 2;
    let text = text.trim_start_matches([':', ' ']);
    let is_word = |word: &&str| {
        word.len() > 2
            && word
                .trim_matches(['(', ')'])
                .bytes()
                .all(|byte| byte.is_ascii_alphabetic())
    };
    let words = text
        .split('"')
        .next()
        .unwrap_or_default()
        .split(' ')
        .filter(is_word);
    let is_capitalised = matches!(text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]);
    let is_phrase =
        is_capitalised && !text.contains(['"', '=']) || words.count() > MOST_WORDS && !parses(text);
    opens(text) && !is_phrase
}

/// `SCNCLR`, `COLOR 0,1`: a keyword of a later BASIC, which is a word of prose unless it ends so.
fn opens_later(start: &[u8]) -> bool {
    let is_mixed = start.first().is_some_and(u8::is_ascii_uppercase)
        && start.get(1).is_some_and(u8::is_ascii_lowercase);
    let start = start.to_ascii_uppercase();
    Dialect::V7
        .match_keyword(&start)
        .is_some_and(|(token, length)| {
            let next = start[length..].trim_ascii_start().first();
            let is_statement = Dialect::V7.starts_statement(token.prefix.unwrap_or(token.code));
            is_statement
                && !is_mixed
                && next.is_none_or(|next| next.is_ascii_digit() || b":\"#".contains(next))
        })
}

/// `G0SUB`, `I NPUT`, `FRINT`.
fn opens_misread(start: &[u8]) -> bool {
    /// In a keyword as long as this, any one letter may be wrong, and spaces may have crept in.
    const LONG: usize = 5;
    let letters: Vec<_> = start.iter().copied().filter(|&byte| byte != b' ').collect();
    let is_spelled = |word: &str| {
        let is_long = word.len() >= LONG;
        let Some(letters) = (if is_long { &letters } else { start }).get(..word.len()) else {
            return false;
        };
        let differs = |&(letter, &byte): &(u8, &u8)| {
            letter != letter_like(byte) && (letter, byte) != (b'I', b'l')
        };
        let mut wrong = word.bytes().zip(letters).filter(differs);
        // Prose is full of words that are nearly keywords.
        let is_lenient = || {
            is_long
                && !letters
                    .iter()
                    .any(|&byte| byte.is_ascii_lowercase() && byte != b'l')
        };
        wrong.next().is_none() || wrong.next().is_none() && is_lenient()
    };
    (token::END..)
        .zip(KEYWORDS)
        .any(|(code, word)| is_spelled(word) && syntax::starts_statement(code))
}

/// `A=`, `B$(1)=`, and `1=` or `B*=` for them.
fn assigns(text: &str) -> bool {
    let name = text
        .bytes()
        .take(OPENING)
        .take_while(u8::is_ascii_alphanumeric);
    let (name, rest) = text.split_at(name.count());
    let is_name = matches!(name, "0" | "1") || name.contains(|c: char| c.is_ascii_alphabetic());
    let rest = rest.trim_start_matches([' ', '$', '%', '*', '§', '.']);
    is_name && (rest.starts_with('=') || rest.starts_with('(') && rest.contains('='))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misread_statement_still_opens_one() {
        for text in [
            "P0KE 1,2", "0PEN15", "1FA THEN", "I NPUT A", "FRINT", "B*=A*", "1=0", "?A",
        ] {
            assert!(opens(text), "{text}");
        }
        for text in [
            "owners like it",
            "Sprint",
            "I FEEL",
            "2=A",
            "(A)=1",
            "THEN 10",
            "",
        ] {
            assert!(!opens(text), "{text}");
        }
    }
}
