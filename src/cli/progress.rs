//! Telling standard error how far long work has come: in place on a terminal, else seldom.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(1);
const TERMINAL_INTERVAL: Duration = Duration::from_millis(100);
const LOG_INTERVAL: Duration = Duration::from_secs(5);

pub struct Progress {
    task: &'static str,
    /// When the next word is due, and whether the last is still on the screen.
    state: Mutex<(Instant, bool)>,
}

impl Progress {
    pub fn new(task: &'static str) -> Self {
        Self {
            task,
            state: Mutex::new((Instant::now() + PATIENCE, false)),
        }
    }

    pub fn show(&self, done: usize, steps: usize) {
        let state = self.state.lock().ok();
        let Some(mut state) = state.filter(|state| Instant::now() >= state.0) else {
            return;
        };
        let is_on_screen = io::stderr().is_terminal();
        let (end, interval) = match is_on_screen {
            true => ('\r', TERMINAL_INTERVAL),
            false => ('\n', LOG_INTERVAL),
        };
        let _ = write!(io::stderr(), "{}: {}%{end}", self.task, done * 100 / steps);
        *state = (Instant::now() + interval, is_on_screen);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        const ERASE_ROW: &str = "\x1b[K";
        if self.state.get_mut().is_ok_and(|state| state.1) {
            let _ = write!(io::stderr(), "{ERASE_ROW}");
        }
    }
}
