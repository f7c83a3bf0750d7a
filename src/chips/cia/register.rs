//! The registers' numbers. They repeat every 16 bytes.

pub const PORT_A: u8 = 0;
pub const PORT_B: u8 = 1;
pub const DIRECTION_A: u8 = 2;
pub const DIRECTION_B: u8 = 3;
pub const TIMER_A_LOW: u8 = 4;
pub const TIMER_A_HIGH: u8 = 5;
pub const TIMER_B_LOW: u8 = 6;
pub const TIMER_B_HIGH: u8 = 7;
pub const TENTHS: u8 = 8;
pub const HOURS: u8 = 11;
pub const SERIAL_DATA: u8 = 12;
pub const INTERRUPTS: u8 = 13;
pub const CONTROL_A: u8 = 14;
pub const CONTROL_B: u8 = 15;
