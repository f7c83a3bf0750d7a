//! Test scripts: plain text that starts a program, plays it, and says what it should do.
//!
//! `parse` turns the text into `steps`, `run` has the `player` carry them out, and the [`Recorder`] writes one.

mod coverage;
mod expect;
mod keys;
mod parse;
mod picture;
mod player;
mod record;
mod relation;
pub mod report;
mod run;
mod setup;
mod steps;

pub use coverage::Coverage;
pub use record::{Recorder, Start};
pub use run::{Conditions, Outcome, files_named_in, run_file};

/// What the files in a folder are named that `breadbin test` runs.
pub const EXTENSION: &str = "c64test";
