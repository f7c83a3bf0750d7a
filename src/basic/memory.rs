//! Reading and writing BASIC's data in emulated memory.

use std::borrow::Cow;

use super::rom;
use crate::board::Board;
use crate::model::{Address, Family};

/// Direct access to RAM, where BASIC's pointers, variables and strings live.
pub trait Memory {
    /// `N` bytes of RAM. A span that would pass the end of memory is moved back.
    fn span<const N: usize>(&self, address: impl Address) -> &[u8; N];
    fn span_mut<const N: usize>(&mut self, address: impl Address) -> &mut [u8; N];
    /// `length` bytes as the CPU sees them: a string may lie in ROM.
    fn view(&self, address: u16, length: usize) -> Cow<'_, [u8]>;
    /// Copies what the CPU sees to RAM. The two spans may overlap.
    fn copy(&mut self, from: u16, length: u16, to: u16);

    /// What `read` makes of `N` bytes as the CPU sees them. It spares RAM's bytes a copy.
    fn read_seen<const N: usize, T>(&self, address: impl Address, read: fn(&[u8; N]) -> T) -> T;

    #[inline(always)]
    fn bytes<const N: usize>(&self, address: impl Address) -> [u8; N] {
        *self.span(address)
    }

    #[inline(always)]
    fn set_bytes<const N: usize>(&mut self, address: impl Address, bytes: [u8; N]) {
        *self.span_mut(address) = bytes;
    }

    #[inline(always)]
    fn seen<const N: usize>(&self, address: impl Address) -> [u8; N] {
        self.read_seen(address, |bytes| *bytes)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn byte(&self, address: impl Address) -> u8 {
        self.bytes::<1>(address)[0]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn set_byte(&mut self, address: impl Address, value: u8) {
        self.set_bytes(address, [value]);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn word(&self, address: impl Address) -> u16 {
        u16::from_le_bytes(self.bytes(address))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn set_word(&mut self, address: impl Address, value: u16) {
        self.set_bytes(address, value.to_le_bytes());
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn seen_byte(&self, address: impl Address) -> u8 {
        self.seen::<1>(address)[0]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn seen_word(&self, address: impl Address) -> u16 {
        u16::from_le_bytes(self.seen(address))
    }
}

const MEMORY_SIZE: usize = 0x1_0000;

/// Where the VIC-20's and the PET's ROMs and chips begin.
pub const LOWER_HALF_END: u16 = 0x8000;

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn is_always_ram(board: &Board, address: u16, length: usize) -> bool {
    let end = usize::from(address) + length;
    end <= LOWER_HALF_END.into() || end <= rom::START.c64().into() && board.family() == Family::C64
}

impl Memory for Board {
    #[inline(always)]
    fn span<const N: usize>(&self, address: impl Address) -> &[u8; N] {
        let start = usize::from(self.at(address)).min(MEMORY_SIZE - N);
        self.ram()[start..]
            .first_chunk()
            .expect("it has been moved back")
    }

    #[inline(always)]
    fn span_mut<const N: usize>(&mut self, address: impl Address) -> &mut [u8; N] {
        let start = usize::from(self.at(address)).min(MEMORY_SIZE - N);
        self.ram_mut()[start..]
            .first_chunk_mut()
            .expect("it has been moved back")
    }

    #[inline(always)]
    fn read_seen<const N: usize, T>(&self, address: impl Address, read: fn(&[u8; N]) -> T) -> T {
        let address = self.at(address);
        if is_always_ram(self, address, N) {
            return read(self.span(address));
        }
        read(&peek_each(self, address))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn view(&self, address: u16, length: usize) -> Cow<'_, [u8]> {
        if is_always_ram(self, address, length) {
            return Cow::Borrowed(&self.ram()[usize::from(address)..][..length]);
        }
        Cow::Owned(peek_all(self, address, length))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn copy(&mut self, from: u16, length: u16, to: u16) {
        let (start, length) = (usize::from(from), usize::from(length));
        if is_always_ram(self, from.max(to), length) {
            self.ram_mut()
                .copy_within(start..start + length, usize::from(to));
        } else {
            for (offset, byte) in (0..).zip(peek_all(self, from, length)) {
                self.set_byte(to.wrapping_add(offset), byte);
            }
        }
    }
}

#[cold]
fn peek_each<const N: usize>(board: &Board, address: u16) -> [u8; N] {
    std::array::from_fn(|offset| board.peek(address.wrapping_add(offset as u16)))
}

#[cold]
fn peek_all(board: &Board, address: u16, length: usize) -> Vec<u8> {
    (0..length)
        .map(|offset| board.peek(address.wrapping_add(offset as u16)))
        .collect()
}

/// The page in which `address` lies.
#[inline]
pub const fn page(address: u16) -> u8 {
    (address >> 8) as u8
}
