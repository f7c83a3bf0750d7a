//! BASIC 4's disk commands: their parameters, and the text that each sends to the drive.
//!
//! All of it is kept in the second tape buffer, as in the original.

use std::ops::RangeInclusive;

use super::Runtime;
pub use super::disk_status::{COMMAND_CHANNEL, FIRST_DRIVE};
use crate::basic::address::LINE_NUMBER;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::Memory;
use crate::basic::pet_costs;
use crate::basic::tokens::token;
use crate::kernal::address::{
    DEVICE, FILE_NUMBER, FILE_SECONDARIES, NAME_LEN, NAME_POINTER, OPEN_FILES, SECONDARY_ADDRESS,
    STATUS,
};
use crate::kernal::serial::USE_CHANNEL;

/// The length of the name after TO, or RECORD's position.
const SECOND_NAME_LEN: u16 = 0x033a;
const POSITION: u16 = SECOND_NAME_LEN;
const DRIVE: u16 = 0x033b;
const SECOND_DRIVE: u16 = 0x033c;
const RECORD_LEN: u16 = 0x033d;
/// A bit for each parameter that has been given.
const GIVEN: u16 = 0x033e;
const DISK_ID: u16 = 0x033f;
/// The command's token.
pub const COMMAND: u16 = 0x0341;
const FIRST_NAME: u16 = 0x0342;
/// What is sent.
pub const COMMAND_TEXT: u16 = 0x0353;
const SECOND_NAME_POINTER: u16 = 0xfd;

const NAME: u8 = 0x01;
const TO_NAME: u8 = 0x02;
const FILE: u8 = 0x04;
const UNIT: u8 = 0x08;
const FROM_DRIVE: u8 = 0x10;
const TO_DRIVE: u8 = 0x20;
/// W or L.
const MODE: u8 = 0x40;
/// A name that starts with `@`.
const REPLACE: u8 = 0x80;
const NAMES: u8 = NAME | TO_NAME;
const DRIVES: u8 = FROM_DRIVE | TO_DRIVE;

const LONGEST_NAME: u8 = 16;
const RECORD_BYTES: RangeInclusive<u8> = 1..=254;
/// Channels 0 and 1 are those of LOAD and SAVE.
const FIRST_FILE_CHANNEL: u8 = USE_CHANNEL | 2;

/// What the accumulator holds, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// None yet: the defaults.
    Defaults,
    File,
    Name,
    Drive,
    Unit,
    Write,
    RecordLength,
    /// Two characters. As an array, they would make every instruction slower to fetch.
    Id(u16),
    ToName,
    ToDrive,
    Position,
}

/// The parameters that a command needs, and those that it may have besides. All may have a unit.
fn signature(keyword: u8, given: u8) -> (u8, u8) {
    match keyword {
        token::DOPEN => (FILE | NAME, FROM_DRIVE | MODE | REPLACE),
        token::APPEND => (FILE | NAME, FROM_DRIVE),
        token::DCLOSE => (0, FILE),
        token::HEADER => (NAME | FROM_DRIVE, 0),
        token::DSAVE => (NAME, FROM_DRIVE | REPLACE),
        token::DLOAD | token::SCRATCH => (NAME, FROM_DRIVE),
        token::RENAME => (NAMES, FROM_DRIVE),
        token::BACKUP => (DRIVES, 0),
        token::COPY if given & NAMES == 0 => (DRIVES, 0),
        token::COPY | token::CONCAT => (NAMES, DRIVES),
        token::RECORD => (FILE, 0),
        _ => (0, FROM_DRIVE),
    }
}

