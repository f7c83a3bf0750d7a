//! The string heap, and the three descriptors for strings that no variable holds yet.

use super::Runtime;
use crate::basic::address::{
    ARRAYS_END, HEAP_BOTTOM, HEAP_CURSOR, INDEX, LAST_TEMPORARY, NEXT_TEMPORARY, TEMPORARIES_END,
};
use crate::basic::costs;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::Fac;
use crate::basic::memory::Memory;
use crate::board::Board;

/// A string's length, and the address of its characters.
#[derive(Clone, Copy, Debug)]
pub struct Descriptor {
    pub length: u8,
    pub start: u16,
}

impl Descriptor {
    pub const SIZE: u8 = 3;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn read(board: &Board, address: u16) -> Self {
        board.read_seen(address, |&[length, low, high]| Self {
            length,
            start: u16::from_le_bytes([low, high]),
        })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn write(self, board: &mut Board, address: u16) {
        let [length, start @ ..] = board.span_mut::<3>(address);
        (*length, *start) = (self.length, self.start.to_le_bytes());
    }

    /// `DSCTMP`, the accumulator's first three bytes, where a new string is described.
    pub fn under_construction(fac: Fac) -> Self {
        let [length, low, high, ..] = fac.to_bytes();
        Self {
            length,
            start: u16::from_le_bytes([low, high]),
        }
    }
}

/// The address of the descriptor of the string that an accumulator stands for.
#[inline]
pub(super) fn string(fac: Fac) -> u16 {
    (fac.mantissa() as u16).swap_bytes()
}

impl Runtime<'_> {
    #[inline]
    pub fn string(&self) -> u16 {
        string(self.fac)
    }

    /// Makes the accumulator stand for a string. Its exponent stays, and is what IF tests.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set_string(&mut self, descriptor: u16) {
        let mantissa =
            self.fac.mantissa() & !u32::from(u16::MAX) | u32::from(descriptor.swap_bytes());
        self.fac = Fac::new(self.fac.exponent(), mantissa, self.fac.sign_byte(), 0);
    }

    /// Sets `DSCTMP`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn construct(&mut self, string: Descriptor) {
        let mantissa =
            u32::from(string.start.swap_bytes()) << u16::BITS | u32::from(self.integer());
        self.fac = Fac::new(
            string.length,
            mantissa,
            self.fac.sign_byte(),
            self.fac.rounding(),
        );
    }

    /// `GETSPA`: room on the heap, after a garbage collection if need be.
    #[inline(always)]
    pub fn allocate(&mut self, length: u8) -> Result<Descriptor> {
        if self.is_pet() {
            return self.apart(|rt| rt.allocate_linked(length));
        }
        self.charge(costs::ALLOCATE);
        let start = match self.room_for(length.into()) {
            Some(start) => start,
            None => self.apart(|rt| rt.room_after_collecting(length.into()))?,
        };
        self.set_word(HEAP_BOTTOM, start);
        self.set_word(HEAP_CURSOR, start);
        Ok(Descriptor { length, start })
    }

    /// Where `size` bytes more would start on the heap.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn room_for(&self, size: u16) -> Option<u16> {
        let start = self.word(HEAP_BOTTOM).checked_sub(size)?;
        (start >= self.word(ARRAYS_END)).then_some(start)
    }

    #[cold]
    pub(super) fn room_after_collecting(&mut self, size: u16) -> Result<u16> {
        self.collect_garbage();
        self.room_for(size).ok_or(Error::OutOfMemory)
    }

    /// `MOVSTR`: appends `length` characters from `from` to the string last allocated.
    #[inline(always)]
    pub fn append(&mut self, from: u16, length: u8) {
        let cursor = self.word(HEAP_CURSOR);
        match (1..length.into()).contains(&from.wrapping_sub(cursor)) {
            true => self.apart(|rt| rt.copy_over_itself(from, length, cursor)),
            false => self.board_mut().copy(from, length.into(), cursor),
        }
        self.set_word(HEAP_CURSOR, cursor.wrapping_add(length.into()));
        self.charge(costs::COPY_STRING + u32::from(length) * costs::COPY_CHARACTER);
    }

    /// Characters are copied last first, which spoils a temporary that BASIC 4 has collected.
    #[cold]
    fn copy_over_itself(&mut self, from: u16, length: u8, to: u16) {
        for offset in (0..length.into()).rev() {
            let character = self.board().seen_byte(from.wrapping_add(offset));
            self.set_byte(to.wrapping_add(offset), character);
        }
    }

    /// `REASON`: `end` must lie below the heap.
    pub fn make_room(&mut self, end: u32) -> Result<u16> {
        let end = u16::try_from(end).map_err(|_| Error::OutOfMemory)?;
        if end >= self.word(HEAP_BOTTOM) {
            self.collect_garbage();
        }
        ensure(end < self.word(HEAP_BOTTOM), Error::OutOfMemory).map(|()| end)
    }

    pub fn grow_arrays_to(&mut self, end: u32) -> Result<u16> {
        let end = self.make_room(end)?;
        self.set_word(ARRAYS_END, end);
        Ok(end)
    }

    /// `PUTNEW`: makes `string` a temporary, and the accumulator's value.
    #[inline(always)]
    pub fn push_temporary(&mut self, string: Descriptor) -> Result {
        let place = self.byte(NEXT_TEMPORARY);
        self.construct(string);
        ensure(
            u16::from(place) != self.at(TEMPORARIES_END),
            Error::FormulaTooComplex,
        )?;
        string.write(self.board_mut(), place.into());
        self.set_byte(LAST_TEMPORARY, place);
        self.set_byte(NEXT_TEMPORARY, place.wrapping_add(Descriptor::SIZE));
        self.set_string(place.into());
        Ok(())
    }

    /// `FRETMS`: gives a descriptor's place back, if it is the last temporary.
    #[inline(always)]
    pub fn pop_temporary(&mut self, descriptor: u16) -> bool {
        let is_last = descriptor == self.word(LAST_TEMPORARY);
        if is_last {
            self.charge(costs::POP_TEMPORARY);
            self.set_byte(NEXT_TEMPORARY, descriptor as u8);
            self.set_byte(
                LAST_TEMPORARY,
                (descriptor as u8).wrapping_sub(Descriptor::SIZE),
            );
        }
        is_last
    }

    /// `FRETMP`: a string that has been used up. A temporary at the heap's bottom gives its room back.
    #[inline(always)]
    pub fn release(&mut self, descriptor: u16) -> Descriptor {
        self.charge(costs::RELEASE);
        // First, so that after POKE 22,35 this wipes out the length, and LIST shows no line numbers.
        self.set_word(INDEX, descriptor);
        let string = Descriptor::read(self.board(), descriptor);
        let was_temporary = self.pop_temporary(descriptor);
        if self.is_pet() {
            self.apart(|rt| rt.release_linked(string, was_temporary));
        } else if was_temporary && string.start == self.word(HEAP_BOTTOM) {
            self.charge(costs::RECLAIM);
            self.set_word(HEAP_BOTTOM, string.start.wrapping_add(string.length.into()));
        }
        self.set_word(INDEX, string.start);
        string
    }

    /// `FREFAC`
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn release_string(&mut self) -> Descriptor {
        self.release(self.string())
    }
}
