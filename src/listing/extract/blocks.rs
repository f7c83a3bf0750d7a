//! Deciding for each row whether it starts a line, continues one, or is no part of a listing.

use super::entry::Entry;
use super::head::{Head, place_of};
use super::page::{Page, indentation};
use super::{margin, mlx, prose};
use crate::basic::tokens::MAX_LINE_NUMBER;
use crate::listing::checksum::{Margin, Scheme, is_proofreader_code};
use crate::listing::notation::Style;
use crate::listing::syntax::Lexeme;
use crate::listing::text::Row;

/// A line goes on past at most this many rows of page furniture.
const LONGEST_INTERRUPTION: usize = 4;
/// A line of 80 keys seldom takes more rows than this after its second.
const MOST_ROWS_AHEAD: usize = 2;
/// Nothing more is joined to a line as long as this.
const LONGEST_TEXT: usize = 4096;

/// Lines with nothing else between them.
#[derive(Default)]
pub struct Block<'a> {
    /// The other rows since the block before.
    pub lead_in: Vec<&'a Row>,
    pub lines: Vec<Entry>,
    pub machine_code: Vec<Entry>,
    /// Ahoy!'s table of checksums, where it follows.
    pub table: Vec<(u32, String)>,
}

/// The last row that went into a line.
#[derive(Clone, Copy)]
struct Tail {
    index: usize,
    /// How far it reached, had it kept its indentation.
    reach: usize,
    /// The column of its line's text, and that of the line's number.
    text_column: usize,
    indentation: usize,
}

struct Grouper<'a> {
    page: &'a Page<'a>,
    blocks: Vec<Block<'a>>,
    skipped: Vec<&'a Row>,
    tail: Option<Tail>,
    /// The index of the next row that surely starts a line.
    next_head: usize,
    is_exact: bool,
}

/// Sorts the rows into blocks. With `is_exact`, indentation alone marks a continued line.
pub fn group<'a>(page: &'a Page<'a>, is_exact: bool) -> Vec<Block<'a>> {
    let mut grouper = Grouper {
        page,
        blocks: Vec::new(),
        skipped: Vec::new(),
        tail: None,
        next_head: 0,
        is_exact,
    };
    for (index, row) in page
        .rows
        .iter()
        .enumerate()
        .filter(|(_, row)| !row.text.is_empty())
    {
        while grouper.next_head <= index
            || page
                .heads
                .get(grouper.next_head)
                .is_some_and(Option::is_none)
        {
            grouper.next_head += 1;
        }
        let follows_machine_code = grouper
            .blocks
            .last()
            .is_some_and(|block| !block.machine_code.is_empty());
        if let Some(entry) = mlx::entry(row, follows_machine_code || is_exact) {
            grouper.tail = None;
            grouper.current_block().machine_code.push(entry);
        } else if is_exact {
            grouper.add_exactly(index, row);
        } else {
            grouper.add(index, row);
        }
    }
    grouper.blocks
}

impl<'a> Grouper<'a> {
    fn add_exactly(&mut self, index: usize, row: &'a Row) {
        match Head::with_code(&row.text).or_else(|| Head::as_typed(&row.text)) {
            _ if row.text.starts_with(' ') && self.tail.is_some() => self.continue_line(index),
            Some(head) => self.start_line(index, head),
            None => self.skipped.push(row),
        }
    }

    fn add(&mut self, index: usize, row: &'a Row) {
        if let Some(pairs) = self.table_row(index)
            && let Some(block) = self.blocks.last_mut()
        {
            self.tail = None;
            block.table.extend(pairs);
        } else if let Some(head) =
            self.page.heads[index].filter(|head| !self.is_false_start(index, head))
        {
            let likelier = (self.page.margin.is_some() && !self.fits(&head.entry(row)))
                .then(|| self.scanned_head(index));
            self.start_line(
                index,
                likelier
                    .flatten()
                    .filter(|other| self.fits(&other.entry(row)))
                    .unwrap_or(head),
            );
        } else if self.is_completed_by(index) {
            self.continue_line(index);
        } else if let Some(head) = self.doubtful_head(index) {
            self.start_line(index, head);
        } else if self.is_continued_by(index) {
            self.continue_line(index);
        } else if self.blocks.is_empty()
            || !prose::is_comment(&row.text)
            || prose::is_caption(&row.text)
        {
            self.skipped.push(row);
        }
    }

