//! Line numbers that a scanner has taken for a column of their own, and read before their texts.

use std::ops::Range;

use super::entry::Entry;
use super::head::is_evident_numeral;
use super::statement::{self, words};
use crate::listing::characters::number_like;

/// The words that `text` starts with, as long as they are numbers.
pub fn numbers(text: &str) -> Vec<Range<usize>> {
    let is_number = |span: &Range<usize>| span.len() > 1 && is_evident_numeral(&text[span.clone()]);
    words(text).take_while(is_number).collect()
}

/// Whether these words go up in small steps, as line numbers do. Many may be misread.
pub fn rise<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    const LONGEST_STEP: u32 = 100;
    let numbers: Vec<_> = words.filter_map(number_like).collect();
    let steps = numbers
        .windows(2)
        .filter_map(|pair| pair[1].checked_sub(pair[0]));
    let small = steps
        .filter(|step| (1..=LONGEST_STEP).contains(step))
        .count();
    small > 0 && small * 4 >= numbers.len()
}

/// A place where one of the texts may start.
struct Place {
    at: usize,
    opens: bool,
    starts_row: bool,
    /// Whether the row before it reached the column's edge.
    follows_full_row: bool,
}

impl Place {
    /// The likelier places sort first.
    fn rank(&self) -> u8 {
        match (self.opens, self.starts_row, self.follows_full_row) {
            (true, true, false) => 0,
            (true, true, true) => 1,
            (true, false, _) => 2,
            (false, true, false) => 3,
            (false, ..) => 4,
        }
    }
}

fn is_within_statement(before: &str) -> bool {
    const WANT_MORE: [&str; 8] = ["IF", "THEN", "FOR", "LET", "AND", "OR", "NOT", "PRINT"];
    let last = before.rsplit([' ', ':']).next().unwrap_or_default();
    before.matches('"').count() % 2 == 1
        || before.ends_with([':', ',', '='])
        || WANT_MORE.contains(&last)
}

fn places(entry: &Entry, from: usize) -> Vec<Place> {
    const NARROWEST_COLUMN: usize = 28;
    const SLACK: usize = 3;
    let text = entry.text.as_str();
    let cuts = entry.cuts_within(from..text.len()).map(|row| row.0);
    let cuts: Vec<_> = [from].into_iter().chain(cuts).chain([text.len()]).collect();
    let rows = || cuts.windows(2).map(|pair| pair[0]..pair[1]);
    let width = rows()
        .map(|row| row.len())
        .max()
        .unwrap_or(0)
        .max(NARROWEST_COLUMN);
    let (mut places, mut follows_full_row) = (Vec::new(), false);
    for row in rows() {
        let part = &text[row.clone()];
        for (index, word) in words(part).enumerate() {
            let before = part[..word.start].trim_end();
            let opens = !is_within_statement(before) && statement::opens(&part[word.start..]);
            places.extend((opens || index == 0).then_some(Place {
                at: row.start + word.start,
                opens,
                starts_row: index == 0,
                follows_full_row,
            }));
        }
        follows_full_row = row.len() + SLACK >= width;
    }
    places
}

/// Gives each number of a stack its text. Unless there are just as many texts, any may be wrong.
pub fn dealt(entry: &Entry) -> Option<Vec<Entry>> {
    let (text, numbers) = (entry.text.as_str(), numbers(&entry.text));
    let mut places = places(entry, numbers.last()?.end);
    let first = places.first()?.at;
    places.sort_by_key(|place| (place.at != first, place.rank()));
    let count = numbers.len() + 1;
    let is_even = match (places.get(count - 1), places.get(count)) {
        (Some(last), next) => last.opens && next.is_none_or(|next| next.rank() > last.rank()),
        (None, _) => false,
    };
    let mut starts: Vec<_> = places.iter().take(count).map(|place| place.at).collect();
    starts.sort_unstable();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let digits = [entry.digits.as_str()]
        .into_iter()
        .chain(numbers.iter().map(|span| &text[span.clone()]));
    let line = |(digits, (&start, end)): (_, (&usize, usize))| Entry {
        is_misplaced: !is_even,
        ..entry.part(
            None,
            digits,
            start..start + text[start..end].trim_end().len(),
        )
    };
    Some(digits.zip(starts.iter().zip(ends)).map(line).collect())
}
