//! The string heap, and the functions on strings, for machine code.

use super::Entry;
use super::evaluator::require;
use crate::basic::address::{
    DESCRIPTOR_POINTER, END_CHARACTER, INDEX, SEARCH_CHARACTER, STRING_POINTER, VALUE_TYPE,
};
use crate::basic::costs;
use crate::basic::error::Result;
use crate::basic::name::Type;
use crate::basic::runtime::{Descriptor, Function};
use crate::basic::vm::Vm;
use crate::cpu::Flag;
use crate::petscii::QUOTE;

pub const ENTRIES: &[Entry] = &[
    // STRINI, STRSPA, STRLIT, STRLT2, PUTNEW, GETSPA and GARBAG
    (0xb475, |vm| {
        vm.rt.set_word(DESCRIPTOR_POINTER, vm.rt.string());
        begin_string(vm)
    }),
    (0xb47d, begin_string),
    (0xb487, |vm| {
        vm.rt.literal_until(vm.rt.ay(), [QUOTE; 2])?;
        give(vm, Type::String)
    }),
    (0xb48d, |vm| {
        let stops = [SEARCH_CHARACTER, END_CHARACTER].map(|address| vm.rt.byte(address));
        vm.rt.literal_until(vm.rt.ay(), stops)?;
        give(vm, Type::String)
    }),
    (0xb4ca, |vm| {
        vm.rt
            .push_temporary(Descriptor::under_construction(vm.rt.fac))?;
        vm.rt.charge(costs::PUSH_TEMPORARY);
        give(vm, Type::String)
    }),
    (0xb4f4, |vm| {
        let string = vm.rt.allocate(vm.rt.cpu_ref().a)?;
        describe(vm, string)
    }),
    (0xb526, |vm| {
        vm.rt.collect_garbage();
        vm.rts(0)
    }),
    // MOVINS, MOVSTR and MOVDO
    (0xb67a, |vm| {
        let string = Descriptor::read(vm.rt.board(), vm.rt.word(STRING_POINTER));
        append(vm, string.start, string.length)
    }),
    (0xb688, |vm| append(vm, vm.rt.host.xy(), vm.rt.cpu_ref().a)),
    (0xb68c, |vm| {
        append(vm, vm.rt.word(INDEX), vm.rt.cpu_ref().a)
    }),
    // FRESTR, FREFAC, FRETMP and FRETMS
    (0xb6a3, |vm| {
        require(vm, Type::String).and_then(|()| release(vm, vm.rt.string()))
    }),
    (0xb6a6, |vm| release(vm, vm.rt.string())),
    (0xb6aa, |vm| release(vm, vm.rt.ay())),
    (0xb6db, |vm| {
        let was_last = vm.rt.pop_temporary(vm.rt.ay());
        vm.rt.cpu().set_flag(Flag::Zero, was_last);
        vm.rts(costs::SMALL_ROUTINE)
    }),
    // LEN1: the length in A and Y, and the characters at INDEX.
    (0xb782, |vm| {
        require(vm, Type::String)?;
        let length = vm.rt.release_string().length;
        (vm.rt.cpu().x, vm.rt.cpu().y) = (0, length);
        vm.rt.host.load_a(length);
        vm.rt.charge(costs::LEN);
        give(vm, Type::Number)
    }),
    (0xb77c, |vm| measure(vm, Function::Len)),
    (0xb78b, |vm| measure(vm, Function::Asc)),
    (0xb7ad, |vm| measure(vm, Function::Val)),
    // VAL of A characters at INDEX.
    (0xb7b5, |vm| {
        let string = Descriptor {
            length: vm.rt.cpu().a,
            start: vm.rt.word(INDEX),
        };
        vm.rt.value_of(string).and_then(|()| vm.rts(0))
    }),
    (0xb37d, |vm| {
        if require(vm, Type::String).is_ok() {
            vm.rt.release_string();
        }
        vm.rt
            .apply(Function::Fre)
            .and_then(|()| give(vm, Type::Number))
    }),
    (0xb465, |vm| make(vm, Function::Str)),
    (0xb6ec, |vm| {
        vm.rt
            .convert_to_byte()
            .and_then(|_| make(vm, Function::Chr))
    }),
];

/// Returns with a value of this type in the accumulator.
pub(super) fn give(vm: &mut Vm, value_type: Type) -> Result {
    vm.rt.set_byte(VALUE_TYPE, value_type.flag());
    vm.rts(0)
}

/// Returns with the length in A, and the address in X and Y.
fn describe(vm: &mut Vm, string: Descriptor) -> Result {
    vm.rt.load_xy(string.start);
    vm.rt.host.load_a(string.length);
    vm.rts(0)
}

fn begin_string(vm: &mut Vm) -> Result {
    let string = vm.rt.allocate(vm.rt.cpu_ref().a)?;
    vm.rt.construct(string);
    describe(vm, string)
}

fn append(vm: &mut Vm, from: u16, length: u8) -> Result {
    vm.rt.set_word(INDEX, from);
    vm.rt.append(from, length);
    vm.rt.cpu().y = 0;
    vm.rts(0)
}

fn release(vm: &mut Vm, descriptor: u16) -> Result {
    let string = vm.rt.release(descriptor);
    describe(vm, string)
}

fn measure(vm: &mut Vm, function: Function) -> Result {
    require(vm, Type::String)?;
    vm.rt.apply(function)?;
    give(vm, Type::Number)
}

/// A function that makes a string skips its caller, who would insist on a number.
fn make(vm: &mut Vm, function: Function) -> Result {
    require(vm, Type::Number)?;
    vm.rt.apply(function)?;
    vm.rt.host.rts();
    give(vm, Type::String)
}
