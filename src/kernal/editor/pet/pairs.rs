//! The 4032's lines: one row, or a pair. Running off a single row takes the next as it is.

use super::cells::{blank, copy_cells, dawdle};
use crate::kernal::Host;
use crate::kernal::address::pet::{SCREEN, TABLES_4032};
use crate::kernal::address::*;
use crate::kernal::costs::pet as costs;
use crate::kernal::editor::rows::{
    LINE_START, link, set_link, set_starts_line, starts_line, write_cell,
};
use crate::kernal::editor::{BLANK, gaps};

const COLUMNS: u8 = 40;
const ROWS: u8 = 25;
const LAST_ROW: u8 = ROWS - 1;
const SHORT_LINE_END: u8 = COLUMNS - 1;
const LONG_LINE_END: u8 = 2 * COLUMNS - 1;
const SCREEN_MEMORY: u16 = 0x400;

fn last_column(is_long: bool) -> u8 {
    match is_long {
        true => LONG_LINE_END,
        false => SHORT_LINE_END,
    }
}

/// The row's address, where its link is the `page`.
fn address_in(host: &Host, row: u8, page: u8) -> u16 {
    u16::from_le_bytes([host.peek(TABLES_4032.row_starts + u16::from(row)), page])
}

/// The mark of a line's start is the top bit of the screen's address too.
fn row_address(host: &Host, row: u8) -> u16 {
    address_in(host, row, link(host, row) | LINE_START)
}

/// Takes the column back into the first row.
pub fn place(host: &mut Host) {
    let (row, column) = (host.byte(CURSOR_ROW), host.byte(CURSOR_COLUMN));
    host.set_word(SCREEN_LINE_POINTER, row_address(host, row));
    let is_long = row != LAST_ROW && !starts_line(host, row.wrapping_add(1));
    host.set_byte(LAST_COLUMN, last_column(is_long));
    let in_first_row = column.checked_sub(COLUMNS);
    host.set_byte(CURSOR_COLUMN, in_first_row.unwrap_or(column));
    let second_rows = u32::from(is_long) + u32::from(in_first_row.is_some());
    let saved = u32::from(row == LAST_ROW) * costs::PLACE_ON_LAST_ROW_SAVES;
    host.owe(host.cost(costs::PLACE_CURSOR) + second_rows * costs::SECOND_ROW - saved);
    host.system.cpu.x = row;
    host.load_a(host.byte(CURSOR_COLUMN));
}

pub fn home(host: &mut Host) {
    host.charge(costs::HOME);
    host.set_byte(CURSOR_COLUMN, 0);
    host.set_byte(CURSOR_ROW, 0);
    host.system.cpu.y = 0;
    place(host);
}

/// It ends reverse video too.
pub fn clear_screen(host: &mut Host) {
    host.owe(costs::CLEAR_SCREEN);
    for row in 0..ROWS {
        let [_, page] = (SCREEN + u16::from(row) * u16::from(COLUMNS)).to_le_bytes();
        set_link(host, row, page);
    }
    host.set_byte(REVERSE_MODE, 0);
    blank(host, SCREEN, SCREEN_MEMORY);
    home(host);
}

pub fn next_line(host: &mut Host) {
    host.charge(costs::NEXT_LINE);
    host.update(INPUT_START_ROW, |row| row >> 1);
    let mut row = host.byte(CURSOR_ROW);
    for _ in 0..=u8::MAX {
        host.owe(costs::NEXT_LINE_ROW);
        row = row.wrapping_add(1);
        if row == ROWS {
            host.owe(costs::NEXT_LINE_SCROLL);
            scroll(host);
            row = host.byte(CURSOR_ROW);
        }
        if starts_line(host, row) {
            break;
        }
    }
    host.set_byte(CURSOR_ROW, row);
    place(host);
}

pub fn new_line(host: &mut Host) {
    next_line(host);
    host.set_byte(CURSOR_COLUMN, 0);
}

/// Moves a row, and with it the mark of a line's start. Returns the two addresses.
fn move_row(host: &mut Host, from: u8, to: u8) -> [u16; 2] {
    let addresses = [from, to].map(|row| row_address(host, row));
    let starts = starts_line(host, from);
    host.owe((!starts).into());
    set_starts_line(host, to, starts);
    copy_cells(host, addresses[0], addresses[1], 0, COLUMNS.into());
    addresses
}

fn clear_row(host: &mut Host, row: u8, starts: bool) {
    let address = row_address(host, row);
    host.set_word(SCREEN_LINE_POINTER, address);
    set_starts_line(host, row, starts);
    blank(host, address, COLUMNS.into());
}

/// Scrolls the top line away, and leaves the cursor on the first row that this frees.
pub fn scroll(host: &mut Host) {
    host.owe(costs::SCROLL);
    host.set_byte(CURSOR_ROW, ROWS);
    for _ in 0..ROWS {
        host.owe(costs::SCROLL_ROUND);
        for row in 0..LAST_ROW {
            let [source, _] = move_row(host, row + 1, row);
            host.set_word(SOURCE_POINTER, source);
        }
        clear_row(host, LAST_ROW, true);
        host.system.cpu.x = host.decrement(CURSOR_ROW);
        if starts_line(host, 0) {
            break;
        }
    }
    dawdle(host);
}

/// Sees to it that the line at the cursor's row ends with its second row.
fn end_line(host: &mut Host) {
    host.owe(costs::END_LINE);
    let row = host.byte(CURSOR_ROW);
    if row < LAST_ROW - 1 {
        host.owe(costs::END_LINE_ABOVE_LAST);
        set_starts_line(host, row + 2, true);
    }
}

