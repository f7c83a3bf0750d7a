//! What the original's arithmetic takes, in CPU cycles.
//!
//! A figure covers one routine's own work, without that of the routines which it is modelled as
//! calling. Where several apply to one path, they add up.

/// A table of `$length` costs, computed at compile time.
macro_rules! table {
    ($length:expr, |$index:ident| $cost:expr) => {{
        let mut table = [0; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index as usize] = $cost as u16;
            $index += 1;
        }
        table
    }};
}

pub(super) use table;

pub const CALL: u32 = 6;
pub const RETURN: u32 = 6;
/// A call that would otherwise have been branched over.
pub const OPTIONAL_CALL: u32 = 5;

// Moves and rounding.

pub const UNPACK: u32 = 70;
pub const PACK: u32 = 81;
/// Fetching the left operand from memory.
pub const LOAD_ARG: u32 = 85;
pub const COPY_FROM_ARG: u32 = 83;
pub const COPY_TO_ARG: u32 = 94;
pub const ROUND_ZERO: u32 = 12;
pub const ROUND_DOWN: u32 = 19;
pub const ROUND_UP: u32 = 12;
pub const INCREMENT: u32 = 29;
pub const INCREMENT_WRAP: u32 = 34;

/// The carries of an increment, from the mantissa that it gave.
#[inline]
pub const fn ripple(mantissa: u32) -> u32 {
    const BY_CARRIES: [u32; 4] = [0, 7, 14, 18];
    BY_CARRIES[(mantissa | 1 << 24).trailing_zeros() as usize / 8]
}

/// Taking the two's complement, from the 40 bits that it gave.
#[inline]
pub const fn complement(negated: u64) -> u32 {
    const BY_CARRIES: [u32; 5] = [54, 61, 68, 75, 79];
    BY_CARRIES[(negated | 1 << 32).trailing_zeros() as usize / 8]
}

// Shifts. Whole bytes are moved, and the remaining bits shifted one by one.

/// By the number of places shifted left. An underflow takes as long.
pub const NORMALISE: [u16; 32] = table!(32, |places| 38 + places / 8 * 39 + places % 8 * 30);
pub const NORMALISE_ZERO: u32 = 175;
pub const NORMALISE_POSITIVE: u32 = 3;
pub const NORMALISE_NEGATIVE: u32 = 16;

const SHIFT_RIGHT_BIT: u32 = 46;
const SHIFT_RIGHT_NEGATIVE_BIT: u32 = 51;

/// The test for a long shift is a signed one, so the very longest go bit by bit too.
pub const fn shifts_bytes(places: u32) -> bool {
    matches!(places, 8..136)
}

const fn shift_right(places: u32, per_bit: u32) -> u32 {
    match (shifts_bytes(places), places % 8) {
        (true, 0) => 26 + places / 8 * 43,
        (true, bits) => 22 + places / 8 * 43 + bits * per_bit,
        (false, _) => 32 + (places - 1) * per_bit,
    }
}

// Addition.

pub const ADD_TO_ZERO: u32 = 3;
pub const ADD_ZERO: u32 = 25;
pub const ADD: u32 = 14;
/// By the difference of the exponents.
pub const ALIGN: [u16; 256] = table!(256, |places| match places {
    0 => 12,
    _ => (if shifts_bytes(places) { 33 } else { 40 }) + shift_right(places, SHIFT_RIGHT_BIT),
});
/// Where it is the right operand that has to be shifted.
pub const ALIGN_FAC: u32 = 17;
pub const SUM: u32 = 60;
pub const SUM_CARRY: u32 = 31;
pub const DIFFERENCE: u32 = 66;
pub const DIFFERENCE_FROM_ARG: u32 = 1;
pub const SUBTRACT: u32 = 20;
pub const ADD_HALF: u32 = 7;
pub const ADD_SIGNED_BYTE: u32 = 34;
pub const TIMES_TEN_ZERO: u32 = 17;
pub const TIMES_TEN: u32 = 40;

