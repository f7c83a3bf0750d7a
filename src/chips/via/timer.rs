//! The two timers. Each works out at once what any number of cycles does to it.

/// Things that happen at even intervals, in cycles from now: the next cycle is 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beats {
    pub first: u64,
    pub period: u64,
}

impl Beats {
    pub const EVERY_CYCLE: Self = Self {
        first: 1,
        period: 1,
    };

    /// How many fall within the next `cycles`.
    #[inline]
    pub fn within(self, cycles: u64) -> u64 {
        match cycles.checked_sub(self.first) {
            None => 0,
            Some(rest) if rest < self.period => 1,
            Some(rest) => 1 + rest / self.period,
        }
    }

    /// The one that has `before` others before it.
    #[inline]
    pub fn after(self, before: u64) -> u64 {
        self.first + before * self.period
    }
}

/// A counter shows its latch, counts down to all ones, and only then is loaded again.
const RELOAD_CYCLES: u64 = 2;

/// When a counter that is loaded from its latch passes zero.
#[inline]
fn underflows(counter: u16, latch: u16, loading: bool) -> Beats {
    let period = u64::from(latch) + RELOAD_CYCLES;
    let first = if loading {
        period
    } else {
        u64::from(counter) + 1
    };
    Beats { first, period }
}

/// What such a counter shows after `cycles`, and whether the next cycle loads it.
#[inline]
fn counted(underflows: Beats, cycles: u64) -> (u16, bool) {
    let left = underflows.after(underflows.within(cycles)) - cycles;
    match underflows.first <= cycles && left == underflows.period {
        true => (u16::MAX, true),
        false => ((left - 1) as u16, false),
    }
}

/// It is loaded again whenever it runs out, in one-shot mode too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Timer1 {
    pub counter: u16,
    pub latch: u16,
    /// The next cycle loads the counter.
    pub loading: bool,
    /// The next underflow interrupts.
    pub armed: bool,
    pub pb7: bool,
}

impl Timer1 {
    /// The latch differs from chip to chip.
    pub const AT_POWER_ON: Self = Self {
        counter: u16::MAX,
        latch: 0xdfff,
        loading: false,
        armed: false,
        pb7: true,
    };

    pub fn start(&mut self) {
        (self.counter, self.loading) = (self.latch, true);
        (self.armed, self.pb7) = (true, false);
    }

    #[inline]
    pub fn underflows(&self) -> Beats {
        underflows(self.counter, self.latch, self.loading)
    }

    /// In how many cycles it will set its flag.
    #[inline]
    pub fn until_flag(&self) -> Option<u64> {
        self.armed.then(|| self.underflows().first)
    }

    /// Lets at least one cycle pass.
    #[inline]
    pub fn advance(&mut self, cycles: u64, runs_freely: bool) {
        let underflows = self.underflows();
        if self.armed && underflows.first <= cycles {
            self.pb7 ^= !runs_freely || underflows.within(cycles) % 2 == 1;
            self.armed = runs_freely;
        }
        (self.counter, self.loading) = counted(underflows, cycles);
    }
}

/// Only its low half has a latch, from which it is loaded again while it clocks the shift register.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Timer2 {
    pub counter: u16,
    pub latch: u8,
    /// The next cycle loads the low half.
    pub loading: bool,
    pub armed: bool,
    /// Whether the next cycle counts. This follows the control register a cycle late.
    pub counts_cycles: bool,
}

impl Timer2 {
    pub const AT_POWER_ON: Self = Self {
        counter: u16::MAX,
        latch: u8::MAX,
        loading: false,
        armed: false,
        counts_cycles: true,
    };

    pub fn start(&mut self, high: u8) {
        self.counter = u16::from_le_bytes([self.latch, high]);
        (self.loading, self.armed) = (true, true);
    }

    /// When the low half passes zero.
    #[inline]
    pub fn low_underflows(&self, reloads: bool) -> Option<Beats> {
        let beats = underflows(self.counter & 0xff, self.latch.into(), self.loading);
        let period = if reloads { beats.period } else { 0x100 };
        self.counts_cycles.then_some(Beats { period, ..beats })
    }

    #[inline]
    pub fn until_flag(&self, reloads: bool) -> Option<u64> {
        let low = self.low_underflows(reloads).filter(|_| self.armed)?;
        Some(low.after((self.counter >> 8).into()))
    }

    /// Lets at least one cycle pass.
    #[inline]
    pub fn advance(&mut self, cycles: u64, reloads: bool) {
        self.armed &= self.until_flag(reloads).is_none_or(|until| until > cycles);
        let [low, high] = self.counter.to_le_bytes();
        let (low, high, loading) = match self.low_underflows(reloads) {
            Some(beats) => {
                let (low, loading) = counted(beats, cycles);
                let high = high.wrapping_sub(beats.within(cycles) as u8);
                (low as u8, high, loading && reloads)
            }
            None if self.loading => (self.latch, high, false),
            None => (low, high, false),
        };
        (self.counter, self.loading) = (u16::from_le_bytes([low, high]), loading);
    }

    /// Counts a pulse on PB6. Returns whether that sets the flag.
    pub fn count_pulse(&mut self) -> bool {
        let runs_out = self.armed && self.counter == 0;
        self.counter = self.counter.wrapping_sub(1);
        self.armed &= !runs_out;
        runs_out
    }
}
