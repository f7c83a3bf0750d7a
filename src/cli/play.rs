//! `breadbin programs` and `breadbin play`.

use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser};

use super::output::say;
use super::run::{self, Options};
use crate::frontend::reading::{MachineFlag, Origin, Subject};
use crate::programs::PROGRAMS;

const EXAMPLES: &str = "\
Examples:
  breadbin play nim
  breadbin play android-nim --mute
  breadbin play matchstick-nim --machine pet
  breadbin play ace-nim --headless --screenshot panel.png";

/// Play one of the programs that come with breadbin
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(default_value = PROGRAMS[0].name, value_parser = names())]
    name: String,
    #[command(flatten, next_help_heading = "Machine")]
    machine: MachineFlag,
    #[command(flatten)]
    options: Options,
}

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(
        PROGRAMS.map(|program| PossibleValue::new(program.name).help(program.title)),
    )
}

pub fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let subject = Subject::new(Origin::BuiltIn(args.name), args.machine.choice);
    run::launch(&args.options, subject, false)
}

pub fn list() -> anyhow::Result<ExitCode> {
    let width = PROGRAMS
        .iter()
        .map(|program| program.name.len())
        .max()
        .unwrap_or(0);
    for program in PROGRAMS {
        let (name, title, description) = (program.name, program.title, program.description);
        say(&format!("{name:width$}  {title}: {description}"))?;
    }
    say("\nPlay one with `breadbin play NAME`.")?;
    Ok(ExitCode::SUCCESS)
}
