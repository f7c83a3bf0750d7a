//! What only the PET has.

use super::Setting;
use crate::model::{Model, Place};

/// The length of DS$, and then its address.
pub const DISK_STATUS: u16 = 0x000D;
/// The high byte of BASIC's text pointer.
pub const TEXT_PAGE: u16 = 0x0078;
/// JIFFY6DIV5: counts the clock's ticks up to the one that is left out.
pub const CLOCK_CORRECTION: u16 = 0x0099;
/// CAS1 and CAS2
pub const MOTOR_INTERLOCKS: u16 = 0x00F9;
/// Counts interrupts up to the one that ticks twice.
pub const RETRACE_COUNT: Setting = Setting::of_pets(0x00F8, 0x03ED);
/// CHIME: how long each of the bell's notes lasts.
pub const CHIME_TIME: Setting = Setting::of_pets(0x00E7, 0x03EC);
/// A bit for each column.
pub const TAB_STOPS: Setting = Setting::of_pets(0x03EE, 0x03F0);
/// The bit of the column that was last looked at.
pub const TAB_BIT: Setting = Setting::of_pets(0x033E, 0x03EF);
/// USRCMD: leads to further commands of the monitor.
pub const MONITOR_VECTOR: u16 = 0x03FA;

// The 8032's. The window's right edge is [`LAST_COLUMN`](super::LAST_COLUMN).
pub const WINDOW_TOP: u16 = 0x00E0;
pub const WINDOW_BOTTOM: u16 = 0x00E1;
pub const WINDOW_LEFT: u16 = 0x00E2;
/// Bit 7 is set if the last code was HOME.
pub const HOME_COUNT: u16 = 0x00E8;
pub const LINE_INPUT_VECTOR: u16 = 0x00E9;
pub const PRINT_VECTOR: u16 = 0x00EB;
pub const TAB_COLUMN: u16 = 0x033A;
pub const STOCK_LINE_INPUT: u16 = 0xE11D;
pub const STOCK_PRINT: u16 = 0xE20C;

pub const SCREEN: u16 = 0x8000;

pub const PIA1_CONTROL_A: u16 = 0xE811;
/// The retrace's interrupt, and the first datasette's motor.
pub const PIA1_CONTROL_B: u16 = 0xE813;
pub const PIA2_CONTROL_A: u16 = 0xE821;
pub const IEEE_OUTPUT: u16 = 0xE822;
pub const PIA2_CONTROL_B: u16 = 0xE823;
/// The bus's handshake, and the second datasette's motor.
pub const VIA_PORT_B: u16 = 0xE840;
pub const VIA_DIRECTION_B: u16 = 0xE842;
pub const VIA_TIMER_1_HIGH: u16 = 0xE845;
pub const VIA_TIMER_2: u16 = 0xE848;
pub const VIA_SHIFT: u16 = 0xE84A;
pub const VIA_AUXILIARY: u16 = 0xE84B;
pub const VIA_INTERRUPTS: u16 = 0xE84E;
pub const CRTC_INDEX: u16 = 0xE880;
pub const CRTC_DATA: u16 = 0xE881;

// The machine-language monitor, which is not provided: its entry for a call, for BRK, and its error.
pub const MONITOR: [u16; 3] = [0xD472, 0xD478, 0xD7A4];
pub const CHIME: u16 = 0xE02A;
pub const MESSAGES: u16 = 0xF000;
/// Where LOADING and VERIFYING get their ending.
pub const SAY_ENDING: u16 = 0xF478;
/// ERMSG
pub const ABORT: u16 = 0xF5AF;
// Ours alone.
pub const NEXT_NOTE: u16 = 0xFEA0;
pub const CHIME_TWICE: u16 = 0xFEA1;
pub const END_PRINT: u16 = 0xFEA8;

// BASIC's.
/// Goes on with a message that has been printed: " ERROR", the line, and READY.
pub const FINISH_ERROR: Place = Place::of(0xA462);
pub const READY: Place = Place::of(0xA474);
/// Breaks off the program if Z is set.
pub const BREAK: Place = Place::of(0xA82F);
pub const SYNTAX_ERROR: Place = Place::of(0xAF08);

/// Where an editor has its tables.
pub struct Tables {
    /// From the last key of the scan to the first.
    pub keys: u16,
    pub run_key_text: u16,
    pub row_starts: u16,
    pub text_mode: u16,
    pub graphics_mode: u16,
    pub notes: u16,
}

impl Tables {
    #[inline]
    pub(crate) fn of(model: Model) -> &'static Self {
        match model {
            Model::Pet8032 => &TABLES_8032,
            _ => &TABLES_4032,
        }
    }
}

pub const TABLES_4032: Tables = Tables {
    keys: 0xE73F,
    run_key_text: 0xE78F,
    row_starts: 0xE798,
    text_mode: 0xE7B1,
    graphics_mode: 0xE7C3,
    notes: 0xE7D5,
};

pub const TABLES_8032: Tables = Tables {
    keys: 0xE6D1,
    run_key_text: 0xE721,
    row_starts: 0xE755,
    text_mode: 0xE72A,
    graphics_mode: 0xE73C,
    notes: 0xE74E,
};
