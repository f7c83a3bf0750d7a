//! The inner loop: the instructions that need neither the compiler nor the 6510.
//!
//! Its state stays in the host's registers for as long as no call is given its address. So all
//! that it calls is inlined, or goes through [`Runtime::apart`]. WebAssembly has no room for that,
//! nor for a loop to each family of machines.

use std::convert::Infallible;
use std::ops::Range;
use std::slice;

use super::Vm;
use super::continuation::Operands;
use crate::basic::address::{FUNCTION_POINTER, LINE_NUMBER, TARGET_POINTER, TEXT_POINTER};
use crate::basic::cache::Cache;
use crate::basic::code::{Instruction, Op, Rule};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::{self, Fac, FloatError, Packed};
use crate::basic::memory::{Memory, page};
use crate::basic::name::Variable;
use crate::basic::runtime::{Relation, Runtime, holding, integer};
use crate::basic::{costs, rom};
use crate::model::Family;

type Operator = fn(Fac, Fac, &mut u32) -> std::result::Result<Fac, FloatError>;

/// What ends a sprint.
pub(super) enum Halt {
    /// The instruction has been charged for, and is the whole VM's to perform.
    Instruction,
    /// The unit ends here, and what follows is not simply the next statement.
    Finish(u16),
    /// The statement after this address has yet to be compiled.
    Statement(u16),
    /// A function's formula, which lies here, is to be run.
    Function(u16),
    ProgramEnded,
    Error(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    #[inline]
    fn from(error: E) -> Self {
        std::hint::cold_path();
        Self::Error(error.into())
    }
}

type Step<T = ()> = std::result::Result<T, Halt>;

struct Sprint<'a, 'r> {
    rt: &'a mut Runtime<'r>,
    cache: &'a Cache,
    /// The instructions after the one that is running.
    ahead: slice::Iter<'a, Instruction>,
    operands: &'a mut Operands,
    top: &'a mut u8,
    return_to: &'a mut u16,
}

impl Vm<'_> {
    /// Runs from instruction `first` on. Gives the one at which it has halted, and why.
    #[inline]
    pub(super) fn sprint(&mut self, first: usize) -> (usize, Halt) {
        match self.rt.family() {
            family if cfg!(target_family = "wasm") => self.sprint_on(|| family, first),
            Family::C64 => self.sprint_on(|| Family::C64, first),
            Family::Vic20 => self.sprint_on(|| Family::Vic20, first),
            Family::Pet => self.sprint_on(|| Family::Pet, first),
        }
    }

    /// Each closure gets a loop of its own, in which the machine's addresses are constants.
    #[inline(never)]
    fn sprint_on(&mut self, family: impl FnOnce() -> Family, first: usize) -> (usize, Halt) {
        self.rt.apart_on(
            family(),
            #[inline(always)]
            |rt| {
                let mut sprint = Sprint {
                    rt,
                    cache: self.cache,
                    ahead: self.cache.instructions[first..].iter(),
                    operands: &mut self.continuation.operands,
                    top: &mut self.top,
                    return_to: &mut self.return_to,
                };
                let Err(halt) = sprint.run();

                (sprint.at(), halt)
            },
        )
    }
}

impl Sprint<'_, '_> {
    #[inline(always)]
    fn run(&mut self) -> Step<Infallible> {
        loop {
            let instruction = self.ahead.next().expect("a unit ends with a way out");
            self.rt.charge(instruction.cycles);
            if self.rt.cpu().s < instruction.least_stack {
                // Or else the error would be made ready before each instruction.
                std::hint::cold_path();
                return Err(std::hint::black_box(Halt::Error(Error::OutOfMemory)));
            }
            self.perform(&instruction.op)?;
        }
    }

    /// The running instruction.
    #[inline(always)]
    fn at(&self) -> usize {
        self.cache.instructions.len() - self.ahead.len() - 1
    }

