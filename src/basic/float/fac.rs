//! The accumulator, the stored form, and the moves between them.

use super::{FloatError, Result, Tally, costs};

/// A number as stored: the exponent, then the mantissa with the sign in place of its top bit.
pub type Packed = [u8; 5];

/// The exponent of numbers from 1/2 up to 1.
pub(super) const EXPONENT_BIAS: u8 = 0x80;
/// The width of the mantissa together with the rounding byte.
pub const FRACTION_BITS: u32 = 40;
pub(super) const FRACTION_MASK: u64 = (1 << FRACTION_BITS) - 1;
/// The bit that is set in every normalised mantissa.
pub(super) const TOP_BIT: u32 = 1 << 31;
const SIGN_SHIFT: u32 = 56;

/// The floating-point accumulator: `FAC` at $61-$66 with its rounding byte `FACOV` at $70.
///
/// An exponent of 0 means zero, whatever the mantissa holds. Only bit 7 of the sign byte counts;
/// its other bits are kept because machine code can see them. `==` compares bits, not values.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Fac(u64);

impl Fac {
    pub const ZERO: Self = Self(0);

    /// The accumulator whose bytes are these.
    #[inline]
    pub const fn new(exponent: u8, mantissa: u32, sign_byte: u8, rounding: u8) -> Self {
        Self::from_fraction(
            exponent,
            (mantissa as u64) << 8 | rounding as u64,
            sign_byte,
        )
    }

    #[inline]
    pub(super) const fn from_fraction(exponent: u8, fraction: u64, sign_byte: u8) -> Self {
        Self((sign_byte as u64) << SIGN_SHIFT | (exponent as u64) << FRACTION_BITS | fraction)
    }

    /// From the six bytes at $61 (or those of `ARG` at $69) and the rounding byte.
    #[inline]
    pub const fn from_bytes(bytes: [u8; 6], rounding: u8) -> Self {
        let [exponent, mantissa @ .., sign_byte] = bytes;
        Self::new(exponent, u32::from_be_bytes(mantissa), sign_byte, rounding)
    }

    /// The six bytes at $61.
    #[inline]
    pub const fn to_bytes(self) -> [u8; 6] {
        let [first, second, third, fourth] = self.mantissa().to_be_bytes();
        [
            self.exponent(),
            first,
            second,
            third,
            fourth,
            self.sign_byte(),
        ]
    }

    /// [`unpack`] at no cost.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn from_packed(packed: &Packed) -> Self {
        let [exponent, mantissa @ ..] = packed;
        Self::from_stored(*exponent, u32::from_be_bytes(*mantissa))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    const fn from_stored(exponent: u8, mantissa: u32) -> Self {
        Self::new(exponent, mantissa | TOP_BIT, (mantissa >> 24) as u8, 0)
    }

    /// The mantissa with the sign in place of its top bit.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    const fn stored_mantissa(self) -> u32 {
        self.mantissa() & ((self.sign_byte() as u32) << 24 | !TOP_BIT)
    }

    /// The stored form, without rounding.
    #[inline]
    pub const fn to_packed(self) -> Packed {
        let mut packed = [0; _];
        self.pack_into(&mut packed);
        packed
    }

    /// The same in place, in the two pieces in which it is read back.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn pack_into(self, packed: &mut Packed) {
        let [exponent, mantissa @ ..] = packed;
        *exponent = self.exponent();
        *mantissa = self.stored_mantissa().to_be_bytes();
    }

    /// What loading the stored form would give.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub const fn reloaded(self) -> Self {
        Self::from_stored(self.exponent(), self.stored_mantissa())
    }

    #[inline]
    pub const fn exponent(self) -> u8 {
        (self.0 >> FRACTION_BITS) as u8
    }

    #[inline]
    pub const fn mantissa(self) -> u32 {
        (self.0 >> 8) as u32
    }

    #[inline]
    pub const fn rounding(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub const fn sign_byte(self) -> u8 {
        (self.0 >> SIGN_SHIFT) as u8
    }

    /// The mantissa followed by the rounding byte.
    #[inline]
    pub(super) const fn fraction(self) -> u64 {
        self.0 & FRACTION_MASK
    }

    /// The exponent and the first three bytes of the mantissa.
    #[inline]
    pub(super) const fn leading_bytes(self) -> u32 {
        (self.0 >> 16) as u32
    }

    #[inline]
    pub const fn is_zero(self) -> bool {
        self.exponent() == 0
    }

    /// Whether the sign bit is set, as it can be in a zero.
    #[inline]
    pub const fn is_negative(self) -> bool {
        (self.0 as i64) < 0
    }

    #[inline]
    pub const fn with_exponent(self, exponent: u8) -> Self {
        Self(self.0 & !(0xff << FRACTION_BITS) | (exponent as u64) << FRACTION_BITS)
    }

    #[inline]
    pub const fn with_rounding(self, rounding: u8) -> Self {
        Self(self.0 & !0xff | rounding as u64)
    }

    #[inline]
    pub const fn with_sign_byte(self, sign_byte: u8) -> Self {
        Self(self.0 & !(0xff << SIGN_SHIFT) | (sign_byte as u64) << SIGN_SHIFT)
    }

    #[inline]
    pub(super) const fn with_sign_flipped(self) -> Self {
        Self(self.0 ^ 0xff << SIGN_SHIFT)
    }

    /// Zero as an underflow leaves it: the mantissa stays, and shows in a stored variable.
    #[inline]
    pub(super) const fn zeroed(self) -> Self {
        Self(self.fraction())
    }
}

