//! An assembler for the usual 6502 syntax, which `docs/assembler.md` describes.
//!
//! The source is parsed once. Passes over the parsed statements then settle the addresses, and a
//! last one writes the bytes.

mod emit;
mod expression;
mod layout;
mod mnemonics;
mod parser;
mod scanner;
mod statement;
mod symbols;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

/// The size of the largest source, in bytes.
pub const SOURCE_LIMIT: usize = 4 << 20;

/// Bytes at consecutive addresses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub address: u16,
    pub bytes: Vec<u8>,
}

/// What a source assembles to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assembly {
    /// In the order of the source. None is empty, and no two overlap.
    pub segments: Vec<Segment>,
    /// The labels and constants that fit in 16 bits, but for the local and the anonymous ones.
    pub symbols: HashMap<String, u16>,
}

impl Assembly {
    pub fn symbol(&self, name: &str) -> Option<u16> {
        self.symbols.get(name).copied()
    }

    /// All segments as one, with zeros in the gaps. `None` if the source makes no bytes.
    pub fn flatten(&self) -> Option<Segment> {
        let address = self.segments.iter().map(|segment| segment.address).min()?;
        let mut bytes = Vec::new();
        for segment in &self.segments {
            let start = usize::from(segment.address - address);
            let end = start + segment.bytes.len();
            bytes.resize(bytes.len().max(end), 0);
            bytes[start..end].copy_from_slice(&segment.bytes);
        }
        Some(Segment { address, bytes })
    }
}

/// What is wrong with a source, and where. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct AsmError {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

pub fn assemble(source: &str) -> Result<Assembly, AsmError> {
    assemble_from(source, None)
}

/// The bytes of one line that will lie at `address`, as typed into a monitor.
pub fn assemble_line(line: &str, address: u16) -> Result<Vec<u8>, AsmError> {
    let segments = assemble_from(line, Some(address))?.segments;
    match <[Segment; 1]>::try_from(segments) {
        Ok([segment]) if segment.address == address => Ok(segment.bytes),
        _ => Err(Fault::new(0, "expected an instruction or data").locate(line)),
    }
}

fn assemble_from(source: &str, origin: Option<u16>) -> Result<Assembly, AsmError> {
    let source = source.trim_start_matches('\u{FEFF}');
    if source.len() > SOURCE_LIMIT {
        let message = format!("the source is larger than {} MB", SOURCE_LIMIT >> 20);
        return Err(Fault::new(0, message).locate(source));
    }
    let origin = origin.map(i64::from);
    let stages = || {
        let mut program = parser::parse(source)?;
        layout::settle(&mut program, origin)?;
        Ok(Assembly {
            segments: emit::segments(&program, origin)?,
            symbols: program.symbols.exported(),
        })
    };
    stages().map_err(|fault: Fault| fault.locate(source))
}

/// A byte offset in the source.
type Place = usize;

/// An error that has yet to be given its line and column.
#[derive(Debug)]
struct Fault {
    place: Place,
    message: String,
}

impl Fault {
    #[cold]
    fn new(place: Place, message: impl Into<String>) -> Self {
        Self {
            place,
            message: message.into(),
        }
    }

    fn locate(self, source: &str) -> AsmError {
        let before = source[..self.place].replace("\r\n", "\n");
        let row = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        AsmError {
            line: before.matches(['\n', '\r']).count() + 1,
            column: row.chars().count() + 1,
            message: self.message,
        }
    }
}
