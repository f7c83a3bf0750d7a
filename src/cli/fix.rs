//! `breadbin fix`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};

use super::output::{conclude, conclude_all, write_output};
use super::overwrite::{Files, extensions};
use crate::frontend::reading::{Input, Kind, ListingFlags, Reading, STANDARD_STREAM};
use crate::frontend::{notify, shown};
use crate::page;

const EXAMPLES: &str = "\
Examples:
  breadbin fix scan.txt -o game.bas
  breadbin fix scan.txt -o game.bas --errata game.errata --json
  breadbin fix scan.txt                 only report what would be done
  breadbin fix p1.jpg p2.jpg -o game.bas --proof proof.html
  breadbin fix issue.pdf --all -o programs

Exit status: 0 sound, 1 lines stay damaged or missing, or --all finds no program, 2 bad usage or input";

/// Repair a scanned listing, or read one from pictures of its pages
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A listing, alone or in an article, a picture or a PDF; several are pages in order; - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Where to write the listing, or the folder for --all; - for standard output, with the report on standard error
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace FILE with the listing alone; if anything of it would be lost, FILE.orig keeps a copy
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// Take every program, and write each to a file in OUT that is named by its heading
    #[arg(long, conflicts_with_all = ["in_place", "program", "errata"])]
    all: bool,
    /// Write an HTML sheet with each doubtful line beside its strip of the page
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    listing: ListingFlags,
}

impl Args {
    /// The files that are read, and the sheet.
    fn claim_files(&self) -> anyhow::Result<Files> {
        let mut files = Files::reading(self.files.iter().chain(&self.listing.errata));
        if let Some(proof) = &self.proof {
            ensure!(proof != STANDARD_STREAM, "--proof needs a file of its own");
            files.claim(proof, extensions::NONE)?;
        }
        Ok(files)
    }

    fn write_proof(&self, readings: &[Reading]) -> anyhow::Result<()> {
        let Some(path) = &self.proof else {
            return Ok(());
        };
        let programs = readings.iter().map(|read| (read.print, &read.listing));
        write_output(path, page::sheet(programs).as_bytes())
    }
}

pub fn execute(args: Args) -> anyhow::Result<ExitCode> {
    let mut files = args.claim_files()?;
    let input = Input::read_pages(&args.files)?;
    let kind = input.kind()?;
    ensure!(
        matches!(kind, Kind::Listing | Kind::Pictures),
        "{}: a program has no checksums to repair it by; `convert` lists it",
        input.name
    );
    let is_one_text = kind == Kind::Listing && args.files.len() == 1;
    ensure!(
        is_one_text || !args.in_place,
        "{}: --in-place is for one file of text; name another with -o",
        input.name
    );
    if args.all {
        return fix_all(&args, &input, files);
    }
    if let Some(output) = args
        .output
        .as_ref()
        .filter(|output| *output != STANDARD_STREAM)
    {
        ensure!(
            !is_one_text || !Files::reading(&args.files).reads(output),
            "{}: this is the input; ask for that with --in-place",
            output.display()
        );
        files.claim(output, extensions::LISTING)?;
    }
    let reading = [input.repaired(&args.listing)?];
    let listing = &reading[0].listing;
    let output = args
        .output
        .as_ref()
        .or(args.files.first().filter(|_| args.in_place));
    if let Some(output) = output {
        let text = listing.to_text();
        if args.in_place && output != STANDARD_STREAM && !holds_all(&text, &input.bytes) {
            let copy = keep_copy(output, &input.bytes)?;
            notify(&format!("the file as it was is kept in {}", copy.display()));
        }
        write_output(output, text.as_bytes())?;
    }
    args.write_proof(&reading)?;
    match output.is_some_and(|output| output == STANDARD_STREAM) {
        true => conclude(&listing.report(), args.json, anstream::stderr()),
        false => conclude(&listing.report(), args.json, anstream::stdout()),
    }
}

/// Whether `new` has every character of the file, white space aside, and in order.
fn holds_all(new: &str, file: &[u8]) -> bool {
    let mut new = new.bytes();
    let mut old = file.iter().filter(|byte| !byte.is_ascii_whitespace());
    old.all(|&byte| new.any(|other| other == byte))
}

/// Saves `bytes` beside `path`, under a name that is free.
fn keep_copy(path: &Path, bytes: &[u8]) -> anyhow::Result<PathBuf> {
    let name = |copy: usize| match copy {
        1 => path.with_added_extension("orig"),
        _ => path.with_added_extension(format!("orig{copy}")),
    };
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err();
    let copy = (1..).map(name).find(is_free).unwrap_or_default();
    write_output(&copy, bytes).map(|()| copy)
}

fn fix_all(args: &Args, input: &Input, mut files: Files) -> anyhow::Result<ExitCode> {
    let folder = args.output.as_deref();
    ensure!(
        folder.is_none_or(|folder| folder != STANDARD_STREAM && !folder.is_file()),
        "with --all, -o names a folder"
    );
    let readings = input.all_repaired(&args.listing)?;
    let (mut taken, mut programs) = (HashSet::new(), Vec::new());
    for Reading { listing, .. } in &readings {
        let path = folder.map(|folder| folder.join(file_name(listing.title(), &mut taken)));
        if let Some((folder, path)) = folder.zip(path.as_ref()) {
            fs::create_dir_all(folder).with_context(|| shown(folder))?;
            files.claim(path, extensions::LISTING)?;
        }
        programs.push((listing, path));
    }
    for (listing, path) in &programs {
        if let Some(path) = path {
            write_output(path, listing.to_text().as_bytes())?;
        }
    }
    args.write_proof(&readings)?;
    conclude_all(&programs, args.json)
}

/// A name that is safe on any system, and not yet `taken`.
fn file_name(title: &str, taken: &mut HashSet<String>) -> String {
    const LONGEST: usize = 60;
    const DEVICES: [&str; 6] = ["aux", "com", "con", "lpt", "nul", "prn"];
    let title = title.to_ascii_lowercase().replace('\'', "");
    let words = title.split(|c: char| !c.is_ascii_alphanumeric());
    let mut stem = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    stem.truncate(LONGEST);
    if stem.is_empty() || DEVICES.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit())) {
        stem = format!("program-{}", taken.len() + 1);
    }
    let mut name = format!("{stem}.bas");
    for copy in 2.. {
        if taken.insert(name.clone()) {
            break;
        }
        name = format!("{stem}-{copy}.bas");
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_become_safe_and_distinct_names() {
        let mut taken = HashSet::new();
        let titles = [
            "Program 1: VIC's Loader",
            "../../etc/x",
            "",
            "CON",
            "../etc/x",
        ];
        assert_eq!(
            titles.map(|title| file_name(title, &mut taken)),
            [
                "program-1-vics-loader.bas",
                "etc-x.bas",
                "program-3.bas",
                "program-4.bas",
                "etc-x-2.bas"
            ]
        );
    }
}
