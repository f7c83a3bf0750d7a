//! The commands of the command channel. As in DOS, a command's first letter decides.

use super::channel::Channel;
use super::request::Request;
use super::syntax::Filter;
use super::{CHANNEL_BITS, COMMAND_CHANNEL, Drive, syntax};
use crate::media::name::{Name, PADDING};
use crate::media::status::{Code, Status};
use crate::media::volume::{File, Kind};

/// `U3` goes here, and each of the next five three bytes further.
const USER_CODE: u16 = 0x0500;

impl Drive {
    pub(crate) fn execute(&mut self, text: &[u8]) {
        if !text.is_empty() {
            self.is_used = true;
            self.take_disk_back();
            self.note_command(text);
            self.report(Code::Ok.into());
            if let Err(status) = self.dispatch(text) {
                self.report(status);
            }
        }
    }

    fn dispatch(&mut self, text: &[u8]) -> Result<(), Status> {
        let line = syntax::line(text)?;
        match line {
            // These two have raw bytes for parameters, so a final RETURN may be one.
            [b'P', ..] => self.position_record(&text[1..]),
            [b'M', ..] => self.memory_command(text),
            [b'B', ..] => self.block_command(line),
            [b'U', which, parameters @ ..] => self.user_command(*which, parameters),
            [b'&', ..] => self.run_utility(line),
            [b'I', ..] => {
                syntax::check_drive(line)?;
                self.forget_readers();
                self.medium.refresh()?;
                self.note_header();
                self.medium.volume().map(drop)
            }
            [b'V', ..] => self.validate(line).map(|()| self.note_header()),
            [letter @ (b'N' | b'S' | b'R' | b'C'), ..] => {
                let (prefix, operands) = syntax::split_once(line, b':').ok_or(Code::NoName)?;
                syntax::check_drive(prefix)?;
                match letter {
                    b'N' => self.format(operands),
                    b'S' => self.scratch(operands),
                    b'R' => self.rename(operands),
                    _ => self.copy(operands),
                }?;
                self.note_change();
                self.note_header();
                Ok(())
            }
            _ => Err(Code::UnknownCommand.into()),
        }
    }

    /// `U1` and `UA` are the same command: only the low four bits count.
    fn user_command(&mut self, which: u8, parameters: &[u8]) -> Result<(), Status> {
        match which & 0x0f {
            0 => Ok(()),
            1 => self.read_block(parameters, false),
            2 => self.write_block(parameters, false),
            entry @ 3..=8 => {
                self.request = Some(Request::Call(USER_CODE + 3 * u16::from(entry - 3)));
                Ok(())
            }
            // `UI+` and `UI-` pick the bus's timing for a C64 or a VIC-20.
            9 if matches!(parameters, [b'+' | b'-', ..]) => Ok(()),
            9..=11 => {
                self.reset();
                Ok(())
            }
            _ => Err(Code::UnknownCommand.into()),
        }
    }

    fn position_record(&mut self, parameters: &[u8]) -> Result<(), Status> {
        let [channel, low, high, offset] =
            std::array::from_fn(|i| parameters.get(i).copied().unwrap_or(0));
        match self.channels.get_mut(usize::from(channel & CHANNEL_BITS)) {
            Some(Some(Channel::Records(records))) => {
                Ok(records.position(u16::from_le_bytes([low, high]), offset)?)
            }
            Some(Some(_)) => Err(Code::TypeMismatch.into()),
            _ => Err(Code::NoChannel.into()),
        }
    }

    fn validate(&mut self, line: &[u8]) -> Result<(), Status> {
        syntax::check_drive(line)?;
        self.forget_readers();
        self.medium.check_writable()?;
        match self.medium.disk() {
            Ok(_) => self.medium.change_disk(|disk| disk.validate()),
            Err(_) => Ok(()),
        }
    }

    fn format(&mut self, operands: &[u8]) -> Result<(), Status> {
        let (title, id) = syntax::split_once(operands, b',').unwrap_or((operands, b""));
        if Name::new(title).has_wildcard() || operands.contains(&b'=') {
            return Err(Code::BadParameters.into());
        }
        let id = (!id.is_empty()).then(|| [0, 1].map(|i| id.get(i).copied().unwrap_or(PADDING)));
        if self.medium.disk().is_err() {
            return Err(Code::WriteProtected.because("only a disk can be formatted"));
        }
        self.medium.change_disk(|disk| {
            disk.format(&Name::new(title), id);
            Ok(())
        })
    }