    #[inline(always)]
    fn perform(&mut self, op: &Op) -> Step {
        // In place, since a copy would load every kind of operand for each instruction.
        match *op {
            Op::Constant(value) => self.rt.fac = value,
            Op::Literal { start, length } => self.rt.quoted_literal(start, length)?,
            Op::LoadFloat(ref variable) => self.rt.fac = self.rt.float_variable(variable),
            Op::LoadOther(ref variable) => self.rt.load_variable(variable),
            Op::LoadElement {
                ref array,
                dimensions,
            } => {
                let address = self.element(array, dimensions)?;
                self.rt.load_value(array.kind, address);
            }

            Op::Push => {
                let operand = self.rt.rounded()?;
                self.push(operand);
            }
            Op::PushExact => self.push(self.rt.fac),
            Op::Add => self.operate(float::add)?,
            Op::Subtract => self.operate(float::subtract)?,
            Op::Multiply => self.operate(float::multiply)?,
            Op::Divide => self.operate(float::divide)?,
            Op::Power => self.operate(float::power)?,
            Op::And | Op::Or => {
                let left = self.pop();
                let (left, right) = self.rt.bitwise_operands(left)?;
                self.rt.load_integer(match op {
                    Op::And => left & right,
                    _ => left | right,
                });
            }
            Op::Compare(relation) => {
                let left = self.pop();
                self.rt.compare(left, relation);
            }
            Op::CompareStrings(relation) => {
                let left = self.pop();
                self.rt.compare_strings(left, relation);
            }
            Op::Concatenate => {
                let left = self.pop();
                self.rt.concatenate(left)?;
            }
            Op::Negate => self.rt.fac = float::negate(self.rt.fac, &mut self.rt.cycles),
            Op::Not => self.rt.invert()?,

            Op::AddConstant(value) => self.with_constant(float::add, value)?,
            Op::SubtractConstant(value) => self.with_constant(float::subtract, value)?,
            Op::MultiplyByConstant(value) => self.with_constant(float::multiply, value)?,
            Op::DivideByConstant(value) => self.with_constant(float::divide, value)?,
            Op::CompareWithConstant(relation, value) => {
                let left = self.rt.rounded()?;
                self.compare(left, relation, value);
            }
            Op::AddVariable(ref variable) => self.with_variable(float::add, variable)?,
            Op::SubtractVariable(ref variable) => self.with_variable(float::subtract, variable)?,
            Op::MultiplyByVariable(ref variable) => {
                self.with_variable(float::multiply, variable)?
            }
            Op::DivideByVariable(ref variable) => self.with_variable(float::divide, variable)?,
            Op::CompareWithVariable(relation, ref variable) => {
                let (left, right) = (self.rt.rounded()?, self.rt.float_variable(variable));
                self.compare(left, relation, right);
            }
            Op::CompareStringWithVariable(relation, ref variable) => {
                let left = self.rt.fac;
                self.rt.load_variable(variable);
                self.rt.compare_strings(left, relation);
            }
            Op::LoadSubscript(ref variable) => {
                self.rt.fac = self.rt.float_variable(variable);
                self.rt.convert_to_subscript()?;
            }

            Op::ToSubscript => self.rt.convert_to_subscript()?,
            Op::ToByte => drop(self.rt.convert_to_byte()?),
            Op::ToPeekAddress => drop(self.rt.address()?),
            Op::ToAddress => drop(self.rt.convert_to_address()?),

            Op::Function(function) => self.rt.apply(function)?,
            Op::Peek => {
                let site = self.cache.site(self.at());
                self.rt.set_word(TEXT_POINTER, site.text_pointer);
                self.rt.apart(|rt| rt.peek(rt.integer()));
            }
            Op::WholeLength => self.rt.set_integer(u8::MAX.into()),
            Op::Left => {
                let source = self.pop();
                self.rt.left(source)?;
            }
            Op::Right => {
                let source = self.pop();
                self.rt.right(source)?;
            }
            Op::Mid => {
                let (position, source) = (self.pop(), self.pop());
                self.rt.middle(source, position)?;
            }
            Op::PushFunction(ref function) => {
                let definition = self.rt.locate(function)?;
                self.push(holding(definition));
            }
            Op::CallFunction => return Err(Halt::Function(self.begin_function()?)),
            Op::EndFunction => self.end_function(),

            Op::Target(ref variable) => {
                let address = self.rt.locate(variable)?;
                self.rt.set_word(TARGET_POINTER, address);
            }
            Op::TargetElement {
                ref array,
                dimensions,
            } => {
                let address = self.element(array, dimensions)?;
                self.rt.set_word(TARGET_POINTER, address);
            }
            Op::StoreFloat => self.rt.store_float()?,
            Op::StoreInteger => self.rt.store_integer()?,
            Op::StoreString => self.rt.store_string()?,
            Op::LocateElement {
                ref array,
                dimensions,
            } => {
                let earlier = self.pop_subscripts(dimensions);
                let earlier = &self.operands[earlier];
                self.rt.apart(|rt| rt.element(array, earlier))?;
            }
            Op::Dimension {
                ref array,
                dimensions,
            } => {
                let earlier = self.pop_subscripts(dimensions);
                let earlier = &self.operands[earlier];
                self.rt.apart(|rt| rt.dimension(array, earlier))?;
            }

            Op::Finish { end } => return self.finish(end),
            Op::StoreFloatAndFinish { end } => {
                self.rt.store_float()?;
                return self.finish(end);
            }
            Op::StoreStringAndFinish { end } => {
                self.rt.store_string()?;
                return self.finish(end);
            }
            Op::FinishIfFalse { end, cycles } => {
                if self.rt.fac.is_zero() {
                    self.rt.charge(cycles);
                    self.rt.note_search(0);
                    return self.finish(end);
                }
            }
            Op::Goto { line, end } => {
                self.rt.set_word(LINE_NUMBER, line);
                self.rt.note_search(0);
                return self.finish(end);
            }
            Op::Choose { choice, skip } => {
                if self.rt.integer() as u8 != choice {
                    self.ahead = self.ahead.as_slice()[skip.into()..].iter();
                }
            }
            Op::Gosub { end } => {
                self.rt.push_subroutine(end, *self.return_to);
                *self.return_to = self.statement_end();
            }
            Op::Return => {
                let end;
                (end, *self.return_to) = self.rt.pop_subroutine()?;
                return self.finish(end);
            }
            Op::BeginFor => {
                self.rt.begin_for()?;
                *self.return_to = self.statement_end();
            }
            Op::PushLimit => {
                let limit = self.rt.loop_limit()?;
                self.push(limit);
            }
            Op::EndFor { end } => {
                let limit = self.pop();
                self.rt.push_loop(limit, end)?;
            }
            Op::Next(None) => return self.next(None),
            Op::Next(Some(ref variable)) => {
                let wanted = self.rt.locate(variable)?;
                return self.next(Some(wanted));
            }
            Op::NextTarget => {
                let target = self.rt.word(TARGET_POINTER);
                return self.next((page(target) != 0).then_some(target));
            }

            Op::Settle(occasion) if !self.rt.must_settle(occasion) => {}
            Op::NoteSearch(separator) => self.rt.note_search(separator),
            Op::Clock
            | Op::ClockText
            | Op::Status
            | Op::DiskStatus
            | Op::DiskStatusText
            | Op::ToJiffies
            | Op::ReleaseString
            | Op::User(..)
            | Op::Rejoin { .. }
            | Op::TargetClock
            | Op::SetClock
            | Op::Locate(..)
            | Op::NoteFunction
            | Op::Define { .. }
            | Op::RequireProgram
            | Op::FindAndGoto(..)
            | Op::Raise(..)
            | Op::Deliver(..)
            | Op::Settle(..)
            | Op::Call(..)
            | Op::Leave(..)
            | Op::SetByte { .. }
            | Op::StoreByte(..)
            | Op::Poke { .. }
            | Op::Wait
            | Op::FormatNumber
            | Op::PrintString
            | Op::PrintGap
            | Op::PrintNewLine
            | Op::PrintZone
            | Op::NoteColumn
            | Op::PrintTab
            | Op::PrintSpaces
            | Op::Restore
            | Op::BeginItems(..)
            | Op::CheckAnswer { .. }
            | Op::FindData
            | Op::FetchItem(..)
            | Op::ParseItem(..)
            | Op::EndItem(..)
            | Op::EndItems(..)
            | Op::EndGet
            | Op::SelectChannel(..)
            | Op::SetFileName
            | Op::DefaultSecondaryAddress
            | Op::DiskParameter(..)
            | Op::DiskCommand(..) => return Err(Halt::Instruction),
        }
        Ok(())
    }

