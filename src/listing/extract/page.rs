//! What a first look over all rows tells: which surely start lines, and how lines are set.

use super::head::Head;
use super::{margin, prose};
use crate::listing::checksum::{Margin, Scheme};
use crate::listing::notation::Style;
use crate::listing::text::Row;

/// Rows are never cut shorter than this.
const NARROWEST_COLUMN: usize = 20;

pub struct Page<'a> {
    pub rows: &'a [Row],
    /// For each row, its reading as the start of a line if there can be little doubt of that.
    pub heads: Vec<Option<Head<'a>>>,
    /// The margin with checksums, if it is plain to see.
    pub margin: Option<Margin>,
    /// Whether keywords are in capitals, and whether strings are.
    pub has_upper_case_code: bool,
    pub has_upper_case_text: bool,
    /// Whether every row starts with a number, as when someone has typed a program.
    pub is_bare: bool,
    /// The length at which rows are cut, if they are.
    pub width: Option<usize>,
}

pub fn indentation(row: &str) -> usize {
    row.len() - row.trim_start().len()
}

fn sure_head(row: &Row) -> Option<Head<'_>> {
    let head = Head::with_code(&row.text).or_else(|| Head::as_typed(&row.text))?;
    let is_vouched_for = || {
        head.code.is_some()
            && head
                .entry(row)
                .verifies(Scheme::Proofreader, Style::Compute)
    };
    let opens = prose::opens_statement(head.text) || head.is_spaced && head.text.starts_with(':');
    let is_prose = || prose::is_wordy(head.text, false) && !prose::parses(head.text);
    (opens && !is_prose() || is_vouched_for()).then_some(head)
}

fn is_lower_case(head: &Head) -> bool {
    let letters = head
        .text
        .bytes()
        .take_while(|&byte| byte != b'"')
        .filter(u8::is_ascii_alphabetic);
    letters.take(3).any(|letter| letter.is_ascii_lowercase())
}

impl<'a> Page<'a> {
    pub fn survey(rows: &'a [Row]) -> Self {
        let mut heads: Vec<_> = rows.iter().map(sure_head).collect();
        let count =
            |test: &dyn Fn(&Head) -> bool| heads.iter().flatten().filter(|head| test(head)).count();
        let lines = count(&|_| true);
        let has_upper_case_code = count(&is_lower_case) * 2 <= lines;
        let in_strings = |head: &Head| {
            head.text
                .split('"')
                .skip(1)
                .step_by(2)
                .any(|text| prose::has_lower_case_words(text, false))
        };
        let has_upper_case_text = has_upper_case_code && count(&in_strings) == 0;
        let is_closed_by = |margin: &Margin| {
            let suffixes = rows
                .iter()
                .filter_map(|row| margin::split(&row.text, *margin));
            suffixes
                .filter(|suffix| {
                    suffix.is_unmistakable || *margin == Margin::Remark && !has_upper_case_code
                })
                .count()
                * 2
                > lines
        };
        let margin = match count(&|head| head.code.is_some()) {
            0 => [Margin::Remark, Margin::Angles, Margin::LettersAfter]
                .into_iter()
                .find(is_closed_by),
            _ => Some(Margin::LettersBefore),
        };
        for head in &mut heads {
            head.take_if(|head| has_upper_case_code && head.code.is_none() && is_lower_case(head));
        }
        let is_bare = margin.is_none()
            && rows
                .iter()
                .all(|row| row.text.is_empty() || Head::as_typed(&row.text).is_some());
        let mut page = Self {
            rows,
            heads,
            margin,
            has_upper_case_code,
            has_upper_case_text,
            is_bare,
            width: None,
        };
        page.width = page.measure_width();
        page
    }

    /// The index of the next row that is not blank.
    pub fn next_filled(&self, index: usize) -> Option<usize> {
        (index + 1..self.rows.len()).find(|&next| !self.rows[next].text.is_empty())
    }

    /// Whether a row is words for the reader, given that it would start inside free text or not.
    pub fn is_prose(&self, text: &str, starts_quoted: bool) -> bool {
        let text = self
            .margin
            .and_then(|margin| margin::split(text, margin))
            .map_or(text, |suffix| suffix.text);
        let is_foreign = self.has_upper_case_code
            && prose::has_lower_case_words(text, starts_quoted && !self.has_upper_case_text);
        is_foreign || prose::is_wordy(text, starts_quoted)
    }

    fn measure_width(&self) -> Option<usize> {
        let length = |index: usize| self.rows[index].text.chars().count();
        let starts = || (0..self.rows.len()).filter(|&index| self.heads[index].is_some());
        let is_followed_by_rest = |&index: &usize| {
            self.next_filled(index)
                .filter(|&next| self.heads[next].is_none())
                .is_some_and(|next| {
                    let (row, text) = (&self.rows[index].text, &self.rows[next].text);
                    let is_line = Head::as_typed(text).is_some_and(|head| {
                        head.is_spaced || !head.text.starts_with([',', ':', ')', '.'])
                    });
                    let is_free = row.matches('"').count() % 2 == 1
                        || row.to_ascii_uppercase().contains("REM");
                    let is_apart = prose::is_furniture(text)
                        || prose::is_comment(text)
                        || self.is_prose(text, is_free);
                    !is_apart && (!is_line || indentation(text) > indentation(row) + 1)
                })
        };
        let mut cut: Vec<usize> = starts().filter(is_followed_by_rest).map(length).collect();
        cut.sort_unstable();
        let width = *cut.get(cut.len() / 2)?;
        // Checksums at the right margin stand beyond the column.
        let is_overlong = |&index: &usize| length(index) * 3 > width * 4;
        let is_credible = self
            .margin
            .is_some_and(|margin| margin != Margin::LettersBefore)
            || starts().filter(is_overlong).count() * 8 <= starts().count();
        (width >= NARROWEST_COLUMN && is_credible).then_some(width)
    }
}
