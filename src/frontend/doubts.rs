//! Saying so when a program stops in a line that may have been misread.

use crate::listing::Doubt;
use crate::machine::BasicError;

pub struct Doubts {
    lines: Vec<Doubt>,
    /// The error that has been looked at.
    last: Option<BasicError>,
}

impl Doubts {
    pub fn new(lines: &[Doubt]) -> Self {
        Self {
            lines: lines.to_vec(),
            last: None,
        }
    }

    /// What there is to say about the machine's present error, the first time that it is seen.
    pub fn explain(&mut self, error: Option<&BasicError>) -> Vec<String> {
        if self.last.as_ref() == error {
            return Vec::new();
        }
        self.last = error.cloned();
        let doubt = |error: &BasicError| self.lines.iter().find(|d| Some(d.number) == error.line);
        let Some((error, doubt)) = error.zip(error.and_then(doubt)) else {
            return Vec::new();
        };
        let sure = (doubt.confidence * 100.0).floor();
        let opening = [
            format!("{error}, a doubtful line ({sure:.0}% sure); --errata can correct it"),
            format!("read as: {} {}", doubt.number, doubt.text),
        ];
        let others = doubt
            .alternatives
            .iter()
            .map(|other| format!("     or: {other}"));
        opening.into_iter().chain(others).collect()
    }
}
