//! The one loader: what a file is, and the program in it. It works on bytes.

use std::path::Path;

use super::cartridge::Cartridge;
use super::medium::Medium;
use super::{Error, ErrorKind, Program};
use crate::listing;
use crate::media::{Drive, Format, Prg, Tap, archive};
use crate::snapshot::is_snapshot;

/// A file's contents, and its name, which is a hint and goes into messages.
#[derive(Clone, Copy)]
pub struct File<'a> {
    pub bytes: &'a [u8],
    pub name: &'a Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// Or anything else that is not known to be binary.
    Listing,
    Assembly,
    Prg,
    /// A disk, or a `.t64`.
    Image,
    Tape,
    Cartridge,
    Snapshot,
}

impl Program {
    /// Reads a listing, a `.prg`, assembly source, a `.tap`, a `.crt`, or the first program of a disk
    /// or a `.t64`, which then also becomes drive 8 of a machine that has none. Any of them may be inside
    /// a `.zip` or a `.gz`.
    ///
    /// The contents tell which it is, and failing that the extension of `name`, as for `.s`.
    pub fn from_bytes(bytes: &[u8], name: impl AsRef<Path>) -> Result<Self, Error> {
        let outer = name.as_ref();
        let found = archive::unpack(bytes.into(), outer)
            .map_err(|error| Error::of(error).in_file(outer))?;
        let (bytes, name) = (&found.bytes, &found.path(outer));
        let file = File { bytes, name };
        file.program(|| file.prg())
    }

    /// As [`from_bytes`](Self::from_bytes). What the machine saves to a disk is written to `path`, and
    /// what it saves in a cartridge to a file beside that. Assembly source may include files.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let found = archive::read(path).map_err(|error| Error::of(error).in_file(path))?;
        let (bytes, name) = (&found.bytes, &found.path(path));
        let file = File { bytes, name };
        match file.kind()? {
            FileKind::Assembly => file.assemble().map(|(program, ..)| program),
            _ => file.program(|| file.prg())?.saving_to(path),
        }
    }
}

impl File<'_> {
    /// By the contents, and then by the name.
    pub fn kind(self) -> Result<FileKind, Error> {
        let extension = self.name.extension().unwrap_or_default();
        let format = Format::of(self.bytes, self.name);
        let is_text = format.is_some() && listing::is_no_program(self.bytes);
        Ok(match format {
            _ if is_snapshot(self.bytes) => FileKind::Snapshot,
            None if listing::is_program(self.bytes) => FileKind::Prg,
            None if ["s", "asm"]
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known)) =>
            {
                FileKind::Assembly
            }
            None => FileKind::Listing,
            Some(_) if is_text && listing::is_failed_download(self.bytes) => {
                let cause = "this is a web page or a message, not what its name says; \
                             its download may have failed";
                return Err(Error::new(ErrorKind::Unsupported, cause).in_file(self.name));
            }
            Some(Format::Prg) if is_text => FileKind::Listing,
            Some(Format::Prg) => FileKind::Prg,
            Some(Format::Disk | Format::T64) => FileKind::Image,
            Some(Format::Tap) => FileKind::Tape,
            Some(Format::Cartridge) => FileKind::Cartridge,
        })
    }

    /// The `.prg` that it is, or the first in an image that `pattern` fits.
    pub fn binary(self, pattern: Option<&str>) -> Result<Prg, Error> {
        let prg = match self.kind()? {
            FileKind::Image | FileKind::Tape => self.disk()?.program(pattern).map_err(Error::of),
            FileKind::Cartridge => Err(Error::new(
                ErrorKind::Unsupported,
                "this is a cartridge, which can only be run",
            )),
            FileKind::Snapshot => Err(Error::new(
                ErrorKind::Unsupported,
                "this is a snapshot, not a program",
            )),
            _ => Prg::parse(self.bytes).map_err(|cause| Error::new(ErrorKind::Damaged, cause)),
        };
        prg.map_err(|error| error.in_file(self.name))
    }

    /// The program, ready to start. Unless it is assembly source, a tape or a cartridge, `read` gives its bytes.
    pub fn program<E: From<Error>>(
        self,
        read: impl FnOnce() -> Result<Prg, E>,
    ) -> Result<Program, E> {
        Ok(match self.kind()? {
            FileKind::Assembly => self.assemble_alone()?,
            FileKind::Image => {
                let first = read()?;
                Program::on(Medium::Disk(Box::new(self.disk()?)), Some(first))
            }
            FileKind::Tape => {
                let tape =
                    Tap::parse(self.bytes).map_err(|error| Error::of(error).in_file(self.name))?;
                Program::on(Medium::Tape(tape), self.binary(None).ok())
            }
            FileKind::Cartridge => {
                let cartridge = Cartridge::from_bytes(self.bytes, self.name);
                Program::on(
                    Medium::Cartridge(cartridge.map_err(|error| error.in_file(self.name))?),
                    None,
                )
            }
            FileKind::Listing => Program::new(read()?).typed_in(),
            FileKind::Prg | FileKind::Snapshot => Program::new(read()?),
        })
    }

    /// The program as it is read with no options: the first, and only if it is whole.
    pub fn prg(self) -> Result<Prg, Error> {
        let name = self.name.to_string_lossy();
        if self.kind()? == FileKind::Listing {
            return listing::load(self.bytes, &name, &listing::Options::default())
                .map_err(Error::of);
        }
        let prg = self.binary(None)?;
        listing::ensure_whole(&prg, &name).map_err(Error::of)?;
        Ok(prg)
    }

    fn disk(self) -> Result<Drive, Error> {
        Drive::from_image(self.bytes, self.name)
            .map_err(|error| Error::of(error).in_file(self.name))
    }
}
