//! The passing of time: cycle by cycle while something is on its way through the chip's delay
//! stages, and otherwise in one leap.

use super::timer::Input;
use super::{Cia, MAINS_50_HZ, source};
use crate::cpu::Cycle;

/// A leap takes its last cycle apart from the rest.
const SHORTEST_LEAP: u64 = 2;
/// The time of day takes two steps for each pulse of the mains, so this is over a day and a half.
const MOST_WAKING_STEPS: u32 = 1 << 24;

impl Cia {
    /// Runs through cycle `now`, exactly as if ticked all along.
    #[inline]
    pub fn catch_up(&mut self, now: Cycle) {
        while self.clock < now {
            self.step_towards(now);
        }
    }

    /// The same in bounded time, for a sleep of any length. What does not fit passes unnoticed.
    pub fn wake(&mut self, now: Cycle) {
        for _ in 0..MOST_WAKING_STEPS {
            if self.clock >= now {
                return;
            }
            self.step_towards(now);
        }
        self.clock = now;
    }

    #[inline]
    fn step_towards(&mut self, now: Cycle) {
        let cycles = self.longest_leap().min(now - self.clock);
        if cycles >= SHORTEST_LEAP {
            self.leap(cycles);
        } else {
            self.tick();
        }
    }

    /// The interrupt line cannot fall before this cycle, unless the chip is accessed. It is
    /// `Cycle::MAX` if the line is low already, and exact for timers in their steady state.
    #[inline]
    pub fn next_event(&self) -> Cycle {
        if self.interrupts.low_since().is_some() {
            return Cycle::MAX;
        }
        let enabled = |source| self.interrupts.mask() & source != 0;
        let mut flagged_in = self.interrupts.cycles_to_request();
        if enabled(source::TIMER_A) {
            flagged_in = flagged_in.min(self.cycles_to_underflow_a());
        }
        if enabled(source::TIMER_B) {
            flagged_in = flagged_in.min(self.cycles_to_underflow_b());
        }
        if enabled(source::ALARM) {
            flagged_in = flagged_in.min(self.time_of_day.cycles_to_pulse(self.clock));
        }
        if enabled(source::SERIAL) {
            flagged_in = flagged_in.min(self.cycles_to_serial_event());
        }
        flagged_in.saturating_add(self.clock + 1)
    }

    /// One cycle: the definition of what the chip does.
    pub(super) fn tick(&mut self) {
        self.clock += 1;
        self.interrupts.begin_cycle(self.clock);
        self.timer_b.tick();
        self.tick_timer_a();
        if self.timer_a.underflowed() {
            self.interrupts.flag(source::TIMER_A);
        }
        if self.serial.tick(self.timer_a.underflowed()) {
            self.interrupts.flag(source::SERIAL);
        }
        let mains_50_hz = self.timer_a.control() & MAINS_50_HZ != 0;
        if self.time_of_day.tick(self.clock, mains_50_hz) {
            self.interrupts.flag(source::ALARM);
        }
        if self.timer_b.underflowed() {
            self.interrupts.flag_timer_b(self.clock);
        }
        self.interrupts.end_cycle();
    }

    fn tick_timer_a(&mut self) {
        self.timer_a.tick();
        if self.timer_a.underflowed() {
            self.timer_b.cascade();
        }
    }

    /// For how many cycles nothing will happen but counting, and underflows that repeat.
    #[inline]
    fn longest_leap(&self) -> u64 {
        if !self.timer_a.is_steady() || !self.timer_b.is_steady() {
            return 0;
        }
        let mut cycles = self.time_of_day.cycles_to_pulse(self.clock);
        cycles = cycles.min(self.cycles_to_serial_event());
        if self.timer_a.is_one_shot() {
            cycles = cycles.min(self.cycles_to_underflow_a());
        }
        if self.timer_b.is_running() {
            // Its flag can be lost just after a read.
            if self.timer_b.is_one_shot() || self.interrupts.was_read_in(self.clock) {
                cycles = cycles.min(self.cycles_to_underflow_b());
            }
        }
        cycles.saturating_sub(1)
    }

    #[inline]
    fn leap(&mut self, cycles: u64) {
        let falls = self.next_event();
        self.clock += cycles;
        let (underflows_a, underflows_b) = if self.timer_b.counts(Input::TimerA) {
            // An underflow of A reaches B in the next cycle.
            let waiting = u64::from(self.timer_b.take_cascaded());
            let early = self.timer_a.leap(cycles - 1);
            let ends_on_pulse = self.timer_a.underflowed();
            let underflows_b = self.timer_b.count(waiting + early, ends_on_pulse);
            self.tick_timer_a();
            (early + u64::from(self.timer_a.underflowed()), underflows_b)
        } else {
            (self.timer_a.leap(cycles), self.timer_b.leap(cycles))
        };
        if underflows_a > 0 {
            self.interrupts.flag(source::TIMER_A);
        }
        if underflows_b > 0 {
            self.interrupts.flag(source::TIMER_B);
        }
        if falls <= self.clock {
            self.interrupts.pull_low(falls);
        }
        self.interrupts.end_leap();
    }

    /// A lower bound, like the two below; exact while the timers are steady.
    #[inline]
    fn cycles_to_underflow_a(&self) -> u64 {
        if !self.timer_a.is_steady() {
            1
        } else if self.timer_a.counts(Input::Clock) {
            self.timer_a.pulses_to_underflow()
        } else {
            u64::MAX
        }
    }

    fn cycles_to_underflow_b(&self) -> u64 {
        let pulses = self.timer_b.pulses_to_underflow();
        if !self.timer_b.is_steady() {
            1
        } else if self.timer_b.counts(Input::Clock) {
            pulses
        } else if !self.timer_b.counts(Input::TimerA) {
            u64::MAX
        } else {
            let period = self.timer_a.free_running_period().map_or(0, u64::from);
            match pulses - u64::from(self.timer_b.has_cascaded()) {
                0 => 1,
                more => (self.cycles_to_underflow_a()).saturating_add((more - 1) * period + 1),
            }
        }
    }

    #[inline]
    fn cycles_to_serial_event(&self) -> u64 {
        if !self.serial.is_steady() {
            1
        } else if self.serial.is_shifting() {
            self.cycles_to_underflow_a()
        } else {
            u64::MAX
        }
    }
}
