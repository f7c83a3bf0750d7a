//! The drive's RAM, what DOS leaves in it for programs to find, and the commands that need its processor.

use super::channel::{Channel, Reader};
use super::{CHANNEL_BITS, COMMAND_CHANNEL, Drive};
use crate::media::disk::Disk;
use crate::media::gcr::{self, Header};
use crate::media::geometry::{BLOCK_LEN, Block, Sector};
use crate::media::name::Name;
use crate::media::status::{Code, Status};
use crate::petscii::control::RETURN;
use crate::snapshot::chunks::drive as chunk;
use crate::snapshot::mirror;

/// Where a 1541 has them. Comments give the classic labels.
pub mod variable {
    /// JOBS: a byte with its top bit set asks the disk controller for something.
    pub const JOBS: u16 = 0x00;
    pub const JOB_COUNT: u8 = 6;
    /// HDRS: each job's track and sector.
    pub const JOB_BLOCKS: u16 = 0x06;
    /// DSKID
    pub const DISK_ID: u16 = 0x12;
    /// HEADER: the ID, track, sector and checksum of the last one that was read.
    pub const HEADER_ID: u16 = 0x16;
    pub const HEADER_CHECKSUM: u16 = 0x1a;
    /// DRVTRK
    pub const TRACK_UNDER_HEAD: u16 = 0x22;
    /// HBID and DBID
    pub const HEADER_MARK: u16 = 0x39;
    pub const DATA_MARK: u16 = 0x47;
    /// LSNADR, and then TLKADR
    pub const LISTEN_ADDRESS: u16 = 0x77;
    /// PRGTRK and PRGSEC: where the last program began.
    pub const PROGRAM_TRACK: u16 = 0x7e;
    pub const PROGRAM_SECTOR: u16 = 0x026f;
    /// TRACK and SECTOR
    pub const CURRENT_BLOCK: u16 = 0x80;
    /// BUFTAB: a pointer into each buffer.
    pub const BUFFER_POINTERS: u16 = 0x99;
    /// The low byte of the one into CMDBUF.
    pub const COMMAND_POINTER: u16 = 0xa3;
    pub const COMMAND_BUFFER: u16 = 0x0200;
    pub const COMMAND_BUFFER_LEN: usize = 42;
    /// CMDSIZ
    pub const COMMAND_LEN: u16 = 0x0274;
    /// ERRBUF
    pub const MESSAGE: u16 = 0x02d5;
    pub const MESSAGE_LEN: usize = 36;
    /// NDBL and NDBH
    pub const BLOCKS_FREE_LOW: u16 = 0x02fa;
    pub const BLOCKS_FREE_HIGH: u16 = 0x02fc;
    pub const FIRST_BUFFER: u16 = 0x0300;
}
use variable::*;

pub const RAM_LEN: usize = 0x800;
/// The buffers that a channel can have. The one after them holds the BAM.
pub const BUFFERS: u8 = 4;
const LISTEN: u8 = 0x20;
const TALK: u8 = 0x40;
const DEVICE_MASK: u8 = 0x1f;
/// `U3` goes here, and each of the next five three bytes further.
pub(super) const USER_CODE: u16 = 0x0500;
/// SECINC and REVCNT: the interleave, and how often a read is tried.
const SETTINGS: (u16, [u8; 2]) = (0x69, [10, 5]);

/// What DOS needs the processor for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// These two reach beyond the RAM.
    Read {
        address: u16,
        count: u16,
    },
    Write {
        address: u16,
        bytes: Vec<u8>,
    },
    Call(u16),
    /// The queue has been written to.
    Jobs,
}

/// What another DOS must be told, to have a channel as this one has it.
pub struct Reopening {
    pub channel: u8,
    pub name: Vec<u8>,
    /// How many bytes have been read.
    pub position: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Memory([u8; RAM_LEN]);

impl Default for Memory {
    fn default() -> Self {
        Self([0; RAM_LEN])
    }
}

impl Memory {
    pub fn address_of(buffer: u8) -> u16 {
        FIRST_BUFFER + u16::from(buffer.min(BUFFERS)) * BLOCK_LEN as u16
    }

    pub fn buffer_mut(&mut self, number: u8) -> &mut Sector {
        &mut self.0.as_chunks_mut().0[usize::from(Self::address_of(number)) / BLOCK_LEN]
    }

