//! What each instruction does.

use std::convert::Infallible;
use std::ops::Range;

use super::{Exit, Step, Vm};
use crate::basic::address::{
    CHANNEL, FUNCTION_POINTER, LINE_NUMBER, TARGET_POINTER, TEXT_POINTER, VARIABLE_POINTER,
};
use crate::basic::code::{Instruction, Op};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::{self, Fac, FloatError};
use crate::basic::memory::page;
use crate::basic::name::{Name, Variable};
use crate::basic::rom;
use crate::basic::runtime::{Relation, Runtime, holding};

type Operator = fn(Fac, Fac, &mut u32) -> std::result::Result<Fac, FloatError>;

impl Vm<'_> {
    pub(super) fn execute(&mut self, first: usize) -> Exit {
        let mut at = first;
        let Err(exit) = self.execute_from(&mut at);
        if let Exit::Error(_) = exit {
            self.fail_at(at);
        }
        exit
    }

    #[inline(always)]
    fn execute_from(&mut self, at: &mut usize) -> Step<Infallible> {
        loop {
            let Instruction {
                cycles,
                least_stack,
                ..
            } = self.cache.instructions[*at];
            self.rt.charge(cycles);
            ensure(self.rt.cpu().s >= least_stack, Error::OutOfMemory)?;
            *at = self.perform(*at)?;
        }
    }

    /// Gives the next instruction.
    #[inline(always)]
    fn perform(&mut self, at: usize) -> Step<usize> {
        // In place, since a copy would load every kind of operand for each instruction.
        match self.cache.instructions[at].op {
            Op::Constant(value) => self.rt.fac = value,
            Op::Literal { start, length } => self.rt.quoted_literal(start, length)?,
            Op::LoadFloat(variable) => self.rt.fac = self.rt.float_variable(variable),
            Op::LoadOther(variable) => self.rt.load_variable(variable),
            Op::LoadElement { array, dimensions } => {
                let address = self.element(array, dimensions)?;
                self.rt.load_value(array.name.kind(), address);
            }
            Op::Clock => self.rt.load_clock(),
            Op::ClockText => self.rt.load_clock_text()?,
            Op::Status => self.rt.load_status(),
            Op::DiskStatus => self.rt.load_disk_status()?,
            Op::DiskStatusText => self.rt.load_disk_status_text()?,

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
            Op::And => self.with_left(|rt, left| rt.bitwise(left, |left, right| left & right))?,
            Op::Or => self.with_left(|rt, left| rt.bitwise(left, |left, right| left | right))?,
            Op::Compare(relation) => self.with_left(|rt, left| rt.compare(left, relation)),
            Op::CompareStrings(relation) => {
                self.with_left(|rt, left| rt.compare_strings(left, relation))
            }
            Op::Concatenate => self.with_left(Runtime::concatenate)?,
            Op::Negate => self.rt.fac = float::negate(self.rt.fac, &mut self.rt.cycles),
            Op::Not => self.rt.invert()?,

            Op::AddConstant(value) => self.operate_with(float::add, |_| value)?,
            Op::SubtractConstant(value) => self.operate_with(float::subtract, |_| value)?,
            Op::MultiplyByConstant(value) => self.operate_with(float::multiply, |_| value)?,
            Op::DivideByConstant(value) => self.operate_with(float::divide, |_| value)?,
            Op::CompareWithConstant(relation, value) => self.compare_with(relation, |_| value)?,
            Op::AddVariable(name) => self.operate_with(float::add, |rt| rt.float_variable(name))?,
            Op::SubtractVariable(name) => {
                self.operate_with(float::subtract, |rt| rt.float_variable(name))?
            }
            Op::MultiplyByVariable(name) => {
                self.operate_with(float::multiply, |rt| rt.float_variable(name))?
            }
            Op::DivideByVariable(name) => {
                self.operate_with(float::divide, |rt| rt.float_variable(name))?
            }
            Op::CompareWithVariable(relation, name) => {
                self.compare_with(relation, |rt| rt.float_variable(name))?
            }

            Op::ToSubscript => self.rt.convert_to_subscript()?,
            Op::ToByte => drop(self.rt.convert_to_byte()?),
            Op::ToPeekAddress => drop(self.rt.address()?),
            Op::ToAddress => drop(self.rt.convert_to_address()?),
            Op::ToJiffies => self.rt.convert_to_jiffies()?,

            Op::Function(function) => self.rt.apply(function)?,
            Op::ReleaseString => drop(self.rt.release_string()),
            Op::Peek => {
                self.rt
                    .set_word(TEXT_POINTER, self.cache.site(at).text_pointer);
                self.rt.peek(self.rt.integer());
            }
            Op::WholeLength => self.rt.set_integer(u8::MAX.into()),
            Op::Left => self.with_left(Runtime::left)?,
            Op::Right => self.with_left(Runtime::right)?,
            Op::Mid => {
                let position = self.pop();
                self.with_left(|rt, source| rt.middle(source, position))?;
            }
            Op::PushFunction(function) => {
                let definition = self.rt.locate(function)?;
                self.push(holding(definition));
            }
            Op::CallFunction => return self.call_function(at),
            Op::EndFunction => self.end_function(),
            Op::User(argument) => self.call_user(at, argument)?,
            Op::Rejoin { ordinal, assumed } => return self.rejoin(at, ordinal, assumed),

            Op::Target(variable) => {
                let address = self.rt.locate(variable)?;
                self.rt.set_word(TARGET_POINTER, address);
            }
            Op::TargetElement { array, dimensions } => {
                let address = self.element(array, dimensions)?;
                self.rt.set_word(TARGET_POINTER, address);
            }
            Op::TargetClock => {
                self.rt.find(Name::CLOCK_TEXT.into());
                self.rt.set_word(TARGET_POINTER, self.rt.at(rom::ZERO));
            }
            Op::StoreFloat => self.rt.store_float()?,
            Op::StoreInteger => self.rt.store_integer()?,
            Op::StoreString => self.rt.store_string()?,
            Op::SetClock => self.rt.set_clock(),
            Op::Locate(variable) => drop(self.rt.locate(variable)?),
            Op::LocateElement { array, dimensions } => {
                self.element(array, dimensions)?;
            }
            Op::Dimension { array, dimensions } => {
                let earlier = self.pop_subscripts(dimensions);
                self.rt
                    .dimension(array, &self.continuation.operands[earlier])?
            }
            Op::NoteFunction => self
                .rt
                .set_word(FUNCTION_POINTER, self.rt.word(VARIABLE_POINTER)),
            Op::Define { body } => self.rt.define_function(body),
            Op::RequireProgram => ensure(!self.rt.in_direct_mode(), Error::IllegalDirect)?,

            Op::Finish { end } => return self.finish(end),
            Op::StoreFloatAndFinish { end } => {
                self.rt.store_float()?;
                return self.finish(end);
            }
            Op::FinishIfFalse { end, cycles } => {
                if self.rt.fac.is_zero() {
                    self.rt.charge(cycles);
                    self.rt.note_search(0);
                    return self.finish(end);
                }
            }
            Op::FindAndGoto(jump) => {
                let end = self.resolve(at, jump)?;
                return self.finish(end);
            }
            Op::Goto { line, end } => {
                self.rt.set_word(LINE_NUMBER, line);
                self.rt.note_search(0);
                return self.finish(end);
            }
            Op::Choose { choice, skip } => {
                if self.rt.integer() as u8 != choice {
                    return Ok(at + 1 + usize::from(skip));
                }
            }
            Op::Gosub { end } => {
                let return_to = std::mem::replace(&mut self.return_to, self.statement_end);
                self.rt.push_subroutine(end, return_to);
            }
            Op::Return => {
                let (end, return_to) = self.rt.pop_subroutine()?;
                self.return_to = return_to;
                return self.finish(end);
            }
            Op::BeginFor => {
                self.rt.begin_for()?;
                self.return_to = self.statement_end;
            }
            Op::PushLimit => {
                let limit = self.rt.loop_limit()?;
                self.push(limit);
            }
            Op::EndFor { end } => self.with_left(|rt, limit| rt.push_loop(limit, end))?,
            Op::Next(variable) => {
                let wanted = variable
                    .map(|variable| self.rt.locate(variable))
                    .transpose()?;
                return self.next(at, wanted);
            }
            Op::NextTarget => {
                let target = self.rt.word(TARGET_POINTER);
                return self.next(at, (page(target) != 0).then_some(target));
            }
            Op::Raise(error) => return Err(error.into()),
            Op::Deliver(delivery) => return self.deliver(at, delivery),

            Op::Settle(occasion) => {
                if self.rt.must_settle(occasion) {
                    self.settle(at)?;
                }
            }
            Op::Call(routine) => self.call(at, self.rt.host.own(routine))?,
            Op::Leave(routine) => return self.leave(self.cache.site(at).text_pointer, routine),
            Op::SetByte { address, value } => self.rt.set_byte(address, value),
            Op::StoreByte(address) => self.rt.set_byte(address, self.rt.integer() as u8),
            Op::NoteSearch(separator) => self.rt.note_search(separator),
            Op::Poke { end } => {
                let end = self.poke(end);
                return self.finish(end);
            }
            Op::Wait => {
                if self.wait() == 0 {
                    return Ok(at - 1);
                }
            }

            Op::FormatNumber => self.rt.format_for_print()?,
            Op::PrintString => self.print(at, Runtime::print_string)?,
            Op::PrintGap => self.print(at, |rt| rt.print_gap(1))?,
            Op::PrintNewLine => self.print(at, Runtime::print_new_line)?,
            Op::PrintZone => self.print(at, Runtime::print_zone)?,
            Op::NoteColumn => self.rt.note_column(),
            Op::PrintTab => self.print(at, Runtime::print_tab)?,
            Op::PrintSpaces => self.print(at, |rt| rt.print_gap(rt.integer() as u8))?,

            Op::Restore => self.rt.restore(),
            Op::BeginItems(source) => self.rt.begin_items(source),
            Op::CheckAnswer { statement_end } => return self.check_answer(at, statement_end),
            Op::FindData => self.rt.find_data()?,
            Op::FetchItem(source) => self.fetch_item(at, source)?,
            Op::ParseItem(source, wanted) => self.rt.parse_item(source, wanted)?,
            Op::EndItem(source) => return self.end_item(at, source),
            Op::EndItems(source) => self.print(at, |rt| {
                rt.end_items(source)
                    .then_some(rt.host.own(rom::SAY_EXTRA_IGNORED))
            })?,
            Op::EndGet => self.call_if(
                at,
                (self.rt.byte(CHANNEL) != 0).then_some(self.rt.at(rom::RELEASE_CHANNEL)),
            )?,

            Op::SelectChannel(routine) => self.select_channel(at, routine)?,
            Op::SetFileName => self.rt.set_file_name(),
            Op::DefaultSecondaryAddress => self.rt.set_default_secondary_address(),
            Op::DiskParameter(parameter) => self.rt.take_disk_parameter(parameter)?,
            Op::DiskCommand(keyword) => self.rt.prepare_disk_command(keyword)?,
        }
        Ok(at + 1)
    }

    #[inline(always)]
    fn next(&mut self, at: usize, wanted: Option<u16>) -> Step<usize> {
        let body = self.rt.step_loop(wanted)?;
        self.return_to = self.statement_end;
        match body {
            Some(end) => self.finish(end),
            None => Ok(at + 1),
        }
    }

    #[inline(always)]
    fn operate(&mut self, operator: Operator) -> Result {
        self.with_left(|rt, left| rt.map(|right, cycles| operator(left, right, cycles)))
    }

    /// An operator on the accumulator and an operand that needs no stack.
    #[inline(always)]
    fn operate_with(
        &mut self,
        operator: Operator,
        operand: impl FnOnce(&mut Runtime) -> Fac,
    ) -> Result {
        let (left, right) = (self.rt.rounded()?, operand(&mut self.rt));
        self.rt.map(|_, cycles| operator(left, right, cycles))
    }

    #[inline(always)]
    fn compare_with(
        &mut self,
        relation: Relation,
        operand: impl FnOnce(&mut Runtime) -> Fac,
    ) -> Result {
        let left = self.rt.rounded()?;
        self.rt.fac = operand(&mut self.rt);
        self.rt.compare(left, relation);
        Ok(())
    }
}

impl<'a> Vm<'a> {
    #[inline(always)]
    fn with_left<T>(&mut self, action: impl FnOnce(&mut Runtime<'a>, Fac) -> T) -> T {
        let left = self.pop();
        action(&mut self.rt, left)
    }

    #[inline(always)]
    fn element(&mut self, array: Variable, dimensions: u8) -> Result<u16> {
        let earlier = self.pop_subscripts(dimensions);
        let earlier = &self.continuation.operands[earlier];
        self.rt.element(array, earlier)
    }

    /// Their places among the operands. The last subscript is in the accumulator instead.
    #[inline(always)]
    fn pop_subscripts(&mut self, dimensions: u8) -> Range<usize> {
        let end = self.top;
        self.top = end.saturating_sub(dimensions - 1);
        self.top.into()..end.into()
    }

    #[inline(always)]
    fn print(&mut self, at: usize, action: impl FnOnce(&mut Runtime<'a>) -> Option<u16>) -> Step {
        let pending = action(&mut self.rt);
        self.call_if(at, pending)
    }
}
