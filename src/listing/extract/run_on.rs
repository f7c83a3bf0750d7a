//! Lines that a scanner has run together: `10 REM CUPS 20 C=4`.

use std::ops::Range;

use super::entry::Entry;
use super::head::{is_evident_numeral, is_numeral};
use super::statement::{self, words};
use super::{margin, prose, stack};
use crate::listing::characters::number_like;
use crate::listing::checksum::{Margin, is_code_before};
use crate::listing::syntax::Lexeme;

/// No printed line is longer, and time grows with the square of this.
const LONGEST_LINE: usize = 300;

/// What may be the start of a line within a text.
#[derive(Clone, Debug)]
struct Start {
    code: Option<Range<usize>>,
    digits: Range<usize>,
    text: usize,
}

impl Start {
    fn offset(&self) -> usize {
        self.code.as_ref().unwrap_or(&self.digits).start
    }
}

/// Each number after the first word that a statement follows.
fn starts(text: &str) -> impl Iterator<Item = Start> {
    let mut words = words(text).skip(1).peekable();
    let pairs = std::iter::from_fn(move || Some((words.next()?, words.peek()?.clone())));
    let is_start = |(digits, next): &(Range<usize>, Range<usize>)| {
        let word = &text[digits.clone()];
        word.len() > 1 && is_numeral(word) && statement::opens(&text[next.start..])
    };
    pairs.filter(is_start).map(|(digits, next)| Start {
        code: None,
        digits,
        text: next.start,
    })
}

fn plain_starts(text: &str) -> impl Iterator<Item = Start> {
    let is_plain = |start: &Start| {
        let is_operand = text[..start.offset()]
            .trim_end()
            .ends_with(['=', '+', '-', ',']);
        let digits = &text[start.digits.clone()];
        is_evident_numeral(digits) && !is_operand
    };
    starts(text).filter(is_plain)
}

/// Where a second line seems to start in `text`, or else its end.
pub fn first_start(text: &str) -> usize {
    plain_starts(text)
        .next()
        .map_or(text.len(), |start| start.offset())
}

/// Where the last line in `text` seems to start.
pub fn last_start(text: &str) -> usize {
    // A row's own number may follow its checksum.
    let own = words(text)
        .nth(1)
        .filter(|_| text.split_whitespace().next().is_some_and(is_code_before));
    let last = plain_starts(text).last().map(|start| start.offset());
    last.filter(|&at| own.is_none_or(|own| own.start < at))
        .unwrap_or(0)
}

/// Where the text of that line starts.
pub fn last_text(text: &str) -> usize {
    plain_starts(text).last().map_or(0, |start| start.text)
}

/// The number of the last line that seems to be in an entry.
pub fn last_number(entry: &Entry) -> u32 {
    let last = plain_starts(&entry.text).last();
    let number = last.and_then(|start| number_like(&entry.text[start.digits]));
    number.max(entry.number()).unwrap_or(0)
}

/// A possible start, with what speaks for it and against it.
struct Case<'a> {
    /// The text of the line that would end there, and of the one that would start.
    before: &'a str,
    after: &'a str,
    is_in_order: bool,
    /// Whether the number is as long as the one before.
    is_alike: bool,
}

impl Case<'_> {
    /// `whole` is the text from the start of the line that would end here.
    fn holds(&self, whole: &str) -> bool {
        let is_sound = || statement::parses(whole) && whole.matches('"').count().is_multiple_of(2);
        match statement::last_lexeme(self.before) {
            _ if self.is_words() => false,
            Lexeme::Remark { .. } | Lexeme::Data { .. } => {
                self.is_in_order || self.is_plainly_a_line()
            }
            // A program may print a line, to have it entered.
            lexeme if lexeme.is_quoted() => self.is_in_order && !is_sound(),
            Lexeme::Other if is_sound() && statement::is_unfinished(self.before) => false,
            _ if self.awaits_operand() => false,
            _ => self.is_in_order || self.is_alike,
        }
    }

    /// `FOR DETAILS`.
    fn is_words(&self) -> bool {
        let is_bare = self.after.contains(' ')
            && self
                .after
                .chars()
                .all(|c| c.is_ascii_alphabetic() || " .!?".contains(c));
        (is_bare || prose::is_wordy(self.after, false)) && !statement::parses(self.after)
    }

    /// Even with its number misread, and in a remark.
    fn is_plainly_a_line(&self) -> bool {
        self.is_alike
            && self.before.contains(' ')
            && self.after.contains(['=', '"'])
            && !self.after.contains(' ')
    }

    /// `IF A = 20 GOTO 50`.
    fn awaits_operand(&self) -> bool {
        let before = self.before.to_ascii_uppercase();
        let operators = ["=", "<", "+", "-", "/", "(", " ON", " OR", " AND", "THEN"];
        let is_jump = self.after.starts_with(['G', 'g']);
        is_jump && operators.iter().any(|operator| before.ends_with(operator))
    }
}

