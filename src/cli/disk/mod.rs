//! `breadbin disk`: lists, creates, extracts from and adds to disk images.

mod add;
mod extract;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};

pub use add::add_program;

use super::output::say;
use crate::listing::printable;
use crate::media::{self, Drive, NAME_LEN, Name};
use crate::petscii::{self, Charset};

const DEFAULT_ID: &str = "64";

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
        Action::List { image } => list(&image),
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

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn mount(image: &Path) -> Result<Drive> {
    Drive::mount(image).with_context(|| shown(image))
}

fn list(image: &Path) -> Result<()> {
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

fn name_after(image: &Path) -> Name {
    Name::from_host(&image.file_stem().unwrap_or_default().to_string_lossy())
}

fn create(image: &Path, title: Option<&str>, id: &str, force: bool) -> Result<()> {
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

fn write(path: &Path, bytes: &[u8], force: bool) -> Result<()> {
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

fn checked_name(text: &str) -> Result<Name> {
    let name = Name::from_host(text);
    ensure!(
        name.as_bytes().len() <= NAME_LEN,
        "the name {name} has more than {NAME_LEN} characters"
    );
    Ok(name)
}
