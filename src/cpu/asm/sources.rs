//! The text that is assembled, and the files that it includes.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::error::{AsmError, Fault, Place};
use super::scanner::Scanner;

/// The size of the largest source, in bytes. Its macros and included files may come to as much again.
pub const SOURCE_LIMIT: usize = 4 << 20;

/// Where included files come from. An error is its cause in words.
pub trait Files {
    fn text(&self, path: &Path) -> Result<String, String>;
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, String>;
}

/// The first of a chain, which can grow while its texts are borrowed.
pub(super) struct Source<'a> {
    pub path: PathBuf,
    text: Cow<'a, str>,
    /// The place of its first byte.
    pub base: Place,
    next: OnceCell<Box<Self>>,
}

impl<'a> Source<'a> {
    pub fn new(path: &Path, text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
            base: 0,
            next: OnceCell::new(),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |source| source.next.get().map(Box::as_ref))
    }

    pub fn append(&self, path: &Path, text: String) -> &Self {
        let last = self.holding(Place::MAX);
        last.next.get_or_init(|| {
            Box::new(Self {
                // The end of a text is a place too.
                base: last.base + last.text.len() + 1,
                ..Self::new(path, text)
            })
        })
    }

    pub fn holding(&self, place: Place) -> &Self {
        let before = self.all().take_while(|source| source.base <= place);
        before.last().unwrap_or(self)
    }

    pub fn text(&self) -> &str {
        self.text.trim_start_matches('\u{FEFF}')
    }

    pub fn scanner(&self) -> Scanner<'_> {
        Scanner::new(self.text(), self.base)
    }

    /// The place at which each line starts.
    pub fn line_starts(&self) -> impl Iterator<Item = Place> {
        let text = self.text().as_bytes();
        let ends_line = |&at: &usize| {
            text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n')
        };
        let later = (0..text.len()).filter(ends_line).map(|end| end + 1);
        [0].into_iter().chain(later).map(|start| self.base + start)
    }

    pub fn locate(&self, fault: Fault) -> AsmError {
        let mut error = self.error_at(fault.place);
        error.message = fault.message;
        if let Some(call) = fault.call {
            let AsmError { file, line, .. } = self.error_at(call);
            error.message += &format!(", in the macro called at {file}{line}");
        }
        error
    }

    fn error_at(&self, place: Place) -> AsmError {
        let source = self.holding(place);
        let starts = source.line_starts().take_while(|&start| start <= place);
        let (line, start) = (1..).zip(starts).last().unwrap_or_default();
        let before = &source.text()[start - source.base..place - source.base];
        AsmError {
            file: match source.base {
                0 => String::new(),
                _ => format!("{}:", source.path.display()),
            },
            line,
            column: before.chars().count() + 1,
            message: String::new(),
        }
    }
}
