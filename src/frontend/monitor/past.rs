//! Commands that look into the past, or go back there.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

use super::Monitor;
use super::checkpoints::{Checkpoints, spell};
use super::console::say;
use super::expression::value_of;
use super::syntax::Scope;
use super::timeline::{Found, Probe, run_to};
use super::words::{Words, span};
use super::{code, program};
use crate::machine::{Machine, Point, Stop, Value, Watchpoint};

const USUAL_HISTORY: u16 = 20;
const NO_PAST: &str = "the history begins here";

/// Keeps what `note` makes of the machine before each step.
struct Steps<T, F> {
    note: F,
    next: Option<(Point, T)>,
    notes: BTreeMap<Point, T>,
}

impl<T, F: Fn(&Machine) -> T> Steps<T, F> {
    fn noting(note: F) -> Self {
        Self {
            note,
            next: None,
            notes: BTreeMap::new(),
        }
    }
}

impl<T, F: Fn(&Machine) -> T> Probe for Steps<T, F> {
    const WALKS: bool = true;

    fn begin(&mut self, copy: &mut Machine) {
        self.next = Some((copy.point(), (self.note)(copy)));
    }

    fn is_hit(&mut self, copy: &Machine, _: Stop) -> bool {
        let last = self.next.replace((copy.point(), (self.note)(copy)));
        // A stretch may begin in the middle of a step.
        let whole = last.filter(|(point, _)| point.owed == 0);
        whole
            .map(|(point, note)| self.notes.insert(point, note))
            .is_some()
    }
}

struct Statements;

impl Probe for Statements {
    const WALKS: bool = false;

    fn is_hit(&mut self, _: &Machine, stop: Stop) -> bool {
        matches!(stop, Stop::Statement { .. })
    }
}

struct CheckpointHits {
    checkpoints: Checkpoints,
    /// The one that was hit at the latest stop.
    latest: Option<u16>,
}

impl Probe for CheckpointHits {
    const WALKS: bool = false;

    fn begin(&mut self, copy: &mut Machine) {
        self.checkpoints.stops().install(copy, true);
        self.checkpoints.look_at_variables(copy);
    }

    fn is_hit(&mut self, copy: &Machine, stop: Stop) -> bool {
        self.latest = self.checkpoints.first_to_hold(copy, stop);
        self.latest.is_some()
    }
}

/// No watchpoint sees the native firmware's work on its own variables, so a change counts too.
struct Writes {
    range: RangeInclusive<u16>,
    seen: Vec<u8>,
}

impl Writes {
    fn has_changed(&mut self, copy: &Machine) -> bool {
        let held = self.range.clone().filter(|&address| copy.is_ram(address));
        let bytes = held.map(|address| copy.peek(address)).collect::<Vec<_>>();
        let old = std::mem::replace(&mut self.seen, bytes);
        // Otherwise the banks have been switched.
        old.len() == self.seen.len() && old != self.seen
    }
}

impl Probe for Writes {
    const WALKS: bool = true;

    fn begin(&mut self, copy: &mut Machine) {
        let range = self.range.clone();
        copy.set_watchpoints(&[Watchpoint {
            range,
            load: false,
            store: true,
        }]);
        self.has_changed(copy);
    }

    fn is_hit(&mut self, copy: &Machine, stop: Stop) -> bool {
        self.has_changed(copy) || matches!(stop, Stop::Watchpoint { .. })
    }

    fn may_hit(&mut self, copy: &Machine, end: Point) -> Result<bool> {
        let (mut copy, mut is_written) = (copy.rehearsal(), false);
        self.begin(&mut copy);
        run_to(&mut copy, end.cycle, |stop| {
            is_written |= matches!(stop, Stop::Watchpoint { .. })
        })?;
        Ok(is_written || self.has_changed(&copy))
    }
}

/// Finds the first stop after the change.
struct Changes {
    name: String,
    seen: Value,
}

impl Probe for Changes {
    const WALKS: bool = false;

    fn begin(&mut self, copy: &mut Machine) {
        self.seen = value_of(copy, &self.name);
    }

    fn is_hit(&mut self, copy: &Machine, _: Stop) -> bool {
        std::mem::replace(&mut self.seen, value_of(copy, &self.name)) != self.seen
    }
}

impl Monitor {
    fn find(
        &mut self,
        machine: &Machine,
        count: u16,
        probe: &mut impl Probe,
    ) -> Result<Option<Found>> {
        self.timeline
            .find(machine.point(), machine.point(), count.into(), probe)
    }

    fn go_back(
        &mut self,
        machine: &mut Machine,
        found: Found,
        probe: &mut impl Probe,
    ) -> Result<()> {
        machine.go_back_to(self.timeline.reach(found, probe)?);
        self.timeline.end_at(found);
        self.checkpoints.look_at_variables(machine);
        self.has_gone_back = true;
        Ok(())
    }

