//! Reading the program that a command line or a script names.

use std::path::Path;

use anyhow::Context;

use super::input::{Input, Kind};
use super::reading::ListingFlags;
use crate::frontend::launch::Source;
use crate::frontend::script::{Origin, Subject};
use crate::machine::{Machine, Program};
use crate::media::Drive;
use crate::programs::PROGRAMS;
use crate::snapshot::is_snapshot;

pub fn load(subject: &Subject) -> anyhow::Result<Source> {
    let (input, path) = match &subject.origin {
        Origin::Prompt => return Ok(Source::Prompt),
        Origin::Files(paths) => (Input::read_pages(paths)?, paths[0].as_path()),
        Origin::Listing(script, text) => (
            Input::from_bytes(script.display().to_string(), text.as_str()),
            script.as_path(),
        ),
        Origin::BuiltIn(name) => {
            let program = PROGRAMS.iter().find(|program| program.name == name);
            let program =
                program.with_context(|| format!("`breadbin programs` lists no {name:?}"))?;
            (
                Input::from_bytes(program.file_name, program.text),
                Path::new(program.file_name),
            )
        }
    };
    if is_snapshot(&input.bytes) {
        let machine = Machine::from_snapshot(&input.bytes).with_context(|| input.name.clone())?;
        return Ok(Source::Snapshot(Box::new(machine)));
    }
    read_program(&input, path, subject)
}

fn read_program(input: &Input, path: &Path, subject: &Subject) -> anyhow::Result<Source> {
    if Program::is_assembly(path) {
        let program = Program::read_assembly(&input.bytes, path)?;
        return Ok(Source::Program(Box::new(program), Vec::new()));
    }
    let flags = ListingFlags {
        errata: subject.errata.clone(),
        style: subject.style,
        dialect: subject.dialect,
        program: subject.name.clone(),
        pages: subject.pages.clone(),
        guess: subject.guess,
    };
    let (prg, doubts) = input.program(&flags, subject.force)?;
    let mut program = Program::new(prg);
    if input.kind()? == Kind::Image {
        let disk = match path.is_file() {
            true => Drive::mount(path),
            false => Drive::from_image(&input.bytes),
        };
        program = program.with_disk(disk.with_context(|| input.name.clone())?);
    }
    Ok(Source::Program(Box::new(program), doubts))
}
