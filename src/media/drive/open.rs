//! Opening a channel: on a file, on the directory (`$`), or on a buffer (`#`).

use std::num::NonZeroU8;

use super::channel::{Channel, Reader, WriteMode, Writer};
use super::records::Records;
use super::syntax::Filter;
use super::{Drive, LOAD_CHANNEL, SAVE_CHANNEL, syntax};
use crate::media::disk::Disk;
use crate::media::name::Name;
use crate::media::status::{Code, Status};
use crate::media::volume::{BLOCK_DATA_LEN, Directory, Entry, File, Kind, Volume};

/// What a relative file on a disk may need besides its data: all six side sectors.
const SIDE_SECTORS_LEN: usize = 6 * BLOCK_DATA_LEN;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    /// Reads even a file that was never closed.
    Recover,
    Write,
    Append,
    /// With a record length, the file is created if need be.
    Relative(Option<u8>),
}

/// A name such as `@0:SCORES,S,W`, taken apart.
struct Request {
    name: Name,
    kind: Option<Kind>,
    access: Access,
    may_replace: bool,
}

impl Request {
    fn parse(channel: u8, text: &[u8]) -> Result<Self, Status> {
        let (path, mut options) = syntax::split_once(text, b',').unwrap_or((text, b""));
        let mut request = Self {
            name: Name::new(syntax::without_drive(path)?),
            kind: matches!(channel, LOAD_CHANNEL | SAVE_CHANNEL).then_some(Kind::Program),
            access: Access::Read,
            may_replace: path.starts_with(b"@"),
        };
        // Only an option's first letter counts.
        while let Some(&letter) = options.first() {
            options = syntax::split_once(options, b',').map_or(b"", |(_, rest)| rest);
            match letter {
                b'S' => request.kind = Some(Kind::Sequential),
                b'P' => request.kind = Some(Kind::Program),
                b'U' => request.kind = Some(Kind::User),
                b'W' => request.access = Access::Write,
                b'A' => request.access = Access::Append,
                b'M' => request.access = Access::Recover,
                b'L' => {
                    // The length is a raw byte, which may well be a comma or a colon.
                    request.access = Access::Relative(options.first().copied());
                    break;
                }
                _ => {}
            }
        }
        request.access = match (channel, request.access) {
            (LOAD_CHANNEL, _) => Access::Read,
            (SAVE_CHANNEL, Access::Read | Access::Append) => Access::Write,
            (_, access) => access,
        };
        Ok(request)
    }
}

impl Drive {
    pub(super) fn open_channel(&mut self, channel: u8, text: &[u8]) {
        match self.channel_for(channel, text) {
            Ok((opened, status)) => {
                self.take_channel(channel, opened);
                self.report(status);
            }
            Err(status) if channel == SAVE_CHANNEL => self.report_unsaved(&Name::new(text), status),
            Err(status) => self.report(status),
        }
    }

    fn channel_for(&mut self, channel: u8, text: &[u8]) -> Result<(Channel, Status), Status> {
        let line = syntax::line(text)?;
        self.medium.refresh()?;
        let opened = match line {
            [] => return Err(Code::NoName.into()),
            [b'$', filter @ ..] if channel == LOAD_CHANNEL => {
                let directory = self.filtered_directory(filter)?;
                let status = directory.damage.clone().unwrap_or(Code::Ok.into());
                return Ok((
                    Channel::Reader(Reader::new(directory.into_program())),
                    status,
                ));
            }
            [b'$', ..] if channel != SAVE_CHANNEL => {
                Channel::Reader(Reader::new(self.raw_directory()?))
            }
            [b'#', number @ ..] if channel > SAVE_CHANNEL => {
                Channel::Buffer(self.free_buffer(number)?)
            }
            [b'*', ..] if let (LOAD_CHANNEL, Some(name)) = (channel, self.last_program()) => {
                self.open_file(Request {
                    name,
                    ..Request::parse(channel, line)?
                })?
            }
            // Here a final RETURN is the record length, 13.
            [.., b',', b'L', b','] => self.open_file(Request::parse(channel, text)?)?,
            _ => self.open_file(Request::parse(channel, line)?)?,
        };
        Ok((opened, Code::Ok.into()))
    }

    /// The directory, with the files that are still being written.
    fn current_directory(&self) -> Result<Directory, Status> {
        let mut directory = self.directory()?;
        let channels = self
            .order
            .iter()
            .filter_map(|&number| self.channels[usize::from(number)].as_ref());
        for file in channels.filter_map(Channel::being_written) {
            match directory
                .entries
                .iter_mut()
                .find(|entry| entry.name == file.name)
            {
                Some(entry) => entry.is_closed = false,
                None => {
                    let entry = Entry::new(file.name.truncated(), file.kind, 0, usize::MAX);
                    directory.entries.push(Entry {
                        blocks: 0,
                        is_closed: false,
                        ..entry
                    });
                }
            }
        }
        Ok(directory)
    }

