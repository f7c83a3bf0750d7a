//! The rows of a column from edge to edge, with those that the first look has missed.
//!
//! A row is known only where its phrases are. Elsewhere it runs as its neighbours do, which
//! carries it over the curve of a book to a checksum or a lone quote at the far side.

use std::ops::Range;

use super::column::Column;
use super::phrase::Phrase;
use super::slopes::Slopes;
use crate::page::course::Course;
use crate::page::statistics::{median, quantile};

// Distances are in heights of a capital.
const LEFT_MARGIN: f32 = 1.7;
/// Room for the spaces and the quote that may end a row.
const RIGHT_MARGIN: f32 = 9.0;
const NARROWEST: f32 = 9.0;
const WIDEST: f32 = 110.0;
/// Baselines that are nearer than the first are one row's, and no rows are nearer than the second.
const ONE_ROW: f32 = 0.5;
const TIGHTEST_LEADING: f32 = 1.05;
const USUAL_LEADING: f32 = 1.55;
const WIDEST_LEADING: f32 = 2.6;
/// How far a curved row may rise or fall across the column.
const SAG: f32 = 5.0;

/// A phrase of fewer signs says little of where its row runs, or of its print.
const SPECK: usize = 3;
const WORDS: usize = 9;

pub struct Track {
    pub course: Course,
    pub span: Range<f32>,
    pub contrast: f32,
}

/// A row, by its baseline at the column's left edge.
struct Level<'a> {
    y: f32,
    phrases: Vec<&'a Phrase>,
}

struct Tracer<'a> {
    column: &'a Column<'a>,
    others: &'a [Column<'a>],
    phrases: &'a [Phrase],
}

impl<'a> Tracer<'a> {
    /// Where another column, or print of another kind, begins to the right at this height.
    fn limit(&self, y: f32) -> f32 {
        let (left, print) = (self.column.left_at(y), self.column.print);
        let beside = |other: &&Column| {
            // A lone head may be a heading's, and bounds only its own row.
            let reach = print.cap
                * if other.heads.len() > 1 {
                    2.0 * USUAL_LEADING
                } else {
                    ONE_ROW
                };
            (other.rows.start - reach..other.rows.end + reach).contains(&y)
        };
        let columns = self.others.iter().filter(beside).map(|c| c.left_at(y));
        let foreign = self.phrases.iter().filter(|phrase| {
            (phrase.y() - y).abs() < USUAL_LEADING * phrase.band.cap.max(print.cap)
                && phrase.signs.len() >= WORDS
                // The grain of paper can look like tiny print.
                && phrase.band.cap > print.cap / 2.0
                && !print.has(phrase)
                && (phrase.is_prose() || phrase.left() > self.column.right())
        });
        let edges = columns.chain(foreign.map(Phrase::left));
        let to_the_right = edges.filter(|&edge| edge > left + NARROWEST * print.cap);
        to_the_right.fold(left + WIDEST * print.cap, f32::min) - 0.5 * print.cap
    }

