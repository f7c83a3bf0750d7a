//! Arrays, for machine code. Subscripts wait on the stack above the return address, the last on
//! top, with their number in `COUNT`.

use super::variables::name;
use super::{Entry, at};
use crate::basic::address::{
    ARRAYS_END, DIGITS_BEFORE_POINT, DIM_FLAG, FIRST_ELEMENT, INDEX, LINE_POINTER, MULTIPLICAND,
    MULTIPLIER, SUBSCRIPT_COUNT,
};
use crate::basic::code::Rule;
use crate::basic::costs;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::Fac;
use crate::basic::memory::{Memory, page};
use crate::basic::runtime::{DIMENSIONS_OFFSET, header_size, holding};
use crate::basic::vm::Vm;
use crate::cpu::Flag;

pub const ENTRIES: &[Entry] = &[
    // ISARY: the array named in VARNAM, with its subscripts next in the text.
    (at(0xb1d1), |vm| match vm.rt.byte(DIM_FLAG) {
        0 => vm.interpret(Rule::Element(name(vm))),
        _ => vm.interpret(Rule::Dimensions(name(vm))),
    }),
    // FMAPTR
    (at(0xb194), |vm| {
        let first = note_first_element(vm);
        vm.rt.load_ay(first);
        vm.rts(2 * costs::SMALL_ROUTINE)
    }),
    // GOTARY and GETDEF: the array at LOWTR.
    (at(0xb24d), |vm| {
        ensure(vm.rt.byte(DIM_FLAG) == 0, Error::RedimensionedArray)?;
        note_first_element(vm);
        let dimensions = vm
            .rt
            .byte(vm.rt.word(LINE_POINTER).wrapping_add(DIMENSIONS_OFFSET));
        ensure(
            dimensions == vm.rt.byte(SUBSCRIPT_COUNT),
            Error::BadSubscript,
        )?;
        vm.rt.charge(costs::MANTISSA);
        element(vm)
    }),
    (at(0xb2ea), element),
    (at(0xb2aa), finish_creating),
    // UMULT, by the size that ends at Y in the array at LOWTR, by A and ADDEND, and by ADDEND.
    (at(0xb34c), |vm| {
        let index = vm.rt.cpu().y;
        let size = vm
            .rt
            .word(LINE_POINTER)
            .wrapping_add(index.into())
            .wrapping_sub(1);
        vm.rt.set_byte(INDEX, index);
        vm.rt
            .set_word(MULTIPLICAND, vm.rt.board().seen_word(size).swap_bytes());
        multiply(vm)
    }),
    (at(0xb355), |vm| {
        vm.rt.set_byte(MULTIPLICAND + 1, vm.rt.cpu_ref().a);
        multiply(vm)
    }),
    (at(0xb357), multiply),
];

fn note_first_element(vm: &mut Vm) -> u16 {
    let header = header_size(vm.rt.byte(SUBSCRIPT_COUNT)) as u8;
    vm.rt.set_word(FIRST_ELEMENT, vm.rt.word(LINE_POINTER));
    vm.rt.advance_pointer(FIRST_ELEMENT, header);
    vm.rt.word(FIRST_ELEMENT)
}

/// Leaves the element's address in A and Y.
fn element(vm: &mut Vm) -> Result {
    let start = vm.rt.word(LINE_POINTER);
    let dimensions = vm.rt.byte(start.wrapping_add(DIMENSIONS_OFFSET));
    let pull = |_| holding(u16::from_le_bytes([vm.rt.host.pull(), vm.rt.host.pull()]));
    let mut earlier: Vec<Fac> = (0..dimensions).map(pull).collect();
    earlier.reverse();
    let last = earlier.pop().ok_or(Error::BadSubscript)?;
    let kept = std::mem::replace(&mut vm.rt.fac, last);
    let address = vm.rt.element_in(start, &name(vm).into(), &earlier);
    vm.rt.fac = kept;
    vm.rt.load_ay(address?);
    vm.rt.cpu().set_nz(address? as u8);
    vm.rt.cpu().set_flag(Flag::Carry, false);
    vm.rts(costs::ELEMENT_DIMENSION)
}

/// The array at `LOWTR` has its header. Its elements take X and A bytes, as `CURTOL` says too.
fn finish_creating(vm: &mut Vm) -> Result {
    let cpu = vm.rt.cpu_ref();
    let length =
        u32::from_le_bytes([cpu.x, cpu.a, 0, 0]) + (u32::from(cpu.flag(Flag::Carry)) << u8::BITS);
    let (start, first) = (vm.rt.word(LINE_POINTER), vm.rt.word(FIRST_ELEMENT));
    let end = vm.rt.grow_arrays_to(u32::from(first) + length)?;
    let cleared = vm.rt.word(MULTIPLIER);
    vm.rt.board_mut().fill(first, cleared.into(), 0);
    let size = vm.rt.word(ARRAYS_END).wrapping_sub(start);
    vm.rt.set_word(start.wrapping_add(2), size);
    vm.rt
        .charge(costs::CREATE_ARRAY + u32::from(cleared) * costs::CLEAR_BYTE);
    vm.rt.cpu().y = DIMENSIONS_OFFSET as u8 - 1;
    vm.rt.cpu().set_flag(Flag::Carry, page(end) >= page(start));
    vm.rt.host.load_a(vm.rt.byte(DIM_FLAG));
    match vm.rt.cpu().a {
        0 => element(vm),
        _ => vm.rts(0),
    }
}

/// The product is left in X and Y, with its high byte in A too.
fn multiply(vm: &mut Vm) -> Result {
    let product = vm
        .rt
        .multiply(vm.rt.word(MULTIPLIER), vm.rt.word(MULTIPLICAND))?;
    // The multiplier has been shifted out, and its bits have been counted down.
    vm.rt.set_word(MULTIPLIER, 0);
    vm.rt.set_byte(DIGITS_BEFORE_POINT, 0);
    vm.rt.load_xy(product);
    let cpu = vm.rt.cpu();
    cpu.a = cpu.y;
    cpu.set_nz(0);
    cpu.set_flag(Flag::Carry, false);
    vm.rts(0)
}
