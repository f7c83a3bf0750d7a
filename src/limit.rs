//! How large a file may be.

use crate::media::{self, Scan, archive};
use crate::snapshot;

/// The size of the largest picture or PDF that is read.
const MAX_SCAN_LEN: usize = 1 << 30;

/// The most bytes in a file that begins so.
pub fn size_limit(start: &[u8]) -> usize {
    match start {
        _ if Scan::of(start).is_some() => MAX_SCAN_LEN,
        _ if archive::is_archive(start) => archive::MAX_ARCHIVE_LEN,
        _ if snapshot::is_snapshot(start) => snapshot::MAX_LEN,
        _ => media::MAX_FILE_LEN,
    }
}
