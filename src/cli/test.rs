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

use super::subject;
use crate::frontend::script::{self, EXTENSION, Outcome, report};
use crate::machine::Roms;
use crate::media::AtomicFile;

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
    let roms = args.roms.map(Roms::open).transpose()?;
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

    say(&format!(
        "\nrunning {} test{}",
        scripts.len(),
        if scripts.len() == 1 { "" } else { "s" }
    ));
    let outcomes = run_all(&scripts, roms.as_ref(), jobs);
    let failed: Vec<_> = outcomes
        .iter()
        .filter(|outcome| !outcome.passed())
        .collect();
    show_failures(&failed);
    say(&format!(
        "\ntest result: {}. {} passed; {} failed; finished in {:.2}s\n",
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
fn run_all(scripts: &[PathBuf], roms: Option<&Roms>, jobs: usize) -> Vec<Outcome> {
    let queue = Mutex::new(scripts.iter());
    let next = || queue.lock().ok()?.next();
    let (sender, receiver) = mpsc::channel();
    let mut outcomes: Vec<Outcome> = thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs.min(scripts.len())) {
            scope.spawn(move || {
                std::iter::from_fn(next).try_for_each(|path| {
                    sender
                        .send(script::run_file(path, subject::load, roms))
                        .ok()
                })
            });
        }
        let announce = |outcome: &Outcome| {
            say(&format!(
                "test {} ... {}",
                outcome.name(),
                verdict(outcome.passed())
            ))
        };
        receiver.into_iter().inspect(announce).collect()
    });
    outcomes.sort_by(|a, b| a.path.cmp(&b.path));
    outcomes
}

fn show_failures(failed: &[&Outcome]) {
    if failed.is_empty() {
        return;
    }
    say("\nfailures:\n");
    for outcome in failed {
        say(&format!(
            "---- {} ----\n{}",
            outcome.name(),
            outcome.details()
        ));
    }
    say("failures:");
    for outcome in failed {
        say(&format!("    {}", outcome.name()));
    }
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

/// The exit status tells the result even when nobody reads the output.
fn say(line: &str) {
    let _ = writeln!(anstream::stdout(), "{line}");
}