impl Runtime<'_> {
    pub fn take_disk_parameter(&mut self, parameter: Parameter) -> Result {
        self.charge(pet_costs::DISK_PARAMETER);
        let given = match parameter {
            Parameter::Defaults => {
                self.set_bytes(SECOND_NAME_LEN, [0; 6]);
                self.set_byte(FILE_NUMBER, 0);
                self.set_byte(NAME_LEN, 0);
                self.set_byte(DEVICE, FIRST_DRIVE);
                0
            }
            Parameter::File => self.store_within(self.at(FILE_NUMBER), 1..=u8::MAX, FILE)?,
            Parameter::Unit => self.store_within(self.at(DEVICE), 3..=31, UNIT)?,
            Parameter::Drive => {
                self.store_within(SECOND_DRIVE, 0..=1, 0)?;
                self.store_within(DRIVE, 0..=1, FROM_DRIVE)?
            }
            Parameter::ToDrive => self.store_within(SECOND_DRIVE, 0..=1, TO_DRIVE)?,
            Parameter::Write => MODE,
            Parameter::RecordLength => self.store_within(RECORD_LEN, RECORD_BYTES, MODE)?,
            Parameter::Position => self.store_within(POSITION, RECORD_BYTES, 0)?,
            Parameter::Id(id) => {
                self.set_word(DISK_ID, id);
                0
            }
            Parameter::Name | Parameter::ToName => self.take_name(parameter)?,
        };
        self.set_byte(GIVEN, self.byte(GIVEN) | given);
        Ok(())
    }

    fn store_within(&mut self, address: u16, range: RangeInclusive<u8>, given: u8) -> Result<u8> {
        let value = self.integer() as u8;
        ensure(range.contains(&value), Error::IllegalQuantity)?;
        self.set_byte(address, value);
        Ok(given)
    }

    /// The first name is copied, since the second may take its room on the heap.
    fn take_name(&mut self, parameter: Parameter) -> Result<u8> {
        let name = self.release_string();
        ensure(name.length > 0, Error::IllegalQuantity)?;
        let mark = u8::from(self.board().seen_byte(name.start) == b'@');
        ensure(name.length - mark <= LONGEST_NAME, Error::StringTooLong)?;
        if parameter == Parameter::ToName {
            self.set_byte(SECOND_NAME_LEN, name.length);
            self.set_word(SECOND_NAME_POINTER, name.start);
            return Ok(TO_NAME | (mark * REPLACE));
        }
        self.board_mut()
            .copy(name.start, name.length.into(), FIRST_NAME);
        self.set_byte(NAME_LEN, name.length - mark);
        self.set_word(NAME_POINTER, FIRST_NAME + u16::from(mark));
        Ok(NAME | (mark * REPLACE))
    }

    /// Checks the parameters, and makes the command's text the KERNAL's file name.
    pub fn prepare_disk_command(&mut self, keyword: u8) -> Result {
        let given = self.byte(GIVEN);
        let (needed, optional) = signature(keyword, given);
        ensure(given & !(optional | UNIT) == needed, Error::Syntax)?;
        self.set_byte(COMMAND, keyword);
        self.forget_disk_status();
        self.set_byte(STATUS, 0);
        if matches!(keyword, token::DOPEN | token::APPEND) {
            self.set_byte(SECONDARY_ADDRESS, self.free_channel());
        }
        self.set_command_text(&self.command_text(keyword, given));
        Ok(())
    }

    /// RECORD's text, once its file has been selected.
    pub fn prepare_position(&mut self) {
        let [low, high] = self.board().bytes(LINE_NUMBER);
        let (channel, position) = (self.byte(SECONDARY_ADDRESS), self.byte(POSITION).max(1));
        self.set_command_text(&[b'P', channel, low, high, position]);
    }

    fn set_command_text(&mut self, text: &[u8]) {
        self.charge(
            pet_costs::DISK_COMMAND + text.len() as u32 * pet_costs::DISK_COMMAND_CHARACTER,
        );
        self.board_mut().store_slice(COMMAND_TEXT, text);
        self.set_byte(NAME_LEN, text.len() as u8);
        self.set_word(NAME_POINTER, COMMAND_TEXT);
    }

    fn free_channel(&self) -> u8 {
        let (table, count) = (self.at(FILE_SECONDARIES), self.byte(OPEN_FILES));
        let taken = self.board().view(table, count.into());
        let free = (FIRST_FILE_CHANNEL..=u8::MAX).find(|channel| !taken.contains(channel));
        free.unwrap_or(FIRST_FILE_CHANNEL)
    }

    fn command_text(&self, keyword: u8, given: u8) -> Vec<u8> {
        let name = |start, length: u8| self.board().view(start, length.min(LONGEST_NAME).into());
        let first = name(self.word(NAME_POINTER), self.byte(NAME_LEN));
        let second = name(self.word(SECOND_NAME_POINTER), self.byte(SECOND_NAME_LEN));
        let [from, to] = [DRIVE, SECOND_DRIVE].map(|drive| [self.byte(drive) | b'0']);
        let on = |drive: [u8; 1], name: &[u8]| match name {
            [] => drive.to_vec(),
            _ => [&drive, &b":"[..], name].concat(),
        };
        let (source, target) = (on(from, &first), on(to, &second));
        let only_if = |wanted: bool, text: &[u8]| if wanted { text.to_vec() } else { Vec::new() };
        let replace = only_if(given & REPLACE != 0, b"@");
        let drive = only_if(given & FROM_DRIVE != 0, &from);
        let [id_start, id_end] = self.board().bytes(DISK_ID);
        let id = only_if(id_start != 0, &[b',', id_start, id_end]);
        let mode = match self.byte(RECORD_LEN) {
            0 => only_if(given & MODE != 0, b",W,S"),
            length => vec![b',', b'L', b',', length],
        };
        let parts: &[&[u8]] = match keyword {
            token::DOPEN => &[&replace, &source, &mode],
            token::APPEND => &[&source, b",A"],
            token::DSAVE | token::DLOAD => &[&replace, &source],
            token::HEADER => &[b"N", &source, &id],
            token::COLLECT => &[b"V", &drive],
            token::BACKUP => &[b"D", &to, b"=", &from],
            token::COPY => &[b"C", &target, b"=", &source],
            token::CONCAT => &[b"C", &target, b"=", &target, b",", &source],
            token::RENAME => &[b"R", &on(from, &second), b"=", &source],
            token::SCRATCH => &[b"S", &source],
            token::CATALOG | token::DIRECTORY => &[b"$", &drive],
            _ => &[],
        };
        parts.concat()
    }
}
