//! The only code with a display, a wall clock or a sound device.

mod doubts;
pub mod headless;
mod interrupt;
pub mod launch;
pub mod monitor;
mod profile;
mod quoting;
pub mod reading;
pub mod recording;
mod register;
pub mod report;
pub mod script;
pub mod session;
pub mod symbols;
mod watch;
pub mod window;

use std::io::Write;
use std::path::Path;

use crate::{listing, media};

/// Tells the user something on standard error, if that is still open.
pub fn notify(message: &str) {
    let message = listing::printable(message);
    let _ = writeln!(std::io::stderr(), "breadbin: {message}");
}

/// A path as a message may have it.
pub fn shown(path: &Path) -> String {
    listing::printable(&path.to_string_lossy())
}

/// A text file in any encoding, with `\n` at the ends of its lines.
fn read_text(path: &Path) -> anyhow::Result<String> {
    let bytes = media::read_bounded(path)?;
    Ok(listing::decode(&bytes)?
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}