/// Joins the row below the cursor's to it.
fn link_row(host: &mut Host) {
    host.owe(costs::LINK_ROW);
    set_starts_line(host, host.byte(CURSOR_ROW).wrapping_add(1), false);
    end_line(host);
    let column = host.byte(CURSOR_COLUMN);
    place(host);
    host.set_byte(CURSOR_COLUMN, column);
}

fn scroll_and_link(host: &mut Host) {
    host.owe(costs::SCROLL_AND_LINK);
    scroll(host);
    host.decrement(INPUT_START_ROW);
    host.decrement(CURSOR_ROW);
    link_row(host);
}

/// Gives the cursor's line a second, blank row.
pub fn open_row(host: &mut Host) {
    let opened = host.byte(CURSOR_ROW).wrapping_add(1);
    if opened > LAST_ROW {
        host.owe(costs::OPEN_ROW_BY_SCROLLING);
        return scroll_and_link(host);
    }
    host.owe(costs::OPEN_ROW);
    for row in (opened..LAST_ROW).rev() {
        host.owe(costs::OPEN_ROW_MOVE);
        let [_, target] = move_row(host, row, row + 1);
        host.set_word(SOURCE_POINTER, target);
    }
    clear_row(host, opened, false);
    place(host);
}

#[inline]
pub fn advance(host: &mut Host) {
    host.owe(costs::ADVANCE);
    if host.increment(CURSOR_COLUMN) > host.byte(LAST_COLUMN) {
        wrap(host);
    }
}

fn wrap(host: &mut Host) {
    if host.byte(LAST_COLUMN) == LONG_LINE_END {
        host.owe(costs::WRAP_LONG_LINE);
        end_line(host);
        new_line(host);
    } else if host.byte(CURSOR_ROW) == LAST_ROW {
        host.owe(costs::WRAP_AT_BOTTOM);
        scroll_and_link(host);
    } else {
        host.owe(costs::WRAP_LINKING);
        link_row(host);
    }
}

pub fn right(host: &mut Host) {
    host.owe(costs::RIGHT);
    let column = host.byte(CURSOR_COLUMN);
    host.increment(CURSOR_COLUMN);
    if column >= host.byte(LAST_COLUMN) {
        host.charge(costs::RIGHT_TO_NEXT_LINE);
        new_line(host);
    }
}

pub fn down(host: &mut Host) {
    let below = host.byte(CURSOR_COLUMN).wrapping_add(COLUMNS);
    if below <= host.byte(LAST_COLUMN) {
        host.owe(costs::DOWN_WITHIN_LINE);
        host.set_byte(CURSOR_COLUMN, below);
    } else {
        host.charge(costs::DOWN_TO_NEXT_LINE);
        next_line(host);
    }
}

/// Moves to the first row of the line above. Returns whether that has two.
fn step_up(host: &mut Host) -> bool {
    let above = host.decrement(CURSOR_ROW);
    let is_long = !starts_line(host, above);
    host.set_byte(CURSOR_ROW, above.wrapping_sub(is_long.into()));
    is_long
}

pub fn up(host: &mut Host) {
    if let Some(above) = host.byte(CURSOR_COLUMN).checked_sub(COLUMNS) {
        host.owe(costs::UP_WITHIN_LINE);
        return host.set_byte(CURSOR_COLUMN, above);
    }
    if host.byte(CURSOR_ROW) == 0 {
        return host.charge(costs::UP_AT_TOP);
    }
    host.charge(costs::UP_TO_PREVIOUS_LINE);
    let is_long = step_up(host);
    place(host);
    if is_long {
        host.owe(costs::UP_TO_SECOND_ROW);
        host.update(CURSOR_COLUMN, |column| column + COLUMNS);
    }
}

/// Moves to the end of the line above. Returns false if there is none.
fn to_previous_line(host: &mut Host) -> bool {
    if host.byte(CURSOR_ROW) == 0 {
        host.set_byte(CURSOR_COLUMN, 0);
        return false;
    }
    let is_long = step_up(host);
    host.charge(costs::PREVIOUS_LINE);
    host.owe(u32::from(is_long) * costs::PREVIOUS_LINE_OF_TWO_ROWS);
    let row = host.byte(CURSOR_ROW);
    host.set_word(SCREEN_LINE_POINTER, address_in(host, row, link(host, row)));
    for variable in [CURSOR_COLUMN, LAST_COLUMN] {
        host.set_byte(variable, last_column(is_long));
    }
    true
}

pub fn left(host: &mut Host) {
    let cost = if host.decrement(CURSOR_COLUMN).cast_signed() >= 0 {
        costs::LEFT
    } else if to_previous_line(host) {
        costs::LEFT_TO_PREVIOUS_LINE
    } else {
        costs::LEFT_AT_TOP
    };
    host.charge(cost);
}

pub fn delete(host: &mut Host) {
    if host.decrement(CURSOR_COLUMN).cast_signed() >= 0 {
        host.charge(costs::DELETE);
        gaps::close_gap(host, costs::MOVE_CELL);
    } else if to_previous_line(host) {
        host.charge(costs::DELETE_IN_PREVIOUS_LINE);
    } else {
        return host.charge(costs::DELETE_AT_TOP);
    }
    write_cell(host, host.byte(LAST_COLUMN), BLANK, 0);
}

pub fn insert(host: &mut Host) {
    let last = host.byte(LAST_COLUMN);
    if !gaps::ends_blank(host) || host.byte(CURSOR_COLUMN) == last {
        if last == LONG_LINE_END {
            return host.charge(costs::INSERT_REFUSED);
        }
        host.owe(costs::INSERT_GROWING);
        open_row(host);
    }
    host.charge(costs::INSERT);
    gaps::open_gap(host, costs::MOVE_CELL);
    host.increment(INSERTS_LEFT);
}
