//! `breadbin disk add`, and `convert` onto a disk.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::image::{DEFAULT_ID, checked_name, create, mount, name_after};
use crate::frontend::reading::{Input, ListingFlags};
use crate::frontend::{notify, shown};
use crate::listing;
use crate::media::{self, Code, File, Format, Kind, Name, Prg, pc64};

pub fn add(image: &Path, paths: &[PathBuf], name: Option<&str>, force: bool) -> Result<()> {
    ensure!(
        name.is_none() || paths.len() == 1,
        "--name needs a single file"
    );
    let name = name.map(checked_name).transpose()?;
    let mut files: Vec<File> = Vec::new();
    for path in paths {
        let file = read(path)?;
        let name = name.clone().unwrap_or(file.name.truncated());
        ensure_plain(&name, path)?;
        ensure!(
            files.iter().all(|file| file.name != name),
            "{}: two files would be named {name}",
            shown(path)
        );
        files.push(File { name, ..file });
    }
    store(image, &files, |index| shown(&paths[index]), force)
}

/// A host's file as a disk should hold it.
fn read(path: &Path) -> Result<File> {
    let data = media::read_bounded(path).with_context(|| shown(path))?;
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let (kind, name) = Kind::of_host_name(&path.file_name().unwrap_or_default().to_string_lossy());
    if !matches!(kind, Kind::Program | Kind::Untyped) {
        return Ok(File { name, kind, data });
    }
    if let Some(file) = pc64::unwrap(&data, &extension) {
        let is_named = !file.name.as_bytes().is_empty();
        let name = if is_named {
            file.name
        } else {
            name_after(path)
        };
        return Ok(File { name, ..file });
    }
    let is_listing = match kind {
        // Disks hold plain text as programs too, which must go back as it came.
        Kind::Program => listing::begins_as_listing(&data),
        _ => extension.eq_ignore_ascii_case("bas") && !listing::is_program(&data),
    };
    let kind = Kind::Program;
    if is_listing {
        let input = Input::from_bytes(shown(path), data);
        let prg = input.program(&ListingFlags::default(), false)?.prg;
        let (name, data) = (name_after(path), prg.to_bytes());
        return Ok(File { name, kind, data });
    }
    if listing::is_no_program(&data) || Format::by_content(&data).is_some() {
        notify(&format!(
            "{}: this is no program, and is stored as it is; `breadbin convert` makes one of a \
             listing or an image, and a name that ends in .seq marks data",
            shown(path)
        ));
    }
    Ok(File { name, kind, data })
}

/// Puts a program on a disk, which is made if need be, under the name of the image.
pub fn add_program(image: &Path, prg: &Prg, force: bool) -> Result<()> {
    let name = name_after(image).truncated();
    ensure_plain(&name, image)?;
    if !image.exists() {
        create(image, None, DEFAULT_ID, false)?;
    }
    let file = File {
        name: name.clone(),
        kind: Kind::Program,
        data: prg.to_bytes(),
    };
    store(image, &[file], |_| name.to_string(), force)
}

fn ensure_plain(name: &Name, source: &Path) -> Result<()> {
    ensure!(
        !name.has_wildcard(),
        "{}: a file cannot be named {name}, with * or ?",
        shown(source)
    );
    Ok(())
}

/// Stores all of the files or none. `source` says what to call one in a message.
fn store(
    image: &Path,
    files: &[File],
    source: impl Fn(usize) -> String,
    force: bool,
) -> Result<()> {
    let mut drive = mount(image)?;
    ensure!(
        drive.path().is_some() || drive.image().is_none(),
        "{}: a disk in an archive cannot be changed; unpack it first",
        shown(image)
    );
    match drive.add(files, force) {
        Ok(()) => Ok(()),
        Err((Some(index), status)) if status.code == Code::FileExists => {
            bail!(
                "{}: it holds {} already; --force replaces it",
                shown(image),
                files[index].name
            )
        }
        Err((Some(index), status)) => {
            bail!(
                "{}: cannot add {}: {status}; the disk is unchanged",
                shown(image),
                source(index)
            )
        }
        Err((None, status)) => bail!("{}: {status}", shown(image)),
    }
}
