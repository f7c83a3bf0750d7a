//! The statement loop as the 6510 goes round it, the statements' routines, and SYS.

use super::reading::EXPECT_COMMA;
use super::{Entry, at, commands, list};
use crate::basic::address::{
    CHRGET, CHRGOT, CURRENT_LINE, LINE_NUMBER, LINE_POINTER, PLAIN_FLAG, PROGRAM_START,
    SYS_REGISTERS, TARGET_POINTER, TEXT_POINTER, WAIT_INVERSION,
};
use crate::basic::code::Rule;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::{Memory, page};
use crate::basic::text::is_end;
use crate::basic::tokens::token;
use crate::basic::vm::{Routine, Vm};
use crate::basic::{costs, rom};
use crate::cpu::Flag;
use crate::model::Place;

/// Where `CHRGET` returns to with a statement's first character.
const AFTER_FIRST_CHARACTER: Place = at(0xa7e7);
const STATEMENT_UNLESS_EMPTY: Place = at(0xa7ed);
const AFTER_THEN: Place = at(0xa943);
pub(super) const GO_ON_PRINTING: Place = at(0xaa9d);
/// `STRPRT`
const PRINT_STRING: Place = at(0xab21);
const WAITING: Place = at(0xb83e);
const AFTER_SYS: Place = at(0xe147);

pub const ENTRIES: &[Entry] = &[
    (rom::RESUME, |vm| vm.resume()),
    (at(0xa7b1), |vm| {
        let Some(start) = vm.rt.next_statement(vm.rt.word(TEXT_POINTER)) else {
            return Ok(());
        };
        vm.rt.set_word(TEXT_POINTER, start);
        vm.jump(rom::STATEMENT_THROUGH_VECTOR)
    }),
    (rom::STOCK_STATEMENT, |vm| match vm.is_wedged() {
        true => vm.jsr(CHRGET, AFTER_FIRST_CHARACTER),
        false => vm.interpret_then(Rule::Statement, rom::NEXT_STATEMENT),
    }),
    (AFTER_FIRST_CHARACTER, |vm| {
        vm.rt.host.jsr(STATEMENT_UNLESS_EMPTY, rom::NEXT_STATEMENT);
        statement_unless_empty(vm)
    }),
    // GONE3 and GONE2: the same as a subroutine.
    (STATEMENT_UNLESS_EMPTY, statement_unless_empty),
    (at(0xa7ef), statement),
    // What follows THEN: a line's number, or a statement.
    (at(0xa940), |vm| vm.jsr(CHRGOT, AFTER_THEN)),
    (AFTER_THEN, |vm| match vm.rt.flag(Flag::Carry) {
        true => statement_unless_empty(vm),
        false => vm.interpret(Rule::Arguments(token::GOTO)),
    }),
    // NEXT with a variable to come; with that at A and Y; and DIM after a comma.
    (at(0xad24), |vm| vm.interpret(Rule::Arguments(token::NEXT))),
    (at(0xad27), |vm| {
        vm.rt.set_word(TARGET_POINTER, vm.rt.ay());
        vm.interpret(Rule::Loops)
    }),
    (at(0xb07e), |vm| {
        vm.jsr(
            EXPECT_COMMA,
            rom::statement_routine(vm.rt.board(), token::DIM),
        )
    }),
    // WAIT with its inversion in X, and one look.
    (at(0xb83c), |vm| {
        vm.rt.set_byte(WAIT_INVERSION, vm.rt.cpu_ref().x);
        wait(vm)
    }),
    (WAITING, wait),
    // PRINT after a string in the accumulator.
    (at(0xaa9a), |vm| vm.jsr(PRINT_STRING, GO_ON_PRINTING)),
    // PRINT, with the current character yet to be read, or with no new line after nothing.
    (GO_ON_PRINTING, |vm| {
        vm.rt.read_program(|text| text.reread());
        vm.interpret(Rule::Arguments(token::PRINT))
    }),
    (at(0xaaa2), print_unless_empty),
    (at(0xaaa4), print_unless_empty),
    // GOTO, with the number in LINNUM; searching from the start, or from A and X; with the line at LOWTR.
    (at(0xa8a3), goto),
    (at(0xa8bc), |vm| goto_from(vm, vm.rt.word(PROGRAM_START))),
    (at(0xa8c0), |vm| {
        goto_from(
            vm,
            u16::from_le_bytes([vm.rt.cpu_ref().a, vm.rt.cpu_ref().x]),
        )
    }),
    (at(0xa8c5), goto_found_line),
    // ERRDIR
    (at(0xb3a6), |vm| {
        ensure(!vm.rt.in_direct_mode(), Error::IllegalDirect)?;
        vm.rt.host.load_x(vm.rt.byte(CURRENT_LINE + 1) + 1);
        vm.rts(costs::SMALL_ROUTINE)
    }),
    (rom::CALL_MACHINE_CODE, |vm| {
        vm.rt.charge(costs::SYS);
        let [a, x, y, status] = vm.rt.board().bytes(SYS_REGISTERS);
        let cpu = vm.rt.cpu();
        (cpu.a, cpu.x, cpu.y) = (a, x, y);
        cpu.set_status(status);
        vm.jsr(vm.rt.word(LINE_NUMBER), AFTER_SYS)
    }),
    (AFTER_SYS, |vm| {
        let cpu = vm.rt.cpu_ref();
        let registers = [cpu.a, cpu.x, cpu.y, cpu.pushed_status()];
        vm.rt.set_bytes(SYS_REGISTERS, registers);
        vm.rt.host.load_a(registers[3]);
        vm.rts(costs::AFTER_SYS)
    }),
];

