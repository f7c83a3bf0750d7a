//! Repairing the lines that fail their checksums, and reading those that have none.
//!
//! `from_text` and `from_glyphs` say what each stretch of a line may be, and `model` what is likely
//! to be printed. `lattice` ranks the `readings` of a whole line, `search` weighs them against the
//! checksum, and `mender` goes through the listing.

mod from_glyphs;
mod from_text;
mod heading;
mod lattice;
mod machine_code;
mod mender;
mod misreading;
mod model;
mod readings;
mod rewrite;
mod search;
mod tidy;

use super::checksum::Scheme;
use super::document::Listing;
use super::line::{Line, Status};
use super::notation::{Style, expand};
use crate::petscii::control::LOWER_CASE;
use mender::Mender;
use readings::Conventions;

impl Listing {
    /// Repairs what can be repaired. Before each line that takes a search, `progress` is told how
    /// many steps are done and how many there are. Text without checksums is left alone, unless
    /// guessing was asked for.
    pub fn repair(&mut self, mut progress: impl FnMut(usize, usize)) {
        let (mut previous, rows) = (None, self.machine_code.len());
        for (done, row) in self.machine_code.iter_mut().enumerate() {
            if row.status == Status::Damaged {
                progress(done, rows);
                machine_code::repair(row, previous);
            }
            previous = Some(row.number);
        }
        if self.scheme.is_none() && !self.guesses {
            return;
        }
        let conventions = self.conventions();
        let mut mender = Mender {
            lines: &mut self.lines,
            scheme: self.scheme,
            guesses: self.guesses,
            conventions,
        };
        if !self.is_exact {
            mender.tidy_all();
        }
        mender.search_all(&mut progress);
    }

    fn conventions(&self) -> Conventions {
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
        let sights = self
            .lines
            .iter()
            .filter_map(|line| line.printed.sight.as_ref());
        let glyphs = sights.flat_map(|sight| &sight.text);
        Conventions {
            has_braces: glyphs
                .filter(|glyph| "{}".contains(glyph.best()))
                .nth(2)
                .is_some(),
            is_padded: occurrences(" : ") * 2 > occurrences(":"),
            style: self.style,
            is_upper_case: count(u8::is_ascii_lowercase) * 3 < count(u8::is_ascii_uppercase),
            sees_spaces_in_strings: self.scheme.is_some_and(Scheme::sees_spaces_in_strings),
            has_only_capitals: count(u8::is_ascii_lowercase) * 25 < count(u8::is_ascii_uppercase),
            has_no_overlines: !matches!(self.style, Style::AhoyEarly | Style::SixtyFourEr),
            has_capitals: self.lines.iter().any(sets_lower_case),
        }
    }
}
