//! Repairing the lines that fail their checksums.
//!
//! `misreading` knows how print turns into a scan, and `model` what is likely to be printed.
//! `readings` and `lattice` rank what a line may have been, and `search` weighs that against the
//! checksum.

mod heading;
mod lattice;
mod machine_code;
mod misreading;
mod model;
mod readings;
mod rewrite;
mod search;
mod tidy;

use super::checksum::Scheme;
use super::document::Listing;
use super::line::{Line, Note, Spot, Status};
use super::lint::{skips_one, usual_step};
use super::notation::expand;
use crate::petscii::control::LOWER_CASE;
use misreading::Scan;
use model::{Model, Source};
use readings::Conventions;
use rewrite::Rewrite;
use search::{Candidate, Search};

/// A reading at least this probable is a repair.
const CONVINCING: f32 = 0.9;
/// One at least this probable is used, under reserve, if it has rivals or is likelier than not.
const PLAUSIBLE: f32 = 0.4;
/// One at least this probable is not looked at again.
const SETTLED: f32 = 0.99;
const WORTH_MENTION: f32 = 0.002;
/// The odds of damage that no reading undoes, in a listing where that is as common as not.
const BEYOND_REACH: f32 = 0.04;
/// How much higher they are before a gap in the numbering, where a scan may have jumped into the
/// next line.
const SPLICED: f32 = 10.0;
/// And for each character that is like no other.
const BLOTTED: f32 = 5.0;
/// No magazine printed a line this long, and time grows with the length.
const LONGEST_TEXT: usize = 400;
/// The second round knows the variables and words that the first has recovered, and how much of
/// the damage was within reach.
const ROUNDS: usize = 2;

/// The status of a line whose likeliest matching reading has this probability.
fn verdict(probability: f32, has_rivals: bool) -> Status {
    match probability {
        CONVINCING.. => Status::Repaired,
        PLAUSIBLE.. if has_rivals || probability > 0.5 => Status::Ambiguous,
        _ => Status::Damaged,
    }
}

impl Listing {
    /// Repairs what can be repaired. Before each line that takes a search, `progress` is told how
    /// many steps are done and how many there are. A listing without checksums is left alone.
    pub fn repair(&mut self, mut progress: impl FnMut(usize, usize)) {
        let (mut previous, rows) = (None, self.machine_code.len());
        for (done, row) in self.machine_code.iter_mut().enumerate() {
            if row.status == Status::Damaged {
                progress(done, rows);
                machine_code::repair(row, previous);
            }
            previous = Some(row.number);
        }
        let Some(scheme) = self.scheme else { return };
        let conventions = self.conventions(scheme);
        let mut mender = Mender {
            lines: &mut self.lines,
            scheme,
            conventions,
        };
        if !self.is_exact {
            mender.tidy_all();
        }
        mender.search_all(&mut progress);
    }

    fn conventions(&self, scheme: Scheme) -> Conventions {
        let count = |test: fn(&u8) -> bool| {
            self.lines
                .iter()
                .flat_map(|line| line.text.bytes())
                .filter(test)
                .count()
        };
        let sets_lower_case = |line: &Line| {
            line.text.replace(' ', "").contains("CHR$(14)")
                || expand(&line.text, self.style).bytes.contains(&LOWER_CASE)
        };
        let occurrences = |part: &str| {
            self.lines
                .iter()
                .map(|line| line.text.matches(part).count())
                .sum::<usize>()
        };
        Conventions {
            is_padded: occurrences(" : ") * 2 > occurrences(":"),
            style: self.style,
            is_upper_case: count(u8::is_ascii_lowercase) * 3 < count(u8::is_ascii_uppercase),
            sees_spaces_in_strings: scheme.sees_spaces_in_strings(),
            has_capitals: self.lines.iter().any(sets_lower_case),
        }
    }
}

struct Mender<'a> {
    lines: &'a mut [Line],
    scheme: Scheme,
    conventions: Conventions,
}

