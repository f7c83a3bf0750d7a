//! Closing a channel: what was written to it reaches the medium, which another run may have changed
//! meanwhile. Neither run's data is lost.

use super::Drive;
use super::channel::{Channel, WriteMode, Writer};
use super::records::Records;
use crate::media::name::{NAME_LEN, Name};
use crate::media::status::{Code, Status};
use crate::media::volume::{File, Place, Volume};
use crate::petscii::control::RETURN;

/// DOS cannot close an empty file, and gives it a RETURN.
const EMPTY: &[u8] = &[RETURN];

impl Drive {
    /// How many new files were opened before `channel`, and are not in the directory yet.
    pub(super) fn awaited_before(&self, channel: u8) -> usize {
        let is_new = |number: &&u8| match &self.channels[usize::from(**number)] {
            Some(Channel::Writer(writer)) => {
                matches!(writer.mode, WriteMode::Create | WriteMode::Resume)
            }
            _ => false,
        };
        let earlier = self.order.iter().take_while(|&&number| number != channel);
        earlier.filter(is_new).count()
    }

    /// Frees a channel, and stores what was written to it. Gives the name of a file so stored.
    pub(super) fn finish(&mut self, channel: u8) -> Option<Name> {
        let awaited = self.awaited_before(channel);
        let (wanted, stored) = match self.channels[usize::from(channel)].take()? {
            Channel::Writer(writer) => (
                writer.file.name.clone(),
                self.medium
                    .change(|volume| store_written(volume, writer, awaited)),
            ),
            Channel::Records(records) if records.is_changed() => (
                records.name.clone(),
                self.medium.change(|volume| store_records(volume, &records)),
            ),
            Channel::Reader(reader) if reader.is_at_end() => {
                self.note_end_of(&reader.name?);
                return None;
            }
            _ => return None,
        };
        self.note_header();
        let File { name, data, .. } = stored
            .map_err(|status| self.report_unsaved(&wanted, status))
            .ok()?;
        if name != wanted {
            self.report(Code::FileExists.because(format_args!(
                "{wanted} has changed since it was opened, so what was written is stored as {name}"
            )));
        }
        self.note_change();
        self.stored = self.path().map(|_| data);
        Some(name)
    }

    /// Finishes a channel that the program has not closed. Where that would put half a new file in
    /// the place of a whole old one, the old one stays and the new one gets another name.
    pub(super) fn rescue(&mut self, channel: u8) {
        if let Some(Channel::Writer(writer)) = &mut self.channels[usize::from(channel)]
            && writer.mode == WriteMode::Replace
            && let Ok(volume) = self.medium.volume()
        {
            writer.file.name = free_name(volume, &writer.file.name);
            writer.mode = WriteMode::Create;
        }
        if let Some(name) = self.finish(channel) {
            self.notice(format_args!(
                "a file was left open; what it holds is stored as {name}"
            ));
        }
    }
}

fn store_written(volume: &mut dyn Volume, writer: Writer, awaited: usize) -> Result<File, Status> {
    let Writer { mut file, mode, .. } = writer;
    if file.data.is_empty() {
        file.data = EMPTY.to_vec();
    }
    let may_replace = match (mode, present(volume, &file)) {
        (WriteMode::Replace, _) => true,
        (WriteMode::Append { from }, Some(old)) => {
            file.data.splice(..from, old);
            true
        }
        (WriteMode::Resume, Some(old)) => file.data.starts_with(&old) || old == EMPTY,
        _ => false,
    };
    store(volume, file, may_replace, awaited)
}

fn store_records(volume: &mut dyn Volume, records: &Records) -> Result<File, Status> {
    let mut file = records.to_file();
    let Some(mut merged) = present(volume, &file) else {
        return store(volume, file, false, 0);
    };
    records.merge_into(&mut merged);
    file.data = merged;
    store(volume, file, true, 0)
}

/// What the volume now holds in the place of `file`, if that is of its type and can be read.
fn present(volume: &dyn Volume, file: &File) -> Option<Vec<u8>> {
    let directory = volume.directory();
    let entry = directory.find(&file.name, Some(file.kind))?;
    volume.read(entry).ok().filter(|_| entry.kind == file.kind)
}

/// Stores `file`, under another name if its own is taken and may not be had.
fn store(
    volume: &mut dyn Volume,
    mut file: File,
    may_replace: bool,
    awaited: usize,
) -> Result<File, Status> {
    let is_taken = volume.directory().find(&file.name, None).is_some();
    let old = match volume.make_way(&file.name, file.kind, may_replace) {
        Err(_) if is_taken => {
            file.name = free_name(volume, &file.name);
            volume.make_way(&file.name, file.kind, false)
        }
        other => other,
    }?;
    volume
        .store(&file, Place::of(old.as_ref(), awaited))
        .map(|()| file)
}

/// A name such as `NIM.1`.
fn free_name(volume: &dyn Volume, name: &Name) -> Name {
    let (directory, name) = (volume.directory(), name.as_bytes());
    let numbered = |number: usize| {
        let suffix = format!(".{number}");
        let stem = &name[..name.len().min(NAME_LEN - suffix.len())];
        Name::new(&[stem, suffix.as_bytes()].concat())
    };
    let mut names = (1..=directory.entries.len() + 1).map(numbered);
    let free = names.find(|name| directory.matching(name).is_empty());
    free.unwrap_or_else(|| Name::new(name))
}
