//! Opening and closing the port. Each of its two buffers takes a page from the top of memory.

use super::*;
use crate::kernal::io::file_name;

/// Returned with carry set, this tells BASIC that the top of memory has moved.
const MEMORY_CHANGED: u8 = 0xF0;
/// The bits of the control register that choose a rate, from 1 up, and that shorten a word.
const RATE: u8 = 0x0F;
const ONE_BIT_FEWER: u8 = 0x20;
const TWO_BITS_FEWER: u8 = 0x40;
/// What the tables of rates leave to the NMI's handler, of a whole bit.
const HANDLER_CYCLES: u8 = 200;
const BUFFERS: [Place; 2] = [RS232_INPUT_BUFFER, RS232_OUTPUT_BUFFER];
const PAGE_LEN: u16 = 0x100;

pub fn reset(host: &mut Host) {
    host.owe(costs::RESET_PORT);
    if !has_nmis(host) {
        host.poke(vic20::VIA1_DIRECTION_B, REQUEST_TO_SEND | TERMINAL_READY);
        return host.poke(vic20::USER_PORT, REQUEST_TO_SEND | TERMINAL_READY);
    }
    host.poke(CIA2_INTERRUPTS, !CIA_INTERRUPT);
    host.poke(CIA2_DIRECTION_B, REQUEST_TO_SEND | TERMINAL_READY);
    host.poke(USER_PORT, REQUEST_TO_SEND | TERMINAL_READY);
    rest_line(host);
}

pub fn rest_line(host: &mut Host) {
    host.owe(costs::REST_LINE);
    host.system.cpu.a = host.modify(SERIAL_PORT, |port| port | TRANSMITTED_DATA);
    host.set_byte(RS232_INTERRUPTS, 0);
    host.load_y(0);
}

/// Leaves one more than the bits of a word in X.
pub fn count_bits(host: &mut Host) -> u8 {
    host.owe(costs::COUNT_BITS);
    let control = host.byte(RS232_CONTROL);
    let fewer = (control & (ONE_BIT_FEWER | TWO_BITS_FEWER)) / ONE_BIT_FEWER;
    host.test_bits(ONE_BIT_FEWER, control);
    host.system.cpu.x = MOST_BITS - fewer;
    if fewer > 0 {
        host.load_x(MOST_BITS - fewer);
    }
    MOST_BITS - fewer
}

/// The file's name holds the port's settings.
pub fn open(host: &mut Host) {
    host.owe(costs::OPEN_RS232);
    reset(host);
    host.set_byte(RS232_STATUS, 0);
    for (address, setting) in (host.at(RS232_CONTROL)..host.at(RS232_STATUS)).zip(file_name(host)) {
        host.owe(costs::OPEN_RS232_SETTING);
        host.set_byte(address, setting);
    }
    let bits = count_bits(host);
    host.set_byte(RS232_BIT_COUNT, bits);
    let Some(rate) = (host.byte(RS232_CONTROL) & RATE).checked_sub(1) else {
        return start(host);
    };
    let table = match host.byte(IS_PAL) {
        0 => NTSC_RATES,
        _ => PAL_RATES,
    };
    host.owe(costs::LOOK_UP_RATE);
    let [low, high] = host.peek_word(table + 2 * u16::from(rate)).to_le_bytes();
    start_at_rate(host, low, high);
}

pub fn start_at_rate(host: &mut Host, low: u8, high: u8) {
    host.owe(costs::SET_RATE);
    host.set_word(RS232_HALF_BIT_TIME, u16::from_le_bytes([low, high]));
    start(host);
}

/// Works out the time of a whole bit. The doubled low byte of half a bit's is in `low` and carry.
pub fn set_bit_time(host: &mut Host, low: u8) {
    host.owe(costs::SET_BIT_TIME);
    let half = host.byte(RS232_HALF_BIT_TIME + 1);
    let high = half << 1 | u8::from(host.carry());
    (host.system.cpu.x, host.system.cpu.y) = (low, high);
    host.set_carry(half.cast_signed() < 0);
    let time = [(low, HANDLER_CYCLES), (high, 0)].map(|(a, b)| host.add_with_carry(a, b));
    host.set_word(RS232_BIT_TIME, u16::from_le_bytes(time));
}

/// The rest of OPEN, once half a bit's time is known.
fn start(host: &mut Host) {
    host.owe(costs::START_PORT);
    let half = host.byte(RS232_HALF_BIT_TIME);
    let doubled = host.add(half, half);
    set_bit_time(host, doubled);
    if has_nmis(host) && uses_handshake(host) {
        host.owe(costs::CHECK_DATA_SET);
        if host.peek(USER_PORT) & DATA_SET_READY == 0 {
            report_no_data_set(host);
        }
    }
    host.set_byte(RS232_INPUT_START, host.byte(RS232_INPUT_END));
    host.set_byte(RS232_OUTPUT_START, host.byte(RS232_OUTPUT_END));
    let mut top = host.word(MEMORY_TOP);
    for buffer in BUFFERS {
        if host.byte(buffer + 1) == 0 {
            host.owe(costs::TAKE_BUFFER);
            top = top.wrapping_sub(PAGE_LEN);
            host.set_word(buffer, top);
        }
    }
    host.load_xy(top);
    move_top_of_memory(host);
}

pub fn close(host: &mut Host) {
    host.owe(costs::CLOSE_RS232);
    reset(host);
    let mut top = host.word(MEMORY_TOP);
    for buffer in BUFFERS {
        if host.byte(buffer + 1) != 0 {
            top = top.wrapping_add(PAGE_LEN);
            host.set_byte(buffer + 1, 0);
        }
    }
    host.load_xy(top);
    move_top_of_memory(host);
}

/// To the address in X and Y.
pub fn move_top_of_memory(host: &mut Host) {
    host.owe(costs::MOVE_TOP_OF_MEMORY);
    host.set_word(MEMORY_TOP, host.xy());
    host.load_a(MEMORY_CHANGED);
    host.set_carry(true);
}
