//! Going through a listing in rounds, each of which learns from the one before.

use std::collections::BTreeMap;

use super::confusions::{Confusions, Tally};
use super::conventions::Conventions;
use super::items::{self, Items};
use super::lessons::{Lesson, Lessons};
use super::model::{Model, Source, Stance};
use super::readings::Scanner;
use super::rewrite::Rewrite;
use super::search::Search;
use super::{calibration, choice, data, misreading, numbers, tidy};
use crate::listing::checksum::Scheme;
use crate::listing::line::{Line, SURE, Status};
use crate::listing::numbering::{skips_one, usual_step};

/// A reading this probable is not looked at again, unless it is a first guess.
const SETTLED: f32 = 0.99;
/// The odds of damage that no reading undoes, in a listing where that is as common as not.
const BEYOND_REACH: f32 = 0.04;
const BEYOND_REACH_UNCHECKED: f32 = 0.005;
/// How much higher they are before a gap in the numbering, where a scan may have jumped into the
/// next line.
const SPLICED: f32 = 10.0;
/// And for each character that is like no other.
const BLOTTED: f32 = 5.0;
/// No magazine printed a line this long, and time grows with the length.
const LONGEST_TEXT: usize = 400;
/// A later round knows the variables and words that an earlier one has recovered, the scanner's
/// habits, and how much of the damage was within reach. A picture has its habits learned elsewhere.
const ROUNDS: usize = 3;
const ROUNDS_SEEN: usize = 2;
/// No more slips than this are believed for each that breaks a line.
const MOST_PER_EVIDENT: f32 = 3.0;
/// The rest of the file counts for no more than this many characters of the listing itself.
const WEIGHT_OF_FILE: f32 = 4000.0;

/// What the programs of one file show of its print and its scanner.
#[derive(Default)]
pub struct Habits {
    pub(super) tally: Tally,
    /// Its names in braces, each with how often it comes.
    pub(super) spellings: BTreeMap<String, usize>,
}

pub struct Mender<'a> {
    pub lines: &'a mut [Line],
    pub scheme: Option<Scheme>,
    /// Whether lines with no checksum are searched too.
    pub guesses: bool,
    pub is_seen: bool,
    pub conventions: Conventions,
    pub habits: &'a Habits,
    /// No more are searched.
    pub most_lines: usize,
}

/// What one round goes by.
struct Round {
    scanner: Scanner,
    /// The share of misread characters.
    noise: f32,
    numbers: Vec<Vec<(u16, f32)>>,
    step: u16,
    beyond_reach: f32,
}

/// Whether a line has come from the scanner, and stands as it now reads.
fn is_read(line: &Line) -> bool {
    line.status != Status::Damaged && !line.is_erratum && line.text.len() <= LONGEST_TEXT
}

