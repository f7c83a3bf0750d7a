//! The statements of one row: where they end, and which labels they name.

use crate::basic::tokens::token;
use crate::listing::notation::{Region, Style, expand, keyword_at};
use crate::listing::syntax;

/// The bound keeps a row of keywords with nothing between them quick to read.
const LONGEST_WORD: usize = 80;

/// How a label is named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mention {
    /// After `GOTO` and its like, where nothing else could stand.
    Jump,
    /// After `THEN`, where it may be a statement instead.
    Then,
    /// C64List's `{:name}`, anywhere.
    Braced,
}

#[derive(Clone, Copy)]
pub struct Reference<'a> {
    /// Where it starts in the statements, and how it is written there.
    pub at: usize,
    pub written: &'a str,
    pub name: &'a str,
    pub mention: Mention,
}

#[derive(Default)]
pub struct Statements<'a> {
    /// Without the comment after them.
    pub text: &'a str,
    pub references: Vec<Reference<'a>>,
    /// The line numbers that they jump to.
    pub targets: Vec<&'a str>,
    /// The first thing that only the tool itself can build, and what that is.
    pub unsupported: Option<(&'a str, &'static str)>,
}

impl<'a> Statements<'a> {
    pub fn read(text: &'a str) -> Self {
        let mut statements = Self {
            text,
            ..Self::default()
        };
        let (mut at, mut region) = (0, Region::Code);
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            let keyword = keyword_at(rest).filter(|_| region == Region::Code);
            at += match (first, keyword) {
                (_, Some((token::REM, _))) => break,
                (_, Some((token::DATA, length))) => {
                    region = Region::Data;
                    length
                }
                (_, Some((keyword, length))) => statements.read_jump(keyword, at + length) - at,
                ('"', _) => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
                ('{', _) => statements.read_braces(at),
                (':', _) => {
                    region = Region::Code;
                    1
                }
                ('\'', _) if region == Region::Code && !is_raw_string(&text[..at], rest) => {
                    statements.text = text[..at].trim_end();
                    break;
                }
                ('\'' | '@', _) if region == Region::Code => {
                    let what = match first {
                        '@' => "a variable's alias",
                        _ => "a string in single quotes",
                    };
                    statements.unsupported.get_or_insert((rest, what));
                    1
                }
                _ => first.len_utf8(),
            };
        }
        statements
    }

    /// Returns the length of what it has read.
    fn read_braces(&mut self, at: usize) -> usize {
        let rest = &self.text[at..];
        let Some((name, after)) = braced_label(rest) else {
            // The name of a key may hold a keyword or a colon.
            let end = rest[1..].find(['{', '}', '"']);
            return end.map_or(1, |end| end + 1);
        };
        let written = &rest[..rest.len() - after.len()];
        self.references.push(Reference {
            at,
            written,
            name,
            mention: Mention::Braced,
        });
        written.len()
    }

    /// Reads the targets after a keyword that ends at `at`, if it takes any. Returns their end.
    fn read_jump(&mut self, keyword: u8, mut at: usize) -> usize {
        let text = self.text;
        let after_spaces = |at: usize| text.len() - text[at..].trim_start().len();
        let (mention, separator) = match (keyword, keyword_at(&text[after_spaces(at)..])) {
            (token::GO, Some((token::TO, length))) => {
                at = after_spaces(at) + length;
                (Mention::Jump, ',')
            }
            (token::GOTO | token::GOSUB | token::RUN, _) => (Mention::Jump, ','),
            (token::LIST, _) => (Mention::Jump, '-'),
            (token::THEN, _) => (Mention::Then, ':'),
            _ => return at,
        };
        loop {
            let start = after_spaces(at);
            let (word, after) = split_word(&text[start..]);
            let next = after.trim_start().chars().next();
            if next.is_some_and(|next| ![separator, ':', '\''].contains(&next)) {
                return at;
            }
            if word.starts_with(|c: char| c.is_ascii_digit()) {
                self.targets.push(word);
            } else if mention == Mention::Then && has_jump(word) {
                return at;
            } else if !word.is_empty() {
                self.references.push(Reference {
                    at: start,
                    written: word,
                    name: word,
                    mention,
                });
            }
            at = start + word.len();
            if next != Some(separator) || mention == Mention::Then {
                return at;
            }
            at = after_spaces(at) + 1;
        }
    }

    /// The text with each reference replaced by what `target` gives for it, if anything.
    pub fn with_targets<E>(
        &self,
        mut target: impl FnMut(&Reference<'a>) -> Result<Option<u16>, E>,
    ) -> Result<String, E> {
        let (mut text, mut copied) = (String::new(), 0);
        for reference in &self.references {
            if let Some(number) = target(reference)? {
                text += &self.text[copied..reference.at];
                text += &number.to_string();
                copied = reference.at + reference.written.len();
            }
        }
        Ok(text + &self.text[copied..])
    }

    /// Whether BASIC would accept them, once their labels are numbers.
    pub fn are_basic(&self) -> bool {
        self.with_targets(|_| Ok::<_, ()>(Some(0)))
            .is_ok_and(|text| is_basic(&text))
    }
}

/// Whether BASIC would accept the text, with its capitals as letters or as in petcat's `pO`.
pub fn is_basic(text: &str) -> bool {
    [Style::Plain, Style::Petcat].iter().any(|&style| {
        let stored = expand(text, style).stored();
        !stored.is_empty() && syntax::first_fault(&stored).is_none()
    })
}

/// VS64 has `PRINT 'Hello'`, whereas in C64List an apostrophe starts a comment.
fn is_raw_string(before: &str, rest: &str) -> bool {
    let after = rest[1..]
        .split_once('\'')
        .map(|(_, after)| after.trim_start());
    let is_closed =
        after.is_some_and(|after| after.is_empty() || after.starts_with([':', ';', ',', '+', ')']));
    is_closed && !before.trim_end().ends_with(':')
}

/// Whether a word is statements run together that jump, as in `GOSUBLABEL10`.
pub fn has_jump(word: &str) -> bool {
    let word = word.to_ascii_uppercase();
    ["GOTO", "GOSUB"].iter().any(|jump| word.starts_with(jump))
}

/// The name or number that `text` starts with, and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let word = text.bytes().take(LONGEST_WORD).take_while(is_in_word);
    text.split_at(word.count())
}

/// The name in the `{:name}` that `text` starts with, and the rest.
pub fn braced_label(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('{')?.trim_start().strip_prefix(':')?;
    let after = inside.trim_start_matches(|c: char| c.is_alphanumeric() || "_.- ".contains(c));
    let name = inside[..inside.len() - after.len()].trim();
    Some((name, after.strip_prefix('}')?)).filter(|_| !name.is_empty())
}
