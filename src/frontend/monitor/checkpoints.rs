//! Breakpoints, watchpoints and traces, which VICE calls checkpoints and numbers together.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::console::say;
use super::expression::{Expression, value_of};
use super::program;
use crate::frontend::symbols::Symbols;
use crate::machine::{Machine, Stop, Value, Watchpoint};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Accesses {
    pub exec: bool,
    pub load: bool,
    pub store: bool,
}

#[derive(Clone)]
pub(super) enum Place {
    Memory(RangeInclusive<u16>, Accesses),
    Line(u16),
    /// With the value that it was last seen to have.
    Variable(String, Value),
}

#[derive(Clone)]
pub(super) struct Checkpoint {
    pub place: Place,
    /// With its text.
    pub condition: Option<(Expression, String)>,
    /// A trace only reports.
    pub stops: bool,
    pub is_enabled: bool,
    /// How many more hits to pass over.
    pub ignored: u16,
    /// To be carried out when it has stopped a run.
    pub commands: Vec<String>,
}

impl Checkpoint {
    /// What has happened, if that is its business and its condition holds.
    fn meet(&mut self, machine: &Machine, stop: Stop) -> Option<Hit> {
        let hit = match (&mut self.place, stop) {
            _ if !self.is_enabled => None,
            (Place::Memory(range, accesses), Stop::Breakpoint(address)) => {
                (accesses.exec && range.contains(&address)).then_some(Hit::Arrival)
            }
            (Place::Memory(range, accesses), Stop::Watchpoint { address, write }) => {
                let is_watched = if write { accesses.store } else { accesses.load };
                (is_watched && range.contains(&address)).then_some(Hit::Access { address, write })
            }
            (Place::Line(ours), Stop::Statement { line }) => {
                (*ours == line && program::is_at_start_of(machine, line)).then_some(Hit::Arrival)
            }
            // Elsewhere the original ROMs may have stored half a value.
            (Place::Variable(name, seen), Stop::Statement { .. } | Stop::Ready) => {
                let old = std::mem::replace(seen, value_of(machine, name));
                (old != *seen).then(|| {
                    Hit::Change(format!(
                        "{name} has changed from {} to {}",
                        program::shown(&old),
                        program::shown(seen)
                    ))
                })
            }
            _ => None,
        };
        let holds =
            |(test, _): &(Expression, _)| test.number(machine).is_ok_and(|truth| truth != 0.0);
        hit.filter(|_| self.condition.as_ref().is_none_or(holds))
    }

    pub fn describe(&self, symbols: &Symbols) -> String {
        let verb = |own| if self.stops { own } else { "trace" };
        let mut text = match &self.place {
            Place::Line(line) => format!("{} at line {line}", verb("break")),
            Place::Variable(name, _) => format!("{} variable {name}", verb("watch")),
            Place::Memory(
                range,
                Accesses {
                    load: false,
                    store: false,
                    ..
                },
            ) => {
                format!("{} at {}", verb("break"), spell(range, symbols))
            }
            &Place::Memory(ref range, Accesses { exec, load, store }) => {
                let kinds = [(exec, "exec"), (load, "load"), (store, "store")].into_iter();
                let kinds: Vec<_> = kinds
                    .filter_map(|(is_on, name)| is_on.then_some(name))
                    .collect();
                format!(
                    "{} {} at {}",
                    verb("watch"),
                    kinds.join(" and "),
                    spell(range, symbols)
                )
            }
        };
        text.extend(self.condition.iter().map(|(_, test)| format!(" if {test}")));
        text.extend((self.ignored > 0).then(|| format!(" (ignoring {} hits)", self.ignored)));
        text.extend(
            (!self.commands.is_empty()).then(|| format!(", then {}", self.commands.join("; "))),
        );
        text + if self.is_enabled { "" } else { " (disabled)" }
    }
}

pub(super) fn spell(range: &RangeInclusive<u16>, symbols: &Symbols) -> String {
    let (first, last) = (*range.start(), *range.end());
    let end = if last > first {
        format!("-${last:04x}")
    } else {
        String::new()
    };
    let name = symbols
        .name(first)
        .map_or(String::new(), |name| format!(" ({name})"));
    format!("${first:04x}{end}{name}")
}

