//! Sleeping: what any span of time does to the chip, and when it will next interrupt.

use super::shifter::{EDGES, Mode, Pace};
use super::timer::Beats;
use super::{COUNTS_PULSES, RUNS_FREELY, Via, flag};
use crate::cpu::Cycle;

/// From timer 2's low half passing zero to the edge of the shift register's clock.
const SHIFT_DELAY: u64 = 2;
/// Among the edges that are on their way, the one that has set out in this cycle.
pub(super) const JUST_SENT: u8 = 1 << (SHIFT_DELAY - 1);

impl Via {
    /// Goes through all cycles up to and including `cycle`.
    #[inline]
    pub fn catch_up(&mut self, cycle: Cycle) {
        while self.clock < cycle {
            if self.is_steady() {
                self.advance(cycle - self.clock);
            } else {
                self.advance_to_change(cycle);
            }
        }
    }

    /// The first cycle in which IRQ may fall, if the chip is left alone.
    #[inline]
    pub fn next_event(&self) -> Cycle {
        if self.low_since.is_some() {
            return Cycle::MAX;
        }
        let enabled = |flags: u8| self.enabled & flags != 0;
        let mut until = Cycle::MAX;
        if enabled(flag::TIMER_1) {
            until = self.timer_1.until_flag().unwrap_or(until);
        }
        if enabled(flag::TIMER_2 | flag::SHIFT) {
            let timer_2 = self.timer_2.until_flag(self.timer_2_reloads());
            let may_interrupt = enabled(flag::SHIFT) && !self.shift_mode().runs_freely();
            let others = [
                timer_2.filter(|_| enabled(flag::TIMER_2)),
                self.until_shift().filter(|_| may_interrupt),
                self.is_switching().then_some(1),
            ];
            until = others.into_iter().flatten().fold(until, u64::min);
        }
        self.clock.saturating_add(until)
    }

    /// The time between interrupts, if timer 1 runs freely and nothing else may interrupt.
    #[inline]
    pub fn jiffy_period(&self) -> Option<u64> {
        (self.enabled == flag::TIMER_1 && self.auxiliary & RUNS_FREELY != 0 && self.timer_1.armed)
            .then(|| self.timer_1.underflows().period)
    }

    /// The first cycle in which the shift register's own clock may change CB1 and CB2.
    pub fn next_shift(&self) -> Cycle {
        let until = self.is_switching().then_some(1).or(self.until_shift());
        until.map_or(Cycle::MAX, |until| self.clock + until)
    }

    #[inline]
    pub(super) fn shift_mode(&self) -> Mode {
        Mode::of(self.auxiliary)
    }

    #[inline]
    fn timer_2_reloads(&self) -> bool {
        self.shift_mode().pace() == Pace::Timer2
    }

    /// Whether timer 2 has yet to follow its bit in the control register.
    #[inline]
    fn is_switching(&self) -> bool {
        self.timer_2.counts_cycles != (self.auxiliary & COUNTS_PULSES == 0)
    }

    /// Whether nothing but the timers moves.
    #[inline]
    fn is_steady(&self) -> bool {
        !self.is_switching() && self.until_shift().is_none()
    }

    /// What sends edges towards the shift register's clock.
    #[inline]
    fn shift_source(&self) -> Option<Beats> {
        match self.shift_mode().pace() {
            Pace::Timer2 => self.timer_2.low_underflows(true),
            Pace::EveryCycle if self.shifter.edges_left > 0 => Some(Beats::EVERY_CYCLE),
            _ => None,
        }
    }

    #[inline]
    fn until_shift(&self) -> Option<u64> {
        match self.shifter.coming {
            _ if self.shifter.edges_left == 0 => None,
            0 => self.shift_source().map(|source| source.first + SHIFT_DELAY),
            coming => Some(u64::from(coming.trailing_zeros()) + 1),
        }
    }

    #[inline(never)]
    fn advance_to_change(&mut self, cycle: Cycle) {
        let until_shift = self.until_shift();
        let span = self.next_shift().min(cycle) - self.clock;
        self.advance(span);
        self.timer_2.counts_cycles = self.auxiliary & COUNTS_PULSES == 0;
        if until_shift == Some(span) {
            self.shift();
            self.note_cb2();
            self.skip_rounds(cycle);
        }
    }

    /// A byte that runs freely is the same after each round of edges, once they are evenly spaced.
    fn skip_rounds(&mut self, cycle: Cycle) {
        if self.shift_mode().runs_freely()
            && self.cb2_changes.is_none()
            && let Some(Beats { period, .. }) = self.shift_source()
            && self.until_shift() == Some(period)
        {
            let round = period * u64::from(EDGES);
            let rounds = (cycle - self.clock) / round;
            if rounds > 0 {
                self.advance(rounds * round);
            }
        }
    }

    /// Moves the timers, and the edges on their way from them.
    #[inline]
    fn advance(&mut self, cycles: u64) {
        let reloads = self.timer_2_reloads();
        let timers = [
            (self.timer_1.until_flag(), flag::TIMER_1),
            (self.timer_2.until_flag(reloads), flag::TIMER_2),
        ];
        for (until, flag) in timers {
            if let Some(until) = until.filter(|&until| until <= cycles) {
                self.raise(flag, self.clock + until);
            }
        }
        self.shifter.coming = self.coming_after(cycles);
        (self.timer_1).advance(cycles, self.auxiliary & RUNS_FREELY != 0);
        self.timer_2.advance(cycles, reloads);
        self.clock += cycles;
    }

    #[inline]
    fn coming_after(&self, cycles: u64) -> u8 {
        let mut coming = self.shifter.coming >> cycles.min(SHIFT_DELAY);
        if let Some(source) = self.shift_source() {
            for age in 0..SHIFT_DELAY.min(cycles) {
                if source.within(cycles - age) > source.within(cycles - age - 1) {
                    coming |= JUST_SENT >> age;
                }
            }
        }
        coming
    }
}
