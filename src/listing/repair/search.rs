//! Weighing the readings of one line against its checksum, or against each other if it has none.
//!
//! One wrong reading in 256 passes a checksum. So a match is believed only as far as it outweighs
//! the other matches, the readings that were not tried, and damage beyond the model's reach.

use rustc_hash::FxHashMap;

use super::code;
use super::conventions::Conventions;
use super::lattice::Lattice;
use super::model::Model;
use super::readings::{Mode, Readings, Scanner, Slip};
use super::rewrite::Rewrite;
use crate::listing::checksum::{Scheme, Summed};
use crate::listing::glyph::Cost;
use crate::listing::line::Line;

/// How much less likely than the best a reading may be and still be tried. The first is used
/// under which there are few enough.
const SLACKS: [Cost; 5] = [13.5, 11.5, 9.0, 6.0, 2.0];
const UNCHECKED_SLACKS: [Cost; 6] = [7.0, 5.0, 3.5, 2.0, 0.7, 0.0];
const MOST_PATHS: usize = 40_000;
/// With no checksum to lift an unlikely reading, only the first few matter.
const MOST_UNCHECKED_PATHS: usize = 300;
/// Sums that are less likely than this to be the printed one count as no match.
const LEAST_MATCH: f32 = 1e-4;
const MOST_CANDIDATES: usize = 5;

/// A reading of the whole line that agrees with the checksum.
pub struct Candidate {
    pub number: u16,
    pub sum: u16,
    pub rewrite: Rewrite,
    pub probability: f32,
    /// In a picture, what it takes each glyph for.
    pub signs: Vec<char>,
    /// The cost of its least likely part, going by the print alone.
    pub strain: Cost,
}

/// All paths that come to the same keys.
struct Match {
    weight: f32,
    sum: u16,
    likeliest: (Cost, Vec<usize>),
}

#[derive(Default)]
struct Evidence {
    matches: FxHashMap<(u16, Vec<u8>), Match>,
    /// The prior probability of the paths tried.
    tried: f32,
    /// Their weight if the checksum is badly misread.
    mismatched: f32,
}

pub struct Search<'a> {
    pub line: &'a Line,
    pub numbers: &'a [(u16, f32)],
    /// The odds that the true text is none of the readings, before the checksum is looked at.
    pub beyond_reach: f32,
    pub scheme: Option<Scheme>,
    pub conventions: Conventions,
    pub scanner: &'a Scanner,
}

impl Search<'_> {
    /// The likeliest candidates, in order.
    pub fn run(&self, model: &Model) -> Vec<Candidate> {
        let mut readings = Readings::new(
            &self.line.printed,
            self.conventions,
            self.scanner,
            self.scheme.is_some(),
        );
        let lattice = Lattice::build(&mut readings, model);
        let (sums, slacks, most) = match self.scheme {
            Some(scheme) => (
                code::sums(&self.line.printed, scheme, &self.scanner.confusions),
                &SLACKS[..],
                MOST_PATHS,
            ),
            None => (vec![1.0], &UNCHECKED_SLACKS[..], MOST_UNCHECKED_PATHS),
        };
        let is_few = |&slack: &Cost| {
            let mut paths = 0..most;
            lattice.paths(slack, &mut |_, _| paths.next().is_some())
        };
        let Some(slack) = slacks.iter().copied().find(is_few) else {
            return Vec::new();
        };
        let evidence = self.weigh(&lattice, &readings, &sums, slack);
        let untried =
            (lattice.mass() - evidence.tried).max(0.0) + self.beyond_reach * lattice.mass();
        let mut matches: Vec<_> = evidence.matches.into_iter().collect();
        matches.sort_by(|a, b| {
            b.1.weight
                .total_cmp(&a.1.weight)
                .then_with(|| a.0.cmp(&b.0))
        });
        let total = untried / sums.len() as f32
            + evidence.mismatched
            + matches.iter().map(|(_, found)| found.weight).sum::<f32>();
        let candidate = |((number, _), found): (_, Match)| {
            let path = || found.likeliest.1.iter().map(|&index| readings.get(index));
            Candidate {
                number,
                sum: found.sum,
                rewrite: self.rewrite(&readings, &found.likeliest.1),
                probability: found.weight / total,
                signs: path()
                    .flat_map(|part| readings.signs(part))
                    .copied()
                    .collect(),

                strain: path().map(|part| part.cost).fold(0.0, Cost::max),
            }
        };
        matches
            .into_iter()
            .take(MOST_CANDIDATES)
            .map(candidate)
            .collect()
    }

    fn weigh(&self, lattice: &Lattice, readings: &Readings, sums: &[f32], slack: Cost) -> Evidence {
        let mut evidence = Evidence::default();
        let (mut typed, mut stored) = (Vec::new(), Vec::new());
        lattice.paths(slack, &mut |path, cost| {
            typed.clear();
            stored.clear();
            for reading in path.iter().map(|&index| readings.get(index)) {
                typed.extend(readings.typed(reading));
                stored.extend(readings.stored(reading));
            }
            for &(number, likelihood) in self.numbers {
                let prior = likelihood * (-cost).exp();
                if prior < (-slack).exp() * self.numbers[0].1 {
                    break;
                }
                let sum = self.scheme.map_or(0, |scheme| {
                    scheme.sum(Summed {
                        number,
                        typed: &typed,
                        stored: &stored,
                        starts_quoted: self.line.starts_quoted,
                    })
                });
                let agreement = sums[usize::from(sum)];
                evidence.tried += prior;
                if agreement < LEAST_MATCH {
                    evidence.mismatched += prior * agreement;
                    continue;
                }
                let found = evidence
                    .matches
                    .entry((number, significant_keys(readings, path)));
                let found = found.or_insert(Match {
                    weight: 0.0,
                    sum,
                    likeliest: (Cost::INFINITY, Vec::new()),
                });
                found.weight += prior * agreement;
                if cost < found.likeliest.0 {
                    found.likeliest = (cost, path.to_vec());
                }
            }
            true
        });
        evidence
    }

    fn rewrite(&self, readings: &Readings, path: &[usize]) -> Rewrite {
        let mut rewrite = Rewrite::new(&self.line.printed.text);
        for reading in path.iter().rev().map(|&index| readings.get(index)) {
            let (span, new) = (readings.source(reading), readings.spell(reading));
            let old = &self.line.printed.text[span.clone()];
            let quoted = |text: &str| {
                if text == " " {
                    "space".to_owned()
                } else {
                    format!("`{text}`")
                }
            };
            let reason = match reading.slip {
                Slip::None => continue,
                _ if *old == new => continue,
                Slip::Misread if old.replace(' ', "") == new => format!("split {}", quoted(&new)),
                Slip::Misread => format!("misread {}", quoted(&new)),
                Slip::Lost => format!("lost {}", quoted(&new)),
                Slip::Stray => format!("stray {}", quoted(old)),
                Slip::Swapped => format!("swapped {}", quoted(&new)),
                Slip::Underline => "lost underline, for SHIFT".to_owned(),
            };
            rewrite.replace(span, &new, reason);
        }
        rewrite
    }
}

/// The keys of a path without the spaces outside quotes, in which two lines may differ and yet
/// be the same.
fn significant_keys(readings: &Readings, path: &[usize]) -> Vec<u8> {
    let keys = path
        .iter()
        .map(|&index| readings.get(index))
        .flat_map(|reading| {
            let keys = readings.typed(reading).iter().copied();
            keys.filter(|&key| key != b' ' || reading.mode == Mode::Quoted)
        });
    keys.collect()
}
