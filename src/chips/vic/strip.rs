//! The pixels that one sprite shows in a span.

/// Two planes, whose top bits are the pixel `start` of the line.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub sprite: u8,
    pub start: u16,
    pub high: u64,
    pub low: u64,
}

impl Strip {
    #[inline(always)]
    pub fn opaque(&self) -> u64 {
        self.high | self.low
    }

    /// The pixel after its last opaque one.
    #[inline(always)]
    pub fn end(&self) -> u16 {
        self.start + (u64::BITS - self.opaque().trailing_zeros()) as u16
    }

    /// The opaque pixels, with the top bit at `start`.
    #[inline(always)]
    pub fn opaque_from(&self, start: u16) -> u64 {
        if start >= self.start {
            self.opaque().unbounded_shl((start - self.start).into())
        } else {
            self.opaque().unbounded_shr((self.start - start).into())
        }
    }
}
