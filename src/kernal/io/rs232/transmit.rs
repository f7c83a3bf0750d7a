//! Sending: bytes wait in a ring, and timer A's NMIs put their bits on the line.

use super::*;

/// Levels are whole bytes until they reach the line.
const MARK: u8 = 0xFF;
const SPACE: u8 = 0x00;

/// CHKOUT
pub fn choose(host: &mut Host, device: u8) {
    host.owe(costs::CHOOSE_RS232);
    host.set_byte(OUTPUT_DEVICE, device);
    if !has_nmis(host) || !uses_handshake(host) {
        return ready(host);
    }
    host.owe(costs::CHECK_DATA_SET);
    let lines = host.peek(USER_PORT);
    host.test_bits(REQUEST_TO_SEND, lines);
    if lines & DATA_SET_READY == 0 {
        report_no_data_set(host);
        return host.rts();
    }
    turn_line_around(host);
}

fn ready(host: &mut Host) {
    host.owe(costs::PORT_READY);
    host.set_carry(false);
    host.rts();
}

/// Z says that the modem has yet to be asked for the line.
pub fn turn_line_around(host: &mut Host) {
    match host.zero() {
        true => host.poll(REQUEST_LINE),
        false => ready(host),
    }
}

/// Asks once the byte that is coming in has ended, and the modem has withdrawn its last consent.
pub fn request_line(host: &mut Host) {
    let is_receiving = host.byte(RS232_INTERRUPTS) & BIT_RECEIVED != 0;
    if is_receiving || host.peek(USER_PORT) & CLEAR_TO_SEND != 0 {
        return host.poll(REQUEST_LINE);
    }
    host.owe(costs::REQUEST_LINE);
    host.system.cpu.a = host.modify(USER_PORT, |lines| lines | REQUEST_TO_SEND);
    await_consent(host);
}

pub fn await_consent(host: &mut Host) {
    let lines = host.peek(USER_PORT);
    host.owe(costs::CHECK_DATA_SET);
    host.test_bits(host.system.cpu.a, lines);
    if lines & CLEAR_TO_SEND != 0 {
        ready(host);
    } else if lines & DATA_SET_READY != 0 {
        host.jump(AWAIT_CONSENT);
    } else {
        report_no_data_set(host);
        host.rts();
    }
}

/// Adds [`OUTPUT_BYTE`] to the ring, once there is room.
pub fn queue_byte(host: &mut Host) {
    notice_loss(host);
    host.owe(costs::QUEUE_CHECK);
    let end = host.byte(RS232_OUTPUT_END);
    if end.wrapping_add(1) == host.byte(RS232_OUTPUT_START) {
        return make_room(host);
    }
    host.owe(costs::QUEUE_BYTE);
    host.increment(RS232_OUTPUT_END);
    host.system.cpu.y = end;
    let place = host.indexed(RS232_OUTPUT_BUFFER, end);
    host.poke(place, host.byte(OUTPUT_BYTE));
    start_sending(host);
}

pub fn make_room(host: &mut Host) {
    host.owe(costs::CALL);
    host.jsr(START_SENDING, QUEUE_BYTE);
}

/// Starts on the ring's first byte, unless one is under way.
pub fn start_sending(host: &mut Host) {
    let enabled = host.byte(RS232_INTERRUPTS);
    host.load_a(enabled >> 1);
    host.set_carry(enabled & BIT_SENT != 0);
    if host.carry() {
        host.owe(costs::ALREADY_SENDING);
        return host.rts();
    }
    host.owe(costs::START_SENDING);
    host.poke(CIA2_CONTROL_A, LOAD_TIMER);
    host.poke(CIA2_TIMER_A, host.byte(RS232_BIT_TIME));
    host.poke(CIA2_TIMER_A + 1, host.byte(RS232_BIT_TIME + 1));
    switch_sources(host, CIA_INTERRUPT | BIT_SENT);
    next_byte(host);
    host.jump(START_BIT_TIMER);
}

/// A trap of its own, so that it comes after the time of all the above.
pub fn start_bit_timer(host: &mut Host) {
    host.owe(costs::START_BIT_TIMER);
    host.poke(CIA2_CONTROL_A, LOAD_AND_START_TIMER);
    host.load_a(LOAD_AND_START_TIMER);
}

