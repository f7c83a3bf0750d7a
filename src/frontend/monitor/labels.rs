//! Commands for the names of addresses.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::Monitor;
use super::console::say;
use super::words::Words;
use crate::frontend::symbols::{self, labels};
use crate::machine::Machine;
use crate::media;

/// VICE's name for the computer's memory, which may come first.
fn skip_memory_space(words: &mut Words) {
    words.take("c:");
}

fn file<'a>(words: &mut Words<'a>) -> Result<&'a Path> {
    skip_memory_space(words);
    let path = words.path()?;
    words.end().map(|()| Path::new(path))
}

impl Monitor {
    pub(super) fn load_labels(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        let map = symbols::read(file(words)?)?;
        say(format_args!("loaded {} labels", map.names.len()));
        self.symbols.add_linked(map);
        Ok(())
    }

    pub(super) fn save_labels(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        let (path, text) = (file(words)?, labels::write(self.symbols.own_names()));
        media::write_atomically(path, text.as_bytes()).with_context(|| path.display().to_string())
    }

    pub(super) fn add_label(&mut self, machine: &mut Machine, words: &mut Words) -> Result<()> {
        skip_memory_space(words);
        let address = words.number(self.scope(machine))?;
        let name = symbols::checked(words.rest()).map_err(|cause| anyhow!(cause))?;
        self.symbols.name_address(address, name);
        Ok(())
    }

    pub(super) fn delete_label(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        skip_memory_space(words);
        let name = words.word("the label")?.trim_start_matches('.');
        words.end()?;
        let is_known = self.symbols.own_names().iter().any(|own| own.text == name);
        ensure!(is_known, "the program has no label `{name}`");
        self.symbols.remove(|own| own == name);
        Ok(())
    }

    pub(super) fn clear_labels(&mut self, _: &mut Machine, _: &mut Words) -> Result<()> {
        self.symbols.remove(|_| true);
        Ok(())
    }

    /// The program's labels, or all that hold some text.
    pub(super) fn show_labels(&mut self, _: &mut Machine, words: &mut Words) -> Result<()> {
        skip_memory_space(words);
        let (symbols, wanted) = (
            &self.symbols,
            words.rest().trim_start_matches('.').to_lowercase(),
        );
        let is_wanted = |name: &&str| match wanted.as_str() {
            "" => symbols.own_value(name).is_some(),
            _ => name.to_lowercase().contains(&wanted),
        };
        let found = symbols.all_names().filter(is_wanted);
        let mut rows: Vec<_> = found
            .filter_map(|name| Some((symbols.value(name)?, name)))
            .collect();
        rows.sort_unstable();
        rows.dedup();
        rows.iter()
            .for_each(|(value, name)| say(format_args!("${value:04x} .{name}")));
        if rows.is_empty() {
            say("there are no such labels");
        }
        Ok(())
    }
}