// Multiplication and division.

pub const EXPONENTS: u32 = 32;
pub const EXPONENTS_CARRY: u32 = 5;
/// What is saved where the sum is exactly 0.
pub const EXPONENTS_VANISH: u32 = 1;
pub const EXPONENTS_ZERO: u32 = 28;
pub const EXPONENTS_UNDERFLOW: u32 = 38;
pub const MULTIPLY_ZERO: u32 = 11;
pub const MULTIPLY_ENTRY: u32 = 12;

/// Every one-bit of the multiplier is an addition. Of its four low bytes, those in `zeros` are
/// skipped: quickly after a byte that was not, or at the start of a `small` product.
#[inline]
pub const fn multiply_mantissas(ones: u32, zeros: usize, small: bool) -> u32 {
    const ONE_BIT: u32 = 37;
    const BYTE: u32 = 308;
    const QUICK_SKIP: u32 = 69;
    const SLOW_SKIP: u32 = 113;
    const BY_PATTERN: [u16; 32] = table!(32, |pattern| {
        // Bit 0 stands for what precedes the lowest byte.
        let pattern: u32 = pattern;
        let skipped = (pattern >> 1).count_ones();
        let slow = (pattern >> 1 & pattern).count_ones();
        86 + (5 - skipped) * BYTE + (skipped - slow) * QUICK_SKIP + slow * SLOW_SKIP
    });
    BY_PATTERN[zeros << 1 | !small as usize] as u32 + ones * ONE_BIT
}

pub const DIVIDE_ENTRY: u32 = 27;
pub const DIVIDE_BY_TEN: u32 = 24;
/// All that does not depend on the data, for 34 bits of quotient.
pub const DIVIDE: u32 = 1255;
pub const DIVIDE_ONE_BIT: u32 = 44;

/// Deciding whether the divisor fits into twice the remainder. Only where that has the same
/// length as the divisor are they compared, byte by byte.
#[inline]
pub const fn division_step(remainder: u32, divisor: u32) -> u32 {
    // With no branches, for the sake of vector code.
    let difference = remainder ^ divisor >> 1;
    STEP_SHORTER as u32
        + (remainder as i32 >= 1 << 30) as u32 * (STEP_AS_LONG - STEP_SHORTER) as u32
        - (remainder >> 31) * (STEP_SHORTER - STEP_LONGER) as u32
        + (difference >> 23 == 0) as u32 * EQUAL_BYTE as u32
        + (difference >> 15 == 0) as u32 * EQUAL_BYTE as u32
        + (difference >> 7 == 0) as u32 * EQUAL_THIRD_BYTE
}

const STEP_LONGER: u16 = 3;
const STEP_AS_LONG: u16 = 14;
const STEP_SHORTER: u16 = 7;
const EQUAL_BYTE: u16 = 8;
const EQUAL_THIRD_BYTE: u32 = 5;

/// The sum of [`division_step`]. The remainders' high words nearly always decide it, and twice as
/// many of those fit into a vector.
#[inline(never)]
pub fn division_steps(remainders: &[u32; 32], divisor: u32) -> u32 {
    let half = (divisor >> 17) as i16;
    let (mut total, mut undecided) = (0_u16, false);
    for &remainder in remainders {
        let high = (remainder as i32 >> 16) as i16;
        let cycles = STEP_SHORTER + u16::from(high >= 0x4000) * (STEP_AS_LONG - STEP_SHORTER)
            - u16::from(high < 0) * (STEP_SHORTER - STEP_LONGER)
            + u16::from(high >> 7 == half >> 7) * EQUAL_BYTE;
        total = total.wrapping_add(cycles);
        undecided |= high == half;
    }
    if undecided {
        return remainders
            .iter()
            .map(|&remainder| division_step(remainder, divisor))
            .sum();
    }
    total.into()
}

