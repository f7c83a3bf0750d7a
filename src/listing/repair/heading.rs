//! Damage in a line's number and in its checksum.

use super::misreading::Scan;
use crate::basic::tokens::MAX_LINE_NUMBER;
use crate::listing::checksum::{Margin, Scheme};
use crate::listing::extract::Entry;
use crate::listing::line::{Line, Status};
use crate::listing::scan::{self, Cost};

/// The numbers that the line at `index` may have, each with its probability.
pub fn numbers(lines: &[Line], index: usize, step: u16) -> Vec<(u16, f32)> {
    const MOST: usize = 4;
    const SLACK: Cost = 10.0;
    let line = &lines[index];
    let place = Place::of(lines, index, step);
    let scan = Scan::new(&line.printed.digits, true);
    let glyphs = line.printed.sight.as_ref().map(|sight| &sight.number);
    let misreading = |number: u16| match glyphs {
        Some(glyphs) => scan::cost_of_code(glyphs, &format!("{number:00$}", glyphs.len())),
        None => scan.whole(&number.to_string()),
    };
    let mut numbers: Vec<_> = variants(line.printed.number().unwrap_or_default())
        .chain(place.on_beat())
        .filter_map(|number| u16::try_from(number).ok())
        .filter(|&number| number <= MAX_LINE_NUMBER)
        .collect();
    numbers.sort_unstable();
    numbers.dedup();
    let cost = |number: u16| misreading(number) + place.cost(number.into());
    let mut costs: Vec<_> = numbers
        .into_iter()
        .map(|number| (number, cost(number)))
        .collect();
    costs.sort_by(|a, b| a.1.total_cmp(&b.1));
    let best = costs.first().map_or(0.0, |best| best.1);
    let likely = costs
        .into_iter()
        .take(MOST)
        .filter(|(_, cost)| cost - best <= SLACK);
    let weights: Vec<_> = likely
        .map(|(number, cost)| (number, (best - cost).exp()))
        .collect();
    let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
    weights
        .into_iter()
        .map(|(number, weight)| (number, weight / total))
        .collect()
}

/// A number, and those with one digit changed, dropped or added.
fn variants(number: u32) -> impl Iterator<Item = u32> {
    let digits = number.to_string();
    let splices = (0..=digits.len()).flat_map(|at| [(at, at), (at, at + 1)]);
    let spliced = splices.flat_map(move |(start, end)| {
        let (head, tail) = (
            digits[..start].to_owned(),
            digits.get(end..).unwrap_or_default().to_owned(),
        );
        let middles = (0..10)
            .map(|digit| digit.to_string())
            .chain([String::new()]);
        middles.filter_map(move |middle| format!("{head}{middle}{tail}").parse().ok())
    });
    spliced.chain([number])
}

/// Where a line stands in the numbering.
struct Place {
    /// The nearest numbers that checksums vouch for, or that a page has put in order.
    after: Option<u32>,
    before: Option<u32>,
    /// The numbers that would keep step with the lines on either side.
    expected: [Option<u32>; 2],
    step: u32,
}

impl Place {
    fn of(lines: &[Line], index: usize, step: u16) -> Self {
        const REACH: usize = 8;
        let (earlier, later) = (&lines[..index], &lines[index + 1..]);
        let number = |line: &Line| u32::from(line.number);
        let is_sure = |line: &&Line| {
            let is_vouched_for = matches!(line.status, Status::Ok | Status::Repaired);
            (is_vouched_for || line.printed.sight.is_some()) && !line.is_erratum
        };
        let step = u32::from(step);
        Self {
            after: earlier.iter().rev().take(REACH).find(is_sure).map(number),
            before: later.iter().take(REACH).find(is_sure).map(number),
            expected: [
                earlier.last().map(|line| number(line) + step),
                later
                    .first()
                    .and_then(|line| number(line).checked_sub(step)),
            ],
            step,
        }
    }

    fn on_beat(&self) -> impl Iterator<Item = u32> {
        const MOST: u32 = 10;
        let following = (1..=MOST).map(|steps| self.after.unwrap_or_default() + steps * self.step);
        following.chain(self.expected.into_iter().flatten())
    }

    fn cost(&self, number: u32) -> Cost {
        const OUT_OF_ORDER: Cost = 8.0;
        let rhythm = match number {
            _ if self.expected.contains(&Some(number)) => 0.0,
            _ if number.is_multiple_of(10) => 2.0,
            _ if number.is_multiple_of(5) => 3.5,
            _ => 5.5,
        };
        let is_in_order = self.after.is_none_or(|after| after < number)
            && self.before.is_none_or(|before| number < before);
        rhythm + if is_in_order { 0.0 } else { OUT_OF_ORDER }
    }
}

/// For each sum, how likely it is to have been printed with a line. They add up to 1.
pub fn sums(printed: &Entry, scheme: Scheme) -> Vec<f32> {
    /// Checksums stand clear in the margin and have few letters, so they are misread less.
    const CLEAR: Cost = 2.0;
    let code = printed.code.as_deref().unwrap_or_default();
    let scan = Scan::new(code, code.contains(|c: char| !c.is_ascii_lowercase()));
    let weight = |sum: u8| {
        let padded = scheme.code(sum);
        if let Some(sight) = &printed.sight {
            return (-f64::from(scan::cost_of_code(&sight.code, &padded))).exp();
        }
        let bare = (scheme.margin() == Margin::Angles).then(|| scan.whole(&sum.to_string()));
        let cost = scan.whole(&padded).min(bare.unwrap_or(Cost::INFINITY));
        (-f64::from(if cost > 0.0 { cost + CLEAR } else { cost })).exp()
    };
    let weights: Vec<_> = (0..=u8::MAX).map(weight).collect();
    let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    weights
        .into_iter()
        .map(|weight| (weight / total) as f32)
        .collect()
}
