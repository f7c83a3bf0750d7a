//! Rows and cells in memory: their addresses, their links, and clearing and copying them.

use super::BLANK;
use crate::cpu::STACK_PAGE;
use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::model::Family;

/// In a row's link: a logical line starts here.
pub const LINE_START: u8 = 0x80;
/// The bits of an address that count within the screen.
const CELL_MASK: u16 = 0x03FF;
/// The original counts columns down until they are negative.
const LAST_COUNTED_COLUMN: u8 = 0x80;
/// What the VIC-20 clears its rows in.
const WHITE: u8 = 1;
/// The low bytes of where the original puts the first rows below the screen, which its table
/// lacks. A cursor that is placed further down counts as on one of their lines, unless a
/// program's own bytes in the zero page pass for links.
const ROW_STARTS_BELOW: [u8; 6] = [9, 64, 44, 9, 32, 32];

/// The table is indexed within the zero page.
fn link_address(host: &Host, row: u8) -> u16 {
    (host.at(LINE_LINKS) as u8).wrapping_add(row).into()
}

#[inline]
fn stored_link(host: &Host, row: u8) -> u8 {
    host.byte(link_address(host, row))
}

/// For any row that a cursor may have strayed to. Two of them have the processor's port for links.
#[inline]
pub fn link(host: &Host, row: u8) -> u8 {
    match row {
        _ if row <= host.rows() => stored_link(host, row),
        _ => link_below(host, row),
    }
}

#[cold]
fn link_below(host: &Host, row: u8) -> u8 {
    host.peek(link_address(host, row))
}

#[inline]
pub fn starts_line(host: &Host, row: u8) -> bool {
    link(host, row) & LINE_START != 0
}

pub fn set_link(host: &mut Host, row: u8, link: u8) {
    host.set_byte(link_address(host, row), link);
}

pub fn set_starts_line(host: &mut Host, row: u8, starts: bool) {
    let flag = if starts { LINE_START } else { 0 };
    host.update(link_address(host, row), |link| link & !LINE_START | flag);
}

/// Makes every row a line of its own.
pub fn reset_links(host: &mut Host) {
    let page = host.byte(SCREEN_PAGE) | LINE_START;
    for row in 0..=host.rows() {
        let [_, offset] = (u16::from(row) * u16::from(host.columns())).to_le_bytes();
        host.set_byte(link_address(host, row), page.wrapping_add(offset));
    }
    host.set_byte(link_address(host, host.rows() + 1), u8::MAX);
}

/// The address in the editor's screen with the low ten bits of these two bytes.
fn on_screen(host: &Host, low: u8, high: u8) -> u16 {
    u16::from_le_bytes([low, high]) & CELL_MASK | u16::from(host.byte(SCREEN_PAGE)) << 8
}

#[inline]
pub fn row_address(host: &mut Host, row: u8) -> u16 {
    let low = host.read_indexed(ROW_STARTS, row);
    match row {
        _ if row < host.rows() => on_screen(host, low, stored_link(host, row)),
        _ => row_address_below(host, row, low),
    }
}

#[cold]
fn row_address_below(host: &Host, row: u8, low: u8) -> u16 {
    let known = ROW_STARTS_BELOW.get(usize::from(row - host.rows()));
    on_screen(host, *known.unwrap_or(&low), link(host, row))
}

#[inline]
fn colour_address(host: &Host, cell: u16) -> u16 {
    host.at(COLOUR_RAM) | cell & CELL_MASK
}

#[inline]
pub fn point_at_row(host: &mut Host, row: u8) {
    host.owe(costs::POINT_AT_ROW);
    let address = row_address(host, row);
    host.set_word(SCREEN_LINE_POINTER, address);
    host.load_a(address.to_le_bytes()[1]);
}

#[inline]
pub fn point_at_colours(host: &mut Host) {
    host.owe(costs::POINT_AT_COLOURS);
    let address = colour_address(host, host.word(SCREEN_LINE_POINTER));
    host.set_word(COLOUR_POINTER, address);
    host.load_a(address.to_le_bytes()[1]);
}

/// Reads `column` of the line that `pointer` points at.
#[inline]
pub fn read_cell(host: &mut Host, pointer: Place, column: u8) -> u8 {
    host.read_indexed(host.word(pointer), column)
}

