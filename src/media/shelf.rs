//! Files held in memory: those of a tape, or a throwaway copy of a folder's.

use serde::{Deserialize, Serialize};

use super::host::MAX_FILE_LEN;
use super::name::Name;
use super::status::{Code, Status};
use super::volume::{Directory, Entry, File, MAX_FILES, Volume};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Shelf {
    pub title: Name,
    pub files: Vec<File>,
    pub is_writable: bool,
}

impl Shelf {
    /// The most bytes in all files together.
    pub const CAPACITY: usize = 4 * MAX_FILE_LEN;
}

impl Volume for Shelf {
    fn directory(&self) -> Directory {
        let entry = |(place, file): (_, &File)| {
            Entry::new(file.name.clone(), file.kind, file.data.len() as u64, place)
        };
        let entries = self.files.iter().enumerate().map(entry).collect();
        Directory::of_files(self.title.clone(), entries, self.is_writable)
    }

    fn read(&self, entry: &Entry) -> Result<Vec<u8>, Status> {
        Ok(self.files[entry.place].data.clone())
    }

    fn room(&self, replacing: Option<&Entry>) -> usize {
        let used: usize = self.files.iter().map(|file| file.data.len()).sum();
        let freed = replacing.map_or(0, |entry| self.files[entry.place].data.len());
        Self::CAPACITY
            .saturating_sub(used - freed)
            .min(MAX_FILE_LEN)
    }

    fn store(&mut self, file: &File, replacing: Option<&Entry>) -> Result<(), Status> {
        match replacing {
            _ if file.data.len() > self.room(replacing) => return Err(Code::DiskFull.into()),
            Some(entry) => self.files[entry.place].data.clone_from(&file.data),
            None if self.files.len() >= MAX_FILES => return Err(Code::DiskFull.into()),
            None => self.files.push(File {
                name: file.name.truncated(),
                ..file.clone()
            }),
        }
        Ok(())
    }

    fn scratch(&mut self, entry: &Entry) -> Result<(), Status> {
        self.files.remove(entry.place);
        Ok(())
    }

    fn rename(&mut self, entry: &Entry, name: &Name) -> Result<(), Status> {
        self.files[entry.place].name = name.truncated();
        Ok(())
    }
}
