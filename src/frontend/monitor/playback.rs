//! Commands that come from files, and from checkpoints.

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::console::cleaned;
use crate::frontend::read_text;

/// A file may play another, or itself.
const MOST_FILES: usize = 32;
const MOST_LINES: usize = 200_000;

#[derive(Default)]
pub(super) struct Playback {
    /// Each with its file and the number of its line.
    lines: VecDeque<(String, String)>,
    /// Since the last time that none was left.
    files: usize,
}

impl Playback {
    /// The file's commands go before those that are waiting.
    pub fn insert(&mut self, path: &Path) -> Result<()> {
        let name = path.display();
        let text = read_text(path).with_context(|| name.to_string())?;
        let count = text.lines().count();
        ensure!(
            self.files < MOST_FILES,
            "{name}: more than {MOST_FILES} files have played one another"
        );
        ensure!(
            self.lines.len() + count <= MOST_LINES,
            "{name}: there are more than {MOST_LINES} commands"
        );
        self.files += 1;
        // A last empty line ends an `a`.
        self.lines
            .push_front((format!("{name}:{count}"), String::new()));
        for (number, line) in (1..=count).rev().zip(text.lines().rev()) {
            self.lines
                .push_front((format!("{name}:{number}"), cleaned(line)));
        }
        Ok(())
    }

    /// The same for a checkpoint's.
    pub fn insert_lines(&mut self, lines: Vec<(String, String)>) {
        lines
            .into_iter()
            .rev()
            .for_each(|line| self.lines.push_front(line));
    }

    pub fn next(&mut self) -> Option<(String, String)> {
        if self.lines.is_empty() {
            self.files = 0;
        }
        self.lines.pop_front()
    }
}
