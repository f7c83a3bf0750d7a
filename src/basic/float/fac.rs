//! The accumulator and the stored form.

/// A number as stored: the exponent, then the mantissa with the sign in place of its top bit.
pub type Packed = [u8; 5];

/// The exponent of numbers from 1/2 up to 1.
pub(super) const EXPONENT_BIAS: u8 = 0x80;
/// The exponents at which the first 8, 16 and all 32 bits of the mantissa are the whole part.
pub(super) const BYTE_EXPONENT: u8 = EXPONENT_BIAS + 8;
pub const WORD_EXPONENT: u8 = EXPONENT_BIAS + 16;
pub const LONG_EXPONENT: u8 = EXPONENT_BIAS + 32;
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

    /// With `carry` added to a mantissa whose last byte has room for it.
    #[inline]
    pub(super) const fn with_last_place_raised(self, carry: u8) -> Self {
        Self(self.0 + ((carry as u64) << u8::BITS))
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
