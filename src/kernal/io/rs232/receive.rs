//! Receiving: an edge starts timer B, whose NMIs sample the line, and bytes gather in a ring.

use super::*;
use crate::petscii::control;

/// From reading timer B to starting it again.
const RESTART_CYCLES: u8 = 28;
/// With either of these, CHRIN gives up waiting. The lower is never set.
const LINE_IS_DEAD: u8 = DATA_SET_MISSING | 0x20;

/// CHKIN
pub fn choose(host: &mut Host, device: u8) {
    host.set_byte(INPUT_DEVICE, device);
    match has_nmis(host) {
        true => prepare(host),
        false => crate::kernal::io::conclude(host, Ok(())),
    }
}

/// In half duplex the line has to be handed to the modem first.
pub fn prepare(host: &mut Host) {
    host.owe(costs::CHOOSE_RS232);
    if !uses_handshake(host) || host.byte(RS232_COMMAND) & HALF_DUPLEX == 0 {
        host.owe(costs::CHECK_RECEIVER);
        host.load_a(host.byte(RS232_INTERRUPTS) & (START_BIT | BIT_RECEIVED));
        if host.zero() {
            return listen(host);
        }
    } else {
        host.owe(costs::CHECK_DATA_SET);
        let lines = host.peek(USER_PORT);
        let is_ours = host.test_bits(REQUEST_TO_SEND, lines);
        if lines & DATA_SET_READY == 0 {
            report_no_data_set(host);
            return host.rts();
        } else if is_ours {
            return yield_line(host);
        }
    }
    host.owe(costs::PORT_READY);
    host.set_carry(false);
    host.rts();
}

pub fn yield_line(host: &mut Host) {
    if host.byte(RS232_INTERRUPTS) & BIT_SENT != 0 {
        return host.poll(YIELD_LINE);
    }
    host.modify(USER_PORT, |lines| lines & !REQUEST_TO_SEND);
    if host.peek(USER_PORT) & TERMINAL_READY == 0 {
        return host.poll(YIELD_LINE);
    }
    host.owe(costs::YIELD_LINE);
    listen(host);
}

fn listen(host: &mut Host) {
    host.owe(costs::LISTEN_TO_PORT);
    switch_sources(host, CIA_INTERRUPT | START_BIT);
    host.set_carry(false);
    host.rts();
}

/// Takes the ring's first byte into A, or 0.
pub fn take_byte(host: &mut Host) {
    let start = host.byte(RS232_INPUT_START);
    host.system.cpu.y = start;
    host.compare(start, host.byte(RS232_INPUT_END));
    if host.zero() {
        host.owe(costs::RING_IS_EMPTY);
        host.update(RS232_STATUS, |status| status | INPUT_BUFFER_EMPTY);
        return host.load_a(0);
    }
    host.owe(costs::TAKE_RECEIVED);
    host.update(RS232_STATUS, |status| status & !INPUT_BUFFER_EMPTY);
    host.system.cpu.a = host.peek(host.indexed(RS232_INPUT_BUFFER, start));
    let next = host.increment(RS232_INPUT_START);
    host.system.cpu.set_nz(next);
}

/// GETIN
pub fn get(host: &mut Host) {
    host.owe(costs::GET_RS232);
    let y = host.system.cpu.y;
    host.set_byte(KEPT_REGISTER, y);
    take_byte(host);
    host.load_y(y);
    host.set_carry(false);
}

/// CHRIN waits for a byte other than 0.
pub fn read(host: &mut Host) {
    host.owe(costs::READ_RS232);
    get(host);
    if host.system.cpu.a != 0 {
        host.load_a(host.system.cpu.a);
    } else if host.byte(RS232_STATUS) & LINE_IS_DEAD != 0 {
        host.owe(costs::READ_DEAD_LINE);
        host.load_a(control::RETURN);
    } else {
        host.owe(costs::READ_AGAIN);
        return host.jump(READ_RS232);
    }
    host.rts();
}

/// Sets timer B for the middle of the start bit.
pub fn time_start_bit(host: &mut Host) {
    host.owe(costs::TIME_START_BIT);
    set_timer(host, host.word(RS232_HALF_BIT_TIME));
    host.jump(START_SAMPLING);
}

pub fn start_sampling(host: &mut Host) {
    host.owe(costs::START_SAMPLING);
    host.poke(CIA2_CONTROL_B, LOAD_AND_START_TIMER);
    host.update(RS232_INTERRUPTS, |old| old ^ (START_BIT | BIT_RECEIVED));
    host.jump(EXPECT_BITS);
}

/// Timer B runs on from its highest count, which tells the next NMI how late it is.
pub fn expect_bits(host: &mut Host) {
    host.owe(costs::EXPECT_BITS);
    set_timer(host, u16::MAX);
    host.load_a(u8::MAX);
    host.load_x(host.byte(RS232_BIT_COUNT));
    host.set_byte(RS232_BITS_TO_RECEIVE, host.system.cpu.x);
}

fn set_timer(host: &mut Host, cycles: u16) {
    let [low, high] = cycles.to_le_bytes();
    host.poke(CIA2_TIMER_B, low);
    host.poke(CIA2_TIMER_B + 1, high);
}

pub fn sample_bit(host: &mut Host) {
    host.owe(costs::SAMPLE_BIT);
    host.set_byte(RS232_RECEIVED_BIT, host.peek(USER_PORT) & RECEIVED_DATA);
    host.jump(TIME_NEXT_BIT);
}

