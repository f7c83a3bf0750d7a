//! The menu's view of a folder.

use std::path::Path;

use super::Screen;
use super::page::{Item, Page};
use crate::media::Format;
use crate::player::command::Command;
use crate::player::platform::{Entry, Platform, Target};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Open,
    Insert,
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
            Format::by_name(&entry.path),
            Some(Format::D64 | Format::T64)
        );
        purpose == Purpose::Open || entry.is_folder || is_image
    };
    let entries = parent.into_iter().chain(entries).filter(is_wanted);
    let is_real = || platform.look_up(folder, "").is_some();
    let whole = (purpose == Purpose::Insert && is_real()).then(|| {
        Item::new(
            "(use this folder as the disk)",
            Command::Insert(Some(folder.into())),
        )
    });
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
        Purpose::Insert => Item::new(name, Command::Insert(Some(path))),
        Purpose::Open => Item {
            second_command: Some(Command::MarkPage(path.clone())),
            ..Item::new(name, Command::Open(Target::Files(vec![path])))
        },
    }
}
