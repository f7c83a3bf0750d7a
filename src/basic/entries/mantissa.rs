//! The steps that the arithmetic is made of, which compilers' libraries call by themselves.

use super::moves::{arg, compute};
use super::{Entry, at};
use crate::basic::address::{FAC, FAC_FILL, FAC_ROUNDING, PRODUCT, SIGNS_DIFFER};
use crate::basic::costs;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::{self, FRACTION_BITS, Fac};
use crate::basic::memory::Memory;
use crate::basic::vm::Vm;
use crate::cpu::Flag;
use crate::model::Address;

pub const ENTRIES: &[Entry] = &[
    // FADFLT, NORMAL, and MOVFR: the product's mantissa, normalised
    (at(0xb8d2), |vm| {
        let negative = !vm.rt.flag(Flag::Carry);
        compute(vm, |fac, left| {
            Ok(float::normalise_signed(fac, negative, left))
        })
    }),
    (at(0xb8d7), normalise),
    (at(0xbb8f), |vm| {
        vm.rt.set_integer(mantissa_at(vm, PRODUCT).cast_signed());
        vm.rt.charge(2 * costs::SMALL_ROUTINE);
        normalise(vm)
    }),
    // ZEROFC, that with A for the exponent and the sign, and for the sign alone
    (at(0xb8f7), zero),
    (at(0xbce9), |vm| {
        let byte = vm.rt.cpu().a;
        vm.rt.set_integer(i32::from_be_bytes([byte; 4]));
        vm.rt.host.load_y(byte);
        vm.rts(2 * costs::SMALL_ROUTINE)
    }),
    (at(0xb8f9), |vm| {
        vm.rt.fac = vm.rt.fac.with_exponent(vm.rt.cpu().a);
        set_sign(vm)
    }),
    (at(0xb8fb), set_sign),
    // SQUEEZ and RNDSHF: the carry of a sum goes in at the top.
    (at(0xb936), |vm| match vm.rt.flag(Flag::Carry) {
        true => take_carry(vm),
        false => vm.rts(costs::SMALL_ROUTINE),
    }),
    (at(0xb938), take_carry),
    // NEGFAC, NEGFCH, INCFAC and INCRND
    (at(0xb947), |vm| {
        vm.rt.fac = vm.rt.fac.with_sign_byte(!vm.rt.fac.sign_byte());
        complement(vm)
    }),
    (at(0xb94d), complement),
    (at(0xb96f), |vm| increment(vm).and_then(|_| vm.rts(0))),
    (at(0xbc23), |vm| match increment(vm)? {
        0 => take_carry(vm),
        _ => vm.rts(costs::SMALL_ROUTINE),
    }),
    // MULSHF, SHIFTR and ROLSHF
    (at(0xb983), shift_product),
    (at(0xb999), |vm| shift_right(vm, 0)),
    (at(0xb9b0), finish_shift),
    // MLTPLY and MLTPL1: the product so far, plus A times the second accumulator, over 256.
    (at(0xba59), |vm| match vm.rt.flag(Flag::Zero) {
        true => shift_product(vm),
        false => multiply_by_byte(vm),
    }),
    (at(0xba5e), multiply_by_byte),
    // MULDIV, MLDEXP and MLDVEX. Where the result is zero, they return to their caller's caller.
    (at(0xbab7), |vm| add_exponents(vm, arg(vm).exponent())),
    (at(0xbab9), |vm| match vm.rt.flag(Flag::Zero) {
        true => add_exponents(vm, 0),
        false => add_exponents(vm, vm.rt.cpu_ref().a),
    }),
    (at(0xbad4), |vm| {
        ensure(vm.rt.fac.is_negative(), Error::Overflow)?;
        vm.rts(2 * costs::SMALL_ROUTINE).and_then(|()| zero(vm))
    }),
];

fn mantissa_at(vm: &Vm, address: impl Address) -> u32 {
    u32::from_be_bytes(vm.rt.board().bytes(address))
}

fn fraction(mantissa: u32, rounding: u8) -> u64 {
    u64::from(mantissa) << u8::BITS | u64::from(rounding)
}

fn set_fraction(vm: &mut Vm, fraction: u64) {
    vm.rt.set_integer((fraction >> u8::BITS) as i32);
    vm.rt.fac = vm.rt.fac.with_rounding(fraction as u8);
}

fn normalise(vm: &mut Vm) -> Result {
    compute(vm, |fac, left| Ok(float::normalise(fac, left)))
}

pub(super) fn zero(vm: &mut Vm) -> Result {
    vm.rt.host.load_a(0);
    vm.rt.fac = vm.rt.fac.with_exponent(0);
    set_sign(vm)
}

fn set_sign(vm: &mut Vm) -> Result {
    vm.rt.fac = vm.rt.fac.with_sign_byte(vm.rt.cpu().a);
    vm.rts(costs::SMALL_ROUTINE)
}

fn take_carry(vm: &mut Vm) -> Result {
    let fac = vm.rt.fac;
    let sum = u64::from(vm.rt.flag(Flag::Carry)) << FRACTION_BITS
        | fraction(fac.mantissa(), fac.rounding());
    vm.rt.fac = fac.with_exponent(fac.exponent().checked_add(1).ok_or(Error::Overflow)?);
    set_fraction(vm, sum >> 1);
    vm.rt.cpu().set_nz((sum >> 1) as u8);
    vm.rt.cpu().set_flag(Flag::Carry, sum & 1 != 0);
    vm.rts(costs::MANTISSA)
}

/// N and Z as an INC leaves them that has been carried through these bytes, from the lowest.
fn note_increment(vm: &mut Vm, sum: u64) {
    let last_changed = sum.to_le_bytes().into_iter().find(|&byte| byte != 0);
    vm.rt.cpu().set_nz(last_changed.unwrap_or(0));
}

