//! The passing of time: one cycle for each access of the CPU, or many at once for native code.

use super::chipset::each;
use super::common::END_OF_TIME;
use super::wiring::Output;
use super::{Board, Chips, Cycle};
use crate::chips::vic::Stalls;
use crate::cpu::Bus;

impl Board {
    /// The cycles since power-on.
    #[inline]
    pub fn now(&self) -> Cycle {
        self.common.now
    }

    /// Lets up to `cycles` of the CPU's cycles pass, and those that the VIC steals in between.
    /// Stops early at `deadline` or when an interrupt is due, and returns how many have passed.
    #[inline]
    pub fn spend(&mut self, cycles: u64, deadline: Cycle, irq_masked: bool) -> u64 {
        let end = self.common.now.saturating_add(cycles);
        if end
            <= self
                .common
                .next_stall
                .min(self.common.calm_until(false))
                .min(deadline)
        {
            self.common.now = end;
            cycles
        } else {
            self.spend_across_events(cycles, deadline.min(END_OF_TIME), irq_masked)
        }
    }

    /// Lets time pass for the chips alone, as when the CPU is halted.
    pub fn idle_until(&mut self, deadline: Cycle) {
        self.common.now = self.common.now.max(deadline.min(END_OF_TIME));
        self.attend();
    }

    /// How many of the next `cycles` the CPU gets, if that is known by now.
    #[inline]
    pub fn foreseen_free_cycles(&self, cycles: u64) -> Option<u64> {
        let (now, end) = (
            self.common.now,
            self.common.now.saturating_add(cycles).min(END_OF_TIME),
        );
        match &self.chips {
            Chips::C64(chips) => chips.foreseen_free_cycles(now..end),
            _ => Some(end.saturating_sub(now)),
        }
    }

    /// The cycles that the CPU gets before `limit`, or in as much of that time as can be foreseen.
    pub(super) fn free_cycles_until(&mut self, limit: Cycle) -> u64 {
        let limit = limit.min(self.common.now + Stalls::HINDSIGHT);
        self.pass(u64::MAX, limit.max(self.common.now)).1
    }

    /// Lets some of those pass, with no look at the chips.
    pub(super) fn pass_cycles(&mut self, cycles: u64) {
        self.common.now = self.pass(cycles, END_OF_TIME).0;
    }

    #[inline(never)]
    fn spend_across_events(&mut self, cycles: u64, deadline: Cycle, irq_masked: bool) -> u64 {
        let mut spent = 0;
        loop {
            self.attend();
            let limit = self.next_interrupt(irq_masked).min(deadline);
            if spent == cycles || self.common.now >= limit {
                break;
            }
            let (end, passed) = self.pass(cycles - spent, limit);
            self.common.now = end;
            spent += passed;
        }
        // A short payment is likely to be followed by others, which can take the fast path.
        if cycles < u64::from(u8::MAX) && self.common.next_stall <= self.common.now {
            let (free, stall) = self.next_free_span();
            self.common.next_stall = if free == self.common.now {
                stall
            } else {
                self.common.now
            };
        }
        spent
    }

    #[inline(always)]
    pub(super) fn begin_read(&mut self, address: u16) {
        if self.common.now >= self.common.next_stall {
            self.wait_for_bus(address);
        }
        self.common.now += 1;
    }

    /// Does all that has come due: interrupts, and the end of a frame that is being drawn.
    #[inline]
    pub(super) fn attend(&mut self) {
        self.poll_chips();
        if self.common.now >= self.common.frame_due {
            self.finish_frame();
        }
    }

    pub(super) fn finish_frame(&mut self) {
        self.common.frame_due = Cycle::MAX;
        if self.is_drawing() {
            each!(&mut self.chips, chips => chips.draw(&mut self.common));
            self.common.frame_due = self.next_frame_at();
        }
        self.common.plan();
    }

    /// Holds the CPU, which wants to read `address`, for as long as BA is low.
    #[cold]
    #[inline(never)]
    fn wait_for_bus(&mut self, address: u16) {
        if matches!(&self.chips, Chips::C64(chips) if chips.is_stall_sudden(self.common.now)) {
            let value = self.peek(address);
            if let Chips::C64(chips) = &mut self.chips {
                chips.set_cpu_data(value);
            }
        }
        (self.common.now, self.common.next_stall) = self.next_free_span();
    }

    /// The first free cycle, and the first stolen one after it. Only a C64 has any stolen.
    #[inline]
    fn next_free_span(&mut self) -> (Cycle, Cycle) {
        match &mut self.chips {
            Chips::C64(chips) => chips.next_free_span(self.common.now),
            _ => (self.common.now, Cycle::MAX),
        }
    }

    /// When `cycles` free cycles have passed, or else `limit`; and how many have by then.
    #[inline]
    fn pass(&mut self, cycles: u64, limit: Cycle) -> (Cycle, u64) {
        let now = self.common.now;
        match &mut self.chips {
            Chips::C64(chips) => chips.pass(now, cycles, limit),
            _ => {
                let passed = cycles.min(limit - now);
                (now + passed, passed)
            }
        }
    }
}

/// The plain way, for entering interrupts. Instructions run on the bus in `sprint`.
impl Bus for Board {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.begin_read(address);
        self.load(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.common.now += 1;
        self.poke(address, value);
    }

    #[inline(always)]
    fn now(&self) -> Cycle {
        self.common.now
    }

    #[inline]
    fn irq_was_low(&mut self, cycle: Cycle) -> bool {
        self.poll_chips();
        self.common.lines.irq_was_low(cycle)
    }

    #[inline]
    fn nmi_fell_by(&mut self, cycle: Cycle) -> bool {
        self.poll_chips();
        self.common.lines.nmi_fell_by(cycle)
    }

    fn acknowledge_nmi(&mut self) {
        self.common.lines.acknowledge_nmi();
        self.common.plan();
    }
}
