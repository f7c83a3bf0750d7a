//! Where the PET's files differ: an error ends BASIC's program, and more registers are kept.

use super::{FileError, channels};
use crate::kernal::address::pet::*;
use crate::kernal::address::*;
use crate::kernal::costs::pet as costs;
use crate::kernal::editor::output;
use crate::kernal::{Host, Routine};
use crate::petscii::control;

/// The page of the line that is typed at the prompt.
const INPUT_PAGE: u8 = 0x02;

/// It prints its messages only for a command that was typed.
pub fn is_direct_mode(host: &Host) -> bool {
    host.byte(TEXT_PAGE) == INPUT_PAGE
}

pub fn test_direct_mode(host: &mut Host) {
    host.owe(costs::TEST_DIRECT_MODE);
    host.system.cpu.a = host.byte(TEXT_PAGE);
    host.compare(host.system.cpu.a, INPUT_PAGE);
}

pub fn fail(host: &mut Host, error: FileError) {
    // Where each text starts in the table of messages.
    host.system.cpu.y = match error {
        FileError::TooManyFiles => 0,
        FileError::FileOpen => 14,
        FileError::FileNotOpen => 23,
        FileError::FileNotFound => 36,
        FileError::DeviceNotPresent => 116,
        FileError::NotInputFile => 134,
        FileError::NotOutputFile => 148,
        FileError::MissingFileName | FileError::IllegalDevice => return host.jump(SYNTAX_ERROR),
    };
    host.jump(ABORT);
}

/// Forgets all files and prints the message that Y says. BASIC adds the rest.
pub fn abort(host: &mut Host) {
    host.owe(costs::ABORT);
    channels::forget_files(host);
    for code in [control::RETURN, b'?'] {
        output::print(host, code);
    }
    host.jsr(PRINT_MESSAGE, FINISH_ERROR);
}

/// Runs a call that keeps A, X and Y, unless it fails.
pub fn keeping_all(host: &mut Host, call: Routine) {
    let before = host.system.cpu.clone();
    call(host);
    let cpu = &mut host.system.cpu;
    if cpu.pc != ABORT {
        (cpu.x, cpu.y) = (before.x, before.y);
        host.load_a(before.a);
    }
}

/// Any use of a channel on the bus makes DS$ stale. Its string is marked as free, as BASIC would.
pub fn forget_disk_status(host: &mut Host) {
    const LEN: u8 = 40;
    const FREE: u8 = 0xFF;
    host.owe(costs::FORGET_DISK_STATUS);
    if host.byte(DISK_STATUS) != 0 {
        host.poke(host.indexed(DISK_STATUS + 1, LEN), LEN);
        host.poke(host.indexed(DISK_STATUS + 1, LEN + 1), FREE);
    }
    host.set_byte(DISK_STATUS, 0);
}
