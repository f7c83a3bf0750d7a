//! Telling statements apart, and those that assign, define or touch memory.

use super::operand::Reference;
use super::{Compiled, Compiler, Ended, RETURN_ADDRESS};
use crate::basic::address::{WAIT_INVERSION, WAIT_MASK};
use crate::basic::code::Op;
use crate::basic::error::Error;
use crate::basic::float::Fac;
use crate::basic::name::{Kind, Name, Type, Variable};
use crate::basic::runtime::Source;
use crate::basic::tokens::token;
use crate::basic::{costs, pet_costs, rom};

/// LET keeps its target's type on the stack.
const TARGET_SIZE: u16 = 2;

/// A variable that is about to be assigned.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Variable(Kind),
    Clock,
}

impl Target {
    pub fn value_type(self) -> Type {
        match self {
            Self::Variable(kind) => kind.value_type(),
            Self::Clock => Type::String,
        }
    }
}

impl Compiler<'_> {
    /// The statement after the current character.
    pub(super) fn statement(&mut self) -> Compiled {
        self.charge(costs::STATEMENT);
        self.charge_on_pet(pet_costs::STATEMENT);
        self.advance();
        if self.is_pet() {
            // BASIC 4 looks for a stray π first.
            self.reread();
        }
        self.conditional_statement()
    }

    /// The statement that starts at the current character, after any conditions.
    fn conditional_statement(&mut self) -> Compiled {
        // A loop, since a line may hold any number of conditions.
        while self.current() == token::IF && !rom::is_statement_patched(self.board, token::IF) {
            self.charge(costs::KEYWORD);
            self.advance();
            self.condition()?;
        }
        self.current_statement()
    }

    fn current_statement(&mut self) -> Compiled {
        match self.current() {
            0 | b':' => {
                self.charge(costs::EMPTY_STATEMENT);
                Ok(())
            }
            keyword @ token::END..=token::NEW => {
                self.charge(costs::KEYWORD);
                self.advance();
                match rom::is_statement_patched(self.board, keyword) {
                    true => Err(self.leave_to_routine(keyword)),
                    false => self.arguments(keyword),
                }
            }
            token::GO => {
                self.charge(costs::GO_TO);
                self.advance();
                self.expect(token::TO)?;
                self.arguments(token::GOTO)
            }
            keyword @ token::CONCAT..=token::DIRECTORY if self.is_pet() => {
                self.charge(costs::KEYWORD);
                self.advance();
                self.disk_command(keyword)
            }
            ..token::END => {
                self.charge(costs::IMPLIED_LET);
                self.arguments(token::LET)
            }
            _ => Err(self.raise(Error::Syntax)),
        }
    }

    fn leave_to_routine(&mut self, keyword: u8) -> Ended {
        self.leave(rom::statement_routine(self.board, keyword))
    }

    pub(super) fn arguments(&mut self, keyword: u8) -> Compiled {
        match keyword {
            token::LET => {
                let target = self.target()?;
                self.assignment(target)
            }
            token::DIM => self.dim(),
            token::DEF => self.def(),
            token::POKE => self.poke(),
            token::WAIT => self.wait(),
            token::SYS => {
                self.address()?;
                self.note_type(Type::Number);
                Err(self.leave(rom::CALL_MACHINE_CODE))
            }
            token::REM => {
                self.text.skip_line();
                self.emit(Op::NoteSearch(0));
                Ok(())
            }
            token::DATA => {
                self.charge(costs::DATA);
                self.text.skip_statement();
                self.emit(Op::NoteSearch(b':'));
                Ok(())
            }
            token::RESTORE => {
                self.emit(Op::Restore);
                Ok(())
            }
            token::IF => {
                self.condition()?;
                self.conditional_statement()
            }
            token::GOTO => Err(self.goto()),
            token::GOSUB => Err(self.gosub()),
            token::RETURN if self.at_end() => Err(self.end_with(Op::Return)),
            // The next statement's turn finds the syntax error.
            token::RETURN => Ok(()),
            token::ON => self.on(),
            token::FOR => self.for_loop(),
            token::NEXT => self.next(),
            token::PRINT => self.print(),
            token::CMD => self.cmd(),
            token::PRINT_FILE => self.print_file(),
            token::READ => self.items(Source::Read),
            token::INPUT => self.input(),
            token::INPUT_FILE => self.input_file(),
            token::GET => self.get(),
            token::OPEN | token::CLOSE | token::LOAD | token::SAVE | token::VERIFY => {
                self.file_command(keyword)
            }
            token::CONCAT..=token::DIRECTORY if self.is_pet() => self.disk_command(keyword),
            // The rest are rare, and end in the ROM's routines anyway.
            _ => Err(self.leave_to_routine(keyword)),
        }
    }

    /// Leaves the address of the variable named here in `FORPNT`.
    pub(super) fn target(&mut self) -> Compiled<Target> {
        Ok(match self.reference()? {
            Reference::Simple(variable) => self.simple_target(variable),
            Reference::Element { array, dimensions } => {
                self.emit(Op::TargetElement { array, dimensions });
                if self.is_pet() && array.kind == Kind::String {
                    // The subscript is gone from where an empty string would take its address.
                    self.emit(Op::Constant(Fac::ZERO));
                }
                Target::Variable(array.kind)
            }
        })
    }

    pub(super) fn simple_target(&mut self, variable: Variable) -> Target {
        if variable.name == Name::CLOCK_TEXT {
            self.emit(Op::TargetClock);
            return Target::Clock;
        }
        self.emit(Op::Target(variable));
        Target::Variable(variable.kind)
    }

    /// An equals sign and a value for `target`.
    pub(super) fn assignment(&mut self, target: Target) -> Compiled {
        self.charge(costs::LET);
        self.expect(token::EQUAL)?;
        let found = self.deeper(TARGET_SIZE, Self::expression)?;
        self.require(found, target.value_type())?;
        self.store(target);
        Ok(())
    }

    pub(super) fn store(&mut self, target: Target) {
        match target {
            Target::Variable(Kind::Integer) => self.emit(Op::StoreInteger),
            Target::Variable(Kind::String) => self.emit(Op::StoreString),
            Target::Variable(Kind::Float | Kind::Function) => self.emit(Op::StoreFloat),
            Target::Clock => {
                self.emit(Op::ToJiffies);
                self.emit_timed(Op::SetClock);
            }
        }
    }

    fn dim(&mut self) -> Compiled {
        loop {
            self.charge(costs::DIM);
            let reference = self.reference()?;
            self.declare(reference);
            if self.ends_list()? {
                return Ok(());
            }
        }
    }

    /// Whether the statement ends here. If not, a comma must follow, and is passed.
    pub(super) fn ends_list(&mut self) -> Compiled<bool> {
        self.reread();
        if self.at_end() {
            Ok(true)
        } else {
            self.expect(b',').map(|_| false)
        }
    }

    fn def(&mut self) -> Compiled {
        self.charge(costs::DEF);
        self.function_name(Op::Locate)?;
        self.emit(Op::NoteFunction);
        self.emit(Op::RequireProgram);
        self.expect(b'(')?;
        let parameter = self.plain_variable()?;
        self.emit(Op::Locate(parameter));
        self.require(parameter.kind.value_type(), Type::Number)?;
        self.expect(b')')?;
        self.expect(token::EQUAL)?;
        let body = self.text.position;
        self.text.skip_statement();
        self.emit(Op::NoteSearch(b':'));
        self.emit(Op::Define { body });
        Ok(())
    }

    fn poke(&mut self) -> Compiled {
        self.address_and_byte()?;
        self.charge(costs::POKE);
        self.emit_timed(Op::Poke {
            end: self.text.position,
        });
        Err(Ended)
    }

    fn wait(&mut self) -> Compiled {
        self.address_and_byte()?;
        self.store_byte(WAIT_MASK);
        self.reread();
        if self.at_end() {
            self.set_byte(WAIT_INVERSION, 0);
        } else {
            self.comma_and_byte()?;
            self.store_byte(WAIT_INVERSION);
        }
        self.charge(costs::WAIT);
        self.emit_timed(Op::Wait);
        Ok(())
    }

    /// Compiles `part` as a subroutine of the statement.
    pub(super) fn called(&mut self, part: impl FnOnce(&mut Self) -> Compiled) -> Compiled {
        self.deeper(RETURN_ADDRESS, part)
    }
}
