//! Ctrl-C, a request to terminate or a closed terminal ends a run in good order, with its results
//! written.

use std::sync::atomic::{AtomicU32, Ordering};

/// What a shell reports for a process that Ctrl-C has killed.
const KILLED: i32 = 130;
/// So many signals with no answer mean that we are stuck, perhaps on a full pipe.
const UNANSWERED_LIMIT: u32 = 3;

static PENDING: AtomicU32 = AtomicU32::new(0);

/// Without a handler the signal still ends the process, so a failure to set one is no error.
#[cfg(unix)]
pub fn catch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let hang_up = (!may_ignore(SIGHUP)).then_some(SIGHUP);
    let caught = [SIGINT, SIGTERM].into_iter().chain(hang_up);
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(caught) {
        std::thread::spawn(move || signals.forever().for_each(|_| note_signal()));
    }
}

#[cfg(not(unix))]
pub fn catch() {
    let _ = ctrlc::set_handler(note_signal);
}

/// Whether we may have been started to ignore `signal`, as by nohup. Safe Rust cannot ask, but Linux
/// tells. Elsewhere, nohup shows by having taken the output off the terminal.
#[cfg(unix)]
fn may_ignore(signal: i32) -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|set| u128::from_str_radix(set.trim(), 16).ok()) {
        Some(set) => set >> (signal - 1) & 1 != 0,
        None => !std::io::stdout().is_terminal() && !std::io::stderr().is_terminal(),
    }
}

fn note_signal() {
    if PENDING.fetch_add(1, Ordering::Relaxed) + 1 >= UNANSWERED_LIMIT {
        std::process::exit(KILLED);
    }
}

/// Whether a signal has come since the last call.
pub fn take() -> bool {
    PENDING.swap(0, Ordering::Relaxed) > 0
}
