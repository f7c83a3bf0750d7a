//! LEFT$, RIGHT$ and MID$, for machine code. Under the return address, the stack holds the second
//! argument and the address of the string's descriptor. Like all functions that give a string,
//! they return to their caller's caller.

use super::evaluator::COMMA_AND_BYTE;
use super::reading::EXPECT_CLOSING;
use super::strings::after_new_string;
use super::{Entry, at};
use crate::basic::address::{CHRGOT, DESCRIPTOR_POINTER, FUNCTION_JUMP};
use crate::basic::costs;
use crate::basic::error::{Error, Result};
use crate::basic::memory::Memory;
use crate::basic::vm::Vm;
use crate::cpu::Flag;
use crate::model::Place;

/// `PREAM`: passes the closing parenthesis, and takes the arguments off the stack.
const TAKE_ARGUMENTS: Place = at(0xb761);
const AFTER_PARENTHESIS: Place = at(0xb764);
const LEFT: Place = at(0xb703);
const RIGHT: Place = at(0xb72f);
const AFTER_POSITION: Place = at(0xb73e);
const AFTER_LENGTH: Place = at(0xb748);
const MID: Place = at(0xb74b);

pub const ENTRIES: &[Entry] = &[
    (TAKE_ARGUMENTS, |vm| {
        vm.jsr(EXPECT_CLOSING, AFTER_PARENTHESIS)
    }),
    (AFTER_PARENTHESIS, |vm| {
        vm.rts(6 * costs::STACK_BYTE)?;
        let caller = vm.rt.cpu().pc;
        vm.rt.set_byte(
            FUNCTION_JUMP + 1,
            (caller.wrapping_sub(1) >> u8::BITS) as u8,
        );
        vm.rt.host.rts();
        let [argument, low, high] = [(); 3].map(|()| vm.rt.host.pull());
        vm.rt.set_bytes(DESCRIPTOR_POINTER, [low, high]);
        (vm.rt.cpu().x, vm.rt.cpu().y) = (argument, 0);
        vm.rt.host.load_a(argument);
        vm.jump(caller)
    }),
    (at(0xb700), |vm| vm.jsr(TAKE_ARGUMENTS, LEFT)),
    // These two find their argument in A and in X.
    (LEFT, |vm| match vm.rt.cpu_ref().a < available(vm) {
        true => slice(vm, vm.rt.cpu_ref().x, 0),
        false => slice(vm, u8::MAX, 0),
    }),
    (at(0xb72c), |vm| vm.jsr(TAKE_ARGUMENTS, RIGHT)),
    (RIGHT, |vm| {
        match available(vm).checked_sub(vm.rt.cpu_ref().a) {
            Some(offset) => slice(vm, vm.rt.cpu_ref().x, offset),
            None => slice(vm, u8::MAX, 0),
        }
    }),
    // RLEFT: X characters from offset A, or all of them if C is set.
    (at(0xb706), |vm| {
        match (vm.rt.flag(Flag::Carry), vm.rt.cpu_ref().a) {
            (true, _) => slice(vm, u8::MAX, 0),
            (false, offset) => slice(vm, vm.rt.cpu_ref().x, offset),
        }
    }),
    (at(0xb737), |vm| {
        vm.rt
            .set_integer((vm.rt.fac.mantissa() | u32::from(u8::MAX)).cast_signed());
        vm.jsr(CHRGOT, AFTER_POSITION)
    }),
    (AFTER_POSITION, |vm| match vm.rt.cpu().a {
        b')' => vm.jump(AFTER_LENGTH),
        _ => vm.jsr(COMMA_AND_BYTE, AFTER_LENGTH),
    }),
    (AFTER_LENGTH, |vm| vm.jsr(TAKE_ARGUMENTS, MID)),
    (MID, |vm| {
        let offset = vm.rt.cpu().x.checked_sub(1).ok_or(Error::IllegalQuantity)?;
        vm.rt.charge(costs::MID);
        slice(vm, vm.rt.integer() as u8, offset)
    }),
];

fn available(vm: &Vm) -> u8 {
    vm.rt.board().seen_byte(vm.rt.word(DESCRIPTOR_POINTER))
}

fn slice(vm: &mut Vm, limit: u8, offset: u8) -> Result {
    vm.rt.charge(costs::SLICE);
    vm.rt
        .slice(vm.rt.word(DESCRIPTOR_POINTER), limit, |_| offset)?;
    after_new_string(vm)
}
