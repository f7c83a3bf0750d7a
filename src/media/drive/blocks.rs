//! Direct access: a channel opened on `#` is a window on one of the drive's buffers, which the
//! block commands fill from the disk and write to it.

use super::channel::{Buffer, Channel};
use super::memory::{BUFFERS, Memory};
use super::request::Request;
use super::sent::Sent;
use super::{CHANNEL_BITS, Drive, syntax};
use crate::media::geometry::{Block, Sector};
use crate::media::status::{Code, Status};

/// The first byte of a buffer may count the others.
const AFTER_COUNT: u8 = 1;

/// Only the lowest bit of the drive's number counts, and there is no drive 1.
fn block_at([drive, track, sector]: [u8; 3]) -> Result<Block, Status> {
    match drive & 1 {
        0 => Ok(Block { track, sector }),
        _ => Err(Code::NotReady.at(track, sector)),
    }
}

impl Drive {
    /// A channel's buffer and its contents, for something that moves its pointer.
    fn use_buffer(&mut self, channel: u8) -> Result<(&mut Buffer, &mut Sector), Status> {
        match self.channels.get_mut(usize::from(channel & CHANNEL_BITS)) {
            Some(Some(Channel::Buffer(buffer))) => {
                self.is_buffer_new[usize::from(buffer.number)] = false;
                let contents = self.memory.buffer_mut(buffer.number);
                Ok((buffer, contents))
            }
            _ => Err(Code::NoChannel.into()),
        }
    }

    pub(super) fn read_buffer(&mut self, channel: u8) -> Option<Sent> {
        let was_new = self.is_buffer_new;
        let (buffer, contents) = self.use_buffer(channel).ok()?;
        let byte = match was_new[usize::from(buffer.number)] {
            true => buffer.number,
            false => contents[usize::from(buffer.pointer)],
        };
        let last = buffer.pointer == buffer.last;
        buffer.pointer = match last {
            true => AFTER_COUNT,
            false => buffer.pointer.wrapping_add(1),
        };
        Some(Sent { byte, last })
    }

    pub(super) fn write_buffer(&mut self, channel: u8, byte: u8) {
        if let Ok((buffer, contents)) = self.use_buffer(channel) {
            contents[usize::from(buffer.pointer)] = byte;
            buffer.pointer = buffer.pointer.wrapping_add(1);
        }
    }

    /// The buffer that `wanted` numbers, or if it is empty the highest that is free.
    pub(super) fn free_buffer(&self, wanted: &[u8]) -> Result<Buffer, Status> {
        let wanted = syntax::numbers(wanted).ok();
        let is_taken = |number| {
            let mut channels = self.channels.iter().flatten();
            channels
                .any(|channel| matches!(channel, Channel::Buffer(other) if other.number == number))
        };
        let fits =
            |&number: &u8| wanted.is_none_or(|wanted| wanted == [number]) && !is_taken(number);
        let number = (0..BUFFERS).rev().find(fits).ok_or(Code::NoChannel)?;
        Ok(Buffer {
            number,
            pointer: AFTER_COUNT,
            last: 0,
        })
    }

    /// `B-R`, `BLOCK-READ` and their kin: the letter after the dash decides.
    pub(super) fn block_command(&mut self, line: &[u8]) -> Result<(), Status> {
        let (_, parameters) = syntax::split_once(line, b'-').ok_or(Code::UnknownCommand)?;
        match parameters.first() {
            Some(b'R') => self.read_block(parameters, true),
            Some(b'W') => self.write_block(parameters, true),
            Some(b'E') => {
                self.read_block(parameters, false)?;
                let [channel] = syntax::numbers(parameters)?;
                let buffer = self.use_buffer(channel)?.0.number;
                self.request = Some(Request::Call(Memory::address_of(buffer)));
                Ok(())
            }
            Some(b'P') => {
                let [channel, pointer] = syntax::numbers(parameters)?;
                self.use_buffer(channel)?.0.pointer = pointer;
                Ok(())
            }
            Some(letter @ (b'A' | b'F')) => {
                let block = block_at(syntax::numbers(parameters)?)?;
                self.medium.change_disk(|disk| match letter {
                    b'A' => disk.allocate_block(block),
                    _ => disk.free_block(block),
                })?;
                self.note_header();
                Ok(())
            }
            _ => Err(Code::UnknownCommand.into()),
        }
    }

    /// `U1` reads a whole block. For `B-R`, which `is_counted`, the first byte says where it ends.
    pub(super) fn read_block(&mut self, parameters: &[u8], is_counted: bool) -> Result<(), Status> {
        let [channel, place @ ..] = syntax::numbers::<4>(parameters)?;
        let number = self.use_buffer(channel)?.0.number;
        self.medium.refresh()?;
        let block = block_at(place)?;
        let count = self.medium.disk()?.read_block(block)?[0];
        let (buffer, _) = self.use_buffer(channel)?;
        (buffer.pointer, buffer.last) = match is_counted {
            true => (AFTER_COUNT, count),
            false => (0, u8::MAX),
        };
        self.note_block(block, Some(number));
        Ok(())
    }

    /// `U2` writes a whole block. `B-W`, which `is_counted`, notes in it where the pointer was.
    pub(super) fn write_block(
        &mut self,
        parameters: &[u8],
        is_counted: bool,
    ) -> Result<(), Status> {
        let [channel, place @ ..] = syntax::numbers::<4>(parameters)?;
        let (buffer, contents) = self.use_buffer(channel)?;
        if is_counted {
            contents[0] = buffer.pointer.wrapping_sub(1).max(1);
            buffer.pointer = AFTER_COUNT;
        }
        let contents = *contents;
        self.medium
            .change_disk(|disk| disk.write_block(block_at(place)?, &contents))?;
        self.note_change();
        Ok(())
    }
}
