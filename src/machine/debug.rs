//! Breakpoints, watchpoints and stepping.

use std::collections::BTreeSet;

use super::{Machine, Stop, Watchpoint, address};
use crate::cpu::{Cycle, Flag};
use crate::kernal;
use crate::model::{Address, Family};

/// The processor's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Registers {
    /// The accumulator.
    pub a: u8,
    /// The X index.
    pub x: u8,
    /// The Y index.
    pub y: u8,
    /// The stack pointer.
    pub s: u8,
    /// The program counter.
    pub pc: u16,
    /// The flags, as `NV-BDIZC`.
    pub status: u8,
}

/// A point in a run. Native code does its work first and lets the time pass afterwards, so of two
/// points in one cycle the one that owes more is the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub cycle: Cycle,
    pub owed: u64,
}

impl Point {
    pub const NEVER: Self = Self {
        cycle: Cycle::MAX,
        owed: 0,
    };
}

/// The stops that the user has asked for.
#[derive(Clone, Default)]
pub struct Debugger {
    breakpoints: BTreeSet<u16>,
    lines: BTreeSet<u16>,
    every_statement: bool,
    watchpoints: Vec<Watchpoint>,
    /// Whether the keyboard's addresses are watched too, for the key feeder or the idle watch.
    listening: bool,
}

impl Debugger {
    pub fn wants(&self, pc: u16, family: Family) -> bool {
        let follows_basic = self.every_statement || !self.lines.is_empty();
        self.breakpoints.contains(&pc) || pc == address::STATEMENT.on(family) && follows_basic
    }
}

impl Machine {
    /// The processor's registers.
    pub fn registers(&self) -> Registers {
        let cpu = &self.host.system.cpu;
        Registers {
            a: cpu.a,
            x: cpu.x,
            y: cpu.y,
            s: cpu.s,
            pc: cpu.pc,
            status: cpu.status(),
        }
    }

    /// Changes the processor's registers. A halted processor goes on from a new `pc`.
    pub fn set_registers(&mut self, registers: Registers) {
        let Registers {
            a,
            x,
            y,
            s,
            pc,
            status,
        } = registers;
        let cpu = &mut self.host.system.cpu;
        if pc != cpu.pc {
            self.observer.halted = false;
            self.observer.stopped_in_editor = false;
        }
        (cpu.a, cpu.x, cpu.y, cpu.s, cpu.pc) = (a, x, y, s, pc);
        cpu.set_status(status);
    }

    /// Runs one instruction, or one piece of the built-in firmware's work.
    pub fn step(&mut self) -> Stop {
        self.step_until(Point::NEVER)
    }

    /// The same, but no further than to a point at which the run has once stopped.
    pub(crate) fn step_until(&mut self, end: Point) -> Stop {
        /// A damaged stack or snapshot can owe years.
        const LONGEST_STEP: u64 = 1 << 22;
        let start = self.now();
        let latest = end.cycle.min(start + LONGEST_STEP);
        loop {
            // An interrupt may lead into a handler, whose instructions are steps of their own.
            let is_masked = self.host.system.cpu.flag(Flag::InterruptDisable);
            let calm_until = self.board().next_interrupt(is_masked).min(latest);
            let slice = calm_until.saturating_sub(self.now()).min(self.host.owed());
            let stop = self.run_for(slice.max(1));
            let goes_on = match stop {
                Stop::Limit => self.host.owed() > 0 && !self.observer.halted && self.now() < latest,
                Stop::Breakpoint(_) | Stop::Statement { .. } => self.now() == start,
                _ => false,
            };
            if !goes_on || self.point() >= end {
                return stop;
            }
        }
    }

    pub(crate) fn point(&self) -> Point {
        Point {
            cycle: self.now(),
            owed: self.host.owed(),
        }
    }

    /// The raster line and the cycle in it, both from 0. A PET has no counter of lines.
    #[cfg(feature = "cli")]
    pub(crate) fn beam(&self) -> Option<(u16, u8)> {
        self.board().beam()
    }

    /// Sets or clears a stop before the instruction at `address`: [`Stop::Breakpoint`].
    pub fn set_breakpoint(&mut self, address: u16, set: bool) {
        include(&mut self.debugger.breakpoints, address, set);
        self.refresh_breakpoint(address);
    }

    /// Sets or clears a stop before the first statement of a BASIC line: [`Stop::Statement`].
    pub fn set_line_breakpoint(&mut self, line: u16, set: bool) {
        include(&mut self.debugger.lines, line, set);
        self.refresh_breakpoint(address::STATEMENT);
    }

