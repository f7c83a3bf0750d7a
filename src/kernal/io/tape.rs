//! Device 1, as far as a drive stands in for the datasette: for all that is written, and for what is
//! read unless there is a tape. Each file is found by name.

use super::serial::{self, CHANNEL_MASK};
use super::{FileError, file_name};
use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::media::{COMMAND_CHANNEL, Drive, Name};
use crate::petscii::control;

const LOAD_CHANNEL: u8 = 0;
const SAVE_CHANNEL: u8 = 1;
const READ_CHANNEL: u8 = 2;
const WRITE_CHANNEL: u8 = 3;
const MAX_NAME_LEN: usize = 16;
/// Leaves room for the number of an older copy.
const MAX_STEM_LEN: usize = 12;
const MAX_OLDER_COPIES: u32 = 999;
const DOS_FILE_EXISTS: &[u8] = b"63";

fn stand_in(host: &mut Host) -> Result<&mut Drive, FileError> {
    if host.tape.is_none() {
        host.notice("There is no tape (device 1). --tape gives one.".into());
    }
    host.tape.as_mut().ok_or(FileError::DeviceNotPresent)
}

/// With nothing else to write to, what is written lasts as long as the machine.
fn provide(host: &mut Host) {
    if host.tape.is_none() {
        let image = Drive::blank_image(&Name::new(b"TAPE"), *b"64", "tape.d81".as_ref());
        host.tape = Drive::lent(&image).ok();
        host.notice(
            "What is written to tape lasts only for this run. --tape FOLDER keeps it.".into(),
        );
    }
}

/// Whether the file that is asked for is to be sought on the datasette: it has a tape, and nothing
/// has been saved under that very name.
pub fn is_on_datasette(host: &Host) -> bool {
    let name = Name::new(&plain_name(host));
    let is_saved = host
        .tape
        .as_ref()
        .is_some_and(|drive| drive.has_file(&name));
    host.system.board.datasette().tape().is_some() && !is_saved
}

pub fn is_read_from_datasette(host: &Host) -> bool {
    let is_open = host
        .tape
        .as_ref()
        .and_then(|drive| drive.position(READ_CHANNEL))
        .is_some();
    host.system.board.datasette().tape().is_some() && !is_open
}

/// The name as DOS can take it: what would be a pattern or an option is replaced.
fn plain_name(host: &Host) -> Vec<u8> {
    let plain = |byte| {
        if b"*?,:=@#$\"".contains(&byte) {
            b'-'
        } else {
            byte
        }
    };
    let name = file_name(host).into_iter();
    name.map(plain).take(MAX_NAME_LEN).collect()
}

/// Reads the drive's message, which starts with a two-digit code.
fn dos_status(drive: &mut Drive) -> Vec<u8> {
    let bytes = std::iter::from_fn(|| drive.read(COMMAND_CHANNEL)).map(|sent| sent.byte);
    bytes.take_while(|&byte| byte != control::RETURN).collect()
}

fn succeeded(status: &[u8]) -> bool {
    status.starts_with(b"0")
}

/// On tape, a name matches any that starts with it. The exact one is tried first.
fn open_for_reading(host: &mut Host, channel: u8, options: &[u8]) -> Result<(), FileError> {
    let name = plain_name(host);
    let drive = stand_in(host)?;
    for wildcard in [&b""[..], b"*"].into_iter().skip(name.is_empty().into()) {
        drive.open(channel, &[b"0:", &name[..], wildcard, options].concat());
        if succeeded(&dos_status(drive)) {
            return Ok(());
        }
    }
    Err(FileError::FileNotFound)
}

/// Saving twice under one name destroys nothing on a tape. So the older file gets a number.
fn open_for_writing(host: &mut Host, channel: u8, options: &[u8]) -> Result<(), FileError> {
    let mut name = plain_name(host);
    if name.is_empty() {
        name = b"UNTITLED".to_vec();
    }
    provide(host);
    let drive = stand_in(host)?;
    let stem = &name[..name.len().min(MAX_STEM_LEN)];
    for copy in 1..=MAX_OLDER_COPIES {
        let older = format!("-{copy}=");
        drive.open(
            COMMAND_CHANNEL,
            &[b"R0:", stem, older.as_bytes(), &name].concat(),
        );
        let status = dos_status(drive);
        if !status.starts_with(DOS_FILE_EXISTS) {
            break;
        }
    }
    drive.open(channel, &[b"0:", &name[..], options].concat());
    check_written(host)
}

fn check_written(host: &mut Host) -> Result<(), FileError> {
    let status = dos_status(stand_in(host)?);
    if succeeded(&status) {
        return Ok(());
    }
    let message = status.escape_ascii();
    host.notice(format!("Nothing was written to the tape folder: {message}"));
    Err(FileError::DeviceNotPresent)
}

pub fn is_writing(host: &Host) -> bool {
    host.byte(SECONDARY_ADDRESS) & CHANNEL_MASK != 0
}

pub fn open(host: &mut Host) -> Result<(), FileError> {
    host.owe(costs::TAPE_FILE);
    if is_writing(host) {
        open_for_writing(host, WRITE_CHANNEL, b",S,W")
    } else {
        open_for_reading(host, READ_CHANNEL, b",S,R")
    }
}

pub fn close(host: &mut Host) {
    host.owe(costs::TAPE_FILE);
    let channel = if is_writing(host) {
        WRITE_CHANNEL
    } else {
        READ_CHANNEL
    };
    close_channel(host, channel);
}

fn close_channel(host: &mut Host, channel: u8) {
    if let Some(drive) = &mut host.tape {
        drive.close(channel);
    }
}

fn read_channel(host: &mut Host, channel: u8) -> u8 {
    let sent = host.tape.as_mut().and_then(|drive| drive.read(channel));
    serial::deliver(host, sent)
}

pub fn read(host: &mut Host) {
    read_channel(host, READ_CHANNEL);
}

pub fn write(host: &mut Host, byte: u8) {
    host.owe(costs::SERIAL_BYTE);
    if let Some(drive) = &mut host.tape {
        drive.write(WRITE_CHANNEL, byte);
    }
    host.set_carry(false);
}

pub fn start_loading(host: &mut Host) -> Result<(), FileError> {
    host.owe(costs::TAPE_FILE);
    open_for_reading(host, LOAD_CHANNEL, b"")
}

pub fn load_byte(host: &mut Host) -> u8 {
    read_channel(host, LOAD_CHANNEL)
}

pub fn end_loading(host: &mut Host) {
    close_channel(host, LOAD_CHANNEL);
}

pub fn save(host: &mut Host, file: &[u8]) -> Result<(), FileError> {
    host.owe(costs::TAPE_FILE + file.len() as u32 * costs::SERIAL_BYTE);
    open_for_writing(host, SAVE_CHANNEL, b"")?;
    let drive = stand_in(host)?;
    for &byte in file {
        drive.write(SAVE_CHANNEL, byte);
    }
    drive.close(SAVE_CHANNEL);
    check_written(host)
}
