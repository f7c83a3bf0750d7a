//! A host folder as a volume.
//!
//! Only the plain files directly in the folder exist for DOS. Paths come from the host's own
//! listing or from [`Name::to_host`], never straight from a program, so none leads outside.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::host::{self, MAX_FILE_LEN};
use super::name::Name;
use super::pc64;
use super::status::{Code, Status};
use super::volume::{Directory, Entry, File, Kind, MAX_FILES, Place, Volume};

/// A folder, with the files that it held when it was last scanned.
#[derive(Clone, Debug)]
pub(super) struct Folder {
    path: PathBuf,
    files: Vec<(PathBuf, Entry)>,
    pub is_writable: bool,
}

impl Folder {
    pub fn scan(path: &Path) -> io::Result<Self> {
        let mut found = Vec::new();
        for item in fs::read_dir(path)?.flatten() {
            let host_name = item.file_name().to_string_lossy().into_owned();
            // This metadata is that of a link itself, so links are left out.
            match item.metadata() {
                Ok(metadata) if metadata.is_file() && !host_name.starts_with('.') => {
                    found.push((Kind::of_host_name(&host_name), item.path(), metadata));
                }
                _ => {}
            }
        }
        found.sort_by(|((_, a), a_path, _), ((_, b), b_path, _)| {
            (a.as_bytes(), a_path).cmp(&(b.as_bytes(), b_path))
        });
        let mut files = Vec::new();
        for (place, ((kind, name), path, metadata)) in found.into_iter().enumerate() {
            let mut entry = Entry::new(name, kind, metadata.len(), place);
            entry.is_locked |= metadata.permissions().readonly();
            files.push((path, entry));
        }
        // Windows marks folders read-only to say that they have an icon, and writes in them all the same.
        let is_writable = cfg!(windows) || !fs::metadata(path)?.permissions().readonly();
        Ok(Self {
            path: path.to_owned(),
            files,
            is_writable,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes a folder at `target` with the same files in it.
    #[cfg(feature = "cli")]
    pub fn copy_to(&self, target: &Path) -> io::Result<()> {
        const MAX_COPY_LEN: u64 = 256 << 20;
        fs::create_dir(target)?;
        let mut total = 0;
        for (path, _) in &self.files {
            total += fs::metadata(path)?.len();
            if total > MAX_COPY_LEN {
                let message = format!("its files hold over {} MB", MAX_COPY_LEN >> 20);
                return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
            }
            fs::copy(path, target.join(path.file_name().unwrap_or_default()))?;
        }
        Ok(())
    }

    fn path_of(&self, entry: &Entry) -> &Path {
        &self.files[entry.place].0
    }

    fn path_for(&self, name: &Name, kind: Kind) -> PathBuf {
        self.path.join(kind.host_name(&name.truncated()))
    }
}

impl Volume for Folder {
    fn directory(&self) -> Directory {
        let title = Name::from_host(&self.path.file_name().unwrap_or_default().to_string_lossy());
        let entries = self.files.iter().map(|(_, entry)| entry.clone()).collect();
        Directory::of_files(title, entries, self.is_writable)
    }

    fn read(&self, entry: &Entry) -> Result<Vec<u8>, Status> {
        let bytes = host::read_bounded(self.path_of(entry))
            .map_err(|error| Code::NoHeader.because(format_args!("{}: {error}", entry.name)))?;
        Ok(match entry.kind {
            Kind::Untyped => pc64::contents(&bytes).to_vec(),
            _ => bytes,
        })
    }

    fn room(&self, _: Option<&Entry>) -> usize {
        MAX_FILE_LEN
    }

    fn store(&mut self, file: &File, place: Place) -> Result<(), Status> {
        match place.replaced() {
            _ if file.data.len() > MAX_FILE_LEN => return Err(Code::DiskFull.into()),
            Some(entry) => host::replace(self.path_of(entry), &file.data)?,
            None if self.files.len() >= MAX_FILES => {
                return Err(
                    Code::DiskFull.because(format_args!("the folder holds {MAX_FILES} files"))
                );
            }
            None => host::create_atomically(&self.path_for(&file.name, file.kind), &file.data)?,
        }
        Ok(())
    }

    fn scratch(&mut self, entry: &Entry) -> Result<(), Status> {
        Ok(fs::remove_file(self.path_of(entry))?)
    }

    fn rename(&mut self, entry: &Entry, name: &Name) -> Result<(), Status> {
        let path = self.path_for(name, entry.kind);
        // Something that DOS does not see, such as a link, may have the name.
        if path.symlink_metadata().is_ok() {
            return Err(Code::FileExists.into());
        }
        Ok(fs::rename(self.path_of(entry), path)?)
    }
}
