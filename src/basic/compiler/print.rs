//! PRINT, PRINT# and CMD.

use super::{Compiled, Compiler};
use crate::basic::code::Op;
use crate::basic::error::Error;
use crate::basic::name::Type;
use crate::basic::tokens::token;
use crate::basic::{costs, pet_costs, rom};
use crate::model::Family;

impl Compiler<'_> {
    pub(super) fn print(&mut self) -> Compiled {
        let mut separated = false;
        while !self.at_end() {
            separated = self.print_separator()?;
            if separated {
                self.advance();
            } else {
                self.print_value()?;
                self.reread();
            }
        }
        if !separated {
            self.emit_timed(Op::PrintNewLine);
        }
        Ok(())
    }

    /// A comma, a semicolon, TAB or SPC, up to its last character. Gives whether there is one.
    fn print_separator(&mut self) -> Compiled<bool> {
        match self.current() {
            b';' => self.charge(costs::PRINT_SEMICOLON),
            b',' => {
                self.charge(costs::PRINT_ZONE);
                self.charge_on_pet(pet_costs::COLUMN);
                self.emit_timed(Op::PrintZone);
            }
            token::TAB => {
                self.emit(Op::NoteColumn);
                self.print_spacing(Op::PrintTab)?;
            }
            token::SPC => self.print_spacing(Op::PrintSpaces)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn print_spacing(&mut self, op: Op) -> Compiled {
        /// The status register, which tells TAB from SPC.
        const WAITING: u16 = 1;
        self.charge(costs::PRINT_SPACING);
        self.charge_on_pet(pet_costs::PRINT_SPACING);
        self.advance();
        self.deeper(WAITING, Self::byte)?;
        if self.current() != b')' {
            return Err(self.raise(Error::Syntax));
        }
        self.emit_timed(op);
        Ok(())
    }

    fn print_value(&mut self) -> Compiled {
        self.charge(costs::PRINT_VALUE);
        if self.expression()? == Type::String {
            self.emit_timed(Op::PrintString);
        } else {
            self.emit(Op::FormatNumber);
            self.emit_timed(Op::PrintString);
            self.emit(Op::PrintGap);
        }
        Ok(())
    }

    pub(super) fn cmd(&mut self) -> Compiled {
        self.byte()?;
        if !self.at_end() {
            self.expect(b',')?;
        }
        self.charge(costs::SELECT_CHANNEL);
        self.emit(Op::SelectChannel(self.board.at(rom::SELECT_OUTPUT)));
        // The VIC-20's CHKOUT loses the character that was fetched, so TAB or a comma cannot come first.
        if self.board.family() == Family::Vic20 && !self.at_end() {
            self.print_value()?;
            self.reread();
        }
        self.print()
    }

    pub(super) fn print_file(&mut self) -> Compiled {
        self.called(Self::cmd)?;
        Err(self.leave(rom::RELEASE_CHANNEL))
    }
}
