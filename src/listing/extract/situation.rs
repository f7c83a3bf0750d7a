//! A row among its neighbours: all that the rules go by.

use std::cell::OnceCell;

use super::entry::Entry;
use super::facts::{Facts, Setting};
use super::head::{Head, is_numeral};
use super::{margin, prose, run_on, stack, statement};
use crate::basic::tokens::MAX_LINE_NUMBER;
use crate::listing::checksum::{Margin, is_code_before};
use crate::listing::notation::Style;
use crate::listing::syntax::Lexeme;

/// A line goes on past at most this many rows of page furniture.
pub const LONGEST_INTERRUPTION: usize = 4;
/// Nothing more is joined to a line as long as this.
const LONGEST_TEXT: usize = 4096;

/// The last line, and the last row that went into it.
#[derive(Clone, Copy)]
pub struct Tail {
    pub row: usize,
    /// How far the row reached, had it kept its indentation.
    pub reach: usize,
    /// The column of the line's text, and that of its number.
    pub text_column: usize,
    pub indentation: usize,
}

/// How a row would go on with the line before it.
#[derive(Default)]
pub struct Sequel {
    /// Whether the line has reached its checksum, where that can be told.
    pub is_closed: Option<bool>,
    pub is_unfinished: bool,
    /// Whether the row would finish it, or leave it sound.
    pub reads_on: bool,
    /// Whether the row is words for the reader, given where in the line it would start.
    pub is_prose: bool,
}

/// A reading of a row as the start of a line, and the signs that it is one.
#[derive(Clone, Copy)]
pub struct Doubtful<'a> {
    pub head: Head<'a>,
    pub opens: bool,
    pub fits: bool,
    pub has_code: bool,
}

impl Doubtful<'_> {
    pub fn signs(&self) -> usize {
        let signs = [self.opens, self.fits, self.has_code, self.head.is_spaced];
        signs.into_iter().filter(|&sign| sign).count()
    }
}

pub struct Situation<'a, 'b> {
    pub facts: &'b Facts<'a>,
    pub setting: Setting,
    /// The rows after it, up to the next that surely starts a line.
    pub ahead: &'b [Facts<'a>],
    pub next_head: Option<&'b Facts<'a>>,
    /// The lines of the block so far.
    pub lines: &'b [Entry],
    pub tail: Option<Tail>,
    /// The rows since the last line that were no part of it.
    pub skipped: &'b [&'b Facts<'a>],
    pub sequel: OnceCell<Sequel>,
    pub doubtful: OnceCell<Option<Doubtful<'a>>>,
}

