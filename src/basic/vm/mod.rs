//! The virtual machine that runs compiled code.
//!
//! It runs ahead of the board, statement after statement, for as long as nothing could notice
//! (the runtime's `allowance`). Then it pays its debt, and sees whether 6502 code is wanted.

mod assumptions;
mod coherence;
mod continuation;
mod control;
mod execute;
mod input;
mod pause;
mod sprint;
mod stored;

use super::address::TEXT_POINTER;
use super::cache::Cache;
use super::code::{Origin, Rule};
use super::error::{Error, Result};
use super::lines::LineIndex;
use super::memory::Memory;
use super::rom;
use super::runtime::{Runtime, VariableIndex};
use crate::cpu::Cycle;
use crate::kernal::Host;
use crate::model::Address;
use assumptions::Assumptions;
use continuation::Continuation;

/// Native code that stands in for a piece of BASIC's ROM. It leaves the program counter set.
pub type Routine = fn(&mut Vm) -> Result;

/// What BASIC keeps outside emulated memory. All but the continuation is a cache.
#[derive(Clone, Default)]
pub struct Basic {
    continuation: Continuation,
    cache: Cache,
    lines: LineIndex,
    variables: VariableIndex,
    assumptions: Assumptions,
}

impl Basic {
    /// What goes on if a stop has held the VM up at `pc`. A debugger may have moved on from there.
    #[inline]
    pub fn passage(&mut self, pc: u16) -> Option<Routine> {
        self.continuation.passing.take_if(|place| *place != pc);
        self.continuation.passing.and(Some(|vm| vm.pass_on()))
    }

    /// Runs `routine`, which goes no further than `deadline` by more than a statement.
    pub fn serve(&mut self, host: &mut Host, routine: Routine, deadline: Cycle) {
        self.serve_call(host, routine, 0, deadline);
    }

    /// The same for an entry point that takes `correction` cycles more than its routine charges.
    pub fn serve_call(
        &mut self,
        host: &mut Host,
        routine: Routine,
        correction: i8,
        deadline: Cycle,
    ) {
        let mut vm = Vm {
            statement_end: host.at(rom::NEXT_STATEMENT),
            rt: Runtime::new(host, &mut self.variables),
            cache: &mut self.cache,
            lines: &mut self.lines,
            assumptions: &mut self.assumptions,
            continuation: &mut self.continuation,
            deadline,
            return_to: 0,
            top: 0,
        };
        vm.rt.correction = correction;
        if let Err(error) = routine(&mut vm) {
            vm.rt.raise(error as u8);
        }
        vm.rt.store_fac();
        vm.rt.owe();
    }
}

pub struct Vm<'a> {
    pub(super) rt: Runtime<'a>,
    cache: &'a mut Cache,
    lines: &'a mut LineIndex,
    assumptions: &'a mut Assumptions,
    continuation: &'a mut Continuation,
    deadline: Cycle,
    /// The running unit's return address, which is off the 6510's stack meanwhile.
    return_to: u16,
    /// That of a statement, on this machine.
    statement_end: u16,
    /// The first free place on the operand stack.
    top: u8,
}

/// Why the VM stops running instructions.
enum Exit {
    /// The 6510 takes over, at the program counter.
    Yield,
    Error(Error),
}

impl<E: Into<Error>> From<E> for Exit {
    #[inline]
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

type Step<T = ()> = std::result::Result<T, Exit>;

impl Vm<'_> {
    /// Reads and runs the text at the text pointer by `rule`, as a subroutine of 6502 code.
    pub(super) fn interpret(&mut self, rule: Rule) -> Result {
        self.rt.host.rts();
        self.interpret_then(rule, self.rt.cpu_ref().pc)
    }

    /// The same with no return address on the stack.
    pub(super) fn interpret_then(&mut self, rule: Rule, return_to: impl Address) -> Result {
        self.begin(self.rt.at(return_to));
        let first = self.fetch(rule, self.rt.word(TEXT_POINTER));
        self.run(Ok(first))
    }

    /// For a rule that begins after the current character, when `first` has been fetched as that.
    pub(super) fn interpret_from(&mut self, first: u8, rule: Rule) -> Result {
        self.rt.host.rts();
        self.begin(self.rt.cpu_ref().pc);
        let position = self.rt.word(TEXT_POINTER);
        let is_as_written =
            !self.cache.hooks.characters && first == self.rt.board().seen_byte(position);
        let (start, given) = (position.wrapping_sub(1), (!is_as_written).then_some(first));
        let known = self.cache.find(rule, start, given);
        let first = known.unwrap_or_else(|| self.compile(rule, start, given));
        self.run(Ok(first))
    }

    fn begin(&mut self, return_to: u16) {
        self.refresh();
        self.return_to = return_to;
        self.top = self.continuation.unwind_to(self.rt.cpu_ref().s);
    }

    /// The first instruction of a unit.
    #[inline(always)]
    fn fetch(&mut self, rule: Rule, start: u16) -> usize {
        match self.cache.find(rule, start, None) {
            Some(first) => first,
            None => self.compile(rule, start, None),
        }
    }

    #[cold]
    fn compile(&mut self, rule: Rule, start: u16, given: Option<u8>) -> usize {
        let origin = Origin::new(rule, start, given, self.cache.hooks);
        self.cache.fetch(self.rt.board_mut(), &origin).start
    }

    /// Runs from an instruction, if there is one to start with, until the 6510 is to take over.
    fn run(&mut self, start: Step<usize>) -> Result {
        match start.map_or_else(|exit| exit, |first| self.execute(first)) {
            Exit::Yield => Ok(()),
            Exit::Error(error) => Err(error),
        }
    }
}
