//! Why pages could not be read.

use std::fmt;

use super::limits::{MAX_PAGES, MAX_PIXELS};
use crate::listing::printable;

/// A file or a page that cannot be used. It displays as `file, page 3: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(super) file: String,
    pub(super) page: Option<usize>,
    pub(super) cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("this is not a PNG, JPEG, TIFF, WebP or PDF file")]
    Format,
    #[error("the file is truncated; download or copy it again")]
    Truncated,
    #[error("the file is encrypted; save a copy that needs no password")]
    Encrypted,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("this kind of picture is not read ({0}); save it as PNG")]
    Unsupported(String),
    #[error("the picture has {} by {} pixels, and the limit is {} million", .0.0, .0.1, MAX_PIXELS / 1_000_000)]
    TooManyPixels((u32, u32)),
    #[error("there are more pages than the limit of {MAX_PAGES}; pick some with --pages")]
    TooManyPages,
    #[error("there is no page {0}; the last is {1}")]
    NoSuchPage(usize, usize),
    #[error("no listing found: the page is blank")]
    Blank,
    #[error("no listing found: there is no legible print; a character needs about 8 pixels across")]
    Illegible,
    #[error("no listing found: there is print, but no rows with line numbers and BASIC")]
    NoListing,
}

impl Cause {
    pub fn in_file(self, file: &str) -> Error {
        Error {
            file: file.to_owned(),
            page: None,
            cause: self,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", printable(&self.file))?;
        if let Some(page) = self.page {
            write!(formatter, ", page {page}")?;
        }
        write!(formatter, ": {}", printable(&self.cause.to_string()))
    }
}

impl std::error::Error for Error {}
