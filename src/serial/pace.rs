//! From the computer's time to a drive's, whose crystal is its own.

use crate::cpu::Cycle;

pub(super) const DRIVE_HZ: u64 = 1_000_000;
const FRACTION_BITS: u32 = 32;
const ONE: u64 = 1 << FRACTION_BITS;
/// How long a change takes to get through the buffers and the cable, either way. With it, the VICE test
/// bench measures the round trip of a 1541-II, 2.86 µs.
const DELAY: u64 = ONE * 46 / 100;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// The drive's cycles in one of the computer's.
    ratio: u64,
}

impl Pace {
    pub fn new(clock_hz: u32) -> Self {
        let ratio = DRIVE_HZ * ONE / u64::from(clock_hz);
        Self { ratio }
    }

    #[inline]
    fn scaled(self, now: Cycle) -> u128 {
        u128::from(now) * u128::from(self.ratio)
    }

    /// A read of the computer's that ends at `now` sees the drive's writes that have ended by this time.
    #[inline]
    pub fn seen(self, now: Cycle) -> Cycle {
        (self.scaled(now).saturating_sub(DELAY.into()) >> FRACTION_BITS) as Cycle
    }

    /// A write of the computer's that ends at `now` is seen by the drive's reads that end from this time on.
    #[inline]
    pub fn heard(self, now: Cycle) -> Cycle {
        ((self.scaled(now) + u128::from(DELAY + ONE - 1)) >> FRACTION_BITS) as Cycle
    }
}
