//! Columns of listing: numbered rows one below another, in one print.

use std::ops::Range;

use super::phrase::Phrase;
use super::print::Print;
use crate::page::statistics::{median, quantile};

// Distances are in heights of a capital.
/// How far a row may start to the left of a line number, and to the right.
const LANE: Range<f32> = -4.0..9.0;
/// How far two line numbers of one column may be out of line.
const ALIGNED: f32 = 4.5;
/// The gap that ends a column: of bare paper, and with other print in it.
const TALLEST_GAP: f32 = 7.0;
const BARRED_GAP: f32 = 2.6;
/// Two rows on, since one may have been missed.
const NEXT_ROWS: f32 = 3.5;
/// The rows that a line may have below its first.
const LONGEST_TAIL: f32 = 11.0;

pub struct Column<'a> {
    /// From the top down; never empty.
    pub heads: Vec<&'a Phrase>,
    pub print: Print,
    /// The first and the last baseline, at the left.
    pub rows: Range<f32>,
}

impl<'a> Column<'a> {
    /// Follows the page down from the head at `first`, and a few rows up.
    fn grow(phrases: &'a [Phrase], first: usize) -> Self {
        const ENOUGH_TO_JUDGE: usize = 8;
        let start = &phrases[first];
        let mut column = Self {
            heads: vec![start],
            print: Print::of(&[start]),
            rows: start.y()..start.y(),
        };
        let (mut last_y, mut is_barred) = (start.y(), false);
        for phrase in &phrases[first + 1..] {
            let (head, cap) = (column.heads[column.heads.len() - 1], column.print.cap);
            let is_below = phrase.y() > head.y() + cap / 2.0;
            is_barred |= is_below && column.ends_at(phrase, head);
            // A real heading takes more room than one row that was misjudged.
            let tallest = if is_barred { BARRED_GAP } else { TALLEST_GAP };
            if phrase.y() - last_y > tallest * cap {
                break;
            }
            if !is_below || !column.is_in_lane(phrase, head) {
                continue;
            }
            (last_y, is_barred) = (phrase.y(), false);
            if phrase.is_head && (phrase.left() - head.left()).abs() < ALIGNED * cap {
                column.heads.push(phrase);
                column.rows.end = last_y;
                if column.heads.len() <= ENOUGH_TO_JUDGE {
                    column.print = Print::of(&column.heads);
                }
            } else if last_y - column.rows.end < NEXT_ROWS * cap
                && last_y - head.y() < LONGEST_TAIL * cap
            {
                column.rows.end = last_y;
            }
        }
        column.print = Print::of(&column.heads);
        for phrase in phrases[..first].iter().rev() {
            let is_near = column.rows.start - phrase.y() < NEXT_ROWS * column.print.cap;
            if !is_near || column.ends_at(phrase, start) {
                break;
            }
            if column.is_in_lane(phrase, start) {
                column.rows.start = phrase.y();
            }
        }
        column
    }

    fn is_in_lane(&self, phrase: &Phrase, head: &Phrase) -> bool {
        self.print.has(phrase) && LANE.contains(&((phrase.left() - head.left()) / self.print.cap))
    }

    /// Whether a heading or prose lies across the column here.
    fn ends_at(&self, phrase: &Phrase, head: &Phrase) -> bool {
        const WORD: usize = 5;
        let cap = self.print.cap;
        let is_across = phrase.left() < head.left() + LANE.end * cap
            && phrase.right() > head.left() + 2.0 * cap;
        let is_words = phrase.text.matches(char::is_alphabetic).count() >= WORD;
        is_across && is_words && !self.print.has(phrase)
    }

    /// Where the rows start, at about this height.
    pub fn left_at(&self, y: f32) -> f32 {
        const NEIGHBOURS: usize = 4;
        let at = self.heads.partition_point(|head| head.y() < y);
        let near =
            &self.heads[at.saturating_sub(NEIGHBOURS)..self.heads.len().min(at + NEIGHBOURS)];
        near.iter().map(|head| head.left()).fold(f32::MAX, f32::min)
    }

    /// Where most of the numbered rows have ended.
    pub fn right(&self) -> f32 {
        quantile(self.heads.iter().map(|head| head.right()), 0.8)
    }

    /// Whether this is no column, but the later row of a line in `outer` that starts like one.
    fn is_within(&self, outer: &Self) -> bool {
        const MOST_HEADS: usize = 2;
        let head = self.heads[0];
        let widest = outer
            .heads
            .iter()
            .map(|head| head.right())
            .fold(0.0, f32::max);
        let text = outer.left_at(head.y())..widest - NEXT_ROWS * outer.print.cap;
        let is_slight = self.heads.len() <= MOST_HEADS && outer.heads.len() > 4 * self.heads.len();
        is_slight && outer.rows.contains(&head.y()) && text.contains(&head.left())
    }

    fn left(&self) -> f32 {
        median(self.heads.iter().map(|head| head.left()))
    }

    /// Whether a row that starts here is one of this column's.
    pub fn has_row(&self, x: f32, y: f32) -> bool {
        let cap = self.print.cap;
        let is_beside = (self.rows.start - cap..self.rows.end + cap).contains(&y);
        is_beside && LANE.contains(&((x - self.left_at(y)) / cap))
    }
}

/// The columns among `phrases`, in the order of reading.
pub fn columns(phrases: &[Phrase]) -> Vec<Column<'_>> {
    let mut columns: Vec<Column> = Vec::new();
    for (at, phrase) in phrases.iter().enumerate() {
        if phrase.is_head
            && !columns
                .iter()
                .any(|column| column.has_row(phrase.left(), phrase.y()))
        {
            let mut column = Column::grow(phrases, at);
            let above = columns.iter().filter(|other| {
                let offset = other.left_at(column.rows.start) - phrase.left();
                offset.abs() < LANE.end * column.print.cap && other.rows.end < phrase.y()
            });
            let floor = above.map(|other| other.rows.end).fold(f32::MIN, f32::max);
            column.rows.start = column.rows.start.max(floor + column.print.cap);
            columns.push(column);
        }
    }
    let is_real: Vec<_> = columns
        .iter()
        .map(|inner| !columns.iter().any(|outer| inner.is_within(outer)))
        .collect();
    let mut is_real = is_real.into_iter();
    columns.retain(|_| is_real.next().unwrap_or(true));
    columns.sort_by(|a, b| a.left().total_cmp(&b.left()));
    let is_one_lane = |a: &Column, b: &Column| b.left() - a.left() < LANE.end * a.print.cap;
    for lane in columns.chunk_by_mut(is_one_lane) {
        lane.sort_by(|a, b| a.rows.start.total_cmp(&b.rows.start));
    }
    columns
}
