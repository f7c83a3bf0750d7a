//! The routines for tape headers and blocks. With no tape, they ask for PLAY and wait until STOP is
//! pressed. `tape_blocks` does the reading; recording is not provided.

use super::messages::{OK_TEXT, PRESS_PLAY_TEXT, PRESS_RECORD_TEXT};
use super::{file_name, motor};
use crate::board::TapeKey;
use crate::kernal::address::*;
use crate::kernal::{Host, costs, keyboard, setup};
use crate::media::pulses;
use crate::model::Family;

pub const DISPLAY_ON: u8 = 0x10;
const BLOCK_LEN: u8 = pulses::BLOCK_LEN as u8;
/// The buffer must lie above the stack.
const LOWEST_BUFFER_PAGE: u8 = 2;
/// The lengths of the tones before a header and before other blocks.
const LONG_LEADER: u8 = 105;
const SHORT_LEADER: u8 = 20;
/// What a header's writer borrows, in the order in which it waits on the stack.
fn range() -> [Place; 4] {
    [
        START_POINTER + 1,
        START_POINTER,
        END_POINTER + 1,
        END_POINTER,
    ]
}

/// Puts the buffer's address in X and Y, and sets carry if it is usable.
pub fn find_buffer(host: &mut Host) {
    host.owe(costs::FIND_BUFFER);
    host.load_xy(host.word(TAPE_BUFFER_POINTER));
    host.compare(host.system.cpu.y, LOWEST_BUFFER_PAGE);
}

/// Makes the buffer the range to read or write.
pub fn span_buffer(host: &mut Host) {
    host.owe(costs::SPAN_BUFFER);
    find_buffer(host);
    host.set_word(START_POINTER, host.xy());
    let low = host.add(host.system.cpu.x, BLOCK_LEN);
    let high = host.add_with_carry(host.system.cpu.y, 0);
    host.set_word(END_POINTER, u16::from_le_bytes([low, high]));
}

/// Moves to the buffer's next byte, in Y too. Returns whether that is past its end, in Z too.
pub fn step_in_buffer(host: &mut Host) -> bool {
    host.owe(costs::STEP_IN_BUFFER);
    find_buffer(host);
    host.system.cpu.y = host.increment(TAPE_INDEX);
    host.compare(host.system.cpu.y, BLOCK_LEN);
    host.zero()
}

pub fn read_byte(host: &mut Host) {
    host.owe(costs::TAPE_BYTE);
    if step_in_buffer(host) {
        return host.jsr(READ_BUFFER, BUFFER_IS_READ);
    }
    host.load_a(host.peek(host.indexed(TAPE_BUFFER_POINTER, host.system.cpu.y)));
    host.set_carry(false);
    host.rts();
}

pub fn buffer_is_read(host: &mut Host) {
    host.owe(costs::BLOCK_IS_OVER);
    if host.carry() {
        return host.rts();
    }
    host.set_byte(TAPE_INDEX, 0);
    read_byte(host);
}

/// Returns whether a key of the datasette is down, in Z too.
pub fn sense_keys(host: &mut Host) -> bool {
    host.owe(costs::SENSE_KEYS);
    host.set_carry(false);
    let (port, keys) = motor::sense(host);
    !host.test_bits(keys, port)
}

fn ask_for(host: &mut Host, message: u8) {
    host.owe(costs::ASK_FOR_KEYS);
    if sense_keys(host) {
        return host.rts();
    }
    host.notice("The program waits for a key of the datasette, which has no tape for that.".into());
    host.load_y(message);
    host.jsr(PRINT_MESSAGE, AWAIT_PLAY);
}

/// Nobody needs to be asked, if there is a tape.
pub fn press_play(host: &mut Host) {
    host.system.board.press_tape_key(TapeKey::Play);
}

pub fn ask_for_play(host: &mut Host) {
    press_play(host);
    ask_for(host, PRESS_PLAY_TEXT);
}

pub fn ask_for_record(host: &mut Host) {
    ask_for(host, PRESS_RECORD_TEXT);
}

pub fn await_play(host: &mut Host) {
    host.owe(costs::CALL);
    host.jsr(CHECK_TAPE_STOP, CHECK_PLAY);
}

pub fn check_play(host: &mut Host) {
    host.owe(costs::CHECK_PLAY);
    press_play(host);
    if sense_keys(host) {
        host.load_y(OK_TEXT);
        host.jump(PRINT_MESSAGE);
    } else {
        host.jump(AWAIT_PLAY);
    }
}

pub fn check_stop(host: &mut Host) {
    host.owe(costs::CALL);
    host.jsr(STOP, ACT_ON_TAPE_STOP);
}

/// STOP ends the caller too, with error 0.
pub fn act_on_stop(host: &mut Host) {
    host.owe(costs::ACT_ON_STOP);
    host.set_carry(host.zero());
    if !host.zero() {
        return host.rts();
    }
    host.owe(costs::BREAK_TAPE);
    switch_off(host);
    host.drop_caller();
    end_block(host);
}

pub fn end_block(host: &mut Host) {
    host.owe(costs::END_BLOCK);
    host.set_byte(SAVED_INTERRUPT_VECTOR + 1, 0);
    host.load_a(0);
    host.rts();
}

pub fn read_buffer(host: &mut Host) {
    host.owe(costs::READ_BUFFER);
    host.set_byte(STATUS, 0);
    host.set_byte(VERIFYING, 0);
    transfer_buffer(host);
}

/// Reads or verifies.
pub fn transfer_buffer(host: &mut Host) {
    host.owe(costs::CALL);
    span_buffer(host);
    read_range(host);
}

pub fn read_range(host: &mut Host) {
    host.owe(costs::CALL);
    host.jsr(ASK_FOR_PLAY, PLAY_IS_ANSWERED);
}

