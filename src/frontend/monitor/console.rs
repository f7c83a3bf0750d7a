//! The terminal, read on a thread so that a window stays alive while the user thinks.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// Longer lines are cut into pieces of this many bytes, none of which is a command.
const MAX_LINE_LEN: u64 = 4096;
const LINES_READ_AHEAD: usize = 64;
/// How long to wait for a line before the caller gets to look for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(50);

/// Prints a line. A closed output is no reason to stop the machine.
pub(super) fn say(line: impl std::fmt::Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

pub(super) enum Heard {
    Line(String),
    Nothing,
    End,
}

pub(super) struct Console {
    lines: Receiver<String>,
    has_prompted: bool,
}

impl Console {
    pub fn on_stdin() -> Self {
        let (sender, lines) = mpsc::sync_channel(LINES_READ_AHEAD);
        std::thread::spawn(move || {
            let mut line = Vec::new();
            while let Ok(1..) = io::stdin()
                .lock()
                .take(MAX_LINE_LEN)
                .read_until(b'\n', &mut line)
            {
                let text = String::from_utf8_lossy(&line).replace(['\t', '\u{feff}'], " ");
                if sender
                    .send(text.trim().replace(char::is_control, "\u{fffd}"))
                    .is_err()
                {
                    break;
                }
                line.clear();
            }
        });
        Self {
            lines,
            has_prompted: false,
        }
    }

    /// The next line, if one has come or, when `is_patient`, comes soon.
    pub fn listen(&mut self, is_patient: bool) -> Heard {
        match self
            .lines
            .recv_timeout(if is_patient { PATIENCE } else { Duration::ZERO })
        {
            Ok(line) => Heard::Line(line),
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::End,
        }
    }

    /// Listens after showing `prompt` once. Piped lines are echoed, so the output reads as a dialogue.
    pub fn ask(&mut self, prompt: &str, is_patient: bool) -> Heard {
        if !std::mem::replace(&mut self.has_prompted, true) {
            let _ = write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush());
        }
        let heard = self.listen(is_patient);
        match &heard {
            Heard::Nothing => return heard,
            Heard::Line(_) if io::stdin().is_terminal() => {}
            Heard::Line(line) => say(line),
            Heard::End => say(""),
        }
        self.has_prompted = false;
        heard
    }
}
