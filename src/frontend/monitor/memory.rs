//! Commands that look at memory and change it.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::console::say;
use super::expression::Expression;
use super::syntax::{Dialect, Scope};
use super::words::{Words, span};
use super::{Monitor, State, program};
use crate::cpu::asm;
use crate::machine::{Bank, Machine, Value};
use crate::media::{self, Prg};
use crate::petscii::{self, Charset};

const BYTES_PER_ROW: usize = 16;
/// How far `m` goes when it is given no end.
const PAGE: u16 = 0x7f;

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The device number in VICE's `load` and `save`, where 0 is the host.
fn host_device(words: &mut Words, scope: Scope) -> Result<()> {
    ensure!(
        words.optional_number(scope)?.unwrap_or(0) == 0,
        "the device must be 0, the host's files"
    );
    Ok(())
}

impl Monitor {
    fn read(&self, machine: &Machine, addresses: impl Iterator<Item = u16>) -> Vec<u8> {
        addresses
            .map(|address| machine.peek_in(self.bank, address))
            .collect()
    }

    fn write(&mut self, machine: &mut Machine, start: u16, bytes: &[u8]) {
        let machine = self.edit(machine);
        for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
            machine.poke_in(self.bank, start.wrapping_add(offset), byte);
        }
    }

    pub(super) fn choose_bank(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        if words.is_empty() {
            let marked =
                |(name, bank)| format!("{}{name}", if bank == self.bank { "*" } else { "" });
            say(Bank::NAMES.map(marked).join(" "));
            return Ok(());
        }
        let name = words.word("a bank")?;
        words.end()?;
        self.bank = Bank::named(name)
            .with_context(|| format!("there is no bank `{name}`; `bank` lists them"))?;
        Ok(())
    }

    /// The range given, or a page from the address given, or from where the last page ended.
    pub(super) fn page(
        &self,
        machine: &Machine,
        words: &mut Words,
        page: u16,
    ) -> Result<std::ops::RangeInclusive<u16>> {
        let first = words
            .optional_number(self.scope(machine))?
            .unwrap_or(self.cursor);
        let last = words
            .optional_number(self.scope(machine))?
            .unwrap_or(first.saturating_add(page));
        words.end()?;
        span(first, last)
    }

    pub(super) fn show_memory(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let range = self.page(machine, words, PAGE)?;
        self.cursor = range.end().wrapping_add(1);
        let bytes = self.read(machine, range.clone());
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
        let scope = self.scope(machine);
        let (address, bytes) = (words.number(scope)?, words.data(scope)?);
        self.write(machine, address, &bytes);
        Ok(())
    }

    pub(super) fn fill(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let (range, pattern) = (
            words.range(self.scope(machine))?,
            words.data(self.scope(machine))?,
        );
        let bytes: Vec<_> = pattern.into_iter().cycle().take(range.len()).collect();
        self.write(machine, *range.start(), &bytes);
        Ok(())
    }

    pub(super) fn hunt(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let (range, pattern) = (
            words.range(self.scope(machine))?,
            words.data(self.scope(machine))?,
        );
        for (address, window) in range
            .clone()
            .zip(self.read(machine, range).windows(pattern.len()))
        {
            if window == pattern {
                say(format_args!("{address:04x}"));
            }
        }
        Ok(())
    }

    pub(super) fn transfer(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let (bytes, target) = (
            self.read(machine, words.range(self.scope(machine))?),
            words.number(self.scope(machine))?,
        );
        words.end()?;
        self.write(machine, target, &bytes);
        Ok(())
    }

    pub(super) fn compare(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let (range, other) = (
            words.range(self.scope(machine))?,
            words.number(self.scope(machine))?,
        );
        words.end()?;
        for (left, right) in range.zip(other..=u16::MAX) {
            let (ours, theirs) = (
                machine.peek_in(self.bank, left),
                machine.peek_in(self.bank, right),
            );
            if ours != theirs {
                say(format_args!(
                    "{left:04x} {right:04x}: {ours:02x} {theirs:02x}"
                ));
            }
        }
        Ok(())
    }

    pub(super) fn assemble(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let address = words.number(self.scope(machine))?;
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
        let bytes = asm::assemble_line(source, address, &|name| self.symbols.value(name))
            .map_err(|error| anyhow::anyhow!(error.message))?;
        self.write(machine, address, &bytes);
        self.state = State::Assembling(address.wrapping_add(bytes.len() as u16));
        Ok(())
    }

    pub(super) fn load(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let path = words.path()?;
        host_device(words, self.scope(machine))?;
        let address = words.optional_number(self.scope(machine))?;
        words.end()?;
        let file = media::read_bounded(Path::new(path)).context(path.to_owned())?;
        let prg = Prg::parse(&file).context(path.to_owned())?;
        let address = address.unwrap_or(prg.address);
        self.write(machine, address, &prg.bytes);
        say(format_args!(
            "loaded ${:04x} bytes at ${address:04x}",
            prg.bytes.len()
        ));
        Ok(())
    }

    pub(super) fn save(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let path = words.path()?;
        host_device(words, self.scope(machine))?;
        let range = words.range(self.scope(machine))?;
        words.end()?;
        let prg = Prg {
            address: *range.start(),
            bytes: self.read(machine, range),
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

    pub(super) fn print(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let (expression, _) = words.expression(self.scope(machine), Dialect::Whole)?;
        words.end()?;
        match (expression.value(machine)?, expression) {
            (value, Expression::Variable(variable)) => {
                program::show(&variable.spelled(machine)?, &value)
            }
            (Value::Number(number), _) if number == f64::from(number as u32) => {
                let number = number as u32;
                let name = number
                    .try_into()
                    .ok()
                    .and_then(|address| self.symbols.own_name(address));
                say(format!(
                    "${number:04x}  +{number}  %{number:08b}  {}",
                    name.unwrap_or_default()
                )
                .trim_end());
            }
            (value, _) => say(program::shown(&value)),
        }
        Ok(())
    }
}
