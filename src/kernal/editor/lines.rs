//! Logical lines: scrolling them, and linking another row to one.

use super::rows::*;
use crate::kernal::address::*;
use crate::kernal::{Host, costs, keyboard};

#[inline(always)]
fn move_row(host: &mut Host, from: u8, to: u8) {
    point_at_row(host, to);
    let source = row_address(host, from);
    copy_row(host, source);
}

/// Scrolls the top line away, with all its rows. Holding CTRL slows this down.
pub fn scroll(host: &mut Host) {
    host.charge(costs::SCROLL);
    for _ in 0..host.rows() {
        host.charge(costs::SCROLL_ROUND);
        for row in [CURSOR_ROW, INPUT_START_ROW, OPENED_ROW] {
            host.decrement(row);
        }
        for row in host.peek(LAST_FIXED_ROW).wrapping_add(1)..host.last_row() {
            move_row(host, row + 1, row);
        }
        clear_row(host, host.last_row());
        for row in 0..host.last_row() {
            copy_link(host, row + 1, row);
        }
        host.system.cpu.y = host.byte(LINE_LINKS + u16::from(host.last_row()));
        set_starts_line(host, host.last_row(), true);
        if starts_line(host, 0) {
            break;
        }
    }
    host.increment(OPENED_ROW);
    host.system.cpu.x = host.increment(CURSOR_ROW);
    if keyboard::asks_for_slow_scroll(host) {
        host.owe(costs::SCROLL_SLOWLY);
        host.set_byte(KEY_BUFFER_LEN, 0);
        host.system.cpu.y = 0;
    }
    host.load_a(host.byte(SOURCE_POINTER));
}

fn copy_link(host: &mut Host, from: u8, to: u8) {
    let starts = starts_line(host, from);
    host.owe(u32::from(starts) * costs::COPY_LINE_START);
    set_starts_line(host, to, starts);
}

/// Gives the line on `row` another, blank row. What lies below moves down, or at the bottom of
/// the screen what lies above moves up.
pub fn open_row(host: &mut Host, row: u8) {
    let mut opened = row;
    for _ in 0..=u8::MAX {
        host.owe(costs::OPEN_ROW_SEARCH);
        opened = opened.wrapping_add(1);
        if starts_line(host, opened) {
            break;
        }
    }
    open_row_at(host, opened);
}

pub fn open_row_at(host: &mut Host, opened: u8) {
    host.set_byte(OPENED_ROW, opened);
    if opened > host.last_row() {
        host.owe(costs::OPEN_ROW_BY_SCROLLING);
        scroll(host);
        host.decrement(CURSOR_ROW);
        return link_row(host, host.byte(OPENED_ROW).wrapping_sub(1));
    }
    host.owe(
        host.cost(costs::OPEN_ROW)
            + u32::from(opened < host.last_row()) * costs::OPEN_ROW_ABOVE_LAST,
    );
    for row in (opened..host.last_row()).rev() {
        host.charge(costs::OPEN_ROW_MOVE);
        move_row(host, row, row + 1);
    }
    point_at_row(host, opened);
    clear_row(host, opened);
    for row in (opened.max(1)..host.last_row()).rev() {
        host.system.cpu.y = host.byte(LINE_LINKS + u16::from(row));
        copy_link(host, row, row + 1);
    }
    link_row(host, opened);
    host.load_a(host.byte(SOURCE_POINTER));
}

/// Joins `row` to the line above it, which is the cursor's.
pub fn link_row(host: &mut Host, row: u8) {
    host.charge(costs::LINK_ROW);
    set_starts_line(host, row, false);
    set_starts_line(host, row.wrapping_add(1), true);
    let last = host.add(host.byte(LAST_COLUMN), host.columns());
    host.set_byte(LAST_COLUMN, last);
    point_at_line_start(host, row);
}

/// [`point_at_line_start`], unless input began on `row`.
pub fn point_at_prompt_line(host: &mut Host, row: u8) -> u8 {
    host.compare(row, host.byte(INPUT_START_ROW));
    match host.zero() {
        true => row,
        false => point_at_line_start(host, row),
    }
}

/// Points at the first row of the line that holds `row`, and returns that row, in X too.
pub fn point_at_line_start(host: &mut Host, mut row: u8) -> u8 {
    loop {
        if starts_line(host, row) {
            host.owe(costs::LINE_START_FOUND);
            break;
        }
        host.owe(costs::LINE_START_SEARCH);
        row = row.wrapping_sub(1);
        if row == 0 {
            break;
        }
        host.owe(costs::LINE_START_FURTHER);
    }
    host.system.cpu.x = row;
    point_at_row(host, row);
    row
}
