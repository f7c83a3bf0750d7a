//! The floating-point package, for machine code. A number in memory lies at A (low) and Y (high).

use super::Entry;
use super::strings::give;
use crate::basic::address::{ARG, SIGNS_DIFFER, SPARE_FLOAT_1, SPARE_FLOAT_2, TARGET_POINTER};
use crate::basic::error::{Error, Result};
use crate::basic::float::{self, Fac, FloatError, Packed, Series};
use crate::basic::memory::Memory;
use crate::basic::name::Type;
use crate::basic::runtime::Function;
use crate::basic::vm::Vm;
use crate::basic::{costs, rom};
use crate::cpu::Flag;

type Outcome = std::result::Result<Fac, FloatError>;

pub const ENTRIES: &[Entry] = &[
    // FADDH, FSUB, FSUBT, FADD and FADDT
    (0xb849, |vm| compute(vm, float::add_half)),
    (0xb850, |vm| with_memory(vm, float::subtract_packed)),
    (0xb853, |vm| with_arg(vm, arg(vm), float::subtract)),
    (0xb867, |vm| with_memory(vm, float::add_packed)),
    (0xb86a, add),
    // FADFLT, NORMAL and ZEROFC
    (0xb8d2, |vm| {
        let negative = !vm.rt.flag(Flag::Carry);
        compute(vm, |fac, cycles| {
            Ok(float::normalise_signed(fac, negative, cycles))
        })
    }),
    (0xb8d7, |vm| {
        compute(vm, |fac, cycles| Ok(float::normalise(fac, cycles)))
    }),
    (0xb8f7, |vm| {
        compute(vm, |fac, _| Ok(fac.with_exponent(0).with_sign_byte(0)))
    }),
    // FMULT, FMULTT, CONUPK and MUL10
    (0xba28, |vm| with_memory(vm, float::multiply_packed)),
    (0xba2b, |vm| match vm.rt.flag(Flag::Zero) {
        true => vm.rts(costs::SMALL_ROUTINE),
        false => with_arg(vm, arg_by_sign_flag(vm), float::multiply),
    }),
    (0xba8c, |vm| {
        load_arg(vm);
        vm.rt.charge(costs::LOAD_ARG);
        finish(vm)
    }),
    (0xbae2, |vm| compute(vm, float::times_ten)),
    // DIV10, FDIV and FDIVT
    (0xbafe, |vm| compute(vm, float::divide_by_ten)),
    (0xbb0f, |vm| with_memory(vm, float::divide_packed)),
    (0xbb12, |vm| match vm.rt.flag(Flag::Zero) {
        true => Err(Error::DivisionByZero),
        false => with_arg(vm, arg_by_sign_flag(vm), float::divide),
    }),
    // FDIVF: the second accumulator over a number in memory, with the sign in X.
    (0xbb07, |vm| {
        vm.rt.set_byte(SIGNS_DIFFER, vm.rt.cpu_ref().x);
        load(vm);
        with_arg(vm, arg_by_sign_flag(vm), float::divide)
    }),
    // MOVFM, MOV2F, MOV1F, MOVVF and MOVMF
    (0xbba2, |vm| {
        load(vm);
        finish(vm)
    }),
    (0xbbc7, |vm| store(vm, SPARE_FLOAT_2)),
    (0xbbca, |vm| store(vm, SPARE_FLOAT_1)),
    (0xbbd0, |vm| store(vm, vm.rt.word(TARGET_POINTER))),
    (0xbbd4, |vm| store(vm, vm.rt.host.xy())),
    (0xbbd7, |vm| {
        vm.rt.fac = vm.rt.fac.with_rounding(0);
        store(vm, vm.rt.host.xy())
    }),
    // MOVFA, MOVAF, MOVEF and ROUND
    (0xbbfc, copy_from_arg),
    (0xbbfe, |vm| {
        let sign = vm.rt.cpu().a;
        copy_from_arg(vm).map(|()| vm.rt.fac = vm.rt.fac.with_sign_byte(sign))
    }),
    (0xbc0c, copy_to_arg),
    (0xbc0f, |vm| {
        vm.rt.fac = vm.rt.fac.with_rounding(0);
        copy_to_arg(vm)
    }),
    (0xbc1b, |vm| compute(vm, float::round)),
    // SIGN and FCOMP
    (0xbc2b, |vm| {
        let sign = float::sign(vm.rt.fac, &mut vm.rt.cycles);
        vm.rt.host.load_a(sign as u8);
        vm.rts(0)
    }),
    (0xbc5b, |vm| {
        let ordering = float::compare(vm.rt.fac, &operand(vm), &mut vm.rt.cycles);
        vm.rt.host.load_a(ordering as u8);
        vm.rts(0)
    }),
    // FLOAT, FLOATS, FLOATC and FLOATB
    (0xbc3c, |vm| {
        let value = vm.rt.cpu().a.cast_signed();
        compute(vm, |_, cycles| Ok(float::from_i8(value, cycles)))
    }),
    (0xbc44, |vm| {
        float_bits(vm, HIGH_WORD, vm.rt.fac.mantissa().cast_signed() < 0)
    }),
    (0xbc49, |vm| {
        float_bits(vm, HIGH_WORD, !vm.rt.flag(Flag::Carry))
    }),
    (0xbc4f, |vm| {
        float_bits(vm, u32::MAX, !vm.rt.flag(Flag::Carry))
    }),
    (rom::WORD_TO_FAC, |vm| {
        vm.rt.load_integer(vm.rt.ay().swap_bytes().cast_signed());
        give(vm, Type::Number)
    }),
    // SNGFLT, QINT, FIN and FINLOG
    (0xb3a2, |vm| {
        vm.rt.load_byte(vm.rt.cpu_ref().y);
        give(vm, Type::Number)
    }),
    (0xbc9b, |vm| {
        let value = float::to_i32(vm.rt.fac, &mut vm.rt.cycles);
        vm.rt.set_integer(value);
        vm.rt.leave_registers_of_conversion();
        vm.rts(0)
    }),
    (0xbcf3, |vm| {
        vm.rt.fac = vm.rt.read_program(|text| text.number())?;
        finish(vm)
    }),
    (0xbd7e, |vm| {
        let byte = vm.rt.cpu().a.cast_signed();
        compute(vm, |fac, cycles| float::add_signed_byte(fac, byte, cycles))
    }),
    // FPWR, FPWRT and NEGOP
    (0xbf78, |vm| {
        load(vm);
        with_arg(vm, arg(vm), float::power)
    }),
    (0xbf7b, |vm| match vm.rt.flag(Flag::Zero) {
        true => apply(vm, Function::Exp),
        false => with_arg(vm, arg(vm), float::power),
    }),
    (0xbfb4, |vm| {
        compute(vm, |fac, cycles| Ok(float::negate(fac, cycles)))
    }),
    // POLYX and POLY
    (0xe043, |vm| sum_series(vm, float::odd_polynomial)),
    (0xe059, |vm| sum_series(vm, float::polynomial)),
    // NOT, OR and AND
    (0xaed4, |vm| vm.rt.invert().and_then(|()| finish(vm))),
    (0xafe6, |vm| {
        vm.rt
            .bitwise(arg(vm), |left, right| left | right)
            .and_then(|()| finish(vm))
    }),
    (0xafe9, |vm| {
        vm.rt
            .bitwise(arg(vm), |left, right| left & right)
            .and_then(|()| finish(vm))
    }),
    (0xbc39, |vm| apply(vm, Function::Sgn)),
    (0xbccc, |vm| {
        vm.rt.int_with_low_byte().and_then(|()| finish(vm))
    }),
    (0xbc58, |vm| apply(vm, Function::Abs)),
    (0xb39e, |vm| {
        vm.rt
            .apply(Function::Pos)
            .and_then(|()| give(vm, Type::Number))
    }),
    (0xbf71, |vm| apply(vm, Function::Sqr)),
    (0xe097, |vm| apply(vm, Function::Rnd)),
    // RND with the argument's sign in the flags, and RND of zero and of a positive number.
    (0xe09a, |vm| {
        match (vm.rt.flag(Flag::Negative), vm.rt.flag(Flag::Zero)) {
            (true, _) => random(vm, vm.rt.fac.with_sign_byte(u8::MAX)),
            (false, true) => random(vm, Fac::ZERO),
            (false, false) => random(vm, ONE),
        }
    }),
    (0xe09e, |vm| random(vm, Fac::ZERO)),
    (0xe0be, |vm| random(vm, ONE)),
    (0xb9ea, |vm| apply(vm, Function::Log)),
    (0xbfed, |vm| apply(vm, Function::Exp)),
    (0xe264, |vm| apply(vm, Function::Cos)),
    (0xe26b, |vm| apply(vm, Function::Sin)),
    (0xe2b4, |vm| apply(vm, Function::Tan)),
    (0xe30e, |vm| apply(vm, Function::Atn)),
    // PEEK
    (0xb80d, |vm| {
        let address = vm.rt.address()?;
        vm.rt.peek(address);
        vm.rt.charge(costs::PEEK);
        give(vm, Type::Number)
    }),
];

