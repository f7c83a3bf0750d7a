//! The player's way to the user's files and clipboard.

use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use super::job::{Done, Job};
use super::{Desk, browse, disks, files, recent, settings, states};
use crate::frontend::launch::Source;
use crate::frontend::notify;
use crate::frontend::reading::{Origin, Subject};
use crate::listing;
use crate::machine::Machine;
use crate::media::Prg;
use crate::player::{Choice, Entry, Reading, Settings, State, Storage, Target, name_lines};
use crate::serial::FIRST_DRIVE;

impl Storage for Desk {
    fn usual_folder(&self) -> PathBuf {
        let file = self
            .session
            .subject()
            .files()
            .next()
            .filter(|file| file.is_file());
        let folder = file.and_then(|file| Some(path::absolute(file).ok()?.parent()?.into()));
        folder
            .or(env::current_dir().ok())
            .or(dirs::home_dir())
            .unwrap_or_default()
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>> {
        browse::list(folder).with_context(|| folder.display().to_string())
    }

    fn look_up(&self, folder: &Path, typed: &str) -> Option<Entry> {
        browse::look_up(folder, typed)
    }

    fn recent(&self) -> Vec<Choice> {
        let choice = |(index, recent): (usize, recent::Recent)| Choice {
            detail: recent.place(),
            name: recent.title,
            target: Target::Recent(index),
        };
        recent::list().into_iter().enumerate().map(choice).collect()
    }

    fn begin(&mut self, target: Target) {
        let machine = self.session.choice();
        let open = |origin| Some(Job::open(Subject::new(origin, machine), None));
        let job = match target {
            Target::Prompt => open(Origin::Prompt),
            Target::Machine(model) => {
                let choice = model.map_or(listing::Choice::Auto, listing::Choice::Named);
                let subject = self.session.subject().clone().on(Some(choice));
                Some(Job::open(subject, self.program.clone()))
            }
            Target::Files(files) => open(Origin::Files(files)),
            Target::BuiltIn(name) => open(Origin::BuiltIn(name.into())),
            Target::Recent(index) => recent::list()
                .get(index)
                .map(|recent| Job::open(recent.subject(machine), Some(recent.title.clone()))),
            Target::Answer(index) => return self.opening.answer(index),
            Target::Clipboard(cursor) => Some(Job::paste(cursor, self.session.machine.model())),
        };
        self.opening.begin(job);
    }

    fn poll(&mut self) -> Reading {
        let reading = self.opening.poll().and_then(|done| match done {
            Done::Told(reading) => Ok(reading),
            Done::Question(text, answers) => {
                let choices = answers
                    .into_iter()
                    .map(|(name, detail, job)| self.opening.offer(name, detail, job));
                Ok(Reading::Question(text, choices.collect()))
            }
            Done::Program(subject, title, source) => self.start(*subject, title, source),
        });
        reading.unwrap_or_else(|error| {
            let message = format!("{error:#}");
            notify(&message);
            Reading::Question(message, Vec::new())
        })
    }

    fn disk(&self) -> Option<PathBuf> {
        self.session
            .disk()
            .and_then(|disk| path::absolute(disk).ok())
    }

    fn own_folder(&self) -> Option<PathBuf> {
        files::user_folder().ok()
    }

    fn own_name(&self) -> &'static str {
        "your own folder"
    }

    fn created_disks(&self) -> Option<PathBuf> {
        disks::folder().ok().filter(|folder| folder.is_dir())
    }

    fn next_disk(&self) -> Option<PathBuf> {
        disks::next_of_set(&self.disk()?)
    }

    fn insert(&mut self, drive: u8, disk: Option<&Path>) -> Result<()> {
        self.session.insert(drive, disk)
    }

    fn create_disk(&mut self) -> Result<PathBuf> {
        disks::create()
    }

    fn states(&self) -> Vec<State> {
        states::list(&self.states_name())
    }

    fn states_folder(&self) -> Option<PathBuf> {
        states::folder().ok().filter(|folder| folder.is_dir())
    }

    fn read_state(&self, state: &Path) -> Result<Vec<u8>> {
        states::read(state)
    }

    fn save_state(&mut self) -> Result<()> {
        let file = states::save(
            &self.states_name(),
            &self.session.machine.snapshot(),
            self.disk().as_deref(),
        )?;
        notify(&format!("State saved as {}", file.display()));
        Ok(())
    }

    fn load_state(&mut self, state: &Path) -> Result<()> {
        let snapshot = states::read(state)?;
        Machine::from_snapshot(&snapshot)
            .with_context(|| format!("Cannot load {}", state.display()))?;
        if let Some(disk) = states::disk_of(state).filter(|disk| *disk != self.disk())
            && let Err(error) = self.session.insert(FIRST_DRIVE, disk.as_deref())
        {
            self.report(format!(
                "The state's disk is not back in the drive: {error:#}"
            ));
        }
        self.session.restore(&snapshot)
    }

    fn delete_state(&mut self, state: &Path) -> Result<()> {
        states::delete(state)
    }

    fn copy(&mut self, text: String) -> Result<()> {
        self.clipboard.copy(text)
    }

    fn copy_listing(&mut self, program: &Prg) -> Result<()> {
        self.copy(listing::print(program, listing::Layout::default()))
    }

    fn save_screenshot(&mut self, png: &[u8]) -> Result<String> {
        let file = env::current_dir()
            .and_then(|folder| files::create_numbered(&folder, "breadbin", "png", png))
            .context("Cannot write a screenshot in the current folder")?;
        Ok(format!("Screenshot saved as {}", file.display()))
    }

    fn keep_settings(&mut self, old: &Settings, new: &Settings) -> Result<()> {
        settings::keep(old, new)
    }
}

impl Desk {
    fn start(
        &mut self,
        subject: Subject,
        title: Option<String>,
        source: Source,
    ) -> Result<Reading> {
        let doubtful: Vec<_> = source.doubts().iter().map(|doubt| doubt.number).collect();
        self.session.open(subject, source)?;
        recent::add(self.session.subject(), title.as_deref());
        self.program = title;
        self.opening = Default::default();
        if !doubtful.is_empty() {
            self.notices.push(format!(
                "It may have been misread in {}",
                name_lines(doubtful)
            ));
        }
        Ok(Reading::Started)
    }

    fn states_name(&self) -> String {
        states::name_for(self.session.subject(), self.session.is_on_an_image())
    }
}
