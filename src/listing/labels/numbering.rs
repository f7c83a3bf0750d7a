//! Giving lines their numbers, and labels their lines.

use rustc_hash::{FxHashMap, FxHashSet};

use super::directive::Directive;
use super::source::{Kind, Part};
use super::statements::{Mention, Reference, Statements, is_basic};
use crate::basic::tokens::MAX_LINE_NUMBER;
use crate::listing::error::{Cause, Place};
use crate::listing::notation::Style;
use crate::listing::text::Row;

/// What a label after the last line leads to.
const LAST_LINE: &str = "END";

/// Where the source cannot be built, and why.
pub type Refusal = (Place, String);

struct Line<'a> {
    number: u16,
    row: &'a Row,
    /// `None` for the line of a label at the very end.
    statements: Option<&'a Statements<'a>>,
}

struct Label {
    row: usize,
    /// The index of its line.
    line: usize,
}

#[derive(Default)]
pub struct Program<'a> {
    pub style: Option<Style>,
    pub address: Option<u16>,
    lines: Vec<Line<'a>>,
    /// By name, in lower case.
    labels: FxHashMap<String, Label>,
    /// What directives have said about the next number.
    next: Option<u16>,
    step: u16,
    multiple: u16,
    /// The highest number that was given out, and whether any line came with its own.
    highest_given: Option<u16>,
    has_own_numbers: bool,
}

fn refuse<T>(written: &str, row: &Row, cause: String) -> Result<T, Refusal> {
    Err((row.place_of(written), cause))
}

impl<'a> Program<'a> {
    pub fn number(source: &'a [Part<'a>]) -> Result<Self, Refusal> {
        let mut program = Self::default();
        let mut waiting_label = None;
        for part in source {
            match &part.kind {
                Kind::Directive(directive) => program.obey(*directive, part)?,
                Kind::Address(address) => program.address = Some(*address),
                Kind::Label { name, is_braced } => {
                    program.define(name, part)?;
                    program.style = program.style.or(is_braced.then_some(Style::C64List));
                    waiting_label = Some(part);
                }
                Kind::Line { digits, statements } => {
                    program.add_line(part, *digits, Some(statements))?;
                    waiting_label = None;
                }
            }
        }
        if let Some(part) = waiting_label {
            program.add_line(part, None, None)?;
        }
        Ok(program)
    }

    fn obey(&mut self, directive: Directive, part: &Part) -> Result<(), Refusal> {
        let Part { row, written, .. } = *part;
        match directive {
            Directive::Number(number) => self.next = Some(number),
            Directive::Step(step) => self.step = step,
            Directive::Round(multiple) => self.multiple = multiple,
            Directive::Address(address) => self.address = Some(address),
            Directive::Notation(style) => {
                let is_change = self.style.replace(style).is_some_and(|old| old != style);
                if is_change && !self.lines.is_empty() {
                    let cause = format!("`{written}` is supported only before the first line");
                    return refuse(written, row, cause);
                }
            }
            Directive::Ignored => {}
            Directive::Unsupported => {
                let cause = format!("the directive `{written}` is not supported");
                return refuse(written, row, cause);
            }
        }
        Ok(())
    }

    fn define(&mut self, name: &str, part: &Part) -> Result<(), Refusal> {
        let label = Label {
            row: part.row.number,
            line: self.lines.len(),
        };
        let Some(first) = self.labels.insert(name.to_ascii_lowercase(), label) else {
            return Ok(());
        };
        let cause = format!("the label `{name}` is already defined in row {}", first.row);
        refuse(part.written, part.row, cause)
    }

    fn next_number(&self) -> u32 {
        let step = u32::from(self.step.max(1));
        let following = self.lines.last().map_or(0, |line| u32::from(line.number)) + step;
        let next = self.next.map_or(following, u32::from);
        next.next_multiple_of(self.multiple.max(1).into())
    }

    fn add_line(
        &mut self,
        part: &'a Part,
        digits: Option<&str>,
        statements: Option<&'a Statements>,
    ) -> Result<(), Refusal> {
        let Part { row, written, .. } = *part;
        let spelled = digits.map_or_else(|| self.next_number().to_string(), str::to_owned);
        let Ok(number @ ..=MAX_LINE_NUMBER) = spelled.parse::<u16>() else {
            return refuse(written, row, Cause::LineNumber(spelled).to_string());
        };
        // Numbered lines may come in any order, as when typed, but not among those numbered here.
        let floor = match digits {
            Some(_) => self.highest_given,
            None => self.lines.last().map(|line| line.number),
        };
        if let Some(floor) = floor.filter(|&floor| number <= floor) {
            let cause = format!("line {number} cannot follow the rows above, which reach {floor}");
            return refuse(written, row, cause);
        }
        match digits {
            Some(_) => self.has_own_numbers = true,
            None => self.highest_given = Some(number),
        }
        (self.next, self.multiple) = (None, 1);
        self.lines.push(Line {
            number,
            row,
            statements,
        });
        Ok(())
    }

    /// The lines as rows, with numbers for their labels.
    pub fn resolve(&self) -> Result<Vec<Row>, Refusal> {
        self.ensure_targets()?;
        let row = |line: &Line| {
            let text = match line.statements {
                Some(statements) => self.resolve_line(statements, line.row)?,
                None => LAST_LINE.to_owned(),
            };
            Ok(Row {
                number: line.row.number,
                text: format!("{} {text}", line.number).trim_end().to_owned(),
            })
        };
        self.lines.iter().map(row).collect()
    }

    /// With no number in the source, a jump to one that was not given out shows that they are lost.
    fn ensure_targets(&self) -> Result<(), Refusal> {
        if self.has_own_numbers {
            return Ok(());
        }
        let numbers: FxHashSet<u16> = self.lines.iter().map(|line| line.number).collect();
        let is_lost =
            |target: &&&str| !target.parse().is_ok_and(|number| numbers.contains(&number));
        for line in &self.lines {
            let mut targets = line.statements.iter().flat_map(|found| &found.targets);
            if let Some(target) = targets.find(is_lost) {
                let cause = format!("there is no line {target}, for the rows have no numbers");
                return refuse(target, line.row, cause);
            }
        }
        Ok(())
    }

    fn resolve_line(&self, statements: &Statements, row: &Row) -> Result<String, Refusal> {
        if let Some((written, what)) = statements.unsupported {
            return refuse(written, row, format!("{what} is not supported"));
        }
        statements.with_targets(|reference| self.target(reference, row))
    }

    fn target(&self, reference: &Reference, row: &Row) -> Result<Option<u16>, Refusal> {
        let Reference { name, written, .. } = *reference;
        // In numbered lines with no label at all, the word belongs to some extension of BASIC.
        let is_listing = self.labels.is_empty() && self.highest_given.is_none();
        match self.labels.get(&name.to_ascii_lowercase()) {
            Some(label) => Ok(Some(self.lines[label.line].number)),
            None if is_listing && reference.mention != Mention::Braced => Ok(None),
            None if reference.mention == Mention::Then && is_basic(name) => Ok(None),
            None => refuse(written, row, format!("the label `{name}` is not defined")),
        }
    }
}
