//! What each row of source is.

use rustc_hash::FxHashSet;

use super::directive::Directive;
use super::statements::{Mention, Statements, braced_label, has_jump, is_basic, split_word};
use crate::basic::tokens::MAX_LINE_NUMBER;
use crate::listing::checksum::is_code_before;
use crate::listing::extract::header::{self, Declaration};
use crate::listing::notation::keyword_at;
use crate::listing::text::Row;

const COMMENT_MARKS: [&str; 6] = ["#", ";", "'", "//", "!-", "! "];
/// Enough for every line number, each with a label and comments.
const MOST_ROWS: usize = 4 * MAX_LINE_NUMBER as usize;
/// BASIC heeds no more of a variable's name.
const VARIABLE_LEN: usize = 2;

/// One of the things that a row holds.
pub struct Part<'a> {
    pub row: &'a Row,
    /// The slice of the row that it is.
    pub written: &'a str,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    Directive(Directive),
    /// The address in petcat's header, which numbered listings have too.
    Address(u16),
    Label {
        name: &'a str,
        is_braced: bool,
    },
    Line {
        digits: Option<&'a str>,
        statements: Statements<'a>,
    },
}

/// The rows as source, without their comments. `None` if they plainly are something else.
pub fn read(rows: &[Row]) -> Option<Vec<Part<'_>>> {
    let is_numbered = |text: &str| {
        let after_code = text
            .split_once(' ')
            .filter(|(code, _)| is_code_before(code));
        (after_code.map(|(_, rest)| rest).into_iter().chain([text]))
            .any(|text| text.starts_with(|c: char| c.is_ascii_digit()))
    };
    let texts = || {
        let texts = rows.iter().map(|row| row.text.trim_start());
        texts.filter(|text| !text.is_empty())
    };
    let is_declared = Declaration::parse(texts().next()?).is_some();
    let is_plain = texts().all(is_numbered);
    if is_declared || is_plain || rows.len() > MOST_ROWS || texts().any(is_prose) {
        return None;
    }
    let mut reader = Reader {
        parts: Vec::new(),
        jumped_to: texts().flat_map(labels_named).collect(),
        is_c64studio: false,
    };
    rows.iter().for_each(|row| reader.read_row(row));
    Some(reader.parts)
}

fn is_comment(text: &str) -> bool {
    COMMENT_MARKS.iter().any(|mark| text.starts_with(mark))
}

/// Source has no row that opens with three plain words and no keyword, and no Markdown fence.
fn is_prose(text: &str) -> bool {
    let is_word = |word: &&str| !word.is_empty() && word.chars().all(char::is_alphabetic);
    let words = text.split(' ').take(3).filter(is_word).count();
    words == 3 && keyword_at(text).is_none() || text.starts_with("```")
}

/// The names, in lower case, that a row can only mean as labels.
fn labels_named(text: &str) -> Vec<String> {
    if is_comment(text) {
        return Vec::new();
    }
    let references = Statements::read(text).references.into_iter();
    references
        .filter(|reference| reference.mention != Mention::Then || !is_basic(reference.name))
        .map(|reference| reference.name.to_ascii_lowercase())
        .collect()
}

struct Reader<'a> {
    parts: Vec<Part<'a>>,
    jumped_to: FxHashSet<String>,
    is_c64studio: bool,
}

impl<'a> Reader<'a> {
    fn push(&mut self, row: &'a Row, written: &'a str, kind: Kind<'a>) {
        self.parts.push(Part { row, written, kind });
    }

    fn read_row(&mut self, row: &'a Row) {
        let mut text = row.text.trim_start();
        if let Some(directives) = Directive::of_c64studio(text) {
            self.is_c64studio = true;
            for directive in directives {
                self.push(row, text, Kind::Directive(directive));
            }
        } else if let Some(directive) = Directive::after_hash(text) {
            self.push(row, text, Kind::Directive(directive));
        } else if let Some(address) = header::address(text).filter(|_| is_comment(text)) {
            self.push(row, text, Kind::Address(address));
        }
        while let Some((kind, rest)) = braces(text) {
            self.push(row, &text[..text.len() - rest.len()], kind);
            text = rest.trim_start();
        }
        if let Some((name, rest)) = self.label(text) {
            let is_braced = false;
            self.push(row, name, Kind::Label { name, is_braced });
            text = rest.trim_start();
        }
        if text.is_empty() || is_comment(text) {
            return;
        }
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = Some(&text[..text.len() - rest.len()]).filter(|digits| !digits.is_empty());
        let mut statements = Statements::read(rest.trim_start());
        if self.is_c64studio {
            // It leaves `'` and `@` to the extensions of BASIC that use them.
            (statements.text, statements.unsupported) = (rest.trim_start(), None);
        }
        self.push(row, text, Kind::Line { digits, statements });
    }

    /// The label that `text` starts with, and the rest: `name:`, or C64Studio's name alone.
    fn label(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let (name, after) = split_word(text);
        if !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
            return None;
        }
        let is_jumped_to = self.jumped_to.contains(&name.to_ascii_lowercase());
        let is_no_statement = || !Statements::read(name).are_basic();
        let Some(rest) = after.strip_prefix(':') else {
            let is_label =
                || is_jumped_to && !is_keyword(name) || self.is_c64studio && is_no_statement();
            return (after.is_empty() && is_label()).then_some((name, after));
        };
        // `PrintLine:` is BASIC too, but `PRINTA:` and `SYS49152:` are likelier to be meant so.
        let is_long_name = || {
            let operand = &name[keyword_at(name).map_or(0, |(_, length)| length)..];
            operand.bytes().filter(u8::is_ascii_alphabetic).count() > VARIABLE_LEN
        };
        let stands_alone = rest.trim().is_empty();
        let is_label = match () {
            () if is_jumped_to => !is_keyword(name) || stands_alone,
            () if has_jump(name) || is_keyword(name) => false,
            () => is_no_statement() || stands_alone && is_long_name(),
        };
        is_label.then_some((name, rest))
    }
}

fn is_keyword(word: &str) -> bool {
    keyword_at(word).is_some_and(|(_, length)| length == word.len())
}

/// The label or directive of C64List's that `text` starts with, and the rest.
fn braces(text: &str) -> Option<(Kind<'_>, &str)> {
    if let Some((name, rest)) = braced_label(text) {
        let is_braced = true;
        return Some((Kind::Label { name, is_braced }, rest));
    }
    let (inside, rest) = text.strip_prefix('{')?.split_once('}')?;
    Some((Kind::Directive(Directive::in_braces(inside)?), rest))
}
