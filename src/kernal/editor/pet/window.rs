//! The 8032's window. Each of its rows is a line, and nothing outside it is touched.

use super::cells::{blank_to_end, cells_from, copy_cells, dawdle};
use crate::kernal::Host;
use crate::kernal::address::pet::*;
use crate::kernal::address::*;
use crate::kernal::costs::pet as costs;
use crate::kernal::editor::rows::write_cell;
use crate::kernal::editor::{BLANK, gaps};

const COLUMNS: u8 = 80;
const ROWS: u8 = 25;
/// Where the original puts most rows below the screen: no memory is there.
const NOWHERE: u16 = 0xAAAA;
const AFTER_HOME: u8 = 0x80;

const SET_TOP: u8 = 0x0F;
const SET_BOTTOM: u8 = 0x8F;
const DELETE_LINE: u8 = 0x15;
const INSERT_LINE: u8 = 0x95;
const SCROLL_UP: u8 = 0x19;
const SCROLL_DOWN: u8 = 0x99;

fn row_address(row: u8) -> u16 {
    match row {
        ..ROWS => SCREEN + u16::from(row) * u16::from(COLUMNS),
        _ => NOWHERE,
    }
}

/// The top row is in A, and the left column in X.
pub fn set_top(host: &mut Host, row: u8, column: u8) {
    host.owe(costs::SET_CORNER);
    host.set_byte(WINDOW_TOP, row);
    host.set_byte(WINDOW_LEFT, column);
}

pub fn set_bottom(host: &mut Host, row: u8, column: u8) {
    host.owe(costs::SET_CORNER);
    host.set_byte(WINDOW_BOTTOM, row);
    host.set_byte(LAST_COLUMN, column);
}

pub fn reset(host: &mut Host) {
    host.owe(costs::RESET_WINDOW);
    set_top(host, 0, 0);
    set_bottom(host, ROWS - 1, COLUMNS - 1);
    host.system.cpu.a = ROWS - 1;
    host.load_x(COLUMNS - 1);
}

/// The second HOME in a row gives the whole screen back.
#[inline]
pub fn count_homes(host: &mut Host, is_home: bool) {
    let count = host.byte(HOME_COUNT);
    if !is_home {
        host.set_byte(HOME_COUNT, 0);
    } else if count & AFTER_HOME == 0 {
        host.set_byte(HOME_COUNT, count >> 1 | AFTER_HOME);
    } else {
        host.owe(costs::SECOND_HOME);
        host.set_byte(HOME_COUNT, count >> 1);
        reset(host);
    }
}

/// Returns whether `code` is one of the window's.
pub fn obey(host: &mut Host, code: u8) -> bool {
    let (row, column) = (host.byte(CURSOR_ROW), host.byte(CURSOR_COLUMN));
    let (cycles, action): (u32, fn(&mut Host, u8, u8)) = match code {
        SET_TOP => (costs::SET_TOP, set_top),
        SET_BOTTOM => (costs::SET_BOTTOM, set_bottom),
        DELETE_LINE => (costs::DELETE_LINE, |host, row, _| {
            from_row(host, row, scroll)
        }),
        INSERT_LINE => (costs::INSERT_LINE, |host, row, _| {
            from_row(host, row, scroll_down)
        }),
        SCROLL_UP => (costs::SCROLL_UP, |host, _, _| under_cursor(host, scroll)),
        SCROLL_DOWN => (costs::SCROLL_DOWN, |host, _, _| {
            under_cursor(host, scroll_down)
        }),
        _ => return false,
    };
    host.owe(cycles);
    action(host, row, column);
    true
}

/// Scrolls only the rows from `row` down, and moves to the left edge.
fn from_row(host: &mut Host, row: u8, scroll: fn(&mut Host)) {
    let top = host.byte(WINDOW_TOP);
    host.set_byte(WINDOW_TOP, row);
    under_cursor(host, scroll);
    host.set_byte(WINDOW_TOP, top);
    to_left_edge(host);
}

fn under_cursor(host: &mut Host, scroll: fn(&mut Host)) {
    scroll(host);
    place(host);
}

fn to_left_edge(host: &mut Host) {
    host.system.cpu.y = host.byte(WINDOW_LEFT);
    host.set_byte(CURSOR_COLUMN, host.system.cpu.y);
}

pub fn place(host: &mut Host) {
    host.charge(costs::PLACE_CURSOR);
    host.system.cpu.x = host.byte(CURSOR_ROW);
    let address = row_address(host.system.cpu.x);
    host.set_word(SCREEN_LINE_POINTER, address);
    host.load_a(address.to_le_bytes()[1]);
}

pub fn home(host: &mut Host) {
    host.charge(costs::HOME);
    host.set_byte(CURSOR_ROW, host.byte(WINDOW_TOP));
    to_left_edge(host);
    place(host);
}

fn clear_row(host: &mut Host, row: u8) {
    host.set_word(SCREEN_LINE_POINTER, row_address(row));
    blank_to_end(host, host.byte(WINDOW_LEFT));
}

pub fn clear_screen(host: &mut Host) {
    host.owe(costs::CLEAR_WINDOW);
    let top = host.byte(WINDOW_TOP);
    for row in top..=host.byte(WINDOW_BOTTOM).max(top) {
        host.owe(costs::CLEAR_WINDOW_ROW);
        clear_row(host, row);
    }
    home(host);
}

