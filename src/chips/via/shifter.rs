//! The shift register, with its clock on CB1 and its data on CB2.

/// Each of the eight bits takes a falling and a rising edge of the clock.
pub(super) const EDGES: u8 = 16;

/// What moves the clock line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    Off,
    Timer2,
    EveryCycle,
    External,
}

/// Three bits of the auxiliary control register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mode(u8);

impl Mode {
    const SENDS: u8 = 0b100;

    #[inline]
    pub fn of(auxiliary: u8) -> Self {
        Self(auxiliary >> 2 & 0b111)
    }

    #[inline]
    pub fn pace(self) -> Pace {
        match self.0 & !Self::SENDS {
            0 if !self.sends() => Pace::Off,
            0 | 1 => Pace::Timer2,
            2 => Pace::EveryCycle,
            _ => Pace::External,
        }
    }

    #[inline]
    pub fn sends(self) -> bool {
        self.0 & Self::SENDS != 0
    }

    /// The byte goes round for ever, and never interrupts.
    #[inline]
    pub fn runs_freely(self) -> bool {
        self.0 == Self::SENDS
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shifter {
    pub data: u8,
    /// The clock is low while this is odd.
    pub edges_left: u8,
    /// The bit that was sent last.
    pub output: bool,
    /// Edges on their way to the clock line. The lowest bit arrives in the next cycle.
    pub coming: u8,
}

impl Shifter {
    pub const AT_POWER_ON: Self = Self {
        data: 0,
        edges_left: 0,
        output: true,
        coming: 0,
    };

    /// The register has been read or written.
    pub fn start(&mut self) {
        if self.edges_left == 0 {
            self.edges_left = EDGES;
        }
    }

    pub fn clock_is_high(&self) -> bool {
        self.edges_left.is_multiple_of(2)
    }

    /// A bit goes out as the clock falls, and comes in as it rises. Returns whether a byte is done.
    pub fn edge(&mut self, mode: Mode, input: bool) -> bool {
        if mode.sends() && self.clock_is_high() {
            self.data = self.data.rotate_left(1);
            self.output = self.data & 1 != 0;
        } else if !mode.sends() && !self.clock_is_high() {
            self.data = self.data << 1 | u8::from(input);
        }
        self.edges_left -= 1;
        if self.edges_left == 0 && mode.runs_freely() {
            self.edges_left = EDGES;
        }
        self.edges_left == 0
    }
}
