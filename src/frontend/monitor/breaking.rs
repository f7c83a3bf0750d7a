//! Commands that set checkpoints and change them.

use anyhow::{Context, Result, ensure};

use super::Monitor;
use super::checkpoints::{Accesses, Checkpoint, Place};
use super::console::say;
use super::expression::{Expression, value_of};
use super::program;
use super::syntax::{Dialect, Scope};
use super::words::{Words, span};
use crate::machine::Machine;

const EXEC: Accesses = Accesses {
    exec: true,
    load: false,
    store: false,
};
const DATA: Accesses = Accesses {
    exec: false,
    load: true,
    store: true,
};
/// Without loads, which would report the fetch of each instruction as well.
const TRACED: Accesses = Accesses {
    store: true,
    ..EXEC
};

fn place(words: &mut Words, scope: Scope, usual: Accesses) -> Result<Place> {
    let mut after_line = *words;
    // Alone, the word may be a label.
    if after_line.take("line") && !after_line.is_empty() {
        *words = after_line;
        let line = words.decimal()?;
        if !program::has_line(scope.machine, line) {
            say(format_args!("the program has no line {line} at present"));
        }
        return Ok(Place::Line(line));
    }
    let mut accesses = Accesses::default();
    loop {
        let mut ahead = *words;
        let kind = match ahead.word("an address")?.to_ascii_lowercase().as_str() {
            _ if ahead.is_empty() => break,
            "exec" => &mut accesses.exec,
            "load" => &mut accesses.load,
            "store" => &mut accesses.store,
            _ => break,
        };
        (*kind, *words) = (true, ahead);
    }
    if accesses == Accesses::default() {
        accesses = usual;
    }
    if accesses.store && words.is_at_variable(scope) {
        let name = words.variable(scope)?.spelled(scope.machine)?;
        let value = value_of(scope.machine, &name);
        return Ok(Place::Variable(name, value));
    }
    let word = words.peek();
    if accesses.store && matches!(word.as_bytes(), [b'a'..=b'f' | b'A'..=b'F']) {
        say(format_args!(
            "note: `{word}` is an address here; `?{word}` is the variable"
        ));
    }
    let first = words.number(scope)?;
    let range = span(first, words.optional_number(scope)?.unwrap_or(first))?;
    Ok(Place::Memory(range, accesses))
}

/// The `if ...` that may end a command. A test of a line or a variable is in BASIC's words.
fn condition(
    words: &mut Words,
    scope: Scope,
    place: &Place,
) -> Result<Option<(Expression, String)>> {
    if !words.take("if") {
        return words.end().map(|()| None);
    }
    let dialect = match place {
        Place::Memory(..) => Dialect::Condition,
        Place::Line(_) | Place::Variable(..) => Dialect::Basic,
    };
    let (test, text) = words.expression(scope, dialect)?;
    words.end()?;
    // What can go wrong later goes wrong now.
    test.number(scope.machine)?;
    Ok(Some((test, text.into())))
}

impl Monitor {
    pub(super) fn add_breakpoint(
        &mut self,
        machine: &mut Machine,
        words: &mut Words,
    ) -> Result<()> {
        self.add_checkpoint(machine, words, EXEC, true)
    }

    pub(super) fn add_watchpoint(
        &mut self,
        machine: &mut Machine,
        words: &mut Words,
    ) -> Result<()> {
        self.add_checkpoint(machine, words, DATA, true)
    }

    pub(super) fn add_trace(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        self.add_checkpoint(machine, words, TRACED, false)
    }

    fn add_checkpoint(
        &mut self,
        machine: &Machine,
        words: &mut Words,
        usual: Accesses,
        stops: bool,
    ) -> Result<()> {
        if words.is_empty() {
            self.checkpoints
                .by_number
                .keys()
                .for_each(|&number| self.show_checkpoint(number));
            if self.checkpoints.by_number.is_empty() {
                say("there are no checkpoints");
            }
            return Ok(());
        }
        let scope = self.scope(machine);
        let place = place(words, scope, usual)?;
        let condition = condition(words, scope, &place)?;
        let checkpoint = Checkpoint {
            place,
            condition,
            stops,
            is_enabled: true,
            ignored: 0,
            commands: Vec::new(),
        };
        let number = self.checkpoints.last_number.checked_add(1);
        let number = number.context("there have been too many checkpoints")?;
        self.checkpoints.last_number = number;
        self.checkpoints.by_number.insert(number, checkpoint);
        self.show_checkpoint(number);
        Ok(())
    }

    pub(super) fn show_checkpoint(&self, number: u16) {
        say(format_args!(
            "#{number} {}",
            self.checkpoints.by_number[&number].describe(&self.symbols)
        ));
    }

    fn checkpoint_number(&self, words: &mut Words) -> Result<u16> {
        let number = words.decimal()?;
        ensure!(
            self.checkpoints.by_number.contains_key(&number),
            "there is no checkpoint {number}"
        );
        Ok(number)
    }

    fn change_checkpoint(&mut self, number: u16, change: impl FnOnce(&mut Checkpoint)) {
        self.checkpoints.by_number.entry(number).and_modify(change);
    }

    /// The number given, or all of them.
    fn chosen(&self, words: &mut Words) -> Result<Vec<u16>> {
        let number = words.optional(|words| self.checkpoint_number(words))?;
        words.end()?;
        Ok(number.map_or_else(
            || self.checkpoints.by_number.keys().copied().collect(),
            |number| vec![number],
        ))
    }

    pub(super) fn set_condition(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let number = self.checkpoint_number(words)?;
        let test = condition(
            words,
            self.scope(machine),
            &self.checkpoints.by_number[&number].place,
        )?;
        self.change_checkpoint(number, |checkpoint| checkpoint.condition = test);
        self.show_checkpoint(number);
        Ok(())
    }

    pub(super) fn set_commands(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        let (number, text) = (self.checkpoint_number(words)?, words.rest());
        ensure!(
            self.checkpoints.by_number[&number].stops,
            "a trace takes no commands; end a breakpoint's with `x`"
        );
        let unquoted = text
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'));
        let lines = unquoted
            .unwrap_or(text)
            .split(';')
            .map(|line| line.trim().replace("\\\"", "\""));
        let commands = lines.filter(|line| !line.is_empty()).collect();
        self.change_checkpoint(number, |checkpoint| checkpoint.commands = commands);
        self.show_checkpoint(number);
        Ok(())
    }

    pub(super) fn ignore(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let number = self.checkpoint_number(words)?;
        let hits = words.optional_number(self.scope(machine))?.unwrap_or(1);
        words.end()?;
        self.change_checkpoint(number, |checkpoint| checkpoint.ignored = hits);
        self.show_checkpoint(number);
        Ok(())
    }

    pub(super) fn delete(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        for number in self.chosen(words)? {
            self.checkpoints.by_number.remove(&number);
        }
        Ok(())
    }

    pub(super) fn enable(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        self.checkpoints.look_at_variables(machine);
        self.set_enabled(words, true)
    }

    pub(super) fn disable(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        self.set_enabled(words, false)
    }

    fn set_enabled(&mut self, words: &mut Words, is_enabled: bool) -> Result<()> {
        for number in self.chosen(words)? {
            self.change_checkpoint(number, |checkpoint| checkpoint.is_enabled = is_enabled);
        }
        Ok(())
    }

    pub(super) fn heed_brk(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        let is_on = words.take("on");
        ensure!(is_on || words.take("off"), "`on` or `off` is missing");
        words.end().map(|()| self.stops_at_brk = is_on)
    }
}