    /// Whether to stop before every statement of a BASIC program: [`Stop::Statement`].
    pub fn set_statement_stops(&mut self, set: bool) {
        self.debugger.every_statement = set;
        self.refresh_breakpoint(address::STATEMENT);
    }

    /// Replaces the watchpoints: [`Stop::Watchpoint`]. They see the accesses of 6502 code, not those
    /// of the built-in firmware's native routines.
    pub fn set_watchpoints(&mut self, watchpoints: &[Watchpoint]) {
        self.debugger.watchpoints = watchpoints.to_vec();
        self.refresh_watchpoints();
    }

    /// TXTPTR: the byte of the program that BASIC has fetched last.
    pub(crate) fn text_pointer(&self) -> u16 {
        self.host.word(address::TEXT_POINTER)
    }

    /// The line of the statement that BASIC is about to begin, if it is.
    #[cfg(feature = "cli")]
    pub(crate) fn statement_ahead(&self) -> Option<u16> {
        let pc = self.host.system.cpu.pc;
        (self.current_line()).filter(|_| pc == self.at(address::STATEMENT) && self.is_firmware(pc))
    }

    /// The stop that comes before the next instruction, for one who wants them all.
    #[cfg(feature = "cli")]
    pub(crate) fn arrival(&self) -> Stop {
        match self.statement_ahead() {
            Some(line) => Stop::Statement { line },
            None => Stop::Breakpoint(self.host.system.cpu.pc),
        }
    }

    /// Runs `work` with none of the user's stops.
    pub(super) fn undisturbed(&mut self, work: impl FnOnce(&mut Self)) {
        let debugger = self.swap_debugger(Debugger::default());
        work(self);
        self.swap_debugger(debugger);
    }

    pub(super) fn swap_debugger(&mut self, debugger: Debugger) -> Debugger {
        let old = std::mem::replace(&mut self.debugger, debugger);
        let breakpoints = &old.breakpoints | &self.debugger.breakpoints;
        for pc in breakpoints.into_iter().chain([self.at(address::STATEMENT)]) {
            self.refresh_breakpoint(pc);
        }
        self.refresh_watchpoints();
        old
    }

    pub(super) fn debugging_stop(&self, pc: u16, in_firmware: bool) -> Option<Stop> {
        if self.debugger.breakpoints.contains(&pc) {
            return Some(Stop::Breakpoint(pc));
        }
        let line =
            (pc == self.at(address::STATEMENT) && in_firmware).then(|| self.current_line())??;
        let wanted = self.debugger.every_statement
            || self.debugger.lines.contains(&line) && self.is_at_start_of(line);
        wanted.then_some(Stop::Statement { line })
    }

    /// Before a line's first statement, the text pointer is on its number, not on a colon.
    pub(super) fn is_at_start_of(&self, line: u16) -> bool {
        let before = |distance| self.peek(self.text_pointer().wrapping_sub(distance));
        before(4) == 0 && u16::from_le_bytes([before(1), before(0)]) == line
    }

    pub(super) fn at_watchpoint(&mut self, address: u16, write: bool) -> Option<Stop> {
        let pc = self.host.system.cpu.pc;
        let by_kernal = pc >= address::KERNAL_ROM && self.is_firmware(pc);
        if self.debugger.listening
            && !write
            && !by_kernal
            && kernal::is_keyboard_address(&self.host, address)
        {
            self.host.keyboard_peeked = true;
        }
        let asked_for = self.debugger.watchpoints.iter().any(|watchpoint| {
            watchpoint.range.contains(&address)
                && if write {
                    watchpoint.store
                } else {
                    watchpoint.load
                }
        });
        asked_for.then_some(Stop::Watchpoint { address, write })
    }

    pub(super) fn listen_to_keyboard(&mut self, listening: bool) {
        if std::mem::replace(&mut self.debugger.listening, listening) != listening {
            self.refresh_watchpoints();
        }
    }

    fn refresh_watchpoints(&mut self) {
        let keyboard = address::KEYBOARD_STATE.map(|place| Watchpoint {
            range: self.at(place)..=self.at(place),
            load: true,
            store: false,
        });
        let mut watchpoints = self.debugger.watchpoints.clone();
        watchpoints.extend(keyboard.into_iter().filter(|_| self.debugger.listening));
        self.host.system.set_watchpoints(&watchpoints);
    }
}

fn include(set: &mut BTreeSet<u16>, member: u16, included: bool) {
    if included {
        set.insert(member);
    } else {
        set.remove(&member);
    }
}
