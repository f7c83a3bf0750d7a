//! Opening and making images, and naming what goes on them.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::frontend::shown;
use crate::media::{self, Drive, NAME_LEN, Name};

pub const DEFAULT_ID: &str = "64";

pub fn mount(image: &Path) -> Result<Drive> {
    Drive::mount(image).with_context(|| shown(image))
}

pub fn name_after(image: &Path) -> Name {
    Name::from_host(&image.file_stem().unwrap_or_default().to_string_lossy())
}

pub fn create(image: &Path, title: Option<&str>, id: &str, force: bool) -> Result<()> {
    let title = match title {
        Some(title) => checked_name(title)?,
        None => name_after(image),
    };
    let id = Name::from_host(id)
        .as_bytes()
        .try_into()
        .ok()
        .context("--id takes two characters")?;
    write(image, &Drive::blank_image(&title, id, image), force)
}

pub fn write(path: &Path, bytes: &[u8], force: bool) -> Result<()> {
    let written = if force {
        media::write_atomically(path, bytes)
    } else {
        media::create_atomically(path, bytes)
    };
    written.map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => anyhow!("{} exists; --force replaces it", shown(path)),
        _ => anyhow!("{}: {error}", shown(path)),
    })
}

pub fn checked_name(text: &str) -> Result<Name> {
    let name = Name::from_host(text);
    ensure!(
        name.as_bytes().len() <= NAME_LEN,
        "the name {name} has more than {NAME_LEN} characters"
    );
    Ok(name)
}
