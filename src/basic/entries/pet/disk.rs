//! BASIC 4's disk commands, once their text is ready.

use super::directory::OPEN_DIRECTORY;
use super::files::is_typed;
use super::sending::{fail_as_absent, send_name};
use super::{Entry, fail};
use crate::basic::address::VERIFY_FLAG;
use crate::basic::costs;
use crate::basic::error::Result;

use crate::basic::rom::{self, pet};
use crate::basic::runtime::disk::{COMMAND, COMMAND_CHANNEL};
use crate::basic::tokens::token;
use crate::basic::vm::Vm;
use crate::kernal::address::{
    CHRIN, CLOSE, CLRCHN, DEVICE, FILE_DEVICES, FILE_NUMBER, FILE_NUMBERS, FILE_SECONDARIES,
    OPEN_FILES, SECONDARY_ADDRESS,
};

use crate::model::Address;
use crate::petscii::control::RETURN;

/// In the KERNAL's messages.
const NOT_OPEN_MESSAGE: u8 = 0x17;
/// `Y` will do too.
const CONSENT: &[u8] = b"YES";
/// A status that starts with this or more is an error.
const FIRST_ERROR_DIGIT: u8 = b'2';

/// Closes the files of the current device.
const CLOSE_FILES: u16 = 0xda1b;
const SEND: u16 = 0xda9b;
const ASK_IF_TYPED: u16 = 0xd740;
const ASKED: u16 = 0xd741;
const READ_ANSWER: u16 = 0xd742;
const TAKE_ANSWER: u16 = 0xd743;
const REPORT: u16 = 0xd744;
const SHOW_STATUS: u16 = 0xd745;

pub const ENTRIES: &[Entry] = &[
    (pet::RUN_DISK_COMMAND, run),
    (CLOSE_FILES, |vm| {
        match find_file(vm, FILE_DEVICES, vm.rt.byte(DEVICE)) {
            Some(index) => {
                vm.rt.host.load_a(vm.rt.byte(FILE_NUMBERS + index));
                vm.jsr(CLOSE, CLOSE_FILES)
            }
            None => vm.rts(costs::SMALL_ROUTINE),
        }
    }),
    (SEND, |vm| match send_name(vm, COMMAND_CHANNEL) {
        true => vm.rts(0),
        false => fail_as_absent(vm),
    }),
    (ASK_IF_TYPED, |vm| {
        if !is_typed(vm) {
            return vm.jsr(SEND, REPORT);
        }
        vm.rt.load_ay(pet::QUESTION_TEXT);
        vm.jsr(rom::PRINT_MESSAGE, ASKED)
    }),
    (ASKED, |vm| vm.jsr(CLRCHN, READ_ANSWER)),
    (READ_ANSWER, |vm| {
        vm.rt.cpu().x = 0;
        vm.jsr(CHRIN, TAKE_ANSWER)
    }),
    (TAKE_ANSWER, take_answer),
    (REPORT, report),
    (SHOW_STATUS, |vm| {
        let status = vm.rt.disk_status()?;
        vm.rt.load_ay(status);
        vm.jsr(rom::PRINT_MESSAGE, rom::NEW_LINE)
    }),
    // DS$, for machine code.
    (0xd995, |vm| vm.rt.disk_status().and_then(|_| vm.rts(0))),
];

fn run(vm: &mut Vm) -> Result {
    match vm.rt.byte(COMMAND) {
        token::DOPEN | token::APPEND => vm.jump(rom::OPEN_FILE),
        token::DCLOSE if vm.rt.byte(FILE_NUMBER) == 0 => vm.jump(CLOSE_FILES),
        token::DCLOSE => vm.jump(rom::CLOSE_FILE),
        token::DSAVE => vm.jump(rom::SAVE_PROGRAM),
        token::DLOAD => {
            vm.rt.set_byte(VERIFY_FLAG, 0);
            vm.jump(rom::LOAD_PROGRAM)
        }
        token::RECORD => position(vm),
        token::HEADER => vm.jsr(CLOSE_FILES, ASK_IF_TYPED),
        token::SCRATCH => vm.jump(ASK_IF_TYPED),
        token::COLLECT | token::BACKUP => vm.jsr(CLOSE_FILES, SEND),
        token::CATALOG | token::DIRECTORY => vm.jump(OPEN_DIRECTORY),
        _ => vm.jump(SEND),
    }
}

/// The last open file that has `wanted` in one of the KERNAL's tables.
fn find_file(vm: &Vm, table: impl Address, wanted: u8) -> Option<u16> {
    let (table, count) = (vm.rt.at(table), vm.rt.byte(OPEN_FILES));
    (0..count.into()).rfind(|index| vm.rt.byte(table + index) == wanted)
}

fn position(vm: &mut Vm) -> Result {
    let Some(index) = find_file(vm, FILE_NUMBERS, vm.rt.byte(FILE_NUMBER)) else {
        return fail(vm, NOT_OPEN_MESSAGE);
    };
    vm.rt.set_byte(DEVICE, vm.rt.byte(FILE_DEVICES + index));
    let channel = vm.rt.byte(FILE_SECONDARIES + index);
    vm.rt.set_byte(SECONDARY_ADDRESS, channel);
    vm.rt.prepare_position();
    vm.jump(SEND)
}

/// X counts the letters of the consent, and is beyond it after any other.
fn take_answer(vm: &mut Vm) -> Result {
    let (character, matched) = (vm.rt.cpu().a, vm.rt.cpu().x);
    if character != RETURN {
        let goes_on = CONSENT.get(usize::from(matched)) == Some(&character);
        vm.rt.cpu().x = if goes_on { matched + 1 } else { u8::MAX };
        return vm.jsr(CHRIN, TAKE_ANSWER);
    }
    match matched == 1 || usize::from(matched) == CONSENT.len() {
        true => vm.jsr(SEND, REPORT),
        false => vm.rts(costs::SMALL_ROUTINE),
    }
}

fn report(vm: &mut Vm) -> Result {
    if vm.rt.byte(COMMAND) == token::HEADER {
        let status = vm.rt.disk_status()?;
        if vm.rt.byte(status) >= FIRST_ERROR_DIGIT && is_typed(vm) {
            vm.rt.load_ay(pet::BAD_DISK_TEXT);
            return vm.jump(rom::PRINT_MESSAGE);
        }
    } else if is_typed(vm) {
        return vm.jsr(rom::NEW_LINE, SHOW_STATUS);
    }
    vm.rts(costs::SMALL_ROUTINE)
}
