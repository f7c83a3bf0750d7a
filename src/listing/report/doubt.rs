//! The lines that have been taken on trust.

use super::{Report, Subject, Verdict};
use crate::listing::document::Listing;
use crate::listing::line::{Line, Note, SURE, Spot, Status};

/// A line that may not be as it was printed.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// Its line number.
    pub number: u16,
    /// The verdict on it.
    pub status: Status,
    /// The chance that it is right.
    pub confidence: f32,
    /// The reading that is used, without the number.
    pub text: String,
    /// Other readings, each with its number.
    pub alternatives: Vec<String>,
    /// The file and the page.
    pub source: String,
    /// Which of the lines that a picture showed it is.
    pub index: Option<usize>,
}

impl Verdict<'_> {
    pub(super) fn is_doubtful(&self) -> bool {
        matches!(self.subject, Subject::Present(line) if line.confidence < SURE)
    }
}

impl Listing {
    pub(in crate::listing) fn is_in_doubt(&self, line: &Line) -> bool {
        (self.guesses || line.status == Status::Ambiguous) && line.confidence < SURE
    }
}

impl Report<'_> {
    /// The lines that guessing or repair has left in doubt.
    pub(super) fn doubtful(&self) -> impl Iterator<Item = &Line> {
        let listing = self.listing;
        listing
            .lines
            .iter()
            .filter(|line| listing.is_in_doubt(line))
    }

    /// The same, the least likely first.
    pub fn doubts(&self) -> Vec<Doubt> {
        let doubt = |line: &Line| Doubt {
            number: line.number,
            status: line.status,
            confidence: line.confidence,
            text: line.text.clone(),
            alternatives: line.alternatives.clone(),
            source: line.source(),
            index: line.printed.sight.as_ref().map(|sight| sight.index),
        };
        let mut doubts: Vec<_> = self.doubtful().map(doubt).collect();
        doubts.sort_by(|a, b| a.confidence.total_cmp(&b.confidence));
        doubts
    }
}

/// Where a line's present text differs from its nearest rival; failing that, all of it.
pub(super) fn spots(line: &Line) -> Option<Note> {
    let note = |spot| Note {
        spot,
        reason: "doubtful".to_owned(),
    };
    let Some((_, rival)) = line
        .alternatives
        .first()
        .and_then(|other| other.split_once(' '))
    else {
        return (line.status != Status::Damaged).then(|| note(Spot::Text(0..line.text.len())));
    };
    if rival == line.text {
        return Some(note(Spot::Number));
    }
    let length = |(a, b): (char, char)| (a == b).then(|| a.len_utf8());
    let start: usize = line.text.chars().zip(rival.chars()).map_while(length).sum();
    let backwards = line.text[start..]
        .chars()
        .rev()
        .zip(rival[start..].chars().rev());
    let end = line.text.len() - backwards.map_while(length).sum::<usize>();
    Some(note(Spot::Text(start..end)))
}
