//! A line as a series of choices, each with the contexts that may predict it.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::basic::tokens::{Dialect, match_keyword, token};
use crate::listing::glyph::Cost;
use crate::listing::syntax::{END_OF_LINE, Lexeme, Parser};
use crate::petscii::QUOTE;

/// Magazines printed few lines that do not parse.
const FAULT: Cost = 11.0;
/// For each byte in the rest of such a statement.
const UNPARSED: Cost = 3.5;
/// For each byte of a run in text, after the second.
const REPEATED: Cost = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Name,
    /// The name of a loop's variable.
    Counter,
    Number,
    Target,
}

impl Word {
    fn of(parser: &Parser) -> Option<Self> {
        match parser.lexeme() {
            Lexeme::Name if parser.is_in_counter() => Some(Self::Counter),
            Lexeme::Name | Lexeme::Sigil => Some(Self::Name),
            Lexeme::Whole | Lexeme::Fraction | Lexeme::ExponentMark | Lexeme::Exponent => {
                Some(Self::Number)
            }
            Lexeme::LineNumber => Some(Self::Target),
            _ => None,
        }
    }
}

/// All that the model remembers of a line so far.
#[derive(Clone, Copy, Hash)]
pub struct State {
    pub parser: Parser,
    /// The last bytes of the word or the text being read; elsewhere the last byte.
    pub recent: u32,
}

impl State {
    pub fn new(dialect: Dialect) -> Self {
        let parser = Parser::new(dialect);
        Self { parser, recent: 0 }
    }

    pub fn lexeme(&self) -> Lexeme {
        self.parser.lexeme()
    }

    pub fn pass(&mut self, byte: u8) {
        advance(self, byte, &mut |_| ());
    }

    pub fn key(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}

/// One decision, among so many `options`, with its contexts from the widest to the narrowest.
pub struct Choice<'a> {
    pub contexts: &'a [u64],
    /// How many of the contexts hold for any program.
    pub general: usize,
    pub symbol: u8,
    pub options: u8,
    /// Whether the grammar would take any.
    pub is_free: bool,
}

#[derive(Clone, Copy, Hash)]
enum Topic {
    Text,
    TextClass,
    Grammar,
    Shape,
    Spelling,
    Character,
    Item,
    /// In this program.
    OwnItem,
    ItemDigit,
}

fn context(topic: Topic, detail: impl Hash) -> u64 {
    FxBuildHasher.hash_one((topic, detail))
}

/// Letters are one class and digits another; any other byte is its own.
fn class(byte: u8) -> u8 {
    match byte {
        b'A'..=b'Z' => b'A',
        b'0'..=b'9' => b'0',
        _ => byte,
    }
}

fn shape(word: u32) -> [u8; 4] {
    word.to_be_bytes().map(class)
}

fn is_repeated(recent: u32, byte: u8) -> bool {
    recent.to_le_bytes()[..2] == [byte; 2] && !byte.is_ascii_digit()
}

fn text_choice(recent: u32, byte: u8, choose: &mut impl FnMut(Choice)) {
    let [_, third, second, last] = recent.to_be_bytes();
    let contexts = [
        context(Topic::Text, ()),
        context(Topic::TextClass, class(last)),
        context(Topic::Text, (last,)),
        context(Topic::Text, (second, last)),
        context(Topic::Text, (third, second, last)),
    ];
    choose(Choice {
        contexts: &contexts,
        general: contexts.len(),
        symbol: byte,
        options: u8::MAX,
        is_free: true,
    });
}

/// The choices for the next byte of an item of `DATA` that is a number so far. A program's
/// numbers are alike in size, and many come again.
fn item_choices(so_far: u32, byte: u8, choose: &mut impl FnMut(Choice)) {
    const CLASSES: u8 = 32;
    let contexts = [
        context(Topic::Item, ()),
        context(Topic::Item, (shape(so_far),)),
        context(Topic::OwnItem, (shape(so_far), true)),
        context(Topic::OwnItem, so_far),
    ];
    choose(Choice {
        contexts: &contexts,
        general: 2,
        symbol: class(byte),
        options: CLASSES,
        is_free: true,
    });
    let options = match byte {
        b'0'..=b'9' => 10,
        b'A'..=b'Z' => 26,
        _ => return,
    };
    let contexts = [
        context(Topic::ItemDigit, (options,)),
        context(Topic::ItemDigit, (options, so_far)),
    ];
    choose(Choice {
        contexts: &contexts,
        general: 0,
        symbol: byte,
        options,
        is_free: false,
    });
}

