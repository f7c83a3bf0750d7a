//! Placing and moving the cursor over linked rows.

use std::ops::Range;

use super::lines::{link_row, open_row, scroll};
use super::rows::*;
use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::model::Family;

/// Works out the line's pointers and length from the cursor's row. On the second row of a line,
/// the column grows by a row's.
pub fn place(host: &mut Host) {
    place_from(host, host.byte(CURSOR_ROW), host.byte(CURSOR_COLUMN));
}

#[inline]
pub fn place_from(host: &mut Host, mut row: u8, mut column: u8) {
    host.charge(costs::PLACE_CURSOR);
    while !starts_line(host, row) {
        host.owe(costs::PLACE_CURSOR_ROW_ABOVE);
        column = host.add(column, host.columns());
        host.set_byte(CURSOR_COLUMN, column);
        row = row.wrapping_sub(1);
        if row.cast_signed() < 0 {
            break;
        }
    }
    point_at_row(host, row);
    let mut last_column = host.columns() - 1;
    row = row.wrapping_add(1);
    while !starts_line(host, row) {
        host.owe(costs::PLACE_CURSOR_ROW_BELOW);
        last_column = host.add(last_column, host.columns());
        row = row.wrapping_add(1);
        if row.cast_signed() < 0 {
            break;
        }
    }
    host.set_byte(LAST_COLUMN, last_column);
    host.system.cpu.x = row;
    host.load_y(link(host, row));
    match host.family() {
        Family::Vic20 => host.system.cpu.a = last_column,
        _ => point_at_colours(host),
    }
}

pub fn home(host: &mut Host) {
    host.owe(costs::HOME);
    host.set_byte(CURSOR_COLUMN, 0);
    host.set_byte(CURSOR_ROW, 0);
    place(host);
}

pub fn clear_screen(host: &mut Host) {
    host.charge(costs::CLEAR_SCREEN);
    reset_links(host);
    host.set_carry(true);
    host.set_overflow(false);
    clear_upwards(host, host.last_row());
}

/// Clears `last_row` and all above it.
pub fn clear_upwards(host: &mut Host, last_row: u8) {
    for row in (0..=last_row).rev() {
        host.owe(costs::CLEAR_SCREEN_ROW);
        clear_row(host, row);
        if row.wrapping_sub(1).cast_signed() < 0 {
            break;
        }
    }
    home(host);
}

/// Moves to the same column of the next logical line, scrolling if there is none.
pub fn next_line(host: &mut Host) {
    host.owe(costs::NEXT_LINE);
    // The original halves this, which is as good as forgetting where input began.
    host.update(INPUT_START_ROW, |row| row >> 1);
    let mut row = host.byte(CURSOR_ROW);
    for _ in 0..=u8::MAX {
        host.owe(costs::NEXT_LINE_ROW);
        row = row.wrapping_add(1);
        host.set_carry(row >= host.rows());
        if row == host.rows() {
            host.owe(costs::NEXT_LINE_SCROLL);
            scroll(host);
            row = host.byte(CURSOR_ROW);
        }
        if starts_line(host, row) {
            break;
        }
    }
    move_to_row(host, row);
}

pub fn new_line(host: &mut Host) {
    host.set_byte(CURSOR_COLUMN, 0);
    next_line(host);
}

pub fn move_to_row(host: &mut Host, row: u8) {
    host.set_byte(CURSOR_ROW, row);
    place(host);
}

/// Which of these `rows` of a line starts at `column`.
#[inline(always)]
fn row_starting_at(host: &Host, column: u8, rows: Range<u8>) -> Option<u8> {
    rows.into_iter().find(|row| row * host.columns() == column)
}

/// Counts the row that a step to the right is about to enter. Returns the row that it leaves.
#[inline]
fn leave_row_to_the_right(host: &mut Host) -> u8 {
    let (column, row) = (host.byte(CURSOR_COLUMN), host.byte(CURSOR_ROW));
    if column != host.columns() - 1 {
        host.set_overflow(false);
    }
    let Some(entered) = row_starting_at(host, column.wrapping_add(1), 1..host.rows_per_line() + 1)
    else {
        host.charge(costs::WITHIN_ROW);
        return 0;
    };
    host.owe(costs::ROW_END + u32::from(entered - 1) * costs::SECOND_ROW_END);
    if row != host.rows() {
        host.increment(CURSOR_ROW);
    }
    row
}

