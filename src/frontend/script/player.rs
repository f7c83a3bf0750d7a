//! Carrying out the steps of a script.

use std::fs::File;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::coverage::{Coverage, Survey};
use super::expect::{Events, is_on_screen};
use super::setup::Volume;
use super::steps::{Expectation, Quantity, Script, Span, Step};
use crate::cpu::Flag;
use crate::frontend::register::Register;
use crate::machine::{Machine, Registers, Stop, Watchpoint};
use crate::{media, snapshot};

const DEFAULT_TIMEOUT: Span = Span::Seconds(600.0);
/// How much time passes between two emptyings of the printer, which nobody reads.
const SLICE_CYCLES: u64 = 1 << 24;

pub(super) struct Player {
    pub machine: Machine,
    timeout: Span,
    events: Events,
    /// Where `wait until` has stopped the program, if only calls have run since.
    reached: Option<u16>,
    /// Whether the script asks about its status.
    has_debug_cart: bool,
    survey: Option<Survey>,
    /// Whether the script has asked about an error of BASIC's, so that one is no failure.
    expects_error: bool,
    /// For the copies of disks.
    scratch: TempDir,
    insertions: u32,
}

impl Player {
    pub fn new(
        machine: Machine,
        script: &Script,
        scratch: TempDir,
        survey: Option<Survey>,
    ) -> Self {
        let asks_for_status = |(_, step): &(_, Step)| {
            matches!(
                step,
                Step::Expect(Expectation::Quantity(Quantity::Status, ..))
            )
        };
        let mut player = Self {
            machine,
            timeout: DEFAULT_TIMEOUT,
            events: Events::default(),
            reached: None,
            has_debug_cart: script.steps.iter().any(asks_for_status),
            survey,
            expects_error: false,
            scratch,
            insertions: 0,
        };
        player.equip();
        player
    }

    fn equip(&mut self) {
        if self.has_debug_cart {
            self.machine.set_debug_cart(true);
        }
        if let Some(survey) = &self.survey {
            survey.begin(&mut self.machine);
        }
    }

    /// To be called before the machine is given up.
    fn collect_coverage(&mut self) {
        if let (Some(survey), Some(profile)) = (&mut self.survey, self.machine.profile()) {
            survey.collect(&profile);
        }
    }

    pub fn coverage(mut self) -> Coverage {
        self.collect_coverage();
        self.survey
            .map(|survey| survey.coverage)
            .unwrap_or_default()
    }

