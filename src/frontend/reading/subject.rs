//! The program that a command line, a script or the menu names.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use super::input::Input;
use super::listings::ListingFlags;
use super::machine::MachineFlag;
use super::progress::Gauge;
use crate::cpu::asm::Map;
use crate::frontend::launch::Source;
use crate::frontend::notify;
use crate::frontend::symbols::{self, Symbols};
use crate::listing::Choice;
use crate::machine::FileKind;
use crate::model::Model;
use crate::programs::PROGRAMS;

/// A program, and how to read it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Subject {
    pub origin: Origin,
    pub flags: ListingFlags,
    /// Files of symbols. With none, those beside the program serve.
    pub labels: Vec<PathBuf>,
    pub force: bool,
    /// Whether a cartridge is to start as its file has it, and keep no saves.
    pub ignores_saves: bool,
}

impl Subject {
    pub fn new(origin: Origin, choice: Option<Choice>) -> Self {
        Self {
            origin,
            ..Self::default()
        }
        .on(choice)
    }

    /// The same on another machine.
    pub fn on(mut self, choice: Option<Choice>) -> Self {
        self.flags.machine.choice = choice;
        self
    }

    /// What has been said about its machine.
    pub fn choice(&self) -> Option<Choice> {
        self.flags.machine.choice
    }

    /// The files that it is read from.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let pages = match &self.origin {
            Origin::Files(paths) => &paths[..],
            _ => &[],
        };
        pages.iter().chain(&self.flags.errata)
    }

    /// The name of its first file, or of the built-in program.
    pub fn file_name(&self) -> Option<String> {
        match &self.origin {
            Origin::Files(paths) => Some(
                paths[0]
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
            ),
            Origin::BuiltIn(name) => Some(name.clone()),
            Origin::Prompt | Origin::Listing(..) => None,
        }
    }

    pub fn load(&self) -> anyhow::Result<Source> {
        match Document::open(&self.origin, Gauge::default())? {
            Some(document) => document.load(self),
            None => Ok(self.prompt()),
        }
    }

    /// The names for what has been loaded as `source`. A file that nobody has asked for stops no run.
    pub fn symbols(&self, source: &Source, model: Model) -> anyhow::Result<Symbols> {
        let mut symbols = Symbols::of(model.family());
        symbols.add(source.map().cloned().unwrap_or_default());
        if let (Origin::Files(paths), []) = (&self.origin, &self.labels[..]) {
            for read in symbols::read_beside(&paths[0], source.map().is_some()) {
                match read {
                    Ok(map) => symbols.add_missing(map),
                    Err(error) => notify(&format!("{error:#}; going on without this file")),
                }
            }
        }
        for path in &self.labels {
            symbols.add_linked(symbols::read(path)?);
        }
        Ok(symbols)
    }

    /// What it is if there is no program.
    pub fn prompt(&self) -> Source {
        Source::Prompt(self.choice().unwrap_or_default().model(|| None))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Origin {
    #[default]
    Prompt,
    /// One file, or several that are pages; never none.
    Files(Vec<PathBuf>),
    /// Rows of the script at this path.
    Listing(PathBuf, String),
    BuiltIn(String),
}

/// Files that have been read, and may hold several programs.
pub struct Document {
    pub input: Input,
    path: PathBuf,
    /// The machine of a built-in program.
    model: Option<Model>,
}

impl Document {
    /// The prompt has none.
    pub fn open(origin: &Origin, gauge: Gauge) -> anyhow::Result<Option<Self>> {
        let mut model = None;
        let (mut input, path) = match origin {
            Origin::Prompt => return Ok(None),
            Origin::Files(paths) => (Input::read_pages(paths)?, paths[0].clone()),
            Origin::Listing(script, text) => (
                Input::from_bytes(script.display().to_string(), text.as_str()),
                script.clone(),
            ),
            Origin::BuiltIn(name) => {
                let program = PROGRAMS.iter().find(|program| program.name == name);
                let program =
                    program.with_context(|| format!("`breadbin programs` lists no {name:?}"))?;
                model = Some(program.model);
                (
                    Input::from_bytes(program.file_name, program.text),
                    program.file_name.into(),
                )
            }
        };
        input.gauge = gauge;
        Ok(Some(Self { input, path, model }))
    }

    pub fn load(&self, subject: &Subject) -> anyhow::Result<Source> {
        let Self { input, path, model } = self;
        let kind = input.file().kind()?;
        if kind == FileKind::Snapshot {
            return Ok(Source::Snapshot {
                name: input.name.clone(),
                bytes: Arc::clone(&input.bytes),
            });
        }
        let choice = match (subject.choice(), *model) {
            (None | Some(Choice::Assumed | Choice::Open), Some(model)) => {
                Some(Choice::Named(model))
            }
            (choice, _) => choice,
        };
        let flags = ListingFlags {
            machine: MachineFlag { choice },
            ..subject.flags.clone()
        };
        let (mut read, mut map) = (None, Map::default());
        let program = if kind == FileKind::Assembly {
            let program;
            (program, _, map) = input.file().assemble()?;
            program
        } else {
            input.file().program(|| {
                let placed = read.insert(input.program(&flags, subject.force)?);
                anyhow::Ok(placed.prg.clone())
            })?
        };
        let (model, reason, doubts) = match (read, program.first_part()) {
            (Some(placed), _) => placed.judgement(),
            (None, Some(first)) if kind == FileKind::Assembly => {
                input.place(first.clone(), &flags).judgement()
            }
            // A tape or a cartridge can run on no other machine than its own.
            (None, _) => match choice {
                Some(Choice::Named(model)) => (model, None, Vec::new()),
                _ => (program.likely_model(), None, Vec::new()),
            },
        };
        program
            .ensure_fits(model)
            .with_context(|| input.name.clone())?;
        let mut program = program.named(flags.program.as_deref());
        if program.has_disk() || !subject.ignores_saves {
            program = program.saving_to(path)?;
        }
        Ok(Source::Program {
            program: Box::new(program),
            model,
            reason,
            doubts,
            map,
        })
    }
}
