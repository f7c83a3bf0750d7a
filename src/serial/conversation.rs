//! What a device makes of the commands on the bus.

use crate::media::{Drive, Sent};
use crate::snapshot::chunks::processor as chunk;
use crate::snapshot::mirror;

/// They are sent under ATN, with a device's or a channel's number added.
pub mod command {
    pub const LISTEN: u8 = 0x20;
    pub const TALK: u8 = 0x40;
    pub const USE_CHANNEL: u8 = 0x60;
    pub const CLOSE_CHANNEL: u8 = 0xe0;
    pub const OPEN_CHANNEL: u8 = 0xf0;
    /// The device number that releases every listener, or the talker.
    pub const NOBODY: u8 = 0x1f;
    pub const CHANNEL_MASK: u8 = 0x0f;

    /// Whether it says who listens or talks. Anything else is taken for a channel.
    pub fn is_primary(byte: u8) -> bool {
        (LISTEN..USE_CHANNEL).contains(&byte)
    }

    /// UNLISTEN and UNTALK are for every device.
    pub fn is_release(byte: u8) -> bool {
        is_primary(byte) && byte & NOBODY == NOBODY
    }
}
use command::*;

/// More than any drive takes.
const MAX_NAME_LEN: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Listener,
    Talker,
}

#[derive(Clone, Debug, Default)]
pub struct Conversation {
    pub role: Option<Role>,
    pub channel: u8,
    /// The name of a file that is being opened.
    pub name: Option<Vec<u8>>,
}

impl Conversation {
    /// Follows a command as the device `number`. Returns whether that is addressed now.
    pub fn follow(&mut self, byte: u8, number: u8) -> bool {
        if is_primary(byte) {
            let role = if byte & TALK == 0 {
                Role::Listener
            } else {
                Role::Talker
            };
            *self = Self::default();
            self.role = (byte & NOBODY == number).then_some(role);
        } else if self.role.is_some() {
            self.channel = byte & CHANNEL_MASK;
            if byte & !CHANNEL_MASK == OPEN_CHANNEL {
                self.name = Some(Vec::new());
            }
        }
        self.role.is_some()
    }

    pub fn is_listener(&self) -> bool {
        self.role == Some(Role::Listener)
    }

    /// Takes `byte` if it is part of a name.
    pub fn spell(&mut self, byte: u8) -> bool {
        let name = self.name.as_mut();
        name.map(|name| name.extend((name.len() < MAX_NAME_LEN).then_some(byte)))
            .is_some()
    }

    /// [`follow`](Self::follow) for a drive, which acts on what it has heard.
    pub(super) fn hear_command(&mut self, byte: u8, dos: &mut Drive) -> bool {
        // Acting on the last message may give it another number, but too late for this command.
        let number = dos.number();
        match self.name.take_if(|_| is_primary(byte)) {
            _ if !self.is_listener() => {}
            Some(name) => dos.open(self.channel, &name),
            None if is_primary(byte) => dos.unlisten(),
            None if byte & !CHANNEL_MASK == CLOSE_CHANNEL => dos.close(byte & CHANNEL_MASK),
            None => {}
        }
        self.follow(byte, number)
    }

    /// Whether the drive will take a byte.
    pub(super) fn listens(&self, dos: &Drive) -> bool {
        self.is_listener() && (self.name.is_some() || dos.listens(self.channel))
    }

    /// Returns whether it has.
    pub(super) fn hear(&mut self, byte: u8, dos: &mut Drive) -> bool {
        self.is_listener() && (self.spell(byte) || dos.write(self.channel, byte))
    }

    pub(super) fn say(&self, dos: &mut Drive) -> Option<Sent> {
        (self.role == Some(Role::Talker)).then(|| dos.read(self.channel))?
    }
}

mirror! { Role as chunk::Role: Listener | Talker }
mirror! { Conversation as chunk::Conversation { role, channel, name } }
