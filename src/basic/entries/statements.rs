//! The statement loop as the 6510 goes round it, the statements' routines, and SYS.

use super::evaluator::reread;
use super::{Entry, commands, list};
use crate::basic::address::{CHRGET, LINE_NUMBER, LINE_POINTER, SYS_REGISTERS, TEXT_POINTER};
use crate::basic::code::Rule;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::Memory;
use crate::basic::text::Text;
use crate::basic::tokens::token;
use crate::basic::vm::{Routine, Vm};
use crate::basic::{costs, rom};

/// Where `CHRGET` returns to with a statement's first character.
const AFTER_FIRST_CHARACTER: u16 = 0xa7e7;
const AFTER_SYS: u16 = 0xe147;

pub const ENTRIES: &[Entry] = &[
    (rom::RESUME, |vm| vm.resume()),
    (0xa7b1, |vm| {
        let Some(start) = vm.rt.next_statement(vm.rt.word(TEXT_POINTER)) else {
            return Ok(());
        };
        vm.rt.set_word(TEXT_POINTER, start);
        vm.jump(rom::STATEMENT_THROUGH_VECTOR)
    }),
    (rom::STOCK_STATEMENT, |vm| match vm.is_chrget_stock() {
        true => vm.interpret_then(Rule::Statement, rom::NEXT_STATEMENT),
        false => vm.jsr(CHRGET, AFTER_FIRST_CHARACTER),
    }),
    (AFTER_FIRST_CHARACTER, |vm| {
        vm.rt.read_program(|text| text.step_back());
        vm.interpret_then(Rule::Statement, rom::NEXT_STATEMENT)
    }),
    // GONE3 and GONE2: the same as a subroutine.
    (0xa7ed, |vm| reread(vm, Rule::Statement)),
    (0xa7ef, |vm| reread(vm, Rule::Statement)),
    // PRINT, with the current character yet to be read, or with no new line after nothing.
    (0xaa9d, |vm| {
        vm.rt.read_program(|text| text.reread());
        vm.interpret(Rule::Arguments(token::PRINT))
    }),
    (0xaaa2, print_unless_empty),
    (0xaaa4, print_unless_empty),
    // GOTO, with the number in LINNUM, and with the line at LOWTR.
    (0xa8a3, goto),
    (0xa8c5, goto_found_line),
    // ADDON, DATAN and REMN
    (0xa8fb, |vm| {
        let end = vm.rt.word(TEXT_POINTER).wrapping_add(vm.rt.cpu().y.into());
        vm.rt.set_word(TEXT_POINTER, end);
        vm.rts(costs::DATA)
    }),
    (0xa906, |vm| measure(vm, |text| text.skip_statement())),
    (0xa909, |vm| measure(vm, |text| text.skip_line())),
    // LINGET
    (0xa96b, |vm| {
        let number = vm.rt.read_program(|text| text.line_number())?;
        vm.rt.set_word(LINE_NUMBER, number);
        vm.rt.reread_into_registers();
        vm.rts(0)
    }),
    // ERRDIR
    (0xb3a6, |vm| {
        ensure(!vm.rt.in_direct_mode(), Error::IllegalDirect)?;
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
        vm.rt.board_mut().set_bytes(SYS_REGISTERS, registers);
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
    let statement = rom::statement_routines().find(|&(_, routine)| routine == pc);
    vm.interpret(Rule::Arguments(statement.ok_or(Error::Syntax)?.0))
}

fn print_unless_empty(vm: &mut Vm) -> Result {
    match vm.rt.read_program(|text| text.at_end()) {
        true => vm.rts(costs::SMALL_ROUTINE),
        false => vm.interpret(Rule::Arguments(token::PRINT)),
    }
}

fn goto(vm: &mut Vm) -> Result {
    let number = vm.rt.word(LINE_NUMBER);
    let ((), line_end) = vm
        .rt
        .read_text(vm.rt.word(TEXT_POINTER), |text| text.skip_line());
    let start = vm.rt.search_start(number, line_end);
    ensure(
        vm.rt.find_line(start, number).found,
        Error::UndefinedStatement,
    )?;
    goto_found_line(vm)
}

fn goto_found_line(vm: &mut Vm) -> Result {
    vm.rt
        .set_word(TEXT_POINTER, vm.rt.word(LINE_POINTER).wrapping_sub(1));
    vm.rts(costs::GOTO)
}

/// Leaves in Y how far `skip` goes, and in A the character that stops it.
fn measure(vm: &mut Vm, skip: fn(&mut Text)) -> Result {
    let start = vm.rt.word(TEXT_POINTER);
    let ((), end) = vm.rt.read_text(start, skip);
    vm.rt.cpu().y = end.wrapping_sub(start) as u8;
    vm.rt.host.load_a(vm.rt.board().seen_byte(end));
    vm.rts(0)
}