pub fn write_buffer(host: &mut Host) {
    host.owe(costs::CALL);
    span_buffer(host);
    write_range(host);
}

pub fn write_range(host: &mut Host) {
    host.owe(costs::SET_LEADER);
    host.set_byte(LEADER_LEN, SHORT_LEADER);
    write_after_leader(host);
}

pub fn write_after_leader(host: &mut Host) {
    host.owe(costs::CALL);
    host.jsr(ASK_FOR_RECORD, RECORD_IS_ANSWERED);
}

/// Leaves by `exit` if STOP has ended the wait. Otherwise the original goes on at `next`.
pub fn unless_stopped(host: &mut Host, next: Place, exit: fn(&mut Host)) {
    host.owe(costs::UNLESS_STOPPED);
    match host.carry() {
        true => exit(host),
        false => host.jump(next),
    }
}

pub fn find_header(host: &mut Host) {
    host.owe(costs::FIND_HEADER);
    host.push(host.byte(VERIFYING));
    host.jsr(READ_BUFFER, HEADER_IS_READ);
}

pub fn header_is_read(host: &mut Host) {
    host.owe(costs::FIND_HEADER);
    let verifying = host.pull();
    host.set_byte(VERIFYING, verifying);
    host.load_a(verifying);
    unless_stopped(host, EXAMINE_HEADER, Host::rts);
}

pub fn find_named_header(host: &mut Host) {
    host.owe(costs::CALL);
    host.jsr(FIND_HEADER, HEADER_IS_FOUND);
}

/// A header holds its `kind`, the range and the name, and then blanks.
pub fn write_header(host: &mut Host, kind: u8) {
    host.owe(costs::CHECK_BUFFER);
    host.set_byte(OUTPUT_BYTE, kind);
    find_buffer(host);
    if !host.carry() {
        return host.rts();
    }
    for variable in range() {
        host.push(host.byte(variable));
    }
    let ends = [START_POINTER, END_POINTER].map(|pointer| host.word(pointer).to_le_bytes());
    let name = file_name(host);
    let mut header = [&[kind], ends.as_flattened(), &name].concat();
    host.owe(costs::WRITE_HEADER + name.len() as u32 * costs::HEADER_NAME_BYTE);
    host.set_byte(OUTPUT_BYTE, name.len() as u8);
    host.set_byte(HEADER_INDEX, header.len() as u8);
    header.resize(header.len().max(BLOCK_LEN.into()), b' ');
    for (index, byte) in (0..=u8::MAX).zip(header) {
        host.poke(host.indexed(TAPE_BUFFER_POINTER, index), byte);
    }
    span_buffer(host);
    host.set_byte(LEADER_LEN, LONG_LEADER);
    host.jsr(WRITE_AFTER_LEADER, HEADER_IS_WRITTEN);
}

pub fn header_is_written(host: &mut Host) {
    host.owe(costs::HEADER_IS_WRITTEN);
    for variable in range().into_iter().rev() {
        let byte = host.pull();
        host.set_byte(variable, byte);
    }
    host.load_y(host.system.cpu.a);
}

/// Waits until the tape's interrupts have given the vector back.
pub fn await_block(host: &mut Host) {
    host.owe(costs::AWAIT_BLOCK);
    host.load_a(host.byte(SAVED_INTERRUPT_VECTOR + 1));
    host.set_carry(false);
    if host.system.cpu.a == host.byte(INTERRUPT_VECTOR + 1) {
        end_block(host);
    } else {
        host.jsr(CHECK_TAPE_STOP, WATCH_STOP_KEY);
    }
}

/// No stock interrupt does this while a block passes.
pub fn watch_stop_key(host: &mut Host) {
    host.owe(costs::WATCH_STOP_KEY);
    keyboard::check_stop_key(host);
    host.jump(AWAIT_BLOCK);
}

/// Gives back the display, the timer and the vector, and keeps the flags.
pub fn switch_off(host: &mut Host) {
    let status = host.system.cpu.status();
    host.owe(costs::SWITCH_TAPE_OFF);
    motor::stop(host);
    if host.family() == Family::Vic20 {
        setup::vic20::take_back_via(host);
    } else {
        host.modify(VIC_CONTROL_1, |control| control | DISPLAY_ON);
        host.poke(CIA1_INTERRUPTS, !CIA_INTERRUPT);
    }
    setup::set_jiffy_timer(host);
    let [low, high] = host.word(SAVED_INTERRUPT_VECTOR).to_le_bytes();
    host.system.cpu.a = high;
    if high != 0 {
        host.owe(costs::RESTORE_INTERRUPT_VECTOR);
        host.set_word(INTERRUPT_VECTOR, host.word(SAVED_INTERRUPT_VECTOR));
        host.system.cpu.a = low;
    }
    host.system.cpu.set_status(status);
}

/// `index` is 8 for the table's first handler.
pub fn choose_handler(host: &mut Host, index: u8) {
    const FIRST_INDEX: u16 = 8;
    host.owe(costs::CHOOSE_HANDLER);
    let handler = host.peek_word(TAPE_HANDLERS - FIRST_INDEX + u16::from(index));
    host.set_word(INTERRUPT_VECTOR, handler);
    host.load_a(handler.to_le_bytes()[1]);
}

/// Readies the variables with which the handlers put a byte together, or take it apart.
pub fn begin_byte(host: &mut Host) {
    host.owe(costs::BEGIN_TAPE_BYTE);
    host.set_byte(TAPE_BITS_LEFT, u8::BITS as u8);
    for variable in TAPE_BYTE_STATE {
        host.set_byte(variable, 0);
    }
    host.load_a(0);
}
