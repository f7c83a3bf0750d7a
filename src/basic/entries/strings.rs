//! The string heap, and the functions on strings, for machine code.

use super::mantissa::zero;
use super::moves::{float_byte, then_float, to_byte};
use super::output::format;
use super::reading::NUMBER_TEXT;
use super::types::{check_type, require};
use super::{Entry, at};
use crate::basic::address::{
    ARRAYS_END, CHRGOT, DESCRIPTOR_POINTER, END_CHARACTER, HEAP_BOTTOM, HEAP_CURSOR, INDEX,
    LAST_TEMPORARY, LITERAL_END, NEXT_TEMPORARY, SEARCH_CHARACTER, SECOND_INDEX, STRING_BUFFER,
    STRING_POINTER, TEXT_POINTER, VALUE_TYPE,
};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::{Memory, page};
use crate::basic::name::Type;
use crate::basic::runtime::{Descriptor, Function};
use crate::basic::vm::Vm;
use crate::basic::{costs, rom};
use crate::cpu::Flag;
use crate::model::Place;
use crate::petscii::QUOTE;

/// `STRLIT`
pub(super) const LITERAL: Place = at(0xb487);
/// `TIMSTR`: the text in `LOFBUF`.
pub(super) const STRING_FROM_BUFFER: Place = at(0xb46f);
/// `ST2TXT`
pub(super) const TAKE_LITERAL_END: Place = at(0xb7e2);
const VALUE_BEGUN: Place = at(0xb7da);
const VALUE_READ: Place = at(0xb7dd);

pub const ENTRIES: &[Entry] = &[
    // STRINI, STRSPA, STRLIT, STRLT2, PUTNEW and GETSPA
    (at(0xb475), |vm| {
        vm.rt.set_word(DESCRIPTOR_POINTER, vm.rt.string());
        begin_string(vm)
    }),
    (at(0xb47d), begin_string),
    (LITERAL, |vm| literal(vm, vm.rt.ay(), [QUOTE; 2])),
    (STRING_FROM_BUFFER, |vm| {
        literal(vm, STRING_BUFFER, [QUOTE; 2])
    }),
    (at(0xb48d), |vm| {
        let stops = [SEARCH_CHARACTER, END_CHARACTER].map(|address| vm.rt.byte(address));
        literal(vm, vm.rt.ay(), stops)
    }),
    // STRCP: a copy of Y characters at STRNG1.
    (at(0xb4bf), |vm| {
        let string = vm.rt.allocate(vm.rt.cpu_ref().y)?;
        vm.rt.append(
            u16::from_le_bytes([vm.rt.byte(STRING_POINTER), vm.rt.fac.rounding()]),
            string.length,
        );
        vm.rt.construct(string);
        finish_string(vm)
    }),
    (at(0xb4ca), finish_string),
    (at(0xb4f4), |vm| allocate(vm).and_then(|_| vm.rts(0))),
    // GARBAG, and that below X (low) and A
    (at(0xb526), |vm| {
        vm.rt.collect_garbage();
        vm.rts(0)
    }),
    (at(0xb52a), |vm| {
        vm.rt
            .collect_below(u16::from_le_bytes([vm.rt.cpu_ref().x, vm.rt.cpu_ref().a]));
        vm.rts(0)
    }),
    // MOVINS, MOVSTR and MOVDO
    (at(0xb67a), |vm| {
        let descriptor = u16::from_le_bytes([vm.rt.byte(STRING_POINTER), vm.rt.fac.rounding()]);
        let string = Descriptor::read(vm.rt.board(), descriptor);
        vm.rt.cpu().x = string.start as u8;
        append(vm, string.start, string.length)
    }),
    (at(0xb688), |vm| {
        append(vm, vm.rt.host.xy(), vm.rt.cpu_ref().a)
    }),
    (at(0xb68c), |vm| {
        append(vm, vm.rt.word(INDEX), vm.rt.cpu_ref().a)
    }),
    // FRESTR, FREFAC, FRETMP and FRETMS
    (at(0xb6a3), |vm| release_string(vm).and_then(|_| vm.rts(0))),
    (at(0xb6a6), |vm| {
        release(vm, vm.rt.string());
        vm.rts(0)
    }),
    (at(0xb6aa), |vm| {
        release(vm, vm.rt.ay());
        vm.rts(0)
    }),
    (at(0xb6db), |vm| {
        let descriptor = vm.rt.ay();
        note_temporary(vm, descriptor);
        vm.rt.pop_temporary(descriptor);
        vm.rts(costs::SMALL_ROUTINE)
    }),
    // LEN1, LEN and ASC
    (at(0xb782), |vm| {
        measure(vm).and_then(|_| vm.rts(costs::LEN))
    }),
    (at(0xb77c), |vm| {
        measure(vm).and_then(|string| float_byte(vm, string.length, costs::LEN))
    }),
    (at(0xb78b), |vm| {
        let string = measure(vm)?;
        ensure(string.length > 0, Error::IllegalQuantity)?;
        float_byte(vm, vm.rt.board().seen_byte(string.start), costs::ASC)
    }),
    // VAL; of nothing if Z is set; and of A characters at INDEX.
    (rom::VAL, |vm| {
        measure(vm).and_then(|_| value_unless_empty(vm))
    }),
    (at(0xb7b0), value_unless_empty),
    (at(0xb7b5), begin_value),
    (VALUE_BEGUN, |vm| vm.jsr(NUMBER_TEXT, VALUE_READ)),
    (VALUE_READ, |vm| {
        let (end, byte) = (vm.rt.word(SECOND_INDEX), vm.rt.host.pull());
        vm.rt.board_mut().store(end, byte);
        vm.rt.cpu().a = byte;
        take_literal_end(vm)
    }),
    (TAKE_LITERAL_END, take_literal_end),
    // FRE
    (at(0xb37d), |vm| {
        if require(vm, Type::String).is_ok() {
            vm.rt.release_string();
        }
        vm.rt.collect_garbage();
        let free = vm.rt.word(HEAP_BOTTOM).wrapping_sub(vm.rt.word(ARRAYS_END));
        then_float(vm, free.cast_signed(), costs::FRE)
    }),
    // STR$, that for any type, and CHR$. They skip their caller, who would insist on a number.
    (at(0xb465), |vm| {
        require(vm, Type::Number).and_then(|()| number_to_string(vm))
    }),
    (at(0xb468), number_to_string),
    (at(0xb6ec), |vm| {
        to_byte(vm)?;
        vm.rt.apply(Function::Chr)?;
        vm.rts(costs::CHRGOT_LOW + costs::PUSH_TEMPORARY)?;
        after_new_string(vm)
    }),
];

