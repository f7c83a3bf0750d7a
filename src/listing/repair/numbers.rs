//! Damage in line numbers. They rise, mostly in step, so each is read in the light of all others.

use std::collections::BTreeMap;

use super::confusions::{Confusions, Slip, Tally};
use super::likeness;
use super::misreading::Scan;
use crate::basic::tokens::MAX_LINE_NUMBER;
use crate::listing::glyph::{self, Cost};
use crate::listing::line::{Line, Status};
use crate::listing::numbering::{chance_after, usual_step};

/// So many readings of one number are weighed, and so many handed on.
const MOST_WEIGHED: usize = 30;
const MOST_KEPT: usize = 4;
/// A scanner that misreads the first digits of one number does so in the next too, which thus costs
/// this much less.
const REPEATED: f32 = 0.75;
const LEAST_CHANCE: f32 = 5e-5;

/// A number that a line may have.
struct Guess {
    number: u16,
    /// Going by its print alone, and by that and the lines before.
    likelihood: f64,
    forward: f64,
}

/// Those with one digit changed, dropped or added.
fn variants(number: u32) -> impl Iterator<Item = u32> {
    let digits = number.to_string();
    let splices = (0..=digits.len()).flat_map(|at| [(at, at), (at, at + 1)]);
    splices.flat_map(move |(start, end)| {
        let (head, tail) = (
            digits[..start].to_owned(),
            digits.get(end..).unwrap_or_default().to_owned(),
        );
        let middles = (0..10)
            .map(|digit| digit.to_string())
            .chain([String::new()]);
        middles.filter_map(move |middle| format!("{head}{middle}{tail}").parse().ok())
    })
}

/// The numbers that a line's print allows, among them those that are `expected`.
fn readings(
    line: &Line,
    previous: Option<&Line>,
    expected: impl Iterator<Item = u32>,
    confusions: &Confusions,
) -> Vec<(u16, Cost)> {
    if line.is_erratum
        || line.status == Status::Ok
        || line.status == Status::Repaired && line.confidence > 0.99
    {
        return vec![(line.number, 0.0)];
    }
    let scan = Scan::new(&line.printed.digits, true, confusions);
    let glyphs = line.printed.sight.as_ref().map(|sight| &sight.number);
    let read: Vec<_> = match glyphs {
        Some(_) => variants(line.number.into()).collect(),
        None => scan
            .numerals(MOST_WEIGHED)
            .into_iter()
            .map(|numeral| numeral.0)
            .collect(),
    };
    let numbers = read.into_iter().chain(expected).chain([line.number.into()]);
    let mut numbers: Vec<_> = numbers
        .filter_map(|number| u16::try_from(number).ok())
        .collect();
    numbers.retain(|&number| number <= MAX_LINE_NUMBER);
    numbers.sort_unstable();
    numbers.dedup();
    let alike = previous.iter().flat_map(|previous| {
        previous
            .printed
            .digits
            .chars()
            .zip(line.printed.digits.chars())
    });
    let repeated = alike.take_while(|(before, own)| before == own).count();
    let cost = |number: u16| match glyphs {
        Some(glyphs) => glyph::cost_of_code(glyphs, &format!("{number:00$}", glyphs.len())),
        None if line.printed.digits.starts_with('0') => {
            scan.whole(&format!("{number:00$}", scan.characters.len()))
        }
        None => {
            let digits = number.to_string();
            let shared = digits
                .get(..repeated)
                .filter(|_| digits.len() == line.printed.digits.len());
            let again: Cost = shared
                .unwrap_or_default()
                .chars()
                .zip(0..)
                .map(|(digit, at)| scan.misread(digit, at).min(likeness::TWIN))
                .sum();
            scan.whole(&digits) - REPEATED * again
        }
    };
    numbers
        .into_iter()
        .map(|number| (number, cost(number)))
        .collect()
}

fn normalise<'a>(weights: impl Iterator<Item = &'a mut f64>) {
    let weights: Vec<_> = weights.collect();
    let total = weights
        .iter()
        .map(|weight| **weight)
        .sum::<f64>()
        .max(f64::MIN_POSITIVE);
    weights.into_iter().for_each(|weight| *weight /= total);
}

