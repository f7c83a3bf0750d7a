//! The player's way to what the page keeps. To its menu, the disks are the files of one folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use breadbin::Model;
use breadbin::internals::Prg;
use breadbin::internals::player::{
    Choice, Entry, FIRST_DRIVE, Paste, Reading, Run, Settings, State, Storage, Target, disks,
};
use breadbin_web::{from_js, to_js};
use serde::{Deserialize, Serialize};

use crate::tab::{self, Tab};

/// Stands among the disks for the browser's own dialog.
const DEVICE: &str = "A file of this device…";

/// What is left to the page.
#[derive(Serialize)]
#[serde(tag = "kind", content = "id", rename_all = "camelCase")]
enum Request {
    Prompt,
    Machine(Option<&'static str>),
    Device,
    Disk(String),
    BuiltIn(&'static str),
    Recent(usize),
    Clipboard,
    /// Of the program in memory, for the clipboard.
    Listing,
}

#[derive(Deserialize)]
struct Saved {
    id: PathBuf,
    name: String,
}

fn name_of(path: &Path) -> String {
    path.to_string_lossy().into()
}

impl Storage for Tab {
    fn usual_folder(&self) -> PathBuf {
        PathBuf::new()
    }

    fn list(&self, _: &Path) -> Result<Vec<Entry>> {
        let names = [DEVICE.to_owned()].into_iter().chain(self.host.disks());
        let entry = |name: String| Entry {
            path: name.clone().into(),
            name,
            is_folder: false,
        };
        Ok(names.map(entry).collect())
    }

    fn look_up(&self, _: &Path, _: &str) -> Option<Entry> {
        None
    }

    fn recent(&self) -> Vec<Choice> {
        let choice = |(index, name)| Choice {
            name,
            detail: String::new(),
            target: Target::Recent(index),
        };
        let names = self.host.recent().into_iter();
        names.enumerate().map(choice).collect()
    }

    fn begin(&mut self, target: Target) {
        let request = match (target, self.clip.take()) {
            (Target::Clipboard(_), Some(text)) => {
                let failure = |error| Reading::Question(format!("{error:#}"), Vec::new());
                let paste = Paste::of_keys(&text).context("Nothing was pasted");
                self.reading = Some(paste.map_or_else(failure, Reading::Pasted));
                return;
            }
            (Target::Clipboard(_), None) => Request::Clipboard,
            (Target::Prompt, _) => Request::Prompt,
            (Target::Machine(model), _) => Request::Machine(model.map(Model::name)),
            (Target::BuiltIn(name), _) => Request::BuiltIn(name),
            (Target::Recent(index), _) => Request::Recent(index),
            (Target::Files(files), _) if files[0] != Path::new(DEVICE) => {
                Request::Disk(name_of(&files[0]))
            }
            (Target::Files(_) | Target::Answer(_), _) => Request::Device,
        };
        self.host.open(to_js(&request));
    }

    fn poll(&mut self) -> Reading {
        self.reading.take().unwrap_or(Reading::HandedOver)
    }

    fn disk(&self) -> Option<PathBuf> {
        let name = self.standalone.disk_name();
        (name != self.host.own_disk()).then(|| name.into())
    }

    fn own_folder(&self) -> Option<PathBuf> {
        Some(self.host.own_disk().into())
    }

    fn own_name(&self) -> &'static str {
        "your own disk"
    }

    fn created_disks(&self) -> Option<PathBuf> {
        None
    }

    fn next_disk(&self) -> Option<PathBuf> {
        let names = self.host.disks().into_iter();
        disks::next_name(self.standalone.disk_name(), names).map(Into::into)
    }

    fn insert(&mut self, drive: u8, disk: Option<&Path>) -> Result<()> {
        self.close_files();
        let name = disk.map_or_else(|| self.host.own_disk(), name_of);
        self.standalone.insert(drive, tab::disk(&self.host, name)?)
    }

    fn create_disk(&mut self) -> Result<PathBuf> {
        Ok(self.host.create_disk().into())
    }

    fn states(&self) -> Vec<State> {
        let saved: Vec<Saved> = from_js(self.host.states()).unwrap_or_default();
        let state = |Saved { id, name }| State { path: id, name };
        saved.into_iter().map(state).collect()
    }

    fn states_folder(&self) -> Option<PathBuf> {
        None
    }

    fn read_state(&self, state: &Path) -> Result<Vec<u8>> {
        (self.host.state(&name_of(state))).context("That state has been deleted")
    }

    fn save_state(&mut self) -> Result<()> {
        let snapshot = self.standalone.machine.snapshot();
        self.host.keep_state(snapshot, self.standalone.disk_name());
        Ok(())
    }

    fn load_state(&mut self, state: &Path) -> Result<()> {
        self.restore(&self.read_state(state)?)?;
        let disk = self.host.disk_of_state(&name_of(state));
        match disk.filter(|name| name != self.standalone.disk_name()) {
            Some(name) => (tab::disk(&self.host, name))
                .and_then(|disk| self.standalone.insert(FIRST_DRIVE, disk))
                .context("The state's disk is not back in the drive"),
            None => Ok(()),
        }
    }

    fn delete_state(&mut self, state: &Path) -> Result<()> {
        self.host.delete_state(&name_of(state));
        Ok(())
    }

    fn copy(&mut self, text: String) -> Result<()> {
        self.host.copy(&text);
        Ok(())
    }

    fn copy_listing(&mut self, _: &Prg) -> Result<()> {
        self.host.open(to_js(&Request::Listing));
        Ok(())
    }

    fn save_screenshot(&mut self, png: &[u8]) -> Result<String> {
        self.host.save_screenshot(png.into());
        Ok("The screenshot is among your downloads".into())
    }

    fn keep_settings(&mut self, _: &Settings, new: &Settings) -> Result<()> {
        self.host.keep_settings(to_js(new));
        Ok(())
    }
}
