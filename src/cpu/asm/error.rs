//! What is wrong with a source.

/// A mistake, and where it is. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{line}:{column}: {message}")]
pub struct AsmError {
    /// The path of an included file with a colon, or else nothing.
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub message: String,
}

/// A byte offset in the source, or beyond it in the files that it includes.
pub(super) type Place = usize;

/// An error that has yet to be given its line and column.
#[derive(Debug)]
pub(super) struct Fault {
    pub place: Place,
    pub message: String,
    /// Where the outermost macro was called, if it lies in one.
    pub call: Option<Place>,
}

impl Fault {
    #[cold]
    pub fn new(place: Place, message: impl Into<String>) -> Self {
        Self {
            place,
            message: message.into(),
            call: None,
        }
    }

    pub fn called_at(self, call: Place) -> Self {
        Self {
            call: Some(call).filter(|&call| call != self.place),
            ..self
        }
    }
}
