//! OPEN, CLOSE, LOAD, SAVE and VERIFY, whose parameters go to the KERNAL's variables.

use super::{Compiled, Compiler};
use crate::basic::address::{TARGET_POINTER, VERIFY_FLAG};
use crate::basic::code::Op;
use crate::basic::error::Error;
use crate::basic::tokens::token;
use crate::basic::{costs, pet_costs, rom};
use crate::kernal::address::{DEVICE, FILE_NUMBER, NAME_LEN, SECONDARY_ADDRESS, STATUS};
use crate::model::Address;

/// The device unless another is named.
const TAPE: u8 = 1;

impl Compiler<'_> {
    pub(super) fn file_command(&mut self, keyword: u8) -> Compiled {
        let routine = match keyword {
            token::OPEN => self.open_parameters().map(|()| rom::OPEN_FILE)?,
            token::CLOSE => self.open_parameters().map(|()| rom::CLOSE_FILE)?,
            token::SAVE => self.load_parameters().map(|()| rom::SAVE_PROGRAM)?,
            _ => {
                self.set_byte(VERIFY_FLAG, (keyword == token::VERIFY).into());
                self.load_parameters().map(|()| rom::LOAD_PROGRAM)?
            }
        };
        Err(self.leave(routine))
    }

    pub(super) fn load_parameters(&mut self) -> Compiled {
        self.called(|this| {
            this.set_byte(FILE_NUMBER, 0);
            this.default_parameters();
            this.load_name()
        })
    }

    pub(super) fn load_name(&mut self) -> Compiled {
        if self.at_end() {
            return Ok(());
        }
        self.file_name()?;
        self.load_device()
    }

    pub(super) fn load_device(&mut self) -> Compiled {
        let places = [
            (DEVICE, self.board.at(TARGET_POINTER)),
            (SECONDARY_ADDRESS, self.board.at(FILE_NUMBER)),
        ];
        for (address, copy) in places {
            if self.ends_list()? {
                break;
            }
            self.parameter(address)?;
            self.leave_copy(copy);
        }
        Ok(())
    }

    pub(super) fn open_parameters(&mut self) -> Compiled {
        self.called(|this| {
            this.default_parameters();
            this.parameter(FILE_NUMBER)?;
            this.leave_copy(TARGET_POINTER);
            if this.ends_list()? {
                return Ok(());
            }
            this.parameter(DEVICE)?;
            this.leave_copy(TARGET_POINTER + 1);
            this.emit(Op::DefaultSecondaryAddress);
            if this.ends_list()? {
                return Ok(());
            }
            this.parameter(SECONDARY_ADDRESS)?;
            if this.ends_list()? {
                Ok(())
            } else {
                this.file_name()
            }
        })
    }

    pub(super) fn file_name(&mut self) -> Compiled {
        self.charge(costs::FILE_PARAMETER);
        self.string()?;
        self.emit(Op::SetFileName);
        Ok(())
    }

    /// BASIC V2 leaves a copy of a parameter where it has passed through.
    fn leave_copy(&mut self, place: impl Address) {
        if !self.is_pet() {
            self.store_byte(place);
        }
    }

    fn default_parameters(&mut self) {
        self.charge(costs::FILE_PARAMETERS);
        self.charge_on_pet(pet_costs::FILE_PARAMETERS);
        for (address, value) in [(NAME_LEN, 0), (DEVICE, TAPE), (SECONDARY_ADDRESS, 0)] {
            self.set_byte(address, value);
        }
        if self.is_pet() {
            self.set_byte(STATUS, 0);
        }
        self.reread();
    }

    fn parameter(&mut self, address: impl Address) -> Compiled {
        if self.at_end() {
            return Err(self.raise(Error::Syntax));
        }
        self.charge(costs::FILE_PARAMETER);
        self.byte()?;
        self.store_byte(address);
        Ok(())
    }
}
