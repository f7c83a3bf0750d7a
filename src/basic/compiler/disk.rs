//! BASIC 4's disk commands. All but RECORD take the same parameters, in any order.

use super::{Compiled, Compiler};
use crate::basic::code::Op;
use crate::basic::error::Error;
use crate::basic::rom;
use crate::basic::runtime::Parameter;
use crate::basic::tokens::token;

impl Compiler<'_> {
    pub(super) fn disk_command(&mut self, keyword: u8) -> Compiled {
        self.emit(Op::DiskParameter(Parameter::Defaults));
        match keyword {
            token::RECORD => self.record()?,
            _ => self.called(Self::disk_parameters)?,
        }
        self.emit(Op::DiskCommand(keyword));
        Err(self.leave(rom::pet::RUN_DISK_COMMAND))
    }

    fn record(&mut self) -> Compiled {
        self.expect(b'#')?;
        self.bracketed(Self::byte)?;
        self.emit(Op::DiskParameter(Parameter::File));
        self.expect(b',')?;
        self.bracketed(Self::address)?;
        if !self.ends_list()? {
            self.bracketed(Self::byte)?;
            self.emit(Op::DiskParameter(Parameter::Position));
        }
        match self.at_end() {
            true => Ok(()),
            false => Err(self.raise(Error::Syntax)),
        }
    }

    fn disk_parameters(&mut self) -> Compiled {
        let (mut taken, mut is_after_to) = (Vec::new(), false);
        if self.at_end() {
            return Ok(());
        }
        loop {
            self.disk_parameter(is_after_to, &mut taken)?;
            match self.reread() {
                0 | b':' => return Ok(()),
                b',' => drop(self.advance()),
                token::ON => {}
                token::TO if !is_after_to => {
                    is_after_to = true;
                    self.advance();
                }
                b'U' if is_after_to => {}
                _ => return Err(self.raise(Error::Syntax)),
            }
        }
    }

    fn disk_parameter(&mut self, is_after_to: bool, taken: &mut Vec<Parameter>) -> Compiled {
        if self.current() == token::ON && self.advance() != b'U' {
            return Err(self.raise(Error::Syntax));
        }
        let parameter = match (self.current(), is_after_to) {
            (b'U', _) => Parameter::Unit,
            (b'"' | b'(', false) => Parameter::Name,
            (b'"' | b'(', true) => Parameter::ToName,
            (b'D', false) => Parameter::Drive,
            (b'D', true) => Parameter::ToDrive,
            (b'#', false) => Parameter::File,
            (b'W', false) => Parameter::Write,
            (b'L', false) => Parameter::RecordLength,
            (b'I', false) => Parameter::Id(u16::from_le_bytes([(); 2].map(|()| self.next_byte()))),
            // For reading, which is the default.
            (b'R', false) => {
                self.advance();
                return Ok(());
            }
            _ => return Err(self.raise(Error::Syntax)),
        };
        let kind = match parameter {
            Parameter::RecordLength => Parameter::Write,
            Parameter::Id(_) => Parameter::Id(0),
            other => other,
        };
        if kind != Parameter::Unit && taken.contains(&kind) {
            return Err(self.raise(Error::Syntax));
        }
        taken.push(kind);
        match parameter {
            Parameter::Name | Parameter::ToName => self.called(Self::string)?,
            Parameter::Write | Parameter::Id(_) => drop(self.advance()),
            _ => {
                self.advance();
                self.bracketed(Self::byte)?;
            }
        }
        self.emit(Op::DiskParameter(parameter));
        Ok(())
    }

    /// Be it a space or a token.
    fn next_byte(&mut self) -> u8 {
        self.text.position = self.text.position.wrapping_add(1);
        self.text.current()
    }

    /// A number needs parentheses unless it starts with a digit.
    fn bracketed(&mut self, number: fn(&mut Self) -> Compiled) -> Compiled {
        if self.current().is_ascii_digit() {
            return self.called(number);
        }
        self.expect(b'(')?;
        self.called(number)?;
        self.expect(b')').map(drop)
    }
}
