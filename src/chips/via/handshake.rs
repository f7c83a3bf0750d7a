//! The control lines CA1, CA2, CB1 and CB2, and the pulses on PB6.

use super::shifter::Pace;
use super::{COUNTS_PULSES, Via, flag};
use crate::cpu::Cycle;

impl Via {
    /// The level of CA2 in the last cycle that the chip has been through.
    pub fn ca2(&self) -> bool {
        self.a.c2_level(self.clock)
    }

    /// Likewise CB2, which the shift register takes over.
    pub fn cb2(&self) -> bool {
        self.cb2_level(self.clock)
    }

    fn cb2_level(&self, cycle: Cycle) -> bool {
        match self.shift_mode() {
            mode if mode.sends() => self.shifter.output,
            mode if mode.pace() == Pace::Off => self.b.c2_level(cycle),
            _ => self.b.c2,
        }
    }

    /// The levels of CA2 and CB2 in `cycle`.
    pub fn c2_levels(&self, cycle: Cycle) -> (bool, bool) {
        match self.next_shift() <= cycle {
            true => self.at(cycle).c2_levels(cycle),
            false => (self.a.c2_level(cycle), self.cb2_level(cycle)),
        }
    }

    /// Drives CA1, while port A's lines are at `pins`.
    pub fn set_ca1(&mut self, level: bool, pins: u8, cycle: Cycle) {
        self.catch_up(cycle);
        if std::mem::replace(&mut self.a.c1, level) != level && self.a.c1_changed(level, pins) {
            self.raise(flag::CA1, cycle);
        }
    }

    #[cfg_attr(not(test), expect(dead_code, reason = "no board here drives it"))]
    pub fn set_ca2(&mut self, level: bool, cycle: Cycle) {
        self.catch_up(cycle);
        if self.a.set_c2(level) {
            self.raise(flag::CA2, cycle);
        }
    }

    /// Drives CB1, while port B's lines are at `pins`.
    #[cfg_attr(not(test), expect(dead_code, reason = "no board here drives it"))]
    pub fn set_cb1(&mut self, level: bool, pins: u8, cycle: Cycle) {
        self.catch_up(cycle);
        let pace = self.shift_mode().pace();
        let has_changed = std::mem::replace(&mut self.b.c1, level) != level;
        if !has_changed || matches!(pace, Pace::Timer2 | Pace::EveryCycle) {
            return;
        }
        if self.b.c1_changed(level, pins) {
            self.raise(flag::CB1, cycle);
        }
        if pace == Pace::External {
            // The count interrupts after each eight bits, but stops nothing.
            self.shifter.start();
            if level != self.shifter.clock_is_high() {
                self.shift();
            }
        }
        self.note_cb2();
    }

    #[cfg_attr(not(test), expect(dead_code, reason = "no board here drives it"))]
    pub fn set_cb2(&mut self, level: bool, cycle: Cycle) {
        self.catch_up(cycle);
        if self.b.set_c2(level) {
            self.raise(flag::CB2, cycle);
        }
        self.note_cb2();
    }

    /// PB6 has fallen.
    pub fn pulse_pb6(&mut self, cycle: Cycle) {
        self.catch_up(cycle);
        if self.auxiliary & COUNTS_PULSES != 0 && self.timer_2.count_pulse() {
            self.raise(flag::TIMER_2, cycle);
        }
    }

    /// Starts or stops noting when CB2 changes.
    pub fn record_cb2(&mut self, on: bool, cycle: Cycle) {
        self.catch_up(cycle);
        self.cb2_changes = on.then(|| (self.cb2(), Vec::new()));
    }

    /// CB2's changes since the last call, up to `cycle`: when, and to which level. Pulses of one
    /// cycle are left out.
    pub fn take_cb2_changes(&mut self, cycle: Cycle) -> Vec<(Cycle, bool)> {
        self.catch_up(cycle);
        let changes = self.cb2_changes.as_mut();
        changes.map_or_else(Vec::new, |(_, changes)| std::mem::take(changes))
    }

    pub(super) fn note_cb2(&mut self) {
        let level = self.cb2();
        if let Some((noted, changes)) = &mut self.cb2_changes
            && std::mem::replace(noted, level) != level
        {
            changes.push((self.clock, level));
        }
    }

    /// An edge of the clock on CB1.
    pub(super) fn shift(&mut self) {
        if self.shifter.edge(self.shift_mode(), self.b.c2) {
            self.raise(flag::SHIFT, self.clock);
        }
    }
}
