//! DIRECTORY and CATALOG, a line at a time. The space bar holds them until the next key.

use super::Entry;
use super::sending::{fail_as_absent, send_name};
use crate::basic::address::CHANNEL;
use crate::basic::error::Result;
use crate::basic::runtime::Descriptor;
use crate::basic::runtime::disk::COMMAND_TEXT;
use crate::basic::vm::Vm;
use crate::cpu::Flag;
use crate::kernal::address::{CHKOUT, CLRCHN, DEVICE, GETIN, NAME_LEN, STATUS, STOP};
use crate::kernal::serial::{self, CLOSE_CHANNEL, OPEN_CHANNEL, USE_CHANNEL};
use crate::petscii::control::RETURN;

/// A drive's lines have 32 bytes.
const LONGEST_ENTRY: usize = 80;

pub(super) const OPEN_DIRECTORY: u16 = 0xd750;
const READ_ENTRY: u16 = 0xd751;
const PRINT_ENTRY: u16 = 0xd752;
const ENTRY_PRINTED: u16 = 0xd753;
const STOP_CHECKED: u16 = 0xd754;
const KEY_CHECKED: u16 = 0xd755;
const HELD: u16 = 0xd756;
const OUTPUT_CHOSEN: u16 = 0xd757;

pub const ENTRIES: &[Entry] = &[
    (OPEN_DIRECTORY, |vm| {
        if !send_name(vm, OPEN_CHANNEL) {
            return fail_as_absent(vm);
        }
        talk(vm, word);
        vm.jump(READ_ENTRY)
    }),
    (READ_ENTRY, read_entry),
    (OUTPUT_CHOSEN, |vm| {
        let drive = vm.rt.host.pull();
        vm.rt.set_byte(DEVICE, drive);
        vm.jump(PRINT_ENTRY)
    }),
    (PRINT_ENTRY, |vm| {
        let (start, length) = (COMMAND_TEXT, vm.rt.byte(NAME_LEN));
        match vm.rt.print_text(Descriptor { length, start }) {
            Some(routine) => vm.jsr(routine, ENTRY_PRINTED),
            None => vm.jump(ENTRY_PRINTED),
        }
    }),
    (ENTRY_PRINTED, |vm| vm.jsr(STOP, STOP_CHECKED)),
    (STOP_CHECKED, |vm| match vm.rt.flag(Flag::Zero) {
        true => close(vm),
        false => vm.jsr(GETIN, KEY_CHECKED),
    }),
    (KEY_CHECKED, |vm| match vm.rt.cpu().a {
        b' ' => vm.jsr(GETIN, HELD),
        _ => vm.jump(READ_ENTRY),
    }),
    (HELD, |vm| match vm.rt.cpu().a {
        0 => vm.jsr(GETIN, HELD),
        _ => vm.jump(READ_ENTRY),
    }),
];

fn talk<T>(vm: &mut Vm, read: impl FnOnce(&mut Vm) -> T) -> T {
    vm.rt.set_byte(STATUS, 0);
    vm.rt.owe();
    serial::talk(vm.rt.host, vm.rt.byte(DEVICE));
    serial::secondary(vm.rt.host, USE_CHANNEL);
    let result = read(vm);
    serial::untalk(vm.rt.host);
    result
}

fn byte(vm: &mut Vm) -> Option<u8> {
    let byte = serial::receive(vm.rt.host);
    (vm.rt.byte(STATUS) == 0).then_some(byte)
}

fn word(vm: &mut Vm) -> Option<u16> {
    Some(u16::from_le_bytes([byte(vm)?, byte(vm)?]))
}

/// The line as it is printed, after its link.
fn entry(vm: &mut Vm) -> Option<Vec<u8>> {
    let (_, blocks) = (word(vm)?, word(vm)?);
    let mut text = format!(" {blocks} ").into_bytes();
    while let (character @ 1.., ..LONGEST_ENTRY) = (byte(vm)?, text.len()) {
        text.push(character);
    }
    text.push(RETURN);
    Some(text)
}

fn read_entry(vm: &mut Vm) -> Result {
    let Some(text) = talk(vm, entry) else {
        return close(vm);
    };
    vm.rt.board_mut().store_slice(COMMAND_TEXT, &text);
    vm.rt.set_byte(NAME_LEN, text.len() as u8);
    match vm.rt.byte(CHANNEL) {
        0 => vm.jump(PRINT_ENTRY),
        // The drive's talking has ended the listening of CMD's device.
        file => {
            vm.rt.host.push(vm.rt.byte(DEVICE));
            vm.rt.cpu().x = file;
            vm.jsr(CHKOUT, OUTPUT_CHOSEN)
        }
    }
}

fn close(vm: &mut Vm) -> Result {
    vm.rt.owe();
    serial::listen(vm.rt.host, vm.rt.byte(DEVICE));
    serial::secondary(vm.rt.host, CLOSE_CHANNEL);
    serial::unlisten(vm.rt.host);
    vm.jump(CLRCHN)
}
