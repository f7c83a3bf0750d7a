//! A 1541's DOS: what it holds, and what the host can do with it.
//!
//! The computer names a channel by its secondary address: 0 loads, 1 saves, 2 to 14 carry data,
//! and 15 takes commands and answers with a status. An open file is held whole in its channel and
//! reaches the medium in one piece when it is closed, so the medium is never half written.

mod blocks;
mod bus;
mod channel;
mod closing;
mod code;
mod commands;
mod head;
mod memory;
mod open;
mod processor;
mod records;
mod request;
mod sent;
mod stored;
mod syntax;
#[cfg(test)]
mod tests;
mod traces;
mod tracks;
pub mod variable;

use std::path::Path;

pub use self::memory::{BUFFERS, RAM_LEN};
pub use self::processor::Reopening;
pub use self::request::Request;
pub use self::sent::Sent;

use self::channel::{Channel, Reader};
use self::memory::Memory;
use self::tracks::Tracks;
use super::disk::{Disk, Layout};
use super::error::Error;
use super::medium::Medium;
use super::name::Name;
use super::paths::has_extension;
use super::prg::Prg;
use super::status::{Code, Status};
use super::volume::{Directory, Entry, Kind};
#[cfg(feature = "player")]
use super::volume::{File, Volume};
use crate::petscii::control::RETURN;

const LOAD_CHANNEL: u8 = 0;
const SAVE_CHANNEL: u8 = 1;
pub const COMMAND_CHANNEL: u8 = 15;
/// DOS looks at these bits of a secondary address, so `96+2` means 2.
const CHANNEL_BITS: u8 = 0x0f;
/// A program that fails in a loop fills no more memory with notices than this many take.
const MAX_NOTICES: usize = 32;

/// A disk drive's DOS, with a disk, a tape's files or a host folder in it.
#[derive(Clone, Debug)]
pub struct Drive {
    medium: Medium,
    channels: [Option<Channel>; COMMAND_CHANNEL as usize],
    /// Their numbers, in the order in which they were last opened.
    order: Vec<u8>,
    /// Until its pointer has moved, a buffer's channel sends the buffer's number.
    is_buffer_new: [bool; BUFFERS as usize],
    /// What has come on the command channel since it was last told to listen.
    command: Vec<u8>,
    /// What the command channel will send.
    reply: Reader,
    memory: Memory,
    jumpers: u8,
    tracks: Tracks,
    /// These two wait for the processor, but not beyond the command that made them.
    request: Option<Request>,
    has_sought: bool,
    notices: Vec<String>,
    /// The contents of the last file to reach the host.
    stored: Option<Vec<u8>>,
    /// Whether a program has opened a file or given a command.
    is_used: bool,
    is_lent: bool,
    /// What the next LOAD gets, whatever it asks for.
    offered: Option<Vec<u8>>,
}

impl Drive {
    /// A drive with the image or the folder at `path` in it. What a program writes to a disk or a
    /// folder goes to the host, atomically; a tape's files are write-protected.
    pub fn mount(path: &Path) -> Result<Self, Error> {
        Medium::mount(path).map(Self::with)
    }

    /// A drive with an image that exists only in memory. Its `name` may tell which.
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

    /// The image of the disk in the drive.
    pub fn image(&self) -> Option<&[u8]> {
        self.medium.disk().ok().map(Disk::as_bytes)
    }

    fn with(medium: Medium) -> Self {
        let mut drive = Self {
            medium,
            channels: Default::default(),
            order: Vec::new(),
            is_buffer_new: Default::default(),
            command: Vec::new(),
            reply: Reader::default(),
            memory: Memory::default(),
            jumpers: 8,
            tracks: Tracks::default(),
            request: None,
            has_sought: false,
            notices: Vec::new(),
            stored: None,
            is_used: false,
            is_lent: false,
            offered: None,
        };
        drive.set_constants();
        drive.report(Code::DosVersion.into());
        drive
    }

