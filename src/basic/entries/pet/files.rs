//! Files on the PET, whose KERNAL reports its own errors and returns only if all is well.

use super::{Entry, fail};
use crate::basic::address::{
    CHANNEL, INPUT_BUFFER, PROGRAM_START, TEXT_POINTER, VARIABLES_START, VERIFY_FLAG,
};
use crate::basic::costs;
use crate::basic::error::Result;
use crate::basic::memory::page;
use crate::basic::rom::{self, pet};
use crate::basic::status::MISMATCH;
use crate::basic::vm::Vm;
use crate::kernal::address::{CHKIN, CHKOUT, CLOSE, FILE_NUMBER, LOAD, OPEN, SAVE, STATUS};
use crate::model::Address;

/// In the KERNAL's messages.
const LOAD_MESSAGE: u8 = 0x60;
const VERIFY_MESSAGE: u8 = 0x6e;

const AFTER_LOAD: u16 = 0xf418;
const CHANNEL_SELECTED: u16 = 0xd730;

pub const ENTRIES: &[Entry] = &[
    (rom::OPEN_FILE.pet(), |vm| vm.jump(OPEN)),
    (rom::CLOSE_FILE.pet(), |vm| {
        vm.rt.host.load_a(vm.rt.byte(FILE_NUMBER));
        vm.jump(CLOSE)
    }),
    (rom::SAVE_PROGRAM.pet(), |vm| {
        vm.rt.load_xy(vm.rt.word(VARIABLES_START));
        vm.rt.host.load_a(PROGRAM_START.pet() as u8);
        vm.jump(SAVE)
    }),
    (rom::LOAD_PROGRAM.pet(), |vm| {
        vm.rt.load_xy(vm.rt.word(PROGRAM_START));
        vm.rt.host.load_a(vm.rt.byte(VERIFY_FLAG));
        vm.jsr(LOAD, AFTER_LOAD)
    }),
    (AFTER_LOAD, after_load),
    (rom::SELECT_INPUT.pet(), |vm| select(vm, CHKIN)),
    (rom::SELECT_OUTPUT.pet(), |vm| select(vm, CHKOUT)),
    (CHANNEL_SELECTED, |vm| {
        let file = vm.rt.host.pull();
        vm.rt.set_byte(CHANNEL, file);
        vm.rts(0)
    }),
];

fn select(vm: &mut Vm, routine: impl Address) -> Result {
    vm.rt.host.push(vm.rt.cpu_ref().x);
    vm.jsr(routine, CHANNEL_SELECTED)
}

/// The PET goes by where the text is, and not by the line's number.
pub(super) fn is_typed(vm: &Vm) -> bool {
    page(vm.rt.word(TEXT_POINTER)) == page(INPUT_BUFFER)
}

/// A program that a program has loaded is not linked again.
fn after_load(vm: &mut Vm) -> Result {
    vm.rt.charge(costs::FILE_COMMAND);
    match (
        vm.rt.byte(VERIFY_FLAG) != 0,
        vm.rt.byte(STATUS) & MISMATCH != 0,
    ) {
        (true, true) => fail(vm, VERIFY_MESSAGE),
        (false, true) => fail(vm, LOAD_MESSAGE),
        (true, false) => {
            vm.rt.load_ay(pet::OK_TEXT);
            vm.jump(rom::PRINT_MESSAGE)
        }
        (false, false) if is_typed(vm) => {
            vm.rt.set_word(VARIABLES_START, vm.rt.host.xy());
            vm.rt.load_ay(rom::READY_TEXT);
            vm.jsr(rom::PRINT_MESSAGE, rom::PROGRAM_CHANGED)
        }
        (false, false) => {
            vm.rt.rewind();
            vm.jump(rom::RESTORE_AND_RESET_STACK)
        }
    }
}
