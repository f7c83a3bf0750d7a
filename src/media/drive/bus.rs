//! The drive as the computer uses it: channels are opened, written, read and closed.

use super::channel::{Channel, Reader};
use super::sent::Sent;
use super::syntax::MAX_COMMAND_LEN;
use super::{CHANNEL_BITS, COMMAND_CHANNEL, Drive, LOAD_CHANNEL, SAVE_CHANNEL};
use crate::media::name::Name;
use crate::media::status::Code;
use crate::media::volume::Kind;
use crate::petscii::control::RETURN;

impl Drive {
    /// Opens a channel on a file, or on the command channel runs `name` as a command.
    pub(crate) fn open(&mut self, secondary: u8, name: &[u8]) {
        match secondary & CHANNEL_BITS {
            COMMAND_CHANNEL => self.execute(name),
            LOAD_CHANNEL if let Some(file) = self.offered.take() => {
                let directory = self.directory().ok();
                let entry = directory
                    .as_ref()
                    .and_then(|directory| directory.find(&Name::new(name), Some(Kind::Program)));
                let mut reader = Reader::new(file);
                reader.name = entry.map(|entry| entry.name.clone());
                self.take_channel(LOAD_CHANNEL, Channel::Reader(reader));
                self.report(Code::Ok.into());
            }
            channel => {
                self.is_used = true;
                self.take_disk_back();
                self.note_command(name);
                self.rescue(channel);
                self.open_channel(channel, name);
            }
        }
    }

    pub(super) fn take_channel(&mut self, number: u8, channel: Channel) {
        match &channel {
            Channel::Reader(Reader {
                name: Some(name), ..
            }) => self.note_opening(name, number == LOAD_CHANNEL),
            Channel::Buffer(buffer) => self.is_buffer_new[usize::from(buffer.number)] = true,
            _ => {}
        }
        self.order.retain(|&other| other != number);
        self.order.push(number);
        self.channels[usize::from(number)] = Some(channel);
    }

    /// Whether it takes bytes on this channel. A SAVE that DOS has refused goes on to its end, and
    /// BASIC is none the wiser.
    pub(crate) fn listens(&self, secondary: u8) -> bool {
        match self.channels.get(usize::from(secondary & CHANNEL_BITS)) {
            Some(None) => secondary & CHANNEL_BITS == SAVE_CHANNEL,
            Some(Some(Channel::Reader(_))) => false,
            _ => true,
        }
    }

    /// How many bytes of a file have passed through this channel.
    pub(crate) fn position(&self, secondary: u8) -> Option<usize> {
        match self
            .channels
            .get(usize::from(secondary & CHANNEL_BITS))?
            .as_ref()?
        {
            Channel::Reader(reader) => Some(reader.position()),
            Channel::Writer(writer) => Some(writer.file.data.len()),
            Channel::Records(_) | Channel::Buffer(_) => None,
        }
    }

    pub(crate) fn has_open_file(&self) -> bool {
        self.channels.iter().any(Option::is_some)
    }

    /// Whether the status that waits to be read is one for which the light blinks.
    #[cfg(feature = "player")]
    pub(crate) fn has_error(&self) -> bool {
        let message = self.reply.data();
        matches!(message, [b'2'..=b'7', b'0'..=b'9', b',', ..]) && !message.starts_with(b"73")
    }

    /// Takes a byte. False if the drive does not listen, because the channel is not open.
    pub(crate) fn write(&mut self, secondary: u8, byte: u8) -> bool {
        let listens = self.listens(secondary);
        let Some(slot) = self.channels.get_mut(usize::from(secondary & CHANNEL_BITS)) else {
            if self.command.len() <= MAX_COMMAND_LEN + 1 {
                self.command.push(byte);
            }
            return true;
        };
        match slot {
            None | Some(Channel::Reader(_)) => return listens,
            Some(Channel::Buffer(_)) => self.write_buffer(secondary, byte),
            Some(Channel::Records(records)) => {
                if let Err(code) = records.write(byte) {
                    self.report(code.into());
                }
            }
            Some(Channel::Writer(writer)) if writer.file.data.len() < writer.room => {
                writer.file.data.push(byte);
            }
            Some(Channel::Writer(writer)) => {
                let name = std::mem::take(&mut writer.file.name);
                *slot = None;
                self.report_unsaved(&name, Code::DiskFull.into());
            }
        }
        true
    }

    /// Ends a message: a command is run, a record is finished.
    pub(crate) fn unlisten(&mut self) {
        for channel in &mut self.channels {
            if let Some(Channel::Records(records)) = channel {
                records.end_write();
            }
        }
        let command = std::mem::take(&mut self.command);
        self.execute(&command);
    }

    /// The next byte of a channel. `None` if the drive stays silent, and the computer times out.
    pub(crate) fn read(&mut self, secondary: u8) -> Option<Sent> {
        let Some(slot) = self.channels.get_mut(usize::from(secondary & CHANNEL_BITS)) else {
            let sent = self.reply.read();
            if sent.is_none_or(|sent| sent.last) {
                self.report(Code::Ok.into());
            }
            return sent;
        };
        match slot.as_mut()? {
            Channel::Reader(reader) => reader.read(),
            Channel::Writer(_) => None,
            Channel::Buffer(_) => self.read_buffer(secondary),
            Channel::Records(records) => records.read().or_else(|| {
                self.report(Code::RecordNotPresent.into());
                Some(Sent {
                    byte: RETURN,
                    last: true,
                })
            }),
        }
    }

    /// Closes a channel. Closing the command channel closes all the others.
    pub(crate) fn close(&mut self, secondary: u8) {
        let channel = secondary & CHANNEL_BITS;
        let channels = if channel == COMMAND_CHANNEL {
            0..COMMAND_CHANNEL
        } else {
            channel..channel + 1
        };
        self.take_disk_back();
        for channel in channels {
            self.finish(channel);
        }
    }

    /// The bus's reset line, or the command `UJ`.
    pub(crate) fn reset(&mut self) {
        self.close_all();
        self.command.clear();
        self.set_constants();
        self.report(Code::DosVersion.into());
    }
}
