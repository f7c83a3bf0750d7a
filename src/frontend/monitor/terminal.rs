//! Editing a command on a terminal, with history and completion.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Sender, SyncSender};

use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, Editor};

/// The words that Tab completes.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub commands: Vec<&'static str>,
    pub names: Vec<String>,
}

impl Vocabulary {
    /// Where the last word of `before` starts, and what it may become.
    fn completions(&self, before: &str) -> (usize, Vec<String>) {
        let is_in_word = |next: char| next.is_alphanumeric() || matches!(next, '_' | '@');
        let start = before.trim_end_matches(is_in_word).len();
        let word = before[start..].to_lowercase();
        let fits = |known: &&str| known.to_lowercase().starts_with(&word);
        let known: Vec<&str> = match before[..start].trim() {
            "" | "help" => self.commands.clone(),
            _ => self.names.iter().map(String::as_str).collect(),
        };
        (
            start,
            known.into_iter().filter(fits).map(str::to_owned).collect(),
        )
    }
}

impl Completer for Vocabulary {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        if line[..cursor].matches('"').count().is_multiple_of(2) {
            return Ok(self.completions(&line[..cursor]));
        }
        let (start, files) = FilenameCompleter::new().complete_path(line, cursor)?;
        let is_plain = |name: &String| !name.contains(char::is_control);
        Ok((
            start,
            files
                .into_iter()
                .map(|file| file.replacement)
                .filter(is_plain)
                .collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Vocabulary {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Vocabulary {}
impl rustyline::validate::Validator for Vocabulary {}
impl rustyline::Helper for Vocabulary {}

pub(super) struct Terminal {
    questions: Sender<(String, Vocabulary)>,
    /// As they were before any editing.
    #[cfg(unix)]
    settings: rustix::termios::Termios,
}

impl Terminal {
    /// There is none if the input or the output is redirected. Each answer goes to `lines`.
    pub fn open(lines: SyncSender<String>) -> Option<Self> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return None;
        }
        let (questions, asked) = mpsc::channel();
        let terminal = Self {
            questions,
            #[cfg(unix)]
            settings: rustix::termios::tcgetattr(io::stdin()).ok()?,
        };
        let config = Config::builder()
            .auto_add_history(true)
            .bracketed_paste(false);
        let config = config.completion_type(CompletionType::List).build();
        let mut editor =
            Editor::with_history(config.clone(), MemHistory::with_config(&config)).ok()?;
        std::thread::spawn(move || {
            for (prompt, vocabulary) in asked {
                editor.set_helper(Some(vocabulary));
                let mut answers = std::iter::repeat_with(|| editor.readline(&prompt));
                // Ctrl-C only drops the line.
                let answer =
                    answers.find(|answer| !matches!(answer, Err(ReadlineError::Interrupted)));
                if answer
                    .and_then(Result::ok)
                    .is_none_or(|line| lines.send(line).is_err())
                {
                    break;
                }
            }
        });
        Some(terminal)
    }

    pub fn ask(&self, prompt: &str, vocabulary: Vocabulary) {
        // If the editor has ended, so have its lines.
        let _ = self.questions.send((prompt.into(), vocabulary));
    }
}

/// The window may be closed in the middle of a line, with the terminal still in the editor's mode.
#[cfg(unix)]
impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = rustix::termios::tcsetattr(
            io::stdin(),
            rustix::termios::OptionalActions::Now,
            &self.settings,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_word_is_a_command_and_the_others_are_names() {
        let vocabulary = Vocabulary {
            commands: vec!["break", "bank"],
            names: vec!["brighten".into(), "CHROUT".into()],
        };
        assert_eq!(vocabulary.completions("br"), (0, vec!["break".into()]));
        assert_eq!(
            vocabulary.completions("break .br"),
            (7, vec!["brighten".into()])
        );
        assert_eq!(
            vocabulary.completions("d 1+chro"),
            (4, vec!["CHROUT".into()])
        );
    }
}
