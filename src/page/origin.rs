//! The page that something was found on.

use std::sync::Arc;

use super::error::{Cause, Error};

/// How far two sizes of print may differ and be one, as a logarithm.
const SAME_SIZE: f32 = 0.15;

#[derive(Clone, Debug)]
pub struct Origin {
    pub file: Arc<str>,
    /// From 1, where the file has several.
    pub page: Option<usize>,
    /// The size of the print there, once that is known.
    pub cap: f32,
}

impl Origin {
    /// Sizes can be compared only within one page.
    pub fn is_unlike(&self, other: &Self) -> bool {
        (&self.file, self.page) == (&other.file, other.page)
            && (self.cap / other.cap).ln().abs() > SAME_SIZE
    }

    pub fn error(&self, cause: Cause) -> Error {
        Error {
            page: self.page,
            ..cause.in_file(&self.file)
        }
    }
}
