//! Macros and included files: text that is read in the middle of another.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Macro, Parser, Text};
use crate::cpu::asm::error::{Fault, Place};
use crate::cpu::asm::mnemonics::Mnemonic;
use crate::cpu::asm::scanner::Scanner;
use crate::cpu::asm::sources::{Files, SOURCE_LIMIT};
use crate::cpu::asm::statement::Statement;

const DEPTH_LIMIT: usize = 32;
const FILE_LIMIT: usize = 1000;
const PARAMETER_LIMIT: usize = 64;

impl<'a> Parser<'a> {
    /// Reads from after `.macro` to the end of `.endmacro`.
    pub(super) fn define_macro(&mut self, place: Place) -> Result<(), Fault> {
        let name = self.new_name("the macro's name")?;
        if Mnemonic::find(name).is_some() || self.macros.contains_key(name) {
            return Err(Fault::new(place, format!("`{name}` is already defined")));
        }
        let mut parameters = Vec::new();
        while !self.scanner.at_line_end() {
            if parameters.len() == PARAMETER_LIMIT {
                return Err(self
                    .scanner
                    .expected(&format!("{PARAMETER_LIMIT} parameters at most")));
            } else if !parameters.is_empty() {
                self.scanner.expect(b',')?;
            }
            parameters.push(self.new_name("a parameter's name")?);
        }
        let start = self.scanner;
        while self.scanner.next_line() {
            let end = self.scanner;
            let word = self.scanner.word().unwrap_or_default();
            match word.to_ascii_lowercase().strip_prefix(['.', '!']) {
                Some("endmacro" | "endmac" | "endm") => {
                    let body = start.up_to(end);
                    self.macros.insert(name, Macro { parameters, body });
                    return Ok(());
                }
                Some("macro") => break,
                _ => {}
            }
        }
        Err(Fault::new(place, "this macro has no `.endmacro`"))
    }

    fn new_name(&mut self, what: &str) -> Result<&'a str, Fault> {
        let start = self.scanner;
        let name = self
            .scanner
            .word()
            .filter(|name| !name.starts_with(['@', '.', '!']));
        name.ok_or_else(|| start.expected(what))
    }

    /// The arguments are worked out here, so they may name the caller's local labels.
    pub(super) fn call_macro(&mut self, name: &str, place: Place) -> Result<(), Fault> {
        let Macro { parameters, body } = self.macros[name].clone();
        let miscount = || {
            let count = parameters.len();
            let plural = if count == 1 { "" } else { "s" };
            Fault::new(place, format!("`{name}` takes {count} argument{plural}"))
        };
        let first = self.program.statements.len();
        let (mut values, mut texts) = (HashMap::new(), Vec::new());
        for (index, &parameter) in parameters.iter().enumerate() {
            if self.scanner.at_statement_end() || index > 0 && !self.scanner.accept(b',') {
                return Err(miscount());
            }
            let text = self.text(Text::Petscii)?;
            let value = match text.as_deref() {
                None => Some(self.expression()?),
                Some(&[code]) => Some(self.program.terms.number(code.into(), place)),
                Some(_) => None,
            };
            texts.extend(text.map(|codes| (parameter, codes)));
            if let Some(value) = value {
                let symbol = self.program.symbols.parameter(parameter, place);
                self.push(place, Statement::Constant(symbol, value));
                values.insert(parameter, symbol);
            }
        }
        if !self.scanner.at_statement_end() {
            return Err(miscount());
        }
        let callers_scope = self.program.symbols.enter_macro(values);
        let callers_texts = std::mem::replace(&mut self.texts, texts);
        self.tally.macro_depth += 1;
        self.read_inside(body, place)
            .map_err(|fault| fault.called_at(place))?;
        self.tally.macro_depth -= 1;
        self.texts = callers_texts;
        self.program.symbols.leave_macro(callers_scope);
        if self.tally.macro_depth == 0 {
            let statements = first..self.program.statements.len();
            self.program.calls.push((statements, place));
        }
        Ok(())
    }

    pub(super) fn include(&mut self, place: Place) -> Result<(), Fault> {
        let (path, text) = self.read_file(|files, path| files.text(path))?;
        self.read_inside(self.source.append(&path, text).scanner(), place)
    }

    /// `.incbin "file", skip, length`
    pub(super) fn include_bytes(&mut self, place: Place) -> Result<(), Fault> {
        let (path, bytes) = self.read_file(|files, path| files.bytes(path))?;
        self.count(bytes.len(), place)?;
        self.source.append(&path, String::new());
        let mut number = || match self.scanner.accept(b',') {
            true => self.scanner.number().map(|number| Some(number as usize)),
            false => Ok(None),
        };
        let (skip, length) = (number()?.unwrap_or(0), number()?);
        let rest = bytes.get(skip..);
        let part = rest.and_then(|rest| rest.get(..length.unwrap_or(rest.len())));
        let part = part
            .ok_or_else(|| Fault::new(place, format!("the file has only {} bytes", bytes.len())))?;
        self.push(place, Statement::Text(part.into()));
        Ok(())
    }

    /// The name that comes next starts from the folder of the file that it stands in.
    fn read_file<T>(
        &mut self,
        read: fn(&dyn Files, &Path) -> Result<T, String>,
    ) -> Result<(PathBuf, T), Fault> {
        let place = self.scanner.place();
        let name = self.scanner.file_name()?;
        let files = self
            .files
            .ok_or_else(|| Fault::new(place, "this source has no folder to include files from"))?;
        self.tally.files += 1;
        if self.tally.files > FILE_LIMIT {
            return Err(Fault::new(
                place,
                format!("more than {FILE_LIMIT} files are included"),
            ));
        }
        let path = self
            .source
            .holding(place)
            .path
            .with_file_name(name.replace('\\', "/"));
        match read(files, &path) {
            Ok(contents) => Ok((path, contents)),
            Err(cause) => Err(Fault::new(place, format!("{}: {cause}", path.display()))),
        }
    }

    fn read_inside(&mut self, inner: Scanner<'a>, place: Place) -> Result<(), Fault> {
        if self.tally.depth == DEPTH_LIMIT {
            let message = format!("macros and included files nest more than {DEPTH_LIMIT} deep");
            return Err(Fault::new(place, message));
        }
        let outer = std::mem::replace(&mut self.scanner, inner);
        self.tally.depth += 1;
        self.count(inner.bytes_left(), place)?;
        self.lines()?;
        self.tally.depth -= 1;
        self.scanner = outer;
        Ok(())
    }

    pub(super) fn count(&mut self, bytes: usize, place: Place) -> Result<(), Fault> {
        self.tally.bytes += bytes;
        if self.tally.bytes > SOURCE_LIMIT {
            let megabytes = SOURCE_LIMIT >> 20;
            let message = format!("macros and included files come to more than {megabytes} MB");
            return Err(Fault::new(place, message));
        }
        Ok(())
    }
}
