//! From the host's files to programs, for the subcommands, scripts and the window's menu alike.

mod input;
mod listings;
mod machine;
mod program;
mod progress;
mod subject;

pub use input::{Input, Kind, STANDARD_STREAM};
pub use listings::{ListingFlags, Reading, style_parser};
pub use machine::MachineFlag;
pub use program::Placed;
pub use progress::{Gauge, Progress};
pub use subject::{Document, Origin, Subject};
