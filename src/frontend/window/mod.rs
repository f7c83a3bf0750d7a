//! The machine in a window.

use std::path::PathBuf;

use anyhow::bail;

use super::session::Session;

#[derive(clap::Args, Default)]
#[group(id = "window")]
pub struct Options {}

pub fn user_folder() -> anyhow::Result<PathBuf> {
    bail!("there is no window yet")
}

pub fn run(_: &mut Session, _: &Options) -> anyhow::Result<()> {
    bail!("there is no window yet: use --headless")
}
