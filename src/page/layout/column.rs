//! Columns of listing: numbered rows one below another, in one print.

use std::ops::Range;

use super::phrase::Phrase;
use crate::page::ink::Polarity;
use crate::page::statistics::{mean, median, quantile, share};

// Distances are in heights of a capital.
/// How far a row may start to the left of a line number, and to the right.
const LANE: Range<f32> = -4.0..9.0;
/// How far two line numbers of one column may be out of line.
const ALIGNED: f32 = 4.5;
const TALLEST_GAP: f32 = 7.0;
const BARRED_GAP: f32 = 2.6;
/// The rows that a line may have below its first.
const LONGEST_TAIL: f32 = 11.0;

/// Evenly spaced signs show a fixed pitch, and the network's word on their shapes counts a little.
const FIXED: f32 = 0.97;

/// The typeface and size of a listing.
#[derive(Clone, Copy, Debug)]
pub struct Print {
    pub cap: f32,
    /// The usual distance from sign to sign.
    pub pitch: f32,
    pub is_fixed: bool,
    pub polarity: Polarity,
    pub contrast: f32,
}

impl Print {
    fn of(heads: &[&Phrase]) -> Self {
        let steps = || heads.iter().flat_map(|head| head.steps());
        let cap = median(heads.iter().map(|head| head.band.cap));
        let rough = median(steps()).clamp(0.4 * cap, 2.0 * cap);
        let regular = steps().filter(|step| (step / rough - 1.0).abs() < 0.3);
        let regularity = share(steps(), |step| (step / rough - 1.0).abs() < 0.17);
        Self {
            cap,
            pitch: mean(regular.chain([rough])),
            is_fixed: regularity + mean(heads.iter().map(|head| head.fixed)) / 5.0 > FIXED,
            polarity: heads[0].band.polarity,
            contrast: median(heads.iter().map(|head| head.contrast)),
        }
    }

    /// A short phrase says little about its print, and is given the benefit of the doubt.
    pub fn has(&self, phrase: &Phrase) -> bool {
        let is_short = phrase.signs.len() < 5;
        let tolerance = if is_short { 0.35 } else { 0.2 };
        let is_other_face = self.is_fixed && phrase.fixed < 0.25 || phrase.is_prose();
        phrase.band.polarity == self.polarity
            && (phrase.band.cap / self.cap).ln().abs() < tolerance
            && (is_short || !is_other_face)
    }
}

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
            } else if last_y - column.rows.end < 3.5 * cap && last_y - head.y() < LONGEST_TAIL * cap
            {
                column.rows.end = last_y;
            }
        }
        column.print = Print::of(&column.heads);
        for phrase in phrases[..first].iter().rev() {
            let is_near = column.rows.start - phrase.y() < 3.5 * column.print.cap;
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
        let is_like = self.print.has(phrase) || phrase.is_head && self.is_near_in_size(phrase);
        is_like && LANE.contains(&((phrase.left() - head.left()) / self.print.cap))
    }

    fn is_near_in_size(&self, phrase: &Phrase) -> bool {
        (phrase.band.cap / self.print.cap).ln().abs() < 0.2
    }

    /// Whether a heading or prose lies across the column here.
    fn ends_at(&self, phrase: &Phrase, head: &Phrase) -> bool {
        let cap = self.print.cap;
        let is_across = phrase.left() < head.left() + LANE.end * cap
            && phrase.right() > head.left() + 2.0 * cap;
        let is_words = phrase.text.matches(char::is_alphabetic).count() >= 5;
        is_across && is_words && !self.print.has(phrase) && !self.is_in_lane(phrase, head)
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
    // The later row of a line may happen to start like one.
    let is_within = |inner: &Column, outer: &Column| {
        let head = inner.heads[0];
        let widest = outer
            .heads
            .iter()
            .map(|head| head.right())
            .fold(0.0, f32::max);
        inner.heads.len() * 4 < outer.heads.len().min(12)
            && outer.rows.contains(&head.y())
            && (outer.left_at(head.y())..widest - 3.0 * outer.print.cap).contains(&head.left())
    };
    let is_real: Vec<_> = columns
        .iter()
        .map(|inner| !columns.iter().any(|outer| is_within(inner, outer)))
        .collect();
    let mut is_real = is_real.into_iter();
    columns.retain(|_| is_real.next().unwrap_or(true));
    columns.sort_by(|a, b| a.left().total_cmp(&b.left()));
    let is_one_lane = |a: &Column, b: &Column| b.left() - a.left() < 10.0 * a.print.cap;
    for lane in columns.chunk_by_mut(is_one_lane) {
        lane.sort_by(|a, b| a.rows.start.total_cmp(&b.rows.start));
    }
    columns
}