/// The next sample is due a bit's time after this one was, however late it has been served.
pub fn time_next_bit(host: &mut Host) {
    host.owe(costs::TIME_NEXT_BIT);
    let [low, high] = host.peek_word(CIA2_TIMER_B).to_le_bytes();
    let [bit_low, bit_high] = host.word(RS232_BIT_TIME).to_le_bytes();
    let low = host.add_with_carry(low, !RESTART_CYCLES);
    let time = [(low, bit_low), (high, bit_high)].map(|(a, b)| host.add_with_carry(a, b));
    set_timer(host, u16::from_le_bytes(time));
    host.jump(RESTART_SAMPLING);
}

pub fn restart_sampling(host: &mut Host) {
    host.owe(costs::RESTART_SAMPLING);
    host.poke(CIA2_CONTROL_B, LOAD_AND_START_TIMER);
    host.jump(FINISH_SAMPLE);
}

pub fn finish_sample(host: &mut Host) {
    host.owe(costs::FINISH_SAMPLE);
    host.poke(CIA2_INTERRUPTS, host.byte(RS232_INTERRUPTS));
    set_timer(host, u16::MAX);
    host.system.cpu.a = u8::MAX;
    take_bit(host);
}

/// Makes what it can of [`RS232_RECEIVED_BIT`]. The count of bits is negative during the stop bits.
pub fn take_bit(host: &mut Host) {
    host.owe(costs::TAKE_BIT);
    let bit = host.byte(RS232_RECEIVED_BIT);
    host.system.cpu.x = host.byte(RS232_AWAITING_START);
    if host.system.cpu.x != 0 {
        host.owe(costs::CHECK_START_BIT);
        return match bit {
            0 => begin_word(host, 0),
            _ => await_start_bit(host),
        };
    }
    host.owe(costs::COUNT_BIT);
    match host.decrement(RS232_BITS_TO_RECEIVE).cast_signed() {
        0 => end_word(host),
        ..0 => check_stop_bit(host),
        1.. => {
            host.owe(costs::SHIFT_BIT_IN);
            host.system.cpu.a = host.update(RS232_RECEIVED_PARITY, |parity| parity ^ bit);
            host.set_byte(RS232_RECEIVED_BIT, bit >> 1);
            host.set_carry(host.byte(RS232_RECEIVED_BYTE) & 1 != 0);
            let byte = host.update(RS232_RECEIVED_BYTE, |byte| byte >> 1 | bit << 7);
            host.system.cpu.set_nz(byte);
        }
    }
}

pub fn begin_word(host: &mut Host, awaiting_start: u8) {
    host.owe(costs::BEGIN_WORD);
    host.set_byte(RS232_AWAITING_START, awaiting_start);
    host.set_byte(RS232_RECEIVED_PARITY, 1);
    host.load_a(1);
}

pub fn await_start_bit(host: &mut Host) {
    host.owe(costs::AWAIT_START_BIT);
    host.poke(CIA2_INTERRUPTS, CIA_INTERRUPT | START_BIT);
    let enabled = host.update(RS232_INTERRUPTS, |old| old | CIA_INTERRUPT | START_BIT);
    host.set_byte(RS232_AWAITING_START, enabled);
    switch_sources(host, BIT_RECEIVED);
}

/// Stores the word. The bit in hand is its parity, or else its first stop bit.
fn end_word(host: &mut Host) {
    host.owe(costs::CHECK_ROOM);
    let end = host.byte(RS232_INPUT_END);
    host.system.cpu.y = end.wrapping_add(1);
    host.set_carry(true);
    if host.system.cpu.y == host.byte(RS232_INPUT_START) {
        return reject(host, OVERRUN);
    }
    let unused_bits = MOST_BITS.wrapping_sub(host.byte(RS232_BIT_COUNT));
    host.owe(costs::STORE_WORD + u32::from(unused_bits) * costs::ALIGN_WORD);
    let word = (host.byte(RS232_RECEIVED_BYTE)).unbounded_shr(unused_bits.into());
    host.poke(host.indexed(RS232_INPUT_BUFFER, end), word);
    host.increment(RS232_INPUT_END);
    (host.system.cpu.x, host.system.cpu.y) = (MOST_BITS, end);
    let is_even = match parity(host) {
        Some(Parity::Odd) => false,
        Some(Parity::Even) => true,
        Some(Parity::Mark | Parity::Space) => return host.owe(costs::IGNORE_PARITY),
        None => {
            host.owe(costs::COUNT_BIT);
            host.decrement(RS232_BITS_TO_RECEIVE);
            return check_stop_bit(host);
        }
    };
    host.owe(costs::CHECK_PARITY);
    host.load_a(host.byte(RS232_RECEIVED_BIT) ^ host.byte(RS232_RECEIVED_PARITY));
    if host.zero() == is_even {
        reject(host, PARITY_ERROR);
    }
}

fn check_stop_bit(host: &mut Host) {
    host.owe(costs::CHECK_STOP_BIT);
    if host.byte(RS232_RECEIVED_BIT) == 0 {
        return match host.byte(RS232_RECEIVED_BYTE) {
            0 => reject(host, BREAK_DETECTED),
            _ => reject(host, FRAMING_ERROR),
        };
    }
    host.owe(costs::COUNT_STOP_BIT);
    host.set_carry(host.byte(RS232_CONTROL) & TWO_STOP_BITS != 0);
    if host.add_with_carry(1, host.byte(RS232_BITS_TO_RECEIVE)) == 0 {
        await_start_bit(host);
    } else {
        host.owe(costs::AWAIT_STOP_BIT);
    }
}

fn reject(host: &mut Host, cause: u8) {
    host.owe(costs::PORT_ERROR);
    if cause != FRAMING_ERROR {
        host.owe(costs::EARLIER_PORT_ERROR);
        host.pass_over(FRAMING_ERROR);
    }
    host.update(RS232_STATUS, |status| status | cause);
    await_start_bit(host);
}
