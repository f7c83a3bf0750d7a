//! Notices when a file has been saved.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

/// How often the files are looked at.
pub const PERIOD: Duration = Duration::from_millis(100);

/// When a file was changed and how long it is, or `None` while it is missing.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    paths: Vec<PathBuf>,
    /// The files as they were last reported.
    reported: Vec<Stamp>,
    /// The files as they were last seen.
    seen: Vec<Stamp>,
    seen_at: Instant,
}

impl Watch {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let seen = stamps(&paths);
        Self {
            paths,
            reported: seen.clone(),
            seen,
            seen_at: Instant::now(),
        }
    }

    /// Watches what a watched source includes too.
    pub fn include(&mut self, included: &[PathBuf]) {
        if self.paths.is_empty() {
            return;
        }
        for path in included {
            if !self.paths.contains(path) {
                self.paths.push(path.clone());
                self.seen.extend(stamps(std::slice::from_ref(path)));
                self.reported.extend(self.seen.last());
            }
        }
    }

    /// Whether a file has changed. An editor saves in several steps, so it must have come to rest.
    pub fn has_changed(&mut self) -> bool {
        if self.seen_at.elapsed() < PERIOD {
            return false;
        }
        let before = std::mem::replace(&mut self.seen, stamps(&self.paths));
        self.seen_at = Instant::now();
        let changed = self.seen == before && self.seen != self.reported;
        if changed {
            self.reported = before;
        }
        changed
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |path| {
        let metadata = fs::metadata(path).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    paths.iter().map(stamp).collect()
}
