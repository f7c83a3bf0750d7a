//! The control lines CA1, CA2, CB1 and CB2, and the pulses on PB6.

use super::shifter::Pace;
use super::{COUNTS_PULSES, Port, Via, flag};
use crate::cpu::Cycle;

// Each side's four bits of the peripheral control register.
const C1_ON_RISE: u8 = 0b0001;
const C2_MODE: u8 = 0b1110;
/// As an input: using the port leaves the flag alone.
const C2_INDEPENDENT: u8 = 0b0010;
const C2_ON_RISE: u8 = 0b0100;
const C2_OUTPUT: u8 = 0b1000;
/// C2 falls when the port is used, and rises when C1 answers.
const C2_HANDSHAKE: u8 = 0b1000;
/// C2 is low for the cycle after the port is used.
const C2_PULSE: u8 = 0b1010;
const C2_LOW: u8 = 0b1100;

/// A port with its two control lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Side {
    pub port: Port,
    /// The pins as they were at C1's last active edge.
    pub latch: u8,
    pub control: u8,
    /// The levels that come from outside.
    pub c1: bool,
    pub c2: bool,
    /// When the port was used, until C1 answers.
    pub strobed: Option<Cycle>,
}

impl Side {
    pub const AT_POWER_ON: Self = Self {
        port: Port {
            data: 0,
            direction: 0,
        },
        latch: 0,
        control: 0,
        c1: true,
        c2: true,
        strobed: None,
    };

    fn c2_level(&self, cycle: Cycle) -> bool {
        match self.control & C2_MODE {
            C2_HANDSHAKE => self.strobed.is_none(),
            C2_PULSE => self.strobed.is_none_or(|strobed| cycle != strobed + 1),
            C2_LOW => false,
            mode => mode & C2_OUTPUT != 0 || self.c2,
        }
    }

    pub fn set_control(&mut self, control: u8) {
        if (self.control ^ control) & C2_MODE != 0 {
            self.strobed = None;
        }
        self.control = control;
    }

    /// Of this side's two flags, those that using the port clears.
    pub fn acknowledged(&self, c1: u8, c2: u8) -> u8 {
        match self.control & (C2_OUTPUT | C2_INDEPENDENT) {
            C2_INDEPENDENT => c1,
            _ => c1 | c2,
        }
    }

    /// Whether a change of C1 to `level` is its active edge, which latches `pins`.
    fn c1_changed(&mut self, level: bool, pins: u8) -> bool {
        let is_active = level == (self.control & C1_ON_RISE != 0);
        if is_active {
            self.latch = pins;
            if self.control & C2_MODE == C2_HANDSHAKE {
                self.strobed = None;
            }
        }
        is_active
    }

    /// Returns whether that is an active edge of an input.
    fn set_c2(&mut self, level: bool) -> bool {
        let awaited = if level { C2_ON_RISE } else { 0 };
        std::mem::replace(&mut self.c2, level) != level
            && self.control & (C2_OUTPUT | C2_ON_RISE) == awaited
    }
}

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
