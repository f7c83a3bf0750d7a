//! Arrays, from `ARYTAB` to `STREND`.
//!
//! Each has a name, its whole size, the number of dimensions, their sizes from the last to the
//! first, and then its elements, with the first subscript changing fastest.

use super::Runtime;
use super::numbers::integer;
use super::variables::{Found, NAME_SIZE};
use crate::basic::address::{ARRAYS_END, ARRAYS_START, DIM_FLAG, SUBSCRIPT_COUNT, VARIABLE_NAME};
use crate::basic::costs;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::Fac;
use crate::basic::memory::Memory;
use crate::basic::name::{MARK, Name, Variable};
use crate::board::Board;

pub const DIMENSIONS_OFFSET: u16 = 4;
const SIZES_OFFSET: u16 = 5;
/// An array that was never dimensioned has subscripts up to 10.
const DEFAULT_SIZE: u16 = 11;

/// An array as it lies in memory.
#[derive(Clone, Copy)]
pub(super) struct Array {
    pub name: Name,
    /// The address of the first element.
    pub elements: u16,
    pub end: u16,
}

pub fn header_size(dimensions: u8) -> u16 {
    SIZES_OFFSET + 2 * u16::from(dimensions)
}

/// The arrays in order, as far as their sizes make sense.
pub(super) fn arrays(board: &Board) -> impl Iterator<Item = Array> {
    let mut start = board.word(ARRAYS_START);
    std::iter::from_fn(move || {
        let size = board.word(start.wrapping_add(NAME_SIZE));
        let end = start
            .checked_add(size)
            .filter(|_| start < board.word(ARRAYS_END) && size > 0)?;
        let elements = start.saturating_add(header_size(
            board.byte(start.wrapping_add(DIMENSIONS_OFFSET)),
        ));
        let array = Array {
            name: Name(board.bytes(start)),
            elements,
            end,
        };
        start = end;
        Some(array)
    })
}

/// Where a name is looked for. If the sizes miss `STREND`, the search goes on round memory.
fn searched_places(board: &Board) -> impl Iterator<Item = u16> {
    let next = |&start: &u16| {
        let size = board.seen_word(start.wrapping_add(NAME_SIZE));
        (size > 0).then(|| start.wrapping_add(size))
    };
    std::iter::successors(Some(board.word(ARRAYS_START)), next)
        .take_while(|&start| start != board.word(ARRAYS_END))
        .take(u16::MAX.into())
}

