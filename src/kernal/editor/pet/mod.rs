//! What the PETs' editors add: erasing, tabs, the bell, and the two modes of the screen.

pub mod chime;
pub mod modes;
pub mod pairs;
mod tabs;
pub mod window;

use super::{BLANK, entries, output};
use crate::kernal::address::pet::*;
use crate::kernal::address::*;
use crate::kernal::costs::pet as costs;
use crate::kernal::{Host, Variant, keyboard};
use crate::petscii::{SHIFT, control};

const BELL: u8 = 0x07;
const TAB: u8 = 0x09;
const TOGGLE_TAB: u8 = TAB | SHIFT;
const ERASE_TO_END_4032: u8 = 0x10;
const ERASE_TO_END_8032: u8 = 0x16;
const ERASE_TO_START: u8 = 0x96;

#[inline]
fn has_window(host: &Host) -> bool {
    host.variant() == Variant::Pet8032
}

#[inline]
pub fn tables(host: &Host) -> &'static Tables {
    match has_window(host) {
        true => &TABLES_8032,
        false => &TABLES_4032,
    }
}

/// Where a program has aimed one of the 8032's two vectors.
#[inline]
fn hook(host: &Host, vector: u16, stock: u16) -> Option<u16> {
    Some(host.word(vector)).filter(|&target| has_window(host) && target != stock)
}

pub fn line_input_hook(host: &Host) -> Option<u16> {
    hook(host, LINE_INPUT_VECTOR, STOCK_LINE_INPUT)
}

#[inline]
pub fn print_hook(host: &Host) -> Option<u16> {
    hook(host, PRINT_VECTOR, STOCK_PRINT)
}

/// Whether control codes act, and are not shown as symbols.
#[inline]
fn obeys_controls(host: &Host) -> bool {
    host.byte(QUOTE_MODE) | host.byte(INSERTS_LEFT) == 0
}

#[inline]
pub fn is_bell(code: u8) -> bool {
    code & !SHIFT == BELL
}

/// Whether printing `code` needs neither a hook to run nor time to pass.
#[inline]
pub fn prints_at_once(host: &Host, code: u8) -> bool {
    print_hook(host).is_none() && !(is_bell(code) && obeys_controls(host))
}

/// Prints with A, X and Y on the stack, as the original does.
pub fn print_in_steps(host: &mut Host, code: u8) {
    host.charge(crate::kernal::costs::PRINT);
    host.printed.push(code);
    host.set_byte(LAST_CHARACTER, code);
    for register in [code, host.system.cpu.x, host.system.cpu.y] {
        host.push(register);
    }
    host.load_a(host.system.cpu.y);
    match print_hook(host) {
        Some(hook) => host.jump(hook),
        None => print_stored(host),
    }
}

pub fn print_stored(host: &mut Host) {
    let code = host.byte(LAST_CHARACTER);
    host.set_byte(READING_SCREEN, 0);
    if !(is_bell(code) && obeys_controls(host)) {
        output::act_on(host, code);
        return entries::end_print(host);
    }
    intercept(host, code);
    host.charge(if code == BELL {
        costs::BELL
    } else {
        costs::SHIFTED_BELL
    });
    let rings_twice = code != BELL && !has_window(host);
    host.jsr(if rings_twice { CHIME_TWICE } else { CHIME }, END_PRINT);
}

/// Sees each code first. Returns whether it has dealt with it.
#[inline]
pub fn intercept(host: &mut Host, code: u8) -> bool {
    if has_window(host) {
        window::count_homes(host, code == control::HOME && obeys_controls(host));
    }
    let escapes = code & !SHIFT == control::ESCAPE;
    if escapes {
        host.owe(costs::ESCAPE);
        output::end_modes(host);
    }
    escapes
}

/// The control codes that the C64 lacks. The bell is not among them, since it takes time.
pub fn obey(host: &mut Host, code: u8) {
    match (code, has_window(host)) {
        (control::LOWER_CASE, _) => {
            host.charge(costs::TEXT_MODE);
            modes::set_text_mode(host);
        }
        (control::UPPER_CASE, _) => {
            host.charge(costs::GRAPHICS_MODE);
            modes::set_graphics_mode(host);
        }
        (TAB, _) => tabs::tab(host),
        (TOGGLE_TAB, _) => tabs::toggle(host),
        (ERASE_TO_END_4032, false) | (ERASE_TO_END_8032, true) => {
            host.charge(costs::ERASE_TO_END);
            blank_to_end(host, host.byte(CURSOR_COLUMN));
        }
        (ERASE_TO_START, _) => erase_to_start(host),
        (_, true) if window::obey(host, code) => {}
        (..SHIFT, _) => host.charge(costs::IGNORED),
        _ => host.charge(costs::SHIFTED_IGNORED),
    }
}

fn erase_to_start(host: &mut Host) {
    let first = if has_window(host) {
        host.byte(WINDOW_LEFT)
    } else {
        0
    };
    let len = host.byte(CURSOR_COLUMN).saturating_sub(first);
    host.charge(costs::ERASE_TO_START);
    host.owe(u32::from(len) * costs::ERASE_CELL);
    blank(host, host.indexed(SCREEN_LINE_POINTER, first), len.into());
}

/// How many cells lie from `first` to the line's end. The original always takes one.
fn cells_from(host: &Host, first: u8) -> u16 {
    u16::from(host.byte(LAST_COLUMN).saturating_sub(first)) + 1
}

fn blank_to_end(host: &mut Host, first: u8) {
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

fn blank(host: &mut Host, start: u16, len: u16) {
    if is_plain(host, start, len) {
        return host.system.board.fill(start, len.into(), BLANK);
    }
    for offset in 0..len {
        host.poke(start.wrapping_add(offset), BLANK);
    }
}

/// Copies `len` cells from `first` on, between the rows at these addresses.
fn copy_cells(host: &mut Host, from_row: u16, to_row: u16, first: u8, len: u16) {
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
fn dawdle(host: &mut Host) {
    if keyboard::asks_for_slow_scroll(host) {
        host.owe(crate::kernal::costs::SCROLL_SLOWLY);
        host.set_byte(KEY_BUFFER_LEN, 0);
    }
}

/// What the editors' jump tables call so: the 4032 opens a row below the cursor's.
pub fn scroll_down(host: &mut Host) {
    match has_window(host) {
        true => window::scroll_down(host),
        false => pairs::open_row(host),
    }
}
