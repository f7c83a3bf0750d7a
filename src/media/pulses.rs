//! The KERNAL's way of putting bytes on tape, in pulses of three lengths.
//!
//! A byte is a long pulse and a medium one, and then a pair for each bit and for the parity: short and
//! medium for 0, the other way round for 1. A block comes after a tone of short pulses and a
//! countdown from 9 to 1, and ends with a checksum. It is recorded twice.

/// Of a header, and of a block of a data file.
pub const BLOCK_LEN: usize = 192;

/// The first byte of such a block.
pub mod kind {
    /// A program that goes where LOAD says.
    pub const BASIC: u8 = 1;
    pub const DATA: u8 = 2;
    /// One that goes where it came from.
    pub const FIXED: u8 = 3;
    pub const DATA_HEADER: u8 = 4;
    pub const END_OF_TAPE: u8 = 5;
}

/// Lengths are kept in units of so many cycles, so that each takes a byte.
const UNIT: u32 = 4;
const USUAL_SHORT: u8 = 96;
/// Tapes run this much too fast or too slowly.
const SHORTS: std::ops::RangeInclusive<u8> = 64..=136;
/// From these percentages of a short pulse on, a pulse is medium, and long.
const MEDIUM_PERCENT: u32 = 119;
const LONG_PERCENT: u32 = 158;
/// A byte's two pulses of marker, and its nine pairs.
const PULSES_PER_BYTE: u8 = 20;
/// With no byte for so many pulses, a block is over.
const PULSES_OF_GAP: u8 = 16;
/// In the countdown before the first copy.
const FIRST_COPY: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Copy {
    First,
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard {
    Start,
    /// `None` for one that is garbled.
    Byte(Option<u8>),
    End(Copy),
}

/// Makes blocks of pulses. All of it is bytes, so that the KERNAL can keep it in the zero page.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listener {
    /// How far a short pulse is from the usual.
    drift: u8,
    previous: u8,
    /// How many pulses of a byte have come, or else how many others.
    in_byte: u8,
    in_gap: u8,
    bits: u8,
    /// The last byte of a countdown. It ends with 1, and then the block is on.
    count: u8,
}

impl Listener {
    pub fn from_bytes([drift, previous, in_byte, in_gap, bits, count]: [u8; 6]) -> Self {
        Self {
            drift,
            previous,
            in_byte,
            in_gap,
            bits,
            count,
        }
    }

    pub fn to_bytes(self) -> [u8; 6] {
        let Self {
            drift,
            previous,
            in_byte,
            in_gap,
            bits,
            count,
        } = self;
        [drift, previous, in_byte, in_gap, bits, count]
    }

    pub fn hear(&mut self, cycles: u32) -> Option<Heard> {
        let pulse = u8::try_from(cycles / UNIT).unwrap_or(u8::MAX);
        let previous = std::mem::replace(&mut self.previous, pulse);
        let percent = 100 * u32::from(pulse) / u32::from(self.short()).max(1);
        let is_long = percent >= LONG_PERCENT && pulse < u8::MAX && pulse > previous;
        match self.in_byte {
            0 if is_long => self.in_byte = 1,
            1 if percent >= MEDIUM_PERCENT && pulse < previous => {
                (self.in_byte, self.in_gap) = (2, 0)
            }
            0 | 1 => return self.hear_gap(pulse, previous),
            // A pulse has been lost, and this is the next byte's marker.
            count if is_long && count >= PULSES_PER_BYTE - 2 && self.is_marker(pulse) => {
                self.in_byte = 1;
                return self.hear_byte(None);
            }
            count if count.is_multiple_of(2) => self.in_byte += 1,
            count => {
                let is_one = previous > pulse;
                self.follow_speed(pulse.min(previous));
                if count >= PULSES_PER_BYTE - 1 {
                    self.in_byte = 0;
                    let is_odd = self.bits.count_ones().is_multiple_of(2) == is_one;
                    return self.hear_byte(is_odd.then_some(self.bits));
                }
                self.bits = self.bits >> 1 | u8::from(is_one) << 7;
                self.in_byte += 1;
            }
        }
        None
    }

    /// Whether `pulse` is so long that no jitter makes it of a medium one.
    fn is_marker(&self, pulse: u8) -> bool {
        const SURELY_LONG_PERCENT: u32 = 170;
        100 * u32::from(pulse) >= SURELY_LONG_PERCENT * u32::from(self.short())
    }

    fn short(&self) -> u8 {
        USUAL_SHORT.wrapping_add(self.drift)
    }

    fn follow_speed(&mut self, short: u8) {
        if SHORTS.contains(&short) {
            self.drift = self
                .drift
                .wrapping_add_signed(short.cmp(&self.short()) as i8);
        }
    }

    fn is_in_block(&self) -> bool {
        self.count & !FIRST_COPY == 1
    }

    fn hear_gap(&mut self, pulse: u8, previous: u8) -> Option<Heard> {
        (self.in_byte, self.in_gap) = (0, self.in_gap.saturating_add(1));
        if pulse.abs_diff(previous) <= pulse / 8 {
            self.follow_speed(pulse);
        }
        if self.in_gap < PULSES_OF_GAP {
            return None;
        }
        let end = self.is_in_block().then_some(Heard::End(self.copy()));
        self.count = 0;
        end
    }

    /// Which copy the block is.
    pub fn copy(&self) -> Copy {
        match self.count & FIRST_COPY {
            0 => Copy::Second,
            _ => Copy::First,
        }
    }

    fn hear_byte(&mut self, byte: Option<u8>) -> Option<Heard> {
        if self.is_in_block() {
            return Some(Heard::Byte(byte));
        }
        let expected = self.count.wrapping_sub(1);
        self.count = match byte.map(|byte| (byte, byte & !FIRST_COPY)) {
            Some((byte, 2..=9)) => byte,
            Some((byte, 1)) if byte == expected => byte,
            None if matches!(expected & !FIRST_COPY, 1..=8) => expected,
            _ => 0,
        };
        self.is_in_block().then_some(Heard::Start)
    }
}
