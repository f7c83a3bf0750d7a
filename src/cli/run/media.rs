//! The options for what is in the drives, the datasette and the expansion port.

use std::path::PathBuf;

use crate::frontend::launch::Devices;

#[derive(clap::Args)]
#[group(skip)]
pub struct Media {
    /// Make a folder or an image drive 8: .d64, .g64, .d71, .d81 or .t64
    #[arg(long, value_name = "PATH")]
    pub disk: Option<PathBuf>,
    /// Likewise drive 9
    #[arg(long, value_name = "PATH")]
    disk9: Option<PathBuf>,
    /// Likewise drive 10
    #[arg(long, value_name = "PATH")]
    disk10: Option<PathBuf>,
    /// Likewise drive 11
    #[arg(long, value_name = "PATH")]
    disk11: Option<PathBuf>,
    /// Run drive 8 on its own processor from the start, at a 1541's pace. Fast loaders work without this
    #[arg(long)]
    true_drive: bool,
    /// Put a .tap in the datasette, or keep tape files in a folder or an image
    #[arg(long, value_name = "PATH")]
    tape: Option<PathBuf>,
    /// Plug a cartridge in beside the program; once for each part of a VIC-20's
    #[arg(long, value_name = "FILE")]
    cartridge: Vec<PathBuf>,
}

impl Media {
    pub fn devices(&self) -> Devices {
        let disks = (9..).zip([&self.disk9, &self.disk10, &self.disk11]);
        Devices {
            has_true_drive: self.true_drive,
            disks: Vec::from_iter(disks.filter_map(|(number, disk)| Some((number, disk.clone()?)))),
            tape: self.tape.clone(),
            cartridge: self.cartridge.clone(),
            ignores_saves: false,
        }
    }
}
