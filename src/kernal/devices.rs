//! The devices' numbers. All above the screen's are on the serial bus.

pub const KEYBOARD: u8 = 0;
pub const TAPE: u8 = 1;
pub const RS232: u8 = 2;
pub const SCREEN: u8 = 3;
pub const PRINTER: u8 = 4;
pub const DRIVE: u8 = 8;
