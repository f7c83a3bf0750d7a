//! Reading the files that subcommands are given.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use crate::listing::{self, printable};
use crate::media::{Format, MAX_FILE_LEN};
use crate::page;

/// The name for standard input or output.
pub const STANDARD_STREAM: &str = "-";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Listing,
    Prg,
    /// A disk or a tape.
    Image,
    /// Of pages, or PDFs.
    Pictures,
}

pub struct Input {
    /// For messages.
    pub name: String,
    /// Of pictures, the first.
    pub bytes: Arc<Vec<u8>>,
    pub pictures: Vec<page::File>,
}

impl Input {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = match path == STANDARD_STREAM {
            true => "<stdin>".to_owned(),
            false => printable(&path.to_string_lossy()),
        };
        let read = || match path == STANDARD_STREAM {
            true => read_bounded(io::stdin(), "input", 0),
            false => {
                let file = File::open(path)?;
                read_bounded(&file, "file", file.metadata()?.len())
            }
        };
        let bytes = read().with_context(|| name.clone())?;
        Ok(Self::from_bytes(name, bytes))
    }

    /// Several files are the pages of one input.
    pub fn read_pages(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let (first, rest) = paths.split_first().context("no file is named")?;
        let mut input = Self::read(first)?;
        if rest.is_empty() {
            return Ok(input);
        }
        let (kind, mut text) = (input.kind()?, String::new());
        input.append_text(&mut text)?;
        for path in rest {
            let page = Self::read(path)?;
            ensure!(
                page.kind()? == kind && matches!(kind, Kind::Listing | Kind::Pictures),
                "{}: several files must be pages of one kind, all pictures or all text",
                page.name
            );
            page.append_text(&mut text)?;
            input.pictures.extend(page.pictures);
        }
        if kind == Kind::Listing {
            input.bytes = Arc::new(text.into_bytes());
        }
        input.name += &format!(" and {} more", rest.len());
        Ok(input)
    }

    fn append_text(&self, text: &mut String) -> anyhow::Result<()> {
        if self.kind()? == Kind::Listing {
            *text += &listing::decode(&self.bytes).map_err(|cause| cause.in_file(&self.name))?;
            text.extend((!text.ends_with('\n')).then_some('\n'));
        }
        Ok(())
    }

    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let (name, bytes) = (name.into(), Arc::new(bytes.into()));
        let picture = page::is_picture(&bytes).then(|| page::File {
            name: name.clone(),
            bytes: Arc::clone(&bytes),
        });
        Self {
            name,
            bytes,
            pictures: picture.into_iter().collect(),
        }
    }

    pub fn kind(&self) -> anyhow::Result<Kind> {
        if !self.pictures.is_empty() {
            return Ok(Kind::Pictures);
        }
        Ok(match Format::of(&self.bytes, Path::new(&self.name)) {
            None if listing::is_program(&self.bytes) => Kind::Prg,
            None => Kind::Listing,
            Some(Format::Prg) if self.is_plain_text() => Kind::Listing,
            Some(Format::Prg) => Kind::Prg,
            Some(Format::D64 | Format::T64) => Kind::Image,
            Some(Format::Unsupported(format)) => bail!("{}: {format}", self.name),
        })
    }

    fn is_plain_text(&self) -> bool {
        let is_plain = |c: char| !c.is_control() || c.is_ascii_whitespace();
        str::from_utf8(&self.bytes)
            .is_ok_and(|text| text.contains('\n') && text.chars().all(is_plain))
    }
}

/// Pictures may be larger than anything else. `length` is 0 where it is not known beforehand.
fn read_bounded(mut source: impl Read, noun: &str, length: u64) -> anyhow::Result<Vec<u8>> {
    const SIGNATURE_LEN: u64 = 64;
    let mut bytes = Vec::new();
    source
        .by_ref()
        .take(SIGNATURE_LEN)
        .read_to_end(&mut bytes)?;
    let limit = match page::is_picture(&bytes) {
        true => page::MAX_FILE_LEN,
        false => MAX_FILE_LEN,
    };
    if length <= limit as u64 {
        bytes.reserve(length as usize);
        source.take(limit as u64).read_to_end(&mut bytes)?;
    }
    ensure!(
        length <= limit as u64 && bytes.len() <= limit,
        "the {noun} is larger than the limit of {} MiB",
        limit >> 20
    );
    Ok(bytes)
}
