//! A first look over the rows, to see how their lines are set. A book has listings of many kinds,
//! so each passage is judged by itself.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::facts::{Facts, Setting, is_lower_case};
use super::head::Head;
use super::tally::{Tally, evident_scheme};
use super::{header, margin, prose, statement};
use crate::listing::checksum::{Margin, Scheme};
use crate::listing::error::Cause;
use crate::listing::limits::{MAX_LINES_IN_FILE, MAX_LISTED_LEN};
use crate::listing::notation::Style;
use crate::listing::text::Row;

/// Rows are never cut shorter than this.
const NARROWEST_COLUMN: usize = 20;
/// A listing has no more rows than this between two lines that are plain to see.
const LONGEST_GAP: usize = 24;
/// Fewer lines than this say little of how they are set.
const FEWEST_LINES: usize = 3;

impl Setting {
    fn of(passage: &[Facts]) -> Self {
        let heads = || passage.iter().filter_map(|facts| facts.head);
        let lines = heads().count();
        let has_upper_case_code = heads().filter(is_lower_case).count() * 2 <= lines;
        let has_lower_case_text = |head: Head| {
            let mut strings = head.text.split('"').skip(1).step_by(2);
            strings.any(|text| prose::has_lower_case_words(text, false))
        };
        let ends_most_lines = |&margin: &Margin| {
            let suffixes =
                (passage.iter()).filter_map(|facts| margin::split(&facts.row.text, margin));
            let is_plain = margin == Margin::Remark && !has_upper_case_code;
            suffixes
                .filter(|suffix| suffix.is_unmistakable || is_plain)
                .count()
                * 2
                > lines
        };
        let has_codes = heads().filter(|head| head.code.is_some()).count() * 4 > lines;
        Self {
            margin: (has_codes.then_some(Margin::LettersBefore)).or_else(|| {
                Margin::AFTER
                    .into_iter()
                    .find(ends_most_lines)
                    .filter(|_| lines > 0)
            }),
            scheme: has_codes.then(|| scheme_before(passage)).flatten(),
            has_upper_case_code,
            has_upper_case_text: has_upper_case_code && !heads().any(has_lower_case_text),
            ..Self::default()
        }
    }

    /// Whether `next` looks like the rest of the line that `first` starts.
    fn is_rest(&self, first: &Facts, next: &Facts) -> bool {
        let is_numbered = Head::as_typed(next.text())
            .is_some_and(|head| head.is_spaced || !head.text.starts_with([',', ':', ')', '.']));
        let is_free = first.text().matches('"').count() % 2 == 1
            || first.text().to_ascii_uppercase().contains("REM");
        let is_apart = next.is_furniture
            || prose::is_comment(&next.row.text)
            || self.is_prose(next.text(), is_free);
        !is_apart && (!is_numbered || next.indentation() > first.indentation() + 1)
    }

    fn measure_width(&self, passage: &[Facts]) -> Option<usize> {
        let pairs = passage.iter().zip(passage.iter().skip(1));
        let cut = pairs.filter(|(first, next)| {
            first.head.is_some() && next.head.is_none() && self.is_rest(first, next)
        });
        let mut lengths: Vec<_> = cut.map(|(first, _)| first.length()).collect();
        lengths.sort_unstable();
        let width = *lengths.get(lengths.len() / 2)?;
        let starts = || passage.iter().filter(|facts| facts.head.is_some());
        let overlong = starts().filter(|facts| facts.length() * 3 > width * 4);
        // Checksums at the right margin stand beyond the column.
        let is_credible = self
            .margin
            .is_some_and(|margin| margin != Margin::LettersBefore)
            || overlong.count() * 5 <= starts().count();
        (width >= NARROWEST_COLUMN && is_credible).then_some(width)
    }
}

fn scheme_before(passage: &[Facts]) -> Option<Scheme> {
    let coded = passage.iter().filter_map(|facts| {
        let head = facts.head.filter(|head| head.code.is_some())?;
        Some(head.entry(facts.row))
    });
    if let Some(scheme) = evident_scheme(coded.clone()) {
        return Some(scheme);
    }
    let schemes = Scheme::in_margin(Margin::LettersBefore);
    let best = Tally::best(&coded.collect::<Vec<_>>(), schemes, Style::Compute)?;
    best.is_borne_out().then_some(best.scheme)
}

