//! Files, channels and devices.

pub mod channels;
pub mod files;
pub mod hooks;
mod rs232;
pub mod serial;
pub mod storage;
mod tape;

pub use serial::Serial;

use super::address::{REPORT_FILE_ERROR, STATUS};
use super::{Host, costs};

// Device numbers. All above the screen's are on the serial bus.
pub const KEYBOARD: u8 = 0;
const TAPE: u8 = 1;
const RS232: u8 = 2;
pub const SCREEN: u8 = 3;
const PRINTER: u8 = 4;
const DRIVE: u8 = 8;

// The bits of ST.
const READ_TIMED_OUT: u8 = 0x02;
const VERIFY_MISMATCH: u8 = 0x10;
const END_OF_FILE: u8 = 0x40;
const DEVICE_ABSENT: u8 = 0x80;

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
    let later_exits = FileError::IllegalDevice as u32 - error as u32;
    host.owe(costs::FILE_ERROR + later_exits * costs::FILE_ERROR_STEP);
    host.load_a(error as u8);
    host.jump(REPORT_FILE_ERROR);
}

/// Returns from a call that can fail.
fn conclude(host: &mut Host, result: Result<(), FileError>) {
    match result {
        Ok(()) => {
            host.set_carry(false);
            host.rts();
        }
        Err(error) => fail(host, error),
    }
}

/// Sets bits of ST.
pub fn flag_status(host: &mut Host, bits: u8) {
    let status = host.update(STATUS, |status| status | bits);
    host.load_a(status);
}

fn check_present(host: &Host) -> Result<(), FileError> {
    match host.byte(STATUS) & DEVICE_ABSENT {
        0 => Ok(()),
        _ => Err(FileError::DeviceNotPresent),
    }
}
