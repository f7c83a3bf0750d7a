//! Holding a mended line against its scan, to see what went wrong.

use super::confusions::{Slip, Tally, usual};
use super::misreading::Scan;
use crate::listing::glyph::Cost;

impl Tally {
    /// Counts what happened to a line that was `printed` so.
    pub fn add_line(&mut self, printed: &str, scanned: &str, is_upper_case: bool) {
        let tight = |text: &str| text.replace(' ', "").replace('↑', "^");
        let (printed, scanned) = (tight(printed), tight(scanned));
        let capitals = printed.to_ascii_uppercase();
        capitals
            .chars()
            .for_each(|character| self.add_printed(character, 1.0));
        if printed != scanned {
            let scan = Scan::new(&scanned, is_upper_case, usual());
            slips(&capitals, &scan)
                .into_iter()
                .for_each(|slip| self.add_slip(slip, 1.0));
        }
    }
}

/// The cheapest way from what was printed to the scan.
fn slips(printed: &str, scan: &Scan) -> Vec<Slip> {
    type Step = (Cost, usize, usize, Option<Slip>);
    let printed: Vec<char> = printed.chars().collect();
    let width = scan.characters.len() + 1;
    let mut best: Vec<Step> = vec![(Cost::INFINITY, 0, 0, None); (printed.len() + 1) * width];
    best[0].0 = 0.0;
    for here in 0..best.len() {
        let (row, at, so_far) = (here / width, here % width, best[here].0);
        let (letter, seen) = (printed.get(row).copied(), scan.get(at));
        let mut offer = |letters: usize, length: usize, cost: Cost, slip| {
            let step = &mut best[here + letters * width + length];
            if so_far + cost < step.0 {
                *step = (so_far + cost, letters, length, slip);
            }
        };
        if let Some((letter, seen)) = letter.zip(seen) {
            let cost = if letter == seen {
                0.0
            } else {
                scan.misread(letter, at)
            };
            offer(
                1,
                1,
                cost,
                (cost > 0.0).then_some(Slip::Misread(letter, seen)),
            );
        }
        letter.inspect(|&letter| offer(1, 0, scan.lost(letter, at), Some(Slip::Lost(letter))));
        seen.inspect(|&seen| offer(0, 1, scan.stray(at), Some(Slip::Stray(seen))));
        for (slip, letters, length, cost) in scan.regroupings(at) {
            if printed[row..]
                .iter()
                .copied()
                .take(letters.len())
                .eq(letters.chars())
            {
                offer(letters.len(), length, cost, Some(slip));
            }
        }
    }
    let ends = std::iter::successors(Some(best.len() - 1), |&here| {
        let (_, letters, length, _) = best[here];
        (here > 0).then(|| here - letters * width - length)
    });
    ends.filter_map(|here| best[here].3).collect()
}

#[cfg(test)]
mod tests {
    use super::super::confusions::Confusions;
    use super::super::likeness;
    use super::*;

    #[test]
    fn a_line_is_counted_slip_by_slip() {
        let scan = Scan::new("IFA*O\"X~G0T01", true, usual());
        let mut found = slips("IFA$<>\"X\"GOTO10", &scan);
        found.reverse();
        assert_eq!(
            found[..2],
            [Slip::Misread('$', '*'), Slip::Regrouped("<>", "O")]
        );
        assert_eq!((found.len(), found[5]), (6, Slip::Lost('0')));
    }

    #[test]
    fn a_habit_is_cheap_and_one_slip_is_none() {
        let mut tally = Tally::default();
        tally.add_line("A$=B$+C$+D$+E$+F$:G=1", "A*=B*+C*+D*+E*+F*:G=7", true);
        let confusions = Confusions::new(&tally, None);
        let scan = Scan::new("*7", true, &confusions);
        assert!(scan.misread('$', 0) < 1.0);
        assert_eq!(scan.misread('1', 1), likeness::SIMILAR);
    }
}
