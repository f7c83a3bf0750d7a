//! The table of open files: OPEN, CLOSE, and the calls that prepare them.

use super::serial::{self, CLOSE_CHANNEL, OPEN_CHANNEL, USE_CHANNEL};
use super::{FileError, KEYBOARD, RS232, SCREEN, TAPE, check_present, conclude, fail};
use super::{device, file_name, rs232, secondary_address, tape, tape_files};
use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::model::Family;

const MAX_OPEN_FILES: u8 = 10;
/// The file's variables, each with the table that keeps it.
const COLUMNS: [(Place, Place); 3] = [
    (FILE_NUMBER, FILE_NUMBERS),
    (DEVICE, FILE_DEVICES),
    (SECONDARY_ADDRESS, FILE_SECONDARIES),
];

/// SETLFS
pub fn set_file(host: &mut Host) {
    host.owe(costs::SET_FILE);
    host.set_byte(FILE_NUMBER, host.system.cpu.a);
    host.set_byte(DEVICE, host.system.cpu.x);
    host.set_byte(SECONDARY_ADDRESS, host.system.cpu.y);
}

/// SETNAM
pub fn set_name(host: &mut Host) {
    host.owe(costs::SET_FILE);
    host.set_byte(NAME_LEN, host.system.cpu.a);
    host.set_word(NAME_POINTER, host.xy());
}

/// READST
pub fn read_status(host: &mut Host) {
    host.compare(host.byte(DEVICE), RS232);
    if device(host) == RS232 {
        host.owe(costs::READ_RS232_STATUS);
        // The VIC-20 clears it before it has been read.
        let is_kept = host.family() == Family::C64;
        host.load_a(if is_kept { host.byte(RS232_STATUS) } else { 0 });
        host.set_byte(RS232_STATUS, 0);
    } else {
        host.owe(costs::READ_STATUS);
        host.load_a(host.byte(STATUS));
    }
}

/// Finds a file's place in the table, newest first. Sets X to it, and Z if there is one.
pub fn find(host: &mut Host, number: u8) -> Option<u8> {
    host.owe(costs::FIND_FILE);
    host.system.cpu.a = number;
    let mut index = host.byte(OPEN_FILES).wrapping_sub(1);
    while index.cast_signed() >= 0 {
        host.charge(costs::FIND_FILE_STEP);
        host.system.cpu.x = index;
        let listed = host.byte(FILE_NUMBERS + u16::from(index));
        host.compare(number, listed);
        if listed == number {
            return Some(index);
        }
        index = index.wrapping_sub(1);
    }
    host.owe(costs::FILE_NOT_LISTED);
    host.load_x(index);
    None
}

/// Clears ST, and looks for the file whose number is in X.
pub fn find_afresh(host: &mut Host) -> Option<u8> {
    host.owe(costs::CLEAR_STATUS);
    host.set_byte(STATUS, 0);
    find(host, host.system.cpu.x)
}

/// Makes the file at `index` the current one.
pub fn select(host: &mut Host, index: u8) {
    host.owe(costs::SELECT_FILE);
    for (variable, table) in COLUMNS {
        host.load_a(host.byte(table + u16::from(index)));
        host.set_byte(variable, host.system.cpu.a);
    }
}

/// OPEN
pub fn open(host: &mut Host) {
    match add_to_table(host) {
        Ok(()) => open_device(host),
        Err(error) => fail(host, error),
    }
}

fn add_to_table(host: &mut Host) -> Result<(), FileError> {
    host.owe(costs::OPEN);
    host.load_x(host.byte(FILE_NUMBER));
    match (host.system.cpu.x, host.is_pet()) {
        (0, true) => return Err(FileError::IllegalDevice),
        (0, false) => return Err(FileError::NotInputFile),
        _ => {}
    }
    host.charge(costs::OPEN_NUMBERED);
    if find_afresh(host).is_some() {
        return Err(FileError::FileOpen);
    }
    host.charge(costs::OPEN_NEW);
    let index = host.byte(OPEN_FILES);
    host.load_x(index);
    if index >= MAX_OPEN_FILES {
        return Err(FileError::TooManyFiles);
    }
    host.increment(OPEN_FILES);
    host.update(SECONDARY_ADDRESS, |secondary| secondary | USE_CHANNEL);
    for (variable, table) in COLUMNS {
        host.set_byte(table + u16::from(index), host.byte(variable));
    }
    Ok(())
}

fn open_device(host: &mut Host) {
    let device = device(host);
    host.load_a(device);
    match device {
        KEYBOARD => host.owe(costs::OPEN_KEYBOARD),
        SCREEN => {
            host.owe(costs::OPEN_SCREEN);
            host.compare(device, SCREEN);
        }
        TAPE if !tape::is_writing(host) && tape::is_on_datasette(host) => {
            return tape_files::begin(host, SEARCH_TAPE_FILE);
        }
        TAPE => {
            let result = tape::open(host);
            return conclude(host, result);
        }
        RS232 => {
            host.owe(costs::OPEN_PORT);
            rs232::port::open(host);
            return host.rts();
        }
        _ => {
            host.owe(costs::OPEN_SERIAL);
            return open_on_bus(host);
        }
    }
    conclude(host, Ok(()));
}