enum Hit {
    Arrival,
    Access { address: u16, write: bool },
    Change(String),
}

/// What the checkpoints make of a stop.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reaction {
    None,
    Report,
    Hold,
}

/// The stops that a machine is to make.
#[derive(Default)]
pub(super) struct Stops {
    pub breakpoints: Vec<RangeInclusive<u16>>,
    pub watchpoints: Vec<Watchpoint>,
    pub lines: Vec<u16>,
    pub statements: bool,
}

impl Stops {
    pub fn install(&self, machine: &mut Machine, is_on: bool) {
        for address in self.breakpoints.iter().cloned().flatten() {
            machine.set_breakpoint(address, is_on);
        }
        for &line in &self.lines {
            machine.set_line_breakpoint(line, is_on);
        }
        machine.set_watchpoints(if is_on { &self.watchpoints } else { &[] });
        machine.set_statement_stops(is_on && self.statements);
    }
}

#[derive(Clone, Default)]
pub(super) struct Checkpoints {
    pub by_number: BTreeMap<u16, Checkpoint>,
    pub last_number: u16,
    /// The commands of those that the last stop has met, each with its checkpoint for messages.
    pub due: Vec<(String, String)>,
}

impl Checkpoints {
    pub fn stops(&self) -> Stops {
        let mut stops = Stops::default();
        for checkpoint in self
            .by_number
            .values()
            .filter(|checkpoint| checkpoint.is_enabled)
        {
            match checkpoint.place {
                Place::Line(line) => stops.lines.push(line),
                Place::Variable(..) => stops.statements = true,
                Place::Memory(ref range, Accesses { exec, load, store }) => {
                    stops.breakpoints.extend(exec.then(|| range.clone()));
                    if load || store {
                        stops.watchpoints.push(Watchpoint {
                            range: range.clone(),
                            load,
                            store,
                        });
                        // BASIC then keeps its time up to date, so a stop's point can be found again.
                        stops.statements = true;
                    }
                }
            }
        }
        stops
    }

    /// Takes the variables as they are now for unchanged.
    pub fn look_at_variables(&mut self, machine: &Machine) {
        for checkpoint in self.by_number.values_mut() {
            if let Place::Variable(name, seen) = &mut checkpoint.place {
                *seen = value_of(machine, name);
            }
        }
    }

    /// The first that would hold the machine at `stop`, if no hit were ignored.
    pub fn first_to_hold(&mut self, machine: &Machine, stop: Stop) -> Option<u16> {
        let holding = self
            .by_number
            .iter_mut()
            .filter(|(_, checkpoint)| checkpoint.stops);
        let met = holding
            .filter_map(|(&number, checkpoint)| checkpoint.meet(machine, stop).and(Some(number)));
        met.min()
    }

    /// Says which checkpoints `stop` has met.
    pub fn announce(&mut self, machine: &Machine, symbols: &Symbols, stop: Stop) -> Reaction {
        let mut reaction = Reaction::None;
        self.due.clear();
        for (number, checkpoint) in &mut self.by_number {
            let Some(hit) = checkpoint.meet(machine, stop) else {
                continue;
            };
            if checkpoint.ignored > 0 {
                checkpoint.ignored -= 1;
                continue;
            }
            let text = match hit {
                Hit::Arrival => checkpoint.describe(symbols),
                Hit::Change(text) => text,
                Hit::Access { address, write } => format!(
                    "{} at {}, which holds ${:02x}",
                    if write { "store" } else { "load" },
                    spell(&(address..=address), symbols),
                    machine.peek(address)
                ),
            };
            say(format_args!("#{number} {text}"));
            (self.due).extend(
                checkpoint
                    .commands
                    .iter()
                    .map(|line| (format!("#{number}"), line.clone())),
            );
            reaction = reaction.max(if checkpoint.stops {
                Reaction::Hold
            } else {
                Reaction::Report
            });
        }
        reaction
    }
}
