//! A job for the disk controller. It is a code in the queue, until its result takes its place.

use super::address::*;
use crate::media::{Block, Drive};
use crate::serial::processor::Core;

pub const WAITING: u8 = 0x80;
pub const READ: u8 = 0x80;
pub const WRITE: u8 = 0x90;
pub const VERIFY: u8 = 0xa0;
pub const SEEK: u8 = 0xb0;
pub const BUMP: u8 = 0xc0;
/// These two run the buffer: at once, or when the head is on the track.
pub const JUMP: u8 = 0xd0;
pub const EXECUTE: u8 = 0xe0;
pub const KIND: u8 = 0xf8;
/// Of a dual drive's two.
pub const DRIVE: u8 = 0x01;

pub const DONE: u8 = 1;
pub const MISMATCH: u8 = 7;
pub const PROTECTED: u8 = 8;

pub fn is_any_waiting(dos: &Drive) -> bool {
    dos.ram()[..JOB_COUNT.into()]
        .iter()
        .any(|code| code & WAITING != 0)
}

pub fn block_of(core: &Core, number: u8) -> Block {
    let [track, sector] = core.bytes(JOB_BLOCKS + 2 * u16::from(number));
    Block { track, sector }
}

pub fn end_with(core: &mut Core, result: u8) {
    core.cpu_mut().a = result;
    core.jump(END_JOB);
}
