//! The built-in functions of one argument.

use super::arrays::arrays;
use super::variables::NAME_SIZE;
use super::{Descriptor, Runtime};
use crate::basic::address::{
    ARRAYS_END, DIM_FLAG, FAC_ROUNDING, HEAP_BOTTOM, INTEGER_FLAG, LINE_NUMBER, RANDOM_SEED,
    SEARCH_CHARACTER, STRING_BUFFER, VALUE_TYPE, VARIABLE_NAME, VARIABLE_POINTER,
};
use crate::basic::error::Result;
use crate::basic::float::{self, Fac, FloatError};
use crate::basic::memory::Memory;
use crate::basic::name::{MARK, Name, Type};
use crate::basic::tokens::token;
use crate::basic::{costs, pet_costs};
use crate::kernal::{self, address::CURSOR_COLUMN};
use crate::model::Family;

/// The registers from which RND(0) is made.
pub fn random_sources(family: Family) -> [u16; 4] {
    match family {
        // CIA 1's timer A, and the tenths and seconds of its clock.
        Family::C64 => [0xdc04, 0xdc05, 0xdc08, 0xdc09],
        // A VIA's two timers.
        Family::Vic20 => [0x9114, 0x9115, 0x9118, 0x9119],
        Family::Pet => [0xe844, 0xe848, 0xe845, 0xe849],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Sgn,
    Int,
    Abs,
    Fre,
    Pos,
    Sqr,
    Rnd,
    Log,
    Exp,
    Cos,
    Sin,
    Tan,
    Atn,
    Len,
    Str,
    Val,
    Asc,
    Chr,
}

impl Function {
    pub fn from_token(keyword: u8) -> Option<Self> {
        Some(match keyword {
            token::SGN => Self::Sgn,
            token::INT => Self::Int,
            token::ABS => Self::Abs,
            token::FRE => Self::Fre,
            token::POS => Self::Pos,
            token::SQR => Self::Sqr,
            token::RND => Self::Rnd,
            token::LOG => Self::Log,
            token::EXP => Self::Exp,
            token::COS => Self::Cos,
            token::SIN => Self::Sin,
            token::TAN => Self::Tan,
            token::ATN => Self::Atn,
            token::LEN => Self::Len,
            token::STR => Self::Str,
            token::VAL => Self::Val,
            token::ASC => Self::Asc,
            token::CHR => Self::Chr,
            _ => return None,
        })
    }
}

impl Runtime<'_> {
    /// Applies `function` to the accumulator, whose type is right. CHR$ takes a converted byte.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn apply(&mut self, function: Function) -> Result {
        match function {
            Function::Sgn => self.fac = float::sgn(self.fac, &mut self.cycles),
            Function::Int => self.int(),
            Function::Abs => self.fac = float::abs(self.fac, &mut self.cycles),
            Function::Sqr => self.map(float::sqr)?,
            Function::Log => self.map(float::log)?,
            Function::Exp => self.map(float::exp)?,
            Function::Cos => self.map(float::cos)?,
            Function::Sin => self.map(float::sin)?,
            Function::Tan => self.map(float::tan)?,
            Function::Atn => self.map(float::atn)?,
            Function::Rnd => self.apart(|rt| rt.random())?,
            Function::Fre => {
                self.charge(costs::FRE);
                self.apart(|rt| rt.collect_garbage());
                self.load_integer(self.word(HEAP_BOTTOM).wrapping_sub(self.word(ARRAYS_END)) as i16);
            }
            Function::Pos => {
                self.charge(costs::POS);
                self.charge_on_pet(pet_costs::COLUMN);
                self.load_byte(self.byte(CURSOR_COLUMN));
            }
            Function::Len => {
                self.charge(costs::LEN);
                let length = self.release_string().length;
                self.load_byte(length);
            }
            Function::Asc => {
                self.charge(costs::ASC);
                let character = self.first_character()?;
                self.load_byte(character);
            }
            Function::Val => {
                self.charge(costs::VAL);
                match self.release_string() {
                    Descriptor { length: 0, .. } => {
                        self.fac = self.fac.with_exponent(0).with_sign_byte(0)
                    }
                    string => self.apart(|rt| rt.value_of(string))?,
                }
            }
            Function::Str => {
                self.charge(costs::STR);
                self.apart(|rt| rt.format_into(STRING_BUFFER))?;
            }
            Function::Chr => {
                self.charge(costs::CHR);
                let (character, string) = (self.integer() as u8, self.allocate(1)?);
                self.set_byte(string.start, character);
                self.push_temporary(string)?;
            }
        }
        Ok(())
    }

    /// Programs find the result's low byte in `CHARAC`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn int(&mut self) {
        let low_byte;
        (self.fac, low_byte) = float::int_with_low_byte(self.fac, &mut self.cycles);
        self.set_byte(SEARCH_CHARACTER, low_byte);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn map(
        &mut self,
        function: impl FnOnce(Fac, &mut u32) -> std::result::Result<Fac, FloatError>,
    ) -> Result {
        let mut cycles = self.cycles;
        let result = function(self.fac, &mut cycles);
        self.cycles = cycles;
        self.fac = result?;
        Ok(())
    }

    fn random(&mut self) -> Result {
        let board = &mut self.host.system.board;
        let mut seed = board.bytes(RANDOM_SEED);
        let family = board.family();
        let timers = || random_sources(family).map(|register| board.load(register));
        self.fac = float::rnd(self.fac, family, &mut seed, timers, &mut self.cycles)?;
        board.set_bytes(RANDOM_SEED, seed);
        Ok(())
    }

    #[inline]
    pub fn peek(&mut self, address: u16) {
        let value = self.peeked(address);
        self.load_byte(value);
    }

    #[inline]
    pub fn peeked(&mut self, address: u16) -> u8 {
        match address <= self.at(FAC_ROUNDING) {
            true => self.peek_work_area(address),
            false => self.read_bus(address),
        }
    }

    /// Some of BASIC's own variables are not kept up to date until someone looks.
    #[cold]
    fn peek_work_area(&mut self, address: u16) -> u8 {
        self.store_fac();
        match (address, address.wrapping_sub(self.at(LINE_NUMBER))) {
            _ if address == self.at(VALUE_TYPE) => Type::Number.flag(),
            _ if address == self.at(INTEGER_FLAG) => self.integer_flag(),
            // The original keeps the address there while it reads.
            (_, half @ 0..=1) => address.to_le_bytes()[usize::from(half)],
            _ => self.read_bus(address),
        }
    }

    /// `INTFLG`, from the name last looked up. DIM leaves that name's initial in it as well.
    fn integer_flag(&self) -> u8 {
        let name = Name(self.board().bytes(VARIABLE_NAME));
        let (initial, flag) = (name.0[0] & !MARK, name.kind().integer_flag());
        let last_found = self.word(VARIABLE_POINTER).wrapping_sub(NAME_SIZE);
        let was_dimensioned = self.byte(DIM_FLAG) == initial
            && self.board().bytes(last_found) != name.0
            && arrays(self.board()).any(|array| array.name == name);
        match initial.is_ascii_uppercase() {
            true if was_dimensioned => flag | initial,
            true => flag,
            // As it was when the machine woke.
            false => self.byte(INTEGER_FLAG),
        }
    }

    /// Reads as PEEK and WAIT do, with the side effects on a chip.
    #[inline]
    pub fn read_bus(&mut self, address: u16) -> u8 {
        self.host.keyboard_peeked |= kernal::is_keyboard_address(self.host, address);
        self.board_mut().load_data(address)
    }
}
