//! Simple variables: seven bytes each from `VARTAB` up, in the order of their creation.

use super::Runtime;
use crate::basic::address::{
    ARRAYS_END, ARRAYS_START, FUNCTION_POINTER, TARGET_POINTER, VARIABLE_NAME, VARIABLE_POINTER,
    VARIABLES_START,
};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::{self, Fac};
use crate::basic::memory::{Memory, page};
use crate::basic::name::{Kind, Name, Slot, Variable};
use crate::basic::{costs, rom};
use crate::board::Board;

/// A name, and five bytes for any type of value.
pub(super) const VARIABLE_SIZE: u16 = 7;
pub(super) const NAME_SIZE: u16 = 2;

/// Where a search would end, and how long it would take.
#[derive(Clone, Copy, Default)]
pub(super) struct Found {
    pub address: u16,
    /// Never 0, except where nothing is known.
    pub cycles: u32,
}

/// What is known of the variables in RAM, so that finding one takes the host no time.
#[derive(Clone)]
pub struct VariableIndex {
    simple: Box<[Found; Slot::COUNT]>,
    /// Their addresses count from `ARYTAB`, as arrays move when a simple variable is created.
    pub(super) arrays: Box<[Found; Slot::COUNT]>,
    pub(super) filled: Vec<Slot>,
    /// How many simple variables have been indexed, in all, near their end, and by their initials.
    count: u16,
    count_in_last_page: u16,
    count_by_initial: [u16; 256],
    /// `VARTAB`, `ARYTAB` and `STREND` as BASIC last left them.
    pointers: [u8; 6],
}

impl Default for VariableIndex {
    fn default() -> Self {
        let table = || Box::new([Found::default(); Slot::COUNT]);
        Self {
            simple: table(),
            arrays: table(),
            filled: Vec::new(),
            count: 0,
            count_in_last_page: 0,
            count_by_initial: [0; 256],
            pointers: [0; 6],
        }
    }
}

impl VariableIndex {
    pub fn clear(&mut self) {
        for slot in self.filled.drain(..) {
            self.simple[slot.index()] = Found::default();
            self.arrays[slot.index()] = Found::default();
        }
        self.count = 0;
        self.count_in_last_page = 0;
        self.count_by_initial = [0; 256];
    }

    /// Forgets everything if someone else has moved the tables' pointers.
    #[inline]
    pub fn check_pointers(&mut self, board: &Board) {
        if self.pointers != board.bytes(VARIABLES_START) {
            self.clear();
            self.note_pointers(board);
        }
    }

    pub(super) fn note_pointers(&mut self, board: &Board) {
        self.pointers = board.bytes(VARIABLES_START);
    }

    /// Whether the byte at `address` may be part of an indexed name.
    pub fn depends_on(&self, board: &Board, address: u16) -> bool {
        address.wrapping_sub(board.word(VARIABLES_START)) / VARIABLE_SIZE < self.count
    }

    /// What it takes to pass every indexed variable in search of `name`.
    fn passing_cycles(&self, name: Name) -> u32 {
        let alike = self.count_by_initial[usize::from(name.0[0])];
        u32::from(self.count) * costs::PASS_VARIABLE
            + u32::from(self.count_in_last_page) * costs::PASS_LAST_PAGE
            + u32::from(alike) * costs::PASS_SAME_INITIAL
    }

    fn index_new_variables(&mut self, board: &mut Board) {
        let start = board.word(VARIABLES_START);
        while self.count < board.word(ARRAYS_START).saturating_sub(start) / VARIABLE_SIZE {
            let address = start + self.count * VARIABLE_SIZE;
            let name = Name(board.bytes(address));
            (address..address + NAME_SIZE).for_each(|byte| board.watch(byte));
            if let Some(slot) = name
                .slot()
                .filter(|slot| self.simple[slot.index()].cycles == 0)
            {
                let cycles = costs::FIND_VARIABLE + self.passing_cycles(name);
                self.simple[slot.index()] = Found {
                    address: address + NAME_SIZE,
                    cycles,
                };
                self.filled.push(slot);
            }
            self.count += 1;
            self.count_in_last_page += u16::from(page(address) == page(board.word(ARRAYS_START)));
            self.count_by_initial[usize::from(name.0[0])] += 1;
        }
    }
}

#[cold]
fn missing_float(board: &Board) -> Fac {
    Fac::from_packed(&board.seen(rom::ZERO))
}

