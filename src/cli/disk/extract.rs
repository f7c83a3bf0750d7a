//! `breadbin disk extract`.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::image::{mount, write};
use crate::cli::output::{complain, say};
use crate::cli::overwrite::{Files, extensions};
use crate::frontend::shown;
use crate::media::{Entry, Kind, Name};

/// Goes on after a file that fails, so that a damaged disk gives up all that it can.
pub fn extract(image: &Path, patterns: &[String], folder: &Path, force: bool) -> Result<()> {
    let drive = mount(image)?;
    let directory = drive.directory()?;
    let mut entries: Vec<&Entry> = Vec::new();
    for pattern in patterns.iter().map(|pattern| Name::from_host(pattern)) {
        let matching = directory.matching(&pattern);
        ensure!(
            !matching.is_empty(),
            "{}: no file matches {pattern}",
            shown(image)
        );
        entries.extend(matching);
    }
    let is_wanted = |entry: &&Entry| match patterns {
        [] => entry.kind != Kind::Deleted,
        _ => entries.contains(entry),
    };
    std::fs::create_dir_all(folder).with_context(|| shown(folder))?;

    let mut taken = HashSet::new();
    let (mut files, mut failures, mut said) = (Files::reading([image]), 0, Ok(()));
    for entry in directory.entries.iter().filter(is_wanted) {
        let geos = drive.geos_file(entry);
        let path = folder.join(distinct_host_name(entry, geos.is_some(), &mut taken));
        let data = geos.unwrap_or_else(|| drive.contents(entry));
        let extracted = data.with_context(|| shown(image)).and_then(|data| {
            // The image chose this name, so it must not lead anywhere else.
            ensure!(
                !path.is_symlink(),
                "{} is a link, and is left alone",
                shown(&path)
            );
            files.claim(&path, extensions::PROGRAM)?;
            write(&path, &data, force)
        });
        match extracted {
            Ok(()) => said = said.and(say(&shown(&path))),
            Err(error) => {
                complain(&error);
                failures += 1;
            }
        }
    }
    directory
        .damage
        .clone()
        .map_or(Ok(()), Err)
        .with_context(|| shown(image))?;
    ensure!(
        failures == 0,
        "{}: {failures} of {} files not extracted",
        shown(image),
        taken.len()
    );
    said
}

/// A disk or a tape can hold several files of one name. Later ones become `name#2.prg` and so on.
fn distinct_host_name(entry: &Entry, is_geos: bool, taken: &mut HashSet<String>) -> String {
    let spell = |name: &Name| match is_geos {
        true => format!("{}.cvt", name.to_host()),
        false => entry.kind.host_name(name),
    };
    let mut host_name = spell(&entry.name);
    let mut copy = 1;
    while !taken.insert(host_name.clone()) {
        copy += 1;
        host_name = spell(&Name::from_host(&format!(
            "{}#{copy}",
            entry.name.to_host()
        )));
    }
    host_name
}
