//! Reading the files that subcommands are given.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use crate::listing::{self, Errata, Options, Style};
use crate::media::{self, MAX_FILE_LEN, Prg};

/// How to read a listing.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct ListingFlags {
    /// Corrections: whole lines, or `880 ~ old ~ new`; may be repeated
    #[arg(long, value_name = "FILE")]
    pub errata: Vec<PathBuf>,
    /// The listing's notation, if it is detected wrongly
    #[arg(long)]
    pub style: Option<Style>,
    /// Which program, if the file holds several
    #[arg(long, value_name = "NAME")]
    pub program: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Listing,
    Prg,
    Image,
}

pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        if path != "-" {
            let name = path.display().to_string();
            let bytes = media::read_bounded(path).with_context(|| name.clone())?;
            return Ok(Self { name, bytes });
        }
        let mut bytes = Vec::new();
        io::stdin()
            .take(MAX_FILE_LEN as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(Self::from_bytes("<stdin>", bytes))
    }

    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
        }
    }

    pub fn kind(&self) -> anyhow::Result<Kind> {
        let is_prg = self.bytes.starts_with(&[1, 8]) || self.name.ends_with(".prg");
        Ok(if is_prg { Kind::Prg } else { Kind::Listing })
    }

    pub fn program(&self, flags: &ListingFlags, force: bool) -> anyhow::Result<Prg> {
        let mut options = Options {
            style: flags.style,
            force,
            ..Options::default()
        };
        for path in &flags.errata {
            let file = Self::read(path)?;
            options.errata.push(Errata::parse(&file.bytes, &file.name)?);
        }
        match self.kind()? {
            Kind::Listing => Ok(listing::load(&self.bytes, &self.name, &options)?.prg),
            Kind::Prg => Prg::parse(&self.bytes).with_context(|| self.name.clone()),
            Kind::Image => bail!("images are not read yet"),
        }
    }
}