/// Returns as `PUTNEW` does, with the last byte of the descriptor in A.
pub(super) fn after_new_string(vm: &mut Vm) -> Result {
    let string = Descriptor::under_construction(vm.rt.fac);
    vm.rt.set_byte(VALUE_TYPE, Type::String.flag());
    (vm.rt.cpu().a, vm.rt.cpu().y) = (page(string.start), Type::String.flag());
    vm.rt.host.load_x(vm.rt.byte(NEXT_TEMPORARY));
    vm.rt.cpu().set_flag(Flag::Carry, false);
    vm.rts(0)
}

fn finish_string(vm: &mut Vm) -> Result {
    vm.rt
        .push_temporary(Descriptor::under_construction(vm.rt.fac))?;
    vm.rt.charge(costs::PUSH_TEMPORARY);
    after_new_string(vm)
}

fn literal(vm: &mut Vm, start: u16, stops: [u8; 2]) -> Result {
    vm.rt.literal_until(start, stops)?;
    vm.rt.charge(costs::PUSH_TEMPORARY);
    after_new_string(vm)
}

fn number_to_string(vm: &mut Vm) -> Result {
    format(vm, 0)?;
    vm.rts(costs::STR)?;
    literal(vm, STRING_BUFFER, [QUOTE; 2])
}

/// Leaves the length in A, and the address in X and Y.
fn allocate(vm: &mut Vm) -> Result<Descriptor> {
    let string = vm.rt.allocate(vm.rt.cpu_ref().a)?;
    vm.rt.load_xy(string.start);
    vm.rt.host.load_a(string.length);
    vm.rt.cpu().set_flag(Flag::Carry, true);
    Ok(string)
}

