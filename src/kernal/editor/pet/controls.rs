//! The control codes that only a PET has.

use super::cells::{blank, blank_to_end};
use super::{has_window, modes, obeys_controls, pairs, tabs, window};
use crate::kernal::Host;
use crate::kernal::address::pet::WINDOW_LEFT;
use crate::kernal::address::*;
use crate::kernal::costs::pet as costs;
use crate::kernal::editor::end_modes;
use crate::petscii::{SHIFT, control};

const TAB: u8 = 0x09;
const TOGGLE_TAB: u8 = TAB | SHIFT;
const ERASE_TO_END_4032: u8 = 0x10;
const ERASE_TO_END_8032: u8 = 0x16;
const ERASE_TO_START: u8 = 0x96;

/// Sees each code first. Returns whether it has dealt with it.
#[inline]
pub fn intercept(host: &mut Host, code: u8) -> bool {
    if has_window(host) {
        window::count_homes(host, code == control::HOME && obeys_controls(host));
    }
    let escapes = code & !SHIFT == control::ESCAPE;
    if escapes {
        host.owe(costs::ESCAPE);
        end_modes(host);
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

/// What the editors' jump tables call so: the 4032 opens a row below the cursor's.
pub fn scroll_down(host: &mut Host) {
    match has_window(host) {
        true => window::scroll_down(host),
        false => pairs::open_row(host),
    }
}