/// The routines of the statements that the compiler knows.
pub fn compiled_statements() -> impl Iterator<Item = Entry> {
    let has_entry =
        |routine| (commands::ENTRIES.iter().chain(list::ENTRIES)).any(|entry| entry.0 == routine);
    let routines = rom::statement_routines().map(|(_, routine)| routine);
    (routines.filter(move |&routine| !has_entry(routine)))
        .map(|routine| (routine, arguments as Routine))
}

fn arguments(vm: &mut Vm) -> Result {
    let pc = vm.rt.cpu().pc;
    vm.rt.set_byte(PLAIN_FLAG, 0);
    let statement = rom::statement_routines().find(|&(_, routine)| vm.rt.at(routine) == pc);
    vm.interpret(Rule::Arguments(statement.ok_or(Error::Syntax)?.0))
}

fn print_unless_empty(vm: &mut Vm) -> Result {
    match vm.rt.read_program(|text| text.at_end()) {
        true => vm.rts(costs::SMALL_ROUTINE),
        false => vm.interpret(Rule::Arguments(token::PRINT)),
    }
}

fn statement_unless_empty(vm: &mut Vm) -> Result {
    match vm.rt.flag(Flag::Zero) {
        true => vm.rts(costs::EMPTY_STATEMENT),
        false => statement(vm),
    }
}

/// With the first character in A, which need not be the one in the text.
fn statement(vm: &mut Vm) -> Result {
    let first = match vm.rt.cpu_ref().a {
        // Whatever is no keyword begins an assignment here.
        first if is_end(first) => b'A',
        // The original counts on the carry that `CHRGET` has left.
        keyword @ token::END.. => keyword - u8::from(!vm.rt.flag(Flag::Carry)),
        first => first,
    };
    vm.interpret_from(first, Rule::Statement)
}

fn wait(vm: &mut Vm) -> Result {
    let bits = vm.wait();
    vm.rt.cpu().y = 0;
    vm.rt.host.load_a(bits);
    vm.rt.charge(costs::WAIT);
    match bits {
        0 => vm.jump(WAITING),
        _ => vm.rts(0),
    }
}

fn goto(vm: &mut Vm) -> Result {
    let ((), line_end) = vm
        .rt
        .read_text(vm.rt.word(TEXT_POINTER), |text| text.skip_line());
    vm.rt.note_search(0);
    goto_from(vm, vm.rt.search_start(vm.rt.word(LINE_NUMBER), line_end))
}

fn goto_from(vm: &mut Vm, start: u16) -> Result {
    let search = vm.rt.find_line(start, vm.rt.word(LINE_NUMBER));
    ensure(search.found, Error::UndefinedStatement)?;
    (vm.rt.cpu().x, vm.rt.cpu().y) = (page(search.address), 2);
    goto_found_line(vm)
}

fn goto_found_line(vm: &mut Vm) -> Result {
    let before = vm.rt.add_word(vm.rt.word(LINE_POINTER), u16::MAX);
    vm.rt.set_word(TEXT_POINTER, before);
    vm.rts(costs::GOTO)
}
