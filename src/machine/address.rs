//! The places from which a run is observed. The built-in firmware passes through the entry points
//! with the same registers as the original ROMs, so one set of breakpoints serves both.

use std::ops::{Range, RangeInclusive};

pub use crate::basic::address::{
    CURRENT_LINE, FUNCTION_JUMP, INPUT_BUFFER, PROGRAM_START, TEXT_POINTER, USR_JUMP,
    VARIABLES_START as PROGRAM_END,
};
pub use crate::basic::rom::{
    ERROR_TABLE as ERROR_MESSAGES, KERNAL_START as KERNAL_ROM, READY, START as BASIC_ROM,
    STOCK_ERROR as ERROR, STOCK_STATEMENT as STATEMENT,
};
pub use crate::kernal::address::{CIA1_CONTROL_A, CIA1_INTERRUPTS, SERIAL_PORT, VIC};

macro_rules! c64 {
    ($($name:ident)*) => {$(pub const $name: u16 = crate::kernal::address::$name.c64();)*};
}
c64! {
    CLOCK COLOUR_UNDER_CURSOR CURSOR_COLUMN CURSOR_LIT DEVICE END_POINTER KEY_BUFFER
    KEY_BUFFER_LEN KEY_BUFFER_LIMIT LOAD_LOOP POLL_KEYBOARD PRINT_TO_SCREEN SCREEN_LINE_POINTER
    SCREEN_PAGE STATUS STOCK_INTERRUPT VIC_MEMORY WAIT_FOR_KEY CURRENT_KEY KEYBOARD_COLUMNS
    KEYBOARD_ROWS LAST_KEY MODIFIERS
}
#[cfg(feature = "cli")]
c64! { CURSOR_ROW }

#[cfg(feature = "cli")]
pub use crate::basic::address::MEMORY_END;

/// RUN: the statement is about to be carried out.
pub const RUN: u16 = 0xA871;
/// BASIC is about to read a line at the prompt.
pub const AWAITING_LINE: u16 = 0xA483;
/// The line typed at the prompt is in the input buffer, not yet tokenized.
pub const LINE_ENTERED: u16 = 0xA486;
/// CLSR
pub const CLEAR_SCREEN: u16 = 0xE544;

pub const BASIC_ROM_END: u16 = 0xC000;

/// Where a program can see the keyboard for itself.
pub const KEYBOARD_STATE: [u16; 6] = [
    LAST_KEY,
    KEY_BUFFER_LEN,
    CURRENT_KEY,
    MODIFIERS,
    KEYBOARD_COLUMNS,
    KEYBOARD_ROWS,
];

/// CHRGET: the part of BASIC that runs in RAM.
pub const CHRGET: RangeInclusive<u16> = 0x0073..=0x008A;
/// BASIC's vectors and the KERNAL's.
pub const VECTORS: Range<u16> = 0x0300..0x0334;
/// Where the screen is at first. All below it is the system's.
pub const SCREEN: Range<u16> = 0x0400..0x07E8;
pub const CHIPS: Range<u16> = 0xD000..0xE000;
/// The high bytes of the three voices' frequencies.
#[cfg(feature = "cli")]
pub const SID_PITCHES: [u16; 3] = [0xD401, 0xD408, 0xD40F];