/// The starts of further lines in an entry that a line numbered `next` follows.
fn further(entry: &Entry, next: Option<u32>, margin: Option<Margin>) -> Vec<Start> {
    /// With no line after it to go by, a number is no further on than this.
    const LONGEST_STEP: u32 = 1000;
    let text = entry.text.as_str();
    let mut candidates = starts(text).peekable();
    let (mut found, mut line_start, mut last) = (Vec::new(), 0, entry.number().unwrap_or(0));
    let mut length = entry.digits.len();
    while let Some(mut start) = candidates.next() {
        if start.digits.start <= line_start {
            continue;
        }
        if start.digits.start - line_start > LONGEST_LINE {
            break;
        }
        let digits = &text[start.digits.clone()];
        let number = number_like(digits).unwrap_or_default();
        start.code = words(&text[line_start..start.digits.start])
            .last()
            .map(|word| line_start + word.start..line_start + word.end)
            .filter(|word| {
                margin == Some(Margin::LettersBefore)
                    && word.start > line_start
                    && is_code_before(&text[word.clone()])
            });
        let limit = next
            .filter(|&next| next > last)
            .unwrap_or(last.saturating_add(LONGEST_STEP));
        let end = candidates
            .peek()
            .map_or(text.len(), |later| later.digits.start.max(start.text));
        let before = text[line_start..start.offset()].trim_end();
        let case = Case {
            before: margin
                .and_then(|margin| margin::split(before, margin))
                .map_or(before, |suffix| suffix.text),
            after: text[start.text..end].trim_end(),
            is_in_order: last < number && number < limit,
            is_alike: digits.len() == length && digits.contains(|c: char| c.is_ascii_digit()),
        };
        if case.holds(&text[line_start..text.floor_char_boundary(line_start + LONGEST_LINE)]) {
            last = if case.is_in_order { number } else { last };
            (line_start, length) = (start.text, digits.len());
            found.push(start);
        }
    }
    found
}

/// The lines that an entry holds, if they are several. `next` is the number of the line after it,
/// and `margin` is where checksums stand.
pub fn split(entry: &Entry, next: Option<u32>, margin: Option<Margin>) -> Option<Vec<Entry>> {
    if let Some(lines) = stack::dealt(entry) {
        return Some(lines);
    }
    let (text, starts) = (entry.text.as_str(), further(entry, next, margin));
    let end_of = |index: usize| starts.get(index).map_or(text.len(), Start::offset);
    let span = |start: usize, end: usize| start..start + text[start..end].trim_end().len();
    starts.first()?;
    let mut lines = vec![entry.part(None, &entry.digits, span(0, end_of(0)))];
    lines.extend(starts.iter().enumerate().map(|(index, start)| {
        let code = start.code.clone().map(|code| &text[code]);
        entry.part(
            code,
            &text[start.digits.clone()],
            span(start.text, end_of(index + 1)),
        )
    }));
    let last = starts.len();
    match margin {
        Some(Margin::LettersBefore) | None => lines[0].code.clone_from(&entry.code),
        Some(margin) => {
            margin::part_each(&mut lines[..last], margin);
            lines[last].code.clone_from(&entry.code);
        }
    }
    Some(lines)
}
