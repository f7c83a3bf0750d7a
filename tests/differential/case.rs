//! A generated program, with the keys and the machine code that go with it.

use std::fmt;

use breadbin::internals::asm;
use breadbin::{Machine, Model, Program};

use crate::grammar::{Dice, Grammar, skip, take};
use crate::moving;

/// `MEMSIZ`
const MEMORY_END: u16 = 0x37;
const LINE_STEP: usize = 10;

#[derive(Clone, Default)]
pub struct Case {
    model: Model,
    pub lines: Vec<String>,
    /// What is typed, each with a RETURN after it.
    pub typed: Vec<String>,
    pub code: Vec<String>,
}

impl Case {
    pub fn generate(grammar: &Grammar, rule: &str, seed: u64) -> Self {
        let mut dice = Dice(seed);
        loop {
            let case = Self::parse(&grammar.expand(rule, &mut dice), grammar, &mut dice);
            if let Some(case) = case.moved_to(grammar.model)
                && case.program().is_some()
                && !case.typed.concat().contains('¶')
                && !case.typed.iter().any(|line| crashes_the_original(line))
            {
                return case;
            }
        }
    }

    fn moved_to(self, model: Model) -> Option<Self> {
        let all = |rows: Vec<String>, moved: fn(Model, &str) -> Option<String>| {
            rows.iter()
                .map(|row| moved(model, row))
                .collect::<Option<_>>()
        };
        Some(Self {
            model,
            lines: all(self.lines, moving::basic)?,
            typed: all(self.typed, moving::basic)?,
            code: all(self.code, moving::code)?,
        })
    }

    fn parse(mut text: &str, grammar: &Grammar, dice: &mut Dice) -> Self {
        let (mut case, mut basic, mut damage) = (Self::default(), String::new(), 0);
        while !text.is_empty() {
            basic += take(&mut text, |next| next != '[');
            skip(&mut text, '[');
            match take(&mut text, |next| next != ']').split_at_checked(1) {
                Some((">", keys)) => case.typed.push(keys.to_owned()),
                Some(("!", code)) => case.code.push(code.to_owned()),
                Some(_) => damage += 1,
                None => {}
            }
            skip(&mut text, ']');
        }
        let mut number = 0;
        let mut lines = Vec::new();
        for mut line in basic.split('¶').filter(|line| !line.is_empty()) {
            number = (take(&mut line, |digit| digit.is_ascii_digit()).parse())
                .unwrap_or(number + LINE_STEP);
            lines.push((number, with_targets(line.trim_start(), number)));
        }
        for _ in 0..damage {
            let victim = dice.below(lines.len());
            let junk = grammar.expand("junk", dice);
            lines[victim].1 = damaged(&lines[victim].1, &junk, dice);
        }
        case.lines = (lines
            .iter()
            .map(|(number, line)| format!("{number} {line}")))
        .collect();
        case
    }

    /// `None` if a line is too long, or too badly damaged to be loaded.
    fn program(&self) -> Option<Program> {
        Program::from_listing_for(self.model, &self.lines.join("\n")).ok()
    }

    pub fn start(&self, machine: &mut Machine) -> Option<()> {
        let code = moving::code_area(self.model).start as u16;
        if self.model != Model::C64 {
            let pointer = moving::address(self.model, MEMORY_END)?;
            machine.poke(pointer + 1, code.to_be_bytes()[0]);
        }
        machine.start(&self.program()?);
        let source = format!("* = {code}\n{}", self.code.join("\n"));
        for segment in asm::assemble(&source).ok()?.segments {
            for (address, byte) in (segment.address..).zip(segment.bytes) {
                machine.poke(address, byte);
            }
        }
        (self.typed.iter()).try_for_each(|keys| machine.type_keys(&format!("{keys}\n")).ok())
    }

    /// A much shorter case that is still `interesting`.
    pub fn shrunk(mut self, interesting: impl Fn(&Self) -> bool) -> Self {
        let parts: [fn(&mut Self) -> &mut Vec<String>; 2] =
            [|case| &mut case.typed, |case| &mut case.lines];
        for part in parts.iter().cycle().take(4) {
            for row in (0..part(&mut self).len()).rev() {
                let mut without = self.clone();
                part(&mut without).remove(row);
                if interesting(&without) {
                    self = without;
                    continue;
                }
                while let Some(shorter) = (shortenings(&part(&mut self)[row].clone()))
                    .map(|text| {
                        let mut shorter = self.clone();
                        part(&mut shorter)[row] = text;
                        shorter
                    })
                    .find(&interesting)
                {
                    self = shorter;
                }
            }
        }
        self
    }
}

/// A line number that goes on after 35072 to 35327 does. The built-in firmware gives a syntax error.
fn crashes_the_original(mut line: &str) -> bool {
    let digits = take(&mut line, |next| next.is_ascii_digit());
    digits.len() > 5 && ("35072"..="35327").contains(&&digits[..5])
}

/// The line without one of its statements, for each of them.
fn shortenings(line: &str) -> impl Iterator<Item = String> + use<> {
    let (number, text) = line.split_at(line.find(|next: char| !next.is_ascii_digit()).unwrap_or(0));
    let statements: Vec<_> = text.split(':').collect();
    let without = |index| {
        [&statements[..index], &statements[index + 1..]]
            .concat()
            .join(":")
    };
    let choices = if statements.len() > 1 {
        statements.len()
    } else {
        0
    };
    let lines: Vec<_> = (0..choices)
        .map(|index| format!("{number}{}", without(index)))
        .collect();
    lines.into_iter()
}

/// Turns `@2` and `@-1` into the numbers of the lines that far from line `number`.
fn with_targets(mut text: &str, number: usize) -> String {
    let mut line = take(&mut text, |next| next != '@').to_owned();
    while skip(&mut text, '@') {
        let lines: isize = take(&mut text, |next| matches!(next, '-' | '0'..='9'))
            .parse()
            .unwrap();
        line += &number
            .saturating_add_signed(lines * LINE_STEP as isize)
            .to_string();
        line += take(&mut text, |next| next != '@');
    }
    line
}

/// Drops a character, or puts `junk` before it or in its place.
fn damaged(line: &str, junk: &str, dice: &mut Dice) -> String {
    let mut pieces = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let end = if first == '{' {
            rest.find('}').unwrap() + 1
        } else {
            first.len_utf8()
        };
        pieces.push(&rest[..end]);
        rest = &rest[end..];
    }
    pieces.push("");
    let place = dice.below(pieces.len());
    match dice.below(3) {
        0 if pieces.len() > 2 => pieces[place] = "",
        1 => pieces[place] = junk,
        _ => pieces.insert(place, junk),
    }
    pieces.concat()
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, rows) in [
            ("", &self.lines),
            ("type: ", &self.typed),
            ("code: ", &self.code),
        ] {
            for row in rows {
                writeln!(formatter, "    {label}{row}")?;
            }
        }
        Ok(())
    }
}
