//! The places from which a run is observed. The built-in firmware passes through the entry points
//! with the same registers as the original ROMs, so one set of breakpoints serves both.

use std::ops::{Range, RangeInclusive};

use crate::basic::{address, rom};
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
pub const MEMORY_END: u16 = address::MEMORY_END.c64();
pub use address::INPUT_BUFFER;
pub const KERNAL_ROM: u16 = 0xE000;
pub const CURRENT_LINE: u16 = address::CURRENT_LINE.c64();
pub const FUNCTION_JUMP: u16 = address::FUNCTION_JUMP.c64();
pub const PROGRAM_START: u16 = address::PROGRAM_START.c64();
pub const TEXT_POINTER: u16 = address::TEXT_POINTER.c64();
pub const USR_JUMP: u16 = address::USR_JUMP.c64();
pub const PROGRAM_END: u16 = address::VARIABLES_START.c64();
pub const ERROR_MESSAGES: u16 = rom::ERROR_TABLE.c64();
pub const READY: u16 = rom::READY.c64();
pub const BASIC_ROM: u16 = rom::START.c64();
pub const ERROR: u16 = rom::STOCK_ERROR.c64();
pub const STATEMENT: u16 = rom::STOCK_STATEMENT.c64();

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
