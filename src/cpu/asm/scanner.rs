//! The words, numbers and quoted text of a source.

use super::error::{Fault, Place};
use crate::petscii;

/// CP/M and DOS editors end a file with this.
const END_OF_FILE: u8 = 0x1A;
const NO_BREAK_SPACE: &str = "\u{A0}";

/// A position in the source, which is always on a word or a sign, and never on a blank.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    source: &'a str,
    /// The place of the source's first byte.
    base: Place,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(source: &'a str, base: Place) -> Self {
        let mut scanner = Self {
            source,
            base,
            at: 0,
        };
        scanner.advance(0);
        scanner
    }

    pub(super) fn place(&self) -> Place {
        self.base + self.at
    }

    /// The same position, in a source that ends at `end`.
    pub(super) fn up_to(self, end: Self) -> Self {
        let source = &self.source[..end.at];
        Self { source, ..self }
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.rest().len()
    }

    fn rest(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.at..]
    }

    /// The end of the source reads as the end of a line.
    pub(super) fn peek(&self) -> u8 {
        self.peek_ahead(0)
    }

    pub(super) fn peek_ahead(&self, bytes: usize) -> u8 {
        *self
            .source
            .as_bytes()
            .get(self.at + bytes)
            .unwrap_or(&b'\n')
    }

    pub(super) fn advance(&mut self, bytes: usize) {
        self.at += bytes;
        loop {
            match self.peek() {
                b' ' | b'\t' | b'\x0C' => self.at += 1,
                0x80.. if self.rest().starts_with(NO_BREAK_SPACE.as_bytes()) => {
                    self.at += NO_BREAK_SPACE.len();
                }
                _ => return,
            }
        }
    }

    /// Passes `sign` if it comes next. A letter may be in either case.
    pub(super) fn accept(&mut self, sign: u8) -> bool {
        let found = self.peek().to_ascii_lowercase() == sign;
        if found {
            self.advance(1);
        }
        found
    }

    pub(super) fn expect(&mut self, sign: u8) -> Result<(), Fault> {
        if self.accept(sign) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{}`", char::from(sign))))
        }
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Fault {
        let found = match self.source[self.at..].chars().next() {
            Some(character) if !self.at_line_end() => format!("{character:?}"),
            _ => "the end of the line".into(),
        };
        Fault::new(self.place(), format!("expected {what}, found {found}"))
    }

    pub(super) fn at_line_start(&self) -> bool {
        matches!(
            self.source.as_bytes()[..self.at].last(),
            None | Some(b'\n' | b'\r')
        )
    }

    pub(super) fn at_line_end(&self) -> bool {
        matches!(self.peek(), b'\n' | b'\r' | b';' | END_OF_FILE)
    }

    pub(super) fn at_statement_end(&self) -> bool {
        self.at_line_end() || self.peek() == b':'
    }

    /// Passes the comment and the line's end. Says whether there is another line.
    pub(super) fn next_line(&mut self) -> bool {
        let end = self
            .rest()
            .iter()
            .position(|byte| matches!(byte, b'\n' | b'\r'));
        end.inspect(|length| self.advance(length + 1)).is_some()
    }

    /// Takes `prefix` bytes, and after them all that `belongs`.
    fn take(&mut self, prefix: usize, belongs: impl Fn(u8) -> bool) -> &'a str {
        let more = self.rest()[prefix..]
            .iter()
            .take_while(|&&byte| belongs(byte))
            .count();
        let text = &self.source[self.at..][..prefix + more];
        self.advance(text.len());
        text
    }

    /// A name, with the `@` of a local label or the `.` or `!` of a directive.
    pub(super) fn word(&mut self) -> Option<&'a str> {
        matches!(self.peek(), b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'@' | b'.' | b'!')
            .then(|| self.take(1, is_word_byte))
    }

    /// A run of `+` or of `-`.
    pub(super) fn anonymous_label(&mut self) -> Option<&'a str> {
        let sign = self.peek();
        matches!(sign, b'+' | b'-').then(|| self.take(1, |byte| byte == sign))
    }

    /// Whether an address follows that is written with more digits than the zero page needs.
    pub(super) fn at_long_address(&self) -> bool {
        self.peek() == b'$' && (1..=3).all(|offset| self.peek_ahead(offset).is_ascii_hexdigit())
    }

    pub(super) fn number(&mut self) -> Result<i64, Fault> {
        let place = self.place();
        let (prefix, radix, kind) = match self.rest() {
            [b'$', ..] => (1, 16, "hexadecimal"),
            [b'0', b'x' | b'X', ..] => (2, 16, "hexadecimal"),
            [b'%', ..] => (1, 2, "binary"),
            _ => (0, 10, "decimal"),
        };
        u32::from_str_radix(&self.take(prefix, is_word_byte)[prefix..], radix)
            .map(i64::from)
            .map_err(|_| {
                Fault::new(
                    place,
                    format!("this is not a {kind} number of up to 32 bits"),
                )
            })
    }

    pub(super) fn file_name(&mut self) -> Result<&'a str, Fault> {
        let quoted = self.source[self.at..].strip_prefix('"');
        let name = quoted.and_then(|rest| Some(&rest[..rest.find(['"', '\n', '\r'])?]));
        let name = name.filter(|name| self.peek_ahead(name.len() + 1) == b'"');
        let name = name.ok_or_else(|| self.expected("a file's name in quotes"))?;
        self.advance(name.len() + 2);
        Ok(name)
    }

    /// Quoted text, in PETSCII. A doubled quotation mark stands for one.
    pub(super) fn text(&mut self) -> Result<Vec<u8>, Fault> {
        let (start, quote) = (self.place(), char::from(self.peek()));
        let mut codes = Vec::new();
        let mut characters = self.source[self.at..].char_indices().skip(1).peekable();
        while let Some((offset, character)) = characters.next() {
            if matches!(character, '\n' | '\r') {
                break;
            }
            if character == quote && characters.next_if(|&(_, next)| next == quote).is_none() {
                self.advance(offset + 1);
                return Ok(codes);
            }
            codes.push(petscii::from_char(character).ok_or_else(|| {
                Fault::new(start + offset, format!("PETSCII has no {character:?}"))
            })?);
        }
        Err(Fault::new(start, "this quotation mark is never closed"))
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
