//! From an input to its listings.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;

use super::input::{Input, Kind};
use super::machine::MachineFlag;
use super::progress::{Gauge, Progress};
use crate::frontend::notify;
use crate::listing::{self, Choice, Dialect, Errata, Habits, Layout, Listing, Options, Style};
use crate::page::{self, Selection};

/// How to read a listing.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct ListingFlags {
    /// Corrections: whole lines, or `880 ~ old ~ new`; may be repeated
    #[arg(long, value_name = "FILE")]
    pub errata: Vec<PathBuf>,
    /// The listing's notation [default: detected]
    #[arg(long, value_parser = style_parser())]
    pub style: Option<Style>,
    /// The version of BASIC, for its keywords [default: detected]
    #[arg(long = "basic", value_name = "VERSION", value_parser = dialect_parser())]
    pub dialect: Option<Dialect>,
    #[command(flatten)]
    pub machine: MachineFlag,
    /// Which program, if the file holds several: its number or its name
    #[arg(long, value_name = "NAME")]
    pub program: Option<String>,
    /// Which pages of a PDF or a TIFF, such as 4-6,9
    #[arg(long, value_name = "PAGES")]
    pub pages: Option<Selection>,
    /// Repair lines that have no checksum too; pictures imply it
    #[arg(long)]
    pub guess: bool,
}

impl ListingFlags {
    /// The version of BASIC in which to list a program.
    pub fn dialect_to_list(&self) -> Option<Dialect> {
        self.dialect
            .or(self.machine.choice.and_then(Choice::dialect))
    }

    fn options(&self, machine: Choice) -> anyhow::Result<Options> {
        let errata = |path: &PathBuf| {
            let file = Input::read(path)?;
            Ok(Errata::parse(&file.bytes, &file.name)?)
        };
        Ok(Options {
            errata: self
                .errata
                .iter()
                .map(errata)
                .collect::<anyhow::Result<_>>()?,
            style: self.style,
            dialect: self.dialect,
            machine,
            program: self.program.clone(),
            guess: self.guess,
        })
    }
}

fn dialect_parser() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.map(Dialect::name)).try_map(|name| name.parse())
}

pub fn style_parser() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::ALL.iter().map(|style| style.name()))
        .try_map(|name| name.parse())
}

/// A listing, with the print that it was read from if that was a picture.
pub struct Reading<'a> {
    pub listing: Listing,
    pub print: Option<&'a page::Program>,
}

impl Input {
    /// Unless the user has said otherwise, pictures decide for themselves.
    pub(super) fn choice(&self, flags: &ListingFlags) -> Choice {
        flags
            .machine
            .choice
            .unwrap_or(match self.pictures.is_empty() {
                true => Choice::Assumed,
                false => Choice::Open,
            })
    }

    fn options(&self, flags: &ListingFlags) -> anyhow::Result<Options> {
        flags.options(self.choice(flags))
    }

    /// The listing, verified but not repaired. A program is listed first.
    fn text_listing(&self, flags: &ListingFlags) -> anyhow::Result<Listing> {
        self.ensure_unpaged(flags)?;
        let mut options = self.options(flags)?;
        if self.kind()? == Kind::Listing {
            return Ok(Listing::read(&self.bytes, &self.name, &options)?);
        }
        let layout = Layout {
            style: options.style.take().unwrap_or_default(),
            dialect: flags.dialect_to_list(),
            ..Layout::default()
        };
        (options.program, options.guess) = (None, false);
        let text = listing::print(&self.binary(flags, false)?, layout);
        Ok(Listing::read(text.as_bytes(), &self.name, &options)?)
    }

    /// Every listing, verified but not repaired. If there is none, standard error is told so.
    fn text_listings(&self, flags: &ListingFlags) -> anyhow::Result<Vec<Listing>> {
        if self.kind()? != Kind::Listing {
            return Ok(vec![self.text_listing(flags)?]);
        }
        self.ensure_unpaged(flags)?;
        let listings = Listing::read_all(&self.bytes, &self.name, &self.options(flags)?)?;
        if listings.is_empty() {
            notify(&format!("{}: no listing found", self.name));
        }
        Ok(listings)
    }

