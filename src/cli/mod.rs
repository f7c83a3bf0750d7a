//! The command line: one file for each subcommand.

mod assemble;
mod check;
mod convert;
mod disk;
mod fix;
mod output;
mod overwrite;
mod play;
mod run;
mod test;

use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::process::ExitCode;
use std::thread;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::firmware::Firmware;
use crate::frontend::reading::STANDARD_STREAM;
use crate::machine::Standard;
use crate::model::Model;
use output::BAD_INPUT;

const EXAMPLES: &str = "\
Examples:
  breadbin                               a window at the READY prompt; F12 opens its menu
  breadbin game.d64                      short for `breadbin run game.d64`
  breadbin play nim                      a game that comes with breadbin
  breadbin run page.jpg                  a scan, a photo or a PDF of a listing
  breadbin run listing.txt               a listing, or an article with one in it
  breadbin run listing.txt --headless    the same with no window, at full speed
  breadbin fix scan.txt -o mended.bas    repair a scan by its checksums";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Play(play::Args),
    /// List the programs that come with breadbin
    Programs,
    Check(check::Args),
    Fix(fix::Args),
    Convert(convert::Args),
    Disk(disk::Args),
    Test(test::Args),
    /// Print a script that completes breadbin's commands in a shell
    #[command(after_help = "Example:\n  source <(breadbin completions bash)")]
    Completions {
        shell: Shell,
    },
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if implies_run(&arguments) {
        arguments.insert(1, "run".into());
    }
    if arguments.get(1).is_some_and(|command| command == "run") {
        prepare_firmware(&arguments);
    }
    let outcome = match Cli::try_parse_from(&arguments) {
        Ok(cli) => execute(cli.command),
        Err(usage) => explain(&usage, &arguments),
    };
    outcome.unwrap_or_else(|error| {
        output::complain(&error);
        ExitCode::from(BAD_INPUT)
    })
}

/// Assembles the firmware on another thread while the arguments and the files are read. A wrong
/// guess at the machine costs only time.
fn prepare_firmware(arguments: &[OsString]) {
    let words = arguments.iter().filter_map(|argument| argument.to_str());
    let mut words = words.flat_map(|word| word.splitn(2, '='));
    let name = words
        .find(|&word| word == "--machine")
        .and_then(|_| words.next());
    let named = Model::ALL.iter().find(|model| Some(model.name()) == name);
    let model = named.copied().unwrap_or(Model::C64);
    _ = thread::Builder::new().spawn(move || Firmware::new(model, Standard::Pal));
}

/// Prints help, or what is wrong with `arguments`.
fn explain(usage: &clap::Error, arguments: &[OsString]) -> anyhow::Result<ExitCode> {
    let text = usage.render();
    if !usage.use_stderr() {
        return output::say(text.ansi().to_string().trim_end()).map(|()| ExitCode::SUCCESS);
    }
    // clap quotes arguments as they are, and its own colours cannot be told from theirs.
    let is_plain = |argument: &OsString| !argument.to_string_lossy().contains(char::is_control);
    if !arguments.iter().all(is_plain) {
        anyhow::bail!("{}", text.to_string().trim_start_matches("error: "));
    }
    let _ = usage.print();
    Ok(ExitCode::from(BAD_INPUT))
}

fn execute(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Run(args) => run::execute(args),
        Command::Play(args) => play::execute(args),
        Command::Programs => play::list(),
        Command::Check(args) => check::execute(args),
        Command::Fix(args) => fix::execute(args),
        Command::Convert(args) => convert::execute(args),
        Command::Disk(args) => disk::execute(args),
        Command::Test(args) => test::execute(args),
        Command::Completions { shell } => complete(shell),
    }
}

/// With no subcommand, the arguments are `run`'s. A word that is no file is taken for a misspelled one.
fn implies_run(arguments: &[OsString]) -> bool {
    match arguments {
        [] => false,
        [_] => true,
        [_, first, ..] => {
            let is_option = first.as_encoded_bytes().starts_with(b"--");
            match is_option {
                true => first != "--help" && first != "--version",
                false => names_a_file(first),
            }
        }
    }
}

fn names_a_file(argument: &OsStr) -> bool {
    let word = argument.to_string_lossy();
    let looks_like_one =
        word.contains(|character| character == '.' || path::is_separator(character));
    word == STANDARD_STREAM
        || !word.starts_with('-')
            && !Command::has_subcommand(&word)
            && word != "help"
            && (looks_like_one || Path::new(argument).is_file())
}

fn complete(shell: Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "breadbin", &mut script);
    output::write_output(STANDARD_STREAM.as_ref(), &script)?;
    Ok(ExitCode::SUCCESS)
}
