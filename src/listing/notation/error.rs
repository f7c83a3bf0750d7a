//! Text that stands for no key.

use super::names;

/// Text that stands for no key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// Braces round something unknown.
    #[error("unknown name {name}{}", names::suggestion(.name))]
    UnknownName {
        /// As written, with its braces.
        name: String,
    },
    /// A `{` with no `}`.
    #[error("this `{{` is never closed")]
    OpenBrace,
    /// A character that is not in PETSCII.
    #[error("the C64 has no key for {0:?}")]
    NoKey(char),
}
