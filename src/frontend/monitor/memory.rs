//! Commands that look at memory and change it, as the CPU sees it.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::console::say;
use super::words::{Words, span};
use super::{Monitor, State};
use crate::cpu::{Instruction, asm};
use crate::machine::Machine;
use crate::media::{self, Prg};
use crate::petscii::{self, Charset};

const BYTES_PER_ROW: usize = 16;
/// How far `m` and `d` go when they are given no end.
const MEMORY_PAGE: u16 = 0x7f;
const DISASSEMBLY_PAGE: u16 = 0x1f;

/// An instruction as a row of disassembly.
pub(super) fn instruction_at(machine: &Machine, address: u16) -> (Instruction, String) {
    let instruction = Instruction::decode(address, |at| machine.peek(at));
    (
        instruction,
        format!(
            ".C:{address:04x}  {:11} {instruction}",
            hex(instruction.bytes())
        ),
    )
}

fn hex(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect::<Vec<_>>()
        .join(" ")
}

fn read(machine: &Machine, addresses: impl Iterator<Item = u16>) -> Vec<u8> {
    addresses.map(|address| machine.peek(address)).collect()
}

fn write(machine: &mut Machine, start: u16, bytes: &[u8]) {
    for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
        machine.poke(start.wrapping_add(offset), byte);
    }
}

/// The device number in VICE's `load` and `save`, where 0 is the host.
fn host_device(words: &mut Words) -> Result<()> {
    ensure!(
        words.optional(Words::number)?.unwrap_or(0) == 0,
        "the device must be 0, the host's files"
    );
    Ok(())
}

impl Monitor {
    /// The range given, or a page from the address given, or from where the last page ended.
    fn page(&self, words: &mut Words, page: u16) -> Result<std::ops::RangeInclusive<u16>> {
        let first = words.optional(Words::number)?.unwrap_or(self.cursor);
        let last = words
            .optional(Words::number)?
            .unwrap_or(first.saturating_add(page));
        words.end()?;
        span(first, last)
    }

    pub(super) fn show_memory(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let range = self.page(words, MEMORY_PAGE)?;
        self.cursor = range.end().wrapping_add(1);
        let bytes = read(machine, range.clone());
        for (address, row) in range
            .step_by(BYTES_PER_ROW)
            .zip(bytes.chunks(BYTES_PER_ROW))
        {
            let groups: Vec<_> = row.chunks(4).map(hex).collect();
            let character = |&code| {
                petscii::to_char(code, Charset::Upper)
                    .filter(|c| !c.is_control())
                    .unwrap_or('.')
            };
            let text: String = row.iter().map(character).collect();
            say(format_args!(
                ">C:{address:04x}  {:50}   {text}",
                groups.join("  ")
            ));
        }
        Ok(())
    }

    pub(super) fn write_memory(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        write(machine, words.number()?, &words.data()?);
        Ok(())
    }

    pub(super) fn fill(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let (range, pattern) = (words.range()?, words.data()?);
        range
            .zip(pattern.iter().cycle())
            .for_each(|(address, &byte)| machine.poke(address, byte));
        Ok(())
    }

    pub(super) fn hunt(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let (range, pattern) = (words.range()?, words.data()?);
        for (address, window) in range
            .clone()
            .zip(read(machine, range).windows(pattern.len()))
        {
            if window == pattern {
                say(format_args!("{address:04x}"));
            }
        }
        Ok(())
    }

    pub(super) fn transfer(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let (bytes, target) = (read(machine, words.range()?), words.number()?);
        words.end()?;
        write(machine, target, &bytes);
        Ok(())
    }

    pub(super) fn compare(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let (range, other) = (words.range()?, words.number()?);
        words.end()?;
        for (left, right) in range.zip(other..=u16::MAX) {
            let (ours, theirs) = (machine.peek(left), machine.peek(right));
            if ours != theirs {
                say(format_args!(
                    "{left:04x} {right:04x}: {ours:02x} {theirs:02x}"
                ));
            }
        }
        Ok(())
    }

    pub(super) fn disassemble(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let range = self.page(words, DISASSEMBLY_PAGE)?;
        let mut address = *range.start();
        loop {
            let (instruction, row) = instruction_at(machine, address);
            say(row);
            self.cursor = instruction.next_address();
            if !(address..=*range.end()).contains(&self.cursor) {
                return Ok(());
            }
            address = self.cursor;
        }
    }

    pub(super) fn assemble(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let address = words.number()?;
        if words.is_empty() {
            self.state = State::Assembling(address);
            return Ok(());
        }
        self.assemble_at(machine, address, words.rest())
    }

    /// Assembles one instruction, and asks for the next.
    pub(super) fn assemble_at(
        &mut self,
        machine: &mut Machine,
        address: u16,
        source: &str,
    ) -> Result<()> {
        let bytes =
            asm::assemble_line(source, address).map_err(|error| anyhow::anyhow!(error.message))?;
        write(machine, address, &bytes);
        self.state = State::Assembling(address.wrapping_add(bytes.len() as u16));
        Ok(())
    }

    pub(super) fn load(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let path = words.path()?;
        host_device(words)?;
        let address = words.optional(Words::number)?;
        words.end()?;
        let file = media::read_bounded(Path::new(path)).context(path.to_owned())?;
        let prg = Prg::parse(&file).context(path.to_owned())?;
        let address = address.unwrap_or(prg.address);
        write(machine, address, &prg.bytes);
        say(format_args!(
            "loaded ${:04x} bytes at ${address:04x}",
            prg.bytes.len()
        ));
        Ok(())
    }

    pub(super) fn save(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let path = words.path()?;
        host_device(words)?;
        let range = words.range()?;
        words.end()?;
        let prg = Prg {
            address: *range.start(),
            bytes: read(machine, range),
        };
        media::write_atomically(path, &prg.to_bytes()).context(path.to_owned())?;
        say(format_args!(
            "saved ${:04x} bytes from ${:04x}",
            prg.bytes.len(),
            prg.address
        ));
        Ok(())
    }

    pub(super) fn screen(&mut self, machine: &mut Machine, _: &mut Words) -> Result<()> {
        say(machine.screen_text().trim_end());
        Ok(())
    }

    pub(super) fn print(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        let number = words.number()?;
        words.end()?;
        say(format_args!("${number:04x}  +{number}  %{number:08b}"));
        Ok(())
    }
}
