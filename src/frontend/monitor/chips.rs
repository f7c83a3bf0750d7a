//! The command that shows the chips' registers.

use anyhow::{Result, ensure};

use super::Monitor;
use super::console::say;
use super::words::Words;
use crate::frontend::symbols::firmware::{self, Chip};
use crate::machine::{Bank, Machine};

const REGISTERS_PER_ROW: usize = 6;

impl Monitor {
    pub(super) fn show_chips(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        let wanted = words.optional_number(self.scope(machine))?;
        words.end()?;
        let is_wanted =
            |chip: &&Chip| wanted.is_none_or(|wanted| chip.registers().any(|(_, at)| at == wanted));
        let chips: Vec<_> = firmware::chips(machine.model().family())
            .iter()
            .filter(is_wanted)
            .collect();
        ensure!(!chips.is_empty(), "no chip has its registers there");
        for chip in chips {
            say(format_args!("{} at ${:04x}", chip.name, chip.address));
            for row in chip
                .registers()
                .collect::<Vec<_>>()
                .chunks(REGISTERS_PER_ROW)
            {
                let cell = |&(name, at): &(&str, u16)| {
                    format!("{name:>9} {:02x}", machine.peek_in(Bank::Io, at))
                };
                say(format_args!(
                    "  {:04x}{}",
                    row[0].1,
                    row.iter().map(cell).collect::<String>()
                ));
            }
        }
        Ok(())
    }
}
