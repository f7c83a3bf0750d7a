//! The one check that a command's outputs overwrite neither its inputs nor one another.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use same_file::Handle;

use crate::frontend::reading::STANDARD_STREAM;
use crate::frontend::shown;
use crate::media::Target;

/// The extensions of what people hand to breadbin. A shell that expands `--junit *.c64test` makes
/// an output of the first such file, which is then no input either.
pub mod extensions {
    pub const LISTING: &[&str] = &["bas", "errata", "s", "asm"];
    pub const PROGRAM: &[&str] = &["prg", "p00"];
    pub const IMAGE: &[&str] = &["d64", "g64", "d71", "d81", "t64", "tap", "crt"];
    pub const SCRIPT: &[&str] = &[crate::frontend::script::EXTENSION];
    pub const PNG: &[&str] = &["png"];
    pub const SNAPSHOT: &[&str] = &["state"];
    /// For an output that is nothing that breadbin reads.
    pub const NONE: &[&str] = &[];
    const PAGE: &[&str] = &["pdf", "jpg", "jpeg", "tif", "tiff", "webp"];
    pub(super) const ALL: [&[&str]; 7] = [LISTING, PROGRAM, IMAGE, SCRIPT, PNG, SNAPSHOT, PAGE];
}

/// The files that a command reads, and those that it has been found free to write.
pub struct Files {
    inputs: Vec<PathBuf>,
    outputs: Vec<Target>,
    /// Those of them that must be no input, as they were named.
    unread: Vec<PathBuf>,
}

impl Files {
    /// `-` among `inputs` is whatever file stands behind standard input.
    pub fn reading(inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            inputs: inputs.into_iter().map(Into::into).collect(),
            outputs: Vec::new(),
            unread: Vec::new(),
        }
    }

    /// Fails unless `output` may be written. What goes there has one of the extensions `own`.
    pub fn claim(&mut self, output: &Path, own: &[&str]) -> Result<()> {
        self.ensure_unread(output)?;
        self.unread.push(output.into());
        self.claim_to_update(output, own)
    }

    /// Adds inputs that have come to light since the outputs were claimed.
    pub fn also_reading(&mut self, inputs: &[PathBuf]) -> Result<()> {
        self.inputs.extend_from_slice(inputs);
        (self.unread.iter()).try_for_each(|output| self.ensure_unread(output))
    }

    fn ensure_unread(&self, output: &Path) -> Result<()> {
        let name = shown(output);
        ensure!(
            !self.reads(output),
            "{name}: this is an input, and will not be overwritten; choose another name"
        );
        Ok(())
    }

    /// As [`claim`](Self::claim), for a file that may be an input too, and is meant to be replaced.
    pub fn claim_to_update(&mut self, output: &Path, own: &[&str]) -> Result<()> {
        let name = shown(output);
        // A path that leads nowhere gets its error when it is written.
        let Ok(target @ Target::File(_)) = Target::of(output) else {
            return Ok(());
        };
        if self.outputs.contains(&target) {
            bail!("{name}: two outputs would go to this file; give each its own");
        }
        if let Some(extension) = foreign_extension(output, own) {
            bail!("{name}: this .{extension} file will not be overwritten with something else");
        }
        self.outputs.push(target);
        Ok(())
    }

    pub fn reads(&self, path: &Path) -> bool {
        // Opening a pipe could wait for ever.
        let open = |path: &Path| Handle::from_path(Some(path).filter(|path| path.is_file())?).ok();
        let Some(file) = open(path) else { return false };
        self.inputs.iter().any(|input| {
            let input = match input == STANDARD_STREAM {
                true => Handle::stdin().ok(),
                false => open(input),
            };
            input.as_ref() == Some(&file)
        })
    }
}

/// The extension of a file at `path` that holds something, and is of another kind than `own`.
fn foreign_extension(path: &Path, own: &[&str]) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let is_among = |extensions: &[&str]| extensions.contains(&extension.as_str());
    let is_foreign = extensions::ALL.into_iter().any(is_among) && !is_among(own);
    (is_foreign && fs::metadata(path).ok()?.len() > 0).then_some(extension)
}
