//! Commands for BASIC programs.

use anyhow::{Result, anyhow, ensure};

use super::console::say;
use super::expression::value_of;
use super::program::{lines, show, text_at};
use super::words::Words;
use super::{Goal, Monitor, syntax};
use crate::basic::tokens::Dialect;
use crate::listing::list_line;
use crate::machine::{Machine, Value};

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
