//! A program that is ready to be started.

use std::path::Path;

use super::{Error, ErrorKind, File, address};
use crate::cpu::asm;
use crate::listing;
use crate::media::{self, Drive, Prg};
use crate::program_text::{PROGRAM_AREA, linked_lines};

/// A loader that overwrites one of these vectors takes over as soon as BASIC is back.
const AUTOSTART_VECTORS: [u16; 3] = [
    address::PROMPT_VECTOR,
    address::OUTPUT_VECTOR,
    address::STOP_VECTOR,
];
/// BASIC programs of the C64's relatives that load this high, or higher, can stay where they are.
const BASIC_AREA: std::ops::Range<u16> = PROGRAM_AREA..address::BASIC_ROM;

/// BASIC or machine code, read and checked, for [`Machine::start`](super::Machine::start).
#[derive(Clone)]
pub struct Program {
    pub(super) segments: Vec<Prg>,
    pub(super) entry: Entry,
    /// The disk or tape that it came from, which may hold more that it needs.
    pub(super) disk: Option<Drive>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// `RUN`, with the program text here if there is any.
    Basic { text: Option<u16> },
    /// `SYS` this address.
    Code(u16),
}

impl Program {
    /// Reads a BASIC listing in any of the known notations, alone or inside an article.
    ///
    /// A listing with checksums is verified and repaired, and refused if a line stays damaged.
    pub fn from_listing(text: &str) -> Result<Self, Error> {
        let loaded = listing::load(text.as_bytes(), "listing", &listing::Options::default());
        loaded.map(Self::new).map_err(Error::of)
    }

    /// Reads the contents of a `.prg` file. Machine code that has no BASIC line to start it is
    /// entered at its load address.
    pub fn from_prg(bytes: &[u8]) -> Result<Self, Error> {
        let prg = Prg::parse(bytes).map_err(|cause| Error::new(ErrorKind::Damaged, cause))?;
        listing::ensure_whole(&prg, "program").map_err(Error::of)?;
        Ok(Self::new(prg))
    }

    /// Assembles 6502 source. It is entered at its label `start`, or else at its first byte, unless
    /// it brings a BASIC line at $0801.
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
        let entry = match segments.iter().any(starts_with_basic_line) {
            true => Entry::Basic {
                text: Some(PROGRAM_AREA),
            },
            false => Entry::Code(assembly.symbol("start").unwrap_or(first.address)),
        };
        Ok(Self {
            segments,
            entry,
            disk: None,
        })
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

    pub(super) fn new(mut prg: Prg) -> Self {
        let entry = if AUTOSTART_VECTORS
            .iter()
            .any(|&vector| word(&prg, vector).is_some())
        {
            Entry::Basic { text: None }
        } else if prg.address == PROGRAM_AREA || starts_with_basic_line(&prg) {
            Entry::Basic {
                text: Some(PROGRAM_AREA),
            }
        } else if is_basic_line(&prg, prg.address) {
            if !BASIC_AREA.contains(&prg.address) {
                prg.address = PROGRAM_AREA;
            }
            Entry::Basic {
                text: Some(prg.address),
            }
        } else {
            Entry::Code(prg.address)
        };
        Self {
            segments: vec![prg],
            entry,
            disk: None,
        }
    }

    pub(super) fn with_disk(mut self, disk: Drive) -> Self {
        self.disk = Some(disk);
        self
    }

    /// The address after the last byte, or after the last one that could be BASIC's.
    pub(super) fn end(&self) -> u16 {
        let end = |prg: &Prg| prg.address.wrapping_add(prg.bytes.len() as u16);
        let low = (self.segments.iter()).filter(|prg| prg.address < address::BASIC_ROM);
        low.map(end)
            .max()
            .or(self.segments.last().map(end))
            .unwrap_or_default()
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("Program"))
            .field("entry", &self.entry)
            .finish_non_exhaustive()
    }
}

/// The bytes from `address` on.
fn from(prg: &Prg, address: u16) -> Option<&[u8]> {
    prg.bytes
        .get(usize::from(address.checked_sub(prg.address)?)..)
}

fn word(prg: &Prg, address: u16) -> Option<u16> {
    from(prg, address)?
        .first_chunk()
        .copied()
        .map(u16::from_le_bytes)
}

fn starts_with_basic_line(prg: &Prg) -> bool {
    is_basic_line(prg, PROGRAM_AREA)
}

fn is_basic_line(prg: &Prg, address: u16) -> bool {
    from(prg, address).is_some_and(|text| linked_lines(address, text).next().is_some())
}
