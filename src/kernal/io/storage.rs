//! LOAD, VERIFY and SAVE. Their messages are printed by 6502 code between these steps.

use super::serial::{self, USE_CHANNEL};
use super::{END_OF_FILE, READ_TIMED_OUT, SCREEN, TAPE, VERIFY_MISMATCH};
use super::{FileError, conclude, device, fail, files, flag_status, rs232, tape, tape_files};
use crate::kernal::address::*;
use crate::kernal::{Host, costs, stop_is_stock};

const LOAD_SECONDARY: u8 = USE_CHANNEL;
const SAVE_SECONDARY: u8 = USE_CHANNEL | 1;

fn uses_tape(host: &Host) -> bool {
    device(host) == TAPE
}

pub fn check_load(host: &mut Host) {
    host.set_byte(STATUS, 0);
    check_load_device(host);
}

pub fn check_load_device(host: &mut Host) {
    host.owe(costs::LOAD_CHECK);
    match device(host) {
        TAPE if tape::is_on_datasette(host) => tape_files::begin(host, SEARCH_TAPE_PROGRAM),
        TAPE => announce_search(host),
        ..=SCREEN => fail(host, FileError::IllegalDevice),
        _ => check_load_name(host),
    }
}

fn require_name(host: &mut Host) -> Result<(), FileError> {
    host.owe(costs::STORAGE_NAME_CHECK);
    host.load_y(host.byte(NAME_LEN));
    (!host.zero())
        .then_some(())
        .ok_or(FileError::MissingFileName)
}

pub fn check_load_name(host: &mut Host) {
    if host.is_pet() {
        host.set_byte(SECONDARY_ADDRESS, LOAD_SECONDARY);
    }
    match require_name(host) {
        Ok(()) => announce_search(host),
        Err(error) => fail(host, error),
    }
}

/// From here on, X holds the caller's secondary address.
pub fn announce_search(host: &mut Host) {
    host.owe(costs::CALL);
    host.load_x(host.byte(SECONDARY_ADDRESS));
    host.jsr(SAY_SEARCHING, host.own(OPEN_LOAD));
}

/// Runs `steps`, which end with the file's address, and says LOADING.
pub fn begin_with(host: &mut Host, steps: fn(&mut Host) -> Result<(), FileError>) {
    match steps(host) {
        Ok(()) => announce_load(host),
        Err(error) => fail(host, error),
    }
}

pub fn announce_load(host: &mut Host) {
    host.owe(costs::CALL);
    host.jsr(SAY_LOADING, LOAD_LOOP);
}

pub fn open_load(host: &mut Host) -> Result<(), FileError> {
    if uses_tape(host) {
        tape::start_loading(host)?;
        return read_address(host);
    }
    host.owe(costs::LOAD_OPEN);
    host.set_byte(SECONDARY_ADDRESS, LOAD_SECONDARY);
    files::send_name(host)?;
    call_for_file(host)
}

pub fn call_for_file(host: &mut Host) -> Result<(), FileError> {
    serial::talk(host, host.byte(DEVICE));
    serial::talk_secondary(host, host.byte(SECONDARY_ADDRESS));
    read_address(host)
}

fn load_byte(host: &mut Host) -> u8 {
    if uses_tape(host) {
        tape::load_byte(host)
    } else {
        serial::receive(host)
    }
}

pub fn read_address(host: &mut Host) -> Result<(), FileError> {
    let low = load_byte(host);
    host.set_byte(END_POINTER, low);
    if host.byte(STATUS) & READ_TIMED_OUT != 0 {
        return Err(FileError::FileNotFound);
    }
    let high = load_byte(host);
    host.set_byte(END_POINTER + 1, high);
    relocate(host)
}

/// The file's own address counts unless the secondary address is 0, and on a PET always.
pub fn relocate(host: &mut Host) -> Result<(), FileError> {
    if host.system.cpu.x == 0 && !host.is_pet() {
        host.set_word(END_POINTER, host.word(LOAD_POINTER));
    }
    Ok(())
}

pub fn load_loop(host: &mut Host) {
    let status = host.update(STATUS, |status| status & !READ_TIMED_OUT);
    host.load_a(status);
    ask_for_stop(host);
}