    /// Puts the medium of `mounted` under the open channels. Returns whether that is a change of
    /// disks, and not the same one again, nor the first.
    pub(crate) fn reattach(&mut self, mounted: Self) -> bool {
        let is_swap = self
            .image()
            .is_some_and(|image| Some(image) != mounted.image());
        if is_swap {
            self.store_tracks();
            self.tracks = Tracks::default();
            self.forget_last_program();
        }
        (self.medium, self.is_lent) = (mounted.medium, mounted.is_lent);
        self.tracks.forget_source();
        is_swap
    }

    /// Makes this copy of a drive leave the host's files alone.
    #[cfg(feature = "cli")]
    pub(crate) fn rehearse(&mut self) {
        self.medium.rehearse();
    }

    /// Ends that. What `real` has written to the host since stays written.
    #[cfg(feature = "cli")]
    pub(crate) fn take_over_from(&mut self, real: &Self) {
        self.notices.clear();
        if real.path().is_some() {
            self.medium = real.medium.clone();
            self.tracks.forget_source();
        }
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

    /// The image of an empty disk, of the kind that the extension of `file` claims, or else a `.d64`.
    pub(crate) fn blank_image(title: &Name, id: [u8; 2], file: &Path) -> Vec<u8> {
        let mut disk = Disk::unformatted(Layout::by_name(file));
        disk.format(title, Some(id));
        if has_extension(file, "g64") {
            disk = disk.into_recording();
        }
        disk.as_bytes().into()
    }

    pub(crate) fn directory(&self) -> Result<Directory, Status> {
        Ok(self.medium.volume()?.directory())
    }

    /// The medium as the host has it now. The drive's own stays as a program knows it.
    fn fresh_medium(&self) -> Result<Medium, Status> {
        let mut medium = self.medium.clone();
        medium.refresh()?;
        Ok(medium)
    }

    pub(crate) fn has_file(&self, name: &Name) -> bool {
        let directory = self
            .fresh_medium()
            .and_then(|medium| Ok(medium.volume()?.directory()));
        directory.is_ok_and(|directory| directory.entries.iter().any(|entry| entry.name == *name))
    }

    /// The bytes of the first file that `pattern` fits, as the medium holds it now.
    #[cfg(feature = "cli")]
    pub(crate) fn file(&self, pattern: &Name) -> Result<Vec<u8>, Status> {
        let medium = self.fresh_medium()?;
        let volume = medium.volume()?;
        volume.read(volume.directory().find_to_read(pattern, None)?)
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
                    disk.add(file, may_replace, 0)?;
                }
                culprit = None;
                Ok(())
            })
        });
        added.map_err(|status| (culprit, status))
    }

    /// Stores the files that a program has left open. A real drive would lose them.
    pub(crate) fn close_all(&mut self) {
        self.take_disk_back();
        for channel in 0..COMMAND_CHANNEL {
            self.rescue(channel);
        }
    }

    /// The same before a change of disks. Files being read, and buffers, stay open.
    #[cfg(feature = "player")]
    pub(crate) fn close_written(&mut self) {
        self.take_disk_back();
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

    pub(crate) fn notice(&mut self, text: impl std::fmt::Display) {
        let text = format!("drive {}: {text}", self.jumpers);
        if self.notices.len() < MAX_NOTICES && !self.notices.contains(&text) {
            self.notices.push(text);
        }
    }

    fn note_change(&mut self) {
        if self.path().is_none() && !self.is_lent {
            self.notice(
                "the disk is a copy in memory, so changes to it will not be kept; use --disk",
            );
        }
    }

    /// Sets the status. A cause that DOS's message cannot carry goes to the user.
    pub(crate) fn report(&mut self, status: Status) {
        self.reply = Reader::new([status.message().as_bytes(), &[RETURN]].concat());
        self.note_message();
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
