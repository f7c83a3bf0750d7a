//! Ctrl-C ends a run in good order, with its results written.

use std::sync::atomic::{AtomicU32, Ordering};

/// What a shell reports for a process that Ctrl-C has killed.
const KILLED: i32 = 130;
/// So many signals with no answer mean that we are stuck, perhaps on a full pipe.
const UNANSWERED_LIMIT: u32 = 3;

static PENDING: AtomicU32 = AtomicU32::new(0);

pub fn catch() {
    // Without a handler the signal still ends the process, which is all that is lost.
    let _ = ctrlc::set_handler(|| {
        if PENDING.fetch_add(1, Ordering::Relaxed) + 1 >= UNANSWERED_LIMIT {
            std::process::exit(KILLED);
        }
    });
}

/// Whether a signal has come since the last call.
pub fn take() -> bool {
    PENDING.swap(0, Ordering::Relaxed) > 0
}
