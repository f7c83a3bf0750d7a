//! One item of notation: what stands between a pair of braces or brackets.

use super::Style;
use super::names::Enclosure::{self, Braces, Brackets};
use super::names::{code_named, same_name};
use crate::listing::characters::UNDERLINE;
use crate::petscii::{self, control, with_commodore, with_control, with_shift};

/// No item is longer than this, so a stray bracket is given up on soon.
pub const LONGEST_ITEM: usize = 120;

/// What is pressed several times in a row. Only after these is a bare number a count.
const REPEATING: [u8; 8] = [
    control::UP,
    control::DOWN,
    control::LEFT,
    control::RIGHT,
    control::INSERT,
    control::DELETE,
    b' ',
    petscii::SHIFTED_SPACE,
];

/// The keys that have two names: alone, and with SHIFT.
const SHIFTED_CONTROLS: [(u8, u8); 9] = [
    (control::RETURN, control::SHIFTED_RETURN),
    (control::HOME, control::CLEAR),
    (control::DOWN, control::UP),
    (control::RIGHT, control::LEFT),
    (control::DELETE, control::INSERT),
    (control::F1, control::F2),
    (control::F3, control::F4),
    (control::F5, control::F6),
    (control::F7, control::F8),
];

const SHIFT_NAMES: &[&str] = &["SHIFT", "SHFT", "SH", "S"];

type Modifier = fn(u8) -> Option<u8>;

const MODIFIERS: [(&[&str], Modifier); 3] = [
    (SHIFT_NAMES, with_shift),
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
            vec![with_commodore(key_named(key, Brackets)?)?; count.unwrap_or(1)],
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
    let Some(code) = named(name, Brackets) else {
        // There the count is joined to the name, whereas `[UP 2]` may be a prompt.
        return counted_after(inside, Brackets).filter(|_| !inside.contains(' '));
    };
    let is_prompt = count.is_none()
        && modified(name, Brackets).is_none()
        && [b' ', control::RETURN, control::STOP, control::ESCAPE].contains(&code);
    (!is_prompt).then(|| vec![code; count.unwrap_or(1)])
}

/// One name, with a count or without.
fn repeated(inside: &str, style: Style) -> Option<Vec<u8>> {
    let inside = inside.trim();
    single(inside, style)
        .map(|code| vec![code])
        .or_else(|| multiplied(inside, style))
        .or_else(|| counted_before(inside, style))
        .or_else(|| counted_after(inside, Braces))
}

/// `down*2`, `down:2` or `2*down`. Tools repeat ordinary characters so too: `0*5` is five zeros.
fn multiplied(inside: &str, style: Style) -> Option<Vec<u8>> {
    let count = |digits: &str| digits.trim().parse::<u8>().ok();
    let after = inside
        .rsplit_once(['*', ':'])
        .and_then(|(name, digits)| Some((name, count(digits)?)));
    let (name, count) = after.or_else(|| {
        let (digits, name) = inside.split_once('*')?;
        Some((name, count(digits)?))
    })?;
    let code = match lone_character(name.trim()) {
        Some(character) => as_for_a_tool(character, style),
        None => single(name.trim(), style),
    };
    Some(vec![code?; count.into()])
}

/// `2 DOWN`, `02DOWN`, or RUN's plural `2 CRSR DNs`.
fn counted_before(inside: &str, style: Style) -> Option<Vec<u8>> {
    let (Some(count), name) = split_count(inside) else {
        return None;
    };
    // COMPUTE! counted only shifted keys, so plain text has lost an underline here.
    let underlined = lone_character(name)
        .filter(|_| !style.is_for_a_tool())
        .and_then(|character| with_shift(petscii::from_char(character)?));
    let code = underlined
        .or_else(|| single(name, style))
        .or_else(|| petscii::from_char(lone_character(name)?))
        .or_else(|| named(name.strip_suffix(['s', 'S'])?, Braces))?;
    Some(vec![code; count])
}

/// `DOWN 2` or `DOWN2`.
fn counted_after(inside: &str, enclosure: Enclosure) -> Option<Vec<u8>> {
    let name = inside.trim_end_matches(|c: char| c.is_ascii_digit());
    let count = inside[name.len()..].parse::<u8>().ok()?;
    let code = code_named(name, enclosure).filter(|code| REPEATING.contains(code))?;
    // Scanners make `CL8` of `CLR`, and `DOWN1` of a doubled bracket.
    let is_whole_word = name.trim_end().len() > 2 || same_name(name, "UP");
    let least = if name.ends_with(' ') { 1 } else { 2 };
    (is_whole_word && count >= least).then(|| vec![code; count.into()])
}

