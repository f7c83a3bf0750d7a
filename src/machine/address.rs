//! The places from which a run is observed. The built-in firmware passes through the entry points
//! with the same registers as the original ROMs, so one set of breakpoints serves both.

pub use crate::kernal::address::*;

/// RUN: the statement is about to be carried out.
pub const RUN: u16 = 0xA871;
/// READY: BASIC is about to say so.
pub const READY: u16 = 0xA474;
/// BASIC is about to read a line at the prompt.
pub const PROMPT: u16 = 0xA483;
/// The line typed at the prompt is in the input buffer, not yet tokenized.
pub const LINE_ENTERED: u16 = 0xA486;
/// BASIC is about to report the error whose number is in X.
pub const ERROR: u16 = 0xA43A;
/// GONE: BASIC is about to fetch a statement.
pub const STATEMENT: u16 = 0xA7E4;
/// ERRTAB: pointers to the error messages, from number 1 on.
pub const ERROR_MESSAGES: u16 = 0xA328;

pub const BASIC_ROM: u16 = 0xA000;
pub const BASIC_ROM_END: u16 = 0xC000;
pub const KERNAL_ROM: u16 = 0xE000;
/// Where BASIC programs start, unless someone has moved them.
pub const PROGRAM_AREA: u16 = 0x0801;

/// Where a program can see the keyboard for itself.
pub const KEYBOARD_STATE: [u16; 6] = [
    LAST_KEY,
    KEY_BUFFER_LEN,
    CURRENT_KEY,
    MODIFIERS,
    KEYBOARD_COLUMNS,
    KEYBOARD_ROWS,
];

/// TXTTAB
pub const PROGRAM_START: u16 = 0x002B;
/// VARTAB: the first byte after the program.
pub const PROGRAM_END: u16 = 0x002D;
/// CURLIN: its high byte is $FF in direct mode.
pub const CURRENT_LINE: u16 = 0x0039;
/// CHRGET: the part of BASIC that runs in RAM.
pub const CHRGET: std::ops::RangeInclusive<u16> = 0x0073..=0x008A;
/// TXTPTR
pub const TEXT_POINTER: u16 = 0x007A;
/// JMPER
pub const FUNCTION_JUMP: u16 = 0x0054;
/// USRPOK
pub const USR_JUMP: u16 = 0x0310;
/// BUF
pub const INPUT_BUFFER: u16 = 0x0200;
/// IMAIN
pub const PROMPT_VECTOR: u16 = 0x0302;
