//! The keyboard: from the matrix to the buffer, and out of it.

use super::address::*;
use super::editor::LOWER_CASE_SET;
use super::{Host, costs};
use crate::petscii::{SHIFT, control};

/// The matrix code of no key.
const NO_KEY: u8 = 64;
/// In a key table: this key types nothing.
const NO_CHARACTER: u8 = 0xFF;
pub const NO_ROW_LOW: u8 = 0xFF;
const ALL_COLUMNS: u8 = 0x00;
/// The column of STOP, CTRL and space. It stays selected between scans.
const LAST_COLUMN_ONLY: u8 = 0x7F;
/// The columns of the two SHIFT keys.
const SHIFT_COLUMNS: u8 = 0xBD;
/// The last column's rows with only STOP down, and with only CTRL down.
const STOP_ALONE: u8 = 0x7F;
const CONTROL_ALONE: u8 = 0xFB;
const STOP_ROW: u8 = !STOP_ALONE;

const SHIFT_AND_COMMODORE: u8 = 3;
const CONTROL_TABLE: u8 = 3;
const REPEAT_ALL: u8 = 0x80;
const REPEAT_NONE: u8 = 0x40;
pub const CASE_LOCKED: u8 = 0x80;
/// Jiffies before a held key repeats, and between repeats.
const FIRST_REPEAT_JIFFIES: u8 = 16;
pub const REPEAT_JIFFIES: u8 = 4;

/// Whether a program that reads `address` is looking at the keyboard.
pub fn is_keyboard_address(host: &Host, address: u16) -> bool {
    [
        LAST_KEY,
        KEY_BUFFER_LEN,
        CURRENT_KEY,
        MODIFIERS,
        KEYBOARD_COLUMNS,
        KEYBOARD_ROWS,
    ]
    .into_iter()
    .any(|place| host.at(place) == address)
}

/// Whether every row reads high, whichever columns are selected.
#[inline]
pub fn is_idle(host: &Host) -> bool {
    let board = &host.system.board;
    !board.any_input_held() && board.io_visible() && host.peek(KEYBOARD_ROWS) == NO_ROW_LOW
}

fn read_columns(host: &mut Host, columns: u8) -> u8 {
    host.poke(KEYBOARD_COLUMNS, columns);
    host.peek(KEYBOARD_ROWS)
}

pub fn control_is_down(host: &mut Host) -> bool {
    read_columns(host, LAST_COLUMN_ONLY) == CONTROL_ALONE
}

/// Notes the rows of the selected column for STOP, unless they show SHIFT with STOP.
#[inline]
pub fn check_stop_key(host: &mut Host) {
    let rows = host.peek(KEYBOARD_ROWS);
    host.owe(costs::STOP_KEY_CHECK);
    host.load_a(rows);
    host.load_x(rows);
    if rows & STOP_ROW == 0 {
        let shifts = read_columns(host, SHIFT_COLUMNS);
        host.poke(KEYBOARD_COLUMNS, rows);
        host.load_x(shifts.wrapping_add(1));
        host.set_carry(true);
        if shifts != NO_ROW_LOW {
            return host.owe(costs::STOP_KEY_SHIFTED);
        }
        host.owe(costs::STOP_KEY_DOWN);
    } else {
        host.set_carry(true);
    }
    host.set_byte(STOP_KEY_ROW, rows);
}

/// SCNKEY, which decodes what it finds through a vector.
pub fn scan(host: &mut Host) {
    if scan_matrix(host) {
        host.jump(host.word(KEY_DECODE_VECTOR));
    } else {
        host.rts();
    }
}

