//! Standard input and output. Input is read on a thread, so that a window stays alive while the
//! user thinks.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use super::terminal::{Terminal, Vocabulary};
use crate::listing::printable;

/// Longer lines are cut into pieces of this many bytes, none of which is a command.
const MAX_LINE_LEN: u64 = 4096;
const LINES_READ_AHEAD: usize = 64;
/// How long to wait for a line before the caller gets to look for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

/// Prints lines. What they quote stays text, and a closed output is no reason to stop the machine.
pub(super) fn say(text: impl std::fmt::Display) {
    let lines: Vec<_> = text.to_string().split('\n').map(printable).collect();
    let _ = writeln!(io::stdout(), "{}", lines.join("\n"));
}

pub(super) fn cleaned(line: &str) -> String {
    let line = line.replace(['\t', '\u{feff}', '\u{a0}'], " ");
    line.trim().replace(char::is_control, "\u{fffd}")
}

pub(super) enum Heard {
    Line(String),
    Nothing,
    End,
}

pub(super) struct Console {
    lines: Receiver<String>,
    /// It reads a line only when asked to, and shows the prompt itself.
    terminal: Option<Terminal>,
    has_prompted: bool,
}

impl Console {
    pub fn on_stdin() -> Self {
        let (sender, lines) = mpsc::sync_channel(LINES_READ_AHEAD);
        let terminal = Terminal::open(sender.clone());
        if terminal.is_none() {
            std::thread::spawn(move || read_plainly(&sender));
        }
        Self {
            lines,
            terminal,
            has_prompted: false,
        }
    }

    /// The next line, if one has come or, when `is_patient`, comes soon.
    pub fn listen(&mut self, is_patient: bool) -> Heard {
        match self
            .lines
            .recv_timeout(if is_patient { PATIENCE } else { Duration::ZERO })
        {
            Ok(line) => Heard::Line(cleaned(&line)),
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::End,
        }
    }

    /// Listens after showing `prompt` once. Piped lines are echoed, so the output reads as a dialogue.
    pub fn ask(
        &mut self,
        prompt: &str,
        vocabulary: impl FnOnce() -> Vocabulary,
        is_patient: bool,
    ) -> Heard {
        match (
            std::mem::replace(&mut self.has_prompted, true),
            &self.terminal,
        ) {
            (true, _) => {}
            (false, Some(terminal)) => terminal.ask(prompt, vocabulary()),
            (false, None) => {
                _ = write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush())
            }
        }
        let heard = self.listen(is_patient);
        match &heard {
            Heard::Nothing => return heard,
            Heard::Line(_) if io::stdin().is_terminal() => {}
            Heard::Line(line) => say(line),
            Heard::End if self.terminal.is_some() => {}
            Heard::End => say(""),
        }
        self.has_prompted = false;
        heard
    }
}

/// Ends the line of a prompt that nobody has answered.
impl Drop for Console {
    fn drop(&mut self) {
        if self.has_prompted {
            say("");
        }
    }
}

fn read_plainly(sender: &SyncSender<String>) {
    let mut line = Vec::new();
    while let Ok(1..) = io::stdin()
        .lock()
        .take(MAX_LINE_LEN)
        .read_until(b'\n', &mut line)
        && sender.send(String::from_utf8_lossy(&line).into()).is_ok()
    {
        line.clear();
    }
}
