//! The 6560 or 6561, and the 6545. `chips::vic_i` and `chips::crtc` say what the fields mean.

use crate::snapshot::ranges::{Bits, Memory, UpTo};

parts! {
    /// The beam follows from the time, and no program can tell where the voices are in their waves.
    struct VicI {
        registers: Memory<16>,
    }

    /// As it is at the snapshot's time.
    struct Crtc {
        selected: Bits<0x1f>,
        registers: Memory<16>,
        counters: Counters,
    }

    struct Counters {
        column: u8,
        line: Bits<0x1f>,
        row: Bits<0x7f>,
        is_adjusting: bool,
        address: Bits<0x3fff>,
        next_address: Bits<0x3fff>,
        is_past_columns: bool,
        is_in_picture: bool,
        sync_lines_left: UpTo<16>,
    }
}

impl super::Chunk for VicI {}
impl super::Chunk for Crtc {}