pub fn ask_for_stop(host: &mut Host) {
    host.owe(costs::CALL);
    host.jsr(STOP, LOAD_UNLESS_STOPPED);
}

pub fn load_unless_stopped(host: &mut Host) {
    host.owe(costs::UNLESS_STOPPED);
    if host.zero() {
        break_load(host);
        match host.is_pet() {
            true => host.jump(pet::BREAK),
            false => host.rts(),
        }
    } else {
        continue_load(host);
    }
}

fn transfer_byte(host: &mut Host) {
    host.update(STATUS, |status| status & !READ_TIMED_OUT);
    let byte = load_byte(host);
    use_byte(host, byte);
}

/// Loads or verifies it, unless it never came.
fn use_byte(host: &mut Host, byte: u8) {
    host.system.cpu.x = byte;
    if host.byte(STATUS) & READ_TIMED_OUT != 0 {
        return;
    }
    host.system.cpu.y = 0;
    let address = host.word(END_POINTER);
    if host.byte(VERIFYING) == 0 {
        host.poke(address, byte);
    } else if host.peek(address) != byte {
        flag_status(host, VERIFY_MISMATCH);
    }
    step_end_pointer(host);
}

/// For a loader of its own that has fetched the byte into X.
pub fn use_pending_byte(host: &mut Host) {
    use_byte(host, host.system.cpu.x);
    end_or_loop(host);
}

pub fn step_and_loop(host: &mut Host) {
    step_end_pointer(host);
    end_or_loop(host);
}

/// Z says that the pointer's low byte has wrapped. `POKE 818,32` aims SAVE here.
pub fn carry_and_loop(host: &mut Host) {
    if host.zero() {
        host.increment(END_POINTER + 1);
    }
    end_or_loop(host);
}

fn step_end_pointer(host: &mut Host) {
    host.set_word(END_POINTER, host.word(END_POINTER).wrapping_add(1));
}

fn has_ended(host: &Host) -> bool {
    host.byte(STATUS) & END_OF_FILE != 0
}

/// Goes back to ask for STOP after 256 bytes, or after each if they take their time or that vector
/// has been changed: some programs start themselves by loading over it.
pub fn continue_load(host: &mut Host) {
    for _ in 0..=u8::MAX {
        transfer_byte(host);
        if has_ended(host) || !stop_is_stock(host) || serial::is_slow(host) {
            break;
        }
    }
    end_or_loop(host);
}

pub fn end_or_loop(host: &mut Host) {
    match has_ended(host) {
        true => end_loading(host),
        false => host.jump(LOAD_LOOP),
    }
}

pub fn end_loading(host: &mut Host) {
    if uses_tape(host) {
        // BASIC takes any bit of ST for a LOAD ERROR on tape.
        host.update(STATUS, |status| status & !END_OF_FILE);
    } else {
        serial::untalk(host);
    }
    close_and_report(host);
}

pub fn close_and_report(host: &mut Host) {
    close_load(host);
    if host.is_pet() {
        host.set_word(START_POINTER, host.word(END_POINTER));
    }
    host.load_xy(host.word(END_POINTER));
    conclude(host, Ok(()));
}

fn close_load(host: &mut Host) {
    host.owe(costs::CLOSE_LOAD);
    if uses_tape(host) {
        tape::end_loading(host);
    } else {
        files::send_close(host);
    }
}

/// STOP was pressed: error 0.
pub fn break_load(host: &mut Host) {
    close_load(host);
    host.load_a(0);
    host.set_carry(true);
}

/// The whole of a LOAD from tape, with no messages. It takes no more bytes than memory holds.
pub fn load_at_once(host: &mut Host) {
    if !host.is_pet() {
        host.set_byte(VERIFYING, host.system.cpu.a);
    }
    host.set_byte(STATUS, 0);
    host.load_x(host.byte(SECONDARY_ADDRESS));
    if let Err(error) = open_load(host) {
        return fail(host, error);
    }
    // A file that is loaded over the device's number may never be heard to end.
    for _ in 0..=u16::MAX {
        transfer_byte(host);
        if has_ended(host) {
            break;
        }
    }
    end_loading(host);
}

