//! The command line: one file for each subcommand.

pub mod check;
pub mod convert;
pub mod disk;
pub mod fix;
pub mod input;
pub mod run;
pub mod test;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Bad usage, or input that cannot be loaded.
const BAD_INPUT: u8 = 2;

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Check(check::Args),
    Fix(fix::Args),
    Convert(convert::Args),
    Disk(disk::Args),
    Test(test::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(args) => run::execute(args),
        Command::Check(args) => check::execute(args),
        Command::Fix(args) => fix::execute(args),
        Command::Convert(args) => convert::execute(args),
        Command::Disk(args) => disk::execute(args),
        Command::Test(args) => test::execute(args),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(BAD_INPUT)
    })
}
