//! The menu's view of a folder.

use std::path::{Path, PathBuf};

use super::page::{Item, Page};
use crate::media::{Format, archive};
use crate::player::command::Command;
use crate::player::platform::{Entry, Platform, Target};
use crate::player::screen::{Purpose, Screen};
use crate::serial::FIRST_DRIVE;

fn insertion(drive: u8, path: PathBuf) -> Command {
    match drive {
        FIRST_DRIVE => Command::Insert(Some(path)),
        _ => Command::InsertInto(drive, path),
    }
}

pub fn page(platform: &dyn Platform, folder: &Path, purpose: Purpose) -> Page {
    let (entries, trouble) = match platform.list(folder) {
        Ok(entries) => (entries, String::new()),
        Err(error) => (Vec::new(), format!("{error:#}")),
    };
    let parent = folder.parent().map(|parent| Entry {
        name: "..".into(),
        path: parent.into(),
        is_folder: true,
    });
    let is_wanted = |entry: &Entry| {
        let is_image = matches!(
            Format::by_name(&archive::unpacked_name(&entry.path)),
            Some(Format::Disk | Format::T64 | Format::Tap)
        );
        purpose == Purpose::Open || entry.is_folder || is_image
    };
    // Any disk of an archive may be the one that is wanted.
    let entries = entries.into_iter().map(|entry| Entry {
        is_folder: entry.is_folder
            || purpose != Purpose::Open && archive::is_named_zip(&entry.path),
        ..entry
    });
    let entries = parent.into_iter().chain(entries).filter(is_wanted);
    let is_real = || {
        platform
            .look_up(folder, "")
            .is_some_and(|entry| entry.is_folder)
    };
    let whole = match purpose {
        Purpose::Insert(drive) if is_real() => Some(Item::new(
            "(use this folder as the disk)",
            insertion(drive, folder.into()),
        )),
        _ => None,
    };
    let items = entries.map(|entry| item(entry, purpose)).chain(whole);
    Page {
        hint: if purpose == Purpose::Open {
            "→ marks pages"
        } else {
            ""
        },
        ..Page::new(folder.to_string_lossy(), items)
            .with_text(trouble)
            .searchable()
    }
}

pub fn item(
    Entry {
        name,
        path,
        is_folder,
    }: Entry,
    purpose: Purpose,
) -> Item {
    match purpose {
        _ if is_folder => Item::new(
            format!("{name} ▸"),
            Command::Show(Screen::Folder(path, purpose)),
        ),
        Purpose::Insert(drive) => Item::new(name, insertion(drive, path)),
        Purpose::Open => Item {
            second_command: Some(Command::MarkPage(path.clone())),
            ..Item::new(name, Command::Open(Target::Files(vec![path])))
        },
    }
}