const HIGH_WORD: u32 = 0xffff_0000;
const ONE: Fac = Fac::from_packed(&float::constants::ONE.packed);

/// Returns with the exponent in A, from which the routines on both accumulators want Z.
fn finish(vm: &mut Vm) -> Result {
    vm.rt.cpu().y = 0;
    vm.rt.host.load_a(vm.rt.fac.exponent());
    vm.rts(0)
}

fn compute(vm: &mut Vm, function: impl FnOnce(Fac, &mut u32) -> Outcome) -> Result {
    vm.rt.map(function)?;
    finish(vm)
}

fn apply(vm: &mut Vm, function: Function) -> Result {
    vm.rt.apply(function)?;
    finish(vm)
}

fn random(vm: &mut Vm, argument: Fac) -> Result {
    vm.rt.fac = argument;
    apply(vm, Function::Rnd)
}

fn operand(vm: &Vm) -> Packed {
    vm.rt.board().seen(vm.rt.ay())
}

fn arg(vm: &Vm) -> Fac {
    Fac::from_bytes(vm.rt.board().bytes(ARG), 0)
}

/// The second accumulator, with the sign that `ARISGN` claims for it.
fn arg_by_sign_flag(vm: &Vm) -> Fac {
    arg(vm).with_sign_byte(vm.rt.byte(SIGNS_DIFFER) ^ vm.rt.fac.sign_byte())
}

