//! Breakpoints and watchpoints, which VICE calls checkpoints and numbers together.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Result, ensure};

use super::Monitor;
use super::basic;
use super::console::say;
use super::registers::Condition;
use super::words::{Words, span};
use crate::machine::{Machine, Stop, Watchpoint};

enum Place {
    Address(u16),
    Line(u16),
    Memory(Watchpoint),
}

struct Checkpoint {
    place: Place,
    condition: Option<Condition>,
    is_enabled: bool,
}

impl Checkpoint {
    fn explains(&self, machine: &Machine, stop: Stop) -> bool {
        let is_here = match (&self.place, stop) {
            (Place::Address(ours), Stop::Breakpoint(address)) => *ours == address,
            (Place::Line(ours), Stop::Statement { line }) => {
                *ours == line && basic::is_at_start_of(machine, line)
            }
            (Place::Memory(ours), Stop::Watchpoint { address, write }) => {
                ours.range.contains(&address) && if write { ours.store } else { ours.load }
            }
            _ => false,
        };
        is_here
            && self.is_enabled
            && self
                .condition
                .as_ref()
                .is_none_or(|test| test.holds(machine.registers()))
    }
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::Address(address) => write!(f, "break at ${address:04x}")?,
            Place::Line(line) => write!(f, "break at line {line}")?,
            Place::Memory(Watchpoint { range, load, store }) => {
                let access = if !load {
                    "store"
                } else if !store {
                    "load"
                } else {
                    "load and store"
                };
                write!(f, "watch {access} at ${:04x}", range.start())?;
                if range.end() > range.start() {
                    write!(f, "-${:04x}", range.end())?;
                }
            }
        }
        if let Some(condition) = &self.condition {
            write!(f, " {condition}")?;
        }
        f.write_str(if self.is_enabled { "" } else { " (disabled)" })
    }
}

#[derive(Default)]
pub(super) struct Checkpoints {
    by_number: BTreeMap<u16, Checkpoint>,
    last_number: u16,
}

impl Checkpoints {
    /// Gives the machine the checkpoints that are enabled, or takes them away.
    pub fn install(&self, machine: &mut Machine, is_on: bool) {
        let mut watchpoints = Vec::new();
        for checkpoint in self
            .by_number
            .values()
            .filter(|checkpoint| checkpoint.is_enabled)
        {
            match &checkpoint.place {
                Place::Address(address) => machine.set_breakpoint(*address, is_on),
                Place::Line(line) => machine.set_line_breakpoint(*line, is_on),
                Place::Memory(watchpoint) if is_on => watchpoints.push(watchpoint.clone()),
                Place::Memory(_) => {}
            }
        }
        machine.set_watchpoints(&watchpoints);
    }

    /// Says which checkpoint has caused `stop`. False if none wants the machine to stay stopped.
    pub fn announce(&self, machine: &Machine, stop: Stop) -> bool {
        let hit = self
            .by_number
            .iter()
            .find(|(_, checkpoint)| checkpoint.explains(machine, stop));
        match (hit, stop) {
            (None, _) => return false,
            (Some((number, _)), Stop::Watchpoint { address, write }) => {
                let access = if write { "store" } else { "load" };
                say(format_args!(
                    "#{number} {access} at ${address:04x}, which holds ${:02x}",
                    machine.peek(address)
                ));
            }
            (Some((number, checkpoint)), _) => say(format_args!("#{number} {checkpoint}")),
        }
        true
    }

    fn add(&mut self, place: Place, words: &mut Words) -> Result<()> {
        let checkpoint = Checkpoint {
            place,
            condition: Condition::parse(words)?,
            is_enabled: true,
        };
        ensure!(
            self.last_number < u16::MAX,
            "there have been too many checkpoints"
        );
        self.last_number += 1;
        say(format_args!("#{} {checkpoint}", self.last_number));
        self.by_number.insert(self.last_number, checkpoint);
        Ok(())
    }

    fn list(&self) -> Result<()> {
        for (number, checkpoint) in &self.by_number {
            say(format_args!("#{number} {checkpoint}"));
        }
        if self.by_number.is_empty() {
            say("there are no checkpoints");
        }
        Ok(())
    }

    /// The number given, or all of them.
    fn chosen(&self, words: &mut Words) -> Result<Vec<u16>> {
        let Some(number) = words.optional(Words::decimal)? else {
            return words
                .end()
                .map(|()| self.by_number.keys().copied().collect());
        };
        words.end()?;
        ensure!(
            self.by_number.contains_key(&number),
            "there is no checkpoint {number}"
        );
        Ok(vec![number])
    }

    fn set_enabled(&mut self, words: &mut Words, is_enabled: bool) -> Result<()> {
        for number in self.chosen(words)? {
            self.by_number
                .entry(number)
                .and_modify(|checkpoint| checkpoint.is_enabled = is_enabled);
        }
        Ok(())
    }
}

impl Monitor {
    pub(super) fn add_breakpoint(
        &mut self,
        machine: &mut Machine,
        words: &mut Words,
    ) -> Result<()> {
        let place = if words.is_empty() {
            return self.checkpoints.list();
        } else if words.take("line") {
            let line = words.decimal()?;
            if !basic::has_line(machine, line) {
                say(format_args!("the program has no line {line} at present"));
            }
            Place::Line(line)
        } else {
            Place::Address(words.number()?)
        };
        self.checkpoints.add(place, words)
    }

    pub(super) fn add_watchpoint(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        if words.is_empty() {
            return self.checkpoints.list();
        }
        let (load, store) = (words.take("load"), words.take("store"));
        let first = words.number()?;
        let range = span(first, words.optional(Words::number)?.unwrap_or(first))?;
        self.checkpoints.add(
            Place::Memory(Watchpoint {
                range,
                load: load || !store,
                store: store || !load,
            }),
            words,
        )
    }

    pub(super) fn delete(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        for number in self.checkpoints.chosen(words)? {
            self.checkpoints.by_number.remove(&number);
        }
        Ok(())
    }

    pub(super) fn enable(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        self.checkpoints.set_enabled(words, true)
    }

    pub(super) fn disable(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        self.checkpoints.set_enabled(words, false)
    }
}
