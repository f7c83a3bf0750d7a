//! A 1541's DOS, as the serial bus sees it.
//!
//! The computer names a channel by its secondary address: 0 loads, 1 saves, 2 to 14 carry data,
//! and 15 takes commands and answers with a status. An open file is held whole in its channel and
//! reaches the medium in one piece when it is closed, so the medium is never half written.

mod blocks;
mod channel;
mod closing;
mod commands;
mod memory;
mod open;
mod records;
mod stored;
mod syntax;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::channel::{Channel, Reader};
use self::memory::Memory;
use super::d64::D64;
use super::error::Error;
use super::medium::Medium;
use super::name::Name;
use super::prg::Prg;
use super::status::{Code, Status};
use super::volume::{Directory, Entry, Kind};
#[cfg(feature = "player")]
use super::volume::{File, Volume};
use crate::petscii::control::RETURN;

const LOAD_CHANNEL: u8 = 0;
const SAVE_CHANNEL: u8 = 1;
const COMMAND_CHANNEL: u8 = 15;
/// DOS looks at these bits of a secondary address, so `96+2` means 2.
const CHANNEL_BITS: u8 = 0x0f;
/// The longest command or file name.
const MAX_COMMAND_LEN: usize = 58;
/// A program that fails in a loop fills no more memory with notices than this many take.
const MAX_NOTICES: usize = 32;

/// A byte that the drive puts on the bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sent {
    pub byte: u8,
    /// EOI: this byte ends the file, the record or the message.
    pub last: bool,
}

/// A disk drive, with a `.d64`, a `.t64` or a host folder in it.
#[derive(Clone, Debug)]
pub struct Drive {
    medium: Medium,
    channels: [Option<Channel>; COMMAND_CHANNEL as usize],
    /// What has come on the command channel since it was last told to listen.
    command: Vec<u8>,
    /// What the command channel will send.
    reply: Reader,
    memory: Memory,
    notices: Vec<String>,
    /// The contents of the last file to reach the host.
    stored: Option<Vec<u8>>,
    /// Whether a program has opened a file or given a command.
    is_used: bool,
    is_lent: bool,
    /// What the next LOAD gets, whatever it asks for.
    offered: Option<Vec<u8>>,
}

/// The drive as the host uses it.
impl Drive {
    /// A drive with the `.d64`, `.t64` or folder at `path` in it. What a program writes to a
    /// `.d64` or a folder goes to the host, atomically; a `.t64` is write-protected.
    pub fn mount(path: &Path) -> Result<Self, Error> {
        Medium::mount(path).map(Self::with)
    }

    /// A drive with a `.d64` or `.t64` that exists only in memory. Its `name` may tell which.
    pub fn from_image(bytes: &[u8], name: &Path) -> Result<Self, Error> {
        Medium::from_image(bytes.to_vec(), name).map(Self::with)
    }

    /// The same for a caller who will take the [`image`](Self::image) back, and needs no warning.
    pub fn lent(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_image(bytes, Path::new("")).map(|drive| Self {
            is_lent: true,
            ..drive
        })
    }

    /// A drive with no disk.
    pub(crate) fn empty() -> Self {
        Self::with(Medium::Absent)
    }

    /// Makes `file` the answer to the next LOAD, or withdraws one that was not fetched.
    pub(crate) fn offer(&mut self, file: Option<&Prg>) {
        self.offered = file.map(Prg::to_bytes);
    }

    /// Whether a LOAD has not closed its file yet.
    pub(crate) fn is_loading(&self) -> bool {
        self.channels[usize::from(LOAD_CHANNEL)].is_some()
    }

    /// The `.d64` in the drive.
    pub fn image(&self) -> Option<&[u8]> {
        self.medium.disk().ok().map(D64::as_bytes)
    }

    fn with(medium: Medium) -> Self {
        let mut drive = Self {
            medium,
            channels: Default::default(),
            command: Vec::new(),
            reply: Reader::default(),
            memory: Memory::default(),
            notices: Vec::new(),
            stored: None,
            is_used: false,
            is_lent: false,
            offered: None,
        };
        drive.report(Code::DosVersion.into());
        drive
    }

    /// Puts the medium of `mounted` under the open channels of a drive from a snapshot.
    pub(crate) fn reattach(&mut self, mounted: Self) {
        (self.medium, self.is_lent) = (mounted.medium, mounted.is_lent);
    }