    fn put(&mut self, address: u16, bytes: &[u8]) {
        self.0[address.into()..][..bytes.len()].copy_from_slice(bytes);
    }
}

/// The drive as its processor uses it.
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

    /// The number that it answers to, which a program can change.
    pub(crate) fn number(&self) -> u8 {
        match self.ram()[usize::from(LISTEN_ADDRESS)] {
            address if address & !DEVICE_MASK == LISTEN => address & DEVICE_MASK,
            _ => self.jumpers,
        }
    }

    /// Leaves the RAM below the buffers as a reset does.
    pub(crate) fn clear_variables(&mut self) {
        self.memory.0[..FIRST_BUFFER.into()].fill(0);
        self.set_constants();
    }

    pub(crate) fn set_constants(&mut self) {
        self.memory.put(HEADER_MARK, &[gcr::HEADER_MARK]);
        self.memory.put(DATA_MARK, &[gcr::DATA_MARK]);
        self.memory.put(SETTINGS.0, &SETTINGS.1);
        self.memory.put(
            LISTEN_ADDRESS,
            &[LISTEN | self.jumpers, TALK | self.jumpers],
        );
        let buffers = (0..=BUFFERS)
            .map(Memory::address_of)
            .chain([COMMAND_BUFFER]);
        self.memory.put(
            BUFFER_POINTERS,
            &Vec::from_iter(buffers.flat_map(u16::to_le_bytes)),
        );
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

    /// Whether this command is about code or jobs.
    pub(crate) fn needs_processor(&self, command: &[u8]) -> bool {
        match command {
            [b'M', b'-', b'W' | b'E', ..] | [b'&', ..] => true,
            [b'B', rest @ ..] => rest.windows(2).any(|pair| pair == b"-E"),
            [b'U', which, ..] => matches!(which & 0x0f, 3..=8),
            _ => false,
        }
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

impl Drive {
    pub(super) fn note_command(&mut self, text: &[u8]) {
        let text = &text[..text.len().min(COMMAND_BUFFER_LEN)];
        let len = text.strip_suffix(&[RETURN]).unwrap_or(text).len();
        self.memory.put(COMMAND_BUFFER, text);
        self.memory.put(COMMAND_LEN, &[len as u8]);
    }

    pub(super) fn note_message(&mut self) {
        let message = self.reply.data();
        self.memory
            .put(MESSAGE, &message[..message.len().min(MESSAGE_LEN)]);
    }

    /// Leaves what a 1541 does that has read the BAM.
    pub(super) fn note_header(&mut self) {
        if let Ok(directory) = self.directory() {
            let [low, high] = directory.blocks_free.to_le_bytes();
            self.memory.put(BLOCKS_FREE_LOW, &[low]);
            self.memory.put(BLOCKS_FREE_HIGH, &[high]);
            self.memory.put(DISK_ID, &directory.id[..2]);
        }
        if let Ok(disk) = self.medium.disk() {
            self.memory.put(DISK_ID, &disk.header_id());
            self.note_block(disk.layout().header(), Some(BUFFERS));
        }
    }

    /// A 1541 reads the BAM by itself only once for each disk, and code may lie in its buffer afterwards.
    fn note_new_disk(&mut self) {
        let is_known = |disk: &Disk| self.ram()[DISK_ID.into()..].starts_with(&disk.header_id());
        if !self.medium.disk().is_ok_and(is_known) {
            self.note_header();
        }
    }

    /// Leaves what a 1541 does that has been at `block`, and perhaps has read it into a `buffer`.
    pub(super) fn note_block(&mut self, block: Block, buffer: Option<u8>) {
        let Ok(disk) = self.medium.disk() else { return };
        let (id, place) = (disk.header_id(), [block.track, block.sector]);
        if let Some(buffer) = buffer
            && let Ok(contents) = disk.read_block(block)
        {
            *self.memory.buffer_mut(buffer) = *contents;
            self.memory.put(JOB_BLOCKS + 2 * u16::from(buffer), &place);
        }
        self.memory.put(DISK_ID, &id);
        self.memory.put(HEADER_ID, &[id, place].concat());
        self.memory
            .put(HEADER_CHECKSUM, &[Header::new(block, id).checksum]);
        self.memory.put(TRACK_UNDER_HEAD, &[block.track]);
        self.memory.put(CURRENT_BLOCK, &place);
        self.has_sought = true;
    }

    /// Loaders open a file only to learn where it begins.
    pub(super) fn note_opening(&mut self, name: &Name, is_load: bool) {
        let Some(&start) = self.blocks_of(name).first() else {
            return;
        };
        self.note_new_disk();
        self.note_block(start, None);
        if is_load {
            self.memory.put(PROGRAM_TRACK, &[start.track]);
            self.memory.put(PROGRAM_SECTOR, &[start.sector]);
        }
    }

    /// What `*` loads, if any program has been loaded from this disk.
    pub(super) fn last_program(&self) -> Option<Name> {
        let start = Block {
            track: self.ram()[usize::from(PROGRAM_TRACK)],
            sector: self.ram()[usize::from(PROGRAM_SECTOR)],
        };
        self.medium.disk().ok()?.program_at(start)
    }

    pub(super) fn forget_last_program(&mut self) {
        self.memory.put(PROGRAM_TRACK, &[0]);
    }

    /// They may also count on the head's staying where it ends.
    pub(super) fn note_end_of(&mut self, name: &Name) {
        if let Some(&last) = self.blocks_of(name).last() {
            self.note_block(last, None);
        }
    }

    fn blocks_of(&self, name: &Name) -> Vec<Block> {
        (self.medium.disk()).map_or(Vec::new(), |disk| disk.blocks_of(name))
    }

    pub(super) fn memory_command(&mut self, text: &[u8]) -> Result<(), Status> {
        let [b'M', b'-', letter, low, high, parameters @ ..] = text else {
            return Err(Code::UnknownCommand.into());
        };
        let address = u16::from_le_bytes([*low, *high]);
        match (letter, parameters) {
            (b'R', _) => {
                if self.ram()[DISK_ID.into()..].starts_with(&[0, 0]) {
                    self.note_header();
                }
                let count = match parameters {
                    [] | [RETURN] => 1,
                    [0, ..] => BLOCK_LEN as u16,
                    [count, ..] => (*count).into(),
                };
                // Only the pointer's low byte counts up.
                let count = count.min(BLOCK_LEN as u16 - u16::from(*low));
                match self
                    .ram()
                    .get(address.into()..usize::from(address) + usize::from(count))
                {
                    Some(bytes) => self.answer(bytes.into()),
                    None => self.request = Some(Request::Read { address, count }),
                }
            }
            (b'W', [count, bytes @ ..]) => {
                let bytes = &bytes[..bytes.len().min((*count).into())];
                if usize::from(address) + bytes.len() > RAM_LEN {
                    let bytes = bytes.into();
                    self.request = Some(Request::Write { address, bytes });
                } else {
                    self.memory.put(address, bytes);
                    self.request = (address < JOBS + u16::from(JOB_COUNT)).then_some(Request::Jobs);
                }
            }
            (b'E', _) => self.request = Some(Request::Call(address)),
            _ => return Err(Code::UnknownCommand.into()),
        }
        Ok(())
    }

    /// `&NAME` runs a file of records, each an address, a count, so many bytes and a checksum.
    pub(super) fn run_utility(&mut self, line: &[u8]) -> Result<(), Status> {
        self.medium.refresh()?;
        let directory = self.directory()?;
        let name = Name::new(super::syntax::without_drive(line)?);
        let file = self.contents(directory.find_to_read(&name, None)?)?;
        let mut rest = &file[..];
        while let [low, high, count, after @ ..] = rest {
            let len = usize::from(count.wrapping_sub(1)) + 1;
            let (bytes, after) = after.split_at_checked(len).ok_or(Code::RecordOverflow)?;
            let start = usize::from(u16::from_le_bytes([*low, *high]));
            let place = self.memory.0.get_mut(start..start + len);
            place.ok_or(Code::RecordOverflow)?.copy_from_slice(bytes);
            rest = after.get(1..).unwrap_or_default();
        }
        self.request = file
            .first_chunk()
            .map(|&start| Request::Call(u16::from_le_bytes(start)));
        Ok(())
    }
}

mirror! { Memory(_) as chunk::Ram }
