//! Direct access: a channel opened on `#` is a window on one of the drive's buffers, which the
//! block commands fill from the disk and write to it.

use super::channel::Channel;
use super::memory::{BUFFERS, Memory};
use super::{CHANNEL_BITS, Drive, Sent, syntax};
use crate::media::d64::Block;
use crate::media::status::{Code, Status};
use crate::snapshot::chunks::drive as chunk;
use crate::snapshot::mirror;

#[derive(Clone, Debug)]
pub(super) struct Buffer {
    number: u8,
    pointer: u8,
    /// The place of the byte that is sent with EOI.
    last: u8,
}

impl Buffer {
    pub fn read(&mut self, memory: &Memory) -> Sent {
        let byte = memory.buffer(self.number)[usize::from(self.pointer)];
        let last = self.pointer == self.last;
        self.pointer = if last {
            0
        } else {
            self.pointer.wrapping_add(1)
        };
        Sent { byte, last }
    }

    pub fn write(&mut self, memory: &mut Memory, byte: u8) {
        memory.buffer_mut(self.number)[usize::from(self.pointer)] = byte;
        self.pointer = self.pointer.wrapping_add(1);
    }
}

fn buffer_of(channels: &mut [Option<Channel>], channel: u8) -> Result<&mut Buffer, Status> {
    match channels.get_mut(usize::from(channel & CHANNEL_BITS)) {
        Some(Some(Channel::Buffer(buffer))) => Ok(buffer),
        _ => Err(Code::NoChannel.into()),
    }
}

/// Only the lowest bit of the drive's number counts, and there is no drive 1.
fn block_at([drive, track, sector]: [u8; 3]) -> Result<Block, Status> {
    match drive & 1 {
        0 => Ok(Block { track, sector }),
        _ => Err(Code::NotReady.at(track, sector)),
    }
}

impl Drive {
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
            pointer: 1,
            last: u8::MAX,
        })
    }

    /// `B-R`, `BLOCK-READ` and their kin: the letter after the dash decides.
    pub(super) fn block_command(&mut self, line: &[u8]) -> Result<(), Status> {
        let (_, parameters) = syntax::split_once(line, b'-').ok_or(Code::UnknownCommand)?;
        match parameters.first() {
            Some(b'R') => self.read_block(parameters, true),
            Some(b'W') => self.write_block(parameters, true),
            Some(b'E') => self.refuse_code(),
            Some(b'P') => {
                let [channel, pointer] = syntax::numbers(parameters)?;
                buffer_of(&mut self.channels, channel)?.pointer = pointer;
                Ok(())
            }
            Some(letter @ (b'A' | b'F')) => {
                let block = block_at(syntax::numbers(parameters)?)?;
                self.medium.change_disk(|disk| match letter {
                    b'A' => disk.allocate_block(block),
                    _ => disk.free_block(block),
                })
            }
            _ => Err(Code::UnknownCommand.into()),
        }
    }

    /// `U1` reads a whole block. For `B-R`, which `is_counted`, the first byte says where it ends.
    pub(super) fn read_block(&mut self, parameters: &[u8], is_counted: bool) -> Result<(), Status> {
        let [channel, place @ ..] = syntax::numbers::<4>(parameters)?;
        let buffer = buffer_of(&mut self.channels, channel)?;
        self.medium.refresh()?;
        let contents = self.medium.disk()?.read_block(block_at(place)?)?;
        *self.memory.buffer_mut(buffer.number) = *contents;
        (buffer.pointer, buffer.last) = if is_counted {
            (1, contents[0])
        } else {
            (0, u8::MAX)
        };
        Ok(())
    }

    /// `U2` writes a whole block. `B-W`, which `is_counted`, notes in it where the pointer was.
    pub(super) fn write_block(
        &mut self,
        parameters: &[u8],
        is_counted: bool,
    ) -> Result<(), Status> {
        let [channel, place @ ..] = syntax::numbers::<4>(parameters)?;
        let buffer = buffer_of(&mut self.channels, channel)?;
        let contents = self.memory.buffer_mut(buffer.number);
        if is_counted {
            contents[0] = buffer.pointer.wrapping_sub(1).max(1);
            buffer.pointer = 1;
        }
        self.medium
            .change_disk(|disk| disk.write_block(block_at(place)?, contents))?;
        self.note_change();
        Ok(())
    }
}

mirror! { Buffer as chunk::Buffer { number, pointer, last } }
