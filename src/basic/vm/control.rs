//! From one statement to the next, and the ways out of a unit.

use super::{Exit, Step, Vm};
use crate::basic::address::{
    FAC_ROUNDING, INTEGER_FLAG, LINE_NUMBER, LINE_POINTER, STATEMENT_VECTOR, TEXT_POINTER,
    VALUE_TYPE, VARIABLE_POINTER, WAIT_INVERSION, WAIT_MASK,
};
use crate::basic::code::{Delivery, Jump, Op, Rule};
use crate::basic::error::{Error, Result, ensure};
use crate::basic::memory::page;
use crate::basic::name::{Kind, Type};
use crate::basic::{costs, rom};
use crate::cpu::Flag;
use crate::kernal;
use crate::model::{Address, Family};

/// Far enough that paying is rare, and near enough that 32 bits count the cycles.
const MAX_ALLOWANCE: u64 = 1 << 30;
/// The most cycles that the VIC takes in a row.
const LONGEST_STALL: u64 = 512;

/// No chip lies below this.
#[inline]
fn first_chip(family: Family) -> u16 {
    match family {
        Family::C64 => 0xd000,
        Family::Vic20 => 0x9000,
        Family::Pet => 0xe800,
    }
}

impl Vm<'_> {
    /// Ends the running unit with the text pointer at `end`. Gives the instruction to go on with.
    pub(super) fn finish(&mut self, end: u16) -> Step<usize> {
        if self.return_to == self.statement_end && self.rt.cycles < self.rt.allowance {
            let start = self.next_statement(end)?;
            return Ok(self.fetch(Rule::Statement, start));
        }
        self.rt.set_word(TEXT_POINTER, end);
        match self.return_to {
            place if place == self.statement_end => self.settle_between_statements(),
            place if place == self.rt.host.own(rom::RESUME) => self.return_to_paused(),
            _ => {
                self.rt.reread_into_registers();
                self.return_from_unit()
            }
        }
    }

    fn next_statement(&mut self, end: u16) -> Step<u16> {
        self.rt.pass_statement_end(end).ok_or(Exit::Yield)
    }

    fn return_to_paused(&mut self) -> Step<usize> {
        self.rt.charge(costs::RETURN_TO_PAUSED);
        self.unpause()
    }

    fn return_from_unit(&mut self) -> Step<usize> {
        self.rt.host.jump(self.return_to);
        Err(Exit::Yield)
    }

    fn settle_between_statements(&mut self) -> Step<usize> {
        self.rt.owe();
        self.rt.host.jump(self.rt.host.own(rom::STATEMENT_SETTLES));
        if !self.rt.host.settle(self.deadline) {
            return Err(Exit::Yield);
        }
        self.refresh();
        self.after_settling()
    }

    /// Goes on between two statements, where the debt has just been paid.
    pub(in crate::basic) fn go_on(&mut self) -> Result {
        self.begin(self.statement_end);
        let next = self.after_settling();
        self.run(next)
    }

    /// Leaves to the 6510 whatever part of the way to the next statement is not stock.
    fn after_settling(&mut self) -> Step<usize> {
        let (system, statement_loop) = (&self.rt.host.system, self.rt.at(rom::STATEMENT_LOOP));
        if !kernal::stop_is_stock(self.rt.host)
            || kernal::stop_is_down(self.rt.host)
            || system.board.is_ram(self.rt.at(rom::START))
        {
            return self.return_from_unit();
        }
        if system.has_breakpoint(statement_loop) {
            return self.stop_in_passing(statement_loop);
        }
        self.after_stop_check()
    }

    fn after_stop_check(&mut self) -> Step<usize> {
        let start = self.next_statement(self.rt.word(TEXT_POINTER))?;
        let routine = self.rt.word(STATEMENT_VECTOR);
        self.rt.set_word(TEXT_POINTER, start);
        if routine != self.rt.at(rom::STOCK_STATEMENT) || self.cache.hooks.characters {
            self.rt.host.jump(routine);
            return Err(Exit::Yield);
        }
        let system = &self.rt.host.system;
        if system.has_breakpoint(routine) || system.board.wants_stop() {
            return self.stop_in_passing(routine);
        }
        if !system.has_breakpoint(self.rt.at(rom::STATEMENT_LOOP)) {
            self.rt.allowance = self.rt.host.allowance(self.deadline).min(MAX_ALLOWANCE) as u32;
        }
        Ok(self.fetch(Rule::Statement, start))
    }

    /// Lets a stop be reported where the original would be. The 6510 fetches nothing there and the
    /// debt stays unpaid, so the run goes on as if nobody had looked.
    fn stop_in_passing(&mut self, place: u16) -> Step<usize> {
        self.continuation.passing = Some(place);
        self.rt.host.jump(place);
        Err(Exit::Yield)
    }

    /// Goes on after [`stop_in_passing`](Self::stop_in_passing).
    pub(super) fn pass_on(&mut self) -> Result {
        self.begin(self.statement_end);
        let next = match self.continuation.passing.take() {
            Some(place) if place == self.rt.at(rom::STATEMENT_LOOP) => self.after_stop_check(),
            _ => Ok(self.fetch(Rule::Statement, self.rt.word(TEXT_POINTER))),
        };
        self.run(next)
    }

    /// Hands the rest of the statement to a routine, as the original's dispatch would.
    pub(super) fn leave(&mut self, text_pointer: u16, routine: impl Address) -> Step<usize> {
        self.rt.set_word(TEXT_POINTER, text_pointer);
        self.rt.reread_into_registers();
        self.rt.host.jsr(routine, self.return_to);
        Err(Exit::Yield)
    }

    /// Returns a result to 6502 code.
    pub(super) fn deliver(&mut self, at: usize, delivery: Delivery) -> Step<usize> {
        self.rt
            .set_word(TEXT_POINTER, self.cache.site(at).text_pointer);
        if !matches!(delivery, Delivery::Operand(_)) {
            self.rt.reread_into_registers();
        }
        let value_type = match delivery {
            Delivery::Value(value_type) | Delivery::Operand(value_type) => {
                self.rt.host.load_a(self.rt.fac.exponent());
                self.rt.cpu().set_flag(Flag::Carry, false);
                value_type
            }
            Delivery::Number => {
                let (exponent, cpu) = (self.rt.fac.exponent(), self.rt.cpu());
                cpu.a = exponent;
                cpu.set_nz(0);
                cpu.set_flag(Flag::Carry, false);
                cpu.set_flag(Flag::Overflow, false);
                Type::Number
            }
            Delivery::Parenthesised(value_type) => value_type,
            Delivery::Byte => {
                (self.rt.cpu().x, self.rt.cpu().y) = (self.rt.integer() as u8, 0);
                Type::Number
            }
            Delivery::Variable(kind) => self.point_at(self.rt.word(VARIABLE_POINTER), kind),
            Delivery::ClockText => self.point_at(self.rt.at(rom::ZERO), Kind::String),
        };
        self.rt.set_byte(VALUE_TYPE, value_type.flag());
        self.return_from_unit()
    }

    /// Leaves a variable's address in A and Y, as `PTRGET` does.
    fn point_at(&mut self, address: u16, kind: Kind) -> Type {
        self.rt.load_ay(address);
        self.rt.host.load_y(page(address));
        self.rt.cpu().set_flag(Flag::Carry, false);
        self.rt.set_byte(INTEGER_FLAG, kind.integer_flag());
        kind.value_type()
    }

    /// Leaves the text pointer and the stack as the original has them at an error.
    #[cold]
    pub(super) fn fail_at(&mut self, at: usize) {
        let site = self.cache.site(at);
        let stack_pointer = self.rt.cpu().s;
        let text_pointer = match stack_pointer < self.cache.instructions[at].least_stack {
            true => site.stack_checked_at,
            false => site.text_pointer,
        };
        self.rt.set_word(TEXT_POINTER, text_pointer);
        self.rt.host.jsr(rom::RAISE, self.return_to);
        self.rt.cpu().s = self.rt.cpu().s.min(stack_pointer.wrapping_sub(site.depth));
    }

    /// Raises an error that belongs to no instruction.
    #[cold]
    pub(super) fn abandon(&mut self, error: Error) -> Exit {
        self.rt.raise(error as u8);
        Exit::Yield
    }

    /// Searches for a line, and turns instruction `at` into a jump that need not.
    #[cold]
    pub(super) fn resolve(&mut self, at: usize, Jump { line, line_end }: Jump) -> Step<u16> {
        let start = self.rt.search_start(line, line_end);
        let search = self.lines.search(self.rt.board_mut(), start, line);
        let (end, cycles) = (search.address.wrapping_sub(1), search.cycles);
        self.rt.charge(cycles);
        self.rt.set_word(LINE_NUMBER, line);
        self.rt.note_search(0);
        self.rt.set_word(LINE_POINTER, search.address);
        ensure(search.found, Error::UndefinedStatement)?;
        let instruction = &mut self.cache.instructions[at];
        instruction.op = Op::Goto { line, end };
        instruction.cycles += cycles;
        Ok(end)
    }

    /// Gives where the statement ends, which the POKE itself may change.
    pub(super) fn poke(&mut self, end: u16) -> u16 {
        let (address, value) = (self.rt.word(LINE_NUMBER), self.rt.integer() as u8);
        self.rt.set_word(TEXT_POINTER, end);
        if address <= self.rt.at(FAC_ROUNDING) {
            self.rt.store_fac();
        }
        // An indexed store reads first, which a chip can tell.
        if address >= first_chip(self.rt.family()) {
            self.rt.board_mut().load(address);
        }
        self.rt.board_mut().poke(address, value);
        self.rt.cpu().a = value;
        self.rt.charge(costs::AFTER_POKE);
        self.rt.word(TEXT_POINTER)
    }

    /// One look of WAIT. Gives the bits that show.
    pub(in crate::basic) fn wait(&mut self) -> u8 {
        let address = self.rt.word(LINE_NUMBER);
        let bits =
            (self.rt.read_bus(address) ^ self.rt.byte(WAIT_INVERSION)) & self.rt.byte(WAIT_MASK);
        let board = self.rt.board();
        if bits == 0 && board.is_ram(address) {
            // Only an interrupt changes RAM, so the looks up to half-way there are left out.
            let calm = self
                .deadline
                .min(board.next_interrupt(false))
                .saturating_sub(board.now());
            let spare = (calm.saturating_sub(LONGEST_STALL) / 2).min(MAX_ALLOWANCE) as u32;
            self.rt.charge(spare - spare % costs::WAIT);
        }
        bits
    }
}
