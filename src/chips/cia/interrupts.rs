//! The interrupt control register. In this revision the line falls one cycle after a flag rises.

use crate::cpu::Cycle;
use crate::snapshot::chunks::cia as chunk;
use crate::snapshot::mirror;

/// The bits of the flags and of their mask.
pub(super) mod source {
    pub const TIMER_A: u8 = 0x01;
    pub const TIMER_B: u8 = 0x02;
    pub const ALARM: u8 = 0x04;
    pub const SERIAL: u8 = 0x08;
    pub const FLAG: u8 = 0x10;
    pub const ALL: u8 = 0x1F;
}

/// Read: the chip is interrupting. Written: the other 1 bits set mask bits, and do not clear them.
const TOP_BIT: u8 = 0x80;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Interrupts {
    flags: u8,
    mask: u8,
    /// The line falls in the next cycle.
    requested: bool,
    low_since: Option<Cycle>,
    last_read: Option<Cycle>,
    /// The top bit outlasts a read by one cycle, even where that read prevented the interrupt.
    top_bit_lingers: bool,
}

impl Interrupts {
    #[inline]
    pub(super) fn mask(&self) -> u8 {
        self.mask
    }

    #[inline]
    pub(super) fn low_since(&self) -> Option<Cycle> {
        self.low_since
    }

    #[inline]
    pub(super) fn was_read_in(&self, cycle: Cycle) -> bool {
        self.last_read == Some(cycle)
    }

    #[inline]
    fn has_enabled_flag(&self) -> bool {
        self.flags & self.mask != 0
    }

    /// In how many cycles the flags that are up now will request an interrupt.
    #[inline]
    pub(super) fn cycles_to_request(&self) -> u64 {
        if self.requested {
            0
        } else if self.has_enabled_flag() {
            1
        } else {
            u64::MAX
        }
    }

    #[inline]
    pub(super) fn acknowledge(&mut self, now: Cycle) -> u8 {
        let lingering = self.top_bit_lingers && self.was_read_in(now.wrapping_sub(1));
        let was_low = self.low_since.take().is_some();
        self.top_bit_lingers = std::mem::take(&mut self.requested) || was_low;
        self.last_read = Some(now);
        std::mem::take(&mut self.flags) | if was_low || lingering { TOP_BIT } else { 0 }
    }

    pub(super) fn write_mask(&mut self, value: u8, now: Cycle) {
        if value & TOP_BIT == 0 {
            self.mask &= !value;
        } else {
            self.mask |= value & source::ALL;
        }
        // Masking is too late for a request, but for the last write of a read-modify-write.
        if self.was_read_in(now.wrapping_sub(2)) && !self.has_enabled_flag() {
            self.requested = false;
        }
    }

    #[inline]
    pub(super) fn flag(&mut self, source: u8) {
        self.flags |= source;
    }

    pub(super) fn is_flagged(&self, source: u8) -> bool {
        self.flags & source != 0
    }

    /// Just after a read, timer B interrupts without raising its flag.
    pub(super) fn flag_timer_b(&mut self, now: Cycle) {
        if self.was_read_in(now - 1) {
            self.requested |= self.mask & source::TIMER_B != 0;
        } else {
            self.flag(source::TIMER_B);
        }
    }

    #[inline]
    pub(super) fn pull_low(&mut self, cycle: Cycle) {
        self.low_since.get_or_insert(cycle);
    }

    pub(super) fn begin_cycle(&mut self, now: Cycle) {
        if std::mem::take(&mut self.requested) {
            self.pull_low(now);
        }
    }

    pub(super) fn end_cycle(&mut self) {
        self.requested |= self.has_enabled_flag();
    }

    #[inline]
    pub(super) fn end_leap(&mut self) {
        self.requested = self.has_enabled_flag();
    }
}

mirror! { Interrupts as chunk::Interrupts {
    flags, mask, requested, low_since, last_read, top_bit_lingers,
} }
