//! NEW, CLR, RUN, CONT, STOP and END. As statements, they do nothing unless Z says that no text
//! follows, and the next statement's turn then finds the syntax error.

use super::{Entry, at};
use crate::basic::address::{CONTINUE_LINE, CONTINUE_POINTER, CURRENT_LINE, TEXT_POINTER};
use crate::basic::code::Rule;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::page;
use crate::basic::tokens::token;
use crate::basic::vm::{Routine, Vm};
use crate::basic::{costs, rom};
use crate::cpu::Flag;
use crate::kernal::address::{CLALL, MESSAGE_MODE};
use crate::model::Place;

const RUN_FROM_LINE: Place = at(0xa897);

pub const ENTRIES: &[Entry] = &[
    (at(0xa642), |vm| if_alone(vm, new)),
    (rom::NEW, new),
    (rom::REWIND_AND_CLEAR, rewind_and_clear),
    (at(0xa65e), |vm| if_alone(vm, clear)),
    (rom::CLEAR, clear),
    (rom::CLEAR_KEEPING_FILES, |vm| {
        vm.rt.clear_variables();
        restore_and_reset_stack(vm)
    }),
    (rom::RESTORE_AND_RESET_STACK, restore_and_reset_stack),
    (rom::RESET_STACK, reset_stack),
    // STXTPT
    (at(0xa68e), |vm| {
        vm.rt.rewind();
        vm.rts(costs::REWIND)
    }),
    (at(0xa871), run),
    (at(0xa87d), |vm| vm.jsr(rom::CLEAR, RUN_FROM_LINE)),
    (RUN_FROM_LINE, |vm| {
        vm.rt.read_program(|text| text.reread());
        vm.interpret_then(Rule::Arguments(token::GOTO), rom::NEXT_STATEMENT)
    }),
    (at(0xa857), |vm| if_alone(vm, cont)),
    // STOP, END, and what they share. The STOP key's check ends here too, with C set.
    (at(0xa82f), |vm| if_alone(vm, stop)),
    (at(0xa831), |vm| {
        vm.rt.cpu().set_flag(Flag::Carry, false);
        if_alone(vm, stop)
    }),
    (at(0xa832), |vm| if_alone(vm, stop)),
    (at(0xa834), stop),
    // Their parts: noting the line, leaving, and taking the line up again.
    (at(0xa841), note_line_and_stop),
    (at(0xa84b), leave_program),
    (at(0xa868), take_up_line),
];

fn if_alone(vm: &mut Vm, command: Routine) -> Result {
    match vm.rt.flag(Flag::Zero) {
        true => command(vm),
        false => vm.rts(costs::SMALL_ROUTINE),
    }
}

fn new(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::NEW);
    vm.rt.erase_program();
    rewind_and_clear(vm)
}

fn rewind_and_clear(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::REWIND);
    vm.rt.rewind();
    clear(vm)
}

fn clear(vm: &mut Vm) -> Result {
    vm.jsr(CLALL, rom::CLEAR_KEEPING_FILES)
}

fn restore_and_reset_stack(vm: &mut Vm) -> Result {
    vm.rt.restore();
    reset_stack(vm)
}

fn reset_stack(vm: &mut Vm) -> Result {
    vm.rt.reset_stack();
    vm.rt.host.load_a(0);
    Ok(())
}

fn run(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::RUN);
    vm.rt.set_byte(MESSAGE_MODE, 0);
    match vm.rt.flag(Flag::Zero) {
        true => rewind_and_clear(vm),
        false => vm.jsr(rom::CLEAR, RUN_FROM_LINE),
    }
}

fn cont(vm: &mut Vm) -> Result {
    let pointer = vm.rt.word(CONTINUE_POINTER);
    ensure(page(pointer) != 0, Error::CannotContinue)?;
    vm.rt.cpu().x = Error::CannotContinue as u8;
    vm.rt.set_word(TEXT_POINTER, pointer);
    vm.rt.charge(costs::CONT - costs::SMALL_ROUTINE);
    take_up_line(vm)
}

fn take_up_line(vm: &mut Vm) -> Result {
    let line = vm.rt.word(CONTINUE_LINE);
    vm.rt.set_word(CURRENT_LINE, line);
    vm.rt.load_ay(line);
    vm.rt.host.load_y(page(line));
    vm.rts(costs::SMALL_ROUTINE)
}

/// With C set it says BREAK.
fn stop(vm: &mut Vm) -> Result {
    if vm.rt.in_direct_mode() {
        return vm.rts(costs::STOP).and_then(|()| leave_program(vm));
    }
    vm.rt.set_word(CONTINUE_POINTER, vm.rt.word(TEXT_POINTER));
    note_line_and_stop(vm)
}

fn note_line_and_stop(vm: &mut Vm) -> Result {
    vm.rt.set_word(CONTINUE_LINE, vm.rt.word(CURRENT_LINE));
    vm.rts(costs::STOP).and_then(|()| leave_program(vm))
}

fn leave_program(vm: &mut Vm) -> Result {
    vm.rt.load_ay(rom::BREAK_TEXT);
    match vm.rt.flag(Flag::Carry) {
        true => vm.jump(rom::END_REPORT),
        false => vm.jump(rom::READY_THROUGH_VECTOR),
    }
}