impl<'a> Situation<'a, '_> {
    pub fn text(&self) -> &'a str {
        self.facts.text()
    }

    pub fn is_code(&self) -> bool {
        statement::has_punctuation_of_code(self.text())
    }

    /// The last line, if a row could still be added to it.
    pub fn open_line(&self) -> Option<&Entry> {
        let is_near = self.tail.is_some() && self.skipped.len() <= LONGEST_INTERRUPTION;
        (self.lines.last()).filter(|line| is_near && line.text.len() < LONGEST_TEXT)
    }

    /// Whether only blank rows part it from the last line.
    pub fn is_next(&self) -> bool {
        self.tail.is_some() && self.skipped.is_empty()
    }

    /// Whether not even those do.
    pub fn is_directly_next(&self) -> bool {
        self.tail
            .is_some_and(|tail| tail.row + 1 == self.facts.row.number)
    }

    pub fn touches_listing(&self) -> bool {
        self.is_next() || self.ahead.is_empty() && self.next_head.is_some()
    }

    pub fn is_near_listing(&self) -> bool {
        self.open_line().is_some()
            || self.ahead.len() <= LONGEST_INTERRUPTION && self.next_head.is_some()
    }

    /// Whether it lies between two lines that follow each other, with little else there.
    pub fn is_enclosed(&self) -> bool {
        let is_aside = |facts: &Facts| facts.is_furniture || facts.text().parse::<u16>().is_ok();
        let others = self
            .ahead
            .iter()
            .take(2 * LONGEST_INTERRUPTION)
            .filter(|facts| !is_aside(facts));
        self.open_line().is_some()
            && self.next_head.and_then(Facts::number) > self.lines.first().and_then(Entry::number)
            && self.skipped.iter().all(|facts| is_aside(facts))
            && others.count() <= 2
            && self.ahead.len() <= 2 * LONGEST_INTERRUPTION
    }

    /// Whether the last row reached the column's edge, or too near it for what this one starts with.
    pub fn follows_full_row(&self) -> bool {
        /// A scanner drops spaces, and a checksum leaves the margin ragged.
        const SLACK: usize = 5;
        let text = self.text();
        let item = text
            .find(['}', ']', ')'])
            .filter(|_| text.starts_with(['{', '[', '(']));
        let slack = if self.setting.margin.is_some() {
            SLACK
        } else {
            1
        };
        (self.tail.zip(self.setting.width))
            .is_some_and(|(tail, width)| tail.reach + item.unwrap_or(0) + slack >= width)
    }

    /// Whether the last line has its checksum, or stopped short of the column's edge.
    pub fn follows_whole_line(&self) -> bool {
        self.sequel().is_closed == Some(true) || !self.follows_full_row()
    }

    pub fn is_indented(&self) -> bool {
        self.tail
            .is_some_and(|tail| self.facts.indentation() > tail.indentation + 1)
    }

    /// Early issues of COMPUTE! end a cut row with `~`, which is petcat's π.
    pub fn follows_cut_mark(&self) -> bool {
        self.setting.has_upper_case_text
            && self
                .open_line()
                .is_some_and(|line| line.text.ends_with('~'))
    }

    /// Whether the last line is numbers that still lack their texts, or may do.
    pub fn follows_stack(&self) -> bool {
        const ROWS_PER_NUMBER: usize = 4;
        self.open_line()
            .is_some_and(|line| match stack::numbers(&line.text).len() {
                0 => line.text.is_empty() && !self.setting.is_bare,
                numbers => line.rows.len() <= ROWS_PER_NUMBER * (numbers + 1),
            })
    }

    /// Whether a number lies between those of its neighbours.
    pub fn fits(&self, head: &Head) -> bool {
        let previous = self.lines.last().and_then(Entry::number);
        let next = self.next_head.and_then(Facts::number);
        // A new program's first line follows the last of another.
        let starts_over = previous >= next && next.is_some();
        let previous = previous.filter(|_| !starts_over || self.is_next());
        let next = next.filter(|&next| previous < Some(next));
        head.number().is_some_and(|number| {
            number <= MAX_LINE_NUMBER.into()
                && previous < Some(number)
                && next.is_none_or(|next| number < next)
        })
    }

    /// The last line with this row added.
    pub fn joined(&self) -> Option<Entry> {
        let (mut line, mut text) = (self.open_line()?.clone(), self.text());
        if self.follows_cut_mark() {
            let end = line.text.len();
            line.replace(end - 1..end, "");
            text = text.strip_prefix('~').unwrap_or(text);
        }
        if self.follows_stack() && !line.text.is_empty() && line.text.split(' ').all(is_numeral) {
            line.text.push(' ');
        }
        line.append(text, self.facts.row.place_of(text));
        Some(line)
    }

    pub fn sequel(&self) -> &Sequel {
        self.sequel
            .get_or_init(|| self.work_out_sequel().unwrap_or_default())
    }

    fn work_out_sequel(&self) -> Option<Sequel> {
        let (line, joined, text) = (self.open_line()?, self.joined()?, self.text());
        let start = run_on::last_text(&line.text);
        let lexeme = statement::last_lexeme(&line.text[start..]);
        let is_free = !lexeme.is_code() || matches!(lexeme, Lexeme::Unknown { .. });
        let is_unfinished = statement::is_unfinished(&line.text[start..]);
        let first = &text[..run_on::first_start(text)];
        let may_be_code = !is_free && self.follows_full_row() && text.contains(['"', '=']);
        Some(Sequel {
            is_closed: self.is_closed(line),
            is_unfinished,
            reads_on: is_unfinished
                || statement::parses(joined.text.get(start..).unwrap_or_default()),
            is_prose: self.setting.is_prose(first, is_free) && !may_be_code,
        })
    }

    fn is_closed(&self, line: &Entry) -> Option<bool> {
        Some(match self.setting.margin? {
            Margin::LettersBefore => line.verifies(self.setting.scheme?, Style::Compute),
            margin => margin::split(&line.text, margin)
                .is_some_and(|suffix| suffix.is_unmistakable || margin != Margin::LettersAfter),
        })
    }

    /// Every reading as the start of a line that allows for a scanner's mistakes.
    pub fn scanned_heads(&self) -> impl DoubleEndedIterator<Item = Doubtful<'a>> {
        let has_codes = self.setting.margin == Some(Margin::LettersBefore);
        let heads = Head::as_scanned(&self.facts.row.text, has_codes).into_iter();
        heads.map(|head| Doubtful {
            head,
            opens: statement::opens(head.text),
            fits: self.fits(&head),
            has_code: head.code.is_some_and(is_code_before),
        })
    }

    /// The best of those.
    pub fn doubtful(&self) -> Option<Doubtful<'a>> {
        let rank = |reading: &Doubtful| {
            let number = reading.head.number();
            let is_round = number.is_some_and(|number| number.is_multiple_of(10));
            (
                reading.signs(),
                reading.opens,
                number.is_some(),
                reading.head.code.is_some(),
                is_round,
            )
        };
        *self
            .doubtful
            .get_or_init(|| self.scanned_heads().rev().max_by_key(rank))
    }

    /// Whether the text after a number is a sentence.
    pub fn is_sentence(&self, head: &Head) -> bool {
        let text = &head.text[..run_on::first_start(head.text)];
        match self.setting.is_bare {
            true => prose::is_wordy(text, false) && !statement::parses(text),
            false => self.setting.is_prose(text, false) && !text.contains(['"', '=']),
        }
    }
}