/// Finds the modifiers and the highest key that is down. Returns whether they need decoding.
#[inline]
pub fn scan_matrix(host: &mut Host) -> bool {
    host.set_byte(MODIFIERS, 0);
    host.set_byte(CURRENT_KEY, NO_KEY);
    if is_idle(host) || read_columns(host, ALL_COLUMNS) == NO_ROW_LOW {
        host.owe(costs::SCAN_IDLE);
        accept(host, NO_CHARACTER);
        return false;
    }
    host.owe(costs::SCAN_MATRIX);
    host.set_word(KEY_TABLE_POINTER, host.at(PLAIN_KEYS));
    // The scan runs one key past the matrix, with no column selected. Only joystick 1 shows there.
    let mut rows = NO_ROW_LOW;
    for key in 0..=NO_KEY {
        if key % 8 == 0 {
            rows = read_columns(host, !1u8.unbounded_shl((key / 8).into()));
        }
        if rows & 1 << (key % 8) == 0 {
            note_key(host, key);
        }
    }
    host.system.cpu.x = 8;
    host.system.cpu.y = NO_KEY + 1;
    host.load_a(NO_ROW_LOW);
    host.set_carry(true);
    true
}

/// In the plain table, a modifier's code is its bit.
fn note_key(host: &mut Host, key: u8) {
    match host.peek(PLAIN_KEYS + u16::from(key)) {
        bit @ (0..=2 | 4) => {
            host.owe(costs::SCAN_MODIFIER);
            host.update(MODIFIERS, |modifiers| modifiers | bit);
        }
        code => {
            host.owe(costs::SCAN_KEY + u32::from(code == control::STOP) * costs::SCAN_STOP);
            host.set_byte(CURRENT_KEY, key);
        }
    }
}

/// Picks the table that the modifiers ask for. SHIFT with the Commodore key switches the case.
pub fn decode(host: &mut Host) {
    let modifiers = host.byte(MODIFIERS);
    if modifiers != SHIFT_AND_COMMODORE {
        choose_table(host, modifiers);
    } else if host.byte(LAST_MODIFIERS) == modifiers {
        host.owe(costs::DECODE_CASE_HELD);
        host.compare(modifiers, modifiers);
        end_scan(host);
    } else if host.byte(CASE_LOCK) & CASE_LOCKED == 0 {
        switch_case(host);
    } else {
        host.owe(costs::DECODE_CASE_LOCKED);
        look_up(host);
    }
}

pub fn choose_table(host: &mut Host, modifiers: u8) {
    let table = (modifiers & !0x80).min(CONTROL_TABLE);
    host.owe(costs::DECODE + u32::from(table == CONTROL_TABLE) * costs::DECODE_CONTROL);
    let address = host.peek_word(KEY_TABLES + 2 * u16::from(table));
    host.set_word(KEY_TABLE_POINTER, address);
    look_up(host);
}

pub fn switch_case(host: &mut Host) {
    host.owe(costs::DECODE_CASE_SWITCH);
    host.modify(VIC_MEMORY, |memory| memory ^ LOWER_CASE_SET);
    look_up(host);
}

/// Types the current key from the chosen table, if it is new or due to repeat.
pub fn look_up(host: &mut Host) {
    let key = host.byte(CURRENT_KEY);
    let code = host.read_indexed(host.word(KEY_TABLE_POINTER), key);
    host.system.cpu.x = code;
    host.system.cpu.y = key;
    host.set_carry(true);
    if key != host.byte(LAST_KEY) {
        host.owe(costs::KEY_NEW);
        host.set_byte(host.setting(REPEAT_DELAY), FIRST_REPEAT_JIFFIES);
        accept(host, code);
    } else if repeats_now(host, code) {
        accept(host, code);
    } else {
        end_scan(host);
    }
}