fn split_count(inside: &str) -> (Option<usize>, &str) {
    let name = inside.trim_start_matches(|c: char| c.is_ascii_digit());
    match inside[..inside.len() - name.len()].parse::<u8>() {
        Ok(count) if !name.is_empty() => (Some(count.into()), name.trim_start()),
        _ => (None, inside),
    }
}

fn single(name: &str, style: Style) -> Option<u8> {
    if let Some(key) = name.strip_suffix(UNDERLINE) {
        return with_shift(key_named(key, Braces)?);
    }
    let Some(character) = lone_character(name) else {
        return number(name).or_else(|| named(name, Braces));
    };
    let key = petscii::from_char(character)?;
    match character {
        // Transcribers put braces for the brackets that mean the Commodore key.
        '1'..='8' if style == Style::Compute => with_commodore(key),
        '0'..='9' => number(name),
        _ if style.is_for_a_tool() => as_for_a_tool(character, style),
        _ => with_control(key).filter(|_| key.is_ascii_uppercase()),
    }
}

fn as_for_a_tool(character: char, style: Style) -> Option<u8> {
    let key = petscii::from_char(character)?;
    if character.is_ascii_uppercase() && style != Style::C64List {
        with_shift(key)
    } else {
        Some(key)
    }
}

/// `147`, `$93`, `0x93`, `%10010011` or `0b10010011`.
pub fn number(name: &str) -> Option<u8> {
    let after = |prefixes: [&str; 2]| prefixes.iter().find_map(|start| name.strip_prefix(start));
    match (after(["$", "0x"]), after(["%", "0b"])) {
        (Some(digits), _) => hex_byte(digits),
        (_, Some(digits)) => byte_in_base(digits, 2),
        _ => byte_in_base(name, 10),
    }
}

/// Spaces make no difference to a name, so `s C` has to be tried before `SC`.
fn named(name: &str, enclosure: Enclosure) -> Option<u8> {
    // Only its full stop tells RUN's pound from Ahoy!'s light blue.
    if enclosure == Braces && name.eq_ignore_ascii_case("LB.") {
        return Some(petscii::POUND);
    }
    modified(name, enclosure).or_else(|| code_named(name, enclosure))
}

/// `SHIFT A`, `CBM-A`, `ct a`, `C=A`, and in braces `control+n` and `shift return`.
fn modified(name: &str, enclosure: Enclosure) -> Option<u8> {
    let is_in_braces = enclosure == Braces;
    let is_joint = |c| c == ' ' || c == '-' || c == '+' && is_in_braces;
    let (prefix, key) = name
        .split_once(is_joint)
        .filter(|(_, key)| !key.is_empty())
        .or_else(|| name.split_at_checked(name.find('=')? + 1))?;
    let (names, modifier) = MODIFIERS
        .iter()
        .find(|(names, _)| names.iter().any(|known| same_name(known, prefix)))?;
    let key = key_named(key.trim(), enclosure)?;
    modifier(key).or_else(|| shifted_control(key).filter(|_| is_in_braces && *names == SHIFT_NAMES))
}

/// A key may go by either of its names: `SHIFT HOME` and `SHIFT CLR` are the same.
fn shifted_control(key: u8) -> Option<u8> {
    SHIFTED_CONTROLS
        .iter()
        .find_map(|&(alone, shifted)| [alone, shifted].contains(&key).then_some(shifted))
}

fn key_named(name: &str, enclosure: Enclosure) -> Option<u8> {
    match lone_character(name) {
        Some(character) => petscii::from_char(character),
        None if same_name(name, "LB") => Some(petscii::POUND),
        None => code_named(name, enclosure),
    }
}

fn lone_character(name: &str) -> Option<char> {
    let mut characters = name.chars();
    characters.next().filter(|_| characters.next().is_none())
}

fn hex_byte(digits: &str) -> Option<u8> {
    byte_in_base(digits, 16).filter(|_| digits.len() == 2)
}

fn byte_in_base(digits: &str, base: u32) -> Option<u8> {
    u8::from_str_radix(digits, base)
        .ok()
        .filter(|_| !digits.starts_with('+'))
}
