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

use super::output::say;
use super::overwrite::{Files, extensions};
use crate::frontend::script::{self, EXTENSION, Outcome, report};
use crate::machine::Roms;
use crate::media::AtomicFile;
use crate::model::Model;

/// Run test scripts
#[derive(clap::Args)]
pub struct Args {
    /// Scripts, or folders to search for *.c64test
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// How many scripts to run at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run every script on the ROM images in DIR
    #[arg(long, value_name = "DIR")]
    roms: Option<PathBuf>,
}

pub fn execute(args: Args) -> Result<ExitCode> {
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
    if let Some(junit) = &args.junit {
        let roms = args.roms.iter().flat_map(|folder| Roms::files_in(folder));
        let named = scripts.iter().flat_map(|path| script::files_named_in(path));
        Files::reading(scripts.iter().cloned().chain(named).chain(roms))
            .claim(junit, extensions::NONE)?;
    }
    if let Some(folder) = &args.roms
        && !Roms::serve_another(Model::C64, folder)
    {
        Roms::open(folder)?;
    }
    let about = |path: &PathBuf| path.display().to_string();
    let junit = args
        .junit
        .as_ref()
        .map(|path| AtomicFile::create(path).with_context(|| about(path)))
        .transpose()?;
    let jobs = args
        .jobs
        .or(thread::available_parallelism().ok())
        .map_or(1, NonZeroUsize::get);

    let plural = if scripts.len() == 1 { "" } else { "s" };
    say(&format!("\nrunning {} test{plural}", scripts.len()))?;
    let outcomes = run_all(&scripts, args.roms.as_deref(), jobs);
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

    if let (Some(mut file), Some(path)) = (junit, &args.junit) {
        let xml = report::junit(&outcomes, started.elapsed());
        file.write_all(xml.as_bytes())
            .and_then(|()| file.commit())
            .with_context(|| about(path))?;
    }
    said?;
    Ok(match failed[..] {
        [] => ExitCode::SUCCESS,
        _ if failed.iter().any(|outcome| outcome.could_not_start()) => {
            ExitCode::from(super::BAD_INPUT)
        }
        _ => ExitCode::FAILURE,
    })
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
        } else if path
            .extension()
            .is_some_and(|extension| extension == EXTENSION)
        {
            scripts.push(path);
        }
    }
    Ok(())
}

/// Prints a line for each script as it ends. The outcomes are in the order of the paths.
fn run_all(scripts: &[PathBuf], roms: Option<&Path>, jobs: usize) -> Vec<Outcome> {
    let queue = Mutex::new(scripts.iter());
    let next = || queue.lock().ok()?.next();
    let (sender, receiver) = mpsc::channel();
    let mut outcomes: Vec<Outcome> = thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs.min(scripts.len())) {
            scope.spawn(move || {
                std::iter::from_fn(next)
                    .try_for_each(|path| sender.send(script::run_file(path, roms)).ok())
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
