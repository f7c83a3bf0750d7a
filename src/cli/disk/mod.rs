//! `breadbin disk`: lists, creates, extracts from and adds to disk images.

mod add;
mod extract;
mod image;
mod list;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

pub use add::add_program;
use image::{DEFAULT_ID, create};

/// List, create, extract from and add to disk images
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show the directory of a disk, a tape or a folder
    List {
        /// A .d64, .g64, .d71, .d81, .t64, .tap or folder
        image: PathBuf,
    },
    /// Make an empty disk
    Create {
        /// The .d64, .g64, .d71 or .d81 to make
        image: PathBuf,
        /// The disk's title [default: the file's name]
        #[arg(long)]
        name: Option<String>,
        /// The disk's two-character ID
        #[arg(long, default_value = DEFAULT_ID)]
        id: String,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Copy files out of a disk or a tape
    Extract {
        /// A .d64, .g64, .d71, .d81, .t64 or .tap
        image: PathBuf,
        /// The files to copy, with * and ? as in DOS [default: all]
        names: Vec<String>,
        /// The folder to copy them to, which is made if need be
        #[arg(short, long, value_name = "DIR", default_value = ".")]
        output: PathBuf,
        /// Replace files that exist
        #[arg(long)]
        force: bool,
    },
    /// Copy files onto a disk: all of them, or none
    Add {
        /// A .d64, .g64, .d71 or .d81
        image: PathBuf,
        /// The files. The extension gives the type: .prg, .seq, .usr, or .30.rel for records of 30 bytes. A .bas is tokenized, and a .p00 unwrapped
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The name on the disk, for a single file [default: the file's own]
        #[arg(long)]
        name: Option<String>,
        /// Replace files that exist
        #[arg(long)]
        force: bool,
    },
}

pub fn execute(args: Args) -> Result<ExitCode> {
    match args.action {
        Action::List { image } => list::list(&image),
        Action::Create {
            image,
            name,
            id,
            force,
        } => create(&image, name.as_deref(), &id, force),
        Action::Extract {
            image,
            names,
            output,
            force,
        } => extract::extract(&image, &names, &output, force),
        Action::Add {
            image,
            files,
            name,
            force,
        } => add::add(&image, &files, name.as_deref(), force),
    }?;
    Ok(ExitCode::SUCCESS)
}
