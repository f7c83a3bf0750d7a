//! A program that is ready to be started.

use std::path::Path;

use super::{Error, ErrorKind, File};
use crate::cpu::asm;
use crate::listing::{self, Choice, Placement};
use crate::media::{self, Drive, Prg};
use crate::model::Model;
use crate::program_text::PROGRAM_AREA;

const FIRST_FILE: &[u8] = b"*";

/// BASIC or machine code, read and checked, for [`Machine::start`](super::Machine::start).
#[derive(Clone)]
pub struct Program {
    pub(super) segments: Vec<Prg>,
    /// Where assembly source is entered, unless it brings a BASIC line.
    pub(super) assembly_start: Option<u16>,
    /// The disk or tape that it came from, which may hold more that it needs.
    pub(super) disk: Option<Drive>,
    /// What to type between LOAD's quotes, in PETSCII.
    pub(super) name: Vec<u8>,
    /// Whether it was text. Then `ST` does not tell of the end of a file.
    pub(super) is_typed_in: bool,
}

impl Program {
    /// Reads a BASIC listing in any of the known notations, alone or inside an article.
    ///
    /// A listing with checksums is verified and repaired, and refused if a line stays damaged.
    pub fn from_listing(text: &str) -> Result<Self, Error> {
        Self::typed_into(Choice::Assumed, text)
    }

    /// The same with the keywords of that machine's BASIC. It is refused if it does not fit.
    pub fn from_listing_for(model: Model, text: &str) -> Result<Self, Error> {
        let program = Self::typed_into(Choice::Named(model), text)?;
        program.ensure_fits(model).map(|()| program)
    }

    fn typed_into(machine: Choice, text: &str) -> Result<Self, Error> {
        let options = listing::Options {
            machine,
            ..listing::Options::default()
        };
        let loaded = listing::load(text.as_bytes(), "listing", &options);
        Ok(Self::new(loaded.map_err(Error::of)?).typed_in())
    }

    /// Reads the contents of a `.prg` file. Machine code that has no BASIC line to start it is
    /// entered at its load address.
    pub fn from_prg(bytes: &[u8]) -> Result<Self, Error> {
        let prg = Prg::parse(bytes).map_err(|cause| Error::new(ErrorKind::Damaged, cause))?;
        listing::ensure_whole(&prg, "program").map_err(Error::of)?;
        Ok(Self::new(prg))
    }

    /// Assembles 6502 source. It is entered at its label `start`, or else at its first byte, unless
    /// it brings a BASIC line where the machine's programs start.
    pub fn from_assembly(source: &str) -> Result<Self, Error> {
        let assembly =
            asm::assemble(source).map_err(|cause| Error::new(ErrorKind::Syntax, cause))?;
        let segments: Vec<_> = (assembly.segments.iter())
            .map(|segment| Prg {
                address: segment.address,
                bytes: segment.bytes.clone(),
            })
            .collect();
        let first = segments
            .first()
            .ok_or_else(|| Error::new(ErrorKind::NotFound, "there is no code in the source"))?;
        let start = assembly.symbol("start").unwrap_or(first.address);
        Ok(Self::of(segments, Some(start)).typed_in())
    }

    /// Reads a listing, a `.prg`, assembly source, or the first program of a `.d64` or `.t64`, which
    /// then also becomes drive 8 of a machine that has none.
    ///
    /// The contents tell which it is, and failing that the extension of `name`, as for `.s`.
    pub fn from_bytes(bytes: &[u8], name: impl AsRef<Path>) -> Result<Self, Error> {
        let name = name.as_ref();
        let file = File { bytes, name };
        file.program(|| file.prg())
    }

    /// As [`from_bytes`](Self::from_bytes). What the machine saves to a `.d64` is written to `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = media::read_bounded(path).map_err(|error| Error::of(error).in_file(path))?;
        Self::from_bytes(&bytes, path)?.saving_to(path)
    }

    /// Lets changes to its disk reach the file that it was read from, unless that was a pipe.
    pub(crate) fn saving_to(mut self, path: &Path) -> Result<Self, Error> {
        if let Some(disk) = self.disk.as_mut().filter(|_| path.is_file()) {
            *disk = Drive::mount(path).map_err(|error| Error::of(error).in_file(path))?;
        }
        Ok(self)
    }

    pub(super) fn new(prg: Prg) -> Self {
        Self::of(vec![prg], None)
    }

    fn of(segments: Vec<Prg>, assembly_start: Option<u16>) -> Self {
        Self {
            segments,
            assembly_start,
            disk: None,
            name: FIRST_FILE.into(),
            is_typed_in: false,
        }
    }

    /// The machine that it seems meant for, with the least memory that will do, judged by its load
    /// address, its keywords and the addresses that it uses. In doubt that is the C64.
    pub fn likely_model(&self) -> Model {
        let is_open = self.is_typed_in && self.first_part().address == PROGRAM_AREA;
        Placement::of_bytes(self.first_part(), !is_open).model()
    }

    /// Whether `model` has the memory for it. If not, the error names a machine that has.
    pub fn ensure_fits(&self, model: Model) -> Result<(), Error> {
        let fits = |segment| match self.assembly_start {
            Some(_) => listing::ensure_has_ram(segment, model),
            None => listing::ensure_fits(segment, model),
        };
        (self.segments.iter().try_for_each(fits))
            .map_err(|misfit| Error::new(ErrorKind::TooLarge, misfit))
    }

    pub(crate) fn first_part(&self) -> &Prg {
        &self.segments[0]
    }

    pub(crate) fn typed_in(mut self) -> Self {
        self.is_typed_in = true;
        self
    }

    /// Has it loaded by the name or pattern that picked it from its disk.
    #[cfg(feature = "player")]
    pub(crate) fn named(mut self, pattern: Option<&str>) -> Self {
        let name = media::Name::from_host(pattern.unwrap_or_default()).truncated();
        if self.disk.is_some() && !name.as_bytes().is_empty() {
            let typable = |&code| match code {
                b' ' | b'!' | b'#'..=b'_' | 0xA1..=0xDF => code,
                _ => b'?',
            };
            self.name = name.as_bytes().iter().map(typable).collect();
        }
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_disk(&self) -> bool {
        self.disk.is_some()
    }

    pub(super) fn with_disk(mut self, disk: Drive) -> Self {
        self.disk = Some(disk);
        self
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("Program"))
            .field("address", &self.first_part().address)
            .finish_non_exhaustive()
    }
}
