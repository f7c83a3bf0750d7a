//! The keyboard: from the matrix to the buffer, and out of it.

pub mod pet;
pub mod scan;

use super::address::*;
use super::{Host, costs};
use crate::model::Family;
use crate::petscii::{SHIFT, UP_ARROW, control};

/// In a key table: this key types nothing.
pub const NO_CHARACTER: u8 = 0xFF;
/// The keyboard's code for `π`, since the editor's would be nothing.
pub const TYPED_PI: u8 = UP_ARROW | SHIFT;
pub const NO_ROW_LOW: u8 = 0xFF;
/// The C64's columns of the two SHIFT keys.
const SHIFT_COLUMNS: u8 = 0xBD;

pub const REPEAT_ALL: u8 = 0x80;
const REPEAT_NONE: u8 = 0x40;
/// The keys that repeat unless a program says otherwise, in the order in which they are tried.
const REPEATING: [u8; 4] = [control::DELETE, b' ', control::RIGHT, control::DOWN];
pub const CASE_LOCKED: u8 = 0x80;
/// Jiffies before a held key repeats, and between repeats.
const FIRST_REPEAT_JIFFIES: u8 = 16;
pub const REPEAT_JIFFIES: u8 = 4;

/// What selects the column of STOP, which stays selected between scans. The PET counts its way there.
#[inline]
pub fn stop_column(host: &Host) -> u8 {
    match host.family() {
        Family::C64 => 0x7F,
        Family::Vic20 => 0xF7,
        Family::Pet => 9,
    }
}

/// That column's rows with only STOP down.
#[inline]
fn stop_alone(host: &Host) -> u8 {
    match host.family() {
        Family::C64 => 0x7F,
        Family::Vic20 => 0xFE,
        Family::Pet => 0xEF,
    }
}

/// Whether a program that reads `address` is looking at the keyboard.
pub fn is_keyboard_address(host: &Host, address: u16) -> bool {
    KEYBOARD_STATE
        .into_iter()
        .any(|place| host.at(place) == address)
}

/// Whether every row reads high, whichever columns are selected.
#[inline]
pub fn is_idle(host: &Host) -> bool {
    let board = &host.system.board;
    // Nothing but a key pulls a PET's rows down.
    !board.any_input_held()
        && (host.is_pet() || board.io_visible() && host.peek(KEYBOARD_ROWS) == NO_ROW_LOW)
}

fn read_columns(host: &mut Host, columns: u8) -> u8 {
    host.poke(KEYBOARD_COLUMNS, columns);
    host.peek(KEYBOARD_ROWS)
}

/// Whether CTRL is down, alone in its column. The 4032 has RVS for it, and the 8032 `←`.
pub fn asks_for_slow_scroll(host: &mut Host) -> bool {
    let (rows, slowing) = match host.family() {
        Family::C64 => (read_columns(host, stop_column(host)), 0xFB),
        Family::Vic20 => {
            let rows = read_columns(host, 0xFB);
            host.poke(KEYBOARD_COLUMNS, stop_column(host));
            (rows, 0xFE)
        }
        Family::Pet => (host.peek(KEYBOARD_ROWS), 0xFE),
    };
    host.set_carry(rows >= slowing);
    rows == slowing
}

/// Notes the rows of the selected column for STOP, unless a C64 shows SHIFT with STOP.
#[inline]
pub fn check_stop_key(host: &mut Host) {
    let rows = host.peek(KEYBOARD_ROWS);
    host.charge(costs::STOP_KEY_CHECK);
    host.load_a(rows);
    host.set_carry(true);
    if host.family() != Family::C64 {
        host.compare(rows, rows);
    } else if rows & !stop_alone(host) == 0 {
        let shifts = read_columns(host, SHIFT_COLUMNS);
        host.poke(KEYBOARD_COLUMNS, rows);
        host.load_x(shifts.wrapping_add(1));
        if shifts != NO_ROW_LOW {
            return host.owe(costs::STOP_KEY_SHIFTED);
        }
        host.owe(costs::STOP_KEY_DOWN);
    } else {
        host.load_x(rows);
    }
    host.set_byte(STOP_KEY_ROW, rows);
}

/// SCNKEY, which decodes what it finds through a vector.
pub fn scan(host: &mut Host) {
    if host.is_pet() {
        host.acknowledge_jiffy();
        pet::scan(host);
    } else if scan::find_keys(host) {
        return host.jump(host.word(KEY_DECODE_VECTOR));
    }
    host.rts();
}

/// The whole scan, where that vector is stock.
#[inline]
pub fn scan_and_decode(host: &mut Host) {
    if host.is_pet() {
        pet::scan(host);
    } else if scan::find_keys(host) {
        scan::decode(host);
    }
}

/// Removes the oldest key from the buffer, into A and Y.
pub fn take_key(host: &mut Host) {
    let key = host.byte(KEY_BUFFER);
    let len = host.byte(KEY_BUFFER_LEN);
    let moved = u16::from(host.decrement(KEY_BUFFER_LEN)) + 1;
    for address in host.at(KEY_BUFFER)..host.at(KEY_BUFFER + moved) {
        host.system.board.store(address, host.byte(address + 1));
    }
    host.owe(host.cost(costs::TAKE_KEY) + u32::from(moved) * costs::TAKE_KEY_MOVE);
    host.enable_interrupts();
    host.load_x(len);
    host.load_y(key);
    host.load_a(key);
    host.set_carry(false);
}

/// GETIN from the keyboard: 0 if no key waits.
pub fn poll(host: &mut Host) {
    if host.byte(KEY_BUFFER_LEN) == 0 {
        host.charge(costs::POLL_EMPTY);
        host.load_a(0);
        host.set_carry(false);
    } else {
        host.disable_interrupts();
        host.owe(costs::POLL_KEY);
        take_key(host);
    }
}

/// The second half of STOP, with the keyboard's row in A. `POKE 808,239` skips the first.
pub fn compare_stop_key(host: &mut Host) {
    host.compare(host.system.cpu.a, stop_alone(host));
    if host.zero() {
        host.owe(costs::STOP_PRESSED);
        host.proceed();
    } else {
        host.owe(costs::STOP_NOT_PRESSED);
        host.rts();
    }
}

/// Whether the last interrupt has seen STOP alone in its column.
#[inline]
pub fn stop_is_down(host: &Host) -> bool {
    host.byte(STOP_KEY_ROW) == stop_alone(host)
}

/// Whether asking for STOP would do no more than [`stop_is_down`].
#[inline]
pub fn stop_is_stock(host: &Host) -> bool {
    host.is_pet()
        || host.word(STOP_VECTOR) == host.at(STOCK_STOP)
            && !host.system.board.is_ram(host.at(STOCK_STOP))
}
