//! The input and the output channel: choosing them, and moving bytes through them.

use super::{DRIVE, FileError, KEYBOARD, RS232, SCREEN, TAPE, check_present, conclude, fail};
use super::{as_served, files, port_output, rs232, secondary_address, serial, tape, tape_files};
use crate::kernal::address::*;
use crate::kernal::editor::{self, input, output, print_call};
use crate::kernal::{Host, costs};
use crate::model::Family;
use crate::petscii::control;

/// The PET keeps it off its tapes.
const LINE_FEED: u8 = 0x0A;

/// CHKIN
pub fn choose_input(host: &mut Host) {
    host.charge(costs::CHOOSE_CHANNEL);
    match files::find_afresh(host) {
        Some(index) => choose_input_at(host, index),
        None => fail(host, FileError::FileNotOpen),
    }
}

pub fn choose_input_at(host: &mut Host, index: u8) {
    files::select(host, index);
    choose_current_input(host);
}

pub fn choose_current_input(host: &mut Host) {
    host.load_a(host.byte(DEVICE));
    choose_input_device(host);
}

/// The device is in A, and Z says that it is the keyboard.
pub fn choose_input_device(host: &mut Host) {
    let device = host.system.cpu.a;
    if host.zero() {
        host.owe(costs::CHOOSE_KEYBOARD);
        return set_device(host, INPUT_DEVICE);
    }
    host.compare(device, SCREEN);
    match as_served(host, device) {
        SCREEN => {
            host.owe(costs::CHOOSE_SCREEN_INPUT);
            set_device(host, INPUT_DEVICE);
        }
        RS232 => {
            host.owe(costs::CHOOSE_PORT);
            rs232::receive::choose(host, device);
        }
        ..=TAPE if is_tape_written(host) => fail(host, FileError::NotInputFile),
        ..=TAPE => set_device(host, INPUT_DEVICE),
        _ => call_talker(host),
    }
}

/// CHKOUT
pub fn choose_output(host: &mut Host) {
    host.charge(costs::CHOOSE_CHANNEL);
    match files::find_afresh(host) {
        Some(index) => choose_output_at(host, index),
        None => fail(host, FileError::FileNotOpen),
    }
}

pub fn choose_output_at(host: &mut Host, index: u8) {
    files::select(host, index);
    choose_current_output(host);
}

pub fn choose_current_output(host: &mut Host) {
    let device = host.byte(DEVICE);
    host.system.cpu.a = device;
    host.compare(device, SCREEN);
    match as_served(host, device) {
        KEYBOARD => {
            host.owe(costs::CHOOSE_KEYBOARD_OUTPUT);
            fail(host, FileError::NotOutputFile);
        }
        SCREEN => {
            host.owe(costs::CHOOSE_SCREEN_OUTPUT);
            set_device(host, OUTPUT_DEVICE);
        }
        RS232 => {
            host.owe(costs::CHOOSE_PORT);
            rs232::transmit::choose(host, device);
        }
        TAPE if is_tape_written(host) => set_device(host, OUTPUT_DEVICE),
        TAPE => fail(host, FileError::NotOutputFile),
        _ => call_listener(host),
    }
}

/// CHKOUT for BASIC, which keeps A unless there is an error.
pub fn choose_output_keeping_a(host: &mut Host) {
    host.owe(costs::KEEP_A);
    host.push(host.system.cpu.a);
    host.jsr(CHKOUT, OUTPUT_IS_CHOSEN);
}

pub fn output_is_chosen(host: &mut Host) {
    host.owe(costs::RESTORE_A);
    host.system.cpu.x = host.system.cpu.a;
    let kept = host.pull();
    host.load_a(if host.carry() {
        host.system.cpu.x
    } else {
        kept
    });
}

fn is_tape_written(host: &mut Host) -> bool {
    host.owe(costs::CHOOSE_TAPE);
    host.system.cpu.x = host.byte(SECONDARY_ADDRESS);
    host.compare(host.system.cpu.x, serial::USE_CHANNEL);
    tape::is_writing(host)
}

/// Makes the device in A the `channel`'s.
pub fn set_device(host: &mut Host, channel: Place) {
    host.set_byte(channel, host.system.cpu.a);
    conclude(host, Ok(()));
}

/// Calls the device in A to talk, on the current file's channel.
pub fn call_talker(host: &mut Host) {
    if !rs232::holds_up_bus(host, CALL_TALKER) {
        call_device(host, serial::talk, serial::talk_secondary);
        serial::turn_around(host);
        accept_answer(host, INPUT_DEVICE);
    }
}

pub fn call_listener(host: &mut Host) {
    if !rs232::holds_up_bus(host, CALL_LISTENER) {
        call_device(host, serial::listen, serial::secondary);
        serial::release_attention(host);
        accept_answer(host, OUTPUT_DEVICE);
    }
}

fn call_device(host: &mut Host, call: fn(&mut Host, u8), choose: fn(&mut Host, u8)) {
    host.owe(costs::CHOOSE_SERIAL);
    if host.is_pet() {
        forget_disk_status(host);
    }
    host.system.cpu.x = host.system.cpu.a;
    call(host, host.system.cpu.x);
    if let Some(secondary) = secondary_address(host) {
        choose(host, secondary);
    }
}

