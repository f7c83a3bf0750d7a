//! `breadbin run`.

mod firmware;
mod media;
mod options;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

pub use options::Options;

use crate::frontend::reading::{ListingFlags, Origin, STANDARD_STREAM, Subject};
use crate::frontend::session::Session;
use crate::frontend::{headless, window};
use crate::machine::Stop;

/// The program ended in a BASIC error.
const BASIC_ERROR: u8 = 1;
/// The run was cut short.
const LIMIT: u8 = 3;

const EXAMPLES: &str = "\
Examples:
  breadbin run game.bas                            in a window
  breadbin run page1.jpg page2.jpg                 read from the pages of a magazine
  breadbin run game.bas --machine vic20+8k         on a VIC-20 with 8 KB more
  breadbin run game.bas --watch                    again whenever it is saved
  breadbin run quiz.bas --headless --keys 'ADA\\n'  type an answer, and print the final screen
  breadbin run demo.prg --headless --max-cycles 5000000 --screenshot demo.png
  breadbin run slow.bas --headless --profile       find the slow line
  echo '10 PRINT 6*7' | breadbin run - --headless

Exit status: 0 ready or waiting for keys, 1 BASIC error, 2 bad usage or input, 3 cut short";

/// Run a listing, a picture of one, a program, a disk, a tape, a cartridge, assembly source or a snapshot
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("choice", |machine| machine.help_heading("Machine")))]
pub struct Args {
    /// A listing, picture, PDF, program, disk, tape, cartridge, .s or snapshot, perhaps in a .zip or .gz; several are pages in order; - for standard input [default: the READY prompt]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Start again whenever FILE or its errata are saved
    #[arg(long, requires = "files", conflicts_with = "record")]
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
    ensure!(
        !args.watch || args.files.iter().all(|file| file != STANDARD_STREAM),
        "--watch needs a file, not standard input"
    );
    let subject = Subject {
        origin: match args.files.is_empty() {
            true => Origin::Prompt,
            false => Origin::Files(args.files),
        },
        flags: args.listing,
        force: args.force,
        ..Subject::default()
    };
    launch(&args.options, subject, args.watch)
}

/// Runs `subject` in a window or headless, and again whenever its files change if they are `watched`.
pub fn launch(options: &Options, mut subject: Subject, watched: bool) -> anyhow::Result<ExitCode> {
    #[cfg(target_os = "linux")]
    if !options.headless {
        window::suit_environment();
    }
    subject.flags.machine.choice = subject.choice().or(options.usual_machine());
    subject.labels.clone_from(&options.labels);
    let mut files = options.claim_outputs(&subject)?;
    let watched = subject.files().filter(|_| watched).cloned().collect();
    let (launch, settings) = (options.launch(), options.settings(&subject, watched));
    let mut session = Session::new(settings, launch, subject)?;
    files.also_reading(session.included())?;
    let end = match options.headless {
        true => headless::run(&mut session),
        false => {
            let played;
            (session, played) = window::run(session, &options.window);
            played.and_then(|()| session.conclude())
        }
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
