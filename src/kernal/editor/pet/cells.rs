//! Blanking and copying runs of cells, for both editors.

use crate::kernal::address::pet::SCREEN;
use crate::kernal::address::*;
use crate::kernal::costs::pet as costs;
use crate::kernal::editor::BLANK;
use crate::kernal::{Host, keyboard};

/// How many cells lie from `first` to the line's end. The original always takes one.
pub fn cells_from(host: &Host, first: u8) -> u16 {
    u16::from(host.byte(LAST_COLUMN).saturating_sub(first)) + 1
}

pub fn blank_to_end(host: &mut Host, first: u8) {
    let len = cells_from(host, first);
    host.owe(u32::from(len) * costs::FILL_CELL);
    blank(host, host.indexed(SCREEN_LINE_POINTER, first), len);
}

/// Whether these cells lie in the screen's own memory, and can be handled in bulk.
fn is_plain(host: &Host, start: u16, len: u16) -> bool {
    start >= SCREEN
        && host
            .system
            .board
            .is_ram(start.saturating_add(len.max(1) - 1))
}

pub fn blank(host: &mut Host, start: u16, len: u16) {
    if is_plain(host, start, len) {
        return host.system.board.fill(start, len.into(), BLANK);
    }
    for offset in 0..len {
        host.poke(start.wrapping_add(offset), BLANK);
    }
}

/// Copies `len` cells from `first` on, between the rows at these addresses.
pub fn copy_cells(host: &mut Host, from_row: u16, to_row: u16, first: u8, len: u16) {
    let past_page = (from_row % 0x100 + u16::from(first) + len).saturating_sub(0x100);
    host.owe(past_page.min(len).into());
    let [from, to] = [from_row, to_row].map(|row| row.wrapping_add(first.into()));
    if from.abs_diff(to) >= len && is_plain(host, from, len) && is_plain(host, to, len) {
        return host.system.board.copy_within(from, to, len.into());
    }
    for offset in 0..len {
        host.poke(
            to.wrapping_add(offset),
            host.peek(from.wrapping_add(offset)),
        );
    }
}

/// How a scroll ends.
pub fn dawdle(host: &mut Host) {
    if keyboard::asks_for_slow_scroll(host) {
        host.owe(crate::kernal::costs::SCROLL_SLOWLY);
        host.set_byte(KEY_BUFFER_LEN, 0);
    }
}
