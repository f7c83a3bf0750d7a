//! Carrying a script out.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::expect::is_on_screen;
use super::parse::parse;
use super::setup::Volume;
use super::{Expectation, Script, Span, Step};
use crate::listing;
use crate::machine::{Machine, Stop};
use crate::{media, snapshot};

const DEFAULT_TIMEOUT: Span = Span::Seconds(600.0);
/// How much time passes between two emptyings of the printer, which nobody reads.
const SLICE_CYCLES: u64 = 1 << 24;

/// What has come of a script.
pub struct Outcome {
    pub path: PathBuf,
    pub(super) elapsed: Duration,
    pub(super) failure: Option<Failure>,
}

#[derive(Default)]
pub(super) struct Failure {
    pub cause: String,
    /// The number and the text of the script's line.
    pub line: Option<(usize, String)>,
    /// There is none if the machine has not started.
    pub screen: Option<Vec<String>>,
    pub notices: Vec<String>,
}

impl Outcome {
    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }

    /// Whether the script, or a file that it names, could not be read.
    pub fn could_not_start(&self) -> bool {
        self.failure
            .as_ref()
            .is_some_and(|failure| failure.screen.is_none())
    }
}

/// Runs the script at `path`, on `roms` if there are any.
pub fn run_file(path: &Path, roms: Option<&Path>) -> Outcome {
    let started = Instant::now();
    let failure = run(path, roms).err();
    Outcome {
        path: path.into(),
        elapsed: started.elapsed(),
        failure,
    }
}

/// The files that the script at `path` reads, if it can be read itself.
pub fn files_named_in(path: &Path) -> Vec<PathBuf> {
    let script = read_text(path)
        .ok()
        .and_then(|text| parse(&text, path).ok());
    let Some(Script { setup, steps, .. }) = script else {
        return Vec::new();
    };
    let in_steps = steps.into_iter().filter_map(|(_, step)| match step {
        Step::Resume(path)
        | Step::Insert(_, Some(path))
        | Step::Expect(Expectation::Picture(path)) => Some(path),
        _ => None,
    });
    setup.files().chain(in_steps).collect()
}

fn run(path: &Path, roms: Option<&Path>) -> Result<(), Failure> {
    let unplaced = |error: anyhow::Error| Failure {
        cause: error.to_string(),
        ..Failure::default()
    };
    let text = read_text(path).map_err(unplaced)?;
    let on_line = |number: usize, error: anyhow::Error| Failure {
        cause: format!("{error:#}"),
        line: text
            .lines()
            .nth(number - 1)
            .map(|line| (number, line.trim().into())),
        ..Failure::default()
    };
    let script = parse(&text, path).map_err(|(number, error)| on_line(number, error))?;
    let scratch = tempfile::tempdir().map_err(|error| unplaced(error.into()))?;
    let machine = script.setup.start(roms, scratch.path());
    let mut player = Player {
        machine: machine.map_err(|error| on_line(script.start_line, error))?,
        timeout: DEFAULT_TIMEOUT,
        expects_error: false,
        scratch,
        insertions: 0,
    };
    let last_line = script
        .steps
        .last()
        .map_or(script.start_line, |&(number, _)| number);
    let mut steps = script.steps.iter();
    steps
        .try_for_each(|(number, step)| player.take(step).map_err(|error| on_line(*number, error)))
        .and_then(|()| player.conclude().map_err(|error| on_line(last_line, error)))
        .map_err(|failure| player.illustrate(failure))
}

fn read_text(path: &Path) -> Result<String> {
    let bytes = media::read_bounded(path)?;
    Ok(listing::decode(&bytes)?
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

struct Player {
    machine: Machine,
    timeout: Span,
    /// Whether the script has asked about an error of BASIC's, so that one is no failure.
    expects_error: bool,
    /// For the copies of disks.
    scratch: TempDir,
    insertions: u32,
}

impl Player {
    fn take(&mut self, step: &Step) -> Result<()> {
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
                *machine = resumed;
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
            Step::Expect(expectation) => {
                self.expects_error |= matches!(expectation, Expectation::Error(_));
                expectation.check(machine)?;
            }
        }
        Ok(())
    }

    fn cycle_after(&self, span: Span) -> u64 {
        self.machine.cycles() + span.cycles(&self.machine)
    }

    fn run_to(&mut self, cycle: u64) {
        while let left @ 1.. = cycle.saturating_sub(self.machine.cycles()) {
            self.machine.run_for(left.min(SLICE_CYCLES));
            self.machine.take_printout();
        }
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
        while let left @ 1.. = deadline.saturating_sub(self.machine.cycles()) {
            if self.machine.run(left.min(SLICE_CYCLES)) != Stop::Limit {
                return self.check_not_halted();
            }
            self.machine.take_printout();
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

    fn conclude(&self) -> Result<()> {
        match self.machine.error() {
            Some(error) if !self.expects_error => {
                bail!("the script has ended, and has not expected {error}")
            }
            _ => Ok(()),
        }
    }

    fn illustrate(&mut self, failure: Failure) -> Failure {
        let machine = &mut self.machine;
        let mut notices = machine.take_notices();
        if machine.cycles() == 0 {
            notices.push("no time has passed yet; `wait` lets the program run".into());
        } else if let keys @ 1.. = machine.keys_left() {
            notices.push(format!(
                "the program has yet to take {keys} of the typed keys"
            ));
        }
        Failure {
            screen: Some(super::expect::full_rows(machine)),
            notices,
            ..failure
        }
    }
}
