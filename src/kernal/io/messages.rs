//! SEARCHING, LOADING and the other messages. Each character goes through CHROUT, or a PET's editor.

use crate::cpu::Flag;
use crate::kernal::address::*;
use crate::kernal::{Host, costs};

// Where each text starts in the table of messages.
pub const ERROR_TEXT: u8 = 0;
pub const PRESS_PLAY_TEXT: u8 = 27;
pub const PRESS_RECORD_TEXT: u8 = 46;
pub const FOUND_TEXT: u8 = 99;
pub const OK_TEXT: u8 = 106;
/// The PET's LOADING and VERIFYING borrow the end of SEARCHING.
const PET_ENDING_TEXT: u8 = 57;

/// Where a text starts on the other machines, and on the PET.
type Text = [u8; 2];
const SEARCHING_TEXT: Text = [12, 50];
const FOR_TEXT: Text = [23, 61];
const LOADING_TEXT: Text = [73, 95];
const SAVING_TEXT: Text = [81, 100];
const VERIFYING_TEXT: Text = [89, 109];

/// Marks a text's last character.
const LAST: u8 = 0x80;
/// The page of the line that is typed at the prompt.
const INPUT_PAGE: u8 = 0x02;

fn choose(host: &mut Host, text: Text) {
    host.load_y(text[usize::from(host.is_pet())]);
}

/// Its bit 7 asks for these messages. A PET prints them only for a command that was typed.
fn mode(host: &Host) -> u8 {
    match host.is_pet() {
        true => u8::from(host.byte(pet::TEXT_PAGE) == INPUT_PAGE) << 7,
        false => host.byte(MESSAGE_MODE),
    }
}

pub fn test_direct_mode(host: &mut Host) {
    host.owe(costs::pet::TEST_DIRECT_MODE);
    host.system.cpu.a = host.byte(pet::TEXT_PAGE);
    host.compare(host.system.cpu.a, INPUT_PAGE);
}

pub fn print_if_wanted(host: &mut Host) {
    host.owe(costs::CHECK_MESSAGE_MODE);
    let mode = mode(host);
    host.test_bits(host.system.cpu.a, mode);
    match mode.cast_signed() {
        ..0 => print(host),
        0.. => end_message(host),
    }
}

/// Prints the table from Y to a text's end. The flags wait on the stack, with the mark in N.
pub fn print(host: &mut Host) {
    host.owe(costs::MESSAGE_CHARACTER);
    let code = match host.is_pet() {
        true => host.read_indexed(pet::MESSAGES, host.system.cpu.y),
        false => host.read_indexed(MESSAGES, host.system.cpu.y),
    };
    host.load_a(code);
    host.push(host.system.cpu.status());
    host.load_a(code & !LAST);
    host.jsr(
        if host.is_pet() {
            PRINT_TO_SCREEN
        } else {
            CHROUT
        },
        PRINT_REST_OF_MESSAGE,
    );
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
fn say(host: &mut Host, text: Text, next: Place) {
    host.owe(costs::SAY);
    host.load_a(mode(host));
    if host.system.cpu.a.cast_signed() >= 0 {
        return host.rts();
    }
    choose(host, text);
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
    choose(host, FOR_TEXT);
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
    choose(
        host,
        if host.zero() {
            LOADING_TEXT
        } else {
            VERIFYING_TEXT
        },
    );
    match host.is_pet() {
        true => host.jsr(PRINT_CONTROL_MESSAGE, pet::SAY_ENDING),
        false => host.jump(PRINT_CONTROL_MESSAGE),
    }
}

pub fn say_ending(host: &mut Host) {
    host.load_y(PET_ENDING_TEXT);
    print_if_wanted(host);
}
