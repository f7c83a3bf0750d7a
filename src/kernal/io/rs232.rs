//! Device 2. Opening it takes memory as on the real machine, but nothing is plugged in.

use crate::kernal::address::*;
use crate::kernal::{Host, costs};

use super::files;

/// Returned with carry set, this tells BASIC that the top of memory has moved.
const MEMORY_CHANGED: u8 = 0xF0;
const INPUT_BUFFER_EMPTY: u8 = 0x08;
/// The rates that the low bits of the control register select, from 1 up.
const BAUD_RATES: [u32; 10] = [50, 75, 110, 134, 150, 300, 600, 1200, 1800, 2400];
/// What the original's NMI handler takes of each half bit.
const HANDLER_CYCLES: u16 = 100;
/// The user port's RTS and DTR outputs, and CIA 2's bit for transmitted data.
const HANDSHAKE_LINES: u8 = 0x06;
const TRANSMIT_LINE: u8 = 0x04;
const BUFFERS: [u16; 2] = [RS232_INPUT_BUFFER, RS232_OUTPUT_BUFFER];

fn reset_port(host: &mut Host) {
    host.poke(CIA2_INTERRUPTS, 0x7F);
    host.poke(CIA2_DIRECTION_B, HANDSHAKE_LINES);
    host.poke(USER_PORT, HANDSHAKE_LINES);
    host.modify(SERIAL_PORT, |port| port | TRANSMIT_LINE);
    host.set_byte(RS232_INTERRUPTS, 0);
}

fn set_top_of_memory(host: &mut Host, top: u16) {
    host.set_word(MEMORY_TOP, top);
    host.load_xy(top);
    host.load_a(MEMORY_CHANGED);
    host.set_carry(true);
}

/// The name holds the port's settings. Each buffer takes a page from the top of memory.
pub fn open(host: &mut Host) {
    host.owe(costs::OPEN_RS232);
    reset_port(host);
    host.set_byte(RS232_STATUS, 0);
    for (address, setting) in (RS232_CONTROL..RS232_STATUS).zip(files::name(host)) {
        host.set_byte(address, setting);
    }
    let control = host.byte(RS232_CONTROL);
    host.set_byte(RS232_BIT_COUNT, 9 - (control >> 5 & 3));
    if let Some(baud) = BAUD_RATES.get(usize::from(control & 0x0F).wrapping_sub(1)) {
        let half_bit = (host.system.board.standard().clock_hz() + baud) / (2 * baud);
        host.set_word(RS232_HALF_BIT_TIME, half_bit as u16 - HANDLER_CYCLES);
    }
    let half_bit = host.word(RS232_HALF_BIT_TIME).wrapping_add(HANDLER_CYCLES);
    host.set_word(RS232_BIT_TIME, half_bit.wrapping_mul(2));
    let mut top = host.word(MEMORY_TOP);
    for buffer in BUFFERS {
        if host.byte(buffer + 1) == 0 {
            top = top.wrapping_sub(0x100);
            host.set_word(buffer, top);
        }
    }
    set_top_of_memory(host, top);
}

pub fn close(host: &mut Host) {
    host.owe(costs::CLOSE_RS232);
    reset_port(host);
    let mut top = host.word(MEMORY_TOP);
    for buffer in BUFFERS {
        if host.byte(buffer + 1) != 0 {
            top = top.wrapping_add(0x100);
            host.set_byte(buffer + 1, 0);
        }
    }
    set_top_of_memory(host, top);
}

pub fn read(host: &mut Host) {
    host.owe(costs::READ_RS232);
    host.update(RS232_STATUS, |status| status | INPUT_BUFFER_EMPTY);
    host.load_a(0);
    host.set_carry(false);
}

pub fn write(host: &mut Host) {
    host.owe(costs::WRITE_RS232);
    host.notice("Nothing is connected to the RS-232 port (device 2); its output is lost.".into());
    host.set_carry(false);
}