impl Mender<'_> {
    pub fn tidy_all(&mut self) {
        for line in self.lines.iter_mut().filter(|line| is_read(line)) {
            let mut rewrite = Rewrite::new(&line.text);
            tidy::tidy(&mut rewrite, self.conventions);
            let holds = || {
                let scheme = self.scheme.filter(|_| line.code.is_some());
                scheme.is_none_or(|scheme| {
                    line.matches_with(&rewrite.text, scheme, self.conventions.style)
                })
            };
            if !rewrite.changes.is_empty() && holds() {
                (line.text, line.changes) = (rewrite.text, rewrite.changes);
                if line.status == Status::Ok {
                    line.status = Status::Repaired;
                }
            }
        }
    }

    fn is_due(&self, line: &Line) -> bool {
        let is_open = match line.status {
            _ if self.is_seen => true,
            Status::Damaged if self.is_checked(line) => true,
            Status::Damaged => self.guesses,
            // No scanner makes `pO` of a keyword.
            Status::Unchecked if self.scheme.is_none() => {
                self.guesses && !line.has_abbreviations(self.conventions.style)
            }
            // Among lines with checksums, one without was most likely added by hand.
            Status::Unchecked => self.guesses && line.is_faulty(self.conventions.style),
            _ => false,
        };
        let is_legible = (1..=LONGEST_TEXT).contains(&line.text.len())
            && !misreading::has_foreign_word(&line.text);
        is_open && !line.is_erratum && is_legible
    }

    fn is_checked(&self, line: &Line) -> bool {
        self.scheme.is_some() && line.code.is_some()
    }

    fn lesson(&self, line: &Line) -> Lesson {
        let is_doubtful =
            line.confidence < SURE && (line.status != Status::Unchecked || self.guesses);
        let source = if is_doubtful {
            Source::Doubtful
        } else {
            Source::Verified
        };
        (line.stored(self.conventions.style), source)
    }

    /// Text that nothing vouches for would teach its scanner's habits, so it waits until it has
    /// been searched.
    fn first_lessons(&self, due: &[usize]) -> Lessons {
        let stance = match self.scheme {
            _ if self.is_seen => Stance::WITH_GLYPHS,
            Some(_) => Stance::WITH_CHECKSUMS,
            None => Stance::ALONE,
        };
        let mut lessons = Lessons::new(
            Model::new(stance, self.conventions.dialect),
            self.lines.len(),
        );
        for (index, line) in self.lines.iter().enumerate() {
            let is_raw =
                !self.is_seen && !self.is_checked(line) && due.binary_search(&index).is_ok();
            lessons.set(index, (!is_raw).then(|| self.lesson(line)));
        }
        lessons
    }

    /// The lines to search, in order. If they are too many, the faulty ones are taken first.
    fn due(&self) -> Vec<usize> {
        let mut due: Vec<_> = (0..self.lines.len())
            .filter(|&index| self.is_due(&self.lines[index]))
            .collect();
        if due.len() > self.most_lines {
            due.sort_by_cached_key(|&index| !self.lines[index].is_faulty(self.conventions.style));
            due.truncate(self.most_lines);
            due.sort_unstable();
        }
        due
    }

    /// How the lines, as they now read, have been scanned.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for line in self
            .lines
            .iter()
            .filter(|line| !self.is_seen && is_read(line))
        {
            let scanned = format!("{}{}", line.printed.digits, line.printed.text);
            tally.add_line(
                &line.numbered_text(),
                &scanned,
                self.conventions.is_upper_case,
            );
        }
        tally
    }

    /// The share of misread characters, going by the lines that are no BASIC.
    fn evident_noise(&self) -> f32 {
        /// A short text is taken for a fairly clean one.
        const FAULTS: f32 = 0.02;
        const CHARACTERS: usize = 100;
        let is_faulty = |line: &&Line| line.is_faulty(self.conventions.style);
        let characters: usize = self.lines.iter().map(|line| line.text.len()).sum();
        (self.lines.iter().filter(is_faulty).count() as f32 + FAULTS)
            / (characters + CHARACTERS) as f32
    }

    fn round(&self, mut tally: Tally, noise: f32, beyond_reach: f32) -> Round {
        tally.merge(&self.habits.tally, WEIGHT_OF_FILE);
        let style = self.conventions.style;
        let mut spellings =
            items::spellings(self.lines.iter().map(|line| &line.printed.text[..]), style);
        for (spelling, count) in &self.habits.spellings {
            *spellings.entry(spelling.clone()).or_default() += count;
        }
        let confusions = Confusions::new(&tally, Some(noise).filter(|_| self.scheme.is_none()));
        Round {
            numbers: numbers::weigh(self.lines, &confusions),
            step: usual_step(self.lines),
            scanner: Scanner {
                confusions,
                items: Items::new(style, &spellings),
            },
            noise,
            beyond_reach,
        }
    }

    pub fn search_all(&mut self, progress: &mut impl FnMut(usize, usize)) {
        let searched = self.due();
        if searched.is_empty() {
            return;
        }
        let rounds = if self.is_seen { ROUNDS_SEEN } else { ROUNDS };
        let (mut due, mut lessons) = (searched.clone(), self.first_lessons(&searched));
        let (steps, mut done) = (rounds * due.len(), 0);
        let evident_noise = self.evident_noise();
        let mut round = self.round(
            numbers::misread_zeros(self.lines),
            evident_noise,
            BEYOND_REACH,
        );
        for left in (1..=rounds).rev() {
            let is_first_guess = left == rounds && self.scheme.is_none();
            lessons
                .model
                .set_targets(round.numbers.iter().map(|numbers| numbers[0].0));
            if !is_first_guess {
                lessons.learn_variables();
            }
            due.retain(|&index| {
                progress(done, steps);
                // A line is no witness for itself.
                lessons.set(index, None);
                self.search(index, &round, &lessons.model);
                let line = &self.lines[index];
                lessons.set(index, Some(self.lesson(line)));
                let is_settled = line.confidence >= SETTLED && (self.is_seen || !is_first_guess);
                done += if is_settled { left } else { 1 };
                !is_settled
            });
            if left > 1 && !due.is_empty() {
                round = self.next_round(&searched, evident_noise);
            }
        }
        if self.guesses && !self.is_seen {
            self.conclude(&searched, &round);
        }
    }

    fn next_round(&self, searched: &[usize], evident_noise: f32) -> Round {
        let is_unexplained = |&&index: &&usize| self.lines[index].status == Status::Damaged;
        let unexplained = searched.iter().filter(is_unexplained).count();
        let odds = (unexplained + 1) as f32 / (searched.len() - unexplained + 1) as f32;
        let tally = self.tally();
        // Needless changes would count as slips, and make more of them cheap.
        let noise = tally.noise().min(evident_noise * MOST_PER_EVIDENT);
        self.round(tally, noise, BEYOND_REACH * odds)
    }

    /// Weighs the data, and says how far each guess is to be believed.
    fn conclude(&mut self, searched: &[usize], round: &Round) {
        let style = self.conventions.style;
        for (index, chance) in data::mend(self.lines, style, &round.scanner.confusions) {
            self.lines[index].confidence = chance * round.numbers[index][0].1;
        }
        for &index in searched {
            let line = &mut self.lines[index];
            if line.code.is_none() {
                let slips = round.noise * (line.stored(style).len() + 2) as f32;
                line.confidence = calibration::unchecked(line.confidence, slips);
            }
            if line.confidence >= SURE {
                line.alternatives.clear();
            }
        }
    }

    /// Gives a line its likeliest reading, if that is good enough.
    fn search(&mut self, index: usize, round: &Round, model: &Model) {
        let next = self.lines.get(index + 1);
        let precedes_gap = next.is_some_and(|next| skips_one(&self.lines[index], next, round.step));
        let unsearched = self.lines[index].clone();
        self.lines[index].revert();
        let line = &self.lines[index];
        let omens = match self.is_seen {
            true => 1.0,
            false => {
                BLOTTED.powi(misreading::blots(&line.text) as i32)
                    * if precedes_gap { SPLICED } else { 1.0 }
            }
        };
        let mut search = Search {
            line,
            numbers: &round.numbers[index],
            beyond_reach: round.beyond_reach * omens,
            scheme: self.scheme.filter(|_| line.code.is_some()),
            conventions: self.conventions,
            scanner: &round.scanner,
        };
        let mut best = search
            .scheme
            .and_then(|scheme| choice::checked(&search, scheme, model));
        // Where guessing is wanted, the best reading stands even though the checksum fails.
        if best.is_none() && self.guesses {
            (search.scheme, search.beyond_reach) = (None, BEYOND_REACH_UNCHECKED);
            best = choice::guessed(&search, model);
        }
        let style = self.conventions.style;
        let is_worse = |best: &Line| {
            !self.is_seen
                && !best.is_basic(style)
                && unsearched.status == Status::Unchecked
                && unsearched.is_basic(style)
        };
        match best {
            Some(best) if !is_worse(&best) => self.lines[index] = best,
            _ if unsearched.code.is_none() => self.lines[index] = unsearched,
            _ => {}
        }
    }
}
