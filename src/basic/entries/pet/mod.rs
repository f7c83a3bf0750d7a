//! The entry points that only the PET has, or at which it does otherwise. Addresses are its own.

mod directory;
mod disk;
mod files;
mod sending;

use crate::basic::address::{FAC, INDEX, LINE_NUMBER};
use crate::basic::code::Rule;
use crate::basic::error::{Error, Result};
use crate::basic::rom::{self, pet};
use crate::basic::vm::{Routine, Vm};
use crate::basic::{costs, pet_costs};
use crate::cpu::Flag;
use crate::model::Place;

type Entry = (u16, Routine);

/// Goes on as END does, but leaves CONT at the start of the statement.
const NOTE_LINE_AND_STOP: Place = Place::of(0xa841);

const ENTRIES: &[Entry] = &[
    // X is where the message starts.
    (rom::STOCK_ERROR.pet(), |vm| {
        vm.rt.charge(costs::SMALL_ROUTINE);
        let message = pet::ERROR_MESSAGES + u16::from(vm.rt.cpu().x);
        vm.rt.set_word(INDEX, message);
        vm.jump(vm.rt.host.own(rom::REPORT_ERROR))
    }),
    (pet::END_AT_INPUT, |vm| {
        vm.rt.cpu().set_flag(Flag::Carry, false);
        vm.jump(NOTE_LINE_AND_STOP)
    }),
    // SYS passes no registers.
    (rom::CALL_MACHINE_CODE.pet(), |vm| {
        let address = vm.rt.word(LINE_NUMBER);
        vm.rt.charge(pet_costs::SYS);
        // The conversion of the address has left this.
        vm.rt.cpu().x = FAC.pet() as u8;
        vm.rt.cpu().a = (address >> u8::BITS) as u8;
        vm.rt.host.load_y(address as u8);
        vm.jump(address)
    }),
];

pub fn entries() -> impl Iterator<Item = Entry> {
    let commands = pet::disk_routines().map(|(_, routine)| (routine, disk_arguments as Routine));
    let lists = [ENTRIES, directory::ENTRIES, disk::ENTRIES, files::ENTRIES];
    lists.into_iter().flatten().copied().chain(commands)
}

fn disk_arguments(vm: &mut Vm) -> Result {
    let pc = vm.rt.cpu().pc;
    let command = pet::disk_routines().find(|&(_, routine)| routine == pc);
    vm.interpret(Rule::Arguments(command.ok_or(Error::Syntax)?.0))
}

/// Has the KERNAL report the error whose message starts at this offset in its table.
fn fail(vm: &mut Vm, message: u8) -> Result {
    const KERNAL_ERROR: u16 = 0xf5af;
    vm.rt.host.load_y(message);
    vm.jump(KERNAL_ERROR)
}