impl Mender<'_> {
    fn tidy_all(&mut self) {
        let is_due = |line: &&mut Line| {
            line.status != Status::Damaged && !line.is_erratum && line.text.len() <= LONGEST_TEXT
        };
        for line in self.lines.iter_mut().filter(is_due) {
            let mut rewrite = Rewrite::new(&line.text);
            tidy::tidy(&mut rewrite, self.conventions);
            let holds = || {
                line.code.is_none()
                    || line.matches_with(&rewrite.text, self.scheme, self.conventions.style)
            };
            if !rewrite.changes.is_empty() && holds() {
                (line.text, line.changes) = (rewrite.text, rewrite.changes);
                if line.status == Status::Ok {
                    line.status = Status::Repaired;
                }
            }
        }
    }

    fn lesson(&self, index: usize) -> (Vec<u8>, Source) {
        let line = &self.lines[index];
        let is_doubtful = matches!(line.status, Status::Damaged | Status::Ambiguous);
        (
            line.stored(self.conventions.style),
            if is_doubtful {
                Source::Doubtful
            } else {
                Source::Verified
            },
        )
    }

    fn search_all(&mut self, progress: &mut impl FnMut(usize, usize)) {
        let is_due = |line: &Line| {
            line.status == Status::Damaged && !line.is_erratum && line.text.len() <= LONGEST_TEXT
        };
        let mut due: Vec<_> = (0..self.lines.len())
            .filter(|&index| is_due(&self.lines[index]))
            .collect();
        if due.is_empty() {
            return;
        }
        let mut model = Model::new();
        for index in 0..self.lines.len() {
            let (stored, source) = self.lesson(index);
            model.learn(&stored, source);
            model.learn_target(self.lines[index].number);
        }
        let step = usual_step(self.lines);
        let (steps, mut done) = (ROUNDS * due.len(), 0);
        let (failing, mut beyond_reach) = (due.len(), BEYOND_REACH);
        for round in 1..=ROUNDS {
            due.retain(|&index| {
                progress(done, steps);
                // A line is no witness for itself.
                let (stored, source) = self.lesson(index);
                model.forget(&stored, source);
                let is_settled = self.search(index, step, beyond_reach, &model) >= SETTLED;
                let (stored, source) = self.lesson(index);
                model.learn(&stored, source);
                done += if is_settled { ROUNDS + 1 - round } else { 1 };
                !is_settled
            });
            let unexplained = due
                .iter()
                .filter(|&&index| self.lines[index].status == Status::Damaged)
                .count();
            beyond_reach =
                BEYOND_REACH * (unexplained + 1) as f32 / (failing - unexplained + 1) as f32;
        }
    }

    /// Gives a line its likeliest reading, if that is good enough, and returns its probability.
    fn search(&mut self, index: usize, step: u16, beyond_reach: f32, model: &Model) -> f32 {
        let Self {
            scheme,
            conventions,
            ..
        } = *self;
        let numbers = heading::numbers(self.lines, index, step);
        let precedes_gap = self
            .lines
            .get(index + 1)
            .is_some_and(|next| skips_one(&self.lines[index], next, step));
        let line = &mut self.lines[index];
        line.revert();
        let blots = Scan::new(&line.text, conventions.is_upper_case).blots();
        let omens = BLOTTED.powi(blots as i32) * if precedes_gap { SPLICED } else { 1.0 };
        let candidates = Search {
            line,
            numbers,
            beyond_reach: beyond_reach * omens,
            scheme,
            conventions,
        }
        .run(model);
        let mut readings = candidates
            .into_iter()
            .filter(|candidate| candidate.probability >= WORTH_MENTION)
            .filter_map(|mut candidate| {
                tidy::tidy(&mut candidate.rewrite, conventions);
                let probability = candidate.probability;
                let mended = mended(line, candidate, scheme);
                mended
                    .matches_with(&mended.text, scheme, conventions.style)
                    .then_some((mended, probability))
            });
        let Some((mut best, probability)) = readings.next() else {
            return 0.0;
        };
        let others: Vec<_> = readings
            .map(|(other, _)| format!("{} {}", other.number, other.text))
            .collect();
        best.status = verdict(probability, !others.is_empty());
        if best.status == Status::Ambiguous {
            best.alternatives = others;
        }
        if best.status != Status::Damaged {
            *line = best;
        }
        probability
    }
}

fn mended(line: &Line, candidate: Candidate, scheme: Scheme) -> Line {
    let Candidate {
        number,
        sum,
        rewrite,
        ..
    } = candidate;
    let code = scheme.code(sum);
    let mut changes = Vec::new();
    if !line
        .code
        .as_ref()
        .is_some_and(|printed| scheme.is_code_of(printed, sum))
    {
        changes.push(Note {
            spot: Spot::Code,
            reason: format!("misread `{code}`"),
        });
    }
    if line.printed.digits.parse() != Ok(number) {
        changes.push(Note {
            spot: Spot::Number,
            reason: format!("misread `{number}`"),
        });
    }
    changes.extend(rewrite.changes);
    Line {
        number,
        code: Some(code),
        text: rewrite.text,
        changes,
        ..line.clone()
    }
}