    /// `filter` is what follows the `$`, as in `0:A*,B*=P`.
    fn filtered_directory(&self, filter: &[u8]) -> Result<Directory, Status> {
        let mut directory = self.current_directory()?;
        if let [] | [b'0'..=b'9'] = filter {
            syntax::check_drive(filter)?;
            return Ok(directory);
        }
        let filter = Filter::parse(syntax::without_drive(filter)?)?;
        directory.entries.retain(|entry| {
            let fits = |pattern: &Name| pattern.matches(&entry.name.truncated());
            filter.patterns.iter().any(fits) && filter.admits(entry.kind)
        });
        Ok(directory)
    }

    /// What is not a disk is shown as the disk with the same directory.
    fn raw_directory(&self) -> Result<Vec<u8>, Status> {
        match self.medium.disk() {
            Ok(disk) => Ok(disk.raw_directory()),
            Err(_) => Ok(Disk::with_directory(&self.directory()?).raw_directory()),
        }
    }

    fn open_file(&mut self, request: Request) -> Result<Channel, Status> {
        let is_busy = |channel: &Channel| match channel {
            Channel::Records(records) => request.name == records.name,
            Channel::Writer(writer) => {
                let is_old_read =
                    writer.mode == WriteMode::Replace && request.access == Access::Read;
                request.name == writer.file.name && !is_old_read
            }
            _ => false,
        };
        if self.channels.iter().flatten().any(is_busy) {
            return Err(Code::WriteFileOpen.into());
        }
        match request.access {
            Access::Write => return self.create(request),
            Access::Relative(Some(record_len)) => self.create_records(&request.name, record_len)?,
            _ => {}
        }
        let volume = self.medium.volume()?;
        let directory = volume.directory();
        let entry = directory.find_to_read(&request.name, request.kind)?;
        if !entry.is_closed && request.access != Access::Recover {
            return Err(Code::WriteFileOpen.into());
        }
        match (entry.kind, request.access) {
            (Kind::Relative(len), Access::Relative(Some(wanted))) if wanted != len.get() => {
                Err(Code::RecordNotPresent.into())
            }
            (Kind::Relative(_), Access::Append) => Err(Code::TypeMismatch.into()),
            (Kind::Relative(len), _) => self.open_records(volume, entry, len),
            (_, Access::Relative(_)) => Err(Code::TypeMismatch.into()),
            (kind, Access::Append) => {
                self.medium.check_writable()?;
                volume.make_way(&entry.name, kind, true)?;
                let file = File {
                    name: entry.name.clone(),
                    kind,
                    data: volume.read(entry)?,
                };
                let room = volume.room(Some(entry));
                Ok(Channel::Writer(Writer {
                    mode: WriteMode::Append {
                        from: file.data.len(),
                    },
                    file,
                    room,
                }))
            }
            _ => Ok(Channel::Reader(Reader::of_file(
                &entry.name,
                volume.read(entry)?,
            ))),
        }
    }

    fn create(&self, request: Request) -> Result<Channel, Status> {
        self.medium.check_writable()?;
        let volume = self.medium.volume()?;
        let directory = volume.directory();
        let old = directory.find(&request.name, None);
        // A file that was never closed gives way unasked.
        let is_unclosed = |old: &Entry| {
            !old.is_closed
                && !old.is_locked
                && old.name == request.name
                && request.kind.is_none_or(|kind| kind == old.kind)
        };
        let may_replace = request.may_replace || old.is_some_and(is_unclosed);
        // With no type given, a replacement has that of the file that it replaces.
        let replaced = (old.map(|old| old.kind))
            .filter(|kind| may_replace && !matches!(kind, Kind::Relative(_)));
        let kind = request.kind.or(replaced).unwrap_or(Kind::Sequential);
        let old = volume.make_way(&request.name, kind, may_replace)?;
        let room = volume.room(old.as_ref());
        let (name, mode) = match old {
            Some(old) => (old.name, WriteMode::Replace),
            None => (request.name, WriteMode::Create),
        };
        if room == 0 {
            return Err(Code::DiskFull.into());
        }
        Ok(Channel::Writer(Writer {
            file: File {
                name,
                kind,
                data: Vec::new(),
            },
            mode,
            room,
        }))
    }

    /// Makes a relative file, unless something has its name.
    fn create_records(&mut self, name: &Name, record_len: u8) -> Result<(), Status> {
        if self.directory()?.find(name, None).is_none() {
            let Some(kind @ Kind::Relative(len)) = Kind::relative(record_len) else {
                return Err(Code::RecordOverflow.into());
            };
            let (name, data) = (name.clone(), Records::blank(len));
            let file = File { name, kind, data };
            self.medium.change(|volume| volume.add(&file, false, 0))?;
            self.medium.refresh()?;
            self.note_change();
        }
        Ok(())
    }

    fn open_records(
        &self,
        volume: &dyn Volume,
        entry: &Entry,
        len: NonZeroU8,
    ) -> Result<Channel, Status> {
        let room = volume.room(Some(entry)).saturating_sub(SIDE_SECTORS_LEN);
        let is_writable = self.medium.check_writable().is_ok() && !entry.is_locked;
        let room = is_writable.then_some(room);
        Ok(Channel::Records(Records::open(
            entry.name.clone(),
            len,
            volume.read(entry)?,
            room,
        )))
    }
}
