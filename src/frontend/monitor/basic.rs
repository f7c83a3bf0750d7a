//! Commands for BASIC programs.

use anyhow::{Result, anyhow, ensure};

use super::console::say;
use super::expression::value_of;
use super::words::Words;
use super::{Goal, Monitor, syntax};
use crate::basic::address::PROGRAM_START;
use crate::basic::tokens::{Dialect, token};
use crate::frontend::quoting::quoted;
use crate::listing::list_line;
use crate::machine::{Machine, Value};
use crate::petscii::QUOTE;
use crate::program_text::{HEADER_LEN, Header};

const MAX_LINE_LEN: u16 = 255;
/// Direct mode counts as a line with a number above any that can be typed.
const LAST_LINE: u16 = 63999;

/// Each line's number and the address of its text, as far as the links lead forward.
fn lines(machine: &Machine) -> impl Iterator<Item = (u16, u16)> {
    let line_at = |address: u16| {
        let bytes = std::array::from_fn(|at| machine.peek(address.wrapping_add(at as u16)));
        Some((address, Header::parse(bytes)?))
    };
    let next = move |&(address, header): &(u16, Header)| {
        line_at(header.link).filter(|_| header.link > address)
    };
    std::iter::successors(line_at(machine.peek_word(machine.at(PROGRAM_START))), next)
        .map(|(address, header)| (header.number, address.wrapping_add(HEADER_LEN)))
}

/// The tokens from `start` to the end of the line.
fn text_at(machine: &Machine, start: u16) -> Vec<u8> {
    let bytes = (0..MAX_LINE_LEN).map(|offset| machine.peek(start.wrapping_add(offset)));
    bytes.take_while(|&byte| byte != 0).collect()
}

/// Between statements, BASIC's text pointer is on the byte before the next one.
fn next_statement(machine: &Machine) -> u16 {
    machine.text_pointer().wrapping_add(1)
}

pub(super) fn has_line(machine: &Machine, number: u16) -> bool {
    lines(machine).any(|(line, _)| line == number)
}

pub(super) fn is_at_start_of(machine: &Machine, number: u16) -> bool {
    lines(machine).any(|line| line == (number, next_statement(machine)))
}

/// The statement that is about to run, after its line's number.
pub(super) fn statement(machine: &Machine, line: u16) -> String {
    let mut text = text_at(machine, next_statement(machine));
    let mut is_quoted = false;
    let end = text
        .iter()
        .take_while(|&&byte| byte != token::REM)
        .position(|&byte| {
            is_quoted ^= byte == QUOTE;
            byte == b':' && !is_quoted
        });
    text.truncate(end.unwrap_or(text.len()));
    let dialect = Dialect::of(machine.model());
    if line > LAST_LINE {
        without_number(&text, dialect)
    } else {
        list_line(line, &text, dialect)
    }
}

/// `text` in the notation of listings, so that control codes show.
fn without_number(text: &[u8], dialect: Dialect) -> String {
    list_line(0, text, dialect)
        .trim_start_matches('0')
        .trim_start()
        .into()
}

pub(super) fn gosub(line: u16) -> String {
    match line {
        ..=LAST_LINE => format!("GOSUB in line {line}"),
        _ => "GOSUB at the prompt".into(),
    }
}

/// Text is in quotes, with its control codes spelled.
pub(super) fn shown(value: &Value) -> String {
    match value {
        Value::Text(codes) => quoted(codes),
        _ => value.to_string(),
    }
}

pub(super) fn show(name: &str, value: &Value) {
    say(format_args!("{name} = {}", shown(value)));
}

impl Monitor {
    pub(super) fn step_statement(
        &mut self,
        machine: &mut Machine,
        words: &mut Words,
    ) -> Result<()> {
        let left = words.count(self.scope(machine), 1)?;
        self.resume(machine, Goal::Statements { left });
        Ok(())
    }

    pub(super) fn trace_on(&mut self, _: &mut Machine, _: &mut Words) -> Result<()> {
        self.is_tracing = true;
        Ok(())
    }

    pub(super) fn trace_off(&mut self, _: &mut Machine, _: &mut Words) -> Result<()> {
        self.is_tracing = false;
        Ok(())
    }

    /// With no name, an array is shown by its size alone.
    pub(super) fn variables(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let variables = machine.variables();
        let array_of = |name: &str| name.split_once('(').map(|(array, _)| array.to_owned());
        if words.is_empty() {
            for group in variables
                .chunk_by(|(a, _), (b, _)| array_of(a).is_some() && array_of(a) == array_of(b))
            {
                match group {
                    [.., (last, _)] if array_of(last).is_some() => say(format_args!("DIM {last}")),
                    _ => group.iter().for_each(|(name, value)| show(name, value)),
                }
            }
            if variables.is_empty() {
                say("there are no variables");
            }
            return Ok(());
        }
        let wanted = Machine::short_name(words.rest().trim_end_matches("()"));
        let is_wanted = |(name, _): &&(String, Value)| {
            *name == wanted || array_of(name).as_ref() == Some(&wanted)
        };
        let shown = variables
            .iter()
            .filter(is_wanted)
            .inspect(|(name, value)| show(name, value))
            .count();
        ensure!(shown > 0, "the program has not made {wanted}");
        Ok(())
    }

    pub(super) fn assign(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let scope = self.scope(machine);
        let name = words.variable(scope)?.spelled(machine)?;
        ensure!(
            words.take_sign('='),
            "`=` and a value must follow the variable"
        );
        let value = words
            .expression(scope, syntax::Dialect::Basic)?
            .0
            .value(machine)?;
        words.end()?;
        let assigned = self.edit(machine).set_variable(&name, &value);
        assigned.map_err(|cause| anyhow!("{name} cannot be set: {cause}"))?;
        self.checkpoints.look_at_variables(machine);
        show(&name, &value_of(machine, &name));
        Ok(())
    }

    pub(super) fn list(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let first = words.optional(Words::decimal)?;
        let last = words.optional(Words::decimal)?.or(first);
        words.end()?;
        let wanted = first.unwrap_or(0)..=last.unwrap_or(u16::MAX);
        for (number, start) in lines(machine).filter(|(number, _)| wanted.contains(number)) {
            say(list_line(
                number,
                &text_at(machine, start),
                Dialect::of(machine.model()),
            ));
        }
        Ok(())
    }
}
