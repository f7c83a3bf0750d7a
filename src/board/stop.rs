//! What can end a run.

use std::ops::RangeInclusive;

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Deadline,
    /// The instruction at the program counter is about to run. The next run begins with it.
    Breakpoint,
    /// The last instruction, or native code, touched this address.
    Watchpoint {
        address: u16,
        write: bool,
    },
    /// The program counter is on a JAM opcode, whose fetch has taken one cycle.
    Jam,
    /// This byte was written to the debug cartridge.
    DebugExit(u8),
}

/// Addresses at which an access stops the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Watchpoint {
    /// The addresses, as the CPU gives them.
    pub range: RangeInclusive<u16>,
    /// Whether reads count.
    pub load: bool,
    /// Whether writes count.
    pub store: bool,
}

impl Watchpoint {
    pub(super) fn is_hit_by(&self, address: u16, write: bool) -> bool {
        self.range.contains(&address) && if write { self.store } else { self.load }
    }
}
