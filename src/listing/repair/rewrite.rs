//! A line's text as it is being corrected.

use std::ops::Range;

use crate::listing::line::{Note, Spot};

/// A text, and the changes that led to it, each at its place in the original.
#[derive(Clone)]
pub struct Rewrite {
    pub text: String,
    pub changes: Vec<Note>,
    /// For each byte of the text, and for its end, the offset in the original.
    origins: Vec<usize>,
}

impl Rewrite {
    pub fn new(original: &str) -> Self {
        Self {
            text: original.to_owned(),
            changes: Vec::new(),
            origins: (0..=original.len()).collect(),
        }
    }

    pub fn replace(&mut self, span: Range<usize>, new: &str, reason: String) {
        let start = self.origins[span.start];
        let original = start..self.origins[span.end].max(start);
        self.origins
            .splice(span.clone(), std::iter::repeat_n(start, new.len()));
        self.text.replace_range(span, new);
        let is_earlier =
            |note: &Note| matches!(&note.spot, Spot::Text(other) if other.start < start);
        let at = self.changes.partition_point(is_earlier);
        self.changes.insert(
            at,
            Note {
                spot: Spot::Text(original),
                reason,
            },
        );
    }
}