/// A holds the zero-page address of the start pointer; X and Y, the end.
pub fn note_save_range(host: &mut Host) {
    host.owe(costs::SAVE_RANGE);
    host.set_word(END_POINTER, host.xy());
    let pointer = host.system.cpu.a;
    let start = [pointer, pointer.wrapping_add(1)].map(|at| host.byte(u16::from(at)));
    host.set_word(START_POINTER, u16::from_le_bytes(start));
    host.load_x(pointer);
    host.load_a(start[1]);
    host.jump(if host.is_pet() {
        STOCK_SAVE
    } else {
        THROUGH_SAVE_VECTOR
    });
}

pub fn open_save(host: &mut Host) {
    host.owe(costs::SAVE_CHECK);
    match device(host) {
        TAPE => announce_save(host),
        ..=SCREEN if host.is_pet() => fail(host, FileError::DeviceNotPresent),
        ..=SCREEN => fail(host, FileError::IllegalDevice),
        _ => open_save_on_bus(host),
    }
}

pub fn open_save_on_bus(host: &mut Host) {
    if rs232::holds_up_bus(host, OPEN_SAVE_ON_BUS) {
        return;
    }
    host.set_byte(SECONDARY_ADDRESS, SAVE_SECONDARY);
    let result = require_name(host).and_then(|()| {
        host.owe(costs::SAVE_OPEN);
        files::send_name(host)
    });
    match result {
        Ok(()) if host.is_pet() => save(host),
        Ok(()) => announce_save(host),
        Err(error) => fail(host, error),
    }
}

fn announce_save(host: &mut Host) {
    host.owe(costs::CALL);
    host.jsr(SAY_SAVING, host.own(WRITE_SAVE));
}

/// Writes the whole file. STOP cannot cut it short, so no half file replaces a whole one.
pub fn save(host: &mut Host) {
    let start = host.word(START_POINTER);
    host.set_word(SOURCE_POINTER, start);
    host.load_y(0);
    if uses_tape(host) {
        let file = [&start.to_le_bytes()[..], &take_next(host, u16::MAX)].concat();
        let result = tape::save(host, &file);
        return conclude(host, result);
    }
    serial::listen(host, host.byte(DEVICE));
    serial::secondary(host, host.byte(SECONDARY_ADDRESS));
    for byte in start.to_le_bytes() {
        serial::send(host, byte);
    }
    save_rest(host);
}

/// Up to `most` bytes of what is still to be saved.
fn take_next(host: &mut Host, most: u16) -> Vec<u8> {
    let next = host.word(SOURCE_POINTER);
    let end = host
        .word(END_POINTER)
        .clamp(next, next.saturating_add(most));
    host.set_word(SOURCE_POINTER, end);
    (next..end).map(|address| host.peek(address)).collect()
}

pub fn save_rest(host: &mut Host) {
    for byte in take_next(host, if serial::is_slow(host) { 1 } else { u16::MAX }) {
        serial::send(host, byte);
    }
    match host.word(SOURCE_POINTER) < host.word(END_POINTER) {
        true => host.jump(SAVE_REST),
        false => end_saving(host),
    }
}

pub fn end_saving(host: &mut Host) {
    serial::unlisten(host);
    files::send_close(host);
    conclude(host, Ok(()));
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::board::{Board, Roms, Standard, System};
    use crate::kernal::devices::DRIVE;
    use crate::model::Model;

    /// On a PET's bus, silence is no end of a file.
    #[test]
    fn a_load_at_once_ends_though_its_file_changes_the_device() {
        let roms = Arc::new(Roms::new(&[], &[]));
        let board = Board::new(Model::Pet4032, Standard::Pal, roms);
        let host = &mut Host::new(System::new(board));
        for (variable, value) in [(NAME_LEN, 0), (VERIFYING, 0), (DEVICE, TAPE)] {
            host.set_byte(variable, value);
        }
        let [low, high] = host.at(DEVICE).to_le_bytes();
        tape::save(host, &[low, high, DRIVE, 0]).unwrap();
        load_at_once(host);
        assert_eq!(host.byte(DEVICE), DRIVE);
    }
}
