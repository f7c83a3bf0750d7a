//! The places from which a run is observed. The built-in firmware passes through the entry points
//! with the same registers as the original ROMs, so one set of breakpoints serves both.

use std::ops::Range;

pub use crate::basic::address::{
    CHRGET, CURRENT_LINE, FUNCTION_JUMP, INPUT_BUFFER, PROGRAM_START, TEXT_POINTER, USR_JUMP,
    VARIABLES_START as PROGRAM_END,
};
pub use crate::basic::rom::pet::ERROR_MESSAGES as PET_ERROR_MESSAGES;
pub use crate::basic::rom::{
    ERROR_TABLE as ERROR_MESSAGES, READY, START as BASIC_ROM, STOCK_ERROR as ERROR,
    STOCK_STATEMENT as STATEMENT,
};
pub(super) use crate::kernal::address::KEYBOARD_STATE;
pub use crate::kernal::address::pet;
pub use crate::kernal::address::{
    CIA1_CONTROL_A, CLOCK, COLOUR_UNDER_CURSOR, CURSOR_COLUMN, CURSOR_LIT, DEVICE, END_POINTER,
    JIFFY_ACKNOWLEDGE, KEY_BUFFER, KEY_BUFFER_LEN, KEY_BUFFER_LIMIT, LOAD_LOOP, PAUSE,
    POLL_KEYBOARD, PRINT_TO_SCREEN, SCREEN_LINE_POINTER, SCREEN_PAGE, SERIAL_PORT, STATUS,
    STOCK_INTERRUPT, VIC, VIC_MEMORY, WAIT_FOR_KEY,
};
use crate::model::{Address, Family, Model, Place};

#[cfg(feature = "player")]
pub use crate::{basic::address::MEMORY_END, kernal::address::CURSOR_ROW};

/// RUN: the statement is about to be carried out.
pub const RUN: Place = Place::of(0xA871);
/// BASIC is about to read a line at the prompt.
pub const AWAITING_LINE: Place = Place::of(0xA483);
/// The line typed at the prompt is in the input buffer, not yet tokenized.
pub const LINE_ENTERED: Place = Place::of(0xA486);
/// CLSR
pub const CLEAR_SCREEN: Place = Place::of(0xE544);

/// From this number on, the current line is none of a program.
pub const DIRECT_MODE: u16 = 0xFF00;
/// The bytes of [`CHRGET`], the part of BASIC that runs in RAM.
pub const CHRGET_LEN: u16 = 24;
/// All below this is the system's.
pub const SYSTEM_END: u16 = 0x0400;
/// From here on, the ROMs hold the screen editor and the KERNAL.
pub const KERNAL_ROM: u16 = 0xE000;
pub const C64_CHIPS: Range<u16> = 0xD000..0xE000;
/// The high bytes of the three voices' frequencies.
#[cfg(feature = "player")]
pub const SID_PITCHES: [u16; 3] = [0xD401, 0xD408, 0xD40F];
/// The high bytes of the counter and the latch of the VIC-20's jiffy timer.
pub const VIC20_JIFFY_TIMER: [u16; 2] = [0x9125, 0x9127];
/// The high bytes of the PET's two timers, which `RND(0)` reads.
pub const PET_TIMERS: [u16; 2] = [0xE845, 0xE849];

/// Whether the firmware has its code at `address`.
pub fn is_in_rom(family: Family, address: u16) -> bool {
    family.roms().iter().any(|rom| rom.contains(&address))
}

/// The few instructions that BASIC keeps in RAM are not routines of the program.
pub fn is_firmware_in_ram(pc: u16, family: Family) -> bool {
    let jumps = [FUNCTION_JUMP, USR_JUMP].map(|place| place.on(family));
    pc.wrapping_sub(CHRGET.on(family)) < CHRGET_LEN || jumps.contains(&pc)
}

/// BASIC's vectors and the KERNAL's.
pub fn vectors(family: Family) -> Range<u16> {
    match family {
        Family::C64 | Family::Vic20 => 0x0300..0x0334,
        Family::Pet => 0x0090..0x0096,
    }
}

/// Where the screen is at first.
pub fn screen(model: Model) -> Range<u16> {
    let start = match model {
        Model::C64 => 0x0400,
        Model::Vic20 | Model::Vic20Plus3k => 0x1E00,
        Model::Vic20Plus8k | Model::Vic20Plus16k | Model::Vic20Plus24k => 0x1000,
        Model::Pet4032 | Model::Pet8032 => pet::SCREEN,
    };
    start..start + u16::from(model.columns()) * u16::from(model.rows())
}
