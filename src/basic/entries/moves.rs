//! Moving and converting numbers, for machine code.

use super::types::check_type;
use super::{Entry, at};
use crate::basic::address::{
    ARG, INDEX, LINE_NUMBER, SEARCH_CHARACTER, SECOND_INDEX, SPARE_FLOAT_1, SPARE_FLOAT_2,
    TARGET_POINTER, VALUE_TYPE,
};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::{self, Fac, FloatError, LONG_EXPONENT, Leftovers, Packed};
use crate::basic::memory::Memory;
use crate::basic::name::Type;
use crate::basic::vm::{Routine, Vm};
use crate::basic::{costs, rom};
use crate::cpu::Flag;
use crate::model::{Address, Place};

const HIGH_WORD: u32 = 0xffff_0000;
/// The bytes of an accumulator that go on the stack: all but its sign.
const PUSHED: usize = size_of::<Packed>();

pub const ENTRIES: &[Entry] = &[
    // CONUPK, MOVFM and that from INDEX
    (at(0xba8c), |vm| {
        let packed = operand(vm);
        vm.rt
            .leaving(|fac, left| float::load_arg(&packed, fac, left));
        vm.rts(0)
    }),
    (at(0xbba2), |vm| {
        load(vm);
        vm.rts(0)
    }),
    (at(0xbba6), |vm| {
        vm.rt.load_ay(vm.rt.word(INDEX));
        load(vm);
        vm.rts(0)
    }),
    // MOV2F, MOV1F, MOVVF, MOVMF, and that with no rounding
    (at(0xbbc7), |vm| store(vm, SPARE_FLOAT_2)),
    (at(0xbbca), |vm| store(vm, SPARE_FLOAT_1)),
    (at(0xbbcc), |vm| store(vm, u16::from(vm.rt.cpu_ref().x))),
    (at(0xbbd0), store_in_target),
    (at(0xbbd4), |vm| store(vm, vm.rt.host.xy())),
    (at(0xbbd7), |vm| {
        unrounded(vm, |vm| store(vm, vm.rt.host.xy()))
    }),
    // MOVFA, that with the sign in A or as it is, MOVAF, MOVEF and ROUND
    (at(0xbbfc), |vm| copy_from_arg(vm, arg(vm).sign_byte())),
    (at(0xbbfe), |vm| copy_from_arg(vm, vm.rt.cpu_ref().a)),
    (at(0xbc00), |vm| copy_from_arg(vm, vm.rt.fac.sign_byte())),
    (at(0xbc0c), |vm| compute(vm, float::copy_to_arg)),
    (at(0xbc0f), |vm| {
        unrounded(vm, |vm| compute(vm, float::copy_to_arg))
    }),
    (at(0xbc1b), |vm| compute(vm, float::round)),
    // PUSHF: with the sign and the precedence of operator Y, with A, and with neither.
    (at(0xae33), |vm| {
        vm.rt.cpu().x = vm
            .rt
            .board()
            .seen_byte(rom::OPERATOR_TABLE + u16::from(vm.rt.cpu_ref().y));
        push_with_sign(vm, vm.rt.fac.sign_byte())
    }),
    (at(0xae38), |vm| push_with_sign(vm, vm.rt.cpu_ref().a)),
    (at(0xae43), push),
    // SIGN, that of a number that is not zero, and that of A
    (at(0xbc2b), |vm| {
        vm.rt.leaving(float::sign);
        vm.rts(0)
    }),
    (at(0xbc2f), |vm| sign_of(vm, vm.rt.fac.sign_byte())),
    (at(0xbc31), |vm| sign_of(vm, vm.rt.cpu_ref().a)),
    // FCOMP, and that with the address's low byte in place
    (at(0xbc5b), |vm| compare(vm, vm.rt.cpu_ref().a)),
    (at(0xbc5d), |vm| compare(vm, vm.rt.byte(SECOND_INDEX))),
    // FLOAT, FLOATS, FLOATC and FLOATB
    (at(0xbc3c), |vm| {
        let value = vm.rt.cpu().a.cast_signed();
        compute(vm, |_, left| Ok(float::from_i8(value, left)))
    }),
    (at(0xbc44), |vm| {
        float_bits(vm, HIGH_WORD, vm.rt.fac.mantissa().cast_signed() < 0)
    }),
    (at(0xbc49), |vm| {
        float_bits(vm, HIGH_WORD, !vm.rt.flag(Flag::Carry))
    }),
    (FLOAT_MANTISSA, |vm| {
        float_bits(vm, u32::MAX, !vm.rt.flag(Flag::Carry))
    }),
    // GIVAYF, that with VALTYP left alone, and SNGFLT
    (rom::WORD_TO_FAC, float_registers),
    (at(0xb395), |vm| {
        let value_type = vm.rt.byte(VALUE_TYPE);
        float_registers(vm).map(|()| vm.rt.set_byte(VALUE_TYPE, value_type))
    }),
    (at(0xb3a2), |vm| float_byte(vm, vm.rt.cpu_ref().y, 0)),
    // QINT, and INT's way back to a float, with the sign in A
    (at(0xbc9b), |vm| {
        compute(vm, |fac, left| Ok(float::truncate(fac, left)))
    }),
    (at(0xbcdb), |vm| {
        let (fac, negative) = (vm.rt.fac, vm.rt.cpu().a.cast_signed() < 0);
        vm.rt.set_byte(SEARCH_CHARACTER, fac.mantissa() as u8);
        vm.rt.charge(costs::SMALL_ROUTINE);
        compute(vm, |_, left| {
            Ok(float::normalise_signed(
                fac.with_exponent(LONG_EXPONENT),
                negative,
                left,
            ))
        })
    }),
    // FLPINT, POSINT, that for any type, AYINT and GETADR
    (rom::FAC_TO_WORD, |vm| {
        let [high, low] = to_integer(vm)?.to_be_bytes();
        vm.rt.cpu().a = high;
        vm.rt.host.load_y(low);
        vm.rts(costs::SMALL_ROUTINE)
    }),
    (at(0xb1b8), |vm| {
        to_subscript(vm).and_then(|_| vm.rts(costs::SMALL_ROUTINE))
    }),
    (at(0xb1bf), |vm| to_integer(vm).and_then(|_| vm.rts(0))),
    (at(0xb7f7), |vm| {
        let address = to_address(vm)?;
        vm.rt.set_word(LINE_NUMBER, address);
        vm.rt.cpu().a = (address >> u8::BITS) as u8;
        vm.rt.host.load_y(address as u8);
        vm.rts(costs::TO_ADDRESS)
    }),
];

