//! The cell under the cursor: writing it, and its blinking.

use super::rows::{point_at_colours, read_cell, write_cell};
use crate::kernal::address::*;
use crate::kernal::keyboard::REPEAT_ALL;
use crate::kernal::{Host, costs};
use crate::petscii::REVERSE;

const BLINK_JIFFIES: u8 = 20;
/// After a character the cursor reappears almost at once. A PET's blinks so while REPEAT is down.
const QUICK_BLINK_JIFFIES: u8 = 2;

/// Writes the cell under the cursor, and restarts the blinking.
#[inline]
pub fn display(host: &mut Host, code: u8, colour: u8) {
    host.charge(costs::DISPLAY);
    host.set_byte(BLINK_COUNTDOWN, QUICK_BLINK_JIFFIES);
    if host.is_pet() {
        host.system.cpu.y = host.byte(CURSOR_COLUMN);
        write_cell(host, host.system.cpu.y, code, colour);
        return host.load_a(QUICK_BLINK_JIFFIES);
    }
    point_at_colours(host);
    store(host, code, colour);
}

#[inline]
pub fn store(host: &mut Host, code: u8, colour: u8) {
    store_at(host, host.byte(CURSOR_COLUMN), code, colour);
}

#[inline]
pub fn store_at(host: &mut Host, column: u8, code: u8, colour: u8) {
    host.owe(costs::STORE_CELL);
    write_cell(host, column, code, colour);
    host.system.cpu.y = column;
    host.load_a(colour);
}

/// A jiffy's worth of blinking: the cell is reversed in place, in the text colour.
#[inline]
pub fn blink(host: &mut Host) {
    if host.byte(CURSOR_OFF) != 0 {
        return host.owe(costs::BLINK_OFF);
    }
    if host.decrement(BLINK_COUNTDOWN) != 0 {
        return host.owe(costs::BLINK_WAIT);
    }
    flip(host);
}

pub fn flip(host: &mut Host) {
    let hurries = host.is_pet() && host.byte(host.setting(REPEAT_MODE)) & REPEAT_ALL != 0;
    host.set_byte(
        BLINK_COUNTDOWN,
        if hurries {
            QUICK_BLINK_JIFFIES
        } else {
            BLINK_JIFFIES
        },
    );
    let column = host.byte(CURSOR_COLUMN);
    let code = read_cell(host, SCREEN_LINE_POINTER, column);
    let lit = host.byte(CURSOR_LIT);
    host.set_byte(CURSOR_LIT, lit >> 1);
    let colour = if lit & 1 == 0 {
        host.charge(costs::BLINK_LIGHT);
        host.increment(CURSOR_LIT);
        host.set_byte(CODE_UNDER_CURSOR, code);
        if !host.is_pet() {
            point_at_colours(host);
            let covered = read_cell(host, COLOUR_POINTER, column);
            host.set_byte(COLOUR_UNDER_CURSOR, covered);
        }
        host.byte(TEXT_COLOUR)
    } else {
        host.charge(costs::BLINK_RESTORE);
        host.byte(COLOUR_UNDER_CURSOR)
    };
    match host.is_pet() {
        true => write_cell(host, column, code ^ REVERSE, colour),
        false => store(host, code ^ REVERSE, colour),
    }
}
