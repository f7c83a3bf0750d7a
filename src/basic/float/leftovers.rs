//! What the original's arithmetic leaves behind besides its result: in the registers, the flags and
//! the zero page. Only machine code can look at once, so BASIC's own sums are spared the work.

use std::ops::{AddAssign, SubAssign};

use super::Fac;
use super::fac::{EXPONENT_BIAS, FRACTION_BITS, FRACTION_MASK, LONG_EXPONENT};
use crate::basic::address::{ARG, CHRGET, FAC, INDEX, OLD_ROUNDING, PRODUCT, SIGNS_DIFFER};
use crate::cpu::{Cpu, Flag};
use crate::model::{Address, Family, Place};

/// What a routine keeps count of as it works: its cycles, and perhaps its leftovers.
pub trait Tally: AddAssign<u32> + SubAssign<u32> {
    fn leave(&mut self, note: impl FnOnce(&mut Leftovers));

    /// Does `work` with a tally that nothing else can see, and so stays in the host's registers.
    fn locally<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T;
}

/// The cycles alone.
impl Tally for u32 {
    #[inline(always)]
    fn leave(&mut self, _: impl FnOnce(&mut Leftovers)) {}

    #[inline(always)]
    fn locally<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut cycles = 0;
        let result = work(&mut cycles);
        *self += cycles;
        result
    }
}

pub struct Leftovers {
    pub cycles: u32,
    pub cpu: Cpu,
    pub family: Family,
    pub zero_page: [u8; CHRGET.c64() as usize],
}

impl Tally for Leftovers {
    fn leave(&mut self, note: impl FnOnce(&mut Leftovers)) {
        note(self);
    }

    fn locally<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        work(self)
    }
}

impl AddAssign<u32> for Leftovers {
    fn add_assign(&mut self, cycles: u32) {
        self.cycles += cycles;
    }
}

impl SubAssign<u32> for Leftovers {
    fn sub_assign(&mut self, cycles: u32) {
        self.cycles -= cycles;
    }
}

fn top_byte(fraction: u64) -> u8 {
    (fraction >> u32::BITS) as u8
}

/// What `QINT` shifts, with the sign above it; by how much; and whether it moves whole bytes first.
fn truncation(fac: Fac) -> (i64, u32, bool) {
    let fraction = match fac.is_negative() {
        true => (fac.fraction().wrapping_neg() | !FRACTION_MASK).cast_signed(),
        false => fac.fraction().cast_signed(),
    };
    let places = u32::from(LONG_EXPONENT.wrapping_sub(fac.exponent()).wrapping_sub(1)) + 1;
    (fraction, places, super::costs::shifts_bytes(places))
}

/// Only the moves of whole bytes reach the rounding byte.
pub(super) fn rounding_after_truncating(fac: Fac) -> u8 {
    match truncation(fac) {
        _ if fac.is_zero() => fac.rounding(),
        (fraction, places, true) => (fraction >> (places / 8 * 8).min(FRACTION_BITS)) as u8,
        (fraction, _, false) => fraction as u8,
    }
}

impl Leftovers {
    pub fn set(&mut self, address: Place, value: u8) {
        self.set_bytes(address, &[value]);
    }

    fn set_bytes(&mut self, address: Place, bytes: &[u8]) {
        self.zero_page[address.on(self.family).into()..][..bytes.len()].copy_from_slice(bytes);
    }

    fn set_mantissa(&mut self, address: Place, fraction: u64) {
        self.set_bytes(address, &((fraction >> 8) as u32).to_be_bytes());
    }

    pub(super) fn load_a(&mut self, value: u8) {
        self.cpu.a = value;
        self.cpu.set_nz(value);
    }

    pub(super) fn compare(&mut self, value: u8, limit: u8) {
        self.cpu.a = value;
        self.cpu.compare(value, limit);
    }

    pub(super) fn note_signs(&mut self, arg: Fac, fac: Fac) {
        self.set(SIGNS_DIFFER, arg.sign_byte() ^ fac.sign_byte());
    }

    pub(super) fn note_product(&mut self, fraction: u64) {
        self.set_mantissa(PRODUCT, fraction);
    }

    /// To or from memory, with the exponent last.
    pub(super) fn after_moving(&mut self, exponent: u8) {
        self.cpu.y = 0;
        self.load_a(exponent);
    }

    pub fn after_storing_at(&mut self, address: impl Address) {
        let address = address.on(self.family);
        self.set_bytes(INDEX, &address.to_le_bytes());
        self.cpu.x = address as u8;
    }

    pub(super) fn after_loading_arg(&mut self, arg: Fac, fac: Fac) {
        self.set_bytes(ARG, &arg.to_bytes());
        self.note_signs(arg, fac);
        self.after_moving(fac.exponent());
    }

    /// From one accumulator to the other, counting down in X.
    pub(super) fn after_copying(&mut self, arg: Fac) {
        self.set_bytes(ARG, &arg.to_bytes());
        (self.cpu.a, self.cpu.x) = (arg.exponent(), 0);
        self.cpu.set_nz(0);
    }

    pub(super) fn after_rounding(&mut self, fac: Fac) {
        self.load_a(fac.exponent());
        if fac.is_zero() {
            return;
        }
        let (rounds_up, rest) = (fac.rounding() >> 7 != 0, fac.rounding() << 1);
        let last_changed = fac
            .mantissa()
            .wrapping_add(1)
            .to_le_bytes()
            .into_iter()
            .find(|&byte| byte != 0);
        self.cpu
            .set_flag(Flag::Carry, rounds_up && last_changed.is_some());
        self.cpu.set_nz(if rounds_up {
            last_changed.unwrap_or(rest >> 1)
        } else {
            rest
        });
    }

