//! The files of a tape, held in memory. They are write-protected.

use super::name::Name;
use super::status::{Code, Status};
use super::volume::{Directory, Entry, File, Place, Volume};
use crate::snapshot::chunks::drive as chunk;
use crate::snapshot::mirror;

#[derive(Clone, Debug)]
pub(super) struct Shelf {
    pub title: Name,
    pub files: Vec<File>,
}

impl Volume for Shelf {
    fn directory(&self) -> Directory {
        let entry = |(place, file): (_, &File)| {
            Entry::new(file.name.clone(), file.kind, file.data.len() as u64, place)
        };
        let entries = self.files.iter().enumerate().map(entry).collect();
        Directory::of_files(self.title.clone(), entries, false)
    }

    fn read(&self, entry: &Entry) -> Result<Vec<u8>, Status> {
        Ok(self.files[entry.place].data.clone())
    }

    fn room(&self, _: Option<&Entry>) -> usize {
        0
    }

    fn store(&mut self, _: &File, _: Place) -> Result<(), Status> {
        Err(Code::WriteProtected.into())
    }

    fn scratch(&mut self, _: &Entry) -> Result<(), Status> {
        Err(Code::WriteProtected.into())
    }

    fn rename(&mut self, _: &Entry, _: &Name) -> Result<(), Status> {
        Err(Code::WriteProtected.into())
    }
}

mirror! { Shelf as chunk::Shelf { title, files } }
