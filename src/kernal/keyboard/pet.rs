//! The PET's scan: ten rows, and one table, whose codes SHIFT changes by a rule.

use super::*;
use crate::kernal::Variant;
use crate::kernal::costs::pet as costs;

const ROWS: u8 = 10;
pub const KEYS: u8 = 8 * ROWS;
const ROW_SELECT: u8 = 0x0F;
// In the table.
pub const SHIFT_KEY: u8 = 0x00;
pub const REPEAT_KEY: u8 = 0x10;
/// SHIFT has no effect on this key of the business keyboard.
pub const FIXED: u8 = 0x80;

/// Whether a scan that finds no key would change nothing, and take its least time.
#[inline]
pub fn has_settled(host: &Host) -> bool {
    host.byte(LAST_KEY) == NO_CHARACTER
}

#[inline]
fn select_row(host: &mut Host, row: u8) {
    let port = host.peek(KEYBOARD_COLUMNS);
    if port & ROW_SELECT != row {
        host.poke(KEYBOARD_COLUMNS, port & !ROW_SELECT | row);
    }
}

#[inline]
pub fn scan(host: &mut Host) {
    host.charge(costs::SCAN);
    host.set_byte(CURRENT_KEY, NO_CHARACTER);
    host.set_byte(MODIFIERS, 0);
    host.update(host.setting(REPEAT_MODE), |mode| mode & !REPEAT_ALL);
    if is_idle(host) {
        select_row(host, stop_column(host));
    } else {
        (0..ROWS).for_each(|row| scan_row(host, row));
    }
    let entry = host.byte(CURRENT_KEY);
    if entry != host.byte(LAST_KEY) {
        host.charge(costs::KEY_NEW);
        host.set_byte(host.setting(REPEAT_DELAY), FIRST_REPEAT_JIFFIES);
        accept(host, entry);
    } else if repeats_now(host, entry) {
        accept(host, entry);
    } else {
        host.owe(costs::KEY_IGNORED);
    }
}

fn scan_row(host: &mut Host, row: u8) {
    select_row(host, row);
    let columns = host.peek(KEYBOARD_ROWS);
    if columns != NO_ROW_LOW {
        host.charge(costs::SCAN_ROW_WITH_KEYS);
    }
    for column in (0..8).filter(|column| columns & 1 << column == 0) {
        let entry = host.read_indexed(host.pet_tables().keys - 1, KEYS - (8 * row + column));
        match entry {
            SHIFT_KEY => host.set_byte(MODIFIERS, 1),
            REPEAT_KEY => _ = host.update(host.setting(REPEAT_MODE), |mode| mode | REPEAT_ALL),
            NO_CHARACTER => {}
            _ => host.set_byte(CURRENT_KEY, entry),
        }
        host.owe(if entry == SHIFT_KEY {
            costs::SCAN_MODIFIER
        } else {
            costs::SCAN_KEY
        });
    }
}

/// REPEAT makes any key repeat, with no delay.
#[inline]
fn repeats_now(host: &mut Host, entry: u8) -> bool {
    let [mode, delay, countdown] =
        [REPEAT_MODE, REPEAT_DELAY, REPEAT_COUNTDOWN].map(|setting| host.setting(setting));
    host.charge(costs::KEY_HELD);
    if host.byte(mode) & REPEAT_ALL == 0 {
        if host.byte(mode) & REPEAT_NONE != 0 || entry == NO_CHARACTER {
            return false;
        }
        let found = REPEATING.iter().position(|&key| key == entry);
        let tried = found.map_or(REPEATING.len(), |index| index + 1);
        host.owe(tried as u32 * costs::KEY_HELD_COMPARISON);
        if found.is_none() {
            return false;
        }
        host.charge(costs::REPEAT_STEP);
        if host.byte(delay) != 0 {
            host.charge(costs::REPEAT_STEP);
            if host.decrement(delay) != 0 {
                return false;
            }
        }
    }
    host.charge(costs::REPEAT_STEP);
    if host.decrement(countdown) != 0 {
        return false;
    }
    host.charge(costs::REPEAT_DUE);
    host.set_byte(countdown, REPEAT_JIFFIES);
    host.byte(KEY_BUFFER_LEN) == 0
}

/// Typing a key uses SHIFT up until the next scan.
fn accept(host: &mut Host, entry: u8) {
    host.owe(costs::KEY_ACCEPT);
    host.set_byte(LAST_KEY, entry);
    if entry == NO_CHARACTER {
        return host.owe(costs::KEY_IGNORED);
    }
    host.charge(costs::KEY_DECODE);
    let mut code = entry & !FIXED;
    if entry & FIXED == 0 && host.byte(MODIFIERS) != 0 {
        host.charge(costs::KEY_SHIFTED);
        host.set_byte(MODIFIERS, 0);
        code = shifted(host, code);
    }
    host.charge(costs::KEY_BUFFER_CHECK);
    let len = host.byte(KEY_BUFFER_LEN);
    if len < host.byte(host.setting(KEY_BUFFER_LIMIT)) {
        host.owe(costs::KEY_BUFFER_STORE);
        host.system
            .board
            .store(host.at(KEY_BUFFER) + u16::from(len), code);
        host.increment(KEY_BUFFER_LEN);
    }
}

/// The business keyboard pairs digits and signs as ASCII does.
fn shifted(host: &Host, code: u8) -> u8 {
    const DIGIT_OR_SIGN: u8 = 0x10;
    match (host.variant(), code) {
        (Variant::Pet8032, b','..=b';') => code ^ DIGIT_OR_SIGN,
        _ => code | SHIFT,
    }
}
