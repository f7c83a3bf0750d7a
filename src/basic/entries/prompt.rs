//! Reading a line, and storing it in the program or running it.

use super::reading::LINE_NUMBER_TEXT;
use super::{Entry, at};
use crate::basic::address::{
    CHANNEL, CURRENT_LINE, INDEX, INPUT_BUFFER, LINE_NUMBER, LINE_SIZE, NEW_LINE_HEADER,
    PROGRAM_START, TEXT_POINTER, input_buffer_len,
};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::{Memory, page};
use crate::basic::runtime::DIRECT_MODE;
use crate::basic::vm::Vm;
use crate::basic::{costs, lines, rom};
use crate::cpu::Flag;
use crate::model::Place;
use crate::petscii::control::RETURN;

/// The JSR to `CHRGET` that wedges know by its return address.
const FETCH_FIRST_CHARACTER: Place = at(0xa48a);
const NUMBERED_LINE: Place = at(0xa49c);
const AFTER_NUMBER: Place = at(0xa49f);
const AFTER_CRUNCH: Place = at(0xa4a2);
const STORE_LINE: Place = at(0xa4a4);
const READ_NEXT_CHARACTER: Place = at(0xa562);
const END_LINE: Place = at(0xaaca);

pub const ENTRIES: &[Entry] = &[
    (at(0xa486), |vm| {
        vm.rt.set_word(TEXT_POINTER, vm.rt.host.xy());
        vm.jump(FETCH_FIRST_CHARACTER)
    }),
    (at(0xa488), |vm| {
        vm.rt.set_byte(TEXT_POINTER + 1, vm.rt.cpu_ref().y);
        vm.jump(FETCH_FIRST_CHARACTER)
    }),
    (at(0xa48d), sort_line),
    (at(0xa490), sort_line_that_is_not_empty),
    (at(0xa496), |vm| vm.jsr(rom::CRUNCH, rom::RUN_DIRECT_LINE)),
    (NUMBERED_LINE, |vm| vm.jsr(LINE_NUMBER_TEXT, AFTER_NUMBER)),
    (AFTER_NUMBER, |vm| vm.jsr(rom::CRUNCH, AFTER_CRUNCH)),
    (AFTER_CRUNCH, |vm| {
        vm.rt.set_byte(LINE_SIZE, vm.rt.cpu_ref().y);
        vm.jump(STORE_LINE)
    }),
    (STORE_LINE, store_line),
    (rom::RELINK, |vm| {
        relink(vm);
        vm.rts(0)
    }),
    (rom::READ_LINE, |vm| {
        vm.rt.host.load_x(0);
        vm.jump(READ_NEXT_CHARACTER)
    }),
    (at(0xa565), take_character),
    (END_LINE, end_line),
    // FNDLIN and FNDLNC
    (at(0xa613), |vm| find_line(vm, vm.rt.word(PROGRAM_START))),
    (at(0xa617), |vm| {
        find_line(
            vm,
            u16::from_le_bytes([vm.rt.cpu_ref().a, vm.rt.cpu_ref().x]),
        )
    }),
];

/// With the line's first character in A, and the flags from `CHRGET`.
fn sort_line(vm: &mut Vm) -> Result {
    match vm.rt.cpu().a {
        0 => vm.jump(rom::PROMPT),
        _ => sort_line_that_is_not_empty(vm),
    }
}

fn sort_line_that_is_not_empty(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::TAKE_LINE);
    vm.rt.set_byte(CURRENT_LINE + 1, DIRECT_MODE);
    match vm.rt.flag(Flag::Carry) {
        true => vm.jsr(rom::CRUNCH, rom::RUN_DIRECT_LINE),
        false => vm.jump(NUMBERED_LINE),
    }
}

fn store_line(vm: &mut Vm) -> Result {
    let number = vm.rt.word(LINE_NUMBER);
    let address = vm.rt.delete_line(number);
    if vm.rt.byte(INPUT_BUFFER) != 0 {
        // So that no string stands in the way.
        vm.rt.clear_variables();
        relink(vm);
        vm.rt.set_word(NEW_LINE_HEADER + 2, number);
        let size = vm.rt.byte(LINE_SIZE).into();
        let line = vm.rt.board().view(NEW_LINE_HEADER, size).into_owned();
        vm.rt.insert_line(address, &line)?;
    }
    vm.jump(rom::PROGRAM_CHANGED)
}

/// Leaves the program's end in `INDEX`, from where UNNEW routines take it.
pub(super) fn relink(vm: &mut Vm) {
    let (end, cycles) = lines::relink(vm.rt.board_mut());
    vm.rt.charge(cycles);
    vm.rt.set_word(INDEX, end);
    if end != vm.rt.word(PROGRAM_START) {
        vm.rt.cpu().x = end as u8;
    }
    vm.rt.cpu().y = 1;
    vm.rt.host.load_a(0);
    vm.rt.cpu().set_flag(Flag::Carry, false);
}

fn take_character(vm: &mut Vm) -> Result {
    let (character, length) = (vm.rt.cpu().a, vm.rt.cpu().x);
    if character == RETURN {
        return end_line(vm);
    }
    vm.rt.charge(costs::READ_LINE_CHARACTER);
    vm.rt
        .board_mut()
        .store(INPUT_BUFFER + u16::from(length), character);
    ensure(
        length < input_buffer_len(vm.rt.family()),
        Error::StringTooLong,
    )?;
    vm.rt.host.load_x(length + 1);
    vm.jump(READ_NEXT_CHARACTER)
}

fn end_line(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::READ_LINE_END);
    let end = INPUT_BUFFER + u16::from(vm.rt.cpu().x);
    vm.rt.board_mut().store(end, 0);
    vm.rt.load_xy(INPUT_BUFFER - 1);
    match vm.rt.byte(CHANNEL) {
        0 => vm.jump(rom::NEW_LINE),
        _ => vm.rts(0),
    }
}

fn find_line(vm: &mut Vm, start: u16) -> Result {
    let wanted = vm.rt.word(LINE_NUMBER);
    let search = vm.rt.find_line(start, wanted);
    // Y is left at the last byte of the header that had to be looked at.
    let (offset, ours, theirs) = match lines::Line::at(vm.rt.board(), search.address) {
        None => (1, 0, 0),
        Some(line) if page(line.number) != page(wanted) => (3, page(wanted), page(line.number)),
        Some(line) => (2, wanted as u8, line.number as u8),
    };
    let cpu = vm.rt.cpu();
    (cpu.a, cpu.x, cpu.y) = (ours, page(search.address), offset);
    cpu.compare(ours, theirs);
    cpu.set_flag(Flag::Carry, search.found);
    vm.rts(0)
}
