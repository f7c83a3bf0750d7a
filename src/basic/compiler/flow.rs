//! Conditions, jumps and loops.

use super::operand::Reference;
use super::statement::Target;
use super::{Compiled, Compiler, Ended, RETURN_ADDRESS};
use crate::basic::code::{Jump, Op};
use crate::basic::error::Error;
use crate::basic::float::{self, constants};
use crate::basic::name::Type;
use crate::basic::tokens::token;
use crate::basic::{costs, pet_costs};

/// What `GETSTK` is asked for by GOSUB.
const GOSUB_ROOM: u16 = 6;
/// What FOR has pushed while it evaluates the limit: the line number and the text pointer.
const BEFORE_LIMIT: u16 = 4;
/// The same for the step, with the limit.
const BEFORE_STEP: u16 = BEFORE_LIMIT + 5;

impl Compiler<'_> {
    /// IF, up to the statement that follows THEN.
    pub(super) fn condition(&mut self) -> Compiled {
        // A string will do: the exponent is tested whatever the type.
        self.expression()?;
        if self.reread() != token::GOTO {
            self.expect(token::THEN)?;
        }
        let (end, cycles) = self.look_past(|text| text.skip_line());
        self.emit(Op::FinishIfFalse { end, cycles });
        self.charge(costs::IF_TRUE);
        if self.reread().is_ascii_digit() {
            Err(self.goto())
        } else {
            Ok(())
        }
    }

    pub(super) fn goto(&mut self) -> Ended {
        self.charge(costs::GOTO);
        self.charge_on_pet(pet_costs::GOTO);
        let line = match self.line_number() {
            Ok(line) => line,
            Err(error) => return self.raise(error),
        };
        let (line_end, cycles) = self.look_past(|text| text.skip_line());
        self.charge(cycles);
        self.end_with(Op::FindAndGoto(Jump { line, line_end }))
    }

    pub(super) fn gosub(&mut self) -> Ended {
        self.charge(costs::GOSUB);
        self.charge_on_pet(pet_costs::GOSUB);
        if let Err(ended) = self.need_stack(GOSUB_ROOM) {
            return ended;
        }
        self.emit(Op::Gosub {
            end: self.text.position,
        });
        self.reread();
        self.goto()
    }

    pub(super) fn on(&mut self) -> Compiled {
        self.charge(costs::ON);
        self.byte()?;
        let jump = match self.current() {
            token::GOTO => Self::goto,
            token::GOSUB => Self::gosub,
            _ => return Err(self.raise(Error::Syntax)),
        };
        let mut choice = 0_u8;
        loop {
            // The original counts down, so that 0 would pick the 256th.
            choice = choice.wrapping_add(1);
            self.advance();
            self.choose(choice, jump);
            self.charge(costs::ON_PASS);
            let passed = self.line_number();
            self.or_raise(passed)?;
            if self.current() != b',' {
                return Ok(());
            }
        }
    }

    /// Compiles `jump` on the text from here, as a side road taken for `choice` alone.
    fn choose(&mut self, choice: u8, jump: fn(&mut Self) -> Ended) {
        let place = (self.text.position, self.fetched);
        self.emit(Op::Choose { choice, skip: 0 });
        let after = self.unit.instructions.len();
        self.charge(costs::KEYWORD);
        jump(self);
        let skip = (self.unit.instructions.len() - after) as u16;
        self.unit.instructions[after - 1].op = Op::Choose { choice, skip };
        (self.text.position, self.fetched) = place;
    }

    pub(super) fn for_loop(&mut self) -> Compiled {
        self.charge(costs::FOR);
        let variable = self.plain_variable()?;
        let target: Target = self.simple_target(variable);
        self.called(|this| this.assignment(target))?;
        self.emit(Op::BeginFor);
        // FOR never returns, and drops its return address.
        self.depth -= RETURN_ADDRESS;
        let (end, cycles) = self.look_past(|text| text.skip_statement());
        self.charge(cycles);
        self.expect(token::TO)?;
        self.require(target.value_type(), Type::Number)?;
        self.deeper(BEFORE_LIMIT, Self::number)?;
        self.emit(Op::PushLimit);
        let one = float::unpack(&constants::ONE.packed, &mut self.text.cycles);
        if self.reread() == token::STEP {
            self.advance();
            self.deeper(BEFORE_STEP, Self::number)?;
        } else {
            self.emit(Op::Constant(one));
        }
        self.emit(Op::EndFor { end });
        Ok(())
    }

    pub(super) fn next(&mut self) -> Compiled {
        if self.at_end() {
            self.emit(Op::Next(None));
            self.reread();
            return Ok(());
        }
        let first = self.loop_variable()?;
        self.loops(first)
    }

    /// Steps a loop with `op`, and then those that the rest of the list names.
    pub(super) fn loops(&mut self, mut op: Op) -> Compiled {
        loop {
            self.emit(op);
            if self.reread() != b',' {
                return Ok(());
            }
            self.advance();
            op = self.loop_variable()?;
        }
    }

    fn loop_variable(&mut self) -> Compiled<Op> {
        Ok(match self.reference()? {
            Reference::Simple(variable) => Op::Next(Some(variable)),
            Reference::Element { array, dimensions } => {
                self.emit(Op::TargetElement { array, dimensions });
                Op::NextTarget
            }
        })
    }
}
