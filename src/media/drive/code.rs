//! The commands that reach the drive's memory, or run code in it.

use super::memory::RAM_LEN;
use super::request::Request;
use super::variable::{DISK_ID, JOB_COUNT, JOBS};
use super::{Drive, syntax};
use crate::media::geometry::BLOCK_LEN;
use crate::media::name::Name;
use crate::media::status::{Code, Status};
use crate::petscii::control::RETURN;

impl Drive {
    /// Whether this command is about code or jobs.
    pub(crate) fn needs_processor(&self, command: &[u8]) -> bool {
        match command {
            [b'M', b'-', b'W' | b'E', ..] | [b'&', ..] => true,
            [b'B', rest @ ..] => rest.windows(2).any(|pair| pair == b"-E"),
            [b'U', which, ..] => matches!(which & 0x0f, 3..=8),
            _ => false,
        }
    }

    pub(super) fn memory_command(&mut self, text: &[u8]) -> Result<(), Status> {
        let [b'M', b'-', letter, low, high, parameters @ ..] = text else {
            return Err(Code::UnknownCommand.into());
        };
        let address = u16::from_le_bytes([*low, *high]);
        match (letter, parameters) {
            (b'R', _) => {
                if self.ram()[DISK_ID.into()..].starts_with(&[0, 0]) {
                    self.note_header();
                }
                let count = match parameters {
                    [] | [RETURN] => 1,
                    [0, ..] => BLOCK_LEN as u16,
                    [count, ..] => (*count).into(),
                };
                // Only the pointer's low byte counts up.
                let count = count.min(BLOCK_LEN as u16 - u16::from(*low));
                match self
                    .ram()
                    .get(address.into()..usize::from(address) + usize::from(count))
                {
                    Some(bytes) => self.answer(bytes.into()),
                    None => self.request = Some(Request::Read { address, count }),
                }
            }
            (b'W', [count, bytes @ ..]) => {
                let bytes = &bytes[..bytes.len().min((*count).into())];
                if usize::from(address) + bytes.len() > RAM_LEN {
                    let bytes = bytes.into();
                    self.request = Some(Request::Write { address, bytes });
                } else {
                    self.memory.put(address, bytes);
                    self.request = (address < JOBS + u16::from(JOB_COUNT)).then_some(Request::Jobs);
                }
            }
            (b'E', _) => self.request = Some(Request::Call(address)),
            _ => return Err(Code::UnknownCommand.into()),
        }
        Ok(())
    }

    /// `&NAME` runs a file of records, each an address, a count, so many bytes and a checksum.
    pub(super) fn run_utility(&mut self, line: &[u8]) -> Result<(), Status> {
        self.medium.refresh()?;
        let directory = self.directory()?;
        let name = Name::new(syntax::without_drive(line)?);
        let file = self.contents(directory.find_to_read(&name, None)?)?;
        let mut rest = &file[..];
        while let [low, high, count, after @ ..] = rest {
            let len = usize::from(count.wrapping_sub(1)) + 1;
            let (bytes, after) = after.split_at_checked(len).ok_or(Code::RecordOverflow)?;
            let start = usize::from(u16::from_le_bytes([*low, *high]));
            let place = self.ram_mut().get_mut(start..start + len);
            place.ok_or(Code::RecordOverflow)?.copy_from_slice(bytes);
            rest = after.get(1..).unwrap_or_default();
        }
        self.request = file
            .first_chunk()
            .map(|&start| Request::Call(u16::from_le_bytes(start)));
        Ok(())
    }
}
