//! Why a snapshot cannot be resumed.

use std::fmt::Display;

use super::ranges::MAX_LEN;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("this is not a breadbin snapshot")]
    NotASnapshot,
    #[error("the snapshot is larger than the limit of {} MiB", MAX_LEN >> 20)]
    TooLarge,
    #[error("the snapshot is damaged or cut short")]
    Damaged,
    #[error("the snapshot is damaged at {place}: {cause}")]
    Field { place: String, cause: String },
    #[error("the snapshot has {0}, which only a newer breadbin reads")]
    Newer(String),
}

impl Error {
    /// `place` is a path such as `vic.matrix.column`.
    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self::Field {
            place: place.to_string(),
            cause: cause.to_string(),
        }
    }
}
