//! How a call fails.

use super::messages::ERROR_TEXT;
use crate::kernal::address::*;
use crate::kernal::{Host, costs};

/// The bit of [`MESSAGE_MODE`] that asks for I/O ERROR.
const ERRORS_WANTED: u8 = 0x40;

/// The errors that calls return in A, with carry set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileError {
    TooManyFiles = 1,
    FileOpen,
    FileNotOpen,
    FileNotFound,
    DeviceNotPresent,
    NotInputFile,
    NotOutputFile,
    MissingFileName,
    IllegalDevice,
}

/// Leaves the call that is under way with `error`, by way of CLRCHN and perhaps a message.
pub fn fail(host: &mut Host, error: FileError) {
    if host.is_pet() {
        return fail_on_pet(host, error);
    }
    let later_exits = FileError::IllegalDevice as u32 - error as u32;
    host.owe(later_exits * costs::FILE_ERROR_STEP);
    host.load_a(error as u8);
    host.jump(REPORT_FILE_ERROR);
}

/// A PET's error ends BASIC's program.
fn fail_on_pet(host: &mut Host, error: FileError) {
    // Where each text starts in the table of messages.
    host.system.cpu.y = match error {
        FileError::TooManyFiles => 0,
        FileError::FileOpen => 14,
        FileError::FileNotOpen => 23,
        FileError::FileNotFound => 36,
        FileError::DeviceNotPresent => 116,
        FileError::NotInputFile => 134,
        FileError::NotOutputFile => 148,
        FileError::MissingFileName | FileError::IllegalDevice => {
            return host.jump(pet::SYNTAX_ERROR);
        }
    };
    host.jump(pet::ABORT);
}

/// Returns from a call that can fail.
pub fn conclude(host: &mut Host, result: Result<(), FileError>) {
    match result {
        Ok(()) => {
            host.set_carry(false);
            host.rts();
        }
        Err(error) => fail(host, error),
    }
}

/// Where `POKE 808,127` aims the VIC-20's STOP vector: it never reports STOP, and closes the channels.
pub fn file_open_misaligned(host: &mut Host) {
    host.owe(costs::MISALIGNED_ERROR);
    fail(host, FileError::FileOpen);
}

/// The error's number, from A, waits on the stack.
pub fn report(host: &mut Host) {
    host.owe(costs::KEEP_A);
    host.push(host.system.cpu.a);
    host.jsr(CLRCHN, ANNOUNCE_ERROR);
}

pub fn announce(host: &mut Host) {
    host.owe(costs::ANNOUNCE_ERROR);
    let mode = host.byte(MESSAGE_MODE);
    host.system.cpu.y = ERROR_TEXT;
    host.overflow_from(mode);
    if mode & ERRORS_WANTED == 0 {
        return host.jump(RETURN_ERROR);
    }
    host.owe(costs::CALL);
    host.jsr(PRINT_MESSAGE, PRINT_ERROR_NUMBER);
}

pub fn print_number(host: &mut Host) {
    host.owe(costs::PRINT_ERROR_NUMBER);
    let number = host.pull();
    host.push(number);
    host.load_a(number | b'0');
    host.jsr(CHROUT, RETURN_ERROR);
}