/// For each line, the numbers that it may have with their probabilities, the likeliest first.
pub fn weigh(lines: &[Line], confusions: &Confusions) -> Vec<Vec<(u16, f32)>> {
    let step = usual_step(lines);
    let mut table: Vec<Vec<Guess>> = Vec::with_capacity(lines.len());
    for (index, line) in lines.iter().enumerate() {
        let before = table.last().map_or(&[][..], Vec::as_slice);
        let following = before
            .iter()
            .take(MOST_KEPT)
            .map(|guess| (u32::from(guess.number / step) + 1) * u32::from(step));
        let preceding = lines
            .get(index + 1)
            .and_then(|next| next.number.checked_sub(step));
        let readings = readings(
            line,
            index.checked_sub(1).map(|at| &lines[at]),
            following.chain(preceding.map(u32::from)),
            confusions,
        );
        let least = readings
            .iter()
            .map(|reading| reading.1)
            .fold(Cost::INFINITY, Cost::min);
        let guess = |(number, cost): (u16, Cost)| {
            let ways = before
                .iter()
                .map(|earlier| earlier.forward * chance_after(Some(earlier.number), number, step));
            let reach = if before.is_empty() {
                chance_after(None, number, step)
            } else {
                ways.sum()
            };
            let likelihood = if cost == least {
                1.0
            } else {
                f64::from(least - cost).exp()
            };
            Guess {
                number,
                likelihood,
                forward: reach * likelihood,
            }
        };
        let mut guesses: Vec<_> = readings.into_iter().map(guess).collect();
        guesses.sort_by(|a, b| b.forward.total_cmp(&a.forward));
        guesses.truncate(MOST_WEIGHED);
        normalise(guesses.iter_mut().map(|guess| &mut guess.forward));
        table.push(guesses);
    }
    let mut later: Vec<(u16, f64)> = Vec::new();
    let settle = |guesses: Vec<Guess>| {
        let onward = |guess: &Guess| match later.is_empty() {
            true => 1.0,
            false => later
                .iter()
                .map(|next| next.1 * chance_after(Some(guess.number), next.0, step))
                .sum(),
        };
        let onward: Vec<f64> = guesses.iter().map(onward).collect();
        let weighed = |weight: fn(&Guess) -> f64| {
            let mut numbers: Vec<_> = (guesses.iter().zip(&onward))
                .map(|(guess, onward)| (guess.number, weight(guess) * onward))
                .collect();
            normalise(numbers.iter_mut().map(|number| &mut number.1));
            numbers
        };
        later = weighed(|guess| guess.likelihood);
        let mut numbers: Vec<_> = weighed(|guess| guess.forward)
            .into_iter()
            .map(|(number, chance)| (number, chance as f32))
            .collect();
        numbers.sort_by(|a, b| b.1.total_cmp(&a.1));
        numbers.truncate(
            numbers
                .partition_point(|number| number.1 >= LEAST_CHANCE)
                .clamp(1, MOST_KEPT),
        );
        numbers
    };
    let mut numbers: Vec<_> = table.into_iter().rev().map(settle).collect();
    numbers.reverse();
    numbers
}

/// Most line numbers end in zero. If far more end in its look-alike than in other digits, that is
/// how this scanner reads a zero, although no one number would show it.
pub fn misread_zeros(lines: &[Line]) -> Tally {
    const FEWEST: usize = 3;
    let is_unproved = |line: &Line| line.status != Status::Ok && line.printed.sight.is_none();
    // Many put a routine's remark just before it, in line 99 or 199.
    let is_lead_in = |at: usize| {
        lines
            .get(at + 1)
            .is_some_and(|next| next.number.abs_diff(lines[at].number) <= 2)
    };
    let ends: Vec<_> = (0..lines.len())
        .filter(|&at| is_unproved(&lines[at]) && !is_lead_in(at))
        .filter_map(|at| lines[at].printed.digits.chars().last())
        .collect();
    let mut counts = BTreeMap::new();
    ends.iter()
        .for_each(|&end| *counts.entry(end).or_insert(0) += 1);
    let count = |end: char| counts.get(&end).copied().unwrap_or(0);
    let by_chance = "1237".chars().map(count).max().unwrap_or(0);
    let mut tally = Tally::default();
    for &end in &ends {
        let is_habit =
            likeness::look_alike('0', end).is_some() && count(end) >= FEWEST + 2 * by_chance;
        if is_habit {
            tally.add_slip(Slip::Misread('0', end), 1.0);
        }
        if is_habit || end == '0' {
            tally.add_printed('0', 1.0);
        }
    }
    tally
}