/// `FLOATB`
pub(super) const FLOAT_MANTISSA: Place = at(0xbc4f);

/// Returns with the result of `work` in the accumulator.
pub(super) fn compute(
    vm: &mut Vm,
    work: impl FnOnce(Fac, &mut Leftovers) -> std::result::Result<Fac, FloatError>,
) -> Result {
    vm.rt.fac = vm.rt.leaving(work)?;
    vm.rts(0)
}

/// Returns with `value` in the accumulator, after so many cycles of other work.
pub(super) fn then_float(vm: &mut Vm, value: i16, cycles: u32) -> Result {
    vm.rt.charge(cycles);
    compute(vm, |_, left| Ok(float::from_i16(value, left)))
}

pub(super) fn float_byte(vm: &mut Vm, value: u8, cycles: u32) -> Result {
    then_float(vm, value.into(), cycles)
}

/// The number at A and Y, which is read through `INDEX`.
pub(super) fn operand(vm: &mut Vm) -> Packed {
    // Each byte that lies in the next page takes a cycle more.
    let last = u32::from(vm.rt.cpu().a) + size_of::<Packed>() as u32 - 1;
    vm.rt.charge(last.saturating_sub(u8::MAX.into()));
    vm.rt.set_word(INDEX, vm.rt.ay());
    vm.rt.board().seen(vm.rt.ay())
}

pub(super) fn arg(vm: &Vm) -> Fac {
    Fac::from_bytes(vm.rt.board().bytes(ARG), 0)
}

pub(super) fn load(vm: &mut Vm) {
    let packed = operand(vm);
    vm.rt.fac = vm.rt.leaving(|_, left| float::unpack(&packed, left));
}

pub(super) fn store_in_target(vm: &mut Vm) -> Result {
    store(vm, vm.rt.word(TARGET_POINTER))
}

