//! LOAD, VERIFY and SAVE. Their messages are printed by 6502 code between these steps.

use super::serial::{self, USE_CHANNEL};
use super::{END_OF_FILE, READ_TIMED_OUT, SCREEN, TAPE, VERIFY_MISMATCH};
use super::{FileError, conclude, fail, files, flag_status, tape};
use crate::kernal::address::*;
use crate::kernal::{Host, costs, stop_is_stock};

const LOAD_SECONDARY: u8 = USE_CHANNEL;
const SAVE_SECONDARY: u8 = USE_CHANNEL | 1;

fn uses_tape(host: &Host) -> bool {
    host.byte(DEVICE) == TAPE
}

fn check_device_and_name(host: &mut Host) -> Result<(), FileError> {
    match host.byte(DEVICE) {
        TAPE => Ok(()),
        ..=SCREEN => Err(FileError::IllegalDevice),
        _ => {
            host.owe(costs::STORAGE_NAME_CHECK);
            host.load_y(host.byte(NAME_LEN));
            (host.byte(NAME_LEN) != 0)
                .then_some(())
                .ok_or(FileError::MissingFileName)
        }
    }
}

fn proceed_unless(host: &mut Host, result: Result<(), FileError>) {
    match result {
        Ok(()) => host.proceed(),
        Err(error) => fail(host, error),
    }
}

/// Leaves the caller's secondary address in X.
pub fn check_load(host: &mut Host) {
    host.owe(costs::LOAD_CHECK);
    host.set_byte(STATUS, 0);
    let result = check_device_and_name(host);
    if result.is_ok() {
        host.load_x(host.byte(SECONDARY_ADDRESS));
    }
    proceed_unless(host, result);
}

pub fn open_load(host: &mut Host) {
    let result = start_loading(host, host.system.cpu.x);
    proceed_unless(host, result);
}

fn load_byte(host: &mut Host) -> u8 {
    if uses_tape(host) {
        tape::load_byte(host)
    } else {
        serial::receive(host)
    }
}

/// Reads the file's own address, which counts unless the secondary address is 0.
fn start_loading(host: &mut Host, secondary: u8) -> Result<(), FileError> {
    if uses_tape(host) {
        tape::start_loading(host)?;
    } else {
        host.owe(costs::LOAD_OPEN);
        host.set_byte(SECONDARY_ADDRESS, LOAD_SECONDARY);
        files::send_name(host)?;
        serial::talk(host, host.byte(DEVICE));
        serial::secondary(host, LOAD_SECONDARY);
    }
    let low = load_byte(host);
    if host.byte(STATUS) & READ_TIMED_OUT != 0 {
        return Err(FileError::FileNotFound);
    }
    let own = u16::from_le_bytes([low, load_byte(host)]);
    let start = if secondary == 0 {
        host.word(LOAD_POINTER)
    } else {
        own
    };
    host.set_word(END_POINTER, start);
    Ok(())
}

/// Loads or verifies a byte. Returns whether more follow.
fn transfer_byte(host: &mut Host) -> bool {
    host.update(STATUS, |status| status & !READ_TIMED_OUT);
    let byte = load_byte(host);
    let status = host.byte(STATUS);
    if status & READ_TIMED_OUT == 0 {
        let address = host.word(END_POINTER);
        if host.byte(VERIFYING) == 0 {
            host.poke(address, byte);
        } else if host.peek(address) != byte {
            flag_status(host, VERIFY_MISMATCH);
        }
        host.set_word(END_POINTER, host.word(END_POINTER).wrapping_add(1));
    }
    status & END_OF_FILE == 0
}

/// Goes back to ask for STOP after 256 bytes, or after each if that vector has been changed:
/// some programs start themselves by loading over it.
pub fn continue_load(host: &mut Host) {
    for _ in 0..=u8::MAX {
        if !transfer_byte(host) {
            return end_loading(host);
        }
        if !stop_is_stock(host) {
            break;
        }
    }
    host.jump(LOAD_LOOP);
}

fn close_load(host: &mut Host) {
    if uses_tape(host) {
        tape::end_loading(host);
    } else {
        serial::untalk(host);
        files::send_close(host);
    }
}

fn end_loading(host: &mut Host) {
    close_load(host);
    if uses_tape(host) {
        // BASIC takes any bit of ST for a LOAD ERROR on tape.
        host.update(STATUS, |status| status & !END_OF_FILE);
    }
    host.load_xy(host.word(END_POINTER));
    conclude(host, Ok(()));
}

/// STOP was pressed: error 0.
pub fn break_load(host: &mut Host) {
    close_load(host);
    host.load_a(0);
    host.set_carry(true);
}

/// The whole of a LOAD from tape, with no messages.
pub fn load_at_once(host: &mut Host) {
    host.set_byte(VERIFYING, host.system.cpu.a);
    host.set_byte(STATUS, 0);
    if let Err(error) = start_loading(host, host.byte(SECONDARY_ADDRESS)) {
        return fail(host, error);
    }
    while transfer_byte(host) {}
    end_loading(host);
}

/// A holds the zero-page address of the start pointer; X and Y, the end.
pub fn note_save_range(host: &mut Host) {
    host.owe(costs::SAVE_RANGE);
    host.set_word(END_POINTER, host.xy());
    let pointer = host.system.cpu.a;
    let start = [pointer, pointer.wrapping_add(1)].map(|at| host.byte(at.into()));
    host.set_word(START_POINTER, u16::from_le_bytes(start));
    host.load_x(pointer);
    host.load_a(start[1]);
    host.proceed();
}

pub fn open_save(host: &mut Host) {
    host.owe(costs::SAVE_CHECK);
    if host.byte(DEVICE) > SCREEN {
        host.set_byte(SECONDARY_ADDRESS, SAVE_SECONDARY);
    }
    let mut result = check_device_and_name(host);
    if result.is_ok() && !uses_tape(host) {
        host.owe(costs::SAVE_OPEN);
        result = files::send_name(host);
    }
    proceed_unless(host, result);
}

/// Writes the whole file. STOP cannot cut it short, so no half file replaces a whole one.
pub fn save(host: &mut Host) {
    let (start, end) = (host.word(START_POINTER), host.word(END_POINTER));
    let mut file = start.to_le_bytes().to_vec();
    file.extend((start..end).map(|address| host.peek(address)));
    host.set_word(SOURCE_POINTER, end.max(start));
    host.load_y(0);
    if uses_tape(host) {
        let result = tape::save(host, &file);
        return conclude(host, result);
    }
    serial::listen(host, host.byte(DEVICE));
    serial::secondary(host, SAVE_SECONDARY);
    for byte in file {
        serial::send(host, byte);
    }
    serial::unlisten(host);
    files::send_close(host);
    conclude(host, Ok(()));
}
