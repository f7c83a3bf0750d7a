//! `breadbin disk list`.

use std::path::Path;

use anyhow::{Context, Result};

use super::image::mount;
use crate::cli::output::say;
use crate::frontend::shown;
use crate::petscii::{self, Charset};

pub fn list(image: &Path) -> Result<()> {
    let directory = mount(image)?.directory()?;
    for (number, text) in directory.lines() {
        let text: String = text
            .iter()
            .filter_map(|&code| petscii::to_char(code, Charset::Upper))
            .collect();
        say(&format!(
            "{number} {}",
            text.replace(char::is_control, "").trim_end()
        ))?;
    }
    directory
        .damage
        .map_or(Ok(()), Err)
        .with_context(|| shown(image))
}