/// The choices that add `byte` to a word, or end it. The class of a first byte is the grammar's.
pub fn word_choices(
    word: Word,
    place: u64,
    so_far: u32,
    byte: Option<u8>,
    choose: &mut impl FnMut(Choice),
) {
    const ENDINGS: u8 = 8;
    let general = if word == Word::Number { 2 } else { 1 };
    // A counter is a name first, and then has a context of its own.
    let (kind, depth) = if word == Word::Counter {
        (Word::Name, 3)
    } else {
        (word, 2)
    };
    let symbol = byte.map_or(END_OF_LINE, class);
    if so_far != 0 {
        let contexts = [
            context(Topic::Shape, (kind, shape(so_far))),
            context(Topic::Shape, (kind, shape(so_far), place)),
            context(Topic::Spelling, (kind, so_far)),
            context(Topic::Spelling, (word, so_far)),
        ];
        choose(Choice {
            contexts: &contexts[..=depth],
            general: general + 1,
            symbol,
            options: ENDINGS,
            is_free: false,
        });
    }
    let (symbol, options) = match byte {
        Some(letter @ b'A'..=b'Z') => (letter, 26),
        Some(digit @ b'0'..=b'9') => (digit, 10),
        _ => return,
    };
    let contexts = [
        context(Topic::Character, (kind, options, so_far == 0)),
        context(Topic::Character, (kind, options, so_far)),
        context(Topic::Character, (word, options, so_far)),
    ];
    choose(Choice {
        contexts: &contexts[..depth],
        general,
        symbol,
        options,
        is_free: false,
    });
}

/// Moves on by one stored byte, telling `choose` what that takes. Returns any further cost.
pub fn advance(state: &mut State, byte: u8, choose: &mut impl FnMut(Choice)) -> Cost {
    const TEXT_MEMORY: u32 = 0xff_ffff;
    const SYMBOLS: u8 = 96;
    let (before, situation, recent) = (state.lexeme(), state.parser.situation(), state.recent);
    let word = Word::of(&state.parser);
    let is_faulty = state.parser.feed_leniently(byte).is_some();
    let after = state.lexeme();
    let extended = recent << 8 | u32::from(byte);
    state.recent = byte.into();
    if is_faulty {
        return FAULT + UNPARSED;
    }
    if before == (Lexeme::Data { quoted: false }) {
        let so_far = if recent == u32::from(token::DATA) {
            0
        } else {
            recent
        };
        let is_number = shape(so_far)
            .iter()
            .all(|class| matches!(class, 0 | b'0' | b'-' | b'.'));
        if !after.is_code() {
            let memory = if is_number { u32::MAX } else { TEXT_MEMORY };
            state.recent = if byte == b',' {
                0
            } else {
                (so_far << 8 | u32::from(byte)) & memory
            };
        }
        match is_number {
            true => item_choices(so_far, byte, choose),
            false if is_repeated(recent, byte) => return REPEATED,
            false => text_choice(recent, byte, choose),
        }
        // `READ` takes a quote only at the start of an item.
        return if byte == QUOTE && so_far != 0 {
            FAULT
        } else {
            0.0
        };
    }
    if !before.is_code() {
        if !after.is_code() {
            state.recent = extended & TEXT_MEMORY;
        }
        if is_repeated(recent, byte) {
            return REPEATED;
        }
        text_choice(recent, byte, choose);
        return 0.0;
    }
    if matches!(before, Lexeme::Unknown { .. }) {
        state.recent = if byte == QUOTE { state.recent } else { 0 };
        return UNPARSED;
    }
    // `GET` wants a string, and a line number is one wherever it stands.
    let place = if word == Some(Word::Target) {
        0
    } else {
        context(Topic::Shape, situation)
    };
    let goes_on = match word {
        Some(Word::Name | Word::Counter) => {
            byte == b'(' || after == Lexeme::Sigil || after == before
        }
        _ => word == Word::of(&state.parser),
    };
    if let Some(word) = word {
        word_choices(word, place, recent, Some(byte).filter(|_| goes_on), choose);
        if goes_on {
            state.recent = if byte == b'(' { state.recent } else { extended };
            // The tokenizer would have taken these two letters for a keyword.
            let is_keyword =
                after == Lexeme::Name && match_keyword(&extended.to_be_bytes()[2..]).is_some();
            return if is_keyword { FAULT } else { 0.0 };
        }
    }
    let previous = class(recent.to_le_bytes()[0]);
    let contexts = [
        context(Topic::Grammar, ()),
        context(Topic::Grammar, (situation,)),
        context(Topic::Grammar, (situation, previous)),
    ];
    choose(Choice {
        contexts: &contexts,
        general: contexts.len(),
        symbol: class(byte),
        options: SYMBOLS,
        is_free: false,
    });
    if let Some(word) = Word::of(&state.parser) {
        word_choices(word, place, 0, Some(byte), choose);
    }
    0.0
}
