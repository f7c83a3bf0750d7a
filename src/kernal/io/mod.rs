//! Files, channels and devices.

pub mod channels;
pub mod datasette;
pub mod errors;
pub mod files;
pub mod hooks;
pub mod lines;
pub mod messages;
pub mod motor;
pub mod pet;
pub mod port_output;
pub mod rs232;
pub mod serial;
pub mod storage;
mod tape;
pub mod tape_blocks;
pub mod tape_files;

pub use errors::{FileError, conclude, fail};

use super::Host;
use super::address::{DEVICE, NAME_LEN, NAME_POINTER, SECONDARY_ADDRESS, STATUS};
use super::devices::{DRIVE, KEYBOARD, PRINTER, RS232, SCREEN, TAPE};

// The bits of ST.
/// The original sets the bit for reading with it.
pub const WRITE_TIMED_OUT: u8 = 0x03;
const READ_TIMED_OUT: u8 = 0x02;
const VERIFY_MISMATCH: u8 = 0x10;
const END_OF_FILE: u8 = 0x40;
const DEVICE_ABSENT: u8 = 0x80;

/// The PET has a second datasette in the place of RS-232. One folder stands in for both.
#[inline]
fn as_served(host: &Host, device: u8) -> u8 {
    match device {
        RS232 if host.is_pet() => TAPE,
        _ => device,
    }
}

/// The current file's device.
fn device(host: &Host) -> u8 {
    as_served(host, host.byte(DEVICE))
}

fn file_name(host: &Host) -> Vec<u8> {
    let start = host.word(NAME_POINTER);
    (0..host.byte(NAME_LEN).into())
        .map(|offset| host.peek(start.wrapping_add(offset)))
        .collect()
}

/// A secondary address with bit 7 set means that there is none.
fn secondary_address(host: &Host) -> Option<u8> {
    Some(host.byte(SECONDARY_ADDRESS)).filter(|secondary| secondary.cast_signed() >= 0)
}

/// Sets bits of ST.
pub fn flag_status(host: &mut Host, bits: u8) {
    let status = host.update(STATUS, |status| status | bits);
    host.load_a(status);
}

/// Runs `routine`, unless RS-232 has to finish first. In that case the present trap comes again.
pub fn when_bus_is_free(host: &mut Host, routine: impl FnOnce(&mut Host)) {
    if !rs232::holds_up_bus(host, host.system.cpu.pc) {
        routine(host);
    }
}

fn check_present(host: &Host) -> Result<(), FileError> {
    match host.byte(STATUS) & DEVICE_ABSENT {
        0 => Ok(()),
        _ => Err(FileError::DeviceNotPresent),
    }
}