    pub(super) fn ensure_unpaged(&self, flags: &ListingFlags) -> anyhow::Result<()> {
        ensure!(
            flags.pages.is_none(),
            "{}: --pages is for a PDF or a TIFF",
            self.name
        );
        Ok(())
    }

    fn contents(&self, flags: &ListingFlags) -> anyhow::Result<&page::Contents> {
        if let Some(contents) = self.contents.get() {
            return Ok(contents);
        }
        let progress = Progress::new("reading pages", &self.gauge);
        let show = |done, pages| progress.show(done, pages);
        let contents = page::find(&self.pictures, flags.pages.as_ref(), show)?;
        drop(progress);
        for failure in &contents.failures {
            notify(&format!("{failure}; this page is left out"));
        }
        Ok(self.contents.get_or_init(|| contents))
    }

    /// The listing as it stands, unless it can only be had by guessing or that is asked for.
    pub fn listing(&self, flags: &ListingFlags) -> anyhow::Result<Listing> {
        match flags.guess || self.kind()? == Kind::Pictures {
            true => Ok(self.repaired(flags)?.listing),
            false => self.text_listing(flags),
        }
    }

    /// The same for every listing.
    pub fn listings(&self, flags: &ListingFlags) -> anyhow::Result<Vec<Listing>> {
        if !flags.guess && self.kind()? != Kind::Pictures {
            return self.text_listings(flags);
        }
        let readings = self.all_repaired(flags)?.into_iter();
        Ok(readings.map(|reading| reading.listing).collect())
    }

    /// The listing, repaired as far as it can be.
    pub fn repaired(&self, flags: &ListingFlags) -> anyhow::Result<Reading<'_>> {
        if self.kind()? != Kind::Pictures {
            let (mut listing, print) = (self.text_listing(flags)?, None);
            let progress = Progress::new("repairing", &self.gauge);
            listing.repair_with(&self.habits(flags)?, |done, steps| {
                progress.show(done, steps)
            });
            return Ok(Reading { listing, print });
        }
        let (options, contents) = (self.options(flags)?, self.contents(flags)?);
        if let Some(emptiness) = &contents.emptiness {
            return Err(emptiness.clone().into());
        }
        let print = page::choose(&contents.programs, &self.name, flags.program.as_deref())?;
        Ok(Reading {
            listing: print.read(&self.name, &options)?,
            print: Some(print),
        })
    }

    /// Where one program of several is guessed at, the others show how the text was scanned.
    fn habits(&self, flags: &ListingFlags) -> anyhow::Result<Habits> {
        if !flags.guess || flags.program.is_none() || self.kind()? != Kind::Listing {
            return Ok(Habits::default());
        }
        Ok(Habits::of(&self.text_listings(flags)?))
    }

    /// Every listing, repaired. If there is none, standard error is told why.
    pub fn all_repaired(&self, flags: &ListingFlags) -> anyhow::Result<Vec<Reading<'_>>> {
        if self.kind()? != Kind::Pictures {
            let listings = self.text_listings(flags)?;
            let habits = Habits::of(&listings);
            return read_each(listings, &self.gauge, |mut listing| {
                listing.repair_with(&habits, |_, _| ());
                let print = None;
                Ok(Reading { listing, print })
            });
        }
        let (options, contents) = (self.options(flags)?, self.contents(flags)?);
        if let Some(emptiness) = &contents.emptiness {
            notify(&emptiness.to_string());
        }
        read_each(contents.programs.iter().collect(), &self.gauge, |print| {
            Ok(Reading {
                listing: print.read(&self.name, &options)?,
                print: Some(print),
            })
        })
    }
}

/// Reads programs side by side, and shows how far that has come.
fn read_each<'a, T: Send>(
    programs: Vec<T>,
    gauge: &Gauge,
    read: impl Fn(T) -> anyhow::Result<Reading<'a>> + Send + Sync,
) -> anyhow::Result<Vec<Reading<'a>>> {
    let (progress, done) = (
        Progress::new("reading programs", gauge),
        AtomicUsize::new(0),
    );
    let count = programs.len();
    let readings = programs.into_par_iter().map(read);
    readings
        .inspect(|_| progress.show(done.fetch_add(1, Ordering::Relaxed) + 1, count))
        .collect()
}
