//! An assembler for the usual 6502 syntax, which `docs/assembler.md` describes.
//!
//! The source is parsed once. Passes over the parsed statements then settle the addresses, and a
//! last one writes the bytes.

mod assembly;
mod emit;
mod error;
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

use std::path::Path;

pub use assembly::{Assembly, Segment};
pub use error::AsmError;
pub use map::{Line, Map, Name, Role};
pub use sources::{Files, SOURCE_LIMIT};

use error::Fault;
use sources::Source;
use statement::Program;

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
