//! Which firmware a run gets: `--roms`, or the user's default for it, or the built-in one.

use std::env;
use std::path::PathBuf;

use crate::frontend::launch::RomFolder;

/// The environment variable that stands in for `--roms`.
const DEFAULT: &str = "BREADBIN_DEFAULT_ROMS";

#[derive(clap::Args)]
#[group(skip)]
pub struct Firmware {
    /// Use the basic*, kernal*, chargen* and a PET's edit* images in DIR in place of the built-in firmware; a chargen* alone changes only the font, and a dos1541* is for the drives [default: $BREADBIN_DEFAULT_ROMS]
    #[arg(long, value_name = "DIR", overrides_with = "no_roms")]
    roms: Option<PathBuf>,
    /// Use the built-in firmware, whatever $BREADBIN_DEFAULT_ROMS says
    #[arg(long)]
    no_roms: bool,
}

impl Firmware {
    pub fn folder(&self) -> Option<PathBuf> {
        let default = || env::var_os(DEFAULT).filter(|folder| !folder.is_empty() && !self.no_roms);
        self.roms.clone().or_else(|| default().map(PathBuf::from))
    }

    pub fn source(&self) -> Option<RomFolder> {
        let variable = self.roms.is_none().then_some(DEFAULT);
        self.folder().map(|path| RomFolder { path, variable })
    }

    pub fn is_named(&self) -> bool {
        self.roms.is_some()
    }
}
