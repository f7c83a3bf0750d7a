//! `breadbin convert` for assembly source.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::disk;
use super::output::write_output;
use super::overwrite::{Files, extensions};
use crate::frontend::notify;
use crate::frontend::reading::{Input, STANDARD_STREAM};
use crate::frontend::symbols::labels;
use crate::listing;
use crate::machine::FileKind;
use crate::media::{self, Format, Prg};

pub struct Target<'a> {
    pub output: &'a Path,
    pub labels: Option<PathBuf>,
    /// Whether a program of the same name on a disk may go.
    pub may_replace: bool,
}

/// No source begins with a digit, so what does is BASIC, whatever it is called.
pub fn is_source(input: &Input) -> Result<bool> {
    let is_basic = |text: &str| {
        text.trim_start()
            .starts_with(|first: char| first.is_ascii_digit())
    };
    Ok(input.file().kind()? == FileKind::Assembly
        && !listing::decode(&input.bytes).is_ok_and(|text| is_basic(&text)))
}

pub fn convert(input: &Input, target: Target, mut files: Files) -> Result<()> {
    let (_, assembly, map) = input.file().assemble()?;
    let whole = assembly
        .flatten()
        .context("there is no code in the source")?;
    let prg = Prg {
        address: whole.address,
        bytes: whole.bytes,
    };
    let labels = target.labels.or_else(|| usual_labels(target.output));
    files.also_reading(&map.files)?;
    if let Some(path) = &labels {
        files.claim(path, extensions::NONE)?;
    }
    match Format::by_name(target.output) {
        Some(Format::Disk) => disk::add_program(target.output, &prg, target.may_replace)?,
        _ => write_output(target.output, &prg.to_bytes())?,
    }
    labels.map_or(Ok(()), |path| {
        write_output(&path, labels::write(&map.names).as_bytes())
    })
}

/// Beside the program, unless somebody else's labels are there.
fn usual_labels(output: &Path) -> Option<PathBuf> {
    let is_a_file = output != STANDARD_STREAM && (output.is_file() || !output.exists());
    let path = is_a_file.then(|| output.with_extension(labels::EXTENSION))?;
    let is_ours = |bytes: Vec<u8>| bytes.starts_with(labels::HEADING.as_bytes());
    if path.exists() && !(path.is_file() && media::read_bounded(&path).is_ok_and(is_ours)) {
        let name = path.display();
        notify(&format!(
            "{name} is not breadbin's, and stays as it is; --labels {name} replaces it"
        ));
        return None;
    }
    Some(path)
}