impl std::fmt::Debug for Fac {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (exponent, mantissa) = (self.exponent(), self.mantissa());
        let (sign, rounding) = (self.sign_byte(), self.rounding());
        write!(
            formatter,
            "Fac({exponent:02x} {mantissa:08x}.{rounding:02x} {sign:02x})"
        )
    }
}

/// `MOVFM` ($BBA2): loads a stored number.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn unpack(packed: &Packed, tally: &mut impl Tally) -> Fac {
    loaded(Fac::from_packed(packed), tally)
}

/// The same for a number that has been read already.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn loaded(fac: Fac, tally: &mut impl Tally) -> Fac {
    *tally += costs::UNPACK;
    tally.leave(|left| left.after_moving(fac.exponent()));
    fac
}

/// `CONUPK` ($BA8C), with the call to it: loads the left operand for `fac`.
#[inline(always)]
pub fn load_arg(packed: &Packed, fac: Fac, tally: &mut impl Tally) -> Fac {
    let arg = Fac::from_packed(packed);
    *tally += costs::LOAD_ARG;
    tally.leave(|left| left.after_loading_arg(arg, fac));
    arg
}

/// `MOVMF` ($BBD4): rounds, and gives the stored form.
#[inline]
pub fn pack(fac: Fac, tally: &mut impl Tally) -> Result<Packed> {
    Ok(store(fac, tally)?.to_packed())
}

/// What `MOVMF` leaves in the accumulator.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn store(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::PACK;
    let stored = round(fac, tally)?.with_rounding(0);
    tally.leave(|left| left.after_moving(stored.exponent()));
    Ok(stored)
}

/// `MOVFA` ($BBFC).
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn copy_from_arg(arg: Fac, tally: &mut impl Tally) -> Fac {
    *tally += costs::COPY_FROM_ARG;
    tally.leave(|left| left.after_copying(arg));
    arg.with_rounding(0)
}

/// `MOVAF` ($BC0C): rounds, and gives what both accumulators then hold.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn copy_to_arg(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    *tally += costs::COPY_TO_ARG;
    let copy = round(fac, tally)?.with_rounding(0);
    tally.leave(|left| left.after_copying(copy));
    Ok(copy)
}

/// `ROUND` ($BC1B): shifts the top bit out of the rounding byte and adds it to the mantissa.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn round(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    tally.leave(|left| left.after_rounding(fac));
    if fac.is_zero() {
        *tally += costs::ROUND_ZERO;
        return Ok(fac);
    }
    if fac.rounding() == 0 {
        *tally += costs::ROUND_DOWN;
        return Ok(fac);
    }
    let up = fac.rounding() >> 7;
    let shifted = fac.with_rounding(fac.rounding() << 1);
    if up & u8::from(fac.mantissa() as u8 == u8::MAX) != 0 {
        std::hint::cold_path();
        *tally += costs::ROUND_UP;
        return increment(shifted, tally);
    }
    // Whether to round up is a coin toss, so the usual case has no branch on it.
    const EXTRA: u32 = costs::ROUND_UP + costs::INCREMENT - costs::ROUND_DOWN;
    *tally += costs::ROUND_DOWN + u32::from(up) * EXTRA;
    Ok(Fac(shifted.0 + (u64::from(up) << 8)))
}

/// Adds one to the last place of the mantissa.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn increment(fac: Fac, tally: &mut impl Tally) -> Result<Fac> {
    let (mantissa, wrapped) = fac.mantissa().overflowing_add(1);
    *tally += costs::INCREMENT + costs::ripple(mantissa);
    if !wrapped {
        return Ok(Fac::new(
            fac.exponent(),
            mantissa,
            fac.sign_byte(),
            fac.rounding(),
        ));
    }
    *tally += costs::INCREMENT_WRAP;
    let exponent = fac.exponent().checked_add(1).ok_or(FloatError::Overflow)?;
    Ok(Fac::new(
        exponent,
        TOP_BIT,
        fac.sign_byte(),
        fac.rounding() >> 1,
    ))
}
