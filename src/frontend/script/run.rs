//! From the path of a script to its outcome.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::coverage::{Coverage, Survey};
use super::expect::full_rows;
use super::parse::parse;
use super::player::Player;
use super::steps::{Expectation, Script, Step};
use crate::frontend::read_text;
use crate::frontend::symbols::Symbols;
use crate::machine::Machine;

/// What holds for every script of a run.
#[derive(Clone, Copy, Default)]
pub struct Conditions<'a> {
    /// They take the place of a script's own.
    pub roms: Option<&'a Path>,
    pub wants_coverage: bool,
}

/// What has come of a script.
#[derive(Default)]
pub struct Outcome {
    pub path: PathBuf,
    pub coverage: Coverage,
    /// The files that its program has brought in, which the script does not name.
    pub included: Vec<PathBuf>,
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

pub fn run_file(path: &Path, conditions: Conditions) -> Outcome {
    let started = Instant::now();
    let mut outcome = Outcome {
        path: path.into(),
        ..Outcome::default()
    };
    outcome.failure = run(path, conditions, &mut outcome).err();
    outcome.elapsed = started.elapsed();
    outcome
}

/// The files that the script at `path` reads, if it can be read itself.
pub fn files_named_in(path: &Path) -> Vec<PathBuf> {
    let script = read_text(path)
        .ok()
        .and_then(|text| parse(&text, path, &|_| Ok(None)).ok());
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

fn run(path: &Path, conditions: Conditions, outcome: &mut Outcome) -> Result<(), Failure> {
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
    let misread = |(number, error)| on_line(number, error);
    // Labels get their values from the program, which the script has to name first.
    let has_labels = Cell::new(false);
    let unknown = |_: &str| {
        has_labels.set(true);
        Ok(None)
    };
    let mut script = parse(&text, path, &unknown).map_err(misread)?;
    let scratch = tempfile::tempdir().map_err(|error| unplaced(error.into()))?;
    let (setup, at_the_start) = (&script.setup, |error| on_line(script.start_line, error));
    let (machine, source) = setup
        .start(conditions.roms, scratch.path())
        .map_err(at_the_start)?;
    outcome.included = source.included().into();
    let symbols =
        match has_labels.get() || conditions.wants_coverage || !setup.subject.labels.is_empty() {
            true => setup
                .subject
                .symbols(&source, machine.model())
                .map_err(at_the_start)?,
            false => Symbols::default(),
        };
    let survey =
        (conditions.wants_coverage).then(|| Survey::new(&setup.subject.origin, &machine, &symbols));
    if has_labels.get() {
        let known = |name: &str| {
            symbols
                .value(name)
                .with_context(|| symbols.miss(name))
                .map(Some)
        };
        script = parse(&text, path, &known).map_err(misread)?;
    }
    let mut player = Player::new(machine, &script, scratch, survey);
    let last_line = (script.steps.last()).map_or(script.start_line, |&(number, _)| number);
    let played = (script.steps.iter())
        .try_for_each(|(number, step)| player.take(step).map_err(|error| on_line(*number, error)))
        .and_then(|()| player.conclude().map_err(|error| on_line(last_line, error)))
        .map_err(|failure| illustrate(failure, &mut player.machine));
    outcome.coverage = player.coverage();
    played
}

fn illustrate(failure: Failure, machine: &mut Machine) -> Failure {
    let mut notices = machine.take_notices();
    if machine.cycles() == 0 {
        notices.push("no time has passed yet; `wait` lets the program run".into());
    } else if let keys @ 1.. = machine.keys_left() {
        notices.push(format!(
            "the program has yet to take {keys} of the typed keys"
        ));
    }
    Failure {
        screen: Some(full_rows(machine)),
        notices,
        ..failure
    }
}
