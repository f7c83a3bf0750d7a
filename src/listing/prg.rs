//! What the bytes of a program show of the BASIC in it.

use super::error::{Cause, Error};
use crate::basic::tokens::Dialect;
use crate::media::Prg;
use crate::program_text::{self, HEADER_LEN, LONGEST_TEXT, PROGRAM_AREA, stored_len};

/// The rightly linked lines that a program starts with.
pub fn linked_lines(prg: &Prg) -> impl Iterator<Item = program_text::Line<'_>> {
    program_text::linked_lines(prg.address, &prg.bytes)
}

/// Whether a file is evidently a `.prg` with BASIC in it, whatever its name.
pub fn is_program(file: &[u8]) -> bool {
    file.starts_with(&PROGRAM_AREA.to_le_bytes())
        || Prg::parse(file).is_ok_and(|prg| linked_lines(&prg).next().is_some())
}

/// # Errors
///
/// If the file called `name` is a BASIC program that ends in the middle of a line.
pub fn ensure_whole(prg: &Prg, name: &str) -> Result<(), Error> {
    let last = linked_lines(prg).last();
    let at = last.map_or(0, |line| line.end);
    let rest = &prg.bytes[at..];
    let is_cut = match rest.first_chunk() {
        Some(&link) => {
            let length =
                usize::from(u16::from_le_bytes(link)).wrapping_sub(usize::from(prg.address) + at);
            (rest.len() + 1..=stored_len(LONGEST_TEXT)).contains(&length)
                && !rest.iter().skip(HEADER_LEN.into()).any(|&byte| byte == 0)
        }
        None => last.is_none() || rest.iter().any(|&byte| byte != 0),
    };
    if prg.address != PROGRAM_AREA || !is_cut {
        return Ok(());
    }
    let place = last.map_or("in its first line".to_owned(), |line| {
        format!("after line {}", line.header.number)
    });
    Err(Cause::Truncated {
        length: prg.to_bytes().len(),
        place,
    }
    .in_file(name))
}

/// A VIC-20 shares its addresses with later machines, so their tokens must be there too.
pub fn dialect_of(prg: &Prg) -> Dialect {
    let is_used = |dialect: &Dialect| {
        linked_lines(prg).map(|line| line.text).any(|stored| {
            Dialect::V2.first_fault(stored).is_some() && dialect.first_fault(stored).is_none()
        })
    };
    Dialect::loading_at(prg.address)
        .filter(is_used)
        .unwrap_or_default()
}
