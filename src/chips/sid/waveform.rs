//! The waveform selector, which makes 12 bits from an oscillator's phase.
//!
//! Selecting several waveforms shorts their outputs together, and joins each bit to its
//! neighbours. We model that as the AND of the waveforms, in which every 0 drags on the other bits,
//! less with each place of distance; a 1 survives if the sum of the drags is small enough.

use std::sync::LazyLock;

// Bits of the control register.
pub(super) const TRIANGLE: u8 = 0x10;
pub(super) const SAWTOOTH: u8 = 0x20;
pub(super) const PULSE: u8 = 0x40;
pub(super) const NOISE: u8 = 0x80;
pub(super) const ANY: u8 = TRIANGLE | SAWTOOTH | PULSE | NOISE;

const BITS: usize = 12;
const FULL_SCALE: u32 = (1 << BITS) - 1;

/// What survives of each 12-bit value.
type Survivors = [u16; 1 << BITS];

// The constants are a least-squares fit to readings of OSC3 from one 6581.
static SAWTOOTH_TRIANGLE: LazyLock<Survivors> = LazyLock::new(|| survivors(0.45, 0.331));
static PULSE_TRIANGLE: LazyLock<Survivors> = LazyLock::new(|| survivors(0.90, 2.365));
static PULSE_SAWTOOTH: LazyLock<Survivors> = LazyLock::new(|| survivors(0.95, 2.852));
static ALL_THREE: LazyLock<Survivors> = LazyLock::new(|| survivors(0.85, 1.481));

fn survivors(drag_per_place: f32, bearable_drag: f32) -> Survivors {
    std::array::from_fn(|value| {
        let is_zero = |bit: usize| f32::from(value >> bit & 1 == 0);
        let mut drags = [0.0; BITS];
        let (mut from_below, mut from_above) = (0.0, 0.0);
        for (low, high) in (0..BITS).zip((0..BITS).rev()) {
            drags[low] += from_below;
            drags[high] += from_above;
            from_below = (from_below + is_zero(low)) * drag_per_place;
            from_above = (from_above + is_zero(high)) * drag_per_place;
        }
        let borne = (0..BITS).filter(|&bit| drags[bit] < bearable_drag);
        borne.fold(0, |kept, bit| kept | value & 1 << bit) as u16
    })
}

/// The top 12 bits of a 24-bit phase.
#[inline(always)]
pub(super) fn sawtooth(phase: u32) -> u32 {
    phase >> 12 & FULL_SCALE
}

/// The next 11 bits, inverted while bit 23 of `fold` is set.
#[inline(always)]
pub(super) fn triangle(phase: u32, fold: u32) -> u32 {
    (phase ^ (fold >> 23 & 1).wrapping_neg()) >> 11 & (FULL_SCALE - 1)
}

#[inline(always)]
pub(super) fn pulse(phase: u32, width: u32) -> u32 {
    if sawtooth(phase) >= width {
        FULL_SCALE
    } else {
        0
    }
}

/// The output for any choice of at least one waveform.
#[inline(always)]
pub(super) fn select(control: u8, phase: u32, fold: u32, pulse: u32, noise: u16) -> u16 {
    const SAWTOOTH_AND_TRIANGLE: u8 = SAWTOOTH | TRIANGLE;
    let (ramp, alone, with_pulse) = match control & SAWTOOTH_AND_TRIANGLE {
        0 => (FULL_SCALE, None, None),
        TRIANGLE => (triangle(phase, fold), None, Some(&PULSE_TRIANGLE)),
        SAWTOOTH => (sawtooth(phase), None, Some(&PULSE_SAWTOOTH)),
        // The sawtooth keeps the triangle from folding.
        _ => (
            sawtooth(phase) & triangle(phase, 0),
            Some(&SAWTOOTH_TRIANGLE),
            Some(&ALL_THREE),
        ),
    };
    let (bits, survivors) = match control & PULSE {
        0 => (ramp, alone),
        _ => (ramp & pulse, with_pulse),
    };
    let tone = survivors.map_or(bits as u16, |survivors| survivors[bits as usize]);
    match control & ANY {
        NOISE => noise,
        ..NOISE => tone,
        // Noise is driven weakly: in a mixture a 1 falls to a 0 just below it.
        _ => tone & noise & noise << 1,
    }
}
