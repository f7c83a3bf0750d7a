//! The input and the output channel: choosing them, and moving bytes through them.

use super::files::{self, secondary_address};
use super::{FileError, KEYBOARD, RS232, SCREEN, TAPE, check_present, conclude};
use super::{rs232, serial, tape};
use crate::kernal::address::*;
use crate::kernal::editor::{input, output};
use crate::kernal::{Host, costs};
use crate::petscii::control;

/// Selects the file whose number is in X, and returns its device.
fn select_file(host: &mut Host) -> Result<u8, FileError> {
    host.owe(costs::CHOOSE_CHANNEL);
    let index = files::find_afresh(host).ok_or(FileError::FileNotOpen)?;
    files::select(host, index);
    let device = host.byte(DEVICE);
    host.load_a(device);
    if device != KEYBOARD {
        host.compare(device, SCREEN);
    }
    Ok(device)
}

/// Calls a serial device to talk or to listen, on the current file's channel.
fn call_device(host: &mut Host, call: fn(&mut Host, u8)) -> Result<(), FileError> {
    let device = host.byte(DEVICE);
    host.owe(costs::CHOOSE_SERIAL);
    call(host, device);
    if let Some(secondary) = secondary_address(host) {
        host.owe(costs::CHOOSE_SECONDARY);
        serial::secondary(host, secondary);
    }
    host.load_x(device);
    host.load_a(device);
    check_present(host)
}

/// CHKIN
pub fn choose_input(host: &mut Host) {
    let result = select_file(host).and_then(|device| {
        match device {
            KEYBOARD => host.owe(costs::CHOOSE_KEYBOARD),
            SCREEN => host.owe(costs::CHOOSE_SCREEN_INPUT),
            TAPE if tape::is_writing(host) => return Err(FileError::NotInputFile),
            TAPE | RS232 => host.owe(costs::CHOOSE_PORT),
            _ => call_device(host, serial::talk)?,
        }
        host.set_byte(INPUT_DEVICE, device);
        Ok(())
    });
    conclude(host, result);
}

/// CHKOUT
pub fn choose_output(host: &mut Host) {
    let result = select_file(host).and_then(|device| {
        match device {
            KEYBOARD => {
                host.owe(costs::CHOOSE_KEYBOARD_OUTPUT);
                return Err(FileError::NotOutputFile);
            }
            SCREEN => host.owe(costs::CHOOSE_SCREEN_OUTPUT),
            TAPE if !tape::is_writing(host) => return Err(FileError::NotOutputFile),
            TAPE | RS232 => host.owe(costs::CHOOSE_PORT),
            _ => call_device(host, serial::listen)?,
        }
        host.set_byte(OUTPUT_DEVICE, device);
        Ok(())
    });
    conclude(host, result);
}

/// CLRCHN
pub fn clear(host: &mut Host) {
    host.owe(costs::CLEAR_CHANNELS);
    if host.byte(OUTPUT_DEVICE) > SCREEN {
        host.owe(costs::CLEAR_SERIAL_CHANNEL);
        serial::unlisten(host);
    }
    host.set_carry(true);
    if host.byte(INPUT_DEVICE) > SCREEN {
        host.owe(costs::CLEAR_SERIAL_CHANNEL);
        serial::untalk(host);
    }
    host.set_byte(OUTPUT_DEVICE, SCREEN);
    host.set_byte(INPUT_DEVICE, KEYBOARD);
    host.load_x(SCREEN);
    host.load_a(KEYBOARD);
}

/// CLALL forgets the files, without telling their devices.
pub fn forget_files(host: &mut Host) {
    host.owe(costs::FORGET_FILES);
    host.set_byte(OPEN_FILES, 0);
    clear(host);
}

/// GETIN from anything but the keyboard, whose poll is a trap of its own.
pub fn get(host: &mut Host) {
    host.owe(costs::GET_FROM_DEVICE);
    if host.byte(INPUT_DEVICE) == RS232 {
        rs232::read(host);
        host.rts();
    } else {
        read_device(host);
    }
}

/// CHRIN
pub fn read(host: &mut Host) {
    if host.byte(INPUT_DEVICE) == KEYBOARD {
        host.owe(costs::READ_KEYBOARD);
        host.set_byte(INPUT_START_COLUMN, host.byte(CURSOR_COLUMN));
        host.set_byte(INPUT_START_ROW, host.byte(CURSOR_ROW));
        input::read_character(host);
    } else {
        host.owe(costs::READ_FROM_DEVICE);
        read_device(host);
    }
}

fn read_device(host: &mut Host) {
    match host.byte(INPUT_DEVICE) {
        SCREEN => {
            host.owe(costs::READ_SCREEN);
            host.set_byte(READING_SCREEN, SCREEN);
            host.set_byte(INPUT_END, host.byte(LAST_COLUMN));
            return input::read_character(host);
        }
        TAPE => tape::read(host),
        RS232 => {
            rs232::read(host);
            host.load_a(control::RETURN);
        }
        _ if host.byte(STATUS) != 0 => {
            host.owe(costs::READ_AFTER_END);
            host.load_a(control::RETURN);
        }
        _ => {
            serial::receive(host);
        }
    }
    conclude(host, Ok(()));
}

/// CHROUT
#[inline]
pub fn write(host: &mut Host) {
    let byte = host.system.cpu.a;
    match host.byte(OUTPUT_DEVICE) {
        SCREEN => {
            host.owe(costs::WRITE_SCREEN);
            output::print(host, byte);
        }
        TAPE => tape::write(host, byte),
        KEYBOARD | RS232 => rs232::write(host),
        _ => {
            host.owe(costs::WRITE_SERIAL);
            serial::send(host, byte);
        }
    }
}

/// Whether CHROUT would lead straight to the screen editor, so that [`print`] may stand in for it.
#[inline]
pub fn output_is_stock(host: &Host) -> bool {
    host.word(OUTPUT_VECTOR) == STOCK_OUTPUT
        && host.byte(OUTPUT_DEVICE) == SCREEN
        && !host.system.board.is_ram(STOCK_OUTPUT)
}

/// `JSR CHROUT`, with its whole cost, when [`output_is_stock`]. Keeps A, X and Y.
#[inline]
pub fn print(host: &mut Host, byte: u8) {
    host.owe(costs::CALL_THROUGH_VECTOR + costs::WRITE_SCREEN);
    output::print(host, byte);
}
