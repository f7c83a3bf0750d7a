//! Where a path that is to be written leads.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::paths::folder_of;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Debug, PartialEq, Eq)]
pub enum Target {
    /// A plain file or a free name, with no link left in its path.
    File(PathBuf),
    Stream(Stream),
}

/// What cannot be replaced, and receives bytes after those that it has.
#[derive(Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Errors,
    /// A device, a pipe, or a descriptor that the process was given.
    Other(PathBuf),
}

impl Target {
    /// Follows links, even one that leads to nothing yet.
    pub fn of(path: &Path) -> io::Result<Self> {
        let other = || Ok(Self::Stream(Stream::Other(path.into())));
        match fs::metadata(path) {
            Ok(existing) if existing.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(existing) if !existing.is_file() => return other(),
            Ok(_) if is_behind(path, Handle::stdout()) => return Ok(Self::Stream(Stream::Output)),
            Ok(_) if is_behind(path, Handle::stderr()) => return Ok(Self::Stream(Stream::Errors)),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let mut hop = path.to_owned();
        for _ in 0..MAX_LINKS {
            let folder = fs::canonicalize(folder_of(&hop))?;
            if folder.ends_with("fd")
                && ["/dev", "/proc"]
                    .iter()
                    .any(|root| folder.starts_with(root))
            {
                return other();
            }
            match (fs::read_link(&hop), hop.file_name()) {
                (Ok(link), _) => hop = folder.join(link),
                (Err(_), Some(name)) if !is_spelled_as_folder(&hop) => {
                    return Ok(Self::File(folder.join(name)));
                }
                (Err(_), _) => return Err(io::ErrorKind::IsADirectory.into()),
            }
        }
        Err(io::Error::other("its links form a loop"))
    }
}

fn is_behind(path: &Path, stream: io::Result<Handle>) -> bool {
    stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}

fn is_spelled_as_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

impl Stream {
    pub(super) fn receive(&self, mut file: fs::File) -> io::Result<()> {
        let mut stream: Box<dyn Write> = match self {
            Self::Output => Box::new(io::stdout()),
            Self::Errors => Box::new(io::stderr()),
            Self::Other(path) => Box::new(fs::File::options().append(true).open(path)?),
        };
        match io::copy(&mut file, &mut stream).and_then(|_| stream.flush()) {
            // Whoever was reading has had enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            copied => copied,
        }
    }
}
