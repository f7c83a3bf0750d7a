//! The operators, for machine code. A number in memory lies at A (low) and Y (high).

use super::moves::{arg, compute, load, operand, then_float, word_of};
use super::types::require;
use super::{Entry, at};
use crate::basic::address::{
    ARG, OLD_ROUNDING, RELATION_MASK, SEARCH_CHARACTER, SIGNS_DIFFER, SUBSCRIPT_COUNT, VALUE_TYPE,
};
use crate::basic::costs;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::{self, Fac, FloatError, Leftovers, Packed};
use crate::basic::name::Type;
use crate::basic::runtime::Relation;
use crate::basic::vm::Vm;
use crate::cpu::Flag;

type Outcome = std::result::Result<Fac, FloatError>;

pub const ENTRIES: &[Entry] = &[
    // FADDH, FSUB, FSUBT, FADD, FADDT, and that past the tests for zero
    (at(0xb849), |vm| compute(vm, float::add_half)),
    (at(0xb850), |vm| with_memory(vm, float::subtract_packed)),
    (at(0xb853), |vm| with_arg(vm, arg(vm), float::subtract)),
    (at(0xb867), |vm| with_memory(vm, float::add_packed)),
    (at(0xb86a), |vm| match vm.rt.flag(Flag::Zero) {
        true => with_arg(vm, arg(vm), |arg, fac, left| {
            float::add(arg, fac.with_exponent(0), left)
        }),
        false => add(vm, arg(vm), float::add_to_nonzero),
    }),
    (at(0xb86f), |vm| add(vm, arg(vm), float::add_to_nonzero)),
    (at(0xb877), add_with_exponent),
    // FMULT, FMULTT, that past the test for zero, MUL10 and its second half
    (at(0xba28), |vm| with_memory(vm, float::multiply_packed)),
    (at(0xba2b), |vm| match vm.rt.flag(Flag::Zero) {
        true => vm.rts(costs::SMALL_ROUTINE),
        false => multiply(vm),
    }),
    (at(0xba30), multiply),
    (at(0xbae2), |vm| compute(vm, float::times_ten)),
    (at(0xbaed), |vm| {
        vm.rt.set_byte(SIGNS_DIFFER, 0);
        vm.rt.cpu().x = 0;
        add_with_exponent(vm)?;
        let exponent = vm.rt.fac.exponent().checked_add(1).ok_or(Error::Overflow)?;
        vm.rt.fac = vm.rt.fac.with_exponent(exponent);
        vm.rt.cpu().set_nz(exponent);
        Ok(())
    }),
    // DIV10, FDIV, FDIVT, and that past the test for zero
    (at(0xbafe), |vm| compute(vm, float::divide_by_ten)),
    (at(0xbb0f), |vm| with_memory(vm, float::divide_packed)),
    (at(0xbb12), |vm| {
        ensure(!vm.rt.flag(Flag::Zero), Error::DivisionByZero)?;
        divide(vm)
    }),
    (at(0xbb14), divide),
    // FDIVF: the second accumulator over a number in memory, with the sign in X.
    (at(0xbb07), |vm| {
        vm.rt.set_byte(SIGNS_DIFFER, vm.rt.cpu_ref().x);
        load(vm);
        divide(vm)
    }),
    // FINLOG
    (at(0xbd7e), |vm| {
        add_signed_byte(vm, vm.rt.cpu_ref().a.cast_signed())
    }),
    // FPWR, FPWRT and NEGOP
    (at(0xbf78), |vm| {
        load(vm);
        with_arg(vm, arg(vm), float::power)
    }),
    (at(0xbf7b), |vm| {
        if vm.rt.flag(Flag::Zero) {
            vm.rt.fac = vm.rt.fac.with_exponent(0);
        }
        with_arg(vm, arg(vm), float::power)
    }),
    (at(0xbfb4), |vm| {
        compute(vm, |fac, left| Ok(float::negate(fac, left)))
    }),
    // NOT, OR and AND
    (at(0xaed4), |vm| {
        let value = vm.rt.leaving(word_of)?;
        then_float(vm, !value, costs::SMALL_ROUTINE)
    }),
    (at(0xafe6), |vm| bitwise(vm, u8::MAX)),
    (at(0xafe9), |vm| bitwise(vm, 0)),
    // DOREL, for strings if C is set, and DOCMP, with the outcome in X
    (at(0xb016), compare),
    (at(0xb061), |vm| {
        let cpu = vm.rt.cpu();
        let is_less = cpu.flag(Flag::Negative) && cpu.flag(Flag::Carry);
        let outcome = cpu.x.wrapping_add(1) << 1 | u8::from(is_less);
        let holds = outcome & vm.rt.byte(RELATION_MASK) != 0;
        vm.rt.charge(costs::SMALL_ROUTINE);
        compute(vm, |_, left| Ok(float::from_i8(-i8::from(holds), left)))
    }),
];

