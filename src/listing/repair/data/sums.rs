//! A program's own check of its `DATA`: a total that it compares, or a sum at the end of each line.

use std::collections::BTreeMap;
use std::ops::Range;

use super::rows::Row;
use super::values::{self, Values, normalise};
use crate::basic::tokens::token;
use crate::listing::line::Line;
use crate::listing::notation::Style;
use crate::listing::repair::confusions::Confusions;

/// Misreadings do not put a sum further out than this.
const REACH: i64 = 1000;
/// The chance that a sum is out for a reason that no reading undoes.
const UNEXPLAINED: f32 = 1e-8;
const NEGLIGIBLE: f32 = 1e-12;
/// These bound the time: the most totals that are tried, and the most items under one.
const MOST_TOTALS: usize = 16;
const MOST_ITEMS: usize = 4096;

/// The chance of each sum, counted from that of the likeliest values.
type Spread = BTreeMap<i64, f32>;

fn offsets(values: &Values) -> impl Iterator<Item = (i64, f32)> {
    values
        .iter()
        .map(|&(value, chance)| (i64::from(value) - i64::from(values[0].0), chance))
}

fn spread_by(spread: &Spread, values: &Values) -> Spread {
    let mut wider = Spread::new();
    for ((sum, chance), (offset, more)) in spread
        .iter()
        .flat_map(|way| offsets(values).map(move |value| (way, value)))
    {
        if (sum + offset).abs() <= REACH && chance * more > NEGLIGIBLE {
            *wider.entry(sum + offset).or_default() += chance * more;
        }
    }
    wider
}

fn sum(items: &[Values]) -> i64 {
    items.iter().map(|values| i64::from(values[0].0)).sum()
}

/// Weighs the items again, knowing that they add up to one of the `totals`.
fn constrain(items: &mut [Values], totals: &[(i64, f32)]) {
    let mut before = vec![Spread::from([(0, 1.0)])];
    for values in items.iter() {
        before.push(spread_by(&before[before.len() - 1], values));
    }
    // What the items from some place on leave for those before it to add up to, negated.
    let likeliest = sum(items);
    let mut after: Spread = totals
        .iter()
        .map(|&(total, chance)| (likeliest - total, chance))
        .collect();
    for (values, before) in items.iter_mut().zip(&before).rev() {
        let chance = |offset: i64| -> f32 {
            let ways = before
                .iter()
                .filter_map(|(sum, chance)| Some(chance * after.get(&-(sum + offset))?));
            ways.sum::<f32>() + UNEXPLAINED
        };
        let chances: Vec<_> = offsets(values)
            .map(|(offset, own)| own * chance(offset))
            .collect();
        after = spread_by(&after, values);
        values
            .iter_mut()
            .zip(chances)
            .for_each(|(value, chance)| value.1 = chance);
        normalise(values);
    }
}

/// Where the last number of most lines is the sum of the others, whole or its low byte.
pub fn weigh_rows(rows: &[Row], items: &mut [Values]) {
    const FEWEST_ITEMS: usize = 4;
    const FEWEST_ROWS: usize = 2;
    const PAGE: i64 = 256;
    let rows: Vec<_> = rows
        .iter()
        .filter(|row| row.items.len() >= FEWEST_ITEMS)
        .collect();
    let excess = |row: &Row, items: &[Values]| {
        let (others, last) = items[row.items.clone()].split_at(row.items.len() - 1);
        Some(sum(others) - sum(last)).filter(|_| sum(others) > 0)
    };
    let holding = |test: fn(i64) -> bool| {
        rows.iter()
            .filter(|row| excess(row, items).is_some_and(test))
            .count()
    };
    let (whole, low) = (
        holding(|excess| excess == 0),
        holding(|excess| excess % PAGE == 0),
    );
    if low < FEWEST_ROWS || low * 3 < rows.len() {
        return;
    }
    for row in rows {
        let (items, last) = (&mut items[row.items.clone()], row.items.len() - 1);
        let negate = |values: &mut Values| {
            values
                .iter_mut()
                .for_each(|value| value.0 = value.0.saturating_neg())
        };
        negate(&mut items[last]);
        let page = sum(items).div_euclid(PAGE);
        let totals = match whole * 2 > low {
            true => vec![(0, 1.0)],
            false => vec![(page * PAGE, 1.0), ((page + 1) * PAGE, 1.0)],
        };
        constrain(items, &totals);
        negate(&mut items[last]);
    }
}

/// The numbers that conditions compare a variable with: `IF S<>1234`.
fn compared(stored: &[u8]) -> Vec<i32> {
    let tight: Vec<_> = stored
        .iter()
        .copied()
        .filter(|&byte| byte != b' ')
        .collect();
    let conditions = tight.split(|&byte| byte == token::IF).skip(1);
    let totals = conditions.filter_map(|condition| {
        let name = condition
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric())
            .count();
        let number = match &condition[name..] {
            [token::LESS, token::GREATER, rest @ ..] | [token::EQUAL | token::MINUS, rest @ ..]
                if name > 0 =>
            {
                rest
            }
            _ => return None,
        };
        let digits = number
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        str::from_utf8(&number[..digits]).ok()?.parse().ok()
    });
    totals.collect()
}

/// The stretches of items that a loader may add up: each run of lines, and all of them, with or
/// without a last item that marks the end.
fn stretches(lines: &[Line], rows: &[Row]) -> Vec<Range<usize>> {
    const LONGEST_STEP: u16 = 20;
    let is_run = |a: &Row, b: &Row| {
        a.line + 1 == b.line && lines[b.line].number.abs_diff(lines[a.line].number) <= LONGEST_STEP
    };
    let runs = rows.chunk_by(is_run).chain([rows]);
    let spans = runs.filter_map(|run| Some(run.first()?.items.start..run.last()?.items.end));
    spans
        .flat_map(|span| [span.clone(), span.start..span.end - 1])
        .filter(|span| span.len() <= MOST_ITEMS)
        .collect()
}

/// Where the program compares a variable with about what a stretch of its items adds up to.
pub fn weigh_totals(
    lines: &[Line],
    style: Style,
    rows: &[Row],
    items: &mut [Values],
    confusions: &Confusions,
) {
    /// A smaller number, or a greater difference, would fit by chance.
    const LEAST_TOTAL: i32 = 257;
    const NEAR: i64 = 8;
    let stretches = stretches(lines, rows);
    let totals = lines.iter().flat_map(|line| compared(&line.stored(style)));
    let has_read = lines
        .iter()
        .any(|line| line.stored(style).contains(&token::READ));
    for total in totals
        .filter(|&total| has_read && total >= LEAST_TOTAL)
        .take(MOST_TOTALS)
    {
        let distance =
            |stretch: &Range<usize>| (sum(&items[stretch.clone()]) - i64::from(total)).abs();
        let nearest = stretches.iter().min_by_key(|stretch| distance(stretch));
        if let Some(stretch) =
            nearest.filter(|stretch| distance(stretch) <= REACH.min(i64::from(total) / NEAR))
        {
            let mut values = values::values(&total.to_string(), total, confusions);
            normalise(&mut values);
            let totals: Vec<_> = values
                .into_iter()
                .map(|(total, chance)| (total.into(), chance))
                .collect();
            constrain(&mut items[stretch.clone()], &totals);
        }
    }
}
