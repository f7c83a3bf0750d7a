//! `breadbin run`.

mod options;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};

pub use options::Options;

use super::input::{Input, Kind, ListingFlags};
use crate::frontend::launch::Source;
use crate::frontend::session::Session;
use crate::frontend::{headless, window};
use crate::machine::{Machine, Program, Stop, is_snapshot};
use crate::media::Drive;

/// The program ended in a BASIC error.
const BASIC_ERROR: u8 = 1;
/// The run was cut short.
const LIMIT: u8 = 3;

const EXAMPLES: &str = "\
Examples:
  breadbin run game.bas                            in a window
  breadbin run game.bas --watch                    again whenever it is saved
  breadbin run quiz.bas --headless --keys 'ADA\\n'  type an answer, and print the final screen
  breadbin run demo.prg --headless --max-cycles 5000000 --screenshot demo.png
  breadbin run slow.bas --headless --profile       find the slow line
  echo '10 PRINT 6*7' | breadbin run - --headless

Exit status: 0 ready or waiting for keys, 1 BASIC error, 2 bad usage or input, 3 cut short";

/// Run a listing, a program, a disk, assembly source or a snapshot
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A listing, .prg, .d64, .t64, .s or snapshot; - for standard input [default: the READY prompt]
    file: Option<PathBuf>,
    /// Start again whenever FILE or its errata are saved
    #[arg(long, requires = "file")]
    watch: bool,
    /// Run a listing even though lines fail their checksums
    #[arg(long, help_heading = "Listings")]
    force: bool,
    #[command(flatten, next_help_heading = "Listings")]
    listing: ListingFlags,
    #[command(flatten)]
    options: Options,
}

pub fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let Args {
        file,
        watch,
        force,
        listing,
        options,
    } = args;
    let Some(file) = file else {
        return launch(&options, "breadbin".to_owned(), Vec::new(), || {
            Ok(Source::Prompt)
        });
    };
    ensure!(
        !watch || file != Path::new("-"),
        "--watch needs a file, not standard input"
    );
    let mut sources = [vec![file.clone()], listing.errata.clone()].concat();
    refuse_to_overwrite(&sources, &options)?;
    sources.retain(|_| watch);
    let title = title(&file.file_name().unwrap_or_default().to_string_lossy());
    launch(&options, title, sources, move || {
        read(&file, &listing, force)
    })
}

pub fn title(name: &str) -> String {
    format!("{name} - breadbin")
}

/// Runs what `read` gives, in a window or headless.
pub fn launch(
    options: &Options,
    title: String,
    watched: Vec<PathBuf>,
    read: impl Fn() -> anyhow::Result<Source> + 'static,
) -> anyhow::Result<ExitCode> {
    let launch = options.launch()?;
    let start = Box::new(move || launch.start(read()?));
    let mut session = Session::new(options.settings(title, watched), start)?;
    let end = match options.headless {
        true => headless::run(&mut session),
        false => window::run(&mut session, &options.window).and_then(|()| session.conclude()),
    };
    let failed = session.machine.error().is_some();
    // A window that has failed to open leaves no files, but any run that has begun does.
    let finished = if end.is_ok() || session.machine.cycles() > 0 {
        session.finish()
    } else {
        Ok(())
    };
    let status = match end? {
        Stop::DebugExit(status) => status,
        Stop::Ready | Stop::Waiting | Stop::Idle if failed => BASIC_ERROR,
        Stop::Ready | Stop::Waiting | Stop::Idle => 0,
        _ => LIMIT,
    };
    finished.map(|()| ExitCode::from(status))
}

fn read(file: &Path, flags: &ListingFlags, force: bool) -> anyhow::Result<Source> {
    let input = Input::read(file)?;
    if is_snapshot(&input.bytes) {
        let machine = Machine::from_snapshot(&input.bytes).with_context(|| input.name.clone())?;
        return Ok(Source::Snapshot(Box::new(machine)));
    }
    read_program(&input, file, flags, force).map(Source::Program)
}

pub fn read_program(
    input: &Input,
    file: &Path,
    flags: &ListingFlags,
    force: bool,
) -> anyhow::Result<Program> {
    if Program::is_assembly(file) {
        return Ok(Program::read_assembly(&input.bytes, file)?);
    }
    let program = Program::new(input.program(flags, force)?);
    if input.kind()? != Kind::Image {
        return Ok(program);
    }
    let disk = if file.is_file() {
        Drive::mount(file)
    } else {
        Drive::from_image(&input.bytes)
    };
    Ok(program.with_disk(disk.with_context(|| input.name.clone())?))
}

/// Only a snapshot may be replaced, by a later one.
fn refuse_to_overwrite(sources: &[PathBuf], options: &Options) -> anyhow::Result<()> {
    let inputs = sources.iter().map(PathBuf::as_path).chain(options.disk());
    let inputs: Vec<_> = inputs
        .filter_map(|path| fs::canonicalize(path).ok())
        .collect();
    for output in options.outputs() {
        let is_input =
            fs::canonicalize(output).is_ok_and(|path| path.is_file() && inputs.contains(&path));
        let is_resumed = || {
            options.save_state.as_deref() == Some(output)
                && crate::media::read_bounded(output).is_ok_and(|bytes| is_snapshot(&bytes))
        };
        if is_input && !is_resumed() {
            bail!(
                "{}: the run reads this file, and will not overwrite it",
                output.display()
            );
        }
    }
    Ok(())
}