/// On a PET, any use of a channel on the bus makes DS$ stale. Its string is marked as free, as BASIC would.
fn forget_disk_status(host: &mut Host) {
    const LEN: u8 = 40;
    const FREE: u8 = 0xFF;
    host.owe(costs::pet::FORGET_DISK_STATUS);
    if host.byte(pet::DISK_STATUS) != 0 {
        host.poke(host.indexed(pet::DISK_STATUS + 1, LEN), LEN);
        host.poke(host.indexed(pet::DISK_STATUS + 1, LEN + 1), FREE);
    }
    host.set_byte(pet::DISK_STATUS, 0);
}

/// Makes the device in X the `channel`'s, if it has answered.
pub fn accept_answer(host: &mut Host, channel: Place) {
    host.test_bits(host.system.cpu.x, host.byte(STATUS));
    match check_present(host) {
        Ok(()) => set_device(host, channel),
        Err(error) => fail(host, error),
    }
}

/// CLRCHN
pub fn clear(host: &mut Host) {
    host.charge(costs::CLEAR_CHANNELS);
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
    if !host.is_pet() {
        host.load_x(SCREEN);
    }
    host.load_a(KEYBOARD);
}

/// CLALL forgets the files, without telling their devices.
pub fn forget_files(host: &mut Host) {
    host.owe(costs::FORGET_FILES);
    host.set_byte(OPEN_FILES, 0);
    clear(host);
}

/// GETIN from the device in A, which is not the keyboard: its poll is a trap of its own.
pub fn get(host: &mut Host) {
    host.owe(costs::GET_FROM_DEVICE);
    if as_served(host, host.system.cpu.a) == RS232 {
        rs232::receive::get(host);
        host.rts();
    } else {
        read_device(host, host.system.cpu.a);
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
        read_device(host, host.byte(INPUT_DEVICE));
    }
}

pub fn read_device(host: &mut Host, device: u8) {
    match as_served(host, device) {
        SCREEN => {
            host.owe(costs::READ_SCREEN);
            host.set_byte(READING_SCREEN, SCREEN);
            host.set_byte(INPUT_END, host.byte(LAST_COLUMN));
            input::read_character(host);
        }
        RS232 => {
            host.owe(costs::READ_PORT);
            rs232::receive::read(host);
        }
        ..=TAPE if tape::is_read_from_datasette(host) => tape_files::read(host),
        ..=TAPE => {
            tape::read(host);
            host.rts();
        }
        _ => read_serial(host),
    }
}

pub fn read_serial(host: &mut Host) {
    if host.byte(STATUS) == 0 {
        serial::receive(host);
    } else {
        host.owe(costs::READ_AFTER_END);
        host.load_a(control::RETURN);
    }
    conclude(host, Ok(()));
}

/// CHROUT
#[inline]
pub fn write(host: &mut Host) {
    write_device(host, host.byte(OUTPUT_DEVICE));
}

/// For a hook on CHROUT that has pushed the byte.
pub fn write_after_push(host: &mut Host) {
    write_pushed(host, host.byte(OUTPUT_DEVICE));
}

pub fn write_pushed(host: &mut Host, device: u8) {
    host.system.cpu.a = host.pull();
    write_device(host, device);
}

/// The `device` is not the screen, and carry says whether it is on the serial bus.
pub fn write_pushed_elsewhere(host: &mut Host, device: u8) {
    match host.carry() {
        true => write_pushed(host, DRIVE),
        false => write_pushed_to_port(host, device),
    }
}

/// Every odd device counts as the tape.
pub fn write_pushed_to_port(host: &mut Host, device: u8) {
    write_pushed(host, if device & TAPE != 0 { TAPE } else { RS232 });
}

#[inline]
fn write_device(host: &mut Host, device: u8) {
    let byte = host.system.cpu.a;
    match device {
        SCREEN => {
            host.owe(costs::WRITE_SCREEN);
            return print_call::print_and_return(host, byte);
        }
        ..SCREEN if host.is_pet() && byte == LINE_FEED => {}
        ..SCREEN if host.is_pet() => tape::write(host, byte),
        TAPE => tape::write(host, byte),
        KEYBOARD | RS232 if host.family() == Family::Vic20 => rs232::lose_byte(host),
        KEYBOARD | RS232 => {
            host.owe(costs::WRITE_PORT);
            host.set_carry(false);
            return port_output::write_port(host);
        }
        _ => {
            host.owe(costs::WRITE_SERIAL);
            serial::send(host, byte);
        }
    }
    host.rts();
}

/// Whether CHROUT would lead straight to the screen editor, so that [`print`] may stand in for it.
#[inline]
pub fn output_is_stock(host: &Host) -> bool {
    host.byte(OUTPUT_DEVICE) == SCREEN
        && match host.is_pet() {
            true => editor::pet::print_hook(host).is_none(),
            false => {
                host.word(OUTPUT_VECTOR) == host.at(STOCK_OUTPUT)
                    && !host.system.board.is_ram(host.at(STOCK_OUTPUT))
            }
        }
}

/// Whether `text` has to go through CHROUT all the same: a PET's bell takes its time.
#[inline]
pub fn takes_time(host: &Host, mut text: impl Iterator<Item = u8>) -> bool {
    host.is_pet() && text.any(editor::pet::is_bell)
}

/// `JSR CHROUT`, with its whole cost, when [`output_is_stock`]. Keeps A, X and Y.
#[inline]
pub fn print(host: &mut Host, byte: u8) {
    host.owe(host.cost(costs::CALL_THROUGH_VECTOR) + costs::WRITE_SCREEN);
    output::print(host, byte);
}