/// The same for a power of two. Its remainders are the dividend's bits, moving up one at a time.
#[inline]
pub fn halving_steps(dividend: u32) -> u32 {
    let (mut cycles, mut doubled) = (u32::BITS * u32::from(STEP_SHORTER), dividend << 1);
    while doubled != 0 {
        doubled <<= doubled.leading_zeros();
        doubled &= u32::MAX >> 1;
        cycles += u32::from(STEP_AS_LONG - STEP_SHORTER) + equal_leading_bytes(doubled);
    }
    cycles
}

/// What equal bytes add to a comparison of mantissas, given their exclusive or.
#[inline]
pub const fn equal_leading_bytes(difference: u32) -> u32 {
    const BYTE: u32 = EQUAL_BYTE as u32;
    const BY_COUNT: [u32; 4] = [0, BYTE, 2 * BYTE, 2 * BYTE + EQUAL_THIRD_BYTE];
    BY_COUNT[(difference | 1).leading_zeros() as usize / 8]
}

// Signs and comparison.

pub const SIGN_ZERO: u32 = 12;
pub const SIGN: u32 = 21;
pub const VERDICT_GREATER: u32 = 1;
pub const ABS: u32 = 11;
pub const NEGATE_ZERO: u32 = 12;
pub const NEGATE: u32 = 19;
pub const COMPARE_WITH_ZERO: u32 = 20;
pub const COMPARE_SIGNS: u32 = 46;
/// By the number of equal bytes before the first that differs.
pub const COMPARE_BYTES: [u32; 4] = [57, 69, 81, 93];
pub const COMPARE_LAST_BYTE: u32 = 109;
pub const COMPARE_SMALLER: u32 = 1;
pub const COMPARE_EQUAL: u32 = 94;

// Integers.

pub const FLOAT_BITS: u32 = 12;
pub const FROM_I8: u32 = 25;
pub const FROM_I16: u32 = 31;
pub const FROM_U8: u32 = 5;
pub const TO_I32_ZERO: u32 = 26;
/// By the number of places shifted, where 0 stands for 256.
pub const TO_I32_POSITIVE: [u16; 256] = table!(256, |places| to_i32(places, SHIFT_RIGHT_BIT));
pub const TO_I32_NEGATIVE: [u16; 256] =
    table!(256, |places| 14 + to_i32(places, SHIFT_RIGHT_NEGATIVE_BIT));
pub const TO_I16: u32 = 11;
pub const TO_I16_LIMIT: u32 = 11;
pub const INT_ALREADY: u32 = 14;
pub const INT: u32 = 40;

const fn to_i32(places: u32, per_bit: u32) -> u32 {
    let places = if places == 0 { 256 } else { places };
    (if shifts_bytes(places) { 36 } else { 55 }) + shift_right(places, per_bit)
}

// Series and functions.

pub const POLYNOMIAL: u32 = 52;
pub const POLYNOMIAL_TERM: u32 = 43;
pub const ODD_POLYNOMIAL: u32 = 34;

/// What it adds that a table of `length` coefficients runs into the next page.
#[inline]
pub const fn series_pages(address: u16, length: usize) -> u32 {
    const SIZE: usize = size_of::<super::Packed>();
    let first = address as usize % 256 + 1;
    let end = first + length * SIZE;
    let mut cycles = if first == 256 { 4 } else { 0 };
    let mut page = if first == 256 { 512 } else { 256 };
    while page < end {
        // The bytes of one coefficient that lie beyond the boundary, and the step to the next one.
        cycles += (end - page) % SIZE + (end - page >= SIZE) as usize;
        page += 256;
    }
    cycles as u32
}