fn complement(vm: &mut Vm) -> Result {
    let fac = vm.rt.fac;
    let negated = float::complement(fraction(fac.mantissa(), fac.rounding()), &mut vm.rt.cycles);
    set_fraction(vm, negated);
    vm.rt.cpu().a = !fac.rounding();
    note_increment(vm, negated);
    vm.rts(0)
}

fn increment(vm: &mut Vm) -> Result<u32> {
    let mantissa = vm.rt.fac.mantissa().wrapping_add(1);
    vm.rt.set_integer(mantissa.cast_signed());
    note_increment(vm, mantissa.into());
    vm.rt.charge(costs::SMALL_ROUTINE);
    Ok(mantissa)
}

fn shift_product(vm: &mut Vm) -> Result {
    vm.rt.cpu().x = vm.rt.at(PRODUCT) as u8 - 1;
    shift_right(vm, 1)
}

/// Lets `change` work on the mantissa that follows the address in X, which may be the accumulator's.
fn with_mantissa(vm: &mut Vm, change: impl FnOnce(&mut Vm, u32) -> u32) {
    let address = u16::from(vm.rt.cpu().x) + 1;
    vm.rt.store_fac();
    let mantissa = change(vm, mantissa_at(vm, address));
    vm.rt.set_bytes(address, mantissa.to_be_bytes());
    vm.rt.fac = Fac::from_bytes(vm.rt.board().bytes(FAC), vm.rt.byte(FAC_ROUNDING));
}

/// By `bytes`, and then by minus the sum of A and C in bits. Whole bytes go through the rounding
/// byte and bring `BITS` in, while single bits go into A and keep the top one.
fn shift_right(vm: &mut Vm, bytes: u32) -> Result {
    let count = i32::from(vm.rt.cpu().a.cast_signed()) + i32::from(vm.rt.flag(Flag::Carry));
    // A count that is not negative loses its carry on the way, which makes one bit more.
    let places = (i32::from(vm.rt.cpu().a.cast_signed() >= 0) - count)
        .max(0)
        .cast_unsigned();
    let (bytes, bits) = (bytes + places / u8::BITS, places % u8::BITS);
    with_mantissa(vm, |vm, mantissa| {
        let (fill, mut moved) = (
            vm.rt.byte(FAC_FILL),
            fraction(mantissa, vm.rt.byte(FAC_ROUNDING)),
        );
        for _ in 0..bytes {
            moved = u64::from(fill) << u32::BITS | moved >> u8::BITS;
        }
        vm.rt.set_byte(FAC_ROUNDING, moved as u8);
        shift_bits(vm, moved, FRACTION_BITS, bits)
    });
    vm.rt.cpu().y = (count - 1).max(0) as u8;
    vm.rt.cpu().set_flag(Flag::Overflow, false);
    vm.rts((1 + bytes + bits) * costs::MANTISSA - 2 * costs::SMALL_ROUTINE)
}

/// The top byte has been shifted into C. The other bytes follow, and then all until Y counts up to 0.
fn finish_shift(vm: &mut Vm) -> Result {
    const LOW_BYTES: u64 = u32::MAX as u64;
    let bits = u32::from(!vm.rt.cpu().y) + 1;
    with_mantissa(vm, |vm, mantissa| {
        let bytes = fraction(mantissa, vm.rt.cpu().a);
        let whole = (bytes & !LOW_BYTES) << 1
            | u64::from(vm.rt.flag(Flag::Carry)) << u32::BITS
            | bytes & LOW_BYTES;
        shift_bits(vm, whole, FRACTION_BITS + 1, bits)
    });
    vm.rts(bits * costs::MANTISSA)
}

/// Shifts a signed number of this `width`. Gives the mantissa, and leaves the byte below it in A.
fn shift_bits(vm: &mut Vm, number: u64, width: u32, bits: u32) -> u32 {
    let spare = u64::BITS - width;
    let shifted = (number << spare).cast_signed() >> spare >> bits.min(width);
    let cpu = vm.rt.cpu();
    (cpu.a, cpu.y) = (shifted as u8, 0);
    cpu.set_nz(if bits == 0 { cpu.a } else { 0 });
    cpu.set_flag(Flag::Carry, false);
    (shifted >> u8::BITS) as u32
}

fn multiply_by_byte(vm: &mut Vm) -> Result {
    let byte = vm.rt.cpu().a;
    let sum = u64::from(mantissa_at(vm, PRODUCT)) + u64::from(byte) * u64::from(arg(vm).mantissa());
    vm.rt
        .set_bytes(PRODUCT, ((sum >> u8::BITS) as u32).to_be_bytes());
    vm.rt.fac = vm.rt.fac.with_rounding(sum as u8);
    // The bit that has marked the byte's end is the last to go.
    vm.rt.cpu().y = 1;
    vm.rt.host.load_a(0);
    vm.rt.cpu().set_flag(Flag::Carry, true);
    vm.rts(costs::MULTIPLY_BYTE + byte.count_ones() * costs::MULTIPLY_BIT)
}

fn add_exponents(vm: &mut Vm, exponent: u8) -> Result {
    let sign = vm.rt.byte(SIGNS_DIFFER);
    let sum = vm
        .rt
        .leaving(|fac, left| float::add_exponents(exponent, fac.exponent(), sign, left))?;
    let (exponent, sign) = sum.unwrap_or_else(|| {
        vm.rt.host.rts();
        (0, 0)
    });
    vm.rt.fac = vm.rt.fac.with_exponent(exponent).with_sign_byte(sign);
    vm.rts(0)
}
