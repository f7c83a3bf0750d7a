//! Showing machine code: the disassembly, the place of a stop, and the calls that have led there.

use anyhow::Result;

use super::console::say;
use super::memory::hex;
use super::syntax::Scope;
use super::words::Words;
use super::{Monitor, program};
use crate::cpu::Instruction;
use crate::frontend::{read_text, register};
use crate::machine::{Bank, Caller, Machine};

/// How far `d` goes when it is given no end.
const PAGE: u16 = 0x1f;
const LONGEST_SOURCE_LINE: usize = 160;

/// An instruction as a row of disassembly.
fn instruction_at(scope: Scope, bank: Bank, address: u16) -> (Instruction, String) {
    let instruction = Instruction::decode(address, |at| scope.machine.peek_in(bank, at));
    let text = instruction.with_names(|operand| operand_name(scope, address, operand));
    (
        instruction,
        format!(".C:{address:04x}  {:11} {text}", hex(instruction.bytes())),
    )
}

fn operand_name(scope: Scope, pc: u16, operand: u16) -> Option<String> {
    let Scope { machine, symbols } = scope;
    // A program may well use the firmware's zero page, or the RAM under its code, for its own ends.
    let is_firmwares = machine.is_rom(pc) || machine.is_system(operand);
    let name = if is_firmwares {
        symbols.name(operand)
    } else {
        symbols.own_name(operand)
    };
    let high_byte = || Some(format!("{}+1", symbols.own_name(operand.checked_sub(1)?)?));
    name.map(str::to_owned).or_else(high_byte)
}

/// The instruction that is about to run, with the registers and the stopwatch.
pub(super) fn place(scope: Scope, stopwatch_start: u64) -> String {
    let registers = scope.machine.registers();
    let (_, row) = instruction_at(scope, Bank::Cpu, registers.pc);
    let elapsed = scope.machine.cycles().saturating_sub(stopwatch_start);
    let line = scope
        .machine
        .current_line()
        .filter(|_| scope.machine.is_interpreting());
    let name = routine_at(scope, registers.pc).or(line.map(|line| format!("in line {line}")));
    let name = name.map_or(String::new(), |name| format!("  {name}"));
    format!(
        "{row:42} {} {elapsed:9}{name}",
        register::summary(registers)
    )
}

fn routine_at(Scope { machine, symbols }: Scope, address: u16) -> Option<String> {
    match machine.is_rom(address) {
        true => symbols.name(address).map(str::to_owned),
        false => symbols.describe(address),
    }
}

impl Monitor {
    pub(super) fn show_place(&mut self, machine: &Machine) {
        let pc = machine.registers().pc;
        let line = self.symbols.line_at(pc).filter(|_| !machine.is_rom(pc));
        let line = line.map(|(path, number)| (path.to_owned(), number));
        if let Some((path, number)) = line.as_ref().filter(|_| line != self.shown_line) {
            let source = path
                .is_file()
                .then(|| read_text(path).ok())
                .flatten()
                .unwrap_or_default();
            let text = source
                .lines()
                .nth(number.saturating_sub(1))
                .unwrap_or_default();
            let text: String = text
                .trim()
                .replace('\t', " ")
                .chars()
                .take(LONGEST_SOURCE_LINE)
                .collect();
            say(format!("{}:{number}  {text}", path.display()).trim_end());
        }
        say(place(self.scope(machine), self.stopwatch_start));
        (self.cursor, self.shown_line) = (pc, line);
    }

    pub(super) fn show_statement_or_place(&mut self, machine: &Machine) {
        self.shown_line = None;
        match machine.statement_ahead() {
            Some(line) => say(program::statement(machine, line)),
            None => self.show_place(machine),
        }
    }

    pub(super) fn disassemble(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let range = self.page(machine, words, PAGE)?;
        let mut address = *range.start();
        loop {
            let scope = self.scope(machine);
            let (instruction, row) = instruction_at(scope, self.bank, address);
            let label = self
                .symbols
                .name(address)
                .filter(|_| machine.is_rom(address));
            if let Some(label) = label.or(self.symbols.own_name(address)) {
                say(format_args!("{label}:"));
            }
            say(row);
            self.cursor = instruction.next_address();
            if !(address..=*range.end()).contains(&self.cursor) {
                return Ok(());
            }
            address = self.cursor;
        }
    }

    pub(super) fn backtrace(&mut self, machine: &mut Machine, _: &mut Words) -> Result<()> {
        let scope = self.scope(machine);
        let at = |address| {
            let (_, row) = instruction_at(scope, Bank::Cpu, address);
            let line = self
                .symbols
                .line_at(address)
                .filter(|_| !machine.is_rom(address));
            let line = line.map_or(String::new(), |(path, number)| {
                format!("{}:{number}", path.display())
            });
            format!(
                "{row:42} {:20} {line}",
                routine_at(scope, address).unwrap_or_default()
            )
        };
        let here = match machine.statement_ahead() {
            Some(line) => program::statement(machine, line),
            None => at(machine.registers().pc),
        };
        let callers = machine.callers().into_iter().map(|caller| match caller {
            Caller::Jsr(address) => at(address),
            Caller::Gosub(line) => program::gosub(line),
        });
        for (depth, row) in [here].into_iter().chain(callers).enumerate() {
            say(format_args!("({depth}) {}", row.trim_end()));
        }
        Ok(())
    }
}