/// Steps past a character just written. Running off a single row links the next one to it.
#[inline]
pub fn advance(host: &mut Host) {
    host.owe(costs::ADVANCE);
    let left_row = leave_row_to_the_right(host);
    let last_column = host.byte(LAST_COLUMN);
    let column = host.increment(CURSOR_COLUMN);
    host.system.cpu.a = last_column;
    host.system.cpu.x = left_row;
    host.compare(last_column, column);
    if column > last_column {
        wrap(host, left_row);
    }
}

fn wrap(host: &mut Host, left_row: u8) {
    if host.byte(LAST_COLUMN) == host.long_line_end() {
        wrap_long_line(host);
    } else if host.byte(WRAP_OPENS_ROW) != 0 {
        host.owe(costs::WRAP_OPENING);
        open_row(host, left_row);
    } else {
        host.owe(costs::WRAP_LINKING);
        if host.byte(CURSOR_ROW) >= host.rows() {
            host.owe(costs::WRAP_SCROLLING);
            scroll(host);
            host.decrement(CURSOR_ROW);
        }
        link_row(host, host.byte(CURSOR_ROW));
    }
}

pub fn wrap_long_line(host: &mut Host) {
    host.owe(costs::WRAP_LONG_LINE);
    host.decrement(CURSOR_ROW);
    next_line(host);
    host.set_byte(CURSOR_COLUMN, 0);
    host.load_a(0);
}

pub fn right(host: &mut Host) {
    host.owe(costs::RIGHT);
    leave_row_to_the_right(host);
    let column = host.byte(CURSOR_COLUMN);
    host.increment(CURSOR_COLUMN);
    if column >= host.byte(LAST_COLUMN) {
        host.owe(costs::RIGHT_TO_NEXT_LINE);
        host.decrement(CURSOR_ROW);
        next_line(host);
        host.set_byte(CURSOR_COLUMN, 0);
    }
}

pub fn down(host: &mut Host) {
    let below = host.add(host.byte(CURSOR_COLUMN), host.columns());
    if below <= host.byte(LAST_COLUMN) {
        host.owe(costs::DOWN_WITHIN_LINE);
        host.owe(u32::from(below == host.byte(LAST_COLUMN)) * costs::DOWN_TO_LINE_END);
        host.increment(CURSOR_ROW);
        host.set_byte(CURSOR_COLUMN, below);
    } else {
        host.owe(
            costs::DOWN_TO_NEXT_LINE + u32::from(below / host.columns()) * costs::DOWN_PER_ROW,
        );
        host.owe(u32::from(!below.is_multiple_of(host.columns())) * costs::DOWN_PAST_FIRST_COLUMN);
        host.set_overflow(false);
        if below >= host.columns() {
            host.set_byte(CURSOR_COLUMN, below % host.columns());
        }
        next_line(host);
    }
}

pub fn up(host: &mut Host) {
    if host.byte(CURSOR_ROW) == 0 {
        return host.owe(costs::UP_AT_TOP);
    }
    host.decrement(CURSOR_ROW);
    host.set_overflow(false);
    if let Some(above) = host.byte(CURSOR_COLUMN).checked_sub(host.columns()) {
        host.set_byte(CURSOR_COLUMN, above);
        if above.cast_signed() >= 0 {
            return host.owe(costs::UP_WITHIN_LINE);
        }
    }
    host.owe(costs::UP_TO_PREVIOUS_LINE);
    place(host);
}

pub fn left(host: &mut Host) {
    if host.byte(CURSOR_COLUMN) == 0 {
        host.owe(costs::LEFT_TO_PREVIOUS_LINE);
        to_previous_line(host);
    } else {
        host.owe(costs::LEFT);
        left_within_line(host);
    }
}

/// A step to the left from any column but the line's first.
pub fn left_within_line(host: &mut Host) {
    host.set_overflow(false);
    if let Some(row) = row_starting_at(host, host.byte(CURSOR_COLUMN), 1..host.rows_per_line()) {
        host.owe(u32::from(row - 1) * costs::SECOND_ROW_END);
        host.decrement(CURSOR_ROW);
    } else {
        host.charge(costs::LEFT_WITHIN_ROW);
    }
    host.decrement(CURSOR_COLUMN);
}

/// Moves to the end of the line above. Returns false if there is none.
pub fn to_previous_line(host: &mut Host) -> bool {
    if host.byte(CURSOR_ROW) == 0 {
        host.set_byte(CURSOR_COLUMN, 0);
        return false;
    }
    host.owe(costs::PREVIOUS_LINE);
    host.decrement(CURSOR_ROW);
    place(host);
    host.set_byte(CURSOR_COLUMN, host.byte(LAST_COLUMN));
    host.load_y(host.byte(LAST_COLUMN));
    true
}
