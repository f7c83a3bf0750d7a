//! A 16-bit timer, with the delay stages between its control register and its counter.

use crate::snapshot::chunks::cia as chunk;
use crate::snapshot::mirror;

// The bits that both control registers have.
const START: u8 = 0x01;
const OUTPUT_ON_PORT_B: u8 = 0x02;
const OUTPUT_TOGGLES: u8 = 0x04;
const ONE_SHOT: u8 = 0x08;
const FORCE_LOAD: u8 = 0x10;
const COUNT_CNT: u8 = 0x20;
/// Timer B only. With `COUNT_CNT` too it counts them while CNT is high, as it always is.
const COUNT_UNDERFLOWS: u8 = 0x40;

/// In `Timer::loads`: the counter is loaded in the next cycle, or the one after.
const LOAD_NEXT: u8 = 0b01;
const LOAD_AFTER_NEXT: u8 = 0b10;

/// What a timer counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Clock,
    Cnt,
    TimerA,
}

impl Input {
    pub(super) fn of_a(control: u8) -> Self {
        if control & COUNT_CNT == 0 {
            Self::Clock
        } else {
            Self::Cnt
        }
    }

    pub(super) fn of_b(control: u8) -> Self {
        if control & COUNT_UNDERFLOWS == 0 {
            Self::of_a(control)
        } else {
            Self::TimerA
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Timer {
    counter: u16,
    latch: u16,
    control: u8,
    input: Input,
    /// The next cycle brings a pulse from the clock. A pulse that finds zero is an underflow.
    clocked: bool,
    /// The next cycle brings a pulse from timer A.
    cascaded: bool,
    /// Any other pulse lowers the counter one cycle later.
    decrementing: bool,
    loads: u8,
    /// The one-shot bit of the last cycle, which also stops the timer.
    was_one_shot: bool,
    /// The counter is being loaded in this cycle, so that writes to the latch fall through.
    loading: bool,
    underflowed: bool,
    toggle: bool,
}

impl Timer {
    pub(super) fn new() -> Self {
        Self {
            counter: u16::MAX,
            latch: u16::MAX,
            control: 0,
            input: Input::Clock,
            clocked: false,
            cascaded: false,
            decrementing: false,
            loads: 0,
            was_one_shot: false,
            loading: false,
            underflowed: false,
            toggle: false,
        }
    }

    /// The low byte, then the high.
    pub(super) fn counter(&self) -> [u8; 2] {
        self.counter.to_le_bytes()
    }

    pub(super) fn control(&self) -> u8 {
        self.control
    }

    /// The level that the timer puts on its line of port B, if it is told to.
    pub(super) fn output(&self) -> Option<bool> {
        let toggles = self.control & OUTPUT_TOGGLES != 0;
        (self.control & OUTPUT_ON_PORT_B != 0).then_some(if toggles {
            self.toggle
        } else {
            self.underflowed
        })
    }

    pub(super) fn write_latch_low(&mut self, value: u8) {
        self.set_latch(self.latch & 0xFF00 | u16::from(value));
    }

    pub(super) fn write_latch_high(&mut self, value: u8) {
        self.set_latch(self.latch & 0x00FF | u16::from(value) << 8);
        if !self.is_running() {
            self.loads |= LOAD_NEXT;
        }
    }

    fn set_latch(&mut self, latch: u16) {
        self.latch = latch;
        if self.loading {
            self.counter = latch;
        }
    }

    pub(super) fn write_control(&mut self, value: u8, input: Input) {
        self.toggle |= value & !self.control & START != 0;
        if value & FORCE_LOAD != 0 {
            self.loads |= LOAD_AFTER_NEXT;
        }
        self.control = value & !FORCE_LOAD;
        self.input = input;
    }

    pub(super) fn tick(&mut self) {
        self.counter = self.settled_counter();
        let pulse = self.clocked || self.cascaded && self.is_running();
        self.cascaded = false;
        self.clocked = self.counts(Input::Clock);
        self.underflowed = pulse && self.counter == 0;
        if self.underflowed {
            self.toggle = !self.toggle;
            if self.is_one_shot() || self.was_one_shot {
                self.control &= !START;
                self.clocked = false;
            }
        }
        self.was_one_shot = self.is_one_shot();
        self.loading = self.underflowed || self.loads & LOAD_NEXT != 0;
        self.loads >>= 1;
        if self.loading {
            self.counter = self.latch;
        }
        self.decrementing = pulse && !self.loading;
    }

    /// Tells timer B that timer A has underflowed.
    pub(super) fn cascade(&mut self) {
        self.cascaded = self.counts(Input::TimerA);
    }

    pub(super) fn has_cascaded(&self) -> bool {
        self.cascaded
    }

    pub(super) fn take_cascaded(&mut self) -> bool {
        std::mem::take(&mut self.cascaded)
    }

    /// Whether the timer underflowed in this cycle.
    #[inline]
    pub(super) fn underflowed(&self) -> bool {
        self.underflowed
    }

    #[inline]
    pub(super) fn is_running(&self) -> bool {
        self.control & START != 0
    }

    #[inline]
    pub(super) fn is_one_shot(&self) -> bool {
        self.control & ONE_SHOT != 0
    }

    #[inline]
    pub(super) fn counts(&self, input: Input) -> bool {
        self.is_running() && self.input == input
    }

    /// Whether the last write has made its way through all the delay stages.
    #[inline]
    pub(super) fn is_steady(&self) -> bool {
        self.loads == 0
            && self.clocked == self.counts(Input::Clock)
            && self.was_one_shot == self.is_one_shot()
            && (!self.cascaded || self.counts(Input::TimerA))
    }

    #[inline]
    pub(super) fn free_running_period(&self) -> Option<u32> {
        (self.is_steady() && self.clocked && !self.is_one_shot())
            .then_some(u32::from(self.latch) + 1)
    }

    #[inline]
    fn settled_counter(&self) -> u16 {
        self.counter.saturating_sub(self.decrementing.into())
    }

    #[inline]
    pub(super) fn pulses_to_underflow(&self) -> u64 {
        u64::from(self.settled_counter()) + 1
    }

    /// Lets cycles pass for a steady timer that gets no pulse from timer A. Gives the number of
    /// underflows.
    #[inline]
    pub(super) fn leap(&mut self, cycles: u64) -> u64 {
        self.count(if self.clocked { cycles } else { 0 }, self.clocked)
    }

    /// Lets a span with so many pulses pass, and gives the number of underflows. A one-shot timer
    /// must not reach its own.
    #[inline]
    pub(super) fn count(&mut self, pulses: u64, ends_on_pulse: bool) -> u64 {
        let period = u64::from(self.latch) + 1;
        let (underflows, from, since) = match pulses.checked_sub(self.pulses_to_underflow()) {
            None => (0, self.settled_counter(), pulses),
            // The usual case is spared the division.
            Some(beyond) if beyond < period => (1, self.latch, beyond),
            Some(beyond) => (1 + beyond / period, self.latch, beyond % period),
        };
        self.toggle ^= underflows % 2 == 1;
        self.underflowed = ends_on_pulse && since == 0;
        self.loading = self.underflowed;
        self.decrementing = ends_on_pulse && since > 0;
        self.counter = from - since as u16 + u16::from(self.decrementing);
        underflows
    }
}

mirror! { Timer as chunk::Timer {
    counter, latch, control, input, clocked, cascaded, decrementing, loads, was_one_shot, loading,
    underflowed, toggle,
} }
mirror! { Input as chunk::Input: Clock | Cnt | TimerA }
