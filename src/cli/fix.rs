//! `breadbin fix`.

use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {}

pub fn execute(_: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`fix` is not built yet")
}
