//! Line numbers rise, mostly by round steps. That settles doubtful digits, and shows where one
//! program ends.

use super::lines::{Line, glyphs};
use crate::listing::scan::{self, Cost};

/// The cost of a number's first digit being something else that stands beside it.
const MARK_IN_MARGIN: Cost = 12.0;
/// Of a fall in the numbering. At the top of a column no step costs more than a new program does.
const FALL: Cost = 11.0;
const NEW_PROGRAM: Cost = 5.0;

/// How surprising it is that one number follows another.
fn step_cost(before: u16, after: u16) -> Cost {
    match after.checked_sub(before) {
        None | Some(0) => FALL,
        Some(10) => 0.0,
        Some(1..=20) if after.is_multiple_of(5) => 1.5,
        Some(1..=20) => 3.0,
        Some(step) => 1.0 + f32::from(step).ln() * if after.is_multiple_of(10) { 0.6 } else { 1.2 },
    }
}

/// Gives the lines of all columns the numbers that are likeliest together.
pub fn settle<'a>(columns: impl Iterator<Item = &'a mut Vec<Line>>) {
    let mut lines: Vec<_> = columns
        .flat_map(|lines| lines.iter_mut().enumerate())
        .collect();
    // For each line, its numbers, each with the least cost of getting to it and the way there.
    let mut table: Vec<Vec<(u16, Cost, usize)>> = Vec::with_capacity(lines.len());
    for (place, line) in &lines {
        let most = if *place == 0 { NEW_PROGRAM } else { Cost::MAX };
        let reach = |(number, cost): (u16, Cost)| {
            let ways = table.last().into_iter().flatten().enumerate();
            let best = ways
                .map(|(at, before)| (before.1 + step_cost(before.0, number).min(most), at))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let (so_far, from) = best.unwrap_or_default();
            (number, so_far + cost, from)
        };
        let glyphs = glyphs(&line.number);
        let mut numbers = scan::line_numbers(&glyphs);
        if glyphs.len() > 1 {
            let shorter = scan::line_numbers(&glyphs[1..]).into_iter().take(2);
            numbers.extend(shorter.map(|(number, cost)| (number, cost + MARK_IN_MARGIN)));
        }
        table.push(numbers.into_iter().map(reach).collect());
    }
    let ends = table.last().into_iter().flatten().enumerate();
    let mut at = ends
        .min_by(|a, b| a.1.1.total_cmp(&b.1.1))
        .map_or(0, |end| end.0);
    for ((_, line), numbers) in lines.iter_mut().zip(&table).rev() {
        (line.value, _, at) = numbers[at];
        let surplus = line
            .number
            .len()
            .saturating_sub(line.value.to_string().len());
        line.number.drain(..surplus);
    }
}

/// Whether the numbering starts again at `at`, and does not just have a misprint there.
pub fn restarts(numbers: &[u16], at: usize) -> bool {
    let (before, after) = numbers.split_at(at);
    let earlier = before.iter().rev().take(2).min();
    let later = after.iter().take(2).max();
    after.len() > 1
        && earlier.zip(later).is_some_and(|(earlier, later)| {
            later < earlier || after[0] <= before[0] && *later <= before[at - 1]
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn restart_places(numbers: &[u16]) -> Vec<usize> {
        (1..numbers.len())
            .filter(|&at| restarts(numbers, at))
            .collect()
    }

    #[test]
    fn a_new_program_restarts_and_one_wild_number_does_not() {
        assert_eq!(restart_places(&[10, 20, 30, 40, 10, 20, 30]), [4]);
        assert_eq!(restart_places(&[10, 20, 10, 20, 30]), [2]);
        assert_eq!(restart_places(&[110, 120, 730, 140, 150]), [0; 0]);
        assert_eq!(restart_places(&[110, 120, 30, 140, 150]), [0; 0]);
    }
}