fn begin_string(vm: &mut Vm) -> Result {
    let string = allocate(vm)?;
    vm.rt.construct(string);
    vm.rts(2 * costs::SMALL_ROUTINE)
}

fn append(vm: &mut Vm, from: u16, length: u8) -> Result {
    let cursor = vm.rt.word(HEAP_CURSOR);
    vm.rt.set_word(INDEX, from);
    vm.rt.append(from, length);
    // Once more, for the flags.
    vm.rt.set_word(HEAP_CURSOR, cursor);
    vm.rt.advance_pointer(HEAP_CURSOR, length);
    vm.rt.cpu().y = 0;
    vm.rts(0)
}

/// The flags of `FRETMS`, in which Z says that `descriptor` is the last temporary.
fn note_temporary(vm: &mut Vm, descriptor: u16) {
    let ([low, high], [last_low, last_high]) = (
        descriptor.to_le_bytes(),
        vm.rt.board().bytes(LAST_TEMPORARY),
    );
    let cpu = vm.rt.cpu();
    if cpu.compare(high, last_high) == 0 && cpu.compare(low, last_low) == 0 {
        cpu.a = cpu.sum(low, !Descriptor::SIZE, true);
        vm.rt.host.load_y(0);
    }
}

/// Leaves the length in A, and the address in X and Y. The flags say nothing of the length, unless
/// the string's room has been given back.
fn release(vm: &mut Vm, descriptor: u16) -> Descriptor {
    let heap = vm.rt.word(HEAP_BOTTOM);
    note_temporary(vm, descriptor);
    let (was_temporary, string) = (vm.rt.flag(Flag::Zero), vm.rt.release(descriptor));
    let ([low, high], [heap_low, heap_high]) = (string.start.to_le_bytes(), heap.to_le_bytes());
    let cpu = vm.rt.cpu();
    if was_temporary && cpu.compare(high, heap_high) == 0 && cpu.compare(low, heap_low) == 0 {
        cpu.sum(string.length, low, false);
        cpu.set_nz(string.length);
    }
    (cpu.a, cpu.x, cpu.y) = (string.length, low, high);
    string
}

/// `FRESTR`
pub(super) fn release_string(vm: &mut Vm) -> Result<Descriptor> {
    check_type(vm, Type::String)?;
    Ok(release(vm, vm.rt.string()))
}

/// `LEN1`: the length in A and Y, and the characters at `INDEX`.
fn measure(vm: &mut Vm) -> Result<Descriptor> {
    let string = release_string(vm)?;
    vm.rt.set_byte(VALUE_TYPE, Type::Number.flag());
    vm.rt.cpu().x = 0;
    vm.rt.host.load_y(string.length);
    Ok(string)
}

fn value_unless_empty(vm: &mut Vm) -> Result {
    match vm.rt.flag(Flag::Zero) {
        true => zero(vm),
        false => begin_value(vm),
    }
}

/// The string is read as if it were the program, with a zero byte after it for the while.
fn begin_value(vm: &mut Vm) -> Result {
    let start = vm.rt.word(INDEX);
    let end = start.wrapping_add(vm.rt.cpu().a.into());
    vm.rt.set_word(LITERAL_END, vm.rt.word(TEXT_POINTER));
    vm.rt.set_word(TEXT_POINTER, start);
    vm.rt.set_word(SECOND_INDEX, end);
    vm.rt.host.push(vm.rt.board().seen_byte(end));
    vm.rt.board_mut().store(end, 0);
    vm.rt.cpu().y = 0;
    vm.rt.charge(costs::VAL_TEXT - costs::CHRGOT_LOW);
    vm.jsr(CHRGOT, VALUE_BEGUN)
}

fn take_literal_end(vm: &mut Vm) -> Result {
    let end = vm.rt.word(LITERAL_END);
    vm.rt.set_word(TEXT_POINTER, end);
    vm.rt.cpu().x = end as u8;
    vm.rt.host.load_y(page(end));
    vm.rts(costs::SMALL_ROUTINE)
}