impl Runtime<'_> {
    /// The address of a variable's value, if it exists.
    #[inline(always)]
    pub fn find(&mut self, variable: &Variable) -> Option<u16> {
        let mut found = self.variables.simple[variable.slot.index()];
        if found.cycles == 0 {
            found = self.apart(|rt| rt.find_unindexed(variable))?;
        }
        self.charge(found.cycles);
        self.note_variable(variable.name, found.address);
        Some(found.address)
    }

    #[cold]
    fn find_unindexed(&mut self, variable: &Variable) -> Option<Found> {
        self.variables
            .index_new_variables(&mut self.host.system.board);
        let found = self.variables.simple[variable.slot.index()];
        if found.cycles != 0 {
            return Some(found);
        }
        self.set_bytes(VARIABLE_NAME, variable.name.0);
        if variable.slot == Slot::SPARE {
            return self.search_after(0, variable.name);
        }
        self.charge(self.variables.passing_cycles(variable.name));
        self.search_after(self.variables.count, variable.name)
    }

    /// If a POKE has left `ARYTAB` out of step with `VARTAB`, the search goes on round memory.
    fn search_after(&mut self, passed: u16, name: Name) -> Option<Found> {
        let mut place = self
            .word(VARIABLES_START)
            .wrapping_add(passed * VARIABLE_SIZE);
        // Steps of an odd size reach every address.
        while place != self.word(ARRAYS_START) {
            if self.board().seen(place) == name.0 {
                let (address, cycles) = (place.wrapping_add(NAME_SIZE), costs::FIND_VARIABLE);
                return Some(Found { address, cycles });
            }
            self.charge(costs::PASS_VARIABLE);
            // Many such searches in one statement would overflow the count.
            self.owe();
            place = place.wrapping_add(VARIABLE_SIZE);
        }
        self.charge(costs::MISS_VARIABLE);
        None
    }

    /// Sets `VARNAM` and `VARPNT`, from which programs learn a variable's address.
    #[inline(always)]
    pub(super) fn note_variable(&mut self, name: Name, address: u16) {
        self.set_bytes(VARIABLE_NAME, name.0);
        self.set_word(VARIABLE_POINTER, address);
    }

    /// `PTRGET`: the address of a variable's value, creating it if need be.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn locate(&mut self, variable: &Variable) -> Result<u16> {
        match self.find(variable) {
            Some(address) => Ok(address),
            None => self.apart(|rt| rt.create(variable.name)),
        }
    }

    #[cold]
    pub fn create(&mut self, name: Name) -> Result<u16> {
        if name == Name::CLOCK_TEXT {
            return Ok(self.at(rom::ZERO));
        }
        let is_reserved = match name {
            Name::DISK_STATUS | Name::DISK_STATUS_TEXT => self.is_pet(),
            _ => name == Name::CLOCK || name == Name::STATUS,
        };
        ensure(!is_reserved, Error::Syntax)?;
        let (start, end) = (self.word(ARRAYS_START), self.word(ARRAYS_END));
        let new_end = self.grow_arrays_to(u32::from(end) + u32::from(VARIABLE_SIZE))?;
        self.move_block(start, end, new_end);
        let [first, second] = name.0;
        self.set_bytes(start, [first, second, 0, 0, 0, 0, 0]);
        self.set_word(ARRAYS_START, start.wrapping_add(VARIABLE_SIZE));
        if self.is_pet() {
            self.follow_moved_arrays(VARIABLE_SIZE);
        }
        if page(self.word(ARRAYS_START)) != page(start) {
            self.variables.clear();
        }
        self.variables.note_pointers(&self.host.system.board);
        self.charge(costs::CREATE_VARIABLE);
        let address = start.wrapping_add(NAME_SIZE);
        self.note_variable(name, address);
        Ok(address)
    }

    /// `BLTUC`: moves the bytes from `start` to `end`, so that they end at `new_end`.
    pub fn move_block(&mut self, start: u16, end: u16, new_end: u16) {
        let length = end.saturating_sub(start);
        self.board_mut()
            .copy(start, length, new_end.wrapping_sub(length));
        self.charge(costs::MOVE_BLOCK + u32::from(length) * costs::MOVE_BYTE);
    }

    #[inline(always)]
    pub fn float_variable(&mut self, variable: &Variable) -> Fac {
        let stored = match self.find(variable) {
            Some(address) => Fac::from_packed(self.board().span(address)),
            None => missing_float(self.board()),
        };
        float::loaded(stored, &mut self.cycles)
    }

    /// Loads a variable of any type. One that does not exist is read from the ROM.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn load_variable(&mut self, variable: &Variable) {
        let address = self.find(variable).unwrap_or(self.at(rom::ZERO));
        self.load_value(variable.kind, address);
    }

    #[inline(always)]
    pub fn load_value(&mut self, kind: Kind, address: u16) {
        match kind {
            Kind::Float | Kind::Function => {
                let stored = self.board().read_seen(address, Fac::from_packed);
                self.fac = float::loaded(stored, &mut self.cycles)
            }
            Kind::Integer => self.load_integer(i16::from_be_bytes(self.board().seen(address))),
            Kind::String => self.set_string(address),
        }
    }

    /// DEF FN: the formula's address, the parameter's, and the formula's first character.
    pub fn define_function(&mut self, body: u16) {
        let ([body_low, body_high], [low, high]) =
            (body.to_le_bytes(), self.board().bytes(VARIABLE_POINTER));
        let (function, first) = (self.word(FUNCTION_POINTER), self.board().seen_byte(body));
        self.set_bytes(function, [body_low, body_high, low, high, first]);
    }

    /// `MOVMF`: rounds the accumulator, and stores it.
    #[inline(always)]
    pub fn store_float_at(&mut self, address: u16) -> Result {
        self.fac = float::store(self.fac, &mut self.cycles)?;
        self.fac.pack_into(self.board_mut().span_mut(address));
        Ok(())
    }

    #[inline(always)]
    pub fn store_float(&mut self) -> Result {
        self.store_float_at(self.word(TARGET_POINTER))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn store_integer(&mut self) -> Result {
        self.charge(costs::STORE_INTEGER);
        self.fac = self.rounded()?;
        let (value, target) = (self.convert_to_integer()?, self.word(TARGET_POINTER));
        self.set_bytes(target, value.to_be_bytes());
        Ok(())
    }
}
