//! A program that is ready to be started.

use std::path::Path;

#[cfg(feature = "player")]
use super::cartridge::Cartridge;
use super::medium::{Medium, ensure_has_datasette, mounted};
use super::{Error, ErrorKind};
use crate::listing::{self, Choice, Placement};
use crate::media::Prg;
use crate::model::{Family, Model};
use crate::program_text::PROGRAM_AREA;

const FIRST_FILE: &[u8] = b"*";

/// BASIC or machine code, read and checked, for [`Machine::start`](super::Machine::start).
#[derive(Clone)]
pub struct Program {
    /// There is none of a cartridge, and perhaps none of a tape.
    pub(super) segments: Vec<Prg>,
    /// Where assembly source is entered, unless it brings a BASIC line.
    pub(super) assembly_start: Option<u16>,
    /// What it came on, which may hold more that it needs.
    pub(super) medium: Option<Medium>,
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

    /// Lets changes to its medium reach the file that it was read from, unless that was a pipe.
    pub(crate) fn saving_to(mut self, path: &Path) -> Result<Self, Error> {
        match &mut self.medium {
            Some(Medium::Disk(disk)) if path.is_file() => **disk = mounted(path)?,
            Some(Medium::Cartridge(cartridge)) => {
                *cartridge = cartridge.clone().saving_beside(path)?
            }
            _ => {}
        }
        Ok(self)
    }

    /// The `first` file of a tape tells only which machine it is for.
    pub(super) fn on(medium: Medium, first: Option<Prg>) -> Self {
        let medium = Some(medium);
        Self {
            medium,
            ..Self::of(Vec::from_iter(first), None)
        }
    }

    pub(super) fn new(prg: Prg) -> Self {
        Self::of(vec![prg], None)
    }

    pub(super) fn of(segments: Vec<Prg>, assembly_start: Option<u16>) -> Self {
        Self {
            segments,
            assembly_start,
            medium: None,
            name: FIRST_FILE.into(),
            is_typed_in: false,
        }
    }

    /// The machine that it seems meant for, with the least memory that will do, judged by its load
    /// address, its keywords and the addresses that it uses. In doubt that is the C64.
    pub fn likely_model(&self) -> Model {
        let judged = self.first_part().map(|first| {
            let is_open = self.is_typed_in && first.address == PROGRAM_AREA;
            Placement::of_bytes(first, !is_open).model()
        });
        match (&self.medium, judged.unwrap_or_default()) {
            (Some(Medium::Cartridge(cartridge)), _) => cartridge.model(),
            (Some(Medium::Tape(_)), model) if model.family() == Family::Vic20 => model,
            (Some(Medium::Tape(tape)), _) if tape.family == Family::Vic20 => Model::Vic20,
            (Some(Medium::Tape(_)), _) => Model::C64,
            (_, model) => model,
        }
    }

    /// Whether `model` has the memory for it. If not, the error names a machine that has.
    pub fn ensure_fits(&self, model: Model) -> Result<(), Error> {
        match &self.medium {
            Some(Medium::Cartridge(cartridge)) => return cartridge.ensure_fits(model),
            Some(Medium::Tape(_)) => return ensure_has_datasette(model),
            _ => {}
        }
        let fits = |segment| match self.assembly_start {
            Some(_) => listing::ensure_has_ram(segment, model),
            None => listing::ensure_fits(segment, model),
        };
        (self.segments.iter().try_for_each(fits))
            .map_err(|misfit| Error::new(ErrorKind::TooLarge, misfit))
    }

    pub(crate) fn first_part(&self) -> Option<&Prg> {
        self.segments.first()
    }

    pub(crate) fn typed_in(mut self) -> Self {
        self.is_typed_in = true;
        self
    }

    /// Has it loaded by the name or pattern that picked it from its disk.
    #[cfg(feature = "player")]
    pub(crate) fn named(mut self, pattern: Option<&str>) -> Self {
        let name = crate::media::Name::from_host(pattern.unwrap_or_default()).truncated();
        if self.medium.is_some() && !name.as_bytes().is_empty() {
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
        matches!(self.medium, Some(Medium::Disk(_)))
    }

    /// Its cartridge, if it is one.
    #[cfg(feature = "player")]
    pub(crate) fn cartridge_mut(&mut self) -> Option<&mut Cartridge> {
        match &mut self.medium {
            Some(Medium::Cartridge(cartridge)) => Some(cartridge),
            _ => None,
        }
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("Program"))
            .field("address", &self.first_part().map(|first| first.address))
            .finish_non_exhaustive()
    }
}
