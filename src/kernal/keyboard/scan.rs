//! The scan of the C64 and the VIC-20: it finds a key's number, and decodes it by one of four tables.

use super::*;

/// The matrix code of no key.
const NO_KEY: u8 = 64;
const ALL_COLUMNS: u8 = 0x00;
const SHIFT_AND_COMMODORE: u8 = 3;
const CONTROL_TABLE: u8 = 3;

/// Finds the modifiers and the highest key that is down. Returns whether they need decoding.
#[inline]
pub fn find_keys(host: &mut Host) -> bool {
    host.set_byte(MODIFIERS, 0);
    host.set_byte(CURRENT_KEY, NO_KEY);
    if is_idle(host) || read_columns(host, ALL_COLUMNS) == NO_ROW_LOW {
        host.charge(costs::SCAN_IDLE);
        accept(host, NO_CHARACTER);
        return false;
    }
    host.charge(costs::SCAN_MATRIX);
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
    host.owe(host.cost(costs::DECODE) + u32::from(table == CONTROL_TABLE) * costs::DECODE_CONTROL);
    let address = host.peek_word(KEY_TABLES + 2 * u16::from(table));
    host.set_word(KEY_TABLE_POINTER, address);
    look_up(host);
}

pub fn switch_case(host: &mut Host) {
    host.charge(costs::DECODE_CASE_SWITCH);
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
    host.poke(KEYBOARD_COLUMNS, stop_column(host));
    host.load_a(stop_column(host));
}
