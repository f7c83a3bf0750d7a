//! Repairing the lines that fail their checksums, and reading those that have none.
//!
//! `from_text` and `from_glyphs` say what each stretch of a line may be, and `model` what is likely
//! to be printed. `lattice` ranks the `readings` of a whole line, `search` weighs them against the
//! checksum, and `choice` takes one. `numbers` and `data` weigh what only the whole listing shows,
//! and `mender` goes through it in rounds, learning the scanner's `confusions`.

mod alignment;
mod calibration;
mod choice;
mod code;
mod confusions;
mod conventions;
mod data;
mod from_glyphs;
mod from_text;
mod items;
mod lattice;
mod lessons;
mod likeness;
mod machine_code;
mod mender;
mod misreading;
mod model;
mod numbers;
mod readings;
mod rewrite;
mod search;
mod tidy;

use std::collections::BTreeMap;

pub use mender::Habits;

use super::document::Listing;
use super::line::{Line, Status};
use super::notation::Style;
use mender::Mender;

impl Habits {
    /// Learns them by repairing a sample of the longest listings. One listing is its own sample.
    pub fn of(listings: &[Listing]) -> Self {
        const SAMPLED_LISTINGS: usize = 4;
        const SAMPLED_LINES: usize = 80;
        let mut habits = Self::default();
        let mut longest: Vec<_> = listings.iter().filter(|_| listings.len() > 1).collect();
        longest.sort_by_key(|listing| std::cmp::Reverse(listing.lines.len()));
        let texts = longest
            .iter()
            .flat_map(|listing| &listing.lines)
            .map(|line| &line.printed.text[..]);
        habits.spellings = items::spellings(texts, Style::Compute);
        for listing in longest.into_iter().take(SAMPLED_LISTINGS) {
            let mut sample = listing.clone();
            sample.lines.truncate(SAMPLED_LINES);
            let mut mender = sample.mender(&habits);
            mender.search_all(&mut |_, _| ());
            let tally = mender.tally();
            habits.tally.merge(&tally, f32::INFINITY);
        }
        habits
    }
}

impl Listing {
    /// Works out what guessing would make of lines that have no checksum, and changes none. A
    /// listing with nothing amiss is left in peace.
    pub fn suggest(&mut self) {
        /// This keeps `check` quick: so many lines are searched for each faulty one, and in all.
        const PER_FAULTY: usize = 8;
        const MOST_LINES: usize = 400;
        if self.guesses || self.is_exact || self.scheme.is_some() {
            return;
        }
        let is_faulty = |line: &&Line| line.is_faulty(self.style);
        let faulty = self.lines.iter().filter(is_faulty).count();
        if faulty == 0 {
            return;
        }
        let mut guessed = Self {
            guesses: true,
            ..self.clone()
        };
        guessed.split_run_ons();
        let habits = Habits::default();
        let mut mender = guessed.mender(&habits);
        mender.most_lines = MOST_LINES.min(PER_FAULTY * faulty);
        mender.search_all(&mut |_, _| ());
        let places: BTreeMap<_, _> = (guessed.lines.iter())
            .filter(|line| line.status == Status::Guessed)
            .map(|line| ((line.printed.row(), line.printed.digits.as_str()), line))
            .collect();
        for line in &mut self.lines {
            let other = places.get(&(line.printed.row(), line.printed.digits.as_str()));
            let is_whole = |other: &&&Line| other.printed.text == line.text;
            line.suggestion = other.filter(is_whole).map(|other| other.numbered_text());
        }
    }

    /// Repairs what can be repaired. Before each line that takes a search, `progress` is told how
    /// many steps are done and how many there are. Text without checksums is left alone, unless
    /// guessing was asked for.
    pub fn repair(&mut self, progress: impl FnMut(usize, usize)) {
        self.repair_with(&Habits::default(), progress);
    }

    /// The same, for one of several programs in a file.
    pub fn repair_with(&mut self, habits: &Habits, mut progress: impl FnMut(usize, usize)) {
        let (mut previous, rows) = (None, self.machine_code.len());
        for (done, row) in self.machine_code.iter_mut().enumerate() {
            if row.status == Status::Damaged {
                progress(done, rows);
                machine_code::repair(row, previous, self.format);
            }
            previous = Some(row.number);
        }
        if self.scheme.is_none() && !self.guesses {
            return;
        }
        let is_exact = self.is_exact;
        let mut mender = self.mender(habits);
        if !is_exact {
            mender.tidy_all();
        }
        mender.search_all(&mut progress);
        self.note_partings();
    }

    fn mender<'a>(&'a mut self, habits: &'a Habits) -> Mender<'a> {
        Mender {
            scheme: self.scheme,
            guesses: self.guesses,
            is_seen: self.is_seen(),
            conventions: self.conventions(),
            habits,
            most_lines: usize::MAX,
            lines: &mut self.lines,
        }
    }
}
