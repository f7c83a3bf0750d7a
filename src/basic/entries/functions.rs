//! The functions of numbers, and the way to any function's routine.

use super::moves::{compute, float_byte, to_address};
use super::{Entry, at};
use crate::basic::address::{FUNCTION_JUMP, RANDOM_SEED, SERIES_POINTER};
use crate::basic::error::Result;
use crate::basic::float::{self, Fac, FloatError, Leftovers, Packed, Series};
use crate::basic::memory::Memory;
use crate::basic::runtime::random_sources;
use crate::basic::tokens::token;
use crate::basic::vm::Vm;
use crate::basic::{costs, rom};
use crate::cpu::Flag;
use crate::kernal::address::CURSOR_COLUMN;

type Sum = fn(Series, Fac, &mut Leftovers) -> std::result::Result<Fac, FloatError>;

const ONE: Fac = Fac::from_packed(&float::constants::ONE.packed);

pub const ENTRIES: &[Entry] = &[
    // FINGO: twice a function's token in A or in Y.
    (at(0xafd5), |vm| {
        vm.rt.host.load_y(vm.rt.cpu_ref().a);
        dispatch(vm)
    }),
    (at(0xafd6), dispatch),
    (at(0xbc39), |vm| {
        compute(vm, |fac, left| Ok(float::sgn(fac, left)))
    }),
    (at(0xbccc), |vm| {
        compute(vm, |fac, left| Ok(float::int(fac, left)))
    }),
    (at(0xbc58), |vm| {
        compute(vm, |fac, left| Ok(float::abs(fac, left)))
    }),
    (at(0xb39e), |vm| {
        float_byte(vm, vm.rt.byte(CURSOR_COLUMN), costs::POS)
    }),
    (at(0xbf71), |vm| compute(vm, float::sqr)),
    (at(0xb9ea), |vm| compute(vm, float::log)),
    (at(0xbfed), |vm| compute(vm, float::exp)),
    (at(0xe264), |vm| compute(vm, float::cos)),
    (at(0xe26b), |vm| compute(vm, float::sin)),
    (at(0xe2b4), |vm| compute(vm, float::tan)),
    (at(0xe30e), |vm| compute(vm, float::atn)),
    // POLYX, POLY, and that with its pointer in place
    (at(0xe043), |vm| {
        sum_series(vm, vm.rt.ay(), float::odd_polynomial)
    }),
    (at(0xe059), |vm| {
        sum_series(vm, vm.rt.ay(), float::polynomial)
    }),
    (at(0xe05d), |vm| {
        sum_series(vm, vm.rt.word(SERIES_POINTER), float::polynomial)
    }),
    // RND; with the argument's sign in the flags; of zero, of a positive and of a negative number;
    // and its last step.
    (at(0xe097), |vm| random(vm, vm.rt.fac)),
    (at(0xe09a), |vm| {
        match (vm.rt.flag(Flag::Negative), vm.rt.flag(Flag::Zero)) {
            (true, _) => random(vm, vm.rt.fac.with_sign_byte(u8::MAX)),
            (false, true) => random(vm, Fac::ZERO),
            (false, false) => random(vm, ONE),
        }
    }),
    (at(0xe09e), |vm| random(vm, Fac::ZERO)),
    (at(0xe0be), |vm| random(vm, ONE)),
    (at(0xe0d3), |vm| {
        vm.rt
            .set_integer(vm.rt.fac.mantissa().swap_bytes().cast_signed());
        vm.rt.charge(2 * costs::SMALL_ROUTINE);
        with_seed(vm, float::finish_rnd)
    }),
    (at(0xe0e3), |vm| with_seed(vm, float::finish_rnd)),
    // PEEK
    (at(0xb80d), |vm| {
        let address = to_address(vm)?;
        let value = vm.rt.peeked(address);
        float_byte(vm, value, costs::PEEK)
    }),
];

/// A function that gives a string drops the check that follows.
fn dispatch(vm: &mut Vm) -> Result {
    let offset = vm.rt.cpu().y.wrapping_sub(token::SGN << 1);
    let routine = vm
        .rt
        .board()
        .seen_word(rom::FUNCTION_TABLE + u16::from(offset));
    vm.rt.set_word(FUNCTION_JUMP + 1, routine);
    vm.rt.host.load_a((routine >> u8::BITS) as u8);
    vm.rt.charge(2 * costs::SMALL_ROUTINE);
    vm.jsr(FUNCTION_JUMP, rom::REQUIRE_NUMBER)
}

fn with_seed(
    vm: &mut Vm,
    work: impl FnOnce(Fac, &mut Packed, &mut Leftovers) -> std::result::Result<Fac, FloatError>,
) -> Result {
    let mut seed = vm.rt.board().bytes(RANDOM_SEED);
    compute(vm, |fac, left| work(fac, &mut seed, left))?;
    vm.rt.set_bytes(RANDOM_SEED, seed);
    Ok(())
}

fn random(vm: &mut Vm, argument: Fac) -> Result {
    // Reading the tenths lets go of a latched time, so only RND(0) may.
    let timers = argument
        .is_zero()
        .then(|| random_sources(vm.rt.family()).map(|register| vm.rt.board_mut().load(register)));
    with_seed(vm, |_, seed, left| {
        float::rnd(
            argument,
            left.family,
            seed,
            || timers.unwrap_or_default(),
            left,
        )
    })
}

fn sum_series(vm: &mut Vm, address: u16, sum: Sum) -> Result {
    let board = vm.rt.board();
    let coefficient =
        |index| board.seen(address.wrapping_add(1 + index * size_of::<Packed>() as u16));
    // The degree is counted down before it is tested, so 0 stands for 256.
    let degree = u16::from(board.seen_byte(address).wrapping_sub(1)) + 1;
    let coefficients = &(0..=degree).map(coefficient).collect::<Vec<Packed>>();
    compute(vm, |fac, left| {
        sum(
            Series {
                address,
                coefficients,
            },
            fac,
            left,
        )
    })
}
