//! The hotkeys that reach outside the window. Each returns what to tell the user.

use std::{env, fs};

use anyhow::Context;

use super::files::{create_numbered, quick_state};
use super::paste;
use crate::frontend::session::Session;
use crate::machine::Input;
use crate::media::write_atomically;

pub fn paste(session: &mut Session) -> anyhow::Result<String> {
    let text = arboard::Clipboard::new()
        .and_then(|mut clipboard| clipboard.get_text())
        .context("Nothing to paste")?;
    let keys = paste::keys(&text).context("Nothing was pasted")?;
    let message = format!("Pasting {} keys; Esc stops", keys.len());
    session.input(Input::Type(keys));
    Ok(message)
}

pub fn screenshot(session: &mut Session) -> anyhow::Result<String> {
    let png = session.machine.frame().to_png();
    let file = env::current_dir()
        .and_then(|folder| create_numbered(&folder, "breadbin", "png", &png))
        .context("Cannot write a screenshot in the current folder")?;
    Ok(format!("Screenshot saved as {}", file.display()))
}

pub fn save_state(session: &mut Session) -> anyhow::Result<String> {
    let file = quick_state()?;
    write_atomically(&file, &session.machine.snapshot())
        .with_context(|| format!("Cannot write {}", file.display()))?;
    Ok(format!("State saved as {}", file.display()))
}

pub fn load_state(session: &mut Session) -> anyhow::Result<String> {
    let file = quick_state()?;
    anyhow::ensure!(file.exists(), "No state has been saved yet");
    let failure = || format!("Cannot load {}", file.display());
    let snapshot = fs::read(&file).with_context(failure)?;
    session.restore(&snapshot).with_context(failure)?;
    Ok("State loaded".to_owned())
}
