//! CHROUT into the buffer of the tape or of RS-232. X and Y wait on the stack meanwhile.

use super::datasette;
use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::media::pulses;

/// Puts A into the tape's buffer if carry is set, and else into that of RS-232.
pub fn write_port(host: &mut Host) {
    host.owe(costs::BEGIN_PORT_OUTPUT);
    host.set_byte(OUTPUT_BYTE, host.system.cpu.a);
    host.push(host.system.cpu.x);
    host.push(host.system.cpu.y);
    match host.carry() {
        true => write_tape(host),
        false => write_rs232(host),
    }
}

/// Adds [`OUTPUT_BYTE`] to the tape's buffer.
fn write_tape(host: &mut Host) {
    host.owe(costs::TAPE_BYTE);
    if datasette::step_in_buffer(host) {
        return host.jsr(WRITE_BUFFER, BUFFER_IS_WRITTEN);
    }
    store_byte(host);
}

pub fn buffer_is_written(host: &mut Host) {
    if host.carry() {
        return end_port_output(host);
    }
    host.owe(costs::BLOCK_IS_OVER + costs::TAPE_BYTE);
    host.poke(host.word(TAPE_BUFFER_POINTER), pulses::kind::DATA);
    host.set_byte(TAPE_INDEX, 1);
    store_byte(host);
}

fn store_byte(host: &mut Host) {
    let place = host.indexed(TAPE_BUFFER_POINTER, host.byte(TAPE_INDEX));
    host.poke(place, host.byte(OUTPUT_BYTE));
    host.set_carry(false);
    end_port_output(host);
}

pub fn write_rs232(host: &mut Host) {
    host.owe(costs::WRITE_RS232);
    host.jsr(QUEUE_BYTE, PORT_IS_WRITTEN);
}

pub fn port_is_written(host: &mut Host) {
    host.set_carry(false);
    end_port_output(host);
}

/// Returns the byte, or with carry set error 0.
fn end_port_output(host: &mut Host) {
    host.owe(costs::END_PORT_OUTPUT);
    host.system.cpu.y = host.pull();
    host.system.cpu.x = host.pull();
    host.load_a(if host.carry() {
        0
    } else {
        host.byte(OUTPUT_BYTE)
    });
    host.rts();
}
