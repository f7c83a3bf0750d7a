//! Operations that wait: for their debt to be paid, for 6502 code, or for a DEF FN's formula.
//!
//! A paused operation takes the room on the 6510's stack that the original would have used. It is
//! alive for as long as the stack pointer stays at or below that.

use super::{Exit, Step, Vm};
use crate::basic::address::{FUNCTION_POINTER, TEXT_POINTER, USR_JUMP, VALUE_TYPE};
use crate::basic::code::{Found, Origin, Outcome, Rule};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::float::{Fac, Packed};
use crate::basic::memory::{Memory, page};
use crate::basic::name::Type;
use crate::basic::runtime::{Pending, holding, integer};
use crate::basic::{costs, rom};

const RETURN_ADDRESS: u8 = 2;
/// Each operand takes two bytes of the 6510's stack at least, so half of this is never reached.
const OPERANDS: usize = 256;
/// Four surprises for each character of the longest line. A wedge may lead round in a circle.
const MAX_OUTCOMES: usize = 1024;

#[derive(Clone)]
pub(super) struct Paused {
    pub origin: Origin,
    pub pauses_before: u16,
    /// The stack pointer, `depth` bytes lower than while the operation runs.
    pub stack_pointer: u8,
    pub depth: u8,
    pub return_to: u16,
    pub top: u8,
    /// The instruction that paused, for as long as the cache is of this generation.
    pub shortcut: Option<(u64, usize)>,
}

/// What a snapshot needs of the VM.
#[derive(Clone)]
pub struct Continuation {
    /// The innermost is last.
    pub(super) paused: Vec<Paused>,
    pub(super) operands: [Fac; OPERANDS],
    /// The place between two statements at which a stop has held the VM up.
    pub(super) passing: Option<u16>,
}

impl Default for Continuation {
    fn default() -> Self {
        Self {
            paused: Vec::new(),
            operands: [Fac::ZERO; OPERANDS],
            passing: None,
        }
    }
}

impl Continuation {
    /// Drops the operations whose part of the stack is gone. Gives the top of the others' operands.
    #[inline]
    pub(super) fn unwind_to(&mut self, stack_pointer: u8) -> u8 {
        while self
            .paused
            .pop_if(|paused| paused.stack_pointer < stack_pointer)
            .is_some()
        {}
        self.paused.last().map_or(0, |paused| paused.top)
    }
}

