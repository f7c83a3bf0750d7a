//! BASIC's keywords, and the tokenizer that replaces each with one byte. `dialect` has those of
//! other machines.

mod crunch;
mod dialect;
mod keywords;
pub mod token;

pub use crunch::{crunch, crunch_by, match_keyword};
pub use dialect::Dialect;
pub use keywords::{DISK_KEYWORDS, KEYWORDS, LONGEST_KEYWORD, keyword};

/// The highest line number that can be typed.
pub const MAX_LINE_NUMBER: u16 = 63999;
