//! The places for ROMs on each machine's board, and the files that go in them.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Error, ErrorKind};
use crate::board::Standard;
use crate::model::{Family, Model};
use crate::serial::ROM_LEN;

const PET_BASIC_LEN: usize = 0x3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Basic,
    Kernal,
    Chargen,
    Edit,
    Drive,
}

#[derive(Clone, Copy)]
pub struct Socket {
    pub kind: Kind,
    pub model: Model,
    /// Where the processor sees it. The font's is of no account.
    pub address: u16,
    pub len: usize,
    /// The part number in the most common machine.
    part: &'static str,
}

impl Kind {
    /// Those of the computer itself.
    pub const ALL: [Self; 4] = [Self::Basic, Self::Kernal, Self::Chargen, Self::Edit];

    /// What the name of its file starts with. The first is its own name.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Basic => &["basic"],
            Self::Kernal => &["kernal"],
            Self::Chargen => &["chargen", "characters"],
            Self::Edit => &["edit"],
            Self::Drive => &["dos1541"],
        }
    }
}

impl Socket {
    #[rustfmt::skip]
    pub fn of(model: Model, standard: Standard, kind: Kind) -> Option<Self> {
        let (address, len, part) = match (model.family(), kind) {
            (Family::C64, Kind::Basic) => (0xA000, 0x2000, "901226-01"),
            (Family::C64, Kind::Kernal) => (0xE000, 0x2000, "901227-03"),
            (Family::C64, Kind::Chargen) => (0, 0x1000, "901225-01"),
            (Family::Vic20, Kind::Basic) => (0xC000, 0x2000, "901486-01"),
            (Family::Vic20, Kind::Kernal) if standard == Standard::Ntsc => (0xE000, 0x2000, "901486-06"),
            (Family::Vic20, Kind::Kernal) => (0xE000, 0x2000, "901486-07"),
            (Family::Vic20, Kind::Chargen) => (0, 0x1000, "901460-03"),
            (Family::Pet, Kind::Basic) => (0xB000, PET_BASIC_LEN, "901465-23"),
            (Family::Pet, Kind::Kernal) => (0xF000, 0x1000, "901465-22"),
            (Family::Pet, Kind::Chargen) => (0, 0x0800, "901447-10"),
            // Of the two that have this number, VICE's own choice.
            (Family::Pet, Kind::Edit) if model == Model::Pet8032 => (0xE000, 0x0800, "901474-04_"),
            (Family::Pet, Kind::Edit) => (0xE000, 0x0800, "901498-01"),
            (Family::C64 | Family::Vic20, Kind::Drive) => (0xC000, ROM_LEN, "901229-05"),
            (Family::C64 | Family::Vic20, Kind::Edit) | (Family::Pet, Kind::Drive) => return None,
        };
        Some(Self { kind, model, address, len, part })
    }

    /// In the order of [`Kind::ALL`].
    pub fn all(model: Model, standard: Standard) -> impl Iterator<Item = Self> {
        (Kind::ALL.into_iter()).filter_map(move |kind| Self::of(model, standard, kind))
    }

    /// The drive's image: beside the machine's own, or where VICE has it.
    pub fn drive_file(model: Model, folder: &Path) -> Option<(Self, PathBuf)> {
        let socket = Self::of(model, Standard::Pal, Kind::Drive)?;
        let folders = [
            folder_for(model, folder),
            folder.into(),
            folder.join("DRIVES"),
        ];
        Some((
            socket,
            folders
                .iter()
                .find_map(|folder| socket.file_in(folder).ok())?,
        ))
    }

    pub fn check(&self, image: &[u8]) -> Result<(), Error> {
        let (Self { model, len, .. }, kind, found) = (self, self.kind.names()[0], image.len());
        if let Some(owner) = self.other_owner(image) {
            let cause = format_args!("this is the {kind} ROM of a {owner}, not of a {model}");
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        let cause = format_args!("a {kind} ROM has {len} bytes, but this file has {found}");
        match found == *len {
            true => Ok(()),
            false => Err(Error::new(ErrorKind::Damaged, cause)),
        }
    }

    /// The machine that `image` is plainly from, if it will not do for this one. Each is known by
    /// where it leads the processor first.
    fn other_owner(&self, image: &[u8]) -> Option<Model> {
        let owner = match (self.kind, image) {
            (Kind::Basic, [0x94, 0xE3, ..]) | (Kind::Kernal, [.., 0xE2, 0xFC, _, _]) => Model::C64,
            (Kind::Basic, [0x78, 0xE3, ..]) | (Kind::Kernal, [.., 0x22, 0xFD, _, _]) => {
                Model::Vic20
            }
            (Kind::Kernal, [.., 0x16, 0xFD, _, _]) | (Kind::Edit, [_, 0x36, 0xE0, ..]) => {
                Model::Pet4032
            }
            (Kind::Edit, [_, 0x4B, 0xE0, ..]) => Model::Pet8032,
            (Kind::Basic, _) if image.len() == PET_BASIC_LEN => Model::Pet4032,
            _ => return None,
        };
        let is_same = match self.kind {
            Kind::Edit => owner == self.model,
            _ => owner.family() == self.model.family(),
        };
        (!is_same).then_some(owner)
    }

    /// Among several, the one with the usual part number in its name, or else with the shortest.
    pub fn file_in(&self, folder: &Path) -> Result<PathBuf, Error> {
        let entries = fs::read_dir(folder).map_err(|error| {
            let error = Error::of(error);
            Error::new(error.kind(), format_args!("cannot list the ROMs: {error}")).in_file(folder)
        })?;
        let names = self.kind.names();
        let ranked = entries.flatten().filter_map(|entry| {
            let (file, name) = (
                entry.path(),
                entry.file_name().to_string_lossy().to_lowercase(),
            );
            let fits = names.iter().any(|start| name.starts_with(start)) && file.is_file();
            let wrong_size = fs::metadata(&file).ok()?.len() != self.len as u64;
            let lacks_part =
                [self.part.trim_end_matches('_'), self.part].map(|part| !name.contains(part));
            fits.then_some(((wrong_size, lacks_part, name.len(), name), file))
        });
        ranked.min().map(|(_, file)| file).ok_or_else(|| {
            let cause = format_args!("no {0} ROM: no file's name starts with `{0}`", names[0]);
            Error::new(ErrorKind::NotFound, cause).in_file(folder)
        })
    }
}

/// The folder within `folder` that is named after the model or its family, as VICE has them, or
/// else `folder` itself.
pub fn folder_for(model: Model, folder: &Path) -> PathBuf {
    let family = match model.family() {
        Family::C64 => "c64",
        Family::Vic20 => "vic20",
        Family::Pet => "pet",
    };
    let names = [model.name(), family].into_iter();
    let mut inner = names
        .flat_map(|name| [name.to_owned(), name.to_uppercase()])
        .map(|name| folder.join(name));
    let has_own = || Socket::all(model, Standard::Pal).any(|socket| socket.file_in(folder).is_ok());
    // Loose images are the C64's.
    let inner = inner.find(|inner| inner.is_dir() && !(model == Model::C64 && has_own()));
    inner.unwrap_or_else(|| folder.into())
}