    /// Goes on with the statement after `end`, if nothing stands in the way.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn finish(&mut self, end: u16) -> Step {
        if *self.return_to != self.statement_end() || self.rt.cycles >= self.rt.allowance {
            std::hint::cold_path();
            return Err(Halt::Finish(end));
        }
        let start = self.rt.pass_statement_end(end).ok_or(Halt::ProgramEnded)?;
        let first = self.cache.find(Rule::Statement, start, None);
        self.ahead = self.cache.instructions[first.ok_or(Halt::Statement(start))?..].iter();
        Ok(())
    }

    /// A statement's return address.
    #[inline(always)]
    fn statement_end(&self) -> u16 {
        self.rt.at(rom::NEXT_STATEMENT)
    }

    #[inline(always)]
    fn push(&mut self, operand: Fac) {
        self.operands[usize::from(*self.top)] = operand;
        *self.top = (*self.top).wrapping_add(1);
    }

    #[inline(always)]
    fn pop(&mut self) -> Fac {
        *self.top = (*self.top).wrapping_sub(1);
        self.operands[usize::from(*self.top)]
    }

    /// Their places among the operands. The last subscript is in the accumulator instead.
    #[inline(always)]
    fn pop_subscripts(&mut self, dimensions: u8) -> Range<usize> {
        let end = *self.top;
        *self.top = end.saturating_sub(dimensions - 1);
        (*self.top).into()..end.into()
    }

    #[inline(always)]
    fn element(&mut self, array: &Variable, dimensions: u8) -> Result<u16> {
        if dimensions == 1 {
            return self.rt.element(array, &[]);
        }
        let earlier = self.pop_subscripts(dimensions);
        self.rt.element(array, &self.operands[earlier])
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn next(&mut self, wanted: Option<u16>) -> Step {
        let body = self.rt.step_loop(wanted)?;
        *self.return_to = self.statement_end();
        match body {
            Some(end) => self.finish(end),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn operate(&mut self, operator: Operator) -> Result {
        let left = self.pop();
        self.calculate(left, operator, self.rt.fac)
    }

    #[inline(always)]
    fn with_constant(&mut self, operator: Operator, value: Fac) -> Result {
        let left = self.rt.rounded()?;
        self.calculate(left, operator, value)
    }

    #[inline(always)]
    fn with_variable(&mut self, operator: Operator, variable: &Variable) -> Result {
        let (left, right) = (self.rt.rounded()?, self.rt.float_variable(variable));
        self.calculate(left, operator, right)
    }

    #[inline(always)]
    fn calculate(&mut self, left: Fac, operator: Operator, right: Fac) -> Result {
        // A copy, since division and powers are not inlined.
        let mut cycles = self.rt.cycles;
        let result = operator(left, right, &mut cycles);
        self.rt.cycles = cycles;
        self.rt.fac = result?;
        Ok(())
    }

    #[inline(always)]
    fn compare(&mut self, left: Fac, relation: Relation, right: Fac) {
        self.rt.fac = right;
        self.rt.compare(left, relation);
    }

    /// Gives the argument to the function's parameter. Gives the address of its formula.
    #[inline(always)]
    fn begin_function(&mut self) -> Result<u16> {
        let definition = integer(self.pop());
        let body = self.rt.word(definition);
        let parameter = self.rt.word(definition.wrapping_add(2));
        ensure(page(parameter) != 0, Error::UndefinedFunction)?;
        // Five bytes of the six, as they are: the value need not be a number.
        let [a, b, c, d, e]: Packed = self.rt.board().bytes(parameter);
        self.push(Fac::from_bytes([a, b, c, d, e, 0], 0));
        self.push(holding(parameter));
        self.rt.store_float_at(parameter)?;
        Ok(body)
    }

    #[inline(always)]
    fn end_function(&mut self) {
        self.rt.charge(costs::END_FUNCTION);
        let parameter = integer(self.pop());
        let [old_value @ .., _] = self.pop().to_bytes();
        self.rt.set_word(FUNCTION_POINTER, parameter);
        self.rt.set_bytes(parameter, old_value);
    }
}
