//! The programs that were opened last, and how they were read. Losing this list does no harm.

use std::path::{self, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::files::{in_data_folder, write_with_folder};
use crate::frontend::reading::{ListingFlags, MachineFlag, Origin, Subject};
use crate::listing::Choice;
use crate::media::read_bounded;
use crate::player::file_name;

const MOST: usize = 30;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    pub title: String,
    files: Vec<PathBuf>,
    built_in: Option<String>,
    program: Option<String>,
    errata: Vec<PathBuf>,
    style: Option<String>,
    basic: Option<String>,
    machine: Option<String>,
    pages: Option<String>,
    guess: bool,
    force: bool,
}

impl Recent {
    /// `None` if it could not be read again.
    fn of(subject: &Subject, title: &str) -> Option<Self> {
        let lasting = |paths: &[PathBuf]| -> Option<Vec<_>> {
            let lasts = |path: &PathBuf| path.is_file() && path.to_str().is_some();
            paths
                .iter()
                .map(|path| path::absolute(path).ok().filter(lasts))
                .collect()
        };
        let (files, built_in) = match &subject.origin {
            Origin::Files(files) => (lasting(files)?, None),
            Origin::BuiltIn(name) => (Vec::new(), Some(name.clone())),
            Origin::Prompt | Origin::Listing(..) => return None,
        };
        Some(Self {
            title: title.into(),
            files,
            built_in,
            program: subject.flags.program.clone(),
            errata: lasting(&subject.flags.errata)?,
            style: subject.flags.style.map(|style| style.to_string()),
            basic: subject.flags.dialect.map(|dialect| dialect.to_string()),
            machine: subject.choice().and_then(Choice::name).map(Into::into),
            pages: subject.flags.pages.as_ref().map(ToString::to_string),
            guess: subject.flags.guess,
            force: subject.force,
        })
    }

    /// On the machine that it was given, or else on the `usual` one.
    pub fn subject(&self, usual: Option<Choice>) -> Subject {
        let choice = (self.machine.as_ref().and_then(|name| name.parse().ok())).or(usual);
        Subject {
            origin: match &self.built_in {
                Some(name) => Origin::BuiltIn(name.clone()),
                None if self.files.is_empty() => Origin::Prompt,
                None => Origin::Files(self.files.clone()),
            },
            flags: ListingFlags {
                program: self.program.clone(),
                errata: self.errata.clone(),
                style: self.style.as_ref().and_then(|style| style.parse().ok()),
                dialect: self.basic.as_ref().and_then(|dialect| dialect.parse().ok()),
                machine: MachineFlag { choice },
                pages: self.pages.as_ref().and_then(|pages| pages.parse().ok()),
                guess: self.guess,
            },
            force: self.force,
            ..Subject::default()
        }
    }

    /// The name of its folder.
    pub fn place(&self) -> String {
        self.files
            .first()
            .and_then(|file| file.parent())
            .map_or("built in".into(), file_name)
    }

    fn identity(&self) -> impl PartialEq {
        (&self.files, &self.built_in, &self.program, &self.pages)
    }
}

fn file() -> Result<PathBuf> {
    in_data_folder("recent.json")
}

/// The latest first.
pub fn list() -> Vec<Recent> {
    let read = || -> Result<_> { Ok(serde_json::from_slice(&read_bounded(&file()?)?)?) };
    read().unwrap_or_default()
}

pub fn add(subject: &Subject, title: Option<&str>) {
    let Some(new) = title.and_then(|title| Recent::of(subject, title)) else {
        return;
    };
    let mut all = list();
    all.retain(|old| old.identity() != new.identity());
    all.truncate(MOST - 1);
    all.insert(0, new);
    let write = || -> Result<_> {
        Ok(write_with_folder(
            &file()?,
            &serde_json::to_vec_pretty(&all)?,
        )?)
    };
    write().ok();
}