fn repeats_now(host: &mut Host, code: u8) -> bool {
    const REPEATING: [u8; 4] = [control::DELETE, b' ', control::RIGHT, control::DOWN];
    let mode = host.byte(host.setting(REPEAT_MODE));
    host.set_overflow(mode & REPEAT_NONE != 0);
    if mode & REPEAT_ALL != 0 {
        host.owe(costs::KEY_HELD_ALL_REPEAT);
    } else if mode & REPEAT_NONE != 0 {
        host.owe(costs::KEY_HELD_NONE_REPEAT);
        return false;
    } else if code | SHIFT == NO_CHARACTER {
        host.owe(costs::KEY_HELD_SILENT);
        return true;
    } else if let Some(tried) = REPEATING.iter().position(|&key| key == code & !SHIFT) {
        host.owe(costs::KEY_HELD_REPEATING + tried as u32 * costs::KEY_HELD_COMPARISON);
        host.owe(u32::from(tried + 1 < REPEATING.len()) * costs::KEY_HELD_EARLY_MATCH);
    } else {
        host.owe(costs::KEY_HELD_ONCE);
        host.set_carry(code & !SHIFT >= control::DOWN);
        return false;
    }
    host.system.cpu.y = host.byte(host.setting(REPEAT_DELAY));
    if host.byte(host.setting(REPEAT_DELAY)) != 0 {
        host.owe(costs::REPEAT_DELAYING);
        if host.decrement(host.setting(REPEAT_DELAY)) != 0 {
            return false;
        }
        host.owe(costs::REPEAT_DELAY_OVER);
    } else {
        host.owe(costs::REPEAT_COUNTING);
    }
    if host.decrement(host.setting(REPEAT_COUNTDOWN)) != 0 {
        return false;
    }
    host.set_byte(host.setting(REPEAT_COUNTDOWN), REPEAT_JIFFIES);
    // A held key waits for the buffer to drain, so that nothing runs on after its release.
    host.load_y(host.byte(KEY_BUFFER_LEN).wrapping_sub(1));
    let drained = host.system.cpu.y.cast_signed() < 0;
    host.owe(costs::REPEAT_DUE + u32::from(!drained) * costs::REPEAT_BLOCKED);
    drained
}

/// Remembers what is down, and adds `code` to the buffer if there is room.
#[inline]
pub fn accept(host: &mut Host, code: u8) {
    host.owe(costs::KEY_ACCEPT);
    host.set_byte(LAST_KEY, host.byte(CURRENT_KEY));
    host.set_byte(LAST_MODIFIERS, host.byte(MODIFIERS));
    host.system.cpu.y = host.byte(MODIFIERS);
    host.system.cpu.x = code;
    host.set_carry(true);
    if code != NO_CHARACTER {
        return add_to_buffer(host, code);
    }
    end_scan(host);
}

pub fn add_to_buffer(host: &mut Host, code: u8) {
    let len = host.byte(KEY_BUFFER_LEN);
    host.owe(costs::KEY_BUFFER_CHECK);
    host.system.cpu.x = len;
    host.compare(len, host.byte(host.setting(KEY_BUFFER_LIMIT)));
    if !host.carry() {
        host.owe(costs::KEY_BUFFER_STORE);
        host.system
            .board
            .store(host.at(KEY_BUFFER) + u16::from(len), code);
        host.system.cpu.x = host.increment(KEY_BUFFER_LEN);
    }
    end_scan(host);
}

#[inline]
pub fn end_scan(host: &mut Host) {
    host.owe(costs::SCAN_END);
    host.poke(KEYBOARD_COLUMNS, LAST_COLUMN_ONLY);
    host.load_a(LAST_COLUMN_ONLY);
}

/// Removes the oldest key from the buffer, into A and Y.
pub fn take_key(host: &mut Host) {
    let key = host.byte(KEY_BUFFER);
    let len = host.byte(KEY_BUFFER_LEN);
    let moved = u16::from(host.decrement(KEY_BUFFER_LEN)) + 1;
    for address in host.at(KEY_BUFFER)..host.at(KEY_BUFFER + moved) {
        host.system.board.store(address, host.byte(address + 1));
    }
    host.owe(costs::TAKE_KEY + u32::from(moved) * costs::TAKE_KEY_MOVE);
    host.enable_interrupts();
    host.load_x(len);
    host.load_y(key);
    host.load_a(key);
    host.set_carry(false);
}

/// GETIN from the keyboard: 0 if no key waits.
pub fn poll(host: &mut Host) {
    if host.byte(KEY_BUFFER_LEN) == 0 {
        host.owe(costs::POLL_EMPTY);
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
    host.compare(host.system.cpu.a, STOP_ALONE);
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
    host.byte(STOP_KEY_ROW) == STOP_ALONE
}

/// Whether asking for STOP would do no more than compare [`STOP_KEY_ROW`] with $7F.
#[inline]
pub fn stop_is_stock(host: &Host) -> bool {
    host.word(STOP_VECTOR) == host.at(STOCK_STOP) && !host.system.board.is_ram(host.at(STOCK_STOP))
}
