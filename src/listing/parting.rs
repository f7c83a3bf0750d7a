//! Parting the lines of a listing that have run together.

use super::checksum::Scheme;
use super::document::Listing;
use super::extract::{Entry, run_on};
use super::limits::MAX_LINES;
use super::line::{Line, Note, Spot, Status};

impl Listing {
    /// The lines that one seems to be, if they are several.
    pub(super) fn parts(&self, line: &Line, next: Option<&Line>) -> Option<Vec<Entry>> {
        let is_vouched_for = self.is_exact
            || line.is_erratum
            || matches!(line.status, Status::Ok | Status::Repaired);
        if is_vouched_for || line.status == Status::Guessed || line.printed.sight.is_some() {
            return None;
        }
        let next = next.and_then(|next| next.printed.number());
        run_on::split(&line.printed, next, self.scheme.map(Scheme::margin))
    }

    /// Parts them where a checksum will bear that out, or guessing is wanted.
    pub(super) fn split_run_ons(&mut self) {
        if self.scheme.is_none() && !self.guesses {
            return;
        }
        let mut lines = Vec::with_capacity(self.lines.len());
        for (at, line) in self.lines.iter().enumerate() {
            let is_due = (self.guesses || line.code.is_some()) && lines.len() <= MAX_LINES;
            let Some(parts) = is_due
                .then(|| self.parts(line, self.lines.get(at + 1)))
                .flatten()
            else {
                lines.push(line.clone());
                continue;
            };
            let part = |(index, part): (usize, Entry)| Line {
                is_parted: index > 0,
                ..Line::new(part.line_number().unwrap_or(line.number), part, &line.file)
            };
            lines.extend(parts.into_iter().enumerate().map(part));
        }
        if lines.len() != self.lines.len() {
            self.lines = lines;
            self.verify(|_| true);
        }
    }

    /// Where no checksum bears a parting out, it is a guess, and the report must show it.
    pub(super) fn note_partings(&mut self) {
        let is_silent = |line: &&mut Line| line.is_parted && line.status == Status::Unchecked;
        for line in self.lines.iter_mut().filter(is_silent) {
            line.status = Status::Guessed;
            line.changes.push(Note {
                spot: Spot::Text(0..line.printed.text.len()),
                reason: "had run together with the line before".to_owned(),
            });
        }
    }
}