#[inline]
pub fn write_cell(host: &mut Host, column: u8, code: u8, colour: u8) {
    host.poke(
        host.word(SCREEN_LINE_POINTER).wrapping_add(column.into()),
        code,
    );
    if !host.is_pet() {
        host.poke(host.indexed(COLOUR_POINTER, column), colour);
    }
}

/// Copies a cell of the current line to another.
pub fn move_cell(host: &mut Host, from: u8, to: u8) {
    let code = read_cell(host, SCREEN_LINE_POINTER, from);
    let colour = match host.is_pet() {
        true => 0,
        false => read_cell(host, COLOUR_POINTER, from),
    };
    write_cell(host, to, code, colour);
}

/// The row's place in colour RAM, if it can be handled in bulk: it lies in plain RAM, clear of
/// the pointers that address it.
fn plain_row(host: &Host, address: u16) -> Option<usize> {
    let board = &host.system.board;
    let cell = address & CELL_MASK;
    let plain = address >= STACK_PAGE
        && cell + u16::from(host.columns()) <= CELL_MASK
        && board.is_ram(address)
        && board.io_visible();
    plain.then_some(cell.into())
}

/// Fills a row with spaces, and leaves the pointers on it.
pub fn clear_row(host: &mut Host, row: u8) {
    host.owe(costs::CLEAR_ROW);
    clear_row_up_to(host, row, host.columns() - 1);
}

/// [`clear_row`], as far as `last_column`.
pub fn clear_row_up_to(host: &mut Host, row: u8, last_column: u8) {
    let len = if last_column > LAST_COUNTED_COLUMN {
        1
    } else {
        last_column + 1
    };
    host.owe(costs::CLEAR_CELLS + u32::from(len) * host.cost(costs::CLEAR_CELL));
    point_at_row(host, row);
    point_at_colours(host);
    let address = host.word(SCREEN_LINE_POINTER);
    let (colour, written_last) = match host.family() {
        Family::Vic20 => (WHITE, WHITE),
        _ => (host.byte(TEXT_COLOUR), BLANK),
    };
    let width = host.columns().into();
    if let Some(cell) = plain_row(host, address).filter(|_| len == host.columns()) {
        host.system.board.fill(address, width, BLANK);
        host.system.board.fill_colours(cell, width, colour);
    } else {
        for offset in 0..len {
            write_cell(host, last_column - offset, BLANK, colour);
        }
    }
    host.load_a(written_last);
    host.load_y(last_column.wrapping_sub(len));
}

/// Copies the row at `source`, with its colours, over the one that the line pointer is on.
pub fn copy_row(host: &mut Host, source: u16) {
    let past_page = (source % 0x100 + u16::from(host.columns())).saturating_sub(0x100);
    host.owe(host.cost(costs::COPY_ROW) + u32::from(past_page) * costs::COPY_ROW_PAST_PAGE);
    point_at_colours(host);
    let target = host.word(SCREEN_LINE_POINTER);
    let width = host.columns().into();
    let apart = source.abs_diff(target) >= u16::from(host.columns());
    if apart && let (Some(from), Some(to)) = (plain_row(host, source), plain_row(host, target)) {
        host.system.board.copy_within(source, target, width);
        host.system.board.copy_colours(from, to, width);
    } else {
        for column in (0..host.columns()).rev() {
            let code = host.peek(source.wrapping_add(column.into()));
            let colour = host.peek(colour_address(host, source) + u16::from(column));
            write_cell(host, column, code, colour);
        }
    }
}

/// Sets the colour pointers for a copy from the row at [`SOURCE_POINTER`].
pub fn point_at_source_colours(host: &mut Host) {
    let address = colour_address(host, host.word(SOURCE_POINTER));
    host.set_word(END_POINTER, address);
    host.load_a(address.to_le_bytes()[1]);
}

/// [`copy_row`] for machine code: the source's low byte is in [`SOURCE_POINTER`], its page in A.
pub fn copy_row_from_pointer(host: &mut Host) {
    let source = on_screen(host, host.byte(SOURCE_POINTER), host.system.cpu.a);
    host.set_word(SOURCE_POINTER, source);
    copy_row(host, source);
    point_at_source_colours(host);
    host.load_a(host.peek(colour_address(host, source)));
    host.load_y(u8::MAX);
}
