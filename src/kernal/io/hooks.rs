//! The drive, the printer and the tape folder under the original ROMs.

use super::{PRINTER, TAPE, datasette, device, serial, storage, tape};
use crate::cpu::Cycle;
use crate::kernal::address::*;
use crate::kernal::{Host, Routine};
use crate::serial::command::NOBODY;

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
    (RELEASE_ATTENTION, |host| {
        on_bus(host, |host, _| serial::release_attention(host))
    }),
    (SEND_TALK_SECONDARY, |host| {
        on_bus(host, serial::talk_secondary)
    }),
    (TURN_BUS_AROUND, |host| {
        on_bus(host, |host, _| serial::turn_around(host))
    }),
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
    (ASK_FOR_PLAY, datasette::press_play),
    (CHECK_PLAY, datasette::press_play),
    (STOCK_LOAD, |host| {
        if !tape::is_on_datasette(host) {
            on_tape(host, storage::load_at_once);
        }
    }),
    (STOCK_SAVE, |host| on_tape(host, storage::save)),
];

/// The ROM works the lines itself for a drive that stays awake.
fn on_bus(host: &mut Host, routine: fn(&mut Host, u8)) {
    let is_call = [SEND_LISTEN, SEND_COMMAND]
        .map(|place| host.at(place))
        .contains(&host.system.cpu.pc);
    let is_for_printer = host.printer.is_some()
        && (host.printer_state.is_addressed() || is_call && host.system.cpu.a & NOBODY == PRINTER);
    let bus = host.system.board.bus();
    let is_left_to_rom =
        bus.is_empty() && host.printer.is_none() || bus.stays_awake() && !host.is_pet();
    if is_for_printer || !is_left_to_rom {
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
