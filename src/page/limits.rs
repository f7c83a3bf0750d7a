//! The most that is read.

/// A tabloid page at 600 dpi has 67 million, and the largest cameras make 108.
pub const MAX_PIXELS: u64 = 150_000_000;
/// The thickest issues have about 800.
pub const MAX_PAGES: usize = 2000;
