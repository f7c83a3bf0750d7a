//! DEL and INST: closing and opening a gap in the cursor's line.

use super::lines::open_row;
use super::output::blank_cell;
use super::rows::{move_cell, point_at_colours, read_cell, write_cell};
use super::{BLANK, cursor};
use crate::kernal::address::*;
use crate::kernal::{Host, costs};

/// Moves the line's end one cell to the left, over the cursor, at so many `cycles` a cell.
pub fn close_gap(host: &mut Host, cycles: u32) {
    let (first, last) = (host.byte(CURSOR_COLUMN), host.byte(LAST_COLUMN));
    for offset in 0..=last.wrapping_sub(first).wrapping_sub(1) {
        let column = first.wrapping_add(offset);
        host.owe(cycles);
        move_cell(host, column.wrapping_add(1), column);
    }
}

/// Moves it one cell to the right, and leaves a blank under the cursor.
pub fn open_gap(host: &mut Host, cycles: u32) {
    let (first, last) = (host.byte(CURSOR_COLUMN), host.byte(LAST_COLUMN));
    for offset in 0..=last.wrapping_sub(first).wrapping_sub(1) {
        let column = last.wrapping_sub(offset);
        host.owe(cycles);
        move_cell(host, column.wrapping_sub(1), column);
    }
    write_cell(host, first, BLANK, host.byte(TEXT_COLOUR));
}

pub fn ends_blank(host: &mut Host) -> bool {
    read_cell(host, SCREEN_LINE_POINTER, host.byte(LAST_COLUMN)) == BLANK
}

pub fn delete(host: &mut Host) {
    if host.byte(CURSOR_COLUMN) == 0 {
        host.owe(costs::DELETE_AT_LINE_START);
        if !cursor::to_previous_line(host) {
            return;
        }
        host.owe(costs::DELETE_IN_PREVIOUS_LINE);
    } else {
        host.owe(costs::DELETE);
        cursor::left_within_line(host);
        point_at_colours(host);
        close_gap(host, costs::DELETE_MOVE);
    }
    blank_cell(host, host.byte(LAST_COLUMN));
}

pub fn insert(host: &mut Host) {
    let (last, ends_blank) = (host.byte(LAST_COLUMN), ends_blank(host));
    if !ends_blank || host.byte(CURSOR_COLUMN) == last {
        host.owe(u32::from(ends_blank) * costs::INSERT_AT_LINE_END);
        if last == host.long_line_end() {
            return host.owe(costs::INSERT_REFUSED);
        }
        host.owe(costs::INSERT_GROWING);
        open_row(host, host.byte(CURSOR_ROW));
    }
    host.owe(costs::INSERT);
    point_at_colours(host);
    open_gap(host, costs::INSERT_MOVE);
    host.increment(INSERTS_LEFT);
}