pub fn open_on_bus(host: &mut Host) {
    let uses_bus = secondary_address(host).is_some() && host.byte(NAME_LEN) != 0;
    if !(uses_bus && rs232::holds_up_bus(host, OPEN_ON_BUS)) {
        let result = send_name(host);
        conclude(host, result);
    }
}

/// Opens the current file on its serial device. Without a name, the device is not even asked.
pub fn send_name(host: &mut Host) -> Result<(), FileError> {
    host.load_a(host.byte(SECONDARY_ADDRESS));
    if secondary_address(host).is_none() {
        host.owe(costs::NAME_WITHOUT_CHANNEL);
        return Ok(());
    }
    send_name_on_any_channel(host)
}

pub fn send_name_on_any_channel(host: &mut Host) -> Result<(), FileError> {
    host.load_y(host.byte(NAME_LEN));
    if host.byte(NAME_LEN) == 0 {
        host.owe(costs::NAME_EMPTY);
        return Ok(());
    }
    host.owe(costs::SEND_NAME);
    if host.family() == Family::C64 {
        host.set_byte(STATUS, 0);
    }
    serial::listen(host, host.byte(DEVICE));
    serial::secondary(host, host.byte(SECONDARY_ADDRESS) | OPEN_CHANNEL);
    check_present(host)?;
    send_name_bytes(host);
    Ok(())
}

/// To a device that listens already.
pub fn send_name_bytes(host: &mut Host) {
    for (sent, byte) in (1..=u8::MAX).zip(file_name(host)) {
        host.owe(costs::SEND_NAME_BYTE);
        serial::send(host, byte);
        host.system.cpu.y = sent;
    }
    serial::unlisten(host);
}

/// `send` for machine code. When the device is absent, it fails in its caller's place.
pub fn open_for_caller(host: &mut Host, send: fn(&mut Host) -> Result<(), FileError>) {
    let result = send(host);
    if result.is_err() {
        host.drop_caller();
    }
    conclude(host, result);
}

/// Closes the current file on its serial device.
pub fn send_close(host: &mut Host) {
    host.test_bits(host.system.cpu.a, host.byte(SECONDARY_ADDRESS));
    match secondary_address(host) {
        Some(_) => send_close_on_any_channel(host),
        None => host.set_carry(false),
    }
}

pub fn send_close_on_any_channel(host: &mut Host) {
    host.owe(costs::SEND_CLOSE);
    let channel = host.byte(SECONDARY_ADDRESS) & serial::CHANNEL_MASK;
    serial::listen(host, host.byte(DEVICE));
    serial::secondary(host, channel | CLOSE_CHANNEL);
    serial::unlisten(host);
}

/// CLOSE. A file that is not open is no error.
pub fn close(host: &mut Host) {
    host.owe(costs::CLOSE);
    match find(host, host.system.cpu.a) {
        Some(index) => close_at(host, index),
        None => conclude(host, Ok(())),
    }
}

pub fn close_at(host: &mut Host, index: u8) {
    select(host, index);
    let device = device(host);
    match device {
        KEYBOARD => host.owe(costs::CLOSE_KEYBOARD),
        SCREEN => host.owe(costs::CLOSE_SCREEN),
        TAPE => tape::close(host),
        RS232 => {}
        _ => {
            host.charge(costs::CLOSE_SERIAL);
            host.push(index);
            return close_on_bus(host);
        }
    }
    remove_from_table(host, index);
    if device == RS232 {
        rs232::port::close(host);
    }
    host.rts();
}

/// The file's place in the table waits on the stack.
pub fn close_on_bus(host: &mut Host) {
    if !(secondary_address(host).is_some() && rs232::holds_up_bus(host, CLOSE_ON_BUS)) {
        send_close(host);
        remove_pushed(host);
        host.rts();
    }
}

pub fn remove_pushed(host: &mut Host) {
    let index = host.pull();
    remove_from_table(host, index);
}

/// The last entry fills the gap.
pub fn remove_from_table(host: &mut Host, index: u8) {
    let last = host.decrement(OPEN_FILES);
    host.system.cpu.a = index;
    host.system.cpu.x = index;
    host.compare(index, last);
    if index != last {
        host.owe(costs::CLOSE_MOVE);
        host.system.cpu.y = last;
        for (_, table) in COLUMNS {
            host.load_a(host.byte(table + u16::from(last)));
            host.set_byte(table + u16::from(index), host.system.cpu.a);
        }
    }
    host.set_carry(false);
}
