//! Operations that wait: for their debt to be paid, for 6502 code, or for a DEF FN's formula.
//!
//! A paused operation takes the room on the 6510's stack that the original would have used. It is
//! alive for as long as the stack pointer stays at or below that.

use super::continuation::{OPERANDS, Paused};
use super::{Exit, Step, Vm};
use crate::basic::address::{TEXT_POINTER, USR_JUMP, VALUE_TYPE};
use crate::basic::code::{Found, Outcome, Rule};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::name::Type;
use crate::basic::rom;
use crate::basic::runtime::Pending;

const RETURN_ADDRESS: u8 = 2;
/// Four surprises for each character of the longest line. A wedge may lead round in a circle.
const MAX_OUTCOMES: usize = 1024;

impl Vm<'_> {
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

    /// Gives the first instruction of a function's formula, which lies at `body`.
    pub(super) fn call_function(&mut self, at: usize, body: u16) -> usize {
        self.pause(at);
        self.return_to = self.rt.host.own(rom::RESUME);
        self.fetch(Rule::FunctionBody, body)
    }
}
