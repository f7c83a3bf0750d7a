//! LOAD, SAVE, VERIFY, OPEN and CLOSE once their parameters are read, and the KERNAL's errors.

use super::prompt::relink;
use super::strings::release_string;
use super::{Entry, at};
use crate::basic::address::{
    INPUT_BUFFER, MEMORY_END, PROGRAM_START, TEXT_POINTER, VARIABLES_START, VERIFY_FLAG,
};
use crate::basic::code::Rule;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::page;
use crate::basic::status::{END_OF_FILE, MISMATCH};
use crate::basic::vm::Vm;
use crate::basic::{costs, rom};
use crate::cpu::Flag;
use crate::kernal::address::{
    CLOSE, DEVICE, FILE_NUMBER, LOAD, OPEN, SAVE, SECONDARY_ADDRESS, SETNAM, STATUS,
};
use crate::model::Place;

/// In place of an error's number: RS-232 has moved the top of memory to X and Y.
const MEMORY_MOVED: u8 = 0xf0;

const CHECK_CARRY: Place = at(0xe162);
const AFTER_LOAD: Place = at(0xe178);

pub const ENTRIES: &[Entry] = &[
    (rom::KERNAL_ERROR, kernal_error),
    (at(0xe104), raise_kernal_error),
    (CHECK_CARRY, |vm| match vm.rt.flag(Flag::Carry) {
        true => kernal_error(vm),
        false => vm.rts(costs::FILE_COMMAND),
    }),
    (rom::SAVE_PROGRAM, |vm| {
        vm.rt.load_xy(vm.rt.word(VARIABLES_START));
        vm.rt.host.load_a(vm.rt.at(PROGRAM_START) as u8);
        vm.jsr(SAVE, CHECK_CARRY)
    }),
    (at(0xe15f), |vm| vm.jsr(SAVE, CHECK_CARRY)),
    (rom::LOAD_PROGRAM, |vm| {
        vm.rt.load_xy(vm.rt.word(PROGRAM_START));
        vm.rt.host.load_a(vm.rt.byte(VERIFY_FLAG));
        vm.jsr(LOAD, AFTER_LOAD)
    }),
    (at(0xe175), |vm| vm.jsr(LOAD, AFTER_LOAD)),
    (AFTER_LOAD, after_load),
    (at(0xe1a7), adopt_program),
    (at(0xe1ab), announce_program),
    (at(0xe1b5), chain_program),
    (rom::OPEN_FILE, |vm| vm.jsr(OPEN, CHECK_CARRY)),
    (rom::CLOSE_FILE, |vm| {
        vm.rt.host.load_a(vm.rt.byte(FILE_NUMBER));
        vm.jsr(CLOSE, CHECK_CARRY)
    }),
    (at(0xe1cc), |vm| vm.jsr(CLOSE, CHECK_CARRY)),
    // SLPARA, OCPARA, and the name alone.
    (at(0xe1d4), |vm| vm.interpret(Rule::LoadParameters)),
    (at(0xe219), |vm| vm.interpret(Rule::OpenParameters)),
    (at(0xe257), |vm| vm.interpret(Rule::FileName)),
    // SLPARA with the usual device in X and the name cleared; after the name; and the name's string.
    (at(0xe1db), |vm| {
        let (number, device) = (vm.rt.cpu().a, vm.rt.cpu().x);
        vm.rt.set_byte(FILE_NUMBER, number);
        vm.rt.set_byte(DEVICE, device);
        vm.rt.set_byte(SECONDARY_ADDRESS, 0);
        vm.rt.read_program(|text| text.reread());
        vm.interpret(Rule::LoadName)
    }),
    (at(0xe1e6), |vm| vm.interpret(Rule::LoadDevice)),
    (at(0xe25a), |vm| {
        let name = release_string(vm)?;
        vm.rt.host.load_y(page(name.start));
        vm.jump(SETNAM)
    }),
];

fn kernal_error(vm: &mut Vm) -> Result {
    match vm.rt.cpu().a {
        MEMORY_MOVED => {
            vm.rt.set_word(MEMORY_END, vm.rt.host.xy());
            vm.jump(rom::CLEAR_KEEPING_FILES)
        }
        _ => raise_kernal_error(vm),
    }
}

fn raise_kernal_error(vm: &mut Vm) -> Result {
    match vm.rt.cpu().a {
        0 => Err(Error::Break),
        number => {
            vm.rt.raise(number);
            Ok(())
        }
    }
}

fn after_load(vm: &mut Vm) -> Result {
    if vm.rt.flag(Flag::Carry) {
        return kernal_error(vm);
    }
    vm.rt.charge(costs::FILE_COMMAND);
    if vm.rt.byte(VERIFY_FLAG) != 0 {
        return after_verify(vm);
    }
    ensure(vm.rt.byte(STATUS) & !END_OF_FILE == 0, Error::Load)?;
    match page(vm.rt.word(TEXT_POINTER)) == page(INPUT_BUFFER) {
        true => adopt_program(vm),
        false => chain_program(vm),
    }
}

fn after_verify(vm: &mut Vm) -> Result {
    ensure(vm.rt.byte(STATUS) & MISMATCH == 0, Error::Verify)?;
    // The original means to keep quiet in a program, but tests the pointer's wrong half.
    if vm.rt.byte(TEXT_POINTER) == page(INPUT_BUFFER) {
        return vm.rts(0);
    }
    vm.rt.load_ay(rom::OK_TEXT);
    vm.jump(rom::PRINT_MESSAGE)
}

/// A program loaded in direct mode, which ends at X and Y.
fn adopt_program(vm: &mut Vm) -> Result {
    vm.rt.set_word(VARIABLES_START, vm.rt.host.xy());
    announce_program(vm)
}

fn announce_program(vm: &mut Vm) -> Result {
    vm.rt.load_ay(rom::READY_TEXT);
    vm.jsr(rom::PRINT_MESSAGE, rom::PROGRAM_CHANGED)
}

/// A program loaded by a program runs from its start, and keeps the variables.
fn chain_program(vm: &mut Vm) -> Result {
    vm.rt.rewind();
    relink(vm);
    vm.jump(rom::RESTORE_AND_RESET_STACK)
}
