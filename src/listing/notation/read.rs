//! From a line's text to the keys that a reader would have typed.

use std::ops::Range;

use super::item::{Item, LONGEST_ITEM, item_at, number};
use super::{NotationError, Style};
use crate::basic::tokens::{Dialect, LONGEST_KEYWORD, match_keyword, token};
use crate::listing::characters::{OVERLINE, UNDERLINE};
use crate::petscii::{self, PI, QUOTE, SHIFT};

/// These draw π too, and some tools write them for it.
pub const OTHER_CODES_OF_PI: [u8; 2] = [126, 222];

/// The text after a line number, as the screen editor would deliver it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Typed {
    pub bytes: Vec<u8>,
    /// Where each byte is spelled in the text.
    pub offsets: Vec<usize>,
    /// Which bytes go past the tokenizer, in order.
    verbatim: Vec<usize>,
    /// The parts of the text that stand for no key, which are left out.
    pub faults: Vec<(Range<usize>, NotationError)>,
}

impl Typed {
    /// The line as BASIC V2 stores it.
    pub fn stored(&self) -> Vec<u8> {
        self.stored_in(Dialect::V2)
    }

    pub fn stored_in(&self, dialect: Dialect) -> Vec<u8> {
        let start = self
            .bytes
            .iter()
            .enumerate()
            .take_while(|&(at, &byte)| byte == b' ' && !self.is_verbatim(at))
            .count();
        if self.verbatim.is_empty() {
            return dialect.crunch(&self.bytes[start..]);
        }
        // π passes through the tokenizer wherever it stands, so it can hold a place.
        let is_held = |at: usize| self.bytes[at] == PI || self.is_verbatim(at);
        let places = start..self.bytes.len();
        let masked: Vec<u8> = places
            .clone()
            .map(|at| if is_held(at) { PI } else { self.bytes[at] })
            .collect();
        let mut stored = dialect.crunch(&masked);
        let held = places.filter(|&at| is_held(at));
        for (byte, at) in stored.iter_mut().filter(|byte| **byte == PI).zip(held) {
            *byte = self.bytes[at];
        }
        stored
    }

    /// Where the text spells each byte of [`Self::stored_in`].
    pub fn stored_offsets(&self, dialect: Dialect) -> Vec<usize> {
        let (mut at, mut prefixed) = (0, None);
        let offset = |byte: u8| {
            if prefixed.is_some() {
                return prefixed.take();
            }
            // The tokenizer drops leading spaces and stray shifted keys.
            let is_dropped = |key: &&u8| **key != byte && (**key == b' ' || **key >= SHIFT);
            at += self.bytes.get(at..)?.iter().take_while(is_dropped).count();
            let (offset, rest) = (*self.offsets.get(at)?, &self.bytes[at..]);
            let keyword = dialect.match_keyword(rest).filter(|_| rest[0] != byte);
            prefixed = keyword.and_then(|(token, _)| token.prefix).map(|_| offset);
            at += keyword.map_or(1, |(_, length)| length);
            Some(offset)
        };
        self.stored_in(dialect)
            .into_iter()
            .map_while(offset)
            .collect()
    }

    /// Whether it gives, as a byte outside quotes, a token that V2 lacks.
    pub(super) fn has_later_tokens(&self) -> bool {
        let is_bare = |at: usize| {
            self.bytes[..at]
                .iter()
                .filter(|&&byte| byte == QUOTE)
                .count()
                % 2
                == 0
        };
        self.verbatim
            .iter()
            .any(|&at| (token::FIRST_ADDED..PI).contains(&self.bytes[at]) && is_bare(at))
    }

    fn is_verbatim(&self, at: usize) -> bool {
        self.verbatim.binary_search(&at).is_ok()
    }
}

/// The part of a line that decides what a shifted key means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Region {
    Code,
    Data,
    Remark,
}

struct Reader {
    typed: Typed,
    style: Style,
    region: Region,
    quoted: bool,
    /// Whether the keys pass through the screen, which gives each π back as one code.
    is_line: bool,
}

impl Reader {
    fn push(&mut self, code: u8, offset: usize, verbatim: bool) {
        if verbatim {
            self.typed.verbatim.push(self.typed.bytes.len());
        }
        self.typed.bytes.push(code);
        self.typed.offsets.push(offset);
        self.quoted ^= code == QUOTE && !verbatim;
        if self.style.is_for_a_tool() && !self.quoted && !verbatim {
            let unheld = self.typed.verbatim.last().map_or(0, |at| at + 1);
            let ends_with = |word: &[u8]| self.typed.bytes[unheld..].ends_with(word);
            self.region = match self.region {
                Region::Code if ends_with(b"REM") => Region::Remark,
                Region::Code if ends_with(b"DATA") || ends_with(b"D\xc1") => Region::Data,
                Region::Data if code == b':' => Region::Code,
                region => region,
            };
        }
    }

    /// The tokenizer drops a shifted key from bare data, but tools keep it.
    fn push_key(&mut self, code: u8, offset: usize) {
        let is_kept = code >= SHIFT && self.region == Region::Data && !self.quoted;
        self.push(code, offset, is_kept);
    }

    fn push_capital(&mut self, letter: u8, offset: usize, follows_lower_case: bool) {
        let is_shifted = match self.region {
            _ if self.quoted => self.style.shifts_capitals(),
            _ if self.style != Style::Petcat => false,
            Region::Code => follows_lower_case && self.abbreviates(letter),
            Region::Data | Region::Remark => true,
        };
        self.push_key(if is_shifted { letter | SHIFT } else { letter }, offset);
    }

