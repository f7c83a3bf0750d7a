//! From a listing to a program in memory: lines of tokens, each linked to the next.

use std::collections::BTreeMap;

use super::document::Listing;
use super::error::{Cause, Error};
use super::line::{Line, Spot};
use crate::media::Prg;
use crate::program_text::{END_MARK, Header, LONGEST_TEXT, PROGRAM_AREA, stored_len};

const MEMORY_LEN: usize = 1 << 16;

impl Listing {
    /// The program, as if its lines had been typed in order. Damaged lines go in as they stand,
    /// without what stands for no key or is too much for one line.
    ///
    /// # Errors
    ///
    /// If the program does not fit in memory.
    pub fn to_prg(&self) -> Result<Prg, Error> {
        self.linked(|line| line.stored(self.style))
    }

    /// The program whose lines are `stored` so.
    pub(super) fn linked(&self, stored: impl Fn(&Line) -> Vec<u8>) -> Result<Prg, Error> {
        let code_start = self.code_start().filter(|_| self.lines.is_empty());
        let address = code_start.or(self.address).unwrap_or(PROGRAM_AREA);
        let mut prg = Prg {
            address,
            bytes: Vec::new(),
        };
        let mut lines = BTreeMap::new();
        for line in &self.lines {
            let mut stored = stored(line);
            stored.truncate(LONGEST_TEXT);
            lines.insert(line.number, (line, stored));
        }
        for (line, stored) in lines.values().filter(|(_, stored)| !stored.is_empty()) {
            let link = u16::try_from(end(&prg) + stored_len(stored.len()));
            let link = link.map_err(|_| line.error(&Spot::Code, Cause::ProgramTooLong))?;
            let number = line.number;
            prg.bytes.extend(Header { link, number }.before(stored));
        }
        if let Some(last) = self.lines.last().filter(|_| self.machine_code.is_empty()) {
            append(&mut prg, &END_MARK, last)?;
        }
        for row in &self.machine_code {
            let gap = usize::from(row.number).checked_sub(end(&prg));
            let gap = gap.ok_or_else(|| row.error(&Spot::Code, Cause::Overlap(row.number)))?;
            prg.bytes.resize(prg.bytes.len() + gap, 0);
            let bytes = self.format.bytes(&row.text).unwrap_or_default();
            append(&mut prg, &bytes, row)?;
        }
        // MSE fills its last row with whatever followed the program in memory.
        if let Some((header, last)) = self.mse_header.as_ref().zip(self.machine_code.last())
            && header.span.end > last.number
        {
            let length = header.span.end.saturating_sub(address);
            prg.bytes.truncate(length.into());
        }
        Ok(prg)
    }

    /// Where the machine code starts: at its first row, or whole rows before if a header says so.
    pub(super) fn code_start(&self) -> Option<u16> {
        let first = self.machine_code.first()?.number;
        let announced = self.mse_header.as_ref().map(|header| header.span.start);
        let is_in_step = |start: &u16| {
            let lost = first.checked_sub(*start);
            lost.is_some_and(|lost| lost.is_multiple_of(self.format.row_len()))
        };
        announced.filter(is_in_step).or(Some(first))
    }
}

fn end(prg: &Prg) -> usize {
    usize::from(prg.address) + prg.bytes.len()
}

fn append(prg: &mut Prg, bytes: &[u8], line: &Line) -> Result<(), Error> {
    prg.bytes.extend(bytes);
    if end(prg) > MEMORY_LEN {
        Err(line.error(&Spot::Code, Cause::ProgramTooLong))
    } else {
        Ok(())
    }
}