/// A table is quicker than counting, for which the oldest x86-64 has no instruction.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn count_ones(word: u16) -> u32 {
    static ONES: [u8; 256] = {
        let (mut table, mut byte) = ([0; 256], 0_usize);
        while byte < table.len() {
            table[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        table
    };
    let [low, high] = word.to_le_bytes();
    u32::from(ONES[usize::from(low)]) + u32::from(ONES[usize::from(high)])
}

impl Runtime<'_> {
    /// The address of an element. The last subscript is in the accumulator, after the `earlier` ones.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn element(&mut self, array: &Variable, earlier: &[Fac]) -> Result<u16> {
        let dimensions = earlier.len() as u8 + 1;
        let start = match self.find_array(array) {
            Some(start) => start,
            None => self.apart(|rt| rt.create_default_array(array.name, dimensions))?,
        };
        self.element_in(start, array, earlier)
    }

    /// The same in the array at `start`.
    #[inline(always)]
    pub fn element_in(&mut self, start: u16, array: &Variable, earlier: &[Fac]) -> Result<u16> {
        let dimensions = earlier.len() as u8 + 1;
        let &[stored_dimensions, high, low] =
            self.board().span(start.wrapping_add(DIMENSIONS_OFFSET));
        let mut offset = self.integer();
        ensure(
            stored_dimensions == dimensions && offset < u16::from_be_bytes([high, low]),
            Error::BadSubscript,
        )?;
        for (dimension, &subscript) in (1..).zip(earlier.iter().rev()) {
            let size = u16::from_be_bytes(
                self.board()
                    .bytes(start.wrapping_add(header_size(dimension))),
            );
            ensure(integer(subscript) < size, Error::BadSubscript)?;
            self.charge(costs::ELEMENT_DIMENSION);
            if offset != 0 {
                offset = self.multiply(offset, size)?;
            }
            offset = offset.wrapping_add(integer(subscript));
        }
        let offset = self.multiply(offset, array.kind.size())?;
        let address = start
            .wrapping_add(header_size(dimensions))
            .wrapping_add(offset);
        // With `DIMFLG`, which follows it.
        self.set_word(SUBSCRIPT_COUNT, 0);
        self.note_variable(array.name, address);
        Ok(address)
    }

    /// DIM, with subscripts as for [`element`](Self::element).
    pub fn dimension(&mut self, array: &Variable, earlier: &[Fac]) -> Result {
        ensure(self.find_array(array).is_none(), Error::RedimensionedArray)?;
        let highest = std::iter::once(&self.fac).chain(earlier.iter().rev());
        let sizes: Vec<u16> = highest
            .map(|&subscript| integer(subscript).wrapping_add(1))
            .collect();
        self.set_byte(DIM_FLAG, array.name.0[0] & !MARK);
        self.create_array(array.name, &sizes).map(drop)
    }

    /// `UMULT`
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn multiply(&mut self, multiplier: u16, multiplicand: u16) -> Result<u16> {
        self.charge(costs::MULTIPLY_OFFSET + count_ones(multiplier) * costs::MULTIPLY_OFFSET_BIT);
        multiplier
            .checked_mul(multiplicand)
            .ok_or(Error::OutOfMemory)
    }

    #[inline(always)]
    fn find_array(&mut self, array: &Variable) -> Option<u16> {
        let found = self.variables.arrays[array.slot.index()];
        let start = self.word(ARRAYS_START).wrapping_add(found.address);
        if found.cycles == 0 || self.board().bytes(start) != array.name.0 {
            return self.apart(|rt| rt.find_unindexed_array(array));
        }
        self.charge(found.cycles);
        Some(start)
    }

    #[cold]
    fn find_unindexed_array(&mut self, wanted: &Variable) -> Option<u16> {
        self.set_bytes(VARIABLE_NAME, wanted.name.0);
        let mut cycles = costs::FIND_ARRAY;
        let found = searched_places(self.board()).find(|&start| {
            let name = Name(self.board().seen(start));
            if name != wanted.name {
                let alike = name.0[0] == wanted.name.0[0];
                cycles += costs::PASS_ARRAY + u32::from(alike) * costs::PASS_SAME_INITIAL;
            }
            name == wanted.name
        });
        self.charge(cycles);
        if cycles > u16::MAX.into() {
            // Many such searches in one statement would overflow the count.
            self.owe();
        }
        let start = found?;
        let address = start.wrapping_sub(self.word(ARRAYS_START));
        if std::mem::replace(
            &mut self.variables.arrays[wanted.slot.index()],
            Found { address, cycles },
        )
        .cycles
            == 0
        {
            self.variables.filled.push(wanted.slot);
        }
        Some(start)
    }

    #[cold]
    fn create_default_array(&mut self, name: Name, dimensions: u8) -> Result<u16> {
        self.create_array(name, &vec![DEFAULT_SIZE; dimensions.into()])
    }

    /// `sizes` begins with the last dimension.
    #[cold]
    fn create_array(&mut self, name: Name, sizes: &[u16]) -> Result<u16> {
        let (start, dimensions) = (self.word(ARRAYS_END), sizes.len() as u8);
        let header = header_size(dimensions);
        self.make_room(u32::from(start) + u32::from(header))?;
        self.set_bytes(start, name.0);
        self.set_byte(start + DIMENSIONS_OFFSET, dimensions);
        let mut length = name.kind().size();
        for (dimension, &size) in (0..).zip(sizes) {
            self.set_bytes(start + header_size(dimension), size.to_be_bytes());
            self.charge(costs::CREATE_DIMENSION);
            length = self.multiply(length, size)?;
        }
        let end = self.grow_arrays_to(u32::from(start) + u32::from(header) + u32::from(length))?;
        let board = self.board_mut();
        board.ram_mut()[usize::from(start + header)..usize::from(end)].fill(0);
        board.set_word(start + NAME_SIZE, end - start);
        self.variables.note_pointers(&self.host.system.board);
        self.charge(costs::CREATE_ARRAY + u32::from(length) * costs::CLEAR_BYTE);
        Ok(start)
    }
}
