//! One item of notation: what stands between a pair of braces or brackets.

use super::Style;
use super::names::{code_named, same_name};
use crate::listing::text::UNDERLINE;
use crate::petscii::{self, control, with_commodore, with_control, with_shift};

/// No item is longer than this, so a stray bracket is given up on soon.
pub const LONGEST_ITEM: usize = 120;

type Modifier = fn(u8) -> Option<u8>;

const MODIFIERS: [(&[&str], Modifier); 3] = [
    (&["SHIFT", "SHFT", "SH", "S"], with_shift),
    (
        &["COMMODORE", "COMD", "CBM", "CM", "C=", "C"],
        with_commodore,
    ),
    (&["CONTROL", "CNTRL", "CTRL", "CT"], with_control),
];

/// The keys that an item stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub codes: Vec<u8>,
    /// Its length in the text, brackets included.
    pub length: usize,
    /// `{=8F}`: the bytes are stored as they are, unseen by the tokenizer.
    pub is_stored: bool,
}

/// Reads the item that `text` starts with, if it does.
pub fn item_at(text: &str, style: Style) -> Option<Item> {
    let text = &text[..text.floor_char_boundary(LONGEST_ITEM)];
    let keys = |codes, inside: &str, brackets| Item {
        codes,
        length: inside.len() + brackets,
        is_stored: false,
    };
    if let Some((inside, _)) = text.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
        if let Some(byte) = inside.strip_prefix('=').and_then(hex_byte) {
            return Some(Item {
                is_stored: true,
                ..keys(vec![byte], inside, 2)
            });
        }
        let list = || {
            inside
                .split(',')
                .map(|part| repeated(part, style))
                .collect::<Option<Vec<_>>>()
        };
        if let Some(codes) = repeated(inside, style).or_else(|| Some(list()?.concat())) {
            return Some(keys(codes, inside, 2));
        }
    }
    if style != Style::Plain
        && let Some((inside, _)) = text
            .strip_prefix("[<")
            .and_then(|rest| rest.split_once(">]"))
    {
        let (count, key) = split_count(inside.trim());
        return Some(keys(
            vec![with_commodore(key_named(key)?)?; count.unwrap_or(1)],
            inside,
            4,
        ));
    }
    if text.starts_with('{') || text.starts_with('[') && style.has_square_brackets() {
        return quoted_repeat(text, style).or_else(|| {
            let (inside, _) = text.strip_prefix('[')?.split_once(']')?;
            Some(keys(bracketed(inside.trim())?, inside, 2))
        });
    }
    None
}

/// Ahoy!'s `[3" "]` and `[5"[DOWN]"]`.
fn quoted_repeat(text: &str, style: Style) -> Option<Item> {
    let (count, rest) = text[1..].split_once('"')?;
    let count = count.trim().parse::<u8>().ok().filter(|&count| count > 1)?;
    let (codes, length) = match item_at(rest, style) {
        Some(item) if item.codes.len() == 1 => (item.codes, item.length),
        _ => rest
            .chars()
            .next()
            .and_then(|c| Some((vec![petscii::from_char(c)?], c.len_utf8())))?,
    };
    let after = rest[length..].strip_prefix('"')?.strip_prefix([']', '}'])?;
    Some(Item {
        codes: codes.repeat(count.into()),
        length: text.len() - after.len(),
        is_stored: false,
    })
}

/// Programs print square brackets too, so only names count between them, and of those not the
/// ones that no magazine wrote but many prompts show.
fn bracketed(inside: &str) -> Option<Vec<u8>> {
    // The German RUN lists several in one pair.
    if let Some((first, rest)) = inside.split_once(',').filter(|(_, rest)| !rest.is_empty()) {
        return Some([bracketed(first.trim())?, bracketed(rest.trim())?].concat());
    }
    let (count, name) = split_count(inside);
    let code = named(name)?;
    let is_prompt = count.is_none()
        && modified(name).is_none()
        && [b' ', control::RETURN, control::STOP, control::ESCAPE].contains(&code);
    (!is_prompt).then(|| vec![code; count.unwrap_or(1)])
}

/// `DOWN`, `2 DOWN`, `2DOWN` or `down*2`.
fn repeated(inside: &str, style: Style) -> Option<Vec<u8>> {
    let inside = inside.trim();
    if let Some(code) = single(inside, style, false) {
        return Some(vec![code]);
    }
    let (count, name) = match inside
        .rsplit_once('*')
        .map(|(name, count)| (count.trim().parse::<u8>(), name))
    {
        Some((Ok(count), name)) => (Some(count.into()), name.trim()),
        _ => split_count(inside),
    };
    let singular = || code_named(name.strip_suffix('s')?);
    Some(vec![single(name, style, true).or_else(singular)?; count?])
}

fn split_count(inside: &str) -> (Option<usize>, &str) {
    let name = inside.trim_start_matches(|c: char| c.is_ascii_digit());
    match inside[..inside.len() - name.len()].parse::<u8>() {
        Ok(count) if !name.is_empty() => (Some(count.into()), name.trim_start()),
        _ => (None, inside),
    }
}

fn single(name: &str, style: Style, is_counted: bool) -> Option<u8> {
    if let Some(code) = name.strip_prefix('$').and_then(hex_byte) {
        return Some(code);
    }
    if name.bytes().all(|byte| byte.is_ascii_digit()) {
        return name.parse().ok();
    }
    if let Some(key) = name.strip_suffix(UNDERLINE) {
        return with_shift(key_named(key)?);
    }
    let mut characters = name.chars();
    let (Some(character), None) = (characters.next(), characters.next()) else {
        return named(name);
    };
    let key = petscii::from_char(character)?;
    if style.shifts_capitals() {
        return if character.is_ascii_uppercase() {
            with_shift(key)
        } else {
            Some(key)
        };
    }
    // COMPUTE! counted only shifted keys, so plain text has lost an underline here.
    if is_counted {
        with_shift(key).or(Some(key))
    } else {
        with_control(key).filter(|_| key.is_ascii_uppercase())
    }
}

/// Spaces make no difference to a name, so `s C` has to be tried before `SC`.
fn named(name: &str) -> Option<u8> {
    modified(name).or_else(|| code_named(name))
}

/// `SHIFT A`, `CBM-A`, `ct a`.
fn modified(name: &str) -> Option<u8> {
    let (prefix, key) = name
        .split_once([' ', '-'])
        .or_else(|| name.split_at_checked(name.find('=')? + 1))?;
    let (_, modifier) = MODIFIERS
        .iter()
        .find(|(names, _)| names.iter().any(|known| same_name(known, prefix)))?;
    modifier(key_named(key.trim())?)
}

fn key_named(name: &str) -> Option<u8> {
    let mut characters = name.chars();
    match (characters.next()?, characters.next()) {
        (character, None) => petscii::from_char(character),
        _ if same_name(name, "LB") => Some(petscii::POUND),
        _ => code_named(name),
    }
}

fn hex_byte(digits: &str) -> Option<u8> {
    let is_hex = digits.len() == 2 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    u8::from_str_radix(digits, 16).ok().filter(|_| is_hex)
}