    fn members(&self) -> Vec<&'a Phrase> {
        let Column { print, rows, .. } = self.column;
        let near = rows.start - SAG * print.cap..rows.end + SAG * print.cap;
        let is_member = |phrase: &&Phrase| {
            near.contains(&phrase.y())
                && (print.has(phrase)
                    || self.column.heads.iter().any(|h| std::ptr::eq(*h, *phrase)))
                && phrase.right() > self.column.left_at(phrase.y())
                && phrase.left() < self.limit(phrase.y())
        };
        self.phrases.iter().filter(is_member).collect()
    }

    fn levels(&self, members: &[&'a Phrase], slopes: &Slopes) -> Vec<Level<'a>> {
        let Column { print, rows, .. } = self.column;
        let at_edge = |&phrase: &&'a Phrase| {
            let edge = self.column.left_at(phrase.y());
            let x = phrase.left().max(edge);
            let from = (x, phrase.band.course.y_at(x));
            (slopes.follow(from, edge).last().unwrap_or(from).1, phrase)
        };
        let mut found: Vec<_> = members.iter().map(at_edge).collect();
        found.retain(|(y, _)| {
            (rows.start - ONE_ROW * print.cap..rows.end + ONE_ROW * print.cap).contains(y)
        });
        // The longest phrases say where the rows are, and the others join them.
        found.sort_by_key(|(_, phrase)| std::cmp::Reverse((phrase.is_head, phrase.signs.len())));
        let mut levels: Vec<Level> = Vec::new();
        for (y, phrase) in found {
            let offset = |level: &Level| (level.y - y).abs() / print.cap;
            match (levels.iter_mut()).min_by(|a, b| offset(a).total_cmp(&offset(b))) {
                Some(level) if offset(level) < ONE_ROW => level.phrases.push(phrase),
                Some(level) if offset(level) < TIGHTEST_LEADING => {}
                _ => levels.push(Level {
                    y,
                    phrases: vec![phrase],
                }),
            }
        }
        levels.sort_by(|a, b| a.y.total_cmp(&b.y));
        levels
    }

    fn track(&self, level: &Level, right: f32, slopes: &Slopes) -> Option<Track> {
        let (left, print) = (self.column.left_at(level.y), self.column.print);
        let end = self.limit(level.y).min(right + RIGHT_MARGIN * print.cap);
        let span = left - LEFT_MARGIN * print.cap..end;
        let mut points: Vec<(f32, f32)> = Vec::new();
        for phrase in &level.phrases {
            let own = phrase.band.course.points().iter().copied();
            let is_new = |x: f32| points.iter().all(|p| (p.0 - x).abs() > 1.5 * print.cap);
            let new: Vec<_> = own.filter(|p| span.contains(&p.0) && is_new(p.0)).collect();
            // A speck or a lone quote is no guide beside a real phrase.
            if points.is_empty() || phrase.signs.len() >= SPECK {
                points.extend(new);
            }
        }
        let known = Course::through(points).or_else(|| Course::through(vec![(left, level.y)]))?;
        let (&first, &last) = (known.points().first()?, known.points().last()?);
        let ends = (slopes.follow(first, span.start)).chain(slopes.follow(last, span.end));
        let long = level
            .phrases
            .iter()
            .filter(|phrase| phrase.signs.len() >= 2 * SPECK);
        let contrasts = long.map(|phrase| phrase.contrast).chain([print.contrast]);
        Some(Track {
            course: Course::through(ends.chain(known.points().iter().copied()).collect())?,
            span,
            contrast: median(contrasts),
        })
    }
}

/// Adds a row wherever there is room for one, and at either end.
fn fill_gaps(levels: Vec<Level>, cap: f32) -> Vec<Level> {
    let gaps = levels.windows(2).map(|pair| pair[1].y - pair[0].y);
    let leading = quantile(gaps.filter(|&gap| gap < WIDEST_LEADING * cap), 0.4);
    let leading = if leading > 0.0 {
        leading
    } else {
        USUAL_LEADING * cap
    };
    let empty = |y: f32| Level {
        y,
        phrases: Vec::new(),
    };
    let mut filled = Vec::from_iter(levels.first().map(|first| empty(first.y - leading)));
    for level in levels {
        let above = filled.last().map_or(level.y, |above: &Level| above.y);
        let count = ((level.y - above) / leading + 0.25).floor();
        filled.extend(
            (1..count as usize).map(|n| empty(above + (level.y - above) * n as f32 / count)),
        );
        filled.push(level);
    }
    filled.extend(filled.last().map(|last| empty(last.y + leading)));
    filled
}

/// The rows of `column`, which is one of `columns`, from the top down.
pub fn tracks(column: &Column, columns: &[Column], phrases: &[Phrase]) -> Vec<Track> {
    let tracer = Tracer {
        column,
        others: columns,
        phrases,
    };
    let members = tracer.members();
    let slopes = Slopes::of(&members, column.print.cap);
    let levels = tracer.levels(&members, &slopes);
    let solid = (levels.iter().flat_map(|level| &level.phrases)).filter(|p| p.signs.len() > 1);
    let right = solid.map(|p| p.right()).fold(column.right(), f32::max);
    let levels = fill_gaps(levels, column.print.cap);
    let is_own = |level: &&Level| {
        let is_taken = |other: &Column| {
            !std::ptr::eq(other, column) && other.has_row(column.left_at(level.y), level.y)
        };
        !level.phrases.is_empty() || !columns.iter().any(is_taken)
    };
    let track = |level: &Level| tracer.track(level, right, &slopes);
    levels.iter().filter(is_own).filter_map(track).collect()
}
