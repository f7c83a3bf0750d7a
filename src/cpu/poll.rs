//! How the last instruction polled for interrupts, if not in the usual way.

use super::Cycle;

/// An unusual poll. It applies only while no further cycle has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Poll {
    pub ended: Cycle,
    /// How long RDY held up the instruction's last cycle.
    pub stalled: u8,
    pub quirk: Quirk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quirk {
    /// A handler's first instruction always runs.
    Skipped,
    /// A taken branch within its page does not poll again in its extra cycle.
    Branch,
    /// CLI and PLP poll before the flag changes.
    StillMasked,
    /// So do SEI and PLP.
    StillUnmasked,
}

impl Poll {
    pub(super) const NONE: Self = Self {
        ended: Cycle::MAX,
        stalled: 0,
        quirk: Quirk::Skipped,
    };
}
