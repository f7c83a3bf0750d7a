//! The drive's RAM.

use super::variable::FIRST_BUFFER;
use crate::media::geometry::{BLOCK_LEN, Sector};
use crate::snapshot::chunks::drive as chunk;
use crate::snapshot::mirror;

pub const RAM_LEN: usize = 0x800;
/// The buffers that a channel can have. The one after them holds the BAM.
pub const BUFFERS: u8 = 4;

#[derive(Clone, Debug)]
pub(super) struct Memory(pub [u8; RAM_LEN]);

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

    pub fn put(&mut self, address: u16, bytes: &[u8]) {
        self.0[address.into()..][..bytes.len()].copy_from_slice(bytes);
    }
}

mirror! { Memory(_) as chunk::Ram }
