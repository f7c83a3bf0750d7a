//! Undoing typesetting: curly quotes, dashes, special spaces and HTML entities.

use super::charset::in_windows_1252;
use super::likeness::edit_distance;
use crate::petscii::composed;

const QUOTE_ENTITIES: [&str; 3] = ["quot", "ldquo", "rdquo"];
const CONTROL_SEQUENCE: &str = "\x1b[";
const SLASHED_ZEROS: [char; 3] = ['Ø', 'ø', '∅'];
const LONGEST_ENTITY: usize = 10;

pub fn simplify(row: &mut String) {
    if row.contains('&') {
        // Twice, for `&amp;quot;`.
        *row = decode_entities(&decode_entities(row));
    }
    if row.contains(CONTROL_SEQUENCE) {
        *row = without_colours(row);
    }
    if !row.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        let plain = plain_characters(&decode_again(row).unwrap_or_else(|| row.clone()));
        *row = composed(&plain);
    }
    if row.contains(SLASHED_ZEROS) {
        *row = with_plain_zeros(row);
    }
    row.truncate(row.trim_end().len());
}

/// Whether [`simplify`] would change this row.
pub fn is_typeset(row: &str) -> bool {
    let mut simple = row.to_owned();
    simplify(&mut simple);
    simple != row
}

/// Only in a word within quotes is `Ø` the letter.
fn with_plain_zeros(row: &str) -> String {
    let mut quoted = false;
    let plain = |(at, character): (usize, char)| {
        quoted ^= character == '"';
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let is_in_word = || {
            row[..at].ends_with(is_letter)
                || row[at + character.len_utf8()..].starts_with(is_letter)
        };
        match SLASHED_ZEROS.contains(&character) && !(quoted && is_in_word()) {
            true => '0',
            false => character,
        }
    };
    row.char_indices().map(plain).collect()
}

/// Text saved from a terminal keeps the codes that coloured it.
fn without_colours(row: &str) -> String {
    let mut pieces = row.split(CONTROL_SEQUENCE);
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix('m')
        {
            Some(rest) => plain += rest,
            None => plain.extend([CONTROL_SEQUENCE, piece]),
        }
    }
    plain
}

/// Mends UTF-8 that was once read as Windows-1252, in which a curly quote becomes `â€œ`.
fn decode_again(row: &str) -> Option<String> {
    String::from_utf8(in_windows_1252(row)?).ok()
}

pub fn plain_characters(row: &str) -> String {
    let mut plain = String::with_capacity(row.len());
    for character in row.chars() {
        match character {
            '“' | '”' | '„' | '‟' | '″' | '＂' => plain.push('"'),
            '‘' | '’' | '‚' | '‛' | '′' | '´' => plain.push('\''),
            '\u{2010}'..='\u{2015}' | '−' => plain.push('-'),
            '×' | '∗' => plain.push('*'),
            '…' => plain += "...",
            '≤' => plain += "<=",
            '≥' => plain += ">=",
            '≠' => plain += "<>",
            'ﬁ' => plain += "fi",
            'ﬂ' => plain += "fl",
            'ﬀ' => plain += "ff",
            '\u{c}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}' => {
            }
            _ if character.is_whitespace() => plain.push(' '),
            _ => plain.push(character),
        }
    }
    plain
}

fn decode_entities(row: &str) -> String {
    let mut pieces = row.split('&');
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_name = |c: &char| c.is_ascii_alphanumeric() || *c == '#';
        let (name, rest) = piece.split_at(piece.chars().take_while(is_name).count());
        match entity(name, rest.starts_with(';')) {
            Some(text) => decoded.extend([&text, rest.strip_prefix(';').unwrap_or(rest)]),
            None => decoded.extend(["&", piece]),
        }
    }
    decoded
}

/// Quotes are taken even when misspelled or left open, since no string closes without them.
fn entity(name: &str, closed: bool) -> Option<String> {
    if name.len() > LONGEST_ENTITY || name.starts_with(|c: char| c.is_ascii_uppercase()) {
        return None;
    }
    let whole = format!("&{name};");
    let decoded = html_escape::decode_html_entities(&whole);
    if decoded != whole && (closed || ["lt", "gt", "amp", "nbsp"].contains(&name)) {
        return Some(decoded.into_owned());
    }
    let is_quote = QUOTE_ENTITIES
        .iter()
        .any(|quote| edit_distance(name, quote) <= 1);
    (is_quote && (closed || name.contains("quo") && name != "quote")).then(|| "\"".to_owned())
}
