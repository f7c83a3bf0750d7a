//! Reading what follows `expect`.

use anyhow::{Context, Result, bail};

use super::Line;
use super::words::{MAX_CYCLES, Words};
use crate::frontend::quoting::codes;
use crate::frontend::register::Register;
use crate::frontend::script::relation::Relation;
use crate::frontend::script::steps::{Contents, Expectation, Quantity};

impl Line<'_> {
    pub(super) fn expectation(&mut self) -> Result<Expectation> {
        let words = &mut self.words;
        if words.is_at_text() {
            return words.sought().map(Expectation::Text);
        }
        Ok(match words.word("what to expect")? {
            "no" if words.take("file") => {
                Expectation::File(words.short_name()?.into(), Contents::Absent)
            }
            "no" => Expectation::NoText(words.sought()?),
            "printed" => Expectation::Printed(words.sought()?),
            "error" => Expectation::Error(words.sought()?),
            "screen" => Expectation::Screen(std::mem::take(&mut self.block)),
            "picture" => Expectation::Picture(self.file()?),
            "within" => Expectation::Within(words.span()?),
            "variable" => variable(words)?,
            "file" => Expectation::File(words.short_name()?.into(), self.contents()?),
            kind @ ("memory" | "word" | "register" | "flag" | "cycles" | "status") => {
                self.quantity(kind)?
            }
            other => bail!(
                "`expect {other}` means nothing; expect text in quotes, or `no`, `printed`, `screen`, \
                 `picture`, `memory`, `word`, `variable`, `register`, `flag`, `cycles`, `within`, \
                 `file`, `status` or `error`"
            ),
        })
    }

    fn quantity(&mut self, kind: &str) -> Result<Expectation> {
        let (words, labels) = (&mut self.words, self.labels);
        let (mut subject, relation) = words.comparison()?;
        let mut register = |named: fn(&str) -> Option<Register>, names| {
            let name = subject.word("the name")?;
            let register =
                named(name).with_context(|| format!("`{name}` is not a {kind}: {names}"))?;
            anyhow::Ok((Quantity::Register(register), register.largest().into()))
        };
        let (quantity, largest) = match kind {
            "register" => register(Register::named, Register::NAMES)?,
            "flag" => register(Register::flag_named, Register::FLAG_NAMES)?,
            "memory" => (Quantity::Byte(subject.address(labels)?), u8::MAX.into()),
            "word" => (Quantity::Word(subject.address(labels)?), u16::MAX.into()),
            "cycles" => (Quantity::Cycles, MAX_CYCLES),
            _ => (Quantity::Status, u8::MAX.into()),
        };
        subject.end()?;
        Ok(match (quantity, relation) {
            (Quantity::Byte(address), Relation::Equal) => {
                Expectation::Memory(address, words.bytes(labels)?)
            }
            _ => Expectation::Quantity(quantity, relation, words.value(largest, labels)?),
        })
    }

    fn contents(&mut self) -> Result<Contents> {
        let words = &mut self.words;
        let kind = match words.word("more").ok() {
            None => return Ok(Contents::Any),
            Some("=") => Contents::Whole,
            Some("has") => Contents::Part,
            Some(other) => bail!("`=` or `has` may follow the file's name, but not `{other}`"),
        };
        Ok(kind(match words.is_at_text() {
            true => codes(words.text()?)?,
            false => words.bytes(self.labels)?,
        }))
    }
}

fn variable(words: &mut Words) -> Result<Expectation> {
    let (mut subject, relation) = words.comparison()?;
    let name = subject.name()?.to_owned();
    if words.is_at_text() {
        return Ok(Expectation::String(name, relation, codes(words.text()?)?));
    }
    let word = words.word("the value")?;
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    let number = number.with_context(|| format!("`{word}` is not a number"))?;
    Ok(Expectation::Number(name, relation, number))
}
