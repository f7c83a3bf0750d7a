//! `breadbin test`: finds scripts, runs them in parallel, and reports.

use std::fs;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::builder::styling::AnsiColor;

use super::output::{BAD_INPUT, say};
use super::overwrite::{Files, extensions};
use crate::frontend::script::{self, Conditions, Coverage, EXTENSION, Outcome, report};
use crate::frontend::shown;
use crate::machine::Roms;
use crate::media::AtomicFile;
use crate::model::Model;

const USUAL_COVERAGE: &str = "lcov.info";

/// Run test scripts
#[derive(clap::Args)]
pub struct Args {
    /// Scripts, or folders to search for *.c64test
    #[arg(required_unless_present = "coverage", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write which lines of BASIC and of source have run, as LCOV [default: lcov.info]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = USUAL_COVERAGE)]
    coverage: Option<PathBuf>,
    /// How many scripts to run at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run every script on the ROM images in DIR
    #[arg(long, value_name = "DIR")]
    roms: Option<PathBuf>,
}

pub fn execute(mut args: Args) -> Result<ExitCode> {
    // In `--coverage tests`, the flag has no file of its own.
    if let Some(path) = args
        .coverage
        .as_mut()
        .filter(|path| path.is_dir() || is_script(path))
    {
        args.paths
            .push(std::mem::replace(path, USUAL_COVERAGE.into()));
    }
    ensure!(!args.paths.is_empty(), "no script or folder is named");
    let started = Instant::now();
    let mut scripts = Vec::new();
    for path in &args.paths {
        let before = scripts.len();
        collect(path, &mut scripts).with_context(|| path.display().to_string())?;
        ensure!(
            scripts.len() > before,
            "{}: there is no .{EXTENSION} file in it",
            path.display()
        );
    }
    scripts.sort();
    scripts.dedup();
    let files = claim_outputs(&args, &scripts)?;
    if let Some(folder) = &args.roms
        && !Roms::serve_another(Model::C64, folder)
    {
        Roms::open(folder)?;
    }
    let (junit, lcov) = (
        Output::create(&args.junit)?,
        Output::create(&args.coverage)?,
    );
    let jobs = args
        .jobs
        .or(thread::available_parallelism().ok())
        .map_or(1, NonZeroUsize::get);

    let plural = if scripts.len() == 1 { "" } else { "s" };
    say(&format!("\nrunning {} test{plural}", scripts.len()))?;
    let conditions = Conditions {
        roms: args.roms.as_deref(),
        wants_coverage: lcov.is_some(),
    };
    let outcomes = run_all(&scripts, conditions, jobs);
    let failed: Vec<_> = outcomes
        .iter()
        .filter(|outcome| !outcome.passed())
        .collect();
    let said = say(&format!(
        "{}\ntest result: {}. {} passed; {} failed; finished in {:.2}s\n",
        failures(&failed),
        verdict(failed.is_empty()),
        outcomes.len() - failed.len(),
        failed.len(),
        started.elapsed().as_secs_f64()
    ));

    if let Some(mut files) = files {
        let included = outcomes.iter().flat_map(|outcome| outcome.included.clone());
        files.also_reading(&Vec::from_iter(included))?;
    }
    if let Some(junit) = junit {
        junit.write(&report::junit(&outcomes, started.elapsed()))?;
    }
    if let Some(lcov) = lcov {
        let mut coverage = Coverage::default();
        outcomes
            .iter()
            .for_each(|outcome| coverage.add(&outcome.coverage));
        let ((run, all), name) = (coverage.totals(), shown(lcov.path));
        lcov.write(&coverage.lcov())?;
        say(&format!(
            "coverage: {run} of {all} lines have run; see {name}\n"
        ))?;
    }
    said?;
    Ok(match failed[..] {
        [] => ExitCode::SUCCESS,
        _ if failed.iter().any(|outcome| outcome.could_not_start()) => ExitCode::from(BAD_INPUT),
        _ => ExitCode::FAILURE,
    })
}

/// With no output, the scripts need not be read for what they name.
fn claim_outputs(args: &Args, scripts: &[PathBuf]) -> Result<Option<Files>> {
    let outputs = Vec::from_iter(args.junit.iter().chain(&args.coverage));
    if outputs.is_empty() {
        return Ok(None);
    }
    let roms = args.roms.iter().flat_map(|folder| Roms::files_in(folder));
    let named = scripts.iter().flat_map(|path| script::files_named_in(path));
    let mut files = Files::reading(scripts.iter().cloned().chain(named).chain(roms));
    for output in outputs {
        files.claim(output, extensions::NONE)?;
    }
    Ok(Some(files))
}

/// A report's file. Better to learn of a wrong path before the scripts run than after.
struct Output<'a> {
    path: &'a Path,
    file: AtomicFile,
}

impl<'a> Output<'a> {
    fn create(path: &'a Option<PathBuf>) -> Result<Option<Self>> {
        let create = |path: &'a Path| {
            let file = AtomicFile::create(path).with_context(|| path.display().to_string())?;
            Ok(Self { path, file })
        };
        path.as_deref().map(create).transpose()
    }

    fn write(self, text: &str) -> Result<()> {
        let Self { path, mut file } = self;
        let written = file.write_all(text.as_bytes()).and_then(|()| file.commit());
        written.with_context(|| path.display().to_string())
    }
}

fn is_script(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == EXTENSION)
}

/// A link to a folder is not followed in the search, since it might lead in a circle.
fn collect(path: &Path, scripts: &mut Vec<PathBuf>) -> std::io::Result<()> {
    if !fs::metadata(path)?.is_dir() {
        scripts.push(path.into());
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if entry.file_type()?.is_dir() {
            collect(&path, scripts)?;
        } else if is_script(&path) {
            scripts.push(path);
        }
    }
    Ok(())
}

/// Prints a line for each script as it ends. The outcomes are in the order of the paths.
fn run_all(scripts: &[PathBuf], conditions: Conditions, jobs: usize) -> Vec<Outcome> {
    let queue = Mutex::new(scripts.iter());
    let next = || queue.lock().ok()?.next();
    let (sender, receiver) = mpsc::channel();
    let mut outcomes: Vec<Outcome> = thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs.min(scripts.len())) {
            scope.spawn(move || {
                std::iter::from_fn(next)
                    .try_for_each(|path| sender.send(script::run_file(path, conditions)).ok())
            });
        }
        // If these cannot be written, neither can the summary, which reports that.
        let announce = |outcome: &Outcome| {
            let _ = say(&format!(
                "test {} ... {}",
                outcome.name(),
                verdict(outcome.passed())
            ));
        };
        receiver.into_iter().inspect(announce).collect()
    });
    outcomes.sort_by(|a, b| a.path.cmp(&b.path));
    outcomes
}

fn failures(failed: &[&Outcome]) -> String {
    if failed.is_empty() {
        return String::new();
    }
    let (mut details, mut names) = (String::new(), String::new());
    for outcome in failed {
        details += &format!("---- {} ----\n{}\n", outcome.name(), outcome.details());
        names += &format!("    {}\n", outcome.name());
    }
    format!("\nfailures:\n\n{details}failures:\n{names}")
}

fn verdict(passed: bool) -> String {
    let (colour, word) = if passed {
        (AnsiColor::Green, "ok")
    } else {
        (AnsiColor::Red, "FAILED")
    };
    let style = colour.on_default();
    format!("{style}{word}{style:#}")
}