fn move_row(host: &mut Host, from: u8, to: u8, cycles_per_cell: u32) {
    let left = host.byte(WINDOW_LEFT);
    let len = cells_from(host, left);
    host.owe(costs::SCROLL_WINDOW_ROW + u32::from(len) * cycles_per_cell);
    host.set_word(SOURCE_POINTER, row_address(from));
    copy_cells(host, row_address(from), row_address(to), left, len);
}

fn end_scroll(host: &mut Host, freed: u8) {
    host.owe(costs::SCROLL_WINDOW);
    clear_row(host, freed);
    host.system.cpu.x = freed;
    dawdle(host);
}

pub fn scroll(host: &mut Host) {
    let (top, bottom) = (host.byte(WINDOW_TOP), host.byte(WINDOW_BOTTOM));
    for row in top..bottom {
        move_row(host, row + 1, row, costs::COPY_CELL_UP);
    }
    end_scroll(host, bottom.max(top));
}

/// With its top below its bottom, the window runs around through the rows that there are not.
pub fn scroll_down(host: &mut Host) {
    let (top, bottom) = (host.byte(WINDOW_TOP), host.byte(WINDOW_BOTTOM));
    for row in (0..bottom.wrapping_sub(top)).map(|done| bottom.wrapping_sub(done)) {
        move_row(host, row.wrapping_sub(1), row, costs::COPY_CELL_DOWN);
    }
    end_scroll(host, top);
}

pub fn next_line(host: &mut Host) {
    host.charge(costs::NEXT_LINE);
    host.update(INPUT_START_ROW, |row| row >> 1);
    if host.byte(CURSOR_ROW) < host.byte(WINDOW_BOTTOM) {
        host.increment(CURSOR_ROW);
    } else {
        scroll(host);
    }
    place(host);
}

pub fn new_line(host: &mut Host) {
    next_line(host);
    to_left_edge(host);
}

#[inline]
pub fn advance(host: &mut Host) {
    host.owe(costs::ADVANCE);
    if host.increment(CURSOR_COLUMN) > host.byte(LAST_COLUMN) {
        host.owe(costs::WRAP);
        new_line(host);
    }
}

pub fn right(host: &mut Host) {
    host.owe(costs::RIGHT);
    if host.byte(CURSOR_COLUMN) < host.byte(LAST_COLUMN) {
        host.increment(CURSOR_COLUMN);
    } else {
        host.charge(costs::RIGHT_TO_NEXT_LINE);
        new_line(host);
    }
}

pub fn down(host: &mut Host) {
    host.charge(costs::DOWN_TO_NEXT_LINE);
    next_line(host);
}

fn is_at_top(host: &Host) -> bool {
    host.byte(CURSOR_ROW) <= host.byte(WINDOW_TOP)
}

fn is_at_left_edge(host: &Host) -> bool {
    host.byte(CURSOR_COLUMN) <= host.byte(WINDOW_LEFT)
}

pub fn up(host: &mut Host) {
    if is_at_top(host) {
        return host.charge(costs::UP_AT_TOP);
    }
    host.charge(costs::UP_TO_PREVIOUS_LINE);
    host.decrement(CURSOR_ROW);
    place(host);
}

/// Moves to the end of the row above. Returns false if there is none.
fn to_previous_line(host: &mut Host) -> bool {
    if is_at_top(host) {
        to_left_edge(host);
        return false;
    }
    host.charge(costs::PREVIOUS_LINE);
    host.decrement(CURSOR_ROW);
    host.set_byte(CURSOR_COLUMN, host.byte(LAST_COLUMN));
    place(host);
    true
}

pub fn left(host: &mut Host) {
    let cost = if !is_at_left_edge(host) {
        host.decrement(CURSOR_COLUMN);
        costs::LEFT
    } else if to_previous_line(host) {
        costs::LEFT_TO_PREVIOUS_LINE
    } else {
        costs::LEFT_AT_TOP
    };
    host.charge(cost);
}

pub fn delete(host: &mut Host) {
    if !is_at_left_edge(host) {
        host.charge(costs::DELETE);
        host.decrement(CURSOR_COLUMN);
        gaps::close_gap(host, costs::MOVE_CELL);
    } else if to_previous_line(host) {
        host.charge(costs::DELETE_IN_PREVIOUS_LINE);
    } else {
        return host.charge(costs::DELETE_AT_TOP);
    }
    write_cell(host, host.byte(LAST_COLUMN), BLANK, 0);
}

/// No more insertions stay open than there are cells left.
pub fn insert(host: &mut Host) {
    let room = host
        .byte(LAST_COLUMN)
        .saturating_sub(host.byte(CURSOR_COLUMN));
    if !gaps::ends_blank(host) || room == 0 {
        return host.charge(costs::INSERT_REFUSED);
    }
    host.charge(costs::INSERT);
    gaps::open_gap(host, costs::MOVE_CELL);
    if room.wrapping_sub(host.byte(INSERTS_LEFT)).cast_signed() >= 0 {
        host.increment(INSERTS_LEFT);
    }
}
