//! Ways into the middle of the editor, with the registers and the stack as the original has them there.

use super::{GRAPHIC, cursor, lines, output, rows};
use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::petscii::{QUOTE, REVERSE, SHIFT, control};

/// For code that has pushed A, X and Y as the editor does, and leaves through it.
pub fn end_print(host: &mut Host) {
    host.system.cpu.y = host.pull();
    host.system.cpu.x = host.pull();
    host.system.cpu.a = host.pull();
    output::finish(host);
    host.rts();
}

/// Prints the code that the caller has stored.
pub fn print_stored(host: &mut Host) {
    let code = host.byte(LAST_CHARACTER);
    host.printed.push(code);
    host.set_byte(READING_SCREEN, 0);
    output::act_on(host, code);
}

pub fn print_shifted(host: &mut Host, code: u8) {
    output::act_on(host, code | SHIFT);
}

pub fn put_graphic(host: &mut Host, screen_code: u8) {
    output::character(host, screen_code | GRAPHIC);
}

pub fn put_reversed(host: &mut Host, screen_code: u8) {
    output::put(host, screen_code | REVERSE);
}

/// The test for lower case comes before this place.
pub fn switch_case_but_lower(host: &mut Host, code: u8) {
    if code != control::LOWER_CASE {
        output::switch_case(host, code);
    } else {
        host.owe(costs::PRINT_NO_SWITCH);
    }
}

pub fn track_quotes(host: &mut Host, code: u8) {
    output::track_quotes(host, code);
    host.compare(code, QUOTE);
    if code == QUOTE {
        host.load_a(code);
    }
}

/// On the top row the original drops its caller, and leaves the editor.
pub fn previous_line(host: &mut Host) {
    let moved = cursor::to_previous_line(host);
    host.rts();
    if !moved {
        end_print(host);
    }
}

/// Looks for the cursor at `column` of each of a line's rows. Returns whether it is there.
fn is_at_edge(host: &mut Host, column: u8) -> bool {
    host.system.cpu.a = column;
    for rows_left in (1..=host.rows_per_line()).rev() {
        host.system.cpu.x = rows_left;
        host.compare(host.system.cpu.a, host.byte(CURSOR_COLUMN));
        if host.zero() {
            return true;
        }
        host.owe(costs::SECOND_ROW_END);
        host.system.cpu.a = host.add(host.system.cpu.a, host.columns());
    }
    host.load_x(0);
    false
}

/// Counts the row that a step to the left is about to enter.
pub fn leave_row_to_the_left(host: &mut Host) {
    host.owe(costs::ROW_START);
    if is_at_edge(host, 0) {
        let row = host.decrement(CURSOR_ROW);
        host.system.cpu.set_nz(row);
    }
}

/// Counts the row that a step to the right is about to enter.
pub fn leave_row_to_the_right(host: &mut Host) {
    host.owe(costs::ROW_START);
    if is_at_edge(host, host.columns() - 1) {
        host.owe(costs::ROW_END - costs::ROW_START);
        let row = host.byte(CURSOR_ROW);
        host.system.cpu.x = row;
        host.compare(row, host.rows());
        if row != host.rows() {
            let next = host.increment(CURSOR_ROW);
            host.system.cpu.set_nz(next);
        }
    }
}

pub fn open_row_at_cursor(host: &mut Host) {
    lines::open_row(host, host.byte(CURSOR_ROW));
}

pub fn open_noted_row(host: &mut Host) {
    lines::open_row_at(host, host.byte(OPENED_ROW));
}

/// Takes back the two pointers that scrolling borrows, which the caller has pushed.
pub fn restore_pointers(host: &mut Host) {
    host.owe(costs::RESTORE_POINTERS);
    for address in (host.at(SOURCE_POINTER)..=host.at(END_POINTER + 1)).rev() {
        let byte = host.pull();
        host.set_byte(address, byte);
        host.load_a(byte);
    }
}

pub fn point_at_both_colours(host: &mut Host) {
    host.owe(costs::POINT_AT_SOURCE_COLOURS);
    rows::point_at_colours(host);
    rows::point_at_source_colours(host);
}
