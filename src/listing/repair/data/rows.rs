//! The lines that hold numbers.

use std::ops::Range;

use super::values::{Values, values};
use crate::listing::line::{Line, Status};
use crate::listing::repair::confusions::Confusions;

const KEYWORD: &str = "DATA";

/// A line that is nothing but `DATA` and whole numbers.
pub struct Row {
    pub line: usize,
    /// Its numbers among all, and where each stands in its text.
    pub items: Range<usize>,
    pub spans: Vec<Range<usize>>,
    /// Whether the scan had just as many.
    pub is_whole: bool,
}

fn spans(text: &str) -> Option<Vec<Range<usize>>> {
    let (keyword, items) = text.split_at_checked(KEYWORD.len())?;
    let mut at = KEYWORD.len();
    let span = |item: &str| {
        let start = at + item.len() - item.trim_start().len();
        at += item.len() + 1;
        item.trim()
            .parse::<i32>()
            .ok()
            .map(|_| start..start + item.trim().len())
    };
    keyword
        .eq_ignore_ascii_case(KEYWORD)
        .then(|| items.split(',').map(span).collect())?
}

/// Whether nothing vouches for its numbers.
pub fn is_open(line: &Line) -> bool {
    matches!(line.status, Status::Unchecked | Status::Guessed)
        && !line.is_erratum
        && line.printed.sight.is_none()
}

/// The rows, and the values of all their numbers in order.
pub fn rows(lines: &[Line], confusions: &Confusions) -> (Vec<Row>, Vec<Values>) {
    let (mut rows, mut items) = (Vec::new(), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let Some(spans) = spans(&line.text) else {
            continue;
        };
        let scanned = line.printed.text.get(KEYWORD.len()..).unwrap_or_default();
        let scanned: Vec<_> = scanned.split([',', '.']).collect();
        let (first, is_whole) = (items.len(), scanned.len() == spans.len());
        for (at, span) in spans.iter().enumerate() {
            let text = &line.text[span.clone()];
            let read = text.parse().unwrap_or_default();
            items.push(match is_open(line) {
                true => values(if is_whole { scanned[at] } else { text }, read, confusions),
                false => vec![(read, 1.0)],
            });
        }
        rows.push(Row {
            line: index,
            items: first..items.len(),
            spans,
            is_whole,
        });
    }
    (rows, items)
}
