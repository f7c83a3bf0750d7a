//! The VIC and CIA 1 share IRQ, and CIA 2 has NMI.

use super::{Chips, video};
use crate::board::wiring::Wiring;
use crate::board::{Common, Cycle};
use crate::chips::cia::Cia;
use crate::chips::vic::{self, Vic};

impl Chips {
    /// Lets `access` at the VIC, and follows what that does to its line.
    #[inline]
    pub(super) fn with_vic<T>(
        &mut self,
        common: &mut Common,
        access: impl FnOnce(&mut Vic, Cycle, &vic::Memory) -> T,
    ) -> T {
        let could_interrupt = self.vic.can_interrupt();
        let result = self.with_vic_aside(common, access);
        if could_interrupt || self.vic.can_interrupt() {
            self.follow_vic(common.last_cycle());
            self.join_lines(common);
        }
        result
    }

    /// The same for an access that leaves the raster interrupt as it was planned.
    #[inline]
    pub(super) fn with_vic_aside<T>(
        &mut self,
        common: &mut Common,
        access: impl FnOnce(&mut Vic, Cycle, &vic::Memory) -> T,
    ) -> T {
        self.poll(common);
        let memory = video::view(&common.memory, self.video_bank);
        let result = access(&mut self.vic, common.now, &memory);
        if self.vic.can_interrupt_by_pixels() {
            self.follow_vic(common.last_cycle());
            self.join_lines(common);
        }
        result
    }

    #[inline]
    pub(super) fn with_cia1<T>(
        &mut self,
        common: &mut Common,
        access: impl FnOnce(&mut Cia) -> T,
    ) -> T {
        self.poll(common);
        let result = access(&mut self.cia1);
        self.cia1_due = self.cia1.next_event();
        self.join_lines(common);
        result
    }

    pub(super) fn with_cia2<T>(
        &mut self,
        common: &mut Common,
        access: impl FnOnce(&mut Cia) -> T,
    ) -> T {
        self.poll(common);
        let result = access(&mut self.cia2);
        self.follow_cia2(common);
        self.join_lines(common);
        result
    }

    /// Notes the VIC's line, which did not change before `cycle`.
    pub(super) fn follow_vic(&mut self, cycle: Cycle) {
        let since = self.vic_low_since.unwrap_or(cycle);
        self.vic_low_since = self.vic.irq().then_some(since);
        self.vic_due = self.vic.next_interrupt();
    }

    pub(super) fn follow_cia2(&self, common: &mut Common) {
        (common.lines).drive_nmi(self.cia2.interrupt_since(), self.cia2.next_event());
    }

    #[inline]
    pub(super) fn join_lines(&self, common: &mut Common) {
        let sources = [self.vic_low_since, self.cia1.interrupt_since()];
        let due = self.vic_due.min(self.cia1_due);
        common.drive_irq(sources, due.min(common.datasette.next_edge()));
    }
}
