//! The most that is read.

/// The size of the largest text that is read. A whole scanned magazine has about one MiB.
pub const MAX_TEXT_LEN: usize = 16 << 20;
/// The most rows that a text may have, blank ones aside. A thick book has 25,000.
pub const MAX_ROWS: usize = 500_000;
/// More than this many lines cannot fit in memory, even if many replace others.
pub const MAX_LINES: usize = 20_000;
/// A thick book of programs has a tenth of these, in lines and in bytes.
pub const MAX_LINES_IN_FILE: usize = 100_000;
pub const MAX_LISTED_LEN: usize = 4 << 20;
