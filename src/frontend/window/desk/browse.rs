//! The host's folders, as the menu shows them.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use crate::media::{archive, natural_order};
use crate::player::{Entry, file_name};

/// Folders first, each kind in its natural order, and without what is hidden. A `.zip` is a folder too.
pub fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    if folder.is_file() {
        let entry = |name: String| Entry {
            path: folder.join(&name),
            name,
            is_folder: false,
        };
        return Ok(Vec::from_iter(
            archive::members(&archive::read_packed(folder)?)
                .into_iter()
                .map(entry),
        ));
    }
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut entries: Vec<_> = paths
        .filter_map(entry)
        .filter(|entry| !entry.name.starts_with('.'))
        .collect();
    if cfg!(windows) && folder.parent().is_none() {
        let drives = ('C'..='Z').map(|letter| PathBuf::from(format!("{letter}:\\")));
        entries.extend(drives.filter(|drive| drive != folder).filter_map(entry));
    }
    entries.sort_by_cached_key(|entry| (!entry.is_folder, natural_order(&entry.name)));
    Ok(entries)
}

/// `~` is the user's home.
pub fn look_up(folder: &Path, typed: &str) -> Option<Entry> {
    let whole = match Path::new(typed).strip_prefix("~") {
        Ok(rest) => dirs::home_dir()?.join(rest),
        Err(_) => folder.join(typed),
    };
    let mut path = PathBuf::new();
    for component in whole.components() {
        match component {
            Component::ParentDir => _ = path.pop(),
            other => path.push(other),
        }
    }
    entry(path)
}

/// A pipe or a device is none, since opening it may never end.
fn entry(path: PathBuf) -> Option<Entry> {
    let metadata = fs::metadata(&path)
        .ok()
        .filter(|metadata| metadata.is_dir() || metadata.is_file())?;
    Some(Entry {
        name: file_name(&path),
        path,
        is_folder: metadata.is_dir(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_come_first_and_pages_in_their_order() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["page 10.jpg", "Page 2.jpg", ".hidden"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        fs::create_dir(folder.path().join("zines")).unwrap();
        let names: Vec<_> = list(folder.path())
            .unwrap()
            .into_iter()
            .map(|entry| entry.name)
            .collect();
        assert_eq!(names, ["zines", "Page 2.jpg", "page 10.jpg"]);
        assert_eq!(
            look_up(&folder.path().join("zines"), "../Page 2.jpg")
                .unwrap()
                .path,
            folder.path().join("Page 2.jpg")
        );
        assert_eq!(look_up(folder.path(), "zines/none"), None);
    }
}
