//! What the PETs' editors add: erasing, tabs, the bell, and the two modes of the screen.

mod cells;
pub mod chime;
pub mod controls;
pub mod modes;
pub mod pairs;
mod tabs;
pub mod window;

use crate::kernal::address::pet::*;
use crate::kernal::address::*;
use crate::kernal::{Host, Variant};
use crate::petscii::SHIFT;

pub const BELL: u8 = 0x07;

#[inline]
pub fn has_window(host: &Host) -> bool {
    host.variant() == Variant::Pet8032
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

#[inline]
pub fn rings_bell(host: &Host, code: u8) -> bool {
    is_bell(code) && obeys_controls(host)
}
