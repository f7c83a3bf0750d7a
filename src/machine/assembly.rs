//! Assembly source as a program.

use std::path::Path;

use super::{Error, ErrorKind, File, Program};
use crate::cpu::asm::{self, AsmError, Assembly, Map};
use crate::listing::{self, printable};
use crate::media::{self, Prg, archive};

impl Program {
    /// Assembles 6502 source. It is entered at its label `start`, or else at its first byte, unless
    /// it brings a BASIC line where the machine's programs start.
    ///
    /// Only source that is [opened](Self::open) can include files.
    pub fn from_assembly(source: &str) -> Result<Self, Error> {
        Self::assembled(&asm::assemble(source).map_err(mistake)?)
    }

    pub(crate) fn assembled(assembly: &Assembly) -> Result<Self, Error> {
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
}

impl File<'_> {
    /// With nothing but its bytes.
    pub(super) fn assemble_alone(self) -> Result<Program, Error> {
        Program::from_assembly(&self.source()?).map_err(|error| error.in_file(self.name))
    }

    /// With the files that it includes, which are looked for beside its name.
    pub(crate) fn assemble(self) -> Result<(Program, Assembly, Map), Error> {
        let about = |error: Error| error.in_file(self.name);
        let assembled = asm::assemble_file(&self.source()?, self.name, &HostFiles);
        let (assembly, map) = assembled.map_err(mistake).map_err(about)?;
        Ok((Program::assembled(&assembly).map_err(about)?, assembly, map))
    }

    fn source(&self) -> Result<std::borrow::Cow<'_, str>, Error> {
        let name = self.name.to_string_lossy();
        listing::decode(self.bytes).map_err(|cause| Error::of(cause.in_file(&name)))
    }
}

/// The message may quote the name of a file.
fn mistake(error: AsmError) -> Error {
    Error::new(ErrorKind::Syntax, printable(&error.to_string()))
}

struct HostFiles;

impl asm::Files for HostFiles {
    fn text(&self, path: &Path) -> Result<String, String> {
        match self.bytes(path)? {
            bytes if bytes.is_empty() => Ok(String::new()),
            bytes => (listing::decode(&bytes).map(String::from)).map_err(|cause| cause.to_string()),
        }
    }

    fn bytes(&self, path: &Path) -> Result<Vec<u8>, String> {
        let read = match archive::split(path) {
            (_, Some(_)) => archive::read(path).map(|found| found.bytes),
            // A pipe could keep us waiting for ever.
            _ if path.exists() && !path.is_file() => return Err("this is not a plain file".into()),
            _ => media::read_bounded(path),
        };
        read.map_err(|error| error.to_string())
    }
}
