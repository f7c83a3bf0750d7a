//! The drive as its processor uses it.

use super::channel::{Channel, Reader};
use super::memory::RAM_LEN;
use super::request::Request;
use super::variable::TRACK_UNDER_HEAD;
use super::{CHANNEL_BITS, COMMAND_CHANNEL, Drive};
use crate::media::status::Code;
use crate::petscii::control::RETURN;

/// What another DOS must be told, to have a channel as this one has it.
pub struct Reopening {
    pub channel: u8,
    pub name: Vec<u8>,
    /// How many bytes have been read.
    pub position: usize,
}

impl Drive {
    #[inline(always)]
    pub(crate) fn ram(&self) -> &[u8; RAM_LEN] {
        &self.memory.0
    }

    #[inline(always)]
    pub(crate) fn ram_mut(&mut self) -> &mut [u8; RAM_LEN] {
        &mut self.memory.0
    }

    /// The number that it has when it is switched on.
    #[inline]
    pub(crate) fn jumpers(&self) -> u8 {
        self.jumpers
    }

    pub(crate) fn set_jumpers(&mut self, number: u8) {
        self.jumpers = number;
        self.set_constants();
    }

    pub(crate) fn has_request(&self) -> bool {
        self.request.is_some()
    }

    pub(crate) fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// The bytes of a [`Request::Read`], or a message. A RETURN follows them.
    pub(crate) fn answer(&mut self, mut bytes: Vec<u8>) {
        bytes.push(RETURN);
        self.reply = Reader::new(bytes);
    }

    /// Whether DOS has been at the disk, and the head has yet to follow.
    pub(crate) fn has_sought(&self) -> bool {
        self.has_sought
    }

    pub(crate) fn take_seek(&mut self) -> bool {
        std::mem::take(&mut self.has_sought)
    }

    pub(crate) fn unfinished_command(&self) -> &[u8] {
        &self.command
    }

    /// Closes all channels, since another DOS takes over. What was being written is stored.
    pub(crate) fn give_way(&mut self) -> Vec<Reopening> {
        let has_read = self.ram()[usize::from(TRACK_UNDER_HEAD)] != 0;
        let first = has_read.then(|| (COMMAND_CHANNEL, b"I".to_vec(), 0));
        let channels = (0..).zip(&self.channels).filter_map(|(number, channel)| {
            let (name, position) = match channel.as_ref()? {
                Channel::Reader(reader) => {
                    (reader.name.as_ref()?.as_bytes().into(), reader.position())
                }
                Channel::Writer(writer) => ([writer.file.name.as_bytes(), b",A"].concat(), 0),
                Channel::Records(records) => (records.name.as_bytes().into(), 0),
                Channel::Buffer(buffer) => (format!("#{}", buffer.number).into(), 0),
            };
            Some((number, name, position))
        });
        let reopening = |(channel, name, position)| Reopening {
            channel,
            name,
            position,
        };
        let reopenings = Vec::from_iter(first.into_iter().chain(channels).map(reopening));
        self.close(COMMAND_CHANNEL);
        self.command.clear();
        self.report(Code::Ok.into());
        reopenings
    }

    /// OPEN, for code that then takes a file's first block from `buffer`. Returns whether it has worked.
    pub(crate) fn open_for_code(&mut self, channel: u8, text: &[u8], buffer: u8) -> bool {
        self.open(channel, text);
        let opened = self.channels.get(usize::from(channel & CHANNEL_BITS));
        let Some(Some(opened)) = opened else {
            return false;
        };
        if let Channel::Reader(Reader {
            name: Some(name), ..
        }) = opened
            && let Some(&start) = self.blocks_of(name).first()
        {
            self.note_block(start, Some(buffer));
        }
        true
    }

    /// What `I` does, for code that calls it.
    pub(crate) fn initialize_for_code(&mut self) {
        self.take_disk_back();
        let _ = self.medium.refresh();
        self.note_header();
    }
}