fn load(vm: &mut Vm) {
    vm.rt.fac = float::unpack(&operand(vm), &mut vm.rt.cycles);
}

fn load_arg(vm: &mut Vm) {
    let arg = Fac::from_packed(&operand(vm));
    vm.rt.board_mut().set_bytes(ARG, arg.to_bytes());
    vm.rt
        .set_byte(SIGNS_DIFFER, arg.sign_byte() ^ vm.rt.fac.sign_byte());
}

fn with_memory(vm: &mut Vm, operator: fn(&Packed, Fac, &mut u32) -> Outcome) -> Result {
    load_arg(vm);
    let packed = operand(vm);
    compute(vm, |fac, cycles| operator(&packed, fac, cycles))
}

fn with_arg(vm: &mut Vm, arg: Fac, operator: fn(Fac, Fac, &mut u32) -> Outcome) -> Result {
    compute(vm, |fac, cycles| operator(arg, fac, cycles))
}

/// `ARISGN` alone says whether to subtract, and the greater exponent gives the sign.
fn add(vm: &mut Vm) -> Result {
    let (arg, fac) = (arg(vm), vm.rt.fac);
    if vm.rt.flag(Flag::Zero) {
        return copy_from_arg(vm);
    }
    if arg.exponent() > fac.exponent() {
        vm.rt.fac = fac.with_sign_byte(vm.rt.byte(SIGNS_DIFFER) ^ arg.sign_byte());
    }
    with_arg(vm, arg_by_sign_flag(vm), float::add)
}

/// The stored bytes may be program text, or be on the screen.
fn store(vm: &mut Vm, address: u16) -> Result {
    let packed = float::pack(vm.rt.fac, &mut vm.rt.cycles)?;
    vm.rt.fac = Fac::from_packed(&packed).with_sign_byte(vm.rt.fac.sign_byte());
    vm.rt.board_mut().store_slice(address, &packed);
    finish(vm)
}

fn copy_from_arg(vm: &mut Vm) -> Result {
    vm.rt.fac = arg(vm);
    vm.rt.cpu().a = vm.rt.fac.exponent();
    vm.rt.host.load_x(0);
    vm.rts(costs::COPY_FROM_ARG)
}

fn copy_to_arg(vm: &mut Vm) -> Result {
    vm.rt.map(float::copy_to_arg)?;
    let fac = vm.rt.fac;
    vm.rt.board_mut().set_bytes(ARG, fac.to_bytes());
    vm.rt.cpu().a = fac.exponent();
    vm.rt.host.load_x(0);
    vm.rts(0)
}

/// The mantissa's `bits` as a number, with the exponent in X.
fn float_bits(vm: &mut Vm, bits: u32, negative: bool) -> Result {
    let exponent = vm.rt.cpu().x;
    compute(vm, |fac, cycles| {
        Ok(float::float_bits(
            exponent,
            fac.mantissa() & bits,
            negative,
            cycles,
        ))
    })
}

fn sum_series(vm: &mut Vm, sum: fn(Series, Fac, &mut u32) -> Outcome) -> Result {
    let (board, address) = (vm.rt.board(), vm.rt.ay());
    let coefficient =
        |index| board.seen(address.wrapping_add(1 + index * size_of::<Packed>() as u16));
    // The degree is counted down before it is tested, so 0 stands for 256.
    let degree = u16::from(board.seen_byte(address).wrapping_sub(1)) + 1;
    let coefficients: Vec<Packed> = (0..=degree).map(coefficient).collect();
    compute(vm, |fac, cycles| {
        sum(
            Series {
                address,
                coefficients: &coefficients,
            },
            fac,
            cycles,
        )
    })
}