    pub(super) fn after_shifting_right(&mut self, byte: u8) {
        self.cpu.set_flag(Flag::Carry, byte & 1 != 0);
        self.cpu.set_nz(byte >> 1);
    }

    pub(super) fn before_adding(&mut self, arg: Fac, fac: Fac) {
        self.set(OLD_ROUNDING, fac.rounding());
        (self.cpu.x, self.cpu.y) = (ARG.on(self.family) as u8, arg.exponent());
        self.load_a(arg.exponent());
    }

    /// X points at the smaller number, which is shifted where it lies.
    pub(super) fn after_aligning(&mut self, arg: Fac, fac: Fac, aligned: u64) {
        if arg.exponent() > fac.exponent() {
            self.set(OLD_ROUNDING, 0);
            (self.cpu.x, self.cpu.y) = (FAC.on(self.family) as u8, 0);
        } else if arg.exponent() < fac.exponent() {
            self.set_mantissa(ARG + 1, aligned);
            self.cpu.y = 0;
        }
    }

    pub(super) fn after_summing(&mut self, terms: [u64; 2], sum: u64) {
        let ([left, right], top) = (terms.map(top_byte), top_byte(sum));
        self.load_a(top);
        self.cpu.set_flag(
            Flag::Overflow,
            ((left ^ top) & (right ^ top)).cast_signed() < 0,
        );
        self.cpu.set_flag(Flag::Carry, false);
        if sum > FRACTION_MASK {
            self.cpu.set_flag(Flag::Carry, sum & 1 != 0);
            self.cpu.set_nz((sum >> 1) as u8);
        }
    }

    pub(super) fn after_times_ten(&mut self, product: Fac) {
        self.set(SIGNS_DIFFER, 0);
        self.cpu.set_nz(product.exponent());
    }

    pub(super) fn after_normalising(&mut self, exponent: u8, fraction: u64) {
        let mantissa = (fraction >> 8) as u32;
        let exponent = match mantissa {
            0 => 0,
            _ => exponent.saturating_sub(mantissa.leading_zeros() as u8),
        };
        self.cpu.x = mantissa
            .to_be_bytes()
            .into_iter()
            .find(|&byte| byte != 0)
            .unwrap_or(0);
        self.after_moving(exponent);
        self.cpu.set_flag(Flag::Carry, exponent == 0);
        self.cpu.set_flag(Flag::Overflow, exponent == EXPONENT_BIAS);
    }

    /// The sign is left in A, unless the product is zero.
    pub(super) fn after_adding_exponents(&mut self, left: u8, right: u8, sign: u8) {
        let mut vanishes = left == 0;
        if !vanishes {
            let sum = self.cpu.sum(left, right, false);
            vanishes = u16::from(left) + u16::from(right) <= EXPONENT_BIAS.into();
            if self.cpu.flag(Flag::Carry) || sum >= EXPONENT_BIAS {
                self.cpu.sum(sum, EXPONENT_BIAS, false);
            }
        }
        self.load_a(if vanishes { 0 } else { sign });
    }

    pub(super) fn after_dividing(&mut self, sign: u8, remainder: u32, quotient: u64) {
        // The last two bits get a byte of their own.
        self.set(PRODUCT + size_of::<u32>() as u16, quotient as u8 & 0b11);
        self.set(SIGNS_DIFFER, sign);
        self.set_bytes(ARG + 1, &(remainder << 1).to_be_bytes());
    }

    /// The count of terms has come down to zero.
    pub(super) fn after_series(&mut self) {
        self.cpu.set_nz(0);
    }

    /// Y counts the bytes that were looked at.
    pub(super) fn after_comparing(&mut self, fac: Fac, other: Fac) {
        let alike = ((fac.leading_bytes() ^ other.leading_bytes()).leading_zeros() / 8) as u8;
        let goes_on = !other.is_zero() && fac.is_negative() == other.is_negative();
        self.cpu.x = other.exponent();
        self.cpu.y = if goes_on { alike.max(1) } else { 1 };
        if goes_on && fac.leading_bytes() == other.leading_bytes() {
            let rounds_up = fac.rounding() >> 7 != 0;
            self.cpu.a = self
                .cpu
                .sum(other.mantissa() as u8, !(fac.mantissa() as u8), !rounds_up);
        }
    }

    pub(super) fn after_verdict(&mut self, less: bool) {
        self.load_a(if less { u8::MAX } else { 1 });
        self.cpu.set_flag(Flag::Carry, less);
    }

    /// A catches the bits that are shifted out.
    pub(super) fn after_truncating(&mut self, fac: Fac) {
        self.after_moving(0);
        if fac.is_zero() {
            return;
        }
        let (fraction, places, moves_bytes) = truncation(fac);
        let shifted = |bits: i64| (bits >> places.min(FRACTION_BITS)) as u8;
        self.cpu.x = FAC.on(self.family) as u8;
        self.cpu.a = match moves_bytes {
            true => shifted(fraction),
            false => shifted(fraction & !0xff | (fraction >> (u32::BITS + 1)) & 0xff),
        };
        if moves_bytes && places % 8 == 0 {
            self.cpu.set_nz(self.cpu.a);
        }
        self.cpu.set_flag(Flag::Carry, false);
        self.cpu.set_flag(
            Flag::Overflow,
            !moves_bytes && fac.sign_byte() & Flag::Overflow as u8 != 0,
        );
    }
}
