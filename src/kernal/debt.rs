//! The cycles that native code owes for work that it has already done.

use crate::snapshot::chunks::firmware as chunk;
use crate::snapshot::mirror;

/// Processor cycles still to pass, in the order of the fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Debt {
    /// What is left of a stock interrupt before it acknowledges the timer.
    pub(super) service: u64,
    /// Cycles in which the original has interrupts disabled.
    pub(super) masked: u64,
    /// Cycles in which the processor's own flag decides.
    pub(super) open: u64,
    /// The open cycles are idle waiting, which an interrupt cuts short.
    pub(super) napping: bool,
}

impl Debt {
    #[inline]
    pub(super) fn is_masked(&self) -> bool {
        self.service | self.masked != 0
    }
}

mirror! { Debt as chunk::Debt { service, masked, open, napping } }