    fn scratch(&mut self, operands: &[u8]) -> Result<(), Status> {
        let filter = Filter::parse(operands)?;
        let open: Vec<_> = self.open_names().map(|name| name.clone()).collect();
        let count = self.medium.change(|volume| {
            let directory = volume.directory();
            let mut doomed: Vec<_> = filter
                .patterns
                .iter()
                .flat_map(|pattern| directory.matching(pattern))
                .collect();
            doomed.retain(|entry| {
                !entry.is_locked && filter.admits(entry.kind) && !open.contains(&entry.name)
            });
            doomed.sort_by_key(|entry| std::cmp::Reverse(entry.place));
            doomed.dedup();
            doomed.iter().try_for_each(|entry| volume.scratch(entry))?;
            Ok(doomed.len())
        })?;
        self.report(Code::FilesScratched.at(count.try_into().unwrap_or(u8::MAX), 0));
        Ok(())
    }

    /// Initializing frees a 1541's channels, so a file that was left open can be scratched again.
    fn forget_readers(&mut self) {
        for channel in self.channels.iter_mut().flatten() {
            if let Channel::Reader(reader) = channel {
                reader.name = None;
            }
        }
    }

    /// The names of the files that are open.
    fn open_names(&mut self) -> impl Iterator<Item = &mut Name> {
        self.channels
            .iter_mut()
            .flatten()
            .filter_map(Channel::name_mut)
    }

    /// An open file goes on under its new name.
    fn rename(&mut self, operands: &[u8]) -> Result<(), Status> {
        let (new, sources) = assignment(operands)?;
        let [old] = &sources[..] else {
            return Err(Code::BadParameters.into());
        };
        let is_open = self.open_names().any(|name| name == old);
        self.medium.change(|volume| {
            let directory = volume.directory();
            let entry = match directory.find_to_read(old, None) {
                // It reaches the medium only when it is closed.
                Err(_) if is_open => {
                    return volume.make_way(&new, Kind::Sequential, false).map(drop);
                }
                found => found?,
            };
            volume.make_way(&new, entry.kind, false)?;
            if entry.kind == Kind::Untyped {
                return Err(Code::WriteProtected.because(format_args!("{} is locked", entry.name)));
            }
            volume.rename(entry, &new)
        })?;
        for name in self.open_names().filter(|name| *name == old) {
            *name = new.clone();
        }
        Ok(())
    }

    /// With several sources, joins them. The copy has the type of the first. That may be the copy
    /// itself, as with BASIC 4's CONCAT, but only if its drive is given.
    fn copy(&mut self, operands: &[u8]) -> Result<(), Status> {
        let (name, sources) = assignment(operands)?;
        let has_drive = operands.windows(3).any(|part| part == b"=0:");
        let appends = has_drive && sources.len() > 1 && sources[0] == name;
        let awaited = self.awaited_before(COMMAND_CHANNEL);
        self.medium.change(|volume| {
            let directory = volume.directory();
            let mut copy = File {
                name,
                kind: Kind::Untyped,
                data: Vec::new(),
            };
            for source in &sources {
                let entry = directory.find_to_read(source, None)?;
                if copy.kind == Kind::Untyped {
                    copy.kind = entry.kind;
                }
                copy.data.extend(volume.read(entry)?);
            }
            if copy.kind == Kind::Untyped {
                copy.kind = Kind::Program;
            }
            volume.add(&copy, appends, awaited)
        })
    }
}

/// `NEW=OLD`, or `NEW=OLD,OTHER`.
fn assignment(operands: &[u8]) -> Result<(Name, Vec<Name>), Status> {
    let (new, sources) = syntax::split_once(operands, b'=').ok_or(Code::BadParameters)?;
    if Name::new(operands).has_wildcard() || new.contains(&b',') {
        return Err(Code::BadParameters.into());
    }
    let sources = sources
        .split(|&byte| byte == b',')
        .map(syntax::on_this_drive);
    let sources: Option<_> = sources.map(|name| name.map(Name::new)).collect();
    Ok((Name::new(new), sources.ok_or(Code::FileNotFound)?))
}