/// The stretches of rows that may each be set in a way of their own.
fn passages(rows: &[Facts]) -> Vec<Range<usize>> {
    let mut starts = vec![0];
    let (mut first, mut last, mut lines) = (None, 0, 0);
    let numbered = rows
        .iter()
        .enumerate()
        .filter_map(|(at, facts)| Some((at, facts.number()?)));
    for (at, number) in numbered {
        let is_apart = lines > 0 && at - last > LONGEST_GAP;
        let starts_over = lines >= FEWEST_LINES && at - last > 1 && Some(number) <= first;
        if is_apart || starts_over {
            starts.push(if is_apart { at - LONGEST_GAP / 2 } else { at });
            (first, lines) = (None, 0);
        }
        (first, last, lines) = (first.or(Some(number)), at, lines + 1);
    }
    let ends = starts.iter().skip(1).copied().chain([rows.len()]);
    starts
        .iter()
        .zip(ends)
        .map(|(&start, end)| start..end)
        .collect()
}

/// The words beside what may be a page number.
fn running_head(row: &str) -> Option<&str> {
    let words = row.trim_matches(|c: char| c.is_ascii_digit()).trim();
    let is_numbered = row.starts_with(|c: char| c.is_ascii_digit())
        != row.ends_with(|c: char| c.is_ascii_digit());
    // A misread statement, which may come as often, seldom has two whole words.
    let is_word = |word: &str| word.len() > 2 && !word.contains(|c: char| c.is_ascii_digit());
    let is_plain = words.split(' ').filter(|word| is_word(word)).count() > 1
        && !statement::has_punctuation_of_code(words);
    (is_numbered
        && is_plain
        && prose::is_heading(words)
        && !statement::parses(words)
        && !statement::parses(row))
    .then_some(words)
}

/// Words that come again and again beside a number are the page's, whatever they say.
fn mark_running_heads(rows: &mut [Facts]) {
    const FEWEST: usize = 3;
    let heads: Vec<_> = rows
        .iter()
        .map(|facts| running_head(facts.text()))
        .collect();
    let mut counts = FxHashMap::<_, usize>::default();
    heads
        .iter()
        .flatten()
        .for_each(|head| *counts.entry(*head).or_default() += 1);
    for (facts, head) in rows.iter_mut().zip(heads) {
        if head.is_some_and(|head| counts[head] >= FEWEST) {
            (facts.head, facts.is_furniture) = (None, true);
        }
    }
}

/// Whether every row starts with a number, but for those that tools put round a listing.
pub fn is_numbered_throughout(rows: &[Facts]) -> bool {
    rows.iter()
        .all(|facts| Head::as_typed(facts.text()).is_some() || header::is_tool_row(facts.text()))
}

/// The facts of the rows that are not blank, unless too many of them are lines.
pub fn survey(rows: &[Row]) -> Result<Vec<Facts<'_>>, Cause> {
    let filled = rows.iter().filter(|row| !row.text.is_empty());
    let mut all: Vec<_> = filled.map(Facts::of).collect();
    let lines = all
        .iter()
        .filter(|facts| facts.head.is_some())
        .map(|facts| facts.row.text.len());
    if lines.clone().count() > MAX_LINES_IN_FILE || lines.sum::<usize>() > MAX_LISTED_LEN {
        return Err(Cause::TooManyLinesInFile);
    }
    mark_running_heads(&mut all);
    let is_bare = is_numbered_throughout(&all);
    for range in passages(&all) {
        let passage = &mut all[range];
        let mut setting = Setting::of(passage);
        setting.is_bare = is_bare && setting.margin.is_none();
        passage.iter_mut().for_each(|facts| facts.review(setting));
        setting.width = setting.measure_width(passage);
        passage.iter_mut().for_each(|facts| facts.setting = setting);
    }
    Ok(all)
}
