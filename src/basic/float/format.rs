//! Writing a number as text.

use std::cmp::Ordering;

use super::constants::{BILLION, DECIMAL_PLACES, NINE_DIGITS_MAX, NINE_DIGITS_MIN, TIME_PLACES};
use super::fac::{EXPONENT_BIAS, LONG_EXPONENT, WORD_EXPONENT};
use super::{
    Fac, Result, Tally, add_half, compare, costs, divide_by_ten, float_bits, multiply_packed,
    times_ten, to_i32,
};

/// A number in PETSCII, which here is ASCII too. It dereferences to its bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text {
    /// The longest is `-1.23456789E+38`.
    bytes: [u8; 15],
    length: u8,
}

impl Text {
    fn push(&mut self, byte: u8) {
        self.bytes[usize::from(self.length)] = byte;
        self.length += 1;
    }
}

impl std::ops::Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }
}

/// `FOUT` ($BDDD): a space or a minus sign, then up to nine digits, as PRINT and STR$ give them.
/// It overflows only where the largest number has to be rounded up.
pub fn format(fac: Fac, tally: &mut impl Tally) -> Result<Text> {
    let mut text = Text::default();
    text.push(if fac.is_negative() { b'-' } else { b' ' });
    *tally += costs::FORMAT_SIGN + u32::from(fac.is_negative()) * costs::FORMAT_MINUS;
    push_magnitude(&mut text, fac.with_sign_byte(0), tally)?;
    Ok(text)
}

/// `LINPRT` ($BDCD), up to where it prints: the digits alone.
pub fn format_line_number(number: u16, tally: &mut impl Tally) -> Text {
    *tally += costs::FORMAT_LINE_NUMBER;
    let fac = float_bits(WORD_EXPONENT, u32::from(number) << 16, false, tally);
    let mut text = Text::default();
    push_magnitude(&mut text, fac, tally).expect("a 16-bit number cannot overflow");
    text
}

/// `FOUTIM` ($BE68) as TI$ uses it: the 24 bits of the clock as six digits, HHMMSS.
pub fn format_jiffies(jiffies: u32, tally: &mut impl Tally) -> Text {
    *tally += costs::FORMAT_JIFFIES;
    let mut text = Text::default();
    for digit in digits(jiffies & 0xff_ffff, &TIME_PLACES, tally) {
        text.push(digit);
    }
    text
}

/// `FOUTIM` ($BE68): the digits of `integer` from the place with this `index` on, where those of
/// the clock follow the decimal ones, with a point and an exponent as asked for.
pub fn format_integer(
    integer: u32,
    index: usize,
    (before_point, exponent): (i32, i32),
    tally: &mut impl Tally,
) -> Text {
    *tally += costs::FORMAT_JIFFIES;
    let digits = match index.checked_sub(DECIMAL_PLACES.len()) {
        None => digits(integer, &DECIMAL_PLACES, tally)[index..].to_vec(),
        Some(index) => digits(integer, &TIME_PLACES, tally)
            .into_iter()
            .skip(index)
            .collect(),
    };
    let mut text = Text::default();
    push_digits(&mut text, &digits, before_point, exponent, tally);
    text
}

fn push_magnitude(text: &mut Text, fac: Fac, tally: &mut impl Tally) -> Result<()> {
    if fac.is_zero() {
        *tally += costs::FORMAT_ZERO;
        text.push(b'0');
        return Ok(());
    }
    let (integer, scale) = tally.locally(|tally| nine_digits(fac, tally))?;
    // From 0.01 to 999999999 there is no exponent.
    let (before_point, exponent) = match scale + 9 {
        places @ -1..=9 => (places, 0),
        places => (1, places - 1),
    };
    *tally += costs::format_layout(before_point, exponent);
    if before_point <= 0 {
        text.push(b'.');
    }
    if before_point < 0 {
        text.push(b'0');
    }
    let digits = digits(integer, &DECIMAL_PLACES, tally);
    push_digits(text, &digits, before_point, exponent, tally);
    Ok(())
}