pub const LOG: u32 = 88;
pub const EXP_ENTRY: u32 = 123;
pub const EXP_CARRY: u32 = 5;
pub const EXP_UNDERFLOW: u32 = 40;
pub const EXP: u32 = 195;
pub const POWER_ZEROTH: u32 = 3;
pub const POWER_OF_ZERO: u32 = 22;
pub const POWER: u32 = 143;
pub const POWER_OF_NEGATIVE: u32 = 22;
pub const POWER_EVEN: u32 = 7;
pub const SQR: u32 = 16;
pub const COS: u32 = 10;
pub const TAN: u32 = 80;
pub const FOLD_ANGLE: u32 = 73;
pub const FOLD_PAST_QUARTER: u32 = 11;
pub const FOLD_LEFT_HALF: u32 = 7;
pub const FROM_QUARTER: u32 = 24;
pub const ATN: u32 = 46;
pub const ATN_RECIPROCAL: u32 = 18;
pub const ATN_NEGATIVE: u32 = 7;
pub const RND_NEGATIVE: u32 = 62;
pub const RND_ZERO: u32 = 107;
pub const RND_POSITIVE: u32 = 94;

// Parsing. The figures for CHRGET include the call.

pub const CHRGET_SPACE: u32 = 21;
pub const CHRGET_LOW: u32 = 40;
/// From the colon up.
pub const CHRGET_HIGH: u32 = 29;
pub const PARSE: u32 = 102;
pub const PARSE_FIRST_DIGIT: u32 = 4;
pub const PARSE_FIRST_MINUS: u32 = 12;
pub const PARSE_FIRST_PLUS: u32 = 11;
pub const PARSE_FIRST_OTHER: u32 = 10;
pub const PARSE_DIGIT: u32 = 35;
pub const PARSE_DECIMAL: u32 = 4;
pub const PARSE_POINT: u32 = 18;
pub const PARSE_SECOND_POINT: u32 = 20;
pub const PARSE_END: u32 = 14;
pub const PARSE_E_DIGIT: u32 = 24;
pub const PARSE_E_MINUS_TOKEN: u32 = 33;
pub const PARSE_E_MINUS: u32 = 37;
pub const PARSE_E_PLUS_TOKEN: u32 = 36;
pub const PARSE_E_PLUS: u32 = 40;
pub const PARSE_E_OTHER: u32 = 40;
pub const PARSE_E_EACH_DIGIT: u32 = 41;
pub const PARSE_E_EXCESS_DIGIT: u32 = 24;
pub const PARSE_E_NEGATIVE: u32 = 6;
pub const PARSE_POSITIVE: u32 = 2;

/// The loop that applies a power of ten, and the way out.
pub const fn parse_scaling(scale: i8) -> u32 {
    let steps = scale.unsigned_abs() as u32 * 14;
    match scale {
        0 => 20,
        1.. => 21 + steps,
        _ => 23 + steps,
    }
}

// Formatting.

pub const FORMAT_SIGN: u32 = 2;
pub const FORMAT_MINUS: u32 = 1;
pub const FORMAT_LINE_NUMBER: u32 = 33;
pub const FORMAT_JIFFIES: u32 = 60;
pub const FORMAT: u32 = 61;
pub const FORMAT_BELOW_ONE: u32 = 11;
pub const FORMAT_ZERO: u32 = 53;
pub const FORMAT_SCALE_DOWN: u32 = 29;
pub const FORMAT_SCALE_UP: u32 = 28;
pub const FORMAT_SCALE_UP_AT_LIMIT: u32 = 27;
pub const FORMAT_ROUND: u32 = 22;
pub const FORMAT_TRAILING_ZERO: u32 = 12;
pub const FORMAT_FRACTION: u32 = 1;

/// Placing the point, and writing the exponent if there is one.
pub const fn format_layout(before_point: i32, exponent: i32) -> u32 {
    let tens = exponent.unsigned_abs() / 10 * 7;
    match (exponent, before_point) {
        (0, 1..) => 99,
        (0, 0) => 109,
        (0, _) => 118,
        (1.., _) => 134 + tens,
        _ => 142 + tens,
    }
}

/// Counting out one digit, down from the top or up from below zero.
#[inline]
pub const fn format_digit(digit: u32, downwards: bool) -> u32 {
    if downwards {
        113 + digit * 50
    } else {
        114 + (9 - digit) * 49
    }
}
