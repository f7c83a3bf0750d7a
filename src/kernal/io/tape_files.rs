//! LOAD, OPEN and reading on device 1, when the datasette has the tape. Each step leads to the next
//! by way of the routines for headers and blocks.

use super::messages::FOUND_TEXT;
use super::{
    END_OF_FILE, FileError, VERIFY_MISMATCH, conclude, datasette, fail, file_name, flag_status,
};
use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::media::pulses::{BLOCK_LEN, kind};
use crate::model::Family;

// A header's fields.
const START_FIELD: u8 = 1;
const END_FIELD: u8 = 3;
const NAME_FIELD: u8 = 5;
/// No more of a name is shown.
const NAME_END: u8 = NAME_FIELD + 16;

fn header_byte(host: &Host, field: u8) -> u8 {
    host.peek(host.indexed(TAPE_BUFFER_POINTER, field))
}

fn header_word(host: &Host, field: u8) -> u16 {
    u16::from_le_bytes([field, field + 1].map(|field| header_byte(host, field)))
}

/// Passes over blocks that are no headers. The kind is left in X.
pub fn examine_header(host: &mut Host) {
    host.owe(costs::TAPE_STEP);
    let found = header_byte(host, 0);
    (host.system.cpu.a, host.system.cpu.x, host.system.cpu.y) = (found, found, 0);
    host.compare(found, kind::END_OF_TAPE);
    match found {
        kind::END_OF_TAPE => host.rts(),
        kind::BASIC | kind::FIXED | kind::DATA_HEADER => {
            match host.byte(MESSAGE_MODE).cast_signed() {
                ..0 => say_found(host),
                0.. => host.jump(HEADER_IS_ACCEPTED),
            }
        }
        _ => host.jump(FIND_HEADER),
    }
}

pub fn say_found(host: &mut Host) {
    host.owe(costs::CALL);
    host.load_y(FOUND_TEXT);
    host.jsr(PRINT_MESSAGE, SAY_FOUND_NAME);
}

pub fn say_found_name(host: &mut Host) {
    host.system.cpu.y = NAME_FIELD - 1;
    say_rest_of_found_name(host);
}

/// A C64 then leaves it on the screen for a while, since that is blank during the load.
pub fn say_rest_of_found_name(host: &mut Host) {
    host.owe(costs::TAPE_STEP);
    host.load_y(host.system.cpu.y.wrapping_add(1));
    if host.system.cpu.y < NAME_END {
        host.load_a(header_byte(host, host.system.cpu.y));
        host.jsr(CHROUT, SAY_REST_OF_FOUND_NAME);
    } else if host.family() == Family::C64 {
        host.load_a(host.byte(CLOCK + 1));
        host.set_carry(true);
        host.jsr(PAUSE.start, HEADER_IS_ACCEPTED);
    } else {
        host.jump(HEADER_IS_ACCEPTED);
    }
}

/// A name matches any that starts with it.
pub fn compare_header(host: &mut Host) {
    host.owe(costs::TAPE_STEP);
    let mut name = (NAME_FIELD..=u8::MAX).zip(file_name(host));
    match name.all(|(field, byte)| header_byte(host, field) == byte) {
        true => conclude(host, Ok(())),
        false => host.jump(FIND_NAMED_HEADER),
    }
}

/// Goes on at `next`, unless the last step has failed or was stopped.
pub fn then_call(host: &mut Host, routine: Place, next: Place) {
    host.owe(costs::CALL);
    match host.carry() {
        true => host.rts(),
        false => host.jsr(routine, next),
    }
}

/// The first step of LOAD and of OPEN.
pub fn begin(host: &mut Host, next: Place) {
    datasette::find_buffer(host);
    match host.carry() {
        true => host.jsr(ASK_FOR_PLAY, next),
        false => fail(host, FileError::IllegalDevice),
    }
}

pub fn search(host: &mut Host, next: Place) {
    host.owe(costs::TAPE_STEP);
    host.jsr(FIND_NAMED_HEADER, next);
}

/// Works out where the program goes, and says LOADING.
pub fn place_program(host: &mut Host) {
    host.owe(costs::TAPE_STEP);
    if host.carry() || host.byte(STATUS) & VERIFY_MISMATCH != 0 {
        host.set_carry(true);
        return host.rts();
    }
    let own = header_word(host, START_FIELD);
    let start = match header_byte(host, 0) {
        kind::BASIC if host.byte(SECONDARY_ADDRESS) == 0 => host.word(LOAD_POINTER),
        kind::BASIC | kind::FIXED => own,
        _ => return search(host, PLACE_TAPE_PROGRAM),
    };
    let len = header_word(host, END_FIELD).wrapping_sub(own);
    host.set_word(LOAD_POINTER, start);
    host.set_word(START_POINTER, start);
    host.set_word(END_POINTER, start.wrapping_add(len));
    host.jsr(SAY_LOADING, READ_TAPE_PROGRAM);
}

pub fn read_program(host: &mut Host) {
    host.owe(costs::CALL);
    host.jsr(READ_RANGE, END_TAPE_PROGRAM);
}

pub fn end_program(host: &mut Host) {
    host.owe(costs::TAPE_STEP);
    host.load_xy(host.word(END_POINTER));
    host.rts();
}

/// The first byte that is asked for will fetch a block.
pub fn end_opening(host: &mut Host) {
    host.owe(costs::TAPE_STEP);
    if !host.carry() {
        host.set_byte(TAPE_INDEX, BLOCK_LEN as u8 - 1);
    }
    host.rts();
}

/// CHRIN looks one byte ahead, for the zero that ends the file.
pub fn read(host: &mut Host) {
    host.owe(costs::CALL);
    host.set_byte(KEPT_REGISTER, host.system.cpu.x);
    host.jsr(READ_TAPE_BYTE, LOOK_AHEAD_ON_TAPE);
}

pub fn look_ahead(host: &mut Host) {
    host.owe(costs::TAPE_STEP);
    if host.carry() {
        host.system.cpu.x = host.byte(KEPT_REGISTER);
        return host.rts();
    }
    host.push(host.system.cpu.a);
    host.jsr(READ_TAPE_BYTE, END_TAPE_READ);
}

pub fn end_read(host: &mut Host) {
    host.owe(costs::TAPE_STEP);
    let byte = host.pull();
    host.system.cpu.x = host.byte(KEPT_REGISTER);
    if !host.carry() {
        if host.system.cpu.a == 0 {
            flag_status(host, END_OF_FILE);
        }
        host.decrement(TAPE_INDEX);
        host.load_a(byte);
    }
    host.rts();
}