/// The second accumulator, with the sign that `ARISGN` claims for it.
fn signed(vm: &Vm, arg: Fac) -> Fac {
    arg.with_sign_byte(vm.rt.byte(SIGNS_DIFFER) ^ vm.rt.fac.sign_byte())
}

fn with_memory(vm: &mut Vm, operator: fn(&Packed, Fac, &mut Leftovers) -> Outcome) -> Result {
    let packed = operand(vm);
    compute(vm, |fac, left| operator(&packed, fac, left))
}

fn with_arg(vm: &mut Vm, arg: Fac, operator: fn(Fac, Fac, &mut Leftovers) -> Outcome) -> Result {
    compute(vm, |fac, left| operator(arg, fac, left))
}

/// `ARISGN` alone says whether to subtract, and the greater exponent gives the sign.
fn add(vm: &mut Vm, arg: Fac, operator: fn(Fac, Fac, &mut Leftovers) -> Outcome) -> Result {
    if arg.exponent() > vm.rt.fac.exponent() {
        vm.rt.fac = vm
            .rt
            .fac
            .with_sign_byte(vm.rt.byte(SIGNS_DIFFER) ^ arg.sign_byte());
    }
    with_arg(vm, signed(vm, arg), operator)
}

/// With A for the second accumulator's exponent.
fn add_with_exponent(vm: &mut Vm) -> Result {
    let arg = arg(vm).with_exponent(vm.rt.cpu().a);
    vm.rt.host.load_y(arg.exponent());
    if arg.is_zero() {
        return vm.rts(costs::SMALL_ROUTINE);
    }
    if arg.exponent() <= vm.rt.fac.exponent() {
        vm.rt.fac = vm.rt.fac.with_rounding(vm.rt.byte(OLD_ROUNDING));
    }
    add(vm, arg, float::add_nonzero)
}

pub(super) fn add_signed_byte(vm: &mut Vm, byte: i8) -> Result {
    compute(vm, |fac, left| float::add_signed_byte(fac, byte, left))
}

fn multiply(vm: &mut Vm) -> Result {
    with_arg(vm, signed(vm, arg(vm)), float::multiply_nonzero)
}

fn divide(vm: &mut Vm) -> Result {
    with_arg(vm, signed(vm, arg(vm)), float::divide)
}

/// AND, or with all bits of `inversion` set OR: the AND of the complements.
fn bitwise(vm: &mut Vm, inversion: u8) -> Result {
    let (arg, mask) = (arg(vm), i16::from(inversion.cast_signed()));
    let right = vm.rt.leaving(word_of)? ^ mask;
    let left = vm
        .rt
        .leaving(|_, left| word_of(float::copy_from_arg(arg, left), left))?
        ^ mask;
    vm.rt.set_byte(SUBSCRIPT_COUNT, inversion);
    vm.rt.set_bytes(SEARCH_CHARACTER, right.to_be_bytes());
    then_float(vm, left & right ^ mask, costs::MANTISSA)
}

fn compare(vm: &mut Vm) -> Result {
    let wanted = if vm.rt.flag(Flag::Carry) {
        Type::String
    } else {
        Type::Number
    };
    require(vm, wanted)?;
    let (left, relation) = (arg(vm), Relation::from_mask(vm.rt.byte(RELATION_MASK)));
    vm.rt.charge(costs::MANTISSA);
    match wanted {
        Type::String => vm.rt.compare_strings(left, relation),
        Type::Number => {
            vm.rt.set_byte(ARG + 1, left.to_packed()[1]);
            vm.rt.compare(left, relation);
        }
    }
    vm.rt.set_byte(VALUE_TYPE, Type::Number.flag());
    // Once more, for its leftovers alone.
    let (truth, cycles) = (-i8::from(!vm.rt.fac.is_zero()), vm.rt.cycles);
    vm.rt.leaving(|_, left| float::from_i8(truth, left));
    vm.rt.cycles = cycles;
    vm.rts(0)
}