    fn push_item(&mut self, item: &Item, inside: &str, offset: usize) {
        for &code in &item.codes {
            if item.is_stored {
                self.push(code, offset, true);
            } else if self.means_pi(code) {
                self.push(PI, offset, false);
            } else {
                let is_stored = self.style.is_for_a_tool() && !self.is_short_form(code, inside);
                self.push(code, offset, is_stored);
            }
        }
    }

    fn is_in_code(&self) -> bool {
        self.region == Region::Code && !self.quoted
    }

    fn means_pi(&self, code: u8) -> bool {
        let is_exact = matches!(self.style, Style::Petcat | Style::C64List);
        OTHER_CODES_OF_PI.contains(&code) && self.is_line && self.is_in_code() && !is_exact
    }

    /// Whether an item is the shifted letter of `p{SHIFT-O}`. By number it is just that byte.
    fn is_short_form(&self, code: u8, inside: &str) -> bool {
        let letter = code ^ SHIFT;
        let is_named_letter = letter.is_ascii_uppercase() && number(inside).is_none();
        is_named_letter && self.is_in_code() && self.abbreviates(letter)
    }

    /// Whether a capital ends an abbreviation such as `pO`. Elsewhere outside quotes the
    /// tokenizer would drop a shifted letter, so the writer cannot have meant one.
    fn abbreviates(&self, letter: u8) -> bool {
        const LONGEST_STEM: usize = 5;
        let before = &self.typed.bytes[self.typed.bytes.len().saturating_sub(LONGEST_STEM)..];
        let tail = [before, &[letter | SHIFT]].concat();
        let ends_here = |start: usize| {
            match_keyword(&tail[start..]).is_some_and(|found| start + found.1 == tail.len())
        };
        (0..before.len()).any(ends_here)
    }

    /// Reads one key or item, and returns its length.
    fn read(&mut self, text: &str, at: usize, first: char) -> usize {
        let rest = &text[at..];
        if matches!(first, '{' | '[')
            && let Some(item) = item_at(rest, self.style)
        {
            self.push_item(&item, &rest[1..item.length - 1], at);
            return item.length;
        }
        let length = first.len_utf8();
        let key = if first == '~' && self.style.shifts_capitals() {
            Some(PI)
        } else {
            petscii::from_char(first)
        };
        let Some(key) = key else {
            return self.skip_unknown(rest, at, first);
        };
        let mark = rest[length..]
            .chars()
            .next()
            .filter(|mark| [UNDERLINE, OVERLINE].contains(mark));
        let follows_lower_case = text[..at].ends_with(|c: char| c.is_ascii_lowercase());
        match mark {
            Some(UNDERLINE) => self.push_key(petscii::with_shift(key).unwrap_or(key), at),
            Some(_) => self.push_key(petscii::with_commodore(key).unwrap_or(key), at),
            None if first.is_ascii_uppercase() => self.push_capital(key, at, follows_lower_case),
            None => self.push_key(key, at),
        }
        length + mark.map_or(0, char::len_utf8)
    }

    fn skip_unknown(&mut self, rest: &str, at: usize, first: char) -> usize {
        let closing = rest
            .bytes()
            .take(LONGEST_ITEM)
            .position(|byte| byte == b'}')
            .filter(|_| first == '{');
        let length = closing.map_or(first.len_utf8(), |end| end + 1);
        let error = match closing {
            Some(_) => NotationError::UnknownName {
                name: rest[..length].to_owned(),
            },
            None if first == '{' => NotationError::OpenBrace,
            None => NotationError::NoKey(first),
        };
        self.typed.faults.push((at..at + length, error));
        length
    }
}

/// Expands all notation in `text`. Trailing spaces are kept; see [`expand`].
pub fn keys_of(text: &str, style: Style) -> Typed {
    read_all(text, style, true)
}

/// The same for keys that a program is to get just as they are spelled.
pub fn exact_keys_of(text: &str) -> Typed {
    // COMPUTE!'s notation, except that `{5}` is code 5.
    read_all(text, Style::Unicode, false)
}

fn read_all(text: &str, style: Style, is_line: bool) -> Typed {
    let typed = Typed {
        bytes: Vec::with_capacity(text.len()),
        offsets: Vec::with_capacity(text.len()),
        ..Typed::default()
    };
    let mut reader = Reader {
        typed,
        style,
        region: Region::Code,
        quoted: false,
        is_line,
    };
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        at += reader.read(text, at, first);
    }
    reader.typed
}

/// Expands all notation in the text of a line, and drops trailing spaces as the editor does.
pub fn expand(text: &str, style: Style) -> Typed {
    let mut typed = keys_of(text, style);
    while typed.bytes.last() == Some(&b' ') && !typed.is_verbatim(typed.bytes.len() - 1) {
        typed.bytes.pop();
        typed.offsets.pop();
    }
    typed
}

/// The token and length of the keyword that `text` starts with, spelled out in either case.
pub fn keyword_at(text: &str) -> Option<(u8, usize)> {
    let mut start = [0; LONGEST_KEYWORD];
    for (key, byte) in start.iter_mut().zip(text.bytes().take_while(u8::is_ascii)) {
        *key = byte.to_ascii_uppercase();
    }
    match_keyword(&start)
}