    /// Where on the host the drive writes, if it does.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.medium.path()
    }

    /// Whether anything that a program has done can depend on what the drive holds.
    pub(crate) fn is_used(&self) -> bool {
        self.is_used
    }

    /// False after a snapshot was taken of a folder.
    #[cfg(feature = "cli")]
    pub(crate) fn has_disk(&self) -> bool {
        !matches!(self.medium, Medium::Absent)
    }

    /// The first program that `pattern` fits, or the first of all.
    pub fn program(&self, pattern: Option<&str>) -> Result<Prg, Error> {
        let pattern = Name::from_host(pattern.unwrap_or("*"));
        let directory = self.directory()?;
        let entry = directory
            .find_to_read(&pattern, Some(Kind::Program))
            .map_err(|status| match status.code {
                Code::FileNotFound | Code::TypeMismatch => Error::NoProgram(pattern.to_string()),
                _ => status.into(),
            })?;
        Prg::parse(&self.contents(entry)?)
            .map_err(|error| Error::BadProgram(entry.name.to_string(), error))
    }

    /// The image of an empty disk.
    #[cfg(any(test, feature = "player"))]
    pub(crate) fn blank_image(title: &Name, id: [u8; 2]) -> Vec<u8> {
        let mut disk = D64::unformatted();
        disk.format(title, Some(id));
        disk.into()
    }

    pub(crate) fn directory(&self) -> Result<Directory, Status> {
        Ok(self.medium.volume()?.directory())
    }

    /// The bytes of a file in [`Drive::directory`].
    pub(crate) fn contents(&self, entry: &Entry) -> Result<Vec<u8>, Status> {
        self.medium.volume()?.read(entry)
    }

    /// The whole of a GEOS file, as a `.cvt`.
    #[cfg(feature = "cli")]
    pub(crate) fn geos_file(&self, entry: &Entry) -> Option<Result<Vec<u8>, Status>> {
        self.medium.disk().ok()?.geos_file(entry)
    }

    /// Adds all of `files` to a disk, or none. An error comes with the file that caused it, if any.
    #[cfg(feature = "player")]
    pub(crate) fn add(
        &mut self,
        files: &[File],
        may_replace: bool,
    ) -> Result<(), (Option<usize>, Status)> {
        let mut culprit = None;
        let added = self.medium.check_writable().and_then(|()| {
            self.medium.change_disk(|disk| {
                for (index, file) in files.iter().enumerate() {
                    culprit = Some(index);
                    let old = disk.make_way(&file.name, file.kind, may_replace)?;
                    disk.store(file, old.as_ref())?;
                }
                culprit = None;
                Ok(())
            })
        });
        added.map_err(|status| (culprit, status))
    }

    /// Stores the files that a program has left open. A real drive would lose them.
    pub(crate) fn close_all(&mut self) {
        for channel in 0..COMMAND_CHANNEL {
            self.rescue(channel);
        }
    }

    /// The same before a change of disks. Files being read, and buffers, stay open.
    #[cfg(feature = "player")]
    pub(crate) fn close_written(&mut self) {
        for channel in 0..COMMAND_CHANNEL {
            if let Some(Channel::Writer(_) | Channel::Records(_)) =
                self.channels[usize::from(channel)]
            {
                self.rescue(channel);
            }
        }
    }

    /// What the user should know and the emulated program would not tell them.
    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// The contents of the last file that reached the host, if one has since the last call.
    pub(crate) fn take_stored(&mut self) -> Option<Vec<u8>> {
        self.stored.take()
    }

    fn notice(&mut self, text: impl std::fmt::Display) {
        let text = format!("drive 8: {text}");
        if self.notices.len() < MAX_NOTICES && !self.notices.contains(&text) {
            self.notices.push(text);
        }
    }
}

/// The drive as the computer uses it.
impl Drive {
    /// Opens a channel on a file, or on the command channel runs `name` as a command.
    pub(crate) fn open(&mut self, secondary: u8, name: &[u8]) {
        match secondary & CHANNEL_BITS {
            COMMAND_CHANNEL => self.execute(name),
            LOAD_CHANNEL if self.offered.is_some() => {
                let file = self.offered.take().map(Reader::new);
                self.channels[usize::from(LOAD_CHANNEL)] = file.map(Channel::Reader);
                self.report(Code::Ok.into());
            }
            channel => {
                self.is_used = true;
                self.rescue(channel);
                self.open_channel(channel, name);
            }
        }
    }

    /// Takes a byte. False if the drive does not listen, because the channel is not open.
    pub(crate) fn write(&mut self, secondary: u8, byte: u8) -> bool {
        let channel = secondary & CHANNEL_BITS;
        let Some(slot) = self.channels.get_mut(usize::from(channel)) else {
            if self.command.len() <= MAX_COMMAND_LEN + 1 {
                self.command.push(byte);
            }
            return true;
        };
        match slot {
            // A SAVE that DOS has refused goes on to its end, and BASIC is none the wiser.
            None => return channel == SAVE_CHANNEL,
            Some(Channel::Reader(_)) => return false,
            Some(Channel::Buffer(buffer)) => buffer.write(&mut self.memory, byte),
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
            Channel::Buffer(buffer) => Some(buffer.read(&self.memory)),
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
        for channel in channels {
            self.finish(channel);
        }
    }

    /// The bus's reset line, or the command `UJ`.
    pub(crate) fn reset(&mut self) {
        self.close_all();
        self.command.clear();
        self.report(Code::DosVersion.into());
    }

    fn note_change(&mut self) {
        if self.path().is_none() && !self.is_lent {
            self.notice(
                "the disk is a copy in memory, so changes to it will not be kept; use --disk",
            );
        }
    }

    /// Sets the status. A cause that DOS's message cannot carry goes to the user.
    fn report(&mut self, status: Status) {
        self.reply = Reader::new([status.message().as_bytes(), &[RETURN]].concat());
        if status.cause.is_some() {
            self.notice(status);
        }
    }

    /// BASIC says nothing when a SAVE fails; only the drive's light would blink.
    fn report_unsaved(&mut self, name: &Name, mut status: Status) {
        let hint = match status.code {
            Code::FileExists => "; put @0: before the name to replace the file",
            _ => "",
        };
        self.notice(format_args!("{name} was not saved: {status}{hint}"));
        status.cause = None;
        self.report(status);
    }
}
