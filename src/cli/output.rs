//! Writing the files and the reports that subcommands make.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use serde_json::json;

use crate::frontend::reading::STANDARD_STREAM;
use crate::frontend::shown;
use crate::listing::{Detail, Listing, Report, printable};
use crate::media;

/// The exit status for bad usage, or input that cannot be loaded.
pub const BAD_INPUT: u8 = 2;

/// Replaces a file all at once, or writes to standard output.
pub fn write_output(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    match path == STANDARD_STREAM {
        true => write_to(io::stdout(), bytes),
        false => media::write_atomically(path, bytes).with_context(|| shown(path)),
    }
}

/// Writes a line to standard output.
pub fn say(line: &str) -> anyhow::Result<()> {
    write_to(anstream::stdout(), format!("{line}\n").as_bytes())
}

/// Writes an error to standard error. Whatever it quotes stays text.
pub fn complain(error: &anyhow::Error) {
    let lines: Vec<_> = format!("{error:#}").lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "error: {}", lines.join("\n"));
}

/// A reader that stops early, as `head` does, is not an error. A full disk is.
fn write_to(mut stream: impl Write, bytes: &[u8]) -> anyhow::Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("standard output"),
    }
}

/// Writes a report, and gives the exit status that it calls for.
pub fn conclude(report: &Report, is_json: bool, stream: impl Write) -> anyhow::Result<ExitCode> {
    let text = match is_json {
        true => report.to_json(),
        false => report.findings(Detail::Everything) + &report.summary(),
    };
    tell(&text, report.is_sound(), stream)
}

/// The same for all programs of a file, each with the file that it has been written to.
pub fn conclude_all(
    programs: &[(&Listing, Option<PathBuf>)],
    is_json: bool,
) -> anyhow::Result<ExitCode> {
    let (mut entries, mut text, mut is_sound) = (Vec::new(), String::new(), !programs.is_empty());
    for (index, (listing, path)) in (1..).zip(programs) {
        let (report, title) = (listing.report(), printable(listing.title()));
        let file = path.as_deref().map(Path::to_string_lossy);
        is_sound &= report.is_sound();
        if is_json {
            let mut entry = report.to_value();
            (entry["index"], entry["title"], entry["file"]) =
                (index.into(), title.into(), file.into());
            entries.push(entry);
            continue;
        }
        let heading = if title.is_empty() {
            "(no title)"
        } else {
            &title
        };
        let place = file.map_or(String::new(), |file| format!(" -> {}", printable(&file)));
        let (findings, summary) = (report.findings(Detail::Failures), report.summary());
        text += &format!("{index}  {heading}{place}\n{findings}{summary}\n\n");
    }
    let text = match is_json {
        true => json!({"programs": entries}).to_string(),
        false => text + &format!("programs found: {}", programs.len()),
    };
    tell(&text, is_sound, anstream::stdout())
}

fn tell(text: &str, is_sound: bool, stream: impl Write) -> anyhow::Result<ExitCode> {
    write_to(stream, format!("{text}\n").as_bytes())?;
    Ok(match is_sound {
        true => ExitCode::SUCCESS,
        false => ExitCode::FAILURE,
    })
}