    pub fn take(&mut self, step: &Step) -> Result<()> {
        let machine = &mut self.machine;
        match step {
            Step::At(cycle) => {
                // A run ends with an instruction, so it may have gone a little beyond the last `at`.
                let now = machine.cycles();
                ensure!(
                    now < cycle + machine.cycles_per_frame(),
                    "it is cycle {now} already"
                );
                self.run_to(*cycle);
            }
            Step::Type(keys) => machine.type_keys(keys)?,
            Step::Input(input) => machine.apply(input),
            Step::Poke(start, bytes) => {
                for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
                    machine.poke(start.wrapping_add(offset), byte);
                }
            }
            Step::Resume(path) => {
                let about = || path.display().to_string();
                let read = |file| media::read_up_to(file, 0, |_| snapshot::MAX_LEN);
                let snapshot = File::open(path).and_then(read).with_context(about)?;
                let mut resumed = Machine::from_snapshot(&snapshot).with_context(about)?;
                resumed.take_disks_from(machine);
                self.collect_coverage();
                (self.machine, self.events.returned) = (resumed, None);
                self.equip();
            }
            Step::Insert(drive, path) => {
                self.insertions += 1;
                let folder = self.scratch.path().join(self.insertions.to_string());
                let copy = path
                    .clone()
                    .map(|path| Volume::CopyOf(path).prepare(&folder));
                machine.change_disk(*drive, copy.transpose()?.as_deref())?;
            }
            Step::Timeout(span) => self.timeout = *span,
            Step::Idle(span) => {
                machine.set_idle(span.cycles(machine) as f64 / f64::from(machine.clock_hz()));
            }
            Step::WaitFor(span) => {
                self.run_to(self.cycle_after(*span));
                self.check_not_halted()?;
            }
            Step::WaitForText(text) => self.wait_for_text(text)?,
            Step::WaitUntilIdle => self.wait_until_idle()?,
            Step::WaitUntilAt(address) => self.wait_until_at(*address)?,
            Step::WaitUntil(expectation) => self.wait_until(expectation)?,
            Step::Call(routine, settings) => self.call(*routine, settings)?,
            Step::Expect(expectation) => {
                self.expects_error |= matches!(expectation, Expectation::Error(_));
                expectation.check(machine, &self.events)?;
            }
        }
        Ok(())
    }

    fn cycle_after(&self, span: Span) -> u64 {
        self.machine.cycles() + span.cycles(&self.machine)
    }

    /// Lets time pass up to the next stop, but not beyond `deadline`.
    fn pass(&mut self, run: fn(&mut Machine, u64) -> Stop, deadline: u64) -> Stop {
        self.reached = None;
        pass(&mut self.machine, &mut self.events, run, deadline)
    }

    fn run_to(&mut self, cycle: u64) {
        while self.machine.cycles() < cycle {
            self.pass(Machine::run_for, cycle);
        }
    }

    fn call(&mut self, pc: u16, settings: &[(Register, u16)]) -> Result<()> {
        let (s, status) = (self.machine.registers().s, Flag::InterruptDisable as u8);
        let mut entry = Registers {
            a: 0,
            x: 0,
            y: 0,
            s,
            pc,
            status,
        };
        settings
            .iter()
            .for_each(|&(register, value)| register.set(&mut entry, value));
        let (events, timeout, mut deadline) = (&mut self.events, self.timeout, None);
        let returned = self.machine.call(entry, |machine| {
            let deadline = *deadline.get_or_insert(machine.cycles() + timeout.cycles(machine));
            let stop = pass(machine, events, Machine::run, deadline);
            let cause = match (stop, machine.error()) {
                (Stop::Ready, Some(error)) => format!("BASIC has reported {error}"),
                (Stop::Ready, None) => "BASIC is at its prompt, perhaps after a BRK".into(),
                (Stop::Waiting | Stop::Idle, _) => "it waits for a key".into(),
                (Stop::Jam, _) => "the processor has halted".into(),
                (Stop::Limit, _) if machine.cycles() >= deadline => {
                    format!("after {timeout} it is at ${:04x}", machine.registers().pc)
                }
                _ => return Ok(stop),
            };
            bail!("the routine has not returned: {cause}")
        })?;
        self.events.returned = Some(returned);
        Ok(())
    }

    fn wait_until_at(&mut self, address: u16) -> Result<()> {
        let deadline = self.cycle_after(self.timeout);
        // After a call, the visit that was waited for before stops the machine once more.
        let mut is_old = self.reached == Some(address) && self.events.returned.is_some();
        self.machine.set_breakpoint(address, true);
        while self.pass(Machine::run_for, deadline) != Stop::Breakpoint(address)
            || std::mem::take(&mut is_old)
        {
            self.check_not_halted()?;
            ensure!(
                self.machine.cycles() < deadline,
                "${address:04x} has not been reached in {}",
                self.timeout
            );
        }
        self.machine.set_breakpoint(address, false);
        self.reached = Some(address);
        Ok(())
    }

    /// Looks after each write or statement, and once a frame for what changes in other ways.
    fn wait_until(&mut self, expectation: &Expectation) -> Result<()> {
        let deadline = self.cycle_after(self.timeout);
        let written = match *expectation {
            Expectation::Memory(first, ref bytes) => Some((first, bytes.len())),
            Expectation::Quantity(Quantity::Byte(first), ..) => Some((first, 1)),
            Expectation::Quantity(Quantity::Word(first), ..) => Some((first, 2)),
            _ => None,
        };
        let watchpoint = written.map(|(first, len)| {
            let range = first..=first.saturating_add((len - 1).try_into().unwrap_or(u16::MAX));
            Watchpoint {
                range,
                load: false,
                store: true,
            }
        });
        self.machine.set_watchpoints(watchpoint.as_slice());
        self.machine.set_statement_stops(true);
        while let Err(error) = expectation.check(&mut self.machine, &self.events) {
            self.check_not_halted()?;
            ensure!(
                self.machine.cycles() < deadline,
                "after {}, {error}",
                self.timeout
            );
            self.pass(Machine::run_for, self.cycle_after(Span::Frames(1)));
        }
        self.machine.set_watchpoints(&[]);
        self.machine.set_statement_stops(false);
        Ok(())
    }

    fn wait_for_text(&mut self, text: &str) -> Result<()> {
        let (deadline, frame) = (
            self.cycle_after(self.timeout),
            self.machine.cycles_per_frame(),
        );
        while !is_on_screen(&self.machine, text) {
            self.check_not_halted()?;
            ensure!(
                self.machine.cycles() < deadline,
                "\"{text}\" has not appeared in {}",
                self.timeout
            );
            self.run_to(self.machine.cycles() + frame);
        }
        Ok(())
    }

    fn wait_until_idle(&mut self) -> Result<()> {
        let deadline = self.cycle_after(self.timeout);
        while self.machine.cycles() < deadline {
            if self.pass(Machine::run, deadline) != Stop::Limit {
                return self.check_not_halted();
            }
        }
        bail!(
            "the program is still busy after {}; see `timeout` and `idle`",
            self.timeout
        )
    }

    fn check_not_halted(&self) -> Result<()> {
        ensure!(!self.machine.is_halted(), "the processor has halted");
        Ok(())
    }

    pub fn conclude(&self) -> Result<()> {
        match self.machine.error() {
            Some(error) if !self.expects_error => {
                bail!("the script has ended, and has not expected {error}")
            }
            _ => Ok(()),
        }
    }
}

fn pass(
    machine: &mut Machine,
    events: &mut Events,
    run: fn(&mut Machine, u64) -> Stop,
    deadline: u64,
) -> Stop {
    let stop = run(
        machine,
        deadline.saturating_sub(machine.cycles()).min(SLICE_CYCLES),
    );
    machine.take_printout();
    events.returned = None;
    if let Stop::DebugExit(status) = stop {
        events.status.get_or_insert(status);
    }
    stop
}
