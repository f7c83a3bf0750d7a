//! `breadbin fix`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;

use super::input::{
    Input, Kind, ListingFlags, STANDARD_STREAM, conclude, ensure_spared, write_output,
};

const EXAMPLES: &str = "\
Examples:
  breadbin fix scan.txt -o game.bas
  breadbin fix scan.txt -o game.bas --errata game.errata --json
  breadbin fix scan.txt                 only report what would be done

Exit status: 0 sound, 1 lines stay damaged or missing, 2 bad usage or input";

/// Repair a scanned listing, guided by its checksums
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A listing, alone or in an article; - for standard input
    file: PathBuf,
    /// Where to write the listing; - for standard output, with the report on standard error
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace FILE with the listing alone
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    listing: ListingFlags,
}

pub fn execute(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(output) = &args.output {
        ensure_spared([&args.file], output, "ask for that with --in-place")?;
        ensure_spared(&args.listing.errata, output, "choose another name")?;
    }
    let input = Input::read(&args.file)?;
    ensure!(
        input.kind()? == Kind::Listing,
        "{}: a program has no checksums to repair it by; `convert` lists it",
        input.name
    );
    let listing = input.repaired(&args.listing)?;
    listing.ensure_typable()?;
    let output = args.output.or(args.in_place.then_some(args.file));
    if let Some(output) = &output {
        write_output(output, listing.to_text().as_bytes())?;
    }
    match output.is_some_and(|output| output.as_os_str() == STANDARD_STREAM) {
        true => conclude(&listing.report(), args.json, anstream::stderr()),
        false => conclude(&listing.report(), args.json, anstream::stdout()),
    }
}
