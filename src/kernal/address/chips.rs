//! The chips' registers. Those that are no places are the C64's alone, unless they say otherwise.

use crate::model::Place;

/// D6510
pub const PORT_DIRECTION: u16 = 0x0000;
/// R6510: banking and the datasette.
pub const PORT: u16 = 0x0001;
pub const VIC: u16 = 0xD000;
pub const VIC_CONTROL_1: u16 = 0xD011;
pub const VIC_RASTER: u16 = 0xD012;
/// Its bit 1 chooses the character set. On the PET, that is the VIA's control of CA2.
pub const VIC_MEMORY: Place = Place::of(0xD018);
pub const SID_VOLUME: u16 = 0xD418;
pub const COLOUR_RAM: Place = Place::of(0xD800);
/// CIA 1's port A: a low bit selects a column of keys.
pub const KEYBOARD_COLUMNS: Place = Place::of(0xDC00);
/// CIA 1's port B: a low bit is a key that is down.
pub const KEYBOARD_ROWS: Place = Place::of(0xDC01);
pub const CIA1_DIRECTION_A: u16 = 0xDC02;
pub const CIA1_DIRECTION_B: u16 = 0xDC03;
pub const CIA1_TIMER_A_LOW: u16 = 0xDC04;
pub const CIA1_TIMER_A_HIGH: u16 = 0xDC05;
pub const CIA1_INTERRUPTS: u16 = 0xDC0D;
/// Reading it acknowledges the stock interrupt.
pub const JIFFY_ACKNOWLEDGE: Place = Place::of(0xDC0D);
pub const CIA1_CONTROL_A: u16 = 0xDC0E;
pub const CIA1_CONTROL_B: u16 = 0xDC0F;
/// CIA 2's port A: the serial bus and the VIC's bank.
pub const SERIAL_PORT: u16 = 0xDD00;
/// CIA 2's port B.
pub const USER_PORT: u16 = 0xDD01;
pub const CIA2_DIRECTION_A: u16 = 0xDD02;
pub const CIA2_DIRECTION_B: u16 = 0xDD03;
pub const CIA2_TIMER_A: u16 = 0xDD04;
pub const CIA2_TIMER_B: u16 = 0xDD06;
pub const CIA2_INTERRUPTS: u16 = 0xDD0D;
pub const CIA2_CONTROL_A: u16 = 0xDD0E;
pub const CIA2_CONTROL_B: u16 = 0xDD0F;

/// In a CIA's interrupt register: read, that it has asked for one; written, enable the other bits.
pub(crate) const CIA_INTERRUPT: u8 = 0x80;
/// The bit of [`VIC_MEMORY`] that selects the second character set.
pub(crate) const LOWER_CASE_SET: u8 = 0x02;
