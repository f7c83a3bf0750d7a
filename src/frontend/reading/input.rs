//! Reading the files that the user names.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, ensure};

use super::progress::Gauge;
use crate::frontend::notify;
use crate::limit::size_limit;
use crate::listing;
use crate::machine::{self, FileKind};
use crate::media::{self, archive};
use crate::page;

/// The name for standard input or output.
pub const STANDARD_STREAM: &str = "-";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Listing,
    Binary,
    /// Of pages, or PDFs.
    Pictures,
}

pub struct Input {
    /// For messages.
    pub name: String,
    /// Of pictures, the first.
    pub bytes: Arc<Vec<u8>>,
    pub pictures: Vec<page::File>,
    /// What they hold, which takes long to find.
    pub(super) contents: OnceLock<page::Contents>,
    pub gauge: Gauge,
}

impl Input {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let (outer, member) = archive::split(path);
        let read = || match path == STANDARD_STREAM {
            true => media::read_up_to(io::stdin(), 0, size_limit),
            false => {
                let file = File::open(outer)?;
                media::read_up_to(&file, file.metadata()?.len(), size_limit)
            }
        };
        let shown = |path: &Path| match path == STANDARD_STREAM {
            true => "<stdin>".to_owned(),
            false => crate::frontend::shown(path),
        };
        let bytes = read().with_context(|| shown(path))?;
        let named = |found: archive::Found| Self::from_bytes(shown(&found.path(path)), found.bytes);
        if member.is_some() || !archive::is_archive(&bytes) {
            let found = archive::unpack_up_to(bytes, outer, member.as_deref(), size_limit);
            return Ok(named(found.with_context(|| shown(path))?));
        }
        let mut files =
            archive::unpack_likeliest(&bytes, path, size_limit).with_context(|| shown(path))?;
        let mut next = || files.next().transpose().with_context(|| shown(path));
        let mut input = named(next()?.context("the archive holds no file")?);
        while !input.pictures.is_empty()
            && let Some(page) = next()?
        {
            input.pictures.extend(named(page).pictures);
        }
        if let [_, second, rest @ ..] = &archive::likeliest(&bytes)[..]
            && input.pictures.is_empty()
        {
            let (first, second, more) = (&input.name, shown(&path.join(second)), 1 + rest.len());
            notify(&format!(
                "taking {first}; the archive has {more} more of its kind, such as {second}"
            ));
        }
        Ok(input)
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
            contents: OnceLock::new(),
            gauge: Gauge::default(),
        }
    }

    pub fn file(&self) -> machine::File<'_> {
        machine::File {
            bytes: &self.bytes,
            name: Path::new(&self.name),
        }
    }

    /// What it is to those who read listings, for whom assembly source is just text.
    pub fn kind(&self) -> anyhow::Result<Kind> {
        if !self.pictures.is_empty() {
            return Ok(Kind::Pictures);
        }
        Ok(match self.file().kind()? {
            FileKind::Listing | FileKind::Assembly => Kind::Listing,
            _ => Kind::Binary,
        })
    }
}
