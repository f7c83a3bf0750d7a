//! The bits of ST that BASIC itself looks at.

pub const WRITE_TIMEOUT: u8 = 0x01;
pub const READ_TIMEOUT: u8 = 0x02;
/// A byte was not read right, or is not the same.
pub const MISMATCH: u8 = 0x10;
pub const END_OF_FILE: u8 = 0x40;
pub const DEVICE_ABSENT: u8 = 0x80;
