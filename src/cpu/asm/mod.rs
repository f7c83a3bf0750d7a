//! An assembler for the usual 6502 syntax, which `docs/assembler.md` describes.
//!
//! The source is parsed once. Passes over the parsed statements then settle the addresses, and a
//! last one writes the bytes.

mod emit;
mod expansion;
mod expression;
mod layout;
mod map;
mod mnemonics;
mod parser;
mod scanner;
mod sources;
mod statement;
mod symbols;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::Path;

pub use map::{Line, Map, Name, Role};
pub use sources::Files;

use sources::Source;
use statement::Program;

/// The size of the largest source, in bytes. Its macros and included files may come to as much again.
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
#[error("{file}{line}:{column}: {message}")]
pub struct AsmError {
    /// The path of an included file with a colon, or else nothing.
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub message: String,
}

pub fn assemble(text: &str) -> Result<Assembly, AsmError> {
    let source = Source::new(Path::new(""), text);
    let assembled = parser::parse(&source, None).and_then(|mut program| build(&mut program, None));
    assembled.map_err(|fault| source.locate(fault))
}

/// The same for the text of the file at `path`, which may include others.
pub fn assemble_file(
    text: &str,
    path: &Path,
    files: &dyn Files,
) -> Result<(Assembly, Map), AsmError> {
    let source = Source::new(path, text);
    let assembled = parser::parse(&source, Some(files))
        .and_then(|mut program| Ok((build(&mut program, None)?, Map::of(&mut program, &source))));
    assembled.map_err(|fault| source.locate(fault))
}

/// The bytes of one line that will lie at `address`, as typed into a monitor that has `known` names.
pub fn assemble_line(
    line: &str,
    address: u16,
    known: &dyn Fn(&str) -> Option<u16>,
) -> Result<Vec<u8>, AsmError> {
    let source = Source::new(Path::new(""), line);
    let assembled = parser::parse(&source, None).and_then(|mut program| {
        program.symbols.supply(known);
        match <[Segment; 1]>::try_from(build(&mut program, Some(address.into()))?.segments) {
            Ok([segment]) if segment.address == address => Ok(segment.bytes),
            _ => Err(Fault::new(0, "expected an instruction or data")),
        }
    });
    assembled.map_err(|fault| source.locate(fault))
}

fn build(program: &mut Program, origin: Option<i64>) -> Result<Assembly, Fault> {
    program.symbols.check_all_defined()?;
    layout::settle(program, origin)?;
    Ok(Assembly {
        segments: emit::segments(program, origin)?,
        symbols: program.symbols.exported(),
    })
}

/// A byte offset in the source, or beyond it in the files that it includes.
type Place = usize;

/// An error that has yet to be given its line and column.
#[derive(Debug)]
struct Fault {
    place: Place,
    message: String,
    /// Where the outermost macro was called, if it lies in one.
    call: Option<Place>,
}

impl Fault {
    #[cold]
    fn new(place: Place, message: impl Into<String>) -> Self {
        Self {
            place,
            message: message.into(),
            call: None,
        }
    }

    fn called_at(self, call: Place) -> Self {
        Self {
            call: Some(call).filter(|&call| call != self.place),
            ..self
        }
    }
}
