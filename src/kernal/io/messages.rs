//! SEARCHING, LOADING and the other messages. Each character goes through CHROUT's vector.

use crate::cpu::Flag;
use crate::kernal::address::*;
use crate::kernal::{Host, costs};

// Where each text starts in the table of messages.
pub const ERROR_TEXT: u8 = 0;
const SEARCHING_TEXT: u8 = 12;
const FOR_TEXT: u8 = 23;
pub const PRESS_PLAY_TEXT: u8 = 27;
pub const PRESS_RECORD_TEXT: u8 = 46;
const LOADING_TEXT: u8 = 73;
const SAVING_TEXT: u8 = 81;
const VERIFYING_TEXT: u8 = 89;
pub const OK_TEXT: u8 = 106;

/// Marks a text's last character.
const LAST: u8 = 0x80;

pub fn print_if_wanted(host: &mut Host) {
    host.owe(costs::CHECK_MESSAGE_MODE);
    let mode = host.byte(MESSAGE_MODE);
    host.test_bits(host.system.cpu.a, mode);
    match mode.cast_signed() {
        ..0 => print(host),
        0.. => end_message(host),
    }
}

/// Prints the table from Y to a text's end. The flags wait on the stack, with the mark in N.
pub fn print(host: &mut Host) {
    host.owe(costs::MESSAGE_CHARACTER);
    let code = host.read_indexed(MESSAGES, host.system.cpu.y);
    host.load_a(code);
    host.push(host.system.cpu.status());
    host.load_a(code & !LAST);
    host.jsr(CHROUT, PRINT_REST_OF_MESSAGE);
}

pub fn print_rest(host: &mut Host) {
    host.owe(costs::MESSAGE_GOES_ON);
    host.system.cpu.y = host.system.cpu.y.wrapping_add(1);
    let status = host.pull();
    host.system.cpu.set_status(status);
    match host.system.cpu.flag(Flag::Negative) {
        true => end_message(host),
        false => print(host),
    }
}

fn end_message(host: &mut Host) {
    host.owe(costs::END_MESSAGE);
    host.set_carry(false);
    host.rts();
}

/// Prints `text` and goes on at `next`, unless messages are off.
fn say(host: &mut Host, text: u8, next: Place) {
    host.owe(costs::SAY);
    host.load_a(host.byte(MESSAGE_MODE));
    if host.system.cpu.a.cast_signed() >= 0 {
        return host.rts();
    }
    host.load_y(text);
    host.jsr(PRINT_MESSAGE, next);
}

pub fn say_searching(host: &mut Host) {
    say(host, SEARCHING_TEXT, SAY_FOR_NAME);
}

pub fn say_saving(host: &mut Host) {
    say(host, SAVING_TEXT, SAY_NAME);
}

pub fn say_for_name(host: &mut Host) {
    host.owe(costs::SAY);
    host.load_a(host.byte(NAME_LEN));
    if host.zero() {
        return host.rts();
    }
    host.load_y(FOR_TEXT);
    host.jsr(PRINT_MESSAGE, SAY_NAME);
}

pub fn say_name(host: &mut Host) {
    host.owe(costs::SAY_NAME);
    host.load_y(0);
    match host.byte(NAME_LEN) {
        0 => host.rts(),
        _ => say_name_byte(host),
    }
}

/// The one that Y counts.
fn say_name_byte(host: &mut Host) {
    host.owe(costs::SAY_NAME_BYTE);
    host.load_a(host.peek(host.indexed(NAME_POINTER, host.system.cpu.y)));
    host.jsr(CHROUT, SAY_REST_OF_NAME);
}

pub fn say_rest_of_name(host: &mut Host) {
    host.owe(costs::SAY_NAME);
    host.load_y(host.system.cpu.y.wrapping_add(1));
    host.compare(host.system.cpu.y, host.byte(NAME_LEN));
    match host.zero() {
        true => host.rts(),
        false => say_name_byte(host),
    }
}

pub fn say_loading(host: &mut Host) {
    host.owe(costs::SAY);
    host.load_a(host.byte(VERIFYING));
    host.system.cpu.y = match host.zero() {
        true => LOADING_TEXT,
        false => VERIFYING_TEXT,
    };
    host.jump(PRINT_CONTROL_MESSAGE);
}
