//! `breadbin convert`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::input::{Input, ListingFlags};

#[derive(clap::Args)]
pub struct Args {
    input: PathBuf,
    output: PathBuf,
    #[command(flatten)]
    listing: ListingFlags,
}

pub fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let prg = Input::read(&args.input)?.program(&args.listing, false)?;
    crate::media::write_atomically(&args.output, &prg.to_bytes())?;
    Ok(ExitCode::SUCCESS)
}