#[inline]
fn push_digits(
    text: &mut Text,
    digits: &[u8],
    before_point: i32,
    exponent: i32,
    tally: &mut impl Tally,
) {
    // In a variable of its own, so that no store to the bytes can change it.
    let mut length = usize::from(text.length);
    for (place, &digit) in (1..).zip(digits) {
        text.bytes[length] = digit;
        length += 1;
        if place == before_point {
            text.bytes[length] = b'.';
            length += 1;
        }
    }
    let written = &text.bytes[..length];
    let zeros = written
        .iter()
        .rev()
        .take_while(|&&byte| byte == b'0')
        .count();
    let is_whole = written[..length - zeros].last() == Some(&b'.');
    text.length = (length - zeros) as u8 - u8::from(is_whole);
    *tally +=
        zeros as u32 * costs::FORMAT_TRAILING_ZERO + u32::from(!is_whole) * costs::FORMAT_FRACTION;
    if exponent != 0 {
        let magnitude = exponent.unsigned_abs() as u8;
        let sign = if exponent < 0 { b'-' } else { b'+' };
        for byte in [b'E', sign, b'0' + magnitude / 10, b'0' + magnitude % 10] {
            text.push(byte);
        }
    }
}

/// A nine-digit integer, and the power of ten by which to multiply it. The number gets there one
/// factor of ten at a time, and the errors of those steps show in what is printed.
fn nine_digits(mut fac: Fac, tally: &mut impl Tally) -> Result<(u32, i32)> {
    let mut scale = 0;
    *tally += costs::FORMAT;
    if fac.exponent() <= EXPONENT_BIAS {
        *tally += costs::FORMAT_BELOW_ONE;
        fac = multiply_packed(&BILLION.packed, fac, tally)?;
        scale = -9;
    }
    loop {
        match compare(fac, &NINE_DIGITS_MAX.packed, tally) {
            Ordering::Equal => return Ok((to_i32(fac, tally) as u32, scale)),
            Ordering::Less => break,
            Ordering::Greater => {
                *tally += costs::FORMAT_SCALE_DOWN;
                fac = tally.locally(|tally| divide_by_ten(fac, tally))?;
                scale += 1;
            }
        }
    }
    let steps;
    (fac, steps) = scale_whole_number(fac, tally)?;
    scale -= steps;
    // A mantissa that machine code left without its top bit may multiply to nothing.
    while !fac.is_zero() {
        match compare(fac, &NINE_DIGITS_MIN.packed, tally) {
            Ordering::Greater => break,
            Ordering::Less => *tally += costs::FORMAT_SCALE_UP,
            Ordering::Equal => *tally += costs::FORMAT_SCALE_UP_AT_LIMIT,
        }
        fac = times_ten(fac, tally)?;
        scale -= 1;
    }
    *tally += costs::FORMAT_ROUND;
    let rounded = add_half(fac, tally)?;
    Ok((to_i32(rounded, tally) as u32, scale))
}

/// Takes at once all but the last of a small whole number's steps up, and gives their count.
/// They are exact, and each takes as long as that from 1 unless its sum carries.
#[inline]
fn scale_whole_number(fac: Fac, tally: &mut impl Tally) -> Result<(Fac, i32)> {
    /// A step from below this ends within nine digits, and its comparison at the exponents.
    const SMALL: u32 = 1 << 26;
    /// What a step with no carry adds to the exponent.
    const STEP_BITS: u32 = 3;
    let start = to_i32(fac, &mut 0).cast_unsigned();
    let float = |whole| float_bits(LONG_EXPONENT, whole, false, &mut 0);
    if !(1..SMALL).contains(&start) || float(start) != fac {
        return Ok((fac, 0));
    }
    let (mut whole, mut steps) = (start, 0);
    while whole < SMALL {
        whole *= 10;
        steps += 1;
    }
    let mut each = costs::FORMAT_SCALE_UP;
    compare(float(1), &NINE_DIGITS_MIN.packed, &mut each);
    times_ten(float(1), &mut each)?;
    let carries = whole.ilog2() - start.ilog2() - steps * STEP_BITS;
    *tally += steps * each + carries * costs::SUM_CARRY;
    Ok((float(whole), steps.cast_signed()))
}

/// The original counts each digit out, by subtracting and adding place values in turn.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn digits<const N: usize>(mut rest: u32, places: &[i32; N], tally: &mut impl Tally) -> [u8; N] {
    let (mut digits, mut cycles) = ([b'0'; N], 0);
    for (character, place) in digits.iter_mut().zip(places) {
        if rest == 0 {
            // As in most whole numbers, and it spares the divisions their wait for each other.
            cycles += costs::format_digit(0, *place < 0);
            continue;
        }
        let digit = (rest / place.unsigned_abs()).min(9);
        rest -= digit * place.unsigned_abs();
        cycles += costs::format_digit(digit, *place < 0);
        *character += digit as u8;
    }
    *tally += cycles;
    digits
}
