//! Reading the text. With a wedge in `CHRGET`, every fetch becomes a call to that, and the code
//! goes on only if the wedge has found what the compiler took it to.

use super::{Compiled, Compiler, Ended};
use crate::basic::address::{CHRGET, CHRGOT, VALUE_TYPE};
use crate::basic::code::{Found, Op, Outcome};
use crate::basic::error::{Error, Result};
use crate::basic::float::{self, Characters, Fac};
use crate::basic::name::Type;
use crate::basic::text::{Text, is_end};
use crate::basic::{costs, lines};
use crate::model::Place;

impl Characters for Compiler<'_> {
    fn current(&self) -> u8 {
        Compiler::current(self)
    }

    fn advance(&mut self) -> u8 {
        Compiler::advance(self)
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn current(&self) -> u8 {
        match self.fetched {
            Some((position, character)) if position == self.text.position => character,
            _ => self.text.current(),
        }
    }

    pub(super) fn at_end(&self) -> bool {
        is_end(self.current())
    }

    /// `CHRGET`
    pub(super) fn advance(&mut self) -> u8 {
        match self.given.take() {
            Some(character) => self.arrive(self.text.position.wrapping_add(1), character),
            None => self.fetch(CHRGET, Text::advance),
        }
    }

    /// `CHRGOT`
    pub(super) fn reread(&mut self) -> u8 {
        self.fetch(CHRGOT, Text::reread)
    }

    /// `SYNCHR`: passes `wanted`, and gives the character after it.
    pub(super) fn expect(&mut self, wanted: u8) -> Compiled<u8> {
        self.charge(costs::EXPECT);
        match self.text.current() == wanted {
            true => Ok(self.advance()),
            false => Err(self.raise(Error::Syntax)),
        }
    }

    /// `LINGET`: the digits from here on. None at all make line 0.
    pub(super) fn line_number(&mut self) -> Result<u16> {
        self.charge(costs::LINE_NUMBER);
        let mut number = 0;
        while let Some(digit) = self.digit() {
            number = lines::append_digit(number, digit)?;
            self.charge(costs::LINE_NUMBER_DIGIT);
            self.advance();
        }
        Ok(number)
    }

    /// `FIN`
    pub(super) fn number_text(&mut self) -> Result<Fac> {
        if self.fetched.is_none() && !self.origin.hooks.characters {
            return self.text.number();
        }
        let mut cycles = 0;
        let number = float::parse_from(self, &mut cycles);
        self.charge(cycles);
        Ok(number?)
    }

    /// Calls a routine of the ROM that goes by the type in `VALTYP`.
    pub(super) fn call_for(&mut self, value_type: Type, routine: Place) {
        self.note_type(value_type);
        self.call(routine);
    }

    /// The code has no need of `VALTYP`, and sets it only for 6502 code.
    pub(super) fn note_type(&mut self, value_type: Type) {
        self.set_byte(VALUE_TYPE, value_type.flag());
    }

    /// Goes on from where 6502 code stopped reading an operand, as far as that is known.
    pub(super) fn rejoin_value(&mut self, usual: Option<Outcome>) -> Compiled<Type> {
        match self.rejoin(usual) {
            Some(Outcome {
                end,
                found: Found::Value(value_type),
            }) => {
                self.text.position = end;
                Ok(value_type)
            }
            _ => Err(Ended),
        }
    }

    fn fetch(&mut self, routine: Place, read: fn(&mut Text<'a>) -> u8) -> u8 {
        self.fetched = None;
        if !self.origin.hooks.characters {
            return read(&mut self.text);
        }
        let mut ahead = Text::new(self.board, self.text.position);
        let found = Found::Character(read(&mut ahead));
        self.charge(costs::CALL_CHRGET);
        self.call(routine);
        match self.rejoin(Some(Outcome {
            end: ahead.position,
            found,
        })) {
            Some(Outcome {
                end,
                found: Found::Character(character),
            }) => self.arrive(end, character),
            // The code has ended in an error, and a zero byte ends what is being read.
            _ => self.arrive(self.text.position, 0),
        }
    }

    fn arrive(&mut self, position: u16, character: u8) -> u8 {
        (self.text.position, self.fetched) = (position, Some((position, character)));
        self.depend_on(position);
        character
    }

    /// What the call just made is taken to give: what it gave last time, or else the `usual`.
    fn rejoin(&mut self, usual: Option<Outcome>) -> Option<Outcome> {
        let ordinal = self.rejoins;
        let Some(next) = ordinal.checked_add(1) else {
            self.raise(Error::FormulaTooComplex);
            return None;
        };
        self.rejoins = next;
        let kind = |outcome: Option<Outcome>| {
            matches!(
                outcome,
                Some(Outcome {
                    found: Found::Character(_),
                    ..
                })
            )
        };
        let known = self.origin.outcomes.iter().find(|(at, _)| *at == ordinal);
        // The text may have changed since, so that this is a call of the other kind.
        let known = known
            .map(|&(_, outcome)| outcome)
            .filter(|&known| kind(Some(known)) == kind(usual));
        let assumed = known.or(usual);
        self.emit(Op::Rejoin { ordinal, assumed });
        assumed
    }
}
