//! The drive, the printer and the tape folder under the original ROMs.

use super::{TAPE, device, serial, storage};
use crate::cpu::Cycle;
use crate::kernal::address::*;
use crate::kernal::{Host, Routine};

/// RAM that has so many of the ROM's bytes at a routine's address holds a copy of it.
const TELLING_LEN: u16 = 8;

/// Addresses in the original KERNAL, each with what to call when the processor is about to run it.
/// A hook does the work and returns for the ROM, or leaves the call alone. It leaves no debt.
pub const ROM_HOOKS: &[(Place, Routine)] = &[
    (SEND_TALK, |host| {
        on_bus(host, |host, _| {
            serial::talk(host, serial::called_device(host))
        })
    }),
    (SEND_LISTEN, |host| {
        on_bus(host, |host, _| {
            serial::listen(host, serial::called_device(host))
        })
    }),
    (SEND_COMMAND, |host| on_bus(host, serial::command_device)),
    (SEND_AFTER_PAUSE, |host| {
        on_bus(host, |host, _| serial::send_after_pause(host))
    }),
    (SEND_AT_ONCE, |host| {
        on_bus(host, |host, _| serial::send_at_once(host))
    }),
    (SEND_SECONDARY, |host| on_bus(host, serial::secondary)),
    (SEND_TALK_SECONDARY, |host| on_bus(host, serial::secondary)),
    (TURN_BUS_AROUND, |host| on_bus(host, |_, _| {})),
    (SEND_BYTE, |host| on_bus(host, serial::send)),
    (SEND_UNTALK, |host| {
        on_bus(host, |host, _| serial::untalk(host))
    }),
    (SEND_UNLISTEN, |host| {
        on_bus(host, |host, _| serial::unlisten(host))
    }),
    (RECEIVE_BYTE, |host| {
        on_bus(host, |host, _| _ = serial::receive(host))
    }),
    (STOCK_LOAD, |host| on_tape(host, storage::load_at_once)),
    (STOCK_SAVE, |host| on_tape(host, storage::save)),
];

fn on_bus(host: &mut Host, routine: fn(&mut Host, u8)) {
    if host.drive.is_some() || host.printer.is_some() {
        stand_in(host, |host| {
            routine(host, host.system.cpu.a);
            host.rts();
        });
    }
}

fn on_tape(host: &mut Host, routine: Routine) {
    if host.tape.is_some() && device(host) == TAPE {
        stand_in(host, routine);
    }
}

/// Time passes at once, and at least a cycle of it, so that no chain of hooks can stop the clock.
fn stand_in(host: &mut Host, routine: impl FnOnce(&mut Host)) {
    if is_in_the_kernal(host) {
        routine(host);
        let cycles = host.owed().max(1);
        host.debt = Default::default();
        host.system.board.spend(cycles, Cycle::MAX, true);
    }
}

/// Whether the code that is about to run is the ROM's or a copy of it, not a program's own.
fn is_in_the_kernal(host: &Host) -> bool {
    let (board, pc) = (&host.system.board, host.system.cpu.pc);
    (pc..pc + TELLING_LEN).all(|at| board.peek(at) == board.roms().byte(at))
}
