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
    /// In a rehearsal, the files that have been written or removed, in order. The host sees none.
    rehearsed: Option<Vec<(PathBuf, Option<Vec<u8>>)>>,
}

fn entry_for(path: &Path, len: u64) -> Entry {
    let (kind, name) = Kind::of_host_name(&path.file_name().unwrap_or_default().to_string_lossy());
    Entry::new(name, kind, len, 0)
}

impl Folder {
    pub fn scan(path: &Path) -> io::Result<Self> {
        let mut files = Vec::new();
        for item in fs::read_dir(path)?.flatten() {
            let is_hidden = item.file_name().as_encoded_bytes().starts_with(b".");
            // This metadata is that of a link itself, so links are left out.
            match item.metadata() {
                Ok(metadata) if metadata.is_file() && !is_hidden => {
                    let mut entry = entry_for(&item.path(), metadata.len());
                    entry.is_locked |= metadata.permissions().readonly();
                    files.push((item.path(), entry));
                }
                _ => {}
            }
        }
        // Windows marks folders read-only to say that they have an icon, and writes in them all the same.
        let is_writable = cfg!(windows) || !fs::metadata(path)?.permissions().readonly();
        let mut folder = Self {
            path: path.to_owned(),
            files,
            is_writable,
            rehearsed: None,
        };
        folder.put_in_order();
        Ok(folder)
    }

    fn put_in_order(&mut self) {
        self.files.sort_by(|(a_path, a), (b_path, b)| {
            (a.name.as_bytes(), a_path).cmp(&(b.name.as_bytes(), b_path))
        });
        for (place, (_, entry)) in self.files.iter_mut().enumerate() {
            entry.place = place;
        }
    }

    /// Lists the files anew.
    pub fn refresh(&mut self) -> io::Result<()> {
        let Some(changes) = &self.rehearsed else {
            return Self::scan(&self.path).map(|folder| *self = folder);
        };
        for (path, data) in changes {
            self.files.retain(|(other, _)| other != path);
            if let Some(data) = data {
                self.files
                    .push((path.clone(), entry_for(path, data.len() as u64)));
            }
        }
        self.put_in_order();
        Ok(())
    }

    /// From now on, changes stay in memory.
    #[cfg(feature = "cli")]
    pub fn rehearse(&mut self) {
        // If the folder has gone, its last listing will do.
        let _ = self.refresh();
        self.rehearsed.get_or_insert_default();
    }

    /// Whether this is a rehearsal, which then takes the change.
    fn pretend(&mut self, path: &Path, data: Option<&[u8]>) -> bool {
        let note = |changes: &mut Vec<(PathBuf, _)>| {
            changes.retain(|(other, _)| other != path);
            changes.push((path.into(), data.map(Vec::from)));
        };
        self.rehearsed.as_mut().map(note).is_some()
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
        let path = self.path_of(entry);
        if let Some((_, Some(data))) = self.rehearsed.iter().flatten().find(|(own, _)| own == path)
        {
            return Ok(data.clone());
        }
        let bytes = host::read_bounded(path)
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
        let path = match place.replaced() {
            Some(entry) => self.path_of(entry).into(),
            None => self.path_for(&file.name, file.kind),
        };
        match place.replaced() {
            _ if file.data.len() > MAX_FILE_LEN => return Err(Code::DiskFull.into()),
            None if self.files.len() >= MAX_FILES => {
                return Err(
                    Code::DiskFull.because(format_args!("the folder holds {MAX_FILES} files"))
                );
            }
            _ if self.pretend(&path, Some(&file.data)) => {}
            Some(_) => host::replace(&path, &file.data)?,
            None => host::create_atomically(&path, &file.data)?,
        }
        Ok(())
    }

    fn scratch(&mut self, entry: &Entry) -> Result<(), Status> {
        let path = self.path_of(entry).to_owned();
        if !self.pretend(&path, None) {
            fs::remove_file(path)?;
        }
        Ok(())
    }

    fn rename(&mut self, entry: &Entry, name: &Name) -> Result<(), Status> {
        let path = self.path_for(name, entry.kind);
        if self.rehearsed.is_some() {
            self.pretend(&path, Some(&self.read(entry)?));
            return self.scratch(entry);
        }
        // Something that DOS does not see, such as a link, may have the name.
        if path.symlink_metadata().is_ok() {
            return Err(Code::FileExists.into());
        }
        Ok(fs::rename(self.path_of(entry), path)?)
    }
}