/// The stored bytes may go anywhere: to program text, to the screen or to a chip.
fn store(vm: &mut Vm, address: impl Address) -> Result {
    let address = vm.rt.at(address);
    compute(vm, |fac, left| {
        left.after_storing_at(address);
        float::store(fac, left)
    })?;
    let packed = vm.rt.fac.to_packed();
    for (offset, byte) in (0..).zip(packed) {
        vm.rt.board_mut().poke(address.wrapping_add(offset), byte);
    }
    Ok(())
}

/// Runs a `routine` that begins by rounding, with neither the effect nor the time of that.
fn unrounded(vm: &mut Vm, routine: Routine) -> Result {
    let (carry, mut rounding) = (vm.rt.flag(Flag::Carry), 0);
    vm.rt.fac = float::round(vm.rt.fac.with_rounding(0), &mut rounding)?;
    routine(vm)?;
    vm.rt.cycles -= rounding;
    vm.rt.cpu().set_flag(Flag::Carry, carry);
    Ok(())
}

fn copy_from_arg(vm: &mut Vm, sign: u8) -> Result {
    let arg = arg(vm);
    compute(vm, |_, left| {
        Ok(float::copy_from_arg(arg, left).with_sign_byte(sign))
    })
}

/// What is pushed has to outlast the return, so that goes through `INDEX`.
fn push_with_sign(vm: &mut Vm, sign: u8) -> Result {
    vm.rts(3 * costs::STACK_BYTE)?;
    vm.rt.set_word(INDEX, vm.rt.cpu_ref().pc);
    vm.rt.cpu().y = sign;
    vm.rt.host.push(sign);
    push(vm)
}

fn push(vm: &mut Vm) -> Result {
    vm.rt.fac = vm.rt.leaving(float::round)?;
    for &byte in vm.rt.fac.to_bytes()[..PUSHED].iter().rev() {
        vm.rt.host.push(byte);
        vm.rt.host.load_a(byte);
    }
    vm.rt.charge(PUSHED as u32 * costs::STACK_BYTE);
    vm.jump(vm.rt.word(INDEX))
}

fn sign_of(vm: &mut Vm, byte: u8) -> Result {
    vm.rt
        .leaving(|_, left| float::sign(Fac::new(1, 0, byte, 0), left));
    vm.rts(0)
}

fn compare(vm: &mut Vm, low: u8) -> Result {
    let address = u16::from_le_bytes([low, vm.rt.cpu().y]);
    vm.rt.set_word(SECOND_INDEX, address);
    let packed = vm.rt.board().seen(address);
    vm.rt
        .leaving(|fac, left| float::compare(fac, &packed, left));
    vm.rts(0)
}

/// The mantissa's `bits` as a number, with the exponent in X.
fn float_bits(vm: &mut Vm, bits: u32, negative: bool) -> Result {
    let exponent = vm.rt.cpu().x;
    compute(vm, |fac, left| {
        Ok(float::float_bits(
            exponent,
            fac.mantissa() & bits,
            negative,
            left,
        ))
    })
}

fn float_registers(vm: &mut Vm) -> Result {
    then_float(vm, vm.rt.ay().swap_bytes().cast_signed(), 0)
}

pub(super) fn word_of(fac: Fac, left: &mut Leftovers) -> std::result::Result<i16, FloatError> {
    float::to_i16(fac, left.family, left)
}

/// `AYINT`
pub(super) fn to_integer(vm: &mut Vm) -> Result<i16> {
    let value = vm.rt.leaving(word_of)?;
    vm.rt.fac = float::truncate(vm.rt.fac, &mut 0);
    Ok(value)
}

/// `POSINT`
pub(super) fn to_subscript(vm: &mut Vm) -> Result<u16> {
    check_type(vm, Type::Number)?;
    ensure(!vm.rt.fac.is_negative(), Error::IllegalQuantity)?;
    to_integer(vm).map(i16::cast_unsigned)
}

/// `CONINT`, up to its `CHRGOT`.
pub(super) fn to_byte(vm: &mut Vm) -> Result<u8> {
    vm.rt.charge(costs::TO_BYTE);
    u8::try_from(to_subscript(vm)?).map_err(|_| Error::IllegalQuantity)
}

/// `GETADR`, short of setting `LINNUM`.
pub(super) fn to_address(vm: &mut Vm) -> Result<u16> {
    vm.rt.require_address()?;
    vm.rt.cpu().set_flag(Flag::Carry, false);
    vm.rt.fac = vm.rt.leaving(float::truncate);
    Ok(vm.rt.integer())
}
