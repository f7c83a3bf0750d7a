//! A program as it lies in one machine's memory, and how it is entered there.

use std::ops::Range;

use super::{Program, address};
use crate::cpu::Cycle;
use crate::listing;
use crate::media::Prg;
use crate::model::Model;
use crate::program_text::{lines, linked_lines};

/// More than the original ROMs take to load a byte from our drive, and to link it.
const CYCLES_PER_BYTE: Cycle = 128;
/// In a line of BASIC, the bytes from here on are keywords.
const FIRST_TOKEN: u8 = 0x80;

pub struct Placed {
    model: Model,
    pub segments: Vec<Prg>,
    pub entry: Entry,
    /// What to type between LOAD's quotes, in PETSCII.
    name: Vec<u8>,
    /// Whether it was text. Then `ST` does not tell of the end of a file.
    pub is_typed_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// `RUN`, with the program text here if there is any.
    Basic { text: Option<u16> },
    /// `SYS` this address.
    Code(u16),
}

impl Entry {
    /// What to type.
    pub fn command(self) -> Vec<u8> {
        match self {
            Self::Basic { .. } => b"RUN".into(),
            Self::Code(address) => format!("SYS{address}").into(),
        }
    }

    /// Moves `prg` if it is BASIC that cannot stay where it is.
    fn of_file(prg: &mut Prg, model: Model) -> Self {
        // A C64 has room for its relatives' programs where they are.
        if model != Model::C64 {
            *prg = listing::relocated(prg, model);
        }
        let start = model.program_start();
        let at_the_usual_place = Self::Basic { text: Some(start) };
        if prg.address == start || is_basic_line(prg, start) {
            at_the_usual_place
        } else if overlaps(prg, address::vectors(model.family())) {
            Self::Basic { text: None }
        } else if is_basic_line(prg, prg.address) {
            if !(start..model.memory_end()).contains(&prg.address) {
                prg.address = start;
            }
            Self::Basic {
                text: Some(prg.address),
            }
        } else if starts_with_stale_line(prg, start) {
            at_the_usual_place
        } else {
            Self::Code(prg.address)
        }
    }
}

impl Placed {
    pub fn new(program: &Program, model: Model) -> Self {
        let (mut segments, start) = (program.segments.clone(), model.program_start());
        let entry = match program.assembly_start {
            None => Entry::of_file(&mut segments[0], model),
            Some(_) if segments.iter().any(|prg| is_basic_line(prg, start)) => {
                Entry::Basic { text: Some(start) }
            }
            Some(address) => Entry::Code(address),
        };
        Self {
            model,
            segments,
            entry,
            name: program.name.clone(),
            is_typed_in: program.is_typed_in,
        }
    }

    /// What to type to have it loaded from drive 8.
    pub fn load_command(&self) -> Vec<u8> {
        [b"LOAD\"", &self.name[..], b"\",8,1"].concat()
    }

    /// What LOAD brings in: the segment in which the program starts. It ends at the chips, since
    /// what lies there is meant for the RAM below them. Source that lies in the system's memory is
    /// not loaded, since it has named its own start.
    pub fn file(&self) -> Option<Prg> {
        let Prg { address, bytes } = &self.segments[self.main_segment()];
        let room = match *address {
            at if at < address::SYSTEM_END && self.is_typed_in => 0,
            at if at < address::C64_CHIPS.end && self.model == Model::C64 => {
                address::C64_CHIPS.start.saturating_sub(at).into()
            }
            _ => bytes.len(),
        };
        let bytes = bytes[..room.min(bytes.len())].to_vec();
        (!bytes.is_empty()).then_some(Prg {
            address: *address,
            bytes,
        })
    }

    /// All that is not in the [`file`](Self::file).
    pub fn beyond_the_file(&self) -> Vec<Prg> {
        let loaded = self.file().map_or(0, |file| file.bytes.len());
        let mut segments = self.segments.clone();
        let main = &mut segments[self.main_segment()];
        main.address = main.address.wrapping_add(loaded as u16);
        main.bytes.drain(..loaded);
        segments
    }

    fn main_segment(&self) -> usize {
        let (Entry::Code(start) | Entry::Basic { text: Some(start) }) = self.entry else {
            return 0;
        };
        let holds_it = |prg| from(prg, start).is_some_and(|rest| !rest.is_empty());
        self.segments.iter().position(holds_it).unwrap_or(0)
    }

    /// At most.
    pub fn loading_time(&self) -> Cycle {
        self.segments[self.main_segment()].bytes.len() as Cycle * CYCLES_PER_BYTE
    }

    /// The address after the last byte, or after the last one that could be BASIC's.
    pub fn end(&self) -> u16 {
        let end = |prg: &Prg| prg.address.wrapping_add(prg.bytes.len() as u16);
        let low = (self.segments.iter()).filter(|prg| prg.address < self.model.memory_end());
        low.map(end)
            .max()
            .or(self.segments.last().map(end))
            .unwrap_or_default()
    }
}

/// The bytes from `address` on.
fn from(prg: &Prg, address: u16) -> Option<&[u8]> {
    prg.bytes
        .get(usize::from(address.checked_sub(prg.address)?)..)
}

fn overlaps(prg: &Prg, range: Range<u16>) -> bool {
    prg.address < range.end && usize::from(prg.address) + prg.bytes.len() > range.start.into()
}

fn is_basic_line(prg: &Prg, address: u16) -> bool {
    from(prg, address).is_some_and(|text| linked_lines(address, text).next().is_some())
}

/// Whether RUN would find a line, once LOAD has mended its link.
fn starts_with_stale_line(prg: &Prg, start: u16) -> bool {
    let Some([0, text @ ..]) = from(prg, start - 1) else {
        return false;
    };
    let first = lines(text).next();
    first.is_some_and(|line| line.text.iter().any(|&byte| byte >= FIRST_TOKEN))
}
