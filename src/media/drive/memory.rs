//! The drive's own memory, as far as programs read and write it. No code runs in it.

use super::Drive;
use super::channel::Reader;
use crate::media::d64::{BLOCK_LEN, Block, Sector};
use crate::media::status::{Code, Status};
use crate::petscii::control::RETURN;
use crate::snapshot::chunks::drive as chunk;
use crate::snapshot::mirror;

const RAM_LEN: usize = 0x800;
/// A byte with its top bit set here asks the disk controller for a job.
const JOB_QUEUE_END: usize = 0x0006;
/// `DSKID`
const DISK_ID: usize = 0x0012;
/// `NDBL` and `NDBH`
const BLOCKS_FREE_LOW: usize = 0x02fa;
const BLOCKS_FREE_HIGH: usize = 0x02fc;
const FIRST_BUFFER: usize = 0x0300;
/// The buffers that a channel can have. The one after them holds the BAM.
pub(super) const BUFFERS: u8 = 4;
/// Programs tell the model of a drive by the end of its start-up message in ROM, whose last
/// character has its top bit set.
const MODEL_NAME: usize = 0xe5c4;
const MODEL: &[u8] = b"154\xb1";

#[derive(Clone, Debug)]
pub(super) struct Memory([u8; RAM_LEN]);

impl Default for Memory {
    fn default() -> Self {
        Self([0; RAM_LEN])
    }
}

impl Memory {
    fn page_of(buffer: u8) -> usize {
        FIRST_BUFFER / BLOCK_LEN + usize::from(buffer.min(BUFFERS))
    }

    pub fn buffer(&self, number: u8) -> &Sector {
        &self.0.as_chunks().0[Self::page_of(number)]
    }

    pub fn buffer_mut(&mut self, number: u8) -> &mut Sector {
        &mut self.0.as_chunks_mut().0[Self::page_of(number)]
    }

    fn read(&self, address: usize) -> u8 {
        let model = || MODEL.get(address.checked_sub(MODEL_NAME)?);
        self.0.get(address).or_else(model).copied().unwrap_or(0)
    }
}

impl Drive {
    pub(super) fn memory_command(&mut self, text: &[u8]) -> Result<(), Status> {
        let [b'M', b'-', letter, low, high, parameters @ ..] = text else {
            return Err(Code::UnknownCommand.into());
        };
        let address = usize::from(u16::from_le_bytes([*low, *high]));
        match (letter, parameters) {
            (b'R', _) => {
                let count = match parameters {
                    [] | [RETURN] => 1,
                    [0, ..] => BLOCK_LEN,
                    [count, ..] => usize::from(*count),
                };
                self.mirror_disk();
                self.reply = Reader::new(
                    (address..address + count)
                        .map(|at| self.memory.read(at))
                        .collect(),
                );
                Ok(())
            }
            (b'W', [count, bytes @ ..]) => {
                let mut is_code = false;
                for (at, &byte) in (address..RAM_LEN).zip(bytes).take(usize::from(*count)) {
                    self.memory.0[at] = byte;
                    is_code |= at >= FIRST_BUFFER || (at < JOB_QUEUE_END && byte >= 0x80);
                }
                if is_code { self.refuse_code() } else { Ok(()) }
            }
            (b'E', _) => self.refuse_code(),
            _ => Err(Code::UnknownCommand.into()),
        }
    }

    /// Puts what DOS knows of the disk where programs look for it.
    fn mirror_disk(&mut self) {
        if let Ok(directory) = self.medium.refresh().and_then(|()| self.directory()) {
            let ram = &mut self.memory.0;
            ram[DISK_ID..][..2].copy_from_slice(&directory.id[..2]);
            [ram[BLOCKS_FREE_LOW], ram[BLOCKS_FREE_HIGH]] = directory.blocks_free.to_le_bytes();
        }
        if let Ok(bam) = self
            .medium
            .disk()
            .and_then(|disk| disk.read_block(Block::BAM))
        {
            *self.memory.buffer_mut(BUFFERS) = *bam;
        }
    }

    /// DOS has no error for this, so the user is told and the program is not.
    pub(super) fn refuse_code(&mut self) -> Result<(), Status> {
        self.notice(
            "the program sends code to run in the drive, as fast loaders do; \
             breadbin does not run such code yet, so the program may hang",
        );
        Ok(())
    }
}

mirror! { Memory(_) as chunk::Ram }
