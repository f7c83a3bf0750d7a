//! Saved states: a folder of snapshots for each program.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use super::files::{create_numbered, in_data_folder};
use crate::frontend::reading::{Origin, Subject};
use crate::media::{read_up_to, write_atomically};
use crate::player::{State, file_name};
use crate::snapshot;

const EXTENSION: &str = "state";
/// The first release's one state for all programs.
const QUICK_STATE: &str = "quick.state";
const LONGEST_NAME: usize = 40;

pub fn folder() -> Result<PathBuf> {
    in_data_folder("states")
}

/// The name of a program's folder. The programs of one image share theirs, as they load each other.
pub fn name_for(subject: &Subject, is_on_an_image: bool) -> String {
    let path = match &subject.origin {
        Origin::Files(paths) => fs::canonicalize(&paths[0]).unwrap_or(paths[0].clone()),
        Origin::BuiltIn(name) => return name.clone(),
        Origin::Prompt | Origin::Listing(..) => return "ready".into(),
    };
    let all = folder()
        .ok()
        .and_then(|folder| fs::canonicalize(folder).ok());
    if let Some(own) = path.parent().filter(|own| {
        own.parent()
            .is_some_and(|parent| Some(parent) == all.as_deref())
    }) {
        return file_name(own);
    }
    let program = subject
        .flags
        .program
        .as_deref()
        .filter(|_| !is_on_an_image)
        .unwrap_or_default();
    let whole_name = [path.as_os_str().as_encoded_bytes(), program.as_bytes()].join(&0);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.chars().take(LONGEST_NAME).map(|character| {
        if character.is_alphanumeric() {
            character
        } else {
            '-'
        }
    });
    format!(
        "{}-{:08x}",
        String::from_iter(stem),
        crc32fast::hash(&whole_name)
    )
}

/// The latest first, and then `quick.state`.
pub fn list(program: &str) -> Vec<State> {
    let Ok(folder) = folder() else {
        return Vec::new();
    };
    let paths = fs::read_dir(folder.join(program))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let timed = |path: PathBuf| {
        Some((
            Timestamp::try_from(path.metadata().ok()?.modified().ok()?).ok()?,
            path,
        ))
    };
    let mut states: Vec<_> = paths
        .filter(|path| path.extension() == Some(EXTENSION.as_ref()))
        .filter_map(timed)
        .collect();
    states.sort();
    let named = |(time, path): (Timestamp, PathBuf)| State {
        name: time
            .to_zoned_datetime(TimeZone::system())
            .strftime("%F %T")
            .to_string(),
        path,
    };
    let quick = State {
        name: QUICK_STATE.into(),
        path: folder.join(QUICK_STATE),
    };
    states
        .into_iter()
        .rev()
        .map(named)
        .chain(Some(quick).filter(|quick| quick.path.is_file()))
        .collect()
}

pub fn save(program: &str, snapshot: &[u8], disk: Option<&Path>) -> Result<PathBuf> {
    let (folder, time) = (
        folder()?.join(program),
        ZonedDateTime::now().strftime("%F_%H-%M-%S").to_string(),
    );
    let file = (fs::create_dir_all(&folder))
        .and_then(|()| create_numbered(&folder, &time, EXTENSION, snapshot))
        .with_context(|| format!("Cannot save a state in {}", folder.display()))?;
    // With no note, the state goes on with whatever is in the drive.
    if let Some(name) = disk.map_or(Some(""), Path::to_str) {
        write_atomically(note_of(&file), name.as_bytes()).ok();
    }
    Ok(file)
}

pub fn read(state: &Path) -> Result<Vec<u8>> {
    let bytes = File::open(state).and_then(|file| read_up_to(file, 0, |_| snapshot::MAX_LEN));
    bytes.with_context(|| format!("Cannot load {}", state.display()))
}

/// What was in drive 8, if that is known: a path, or else the user's own folder.
pub fn disk_of(state: &Path) -> Option<Option<PathBuf>> {
    let name = fs::read_to_string(note_of(state)).ok()?;
    Some((!name.is_empty()).then(|| name.into()))
}

pub fn delete(state: &Path) -> Result<()> {
    fs::remove_file(state).with_context(|| format!("Cannot delete {}", state.display()))?;
    fs::remove_file(note_of(state)).ok();
    Ok(())
}

/// A snapshot holds no path of the host's, so a hidden file beside it names its disk.
fn note_of(state: &Path) -> PathBuf {
    state.with_file_name(format!(".{}.disk", file_name(state)))
}
