//! Reading a block from the datasette. As in the original, each pulse is an interrupt and each byte is
//! stored as it comes, since loaders take over by what they load onto the vectors.

use super::{VERIFY_MISMATCH, datasette, flag_status, motor};
use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::media::gcr::checksum;
use crate::media::pulses::{Copy, Heard, Listener};
use crate::model::Family;

// The bits of ST.
const SHORT_BLOCK: u8 = 0x04;
const CHECKSUM_ERROR: u8 = 0x20;

/// The source that the read line is: CIA 1's FLAG, or VIA 2's CA1.
const C64_READ_LINE: u8 = 0x10;
const VIC20_READ_LINE: u8 = 0x02;
const COPIES: u8 = 2;

pub fn start(host: &mut Host) {
    host.disable_interrupts();
    for variable in TAPE_LISTENER
        .into_iter()
        .chain([TAPE_IS_SOUND, TAPE_IS_COPYING])
    {
        host.set_byte(variable, 0);
    }
    let (register, source) = match host.family() {
        Family::Vic20 => (vic20::VIA2_INTERRUPTS, VIC20_READ_LINE),
        _ => {
            host.modify(VIC_CONTROL_1, |control| control & !datasette::DISPLAY_ON);
            (CIA1_INTERRUPTS, C64_READ_LINE)
        }
    };
    host.poke(register, !CIA_INTERRUPT);
    host.poke(register, CIA_INTERRUPT | source);
    host.set_word(SAVED_INTERRUPT_VECTOR, host.word(INTERRUPT_VECTOR));
    host.set_word(INTERRUPT_VECTOR, host.at(READ_PULSE));
    host.set_byte(TAPE_COPIES_LEFT, COPIES);
    motor::start(host);
    host.owe(costs::MOTOR_START_UP);
    host.enable_interrupts();
    host.jump(AWAIT_BLOCK);
}

fn listener(host: &Host) -> Listener {
    Listener::from_bytes(TAPE_LISTENER.map(|variable| host.byte(variable)))
}

/// The interrupt's handler.
pub fn read_pulse(host: &mut Host) {
    host.owe(costs::READ_PULSE);
    host.system.board.load_unwatched(match host.family() {
        Family::Vic20 => vic20::VIA2_PORT_A,
        _ => CIA1_INTERRUPTS,
    });
    let mut listener = listener(host);
    let heard = listener.hear(host.system.board.datasette().last_pulse());
    for (variable, byte) in TAPE_LISTENER.into_iter().zip(listener.to_bytes()) {
        host.set_byte(variable, byte);
    }
    match heard {
        Some(Heard::Start) => {
            host.set_word(SOURCE_POINTER, host.word(START_POINTER));
            host.set_byte(TAPE_IS_COPYING, 1);
            host.set_byte(TAPE_PARITY, 0);
        }
        _ if host.byte(TAPE_IS_COPYING) == 0 => {}
        Some(Heard::Byte(byte)) => take_byte(host, byte, listener.copy()),
        Some(Heard::End(copy)) => end_copy(host, copy, SHORT_BLOCK),
        None => {}
    }
    host.jump(LEAVE_NMI);
}

/// The second copy mends the first, and is passed over if that was sound.
fn take_byte(host: &mut Host, byte: Option<u8>, copy: Copy) {
    let (address, end) = (host.word(SOURCE_POINTER), host.word(END_POINTER));
    let parity = host.update(TAPE_PARITY, |parity| parity ^ byte.unwrap_or(0));
    if address >= end {
        let range = host.word(START_POINTER).min(end).into()..end.into();
        let is_mended = Some(checksum(&host.system.board.ram()[range])) == byte;
        if parity == 0 || is_mended {
            host.set_byte(TAPE_IS_SOUND, 1);
        }
        return end_copy(host, copy, CHECKSUM_ERROR);
    }
    host.set_word(SOURCE_POINTER, address + 1);
    match byte.filter(|_| host.byte(TAPE_IS_SOUND) == 0) {
        Some(byte) if host.byte(VERIFYING) == 0 => host.poke(address, byte),
        Some(byte) if host.peek(address) != byte => flag_status(host, VERIFY_MISMATCH),
        _ => {}
    }
}

/// After the last, ST gets the `fault` unless some copy was sound.
fn end_copy(host: &mut Host, copy: Copy, fault: u8) {
    host.set_byte(TAPE_IS_COPYING, 0);
    if host.decrement(TAPE_COPIES_LEFT) == 0 || copy == Copy::Second {
        host.set_byte(TAPE_COPIES_LEFT, 0);
        if host.byte(TAPE_IS_SOUND) == 0 {
            flag_status(host, fault);
        }
        host.set_word(SOURCE_POINTER, host.word(END_POINTER));
        datasette::switch_off(host);
    }
}

/// Waits until the interrupts have given the vector back. The end of the tape, at which the
/// original waits for ever, ends the block or else counts as STOP.
pub fn await_block(host: &mut Host) {
    let tape = host.system.board.datasette();
    let is_reading = host.word(INTERRUPT_VECTOR) == host.at(READ_PULSE);
    if !(is_reading && tape.is_playing() && tape.has_ended()) {
        return datasette::await_block(host);
    }
    if host.byte(TAPE_IS_COPYING) != 0 || host.byte(TAPE_COPIES_LEFT) < COPIES {
        end_copy(host, Copy::Second, SHORT_BLOCK);
        host.set_carry(false);
    } else {
        host.notice("The tape has come to its end.".into());
        datasette::switch_off(host);
        host.set_carry(true);
    }
    datasette::end_block(host);
}