    pub(super) fn retrace_steps(&mut self, machine: &mut Machine, count: u16) -> Result<()> {
        self.retrace(machine, count, &mut Steps::noting(|_| ()))
    }

    /// Goes back `count` hits, or as far as there are any.
    fn retrace(&mut self, machine: &mut Machine, count: u16, probe: &mut impl Probe) -> Result<()> {
        let found = self.find(machine, count, probe)?.context(NO_PAST)?;
        self.go_back(machine, found, probe)?;
        if found.count < count.into() {
            say(NO_PAST);
        }
        Ok(())
    }

    pub(super) fn step_back(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let count = words.count(self.scope(machine), 1)?;
        self.retrace_steps(machine, count)?;
        self.show_place(machine);
        Ok(())
    }

    pub(super) fn statement_back(
        &mut self,
        machine: &mut Machine,
        words: &mut Words,
    ) -> Result<()> {
        let count = words.count(self.scope(machine), 1)?;
        self.retrace(machine, count, &mut Statements)?;
        self.show_statement_or_place(machine);
        Ok(())
    }

    pub(super) fn run_back(&mut self, machine: &mut Machine, _: &mut Words) -> Result<()> {
        let mut probe = CheckpointHits {
            checkpoints: self.checkpoints.clone(),
            latest: None,
        };
        let found = self.find(machine, 1, &mut probe)?;
        self.go_back(
            machine,
            found.context("no checkpoint is met earlier in the history")?,
            &mut probe,
        )?;
        probe
            .latest
            .into_iter()
            .for_each(|number| self.show_checkpoint(number));
        self.show_statement_or_place(machine);
        Ok(())
    }

    pub(super) fn last_write(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let scope = self.scope(machine);
        if words.is_at_variable(scope)
            || machine.variable(words.peek()).is_some() && words.peek().len() <= 2
        {
            let name = words.variable(scope)?.spelled(machine)?;
            words.end()?;
            return self.last_change(machine, name);
        }
        let first = words.number(scope)?;
        let range = span(first, words.optional_number(scope)?.unwrap_or(first))?;
        words.end()?;
        let (place, present) = (spell(&range, &self.symbols), machine.point());
        let mut probe = Writes {
            range,
            seen: Vec::new(),
        };
        let found = self.find(machine, 1, &mut probe)?;
        let found =
            found.with_context(|| format!("nothing has written to {place} in the history"))?;
        let is_basics = self.timeline.reach(found, &mut probe)?.is_interpreting();
        if !is_basics {
            self.go_back(machine, found, &mut probe)?;
        } else if !self.go_to_statement_before(machine, found.after)? {
            bail!("BASIC has written to {place} before the first statement in the history");
        }
        say(format_args!(
            "{place} was last written here, {} cycles ago",
            present.cycle - machine.point().cycle
        ));
        self.show_statement_or_place(machine);
        Ok(())
    }

    fn last_change(&mut self, machine: &mut Machine, name: String) -> Result<()> {
        let (present, seen) = (machine.point(), value_of(machine, &name));
        let mut probe = Changes {
            name: name.clone(),
            seen,
        };
        // The change may show only now.
        let limit = Point {
            owed: present.owed + 1,
            ..present
        };
        let unchanged = || format!("{name} has not changed in the history");
        let found = self
            .timeline
            .find(present, limit, 1, &mut probe)?
            .with_context(unchanged)?;
        let new = program::shown(&value_of(&self.timeline.reach(found, &mut probe)?, &name));
        ensure!(
            self.go_to_statement_before(machine, found.point)?,
            unchanged()
        );
        let old = program::shown(&value_of(machine, &name));
        say(format_args!(
            "{name} last changed here, from {old} to {new}"
        ));
        self.show_statement_or_place(machine);
        Ok(())
    }

    /// Says whether there is one.
    fn go_to_statement_before(&mut self, machine: &mut Machine, limit: Point) -> Result<bool> {
        let found = self
            .timeline
            .find(machine.point(), limit, 1, &mut Statements)?;
        let gone = found.map(|found| self.go_back(machine, found, &mut Statements));
        Ok(gone.transpose()?.is_some())
    }

    pub(super) fn history(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let count = words.count(self.scope(machine), USUAL_HISTORY)?;
        let (symbols, stopwatch_start) = (&self.symbols, self.stopwatch_start);
        let row = |copy: &Machine| {
            code::place(
                Scope {
                    machine: copy,
                    symbols,
                },
                stopwatch_start,
            )
        };
        let mut probe = Steps::noting(row);
        let found =
            self.timeline
                .find(machine.point(), machine.point(), count.into(), &mut probe)?;
        let rows = probe
            .notes
            .range(found.context(NO_PAST)?.point..machine.point());
        rows.for_each(|(_, row)| say(row));
        Ok(())
    }
}