    fn current_block(&mut self) -> &mut Block<'a> {
        if self.blocks.is_empty() || !self.skipped.is_empty() {
            self.blocks.push(Block {
                lead_in: std::mem::take(&mut self.skipped),
                ..Block::default()
            });
        }
        let last = self.blocks.len() - 1;
        &mut self.blocks[last]
    }

    fn start_line(&mut self, index: usize, head: Head) {
        let row = &self.page.rows[index];
        let entry = head.entry(row);
        let text_column = entry.place(0).column - 1;
        self.tail = Some(Tail {
            index,
            reach: row.text.chars().count(),
            text_column,
            indentation: indentation(&row.text),
        });
        self.current_block().lines.push(entry);
    }

    fn continue_line(&mut self, index: usize) {
        let (Some(tail), Some(joined)) = (self.tail, self.joined(index)) else {
            return;
        };
        let text = &self.page.rows[index].text;
        let lost_indentation = if indentation(text) > tail.indentation {
            0
        } else {
            tail.text_column
        };
        self.tail = Some(Tail {
            index,
            reach: text.chars().count() + lost_indentation,
            ..tail
        });
        if let Some(line) = self
            .blocks
            .last_mut()
            .and_then(|block| block.lines.last_mut())
        {
            *line = joined;
        }
    }

    fn last_line(&self) -> Option<&Entry> {
        self.blocks.last()?.lines.last()
    }

    /// The last line, if a row could still be added to it.
    fn open_line(&self) -> Option<&Entry> {
        let is_near = self.tail.is_some() && self.skipped.len() <= LONGEST_INTERRUPTION;
        self.last_line()
            .filter(|line| is_near && line.text.len() < LONGEST_TEXT)
    }

    fn joined(&self, index: usize) -> Option<Entry> {
        let row = &self.page.rows[index];
        let mut line = self.open_line()?.clone();
        let mut text = row.text.trim_start();
        if self.has_cut_mark() {
            line.text.pop();
            text = text.strip_prefix('~').unwrap_or(text);
        }
        line.append(text, place_of(text, row));
        Some(line)
    }

    /// Early issues of COMPUTE! end a cut row with `~`, which is petcat's π.
    fn has_cut_mark(&self) -> bool {
        !self.is_exact
            && self.page.has_upper_case_text
            && self
                .open_line()
                .is_some_and(|line| line.text.ends_with('~'))
    }

    /// Whether the last row reached the column's edge, or too near it for what this one starts with.
    fn follows_full_row(&self, index: usize) -> bool {
        let text = self.page.rows[index].text.trim_start();
        let unbroken = if text.starts_with(['{', '[', '(']) {
            text.find(['}', ']', ')']).unwrap_or(0)
        } else {
            0
        };
        let slack = if self.page.margin.is_some() { 5 } else { 1 };
        self.tail
            .zip(self.page.width)
            .is_some_and(|(tail, width)| tail.reach + unbroken + slack >= width)
    }

    fn is_indented(&self, index: usize) -> bool {
        self.tail
            .is_some_and(|tail| indentation(&self.page.rows[index].text) > tail.indentation + 1)
    }

    /// Whether a line's number lies between those of its neighbours.
    fn fits(&self, entry: &Entry) -> bool {
        let next = self.page.heads.get(self.next_head).copied().flatten();
        let next = next.and_then(|head| head.digits.parse::<u32>().ok());
        let previous = self.last_line().and_then(Entry::number);
        let next = next.filter(|&next| previous.is_none_or(|previous| previous < next));
        entry.number().is_some_and(|number| {
            number <= MAX_LINE_NUMBER.into()
                && previous.is_none_or(|previous| previous < number)
                && next.is_none_or(|next| number < next)
        })
    }

    /// Whether the last line has reached its checksum, where that can be told.
    fn is_closed(&self) -> Option<bool> {
        let line = self.open_line()?;
        Some(match self.page.margin? {
            Margin::LettersBefore => line.verifies(Scheme::Proofreader, Style::Compute),
            margin => margin::split(&line.text, margin)
                .is_some_and(|suffix| suffix.is_unmistakable || margin != Margin::LettersAfter),
        })
    }

    /// Whether joining this row, and perhaps the next few, makes the checksum hold.
    fn is_completed_by(&self, index: usize) -> bool {
        let has_codes = self.page.margin == Some(Margin::LettersBefore);
        let Some(mut line) = has_codes.then(|| self.joined(index)).flatten() else {
            return false;
        };
        let holds = |line: &Entry| {
            line.verifies(Scheme::Proofreader, Style::Compute) && prose::parses(&line.text)
        };
        let holds_now = holds(&line);
        let later = self.page.rows[index + 1..self.next_head.min(self.page.rows.len())].iter();
        let mut later = later
            .filter(|row| !row.text.is_empty())
            .take(MOST_ROWS_AHEAD);
        let holds_later = |row: &Row| {
            line.append(row.text.trim_start(), row.start());
            holds(&line)
        };
        let is_head = |head: &Head| {
            head.is_spaced
                && head.digits.contains(|c: char| c.is_ascii_digit())
                && prose::opens_statement(head.text)
        };
        (holds_now || self.follows_full_row(index) && later.any(holds_later))
            && !Head::as_scanned(&self.page.rows[index].text, true)
                .iter()
                .any(is_head)
    }

    /// A wrapped row can start like a line, as `PRINT "I HAVE` / `2 NEW GAMES"` does.
    fn is_false_start(&self, index: usize, head: &Head) -> bool {
        let is_out_of_place = || {
            !self.fits(&head.entry(&self.page.rows[index]))
                || self.page.margin.is_some() && self.is_indented(index)
        };
        let is_wanted = || {
            self.is_indented(index)
                || self.is_closed() == Some(false)
                || self
                    .open_line()
                    .is_some_and(|line| !self.page.is_bare && prose::is_unfinished(&line.text))
        };
        head.code.is_none()
            && self.skipped.is_empty()
            && self.follows_full_row(index)
            && is_out_of_place()
            && is_wanted()
    }

    fn table_row(&self, index: usize) -> Option<Vec<(u32, String)>> {
        let is_in_table = self
            .blocks
            .last()
            .is_some_and(|block| !block.table.is_empty());
        let pairs = margin::table_row(&self.page.rows[index].text, is_in_table)?;
        let starts_table = self
            .page
            .next_filled(index)
            .is_some_and(|next| margin::table_row(&self.page.rows[next].text, true).is_some());
        (self.page.margin.is_none() && (is_in_table || starts_table || pairs.len() > 1))
            .then_some(pairs)
    }

    fn doubtful_head(&self, index: usize) -> Option<Head<'a>> {
        let touches_listing = self.skipped.is_empty() && self.tail.is_some()
            || self.page.next_filled(index) == Some(self.next_head);
        let text = &self.page.rows[index].text;
        if self.page.margin.is_some() {
            let is_near = touches_listing
                || self.open_line().is_some()
                || self.next_head < (index + 2 * LONGEST_INTERRUPTION).min(self.page.rows.len());
            return self
                .scanned_head(index)
                .filter(|_| is_near && !prose::is_furniture(text));
        }
        Head::as_typed(text).filter(|head| self.is_typed_line(index, head, touches_listing))
    }

    /// Without checksums a row that starts with a number is a line, right or wrong, unless it
    /// is evidently something else.
    fn is_typed_line(&self, index: usize, head: &Head, touches_listing: bool) -> bool {
        let entry = head.entry(&self.page.rows[index]);
        let fits = self.fits(&entry);
        let is_cut_off =
            self.skipped.is_empty() && self.follows_full_row(index) && !(fits && head.is_spaced);
        if is_cut_off || self.is_indented(index) && !fits && !head.is_spaced && !self.page.is_bare {
            return false;
        }
        if head.text.is_empty() {
            let is_known = |block: &Block| {
                block
                    .lines
                    .iter()
                    .rev()
                    .take(LONGEST_TEXT)
                    .any(|line| line.number() == entry.number())
            };
            let is_next_row = self.tail.is_some_and(|tail| tail.index + 1 == index);
            return self.page.is_bare || is_next_row && self.blocks.last().is_some_and(is_known);
        }
        let is_stray = !touches_listing && !self.page.is_bare;
        if prose::parses(head.text) {
            return !is_stray
                || prose::has_punctuation_of_code(head.text) && !head.text.ends_with('.');
        }
        let is_foreign = self.page.has_upper_case_code
            && prose::has_lower_case_words(head.text, false)
            && !head.text.contains('"');
        let is_title = self.tail.is_none() && !fits && self.next_head < self.page.rows.len();
        let is_inside = self.tail.is_some()
            && self.skipped.is_empty()
            && self.page.next_filled(index) == Some(self.next_head);
        let is_sentence =
            prose::is_wordy(head.text, false) && !(fits && (is_inside || self.page.is_bare));
        let is_plausible = fits || self.page.is_bare || prose::has_punctuation_of_code(head.text);
        is_plausible
            && !(is_stray
                || is_foreign
                || is_title
                || is_sentence
                || prose::is_furniture(&self.page.rows[index].text))
    }

    /// The best reading of a row as a damaged start of a line, if the evidence is enough.
    fn scanned_head(&self, index: usize) -> Option<Head<'a>> {
        const ENOUGH: i32 = 6;
        let row = &self.page.rows[index];
        let has_code = self.page.margin == Some(Margin::LettersBefore);
        let heads = Head::as_scanned(&row.text, has_code);
        let is_closed = self.is_closed().unwrap_or(true);
        let evidence = |head: &Head| {
            let entry = head.entry(row);
            let signs = [
                (3, prose::opens_statement(head.text)),
                (2, self.fits(&entry)),
                (1, entry.number().is_some_and(|number| number % 10 == 0)),
                (1, head.is_spaced),
                (
                    2,
                    head.code
                        .is_some_and(|code| is_proofreader_code(code.as_bytes())),
                ),
                (-1, has_code && head.code.is_none()),
                (-1, entry.number().is_none()),
                (3, is_closed || !self.follows_full_row(index)),
                (-3, self.is_indented(index) && !is_closed),
                (
                    -2,
                    !prose::has_punctuation_of_code(head.text) && !prose::parses(head.text),
                ),
                (
                    -9,
                    self.page.is_prose(head.text, false) && !head.text.contains(['"', '=']),
                ),
            ];
            signs
                .iter()
                .map(|&(weight, holds)| weight * i32::from(holds))
                .sum::<i32>()
        };
        let (score, head) = heads
            .into_iter()
            .rev()
            .map(|head| (evidence(&head), head))
            .max_by_key(|found| found.0)?;
        (score >= ENOUGH).then_some(head)
    }

    fn is_continued_by(&self, index: usize) -> bool {
        let (Some(line), Some(joined), Some(tail)) =
            (self.open_line(), self.joined(index), self.tail)
        else {
            return false;
        };
        let text = self.page.rows[index].text.trim_start();
        let lexeme = prose::last_lexeme(&line.text);
        let is_free = !lexeme.is_code() || matches!(lexeme, Lexeme::Unknown { .. });
        let is_full = self.follows_full_row(index);
        let is_next = self.skipped.is_empty();
        let is_overlong = self.page.width.is_some_and(|width| text.len() > 2 * width);
        let is_prose = self.page.is_prose(text, is_free)
            && (is_free || !text.contains(['"', '=']) || !is_full);
        let is_comment = prose::is_comment(&self.page.rows[index].text) && !is_full;
        if is_overlong || is_comment || is_prose && !(is_full && is_next && self.is_indented(index))
        {
            return false;
        }
        let is_unfinished = prose::is_unfinished(&line.text);
        if prose::is_furniture(text)
            && !(is_full
                && is_next
                && (self.is_indented(index) || is_unfinished && text.len() <= "READY".len()))
        {
            return false;
        }
        let is_code = prose::has_punctuation_of_code(text);
        let reads_on = is_unfinished || prose::parses(&joined.text);
        match self.is_closed() {
            Some(true) => {
                self.page.margin == Some(Margin::LettersBefore)
                    && is_full
                    && is_next
                    && is_code
                    && reads_on
            }
            Some(false) if is_next => {
                is_full || is_code || is_unfinished || self.is_indented(index)
            }
            Some(false) => is_full && (is_code || is_unfinished),
            None if is_next
                && (self.has_cut_mark() || text.starts_with(':') || text.starts_with("{SPACE")) =>
            {
                true
            }
            None if self.is_indented(index) => {
                is_full || is_next && reads_on && (is_code || is_unfinished)
            }
            None => {
                is_full
                    && (is_unfinished
                        || tail.index + 1 == index && reads_on
                        || is_next && is_code && reads_on)
            }
        }
    }
}
