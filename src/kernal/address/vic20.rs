//! What only the VIC-20 has.

pub const VIC: u16 = 0x9000;
/// Its bit 7 is bit 9 of the screen's address.
pub const VIC_COLUMNS: u16 = 0x9002;
pub const USER_PORT: u16 = 0x9110;
pub const VIA1_DIRECTION_B: u16 = 0x9112;
pub const VIA1_DIRECTION_A: u16 = 0x9113;
pub const VIA1_AUXILIARY: u16 = 0x911B;
/// The datasette's motor, and what RS-232 sends.
pub const VIA1_CONTROL: u16 = 0x911C;
pub const VIA1_FLAGS: u16 = 0x911D;
pub const VIA1_INTERRUPTS: u16 = 0x911E;
/// VIA 1's port A: the serial bus, the joystick and the datasette's keys.
pub const SERIAL_PORT: u16 = 0x911F;
/// Reading it acknowledges the datasette's edge.
pub const VIA2_PORT_A: u16 = 0x9121;
pub const VIA2_DIRECTION_B: u16 = 0x9122;
pub const VIA2_DIRECTION_A: u16 = 0x9123;
pub const VIA2_TIMER_1: u16 = 0x9124;
pub const VIA2_AUXILIARY: u16 = 0x912B;
/// It drives the serial bus's clock and data lines.
pub const VIA2_CONTROL: u16 = 0x912C;
pub const VIA2_INTERRUPTS: u16 = 0x912E;
