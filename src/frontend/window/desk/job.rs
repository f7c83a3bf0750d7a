//! Reading a file or the clipboard. Where the command line would ask for a flag, this asks the user.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::clipboard::{self, Clip};
use crate::frontend::launch::Source;
use crate::frontend::reading::{
    Document, Gauge, ListingFlags, MachineFlag, Origin, Progress, Subject,
};
use crate::listing::{self, Cause, Choice, Typing};
use crate::machine::{FileKind, Program};
use crate::media::Prg;
use crate::model::Model;
use crate::player::{Cursor, Paste, Reading, disks};

#[derive(Clone)]
pub struct Job {
    pub gauge: Gauge,
    subject: Subject,
    title: Option<String>,
    matter: Matter,
}

/// What has been read is kept, so that the answer to a question need not read it again.
#[derive(Clone)]
enum Matter {
    Files(Option<Arc<Document>>),
    Clipboard(Cursor, Option<Arc<Clip>>),
}

pub enum Done {
    /// With its title.
    Program(Box<Subject>, Option<String>, Source),
    /// Each answer has a name and a detail.
    Question(String, Vec<(String, String, Job)>),
    Told(Reading),
}

impl Job {
    pub fn open(subject: Subject, title: Option<String>) -> Self {
        Self {
            gauge: Gauge::default(),
            title: title.or(subject.file_name()),
            subject,
            matter: Matter::Files(None),
        }
    }

    pub fn paste(cursor: Cursor, model: Model) -> Self {
        let choice = (model != Model::C64).then_some(Choice::Named(model));
        let subject = Subject::new(Origin::Prompt, choice);
        Self {
            matter: Matter::Clipboard(cursor, None),
            ..Self::open(subject, Some("the pasted listing".into()))
        }
    }

    pub fn work(mut self) -> Result<Done> {
        let done = match self.matter.clone() {
            Matter::Files(document) => self.read_files(document),
            Matter::Clipboard(cursor, clip) => self
                .read_clipboard(cursor, clip)
                .context("Nothing was pasted"),
        };
        done.or_else(|error| self.ask_about(&error).ok_or(error))
    }

    fn read_files(&mut self, document: Option<Arc<Document>>) -> Result<Done> {
        let document = match document {
            None => Document::open(&self.subject.origin, self.gauge.clone())?.map(Arc::new),
            read => read,
        };
        self.matter = Matter::Files(document.clone());
        let Some(document) = document else {
            return Ok(self.started(self.subject.prompt()));
        };
        let file = document.input.file();
        if self.subject.flags.program.is_none() && file.kind()? == FileKind::Image {
            let programs: Vec<_> = disks::programs_in(file.bytes, file.name)
                .into_iter()
                .map(|(name, blocks)| {
                    self.answer(
                        name.to_host(),
                        disks::legible(&name),
                        format!("{blocks} blocks"),
                    )
                })
                .collect();
            if programs.len() > 1 {
                return Ok(self.ask_which(programs));
            }
        }
        Ok(self.started(document.load(&self.subject)?))
    }

    fn read_clipboard(&mut self, cursor: Cursor, clip: Option<Arc<Clip>>) -> Result<Done> {
        let clip = clip.map_or_else(|| clipboard::read(&self.gauge).map(Arc::new), Ok)?;
        self.matter = Matter::Clipboard(cursor, Some(Arc::clone(&clip)));
        let program = self.subject.flags.program.clone();
        let typing = match &*clip {
            Clip::Picture(picture) => {
                let listing = picture
                    .repaired(&ListingFlags {
                        program,
                        machine: MachineFlag {
                            choice: Some(self.subject.choice().unwrap_or_default()),
                        },
                        ..ListingFlags::default()
                    })?
                    .listing;
                if cursor == Cursor::InAProgram {
                    return self.start_pasted(&listing.to_prg()?);
                }
                Typing::of(&listing)?
            }
            Clip::Text(text) => {
                let progress = Progress::new("repairing", &self.gauge);
                let read = || {
                    Typing::of_text(
                        text,
                        clipboard::NAME,
                        program.as_deref(),
                        self.model(),
                        |done, all| progress.show(done, all),
                    )
                };
                match cursor
                    .takes_as_listing(text)?
                    .then(read)
                    .transpose()?
                    .flatten()
                {
                    Some(typing) => typing,
                    None => return Ok(Done::Told(Reading::Pasted(Paste::of_keys(text)?))),
                }
            }
        };
        match &typing.machine_code {
            Some(prg) => self.start_pasted(prg),
            None => Ok(Done::Told(Reading::Pasted(Paste::of_typing(typing)))),
        }
    }

    fn start_pasted(&self, prg: &Prg) -> Result<Done> {
        let program = Program::from_prg(&prg.to_bytes())?;
        let model = self.model();
        program.ensure_fits(model)?;
        Ok(self.started(Source::Program {
            program: Box::new(program),
            model,
            reason: None,
            doubts: Vec::new(),
            map: Default::default(),
        }))
    }

    /// The machine that is pasted into.
    fn model(&self) -> Model {
        self.subject.choice().unwrap_or_default().model(|| None)
    }

    fn started(&self, source: Source) -> Done {
        Done::Program(Box::new(self.subject.clone()), self.title.clone(), source)
    }

    fn ask_about(&self, error: &anyhow::Error) -> Option<Done> {
        let error = error.downcast_ref::<listing::Error>()?;
        match error.cause() {
            Cause::SeveralPrograms(index) => {
                let answers = (1..).zip(&index.0).map(|(number, program)| {
                    self.answer(
                        format!("{number}"),
                        program.name.clone(),
                        program.extent.clone(),
                    )
                });
                Some(self.ask_which(answers.collect()))
            }
            Cause::Damaged(_) => {
                let regardless = |name: &str, guess| {
                    let mut job = self.clone();
                    (job.subject.force, job.subject.flags.guess) = (true, guess);
                    (name.into(), String::new(), job)
                };
                let answers = vec![
                    regardless("Repair what can be guessed, and run it", true),
                    regardless("Run it as it is", false),
                ];
                Some(Done::Question(error.to_string(), answers))
            }
            _ => None,
        }
    }

    fn ask_which(&self, answers: Vec<(String, String, Self)>) -> Done {
        let title = self.title.as_deref().unwrap_or_default();
        Done::Question(
            format!("There are {} programs in {title}.", answers.len()),
            answers,
        )
    }

    /// The same job for the program that `--program` would name so.
    fn answer(&self, program: String, name: String, detail: String) -> (String, String, Self) {
        let mut job = self.clone();
        job.subject.flags.program = Some(program);
        job.title = self.title.as_ref().map(|file| format!("{name} in {file}"));
        (name, detail, job)
    }
}