pub fn put_bit_on_line(host: &mut Host) {
    let bit = host.byte(RS232_NEXT_BIT);
    host.modify(SERIAL_PORT, |port| port & !TRANSMITTED_DATA | bit);
}

/// Works out what the next NMI is to send. The count of bits is negative during the stop bits.
pub fn next_bit(host: &mut Host) {
    let level = match host.byte(RS232_BITS_TO_SEND).cast_signed() {
        0 => {
            host.owe(costs::BYTE_IS_SENT);
            return next_byte(host);
        }
        ..0 => {
            host.owe(costs::STOP_BIT);
            host.increment(RS232_BITS_TO_SEND);
            MARK
        }
        1.. => data_bit(host),
    };
    host.system.cpu.x = level;
    host.load_a(level & TRANSMITTED_DATA);
    host.set_byte(RS232_NEXT_BIT, level & TRANSMITTED_DATA);
}

fn data_bit(host: &mut Host) -> u8 {
    host.owe(costs::DATA_BIT);
    let byte = host.byte(RS232_BYTE_TO_SEND);
    host.set_byte(RS232_BYTE_TO_SEND, byte >> 1);
    host.set_carry(byte & 1 != 0);
    let level = if host.carry() { MARK } else { SPACE };
    let is_odd = host.update(RS232_SENT_PARITY, |parity| parity ^ level) != 0;
    if host.decrement(RS232_BITS_TO_SEND) != 0 {
        return level;
    }
    // The word has ended. Without parity, this turn is already the first stop bit's.
    host.owe(costs::END_OF_WORD);
    let parity = parity(host);
    let is_mark = match parity {
        Some(Parity::Odd) => !is_odd,
        Some(Parity::Even) => is_odd,
        Some(Parity::Mark) | None => true,
        Some(Parity::Space) => false,
    };
    let has_second = host.byte(RS232_CONTROL) & TWO_STOP_BITS != 0;
    host.owe(u32::from(has_second) * costs::SECOND_STOP_BIT);
    let stop_bits = u8::from(parity.is_some()) + u8::from(has_second);
    host.set_byte(RS232_BITS_TO_SEND, stop_bits.wrapping_neg());
    level.wrapping_sub(is_mark.into())
}

/// Takes a byte from the ring and readies its start bit, or else ends the sending.
pub fn next_byte(host: &mut Host) {
    host.owe(costs::NEXT_BYTE);
    if uses_handshake(host) {
        host.owe(costs::CHECK_DATA_SET);
        let lines = host.peek(USER_PORT);
        host.overflow_from(lines);
        if lines & DATA_SET_READY == 0 {
            host.pass_over(NOT_CLEAR_TO_SEND);
            return give_up(host, DATA_SET_MISSING);
        } else if lines & CLEAR_TO_SEND == 0 {
            return give_up(host, NOT_CLEAR_TO_SEND);
        }
    }
    host.owe(costs::START_OF_WORD);
    host.set_byte(RS232_SENT_PARITY, 0);
    host.set_byte(RS232_NEXT_BIT, SPACE);
    host.system.cpu.x = host.byte(RS232_BIT_COUNT);
    host.set_byte(RS232_BITS_TO_SEND, host.system.cpu.x);
    let start = host.byte(RS232_OUTPUT_START);
    host.system.cpu.y = start;
    host.compare(start, host.byte(RS232_OUTPUT_END));
    if host.zero() {
        return switch_sources(host, BIT_SENT);
    }
    host.owe(costs::TAKE_FROM_RING);
    host.system.cpu.a = host.peek(host.indexed(RS232_OUTPUT_BUFFER, start));
    host.set_byte(RS232_BYTE_TO_SEND, host.system.cpu.a);
    let next = host.increment(RS232_OUTPUT_START);
    host.system.cpu.set_nz(next);
}

fn give_up(host: &mut Host, cause: u8) {
    host.owe(costs::PORT_ERROR);
    host.update(RS232_STATUS, |status| status | cause);
    switch_sources(host, BIT_SENT);
}