impl Vm<'_> {
    #[inline]
    pub(super) fn push(&mut self, operand: Fac) {
        self.continuation.operands[usize::from(self.top)] = operand;
        self.top = self.top.wrapping_add(1);
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Fac {
        self.top = self.top.wrapping_sub(1);
        self.continuation.operands[usize::from(self.top)]
    }

    /// Moves the stack pointer to where the original would have it. Gives by how much.
    #[inline]
    fn descend(&mut self, at: usize) -> u8 {
        let depth = self.cache.site(at).depth.max(RETURN_ADDRESS);
        self.rt.cpu().s = self.rt.cpu().s.wrapping_sub(depth);
        depth
    }

    /// Puts the operation aside after instruction `at`. The stack pointer was `depth` above `stack_pointer`.
    fn note_pause(&mut self, at: usize, stack_pointer: u8, depth: u8) {
        let site = self.cache.site(at);
        self.rt.set_word(TEXT_POINTER, site.text_pointer);
        // Only a stack that has wrapped around leaves anything to drop.
        self.continuation.unwind_to(stack_pointer.saturating_add(1));
        self.continuation.paused.truncate(OPERANDS);
        self.continuation.paused.push(Paused {
            origin: self.cache.origin(at).clone(),
            pauses_before: site.pauses_before,
            stack_pointer,
            depth,
            return_to: self.return_to,
            top: self.top,
            shortcut: Some((self.cache.generation(), at)),
        });
    }

    fn pause(&mut self, at: usize) {
        let depth = self.descend(at);
        self.note_pause(at, self.rt.cpu_ref().s, depth);
    }

    /// Takes up the innermost paused operation. Gives its next instruction.
    pub(super) fn unpause(&mut self) -> Step<usize> {
        self.continuation.unwind_to(self.rt.cpu_ref().s);
        // Without one, or without its text, the original would be reading nonsense.
        let Some(paused) = self.continuation.paused.pop() else {
            return Err(self.abandon(Error::Syntax));
        };
        self.rt.cpu().s = paused.stack_pointer.wrapping_add(paused.depth);
        (self.return_to, self.top) = (paused.return_to, paused.top);
        let at = match paused.shortcut {
            Some((generation, at)) if generation == self.cache.generation() => Some(at),
            _ => {
                let unit = self.cache.fetch(self.rt.board_mut(), &paused.origin);
                self.cache.pause(unit, paused.pauses_before)
            }
        };
        at.map(|at| at + 1)
            .ok_or_else(|| self.abandon(Error::Syntax))
    }

    pub(in crate::basic) fn resume(&mut self) -> Result {
        self.refresh();
        let next = self.unpause();
        self.run(next)
    }

    /// Pays the debt. The deadline or a program's own interrupt handler pauses the operation.
    pub(super) fn settle(&mut self, at: usize) -> Step {
        self.rt.owe();
        let depth = self.descend(at);
        let stack_pointer = self.rt.cpu().s;
        self.rt.host.jump(self.rt.host.own(rom::OPERATION_SETTLES));
        if !self.rt.host.settle(self.deadline) || self.rt.board().wants_stop() {
            self.note_pause(at, stack_pointer, depth);
            return Err(Exit::Yield);
        }
        self.rt.cpu().s = stack_pointer.wrapping_add(depth);
        Ok(())
    }

    /// Calls 6502 code, which returns to the instruction after `at`.
    pub(super) fn call(&mut self, at: usize, routine: u16) -> Step {
        self.pause(at);
        self.rt.host.jsr(routine, self.rt.host.own(rom::RESUME));
        Err(Exit::Yield)
    }

    #[inline]
    pub(super) fn call_if(&mut self, at: usize, pending: Pending) -> Step {
        pending.map_or(Ok(()), |routine| self.call(at, routine))
    }

    /// USR. Code that returns a string drops the type check by pulling one return address.
    pub(super) fn call_user(&mut self, at: usize, argument: Type) -> Step {
        self.rt.set_byte(VALUE_TYPE, argument.flag());
        self.pause(at);
        self.rt
            .host
            .jsr(rom::REQUIRE_NUMBER, self.rt.host.own(rom::RESUME));
        self.rt.host.jsr(USR_JUMP, rom::REQUIRE_NUMBER);
        Err(Exit::Yield)
    }

    /// Gives the instruction with which to go on from where 6502 code has stopped reading.
    pub(super) fn rejoin(
        &mut self,
        at: usize,
        ordinal: u16,
        assumed: Option<Outcome>,
    ) -> Step<usize> {
        let found = match assumed.map(|outcome| outcome.found) {
            Some(Found::Character(_)) => Found::Character(self.rt.cpu_ref().a),
            _ => Found::Value(Type::from_flag(self.rt.byte(VALUE_TYPE))),
        };
        let actual = Outcome {
            end: self.rt.word(TEXT_POINTER),
            found,
        };
        if assumed == Some(actual) {
            return Ok(at + 1);
        }
        let mut origin = self.cache.origin(at).clone();
        origin.outcomes.retain(|&(earlier, _)| earlier < ordinal);
        ensure(
            origin.outcomes.len() < MAX_OUTCOMES,
            Error::FormulaTooComplex,
        )?;
        origin.outcomes.push((ordinal, actual));
        let unit = self.cache.fetch(self.rt.board_mut(), &origin);
        self.cache
            .rejoin(unit, ordinal)
            .map(|at| at + 1)
            .ok_or_else(|| self.abandon(Error::Syntax))
    }

    /// Gives the argument to the function's parameter. Gives the first instruction of its formula.
    pub(super) fn call_function(&mut self, at: usize) -> Step<usize> {
        let definition = integer(self.pop());
        let body = self.rt.word(definition);
        let parameter = self.rt.word(definition.wrapping_add(2));
        ensure(page(parameter) != 0, Error::UndefinedFunction)?;
        // Five bytes of the six, as they are: the value need not be a number.
        let [a, b, c, d, e]: Packed = self.rt.board().bytes(parameter);
        self.push(Fac::from_bytes([a, b, c, d, e, 0], 0));
        self.push(holding(parameter));
        self.rt.store_float_at(parameter)?;
        self.pause(at);
        self.return_to = self.rt.host.own(rom::RESUME);
        Ok(self.fetch(Rule::FunctionBody, body))
    }

    pub(super) fn end_function(&mut self) {
        self.rt.charge(costs::END_FUNCTION);
        let parameter = integer(self.pop());
        let [old_value @ .., _] = self.pop().to_bytes();
        self.rt.set_word(FUNCTION_POINTER, parameter);
        self.rt.set_bytes(parameter, old_value);
    }
}
