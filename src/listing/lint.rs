//! What is wrong with a program although no checksum says so.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::document::Listing;
use super::line::{Line, Status};
use super::notation::{Typed, expand};
use super::placement::{fewest_keys, longest_line};
use super::syntax::{self, Fault, LoopEnd};
use crate::basic::tokens::{Dialect, token};
use crate::model::Model;

/// Something suspect in a line's present text.
pub struct Warning<'a> {
    pub line: &'a Line,
    pub span: Range<usize>,
    pub message: String,
}

impl<'a> Warning<'a> {
    fn of_whole(line: &'a Line, message: String) -> Self {
        let span = 0..line.text.len();
        Self {
            line,
            span,
            message,
        }
    }
}

fn suggestion(line: &Line) -> Option<Warning<'_>> {
    let reading = line.suggestion.as_ref()?;
    Some(Warning::of_whole(
        line,
        format!("--guess would read: {reading}"),
    ))
}

/// A line whose text can be trusted.
struct Sound<'a> {
    line: &'a Line,
    typed: Typed,
    stored: Vec<u8>,
}

impl<'a> Sound<'a> {
    fn warn(&self, stored: Range<usize>, message: String) -> Warning<'a> {
        let offsets = self.typed.stored_offsets(self.line.dialect);
        let offset = |at: usize| offsets.get(at).copied().unwrap_or(self.line.text.len());
        let start = offset(stored.start);
        Warning {
            line: self.line,
            span: start..offset(stored.end).max(start),
            message,
        }
    }

    fn syntax_warning(&self) -> Option<Warning<'a>> {
        let (at, fault) = self.line.dialect.first_fault(&self.stored)?;
        let hidden = self.hidden_keyword(at).map(|(at, word)| {
            self.warn(
                at..at + 1,
                format!("the keyword {word} is hidden in this name"),
            )
        });
        let message = match fault {
            Fault::Syntax => "BASIC would stop here with a syntax error",
            Fault::TypeMismatch => "BASIC would stop here with a type mismatch",
        };
        hidden.or_else(|| Some(self.warn(at..at + 1, message.to_owned())))
    }

    fn length_warning(&self, model: Model) -> Option<Warning<'a>> {
        let (keys, most) = (
            fewest_keys(self.line.number, &self.stored),
            longest_line(model),
        );
        let message = format!(
            "this line takes {keys} keys with every keyword cut short; a {model} can be given {most}"
        );
        (keys > most).then(|| Warning::of_whole(self.line, message))
    }

    /// BASIC 4 keeps `DS` and `DS$` for the drive's status.
    fn status_warning(&self) -> Option<Warning<'a>> {
        let code = syntax::code(self.line.dialect, &self.stored);
        let sets_status = |statement: &[u8]| {
            let ([token::LET | token::FOR, rest @ ..] | rest) = statement;
            let mut rest = rest.strip_prefix(b"DS").into_iter().flatten();
            rest.find(|&&byte| !byte.is_ascii_alphanumeric() && byte != b'$') == Some(&token::EQUAL)
        };
        let message = "DS and DS$ are the drive's status in BASIC 4, and cannot be set";
        (self.line.dialect == Dialect::V4
            && syntax::statements(self.line.dialect, &code).any(sets_status))
        .then(|| Warning::of_whole(self.line, message.to_owned()))
    }

    /// A keyword that touches a name, at or just before a fault: the `OR` of `SCORE`.
    fn hidden_keyword(&self, fault: usize) -> Option<(usize, &'static str)> {
        let is_letter = |at: usize| self.stored.get(at).is_some_and(u8::is_ascii_uppercase);
        let is_word = |at: usize| {
            let (word, _) = self.line.dialect.keyword_at(self.stored.get(at..)?)?;
            (word.len() > 1).then_some(word)
        };
        let at_fault =
            is_word(fault).filter(|_| is_letter(fault.wrapping_sub(1)) || is_letter(fault + 1));
        at_fault.map(|word| (fault, word)).or_else(|| {
            // `LENGTH` fails only after its `LEN`.
            let before = fault.checked_sub(1).filter(|_| is_letter(fault))?;
            Some((before, is_word(before)?))
        })
    }
}

impl Listing {
    fn sound_lines(&self) -> impl Iterator<Item = Sound<'_>> {
        let sound = self
            .lines
            .iter()
            .filter(|line| line.status != Status::Damaged);
        sound.map(|line| {
            let typed = expand(&line.text, self.style);
            Sound {
                line,
                stored: typed.stored_in(self.dialect),
                typed,
            }
        })
    }

    pub(super) fn numbers(&self) -> BTreeSet<u32> {
        self.lines
            .iter()
            .filter(|line| !line.text.is_empty())
            .map(|line| line.number.into())
            .collect()
    }

    pub(super) fn warnings(&self) -> Vec<Warning<'_>> {
        let numbers = self.numbers();
        let mut warnings = self.open_loops();
        let model = self.model();
        for sound in self.sound_lines() {
            warnings.extend(sound.syntax_warning().or_else(|| sound.status_warning()));
            warnings.extend(model.and_then(|model| sound.length_warning(model)));
            let targets = self.dialect.targets(&sound.stored).into_iter();
            let undefined = targets.filter(|(target, _)| !numbers.contains(target));
            warnings.extend(
                undefined
                    .map(|(target, span)| sound.warn(span, format!("there is no line {target}"))),
            );
        }
        warnings.extend(self.disorder());
        warnings.extend(self.lines.iter().filter_map(suggestion));
        warnings.sort_by_key(|warning| warning.line.number);
        warnings
    }

    /// Lines that seem to be several, and numbers that are out of sequence.
    fn disorder(&self) -> Vec<Warning<'_>> {
        let mut warnings = Vec::new();
        let mut warn = |line, message| warnings.push(Warning::of_whole(line, message));
        for (at, line) in self.lines.iter().enumerate() {
            let next = self.lines.get(at + 1);
            if let Some(parts) = self.parts(line, next) {
                let numbers: Vec<_> = parts.iter().map(|part| part.digits.as_str()).collect();
                warn(
                    line,
                    format!(
                        "lines {} seem to have run together; --guess parts them",
                        numbers.join(", ")
                    ),
                );
            }
            let before = at.checked_sub(1).map(|at| self.lines[at].number);
            match next.filter(|next| !next.text.is_empty() && next.number <= line.number) {
                Some(next) if next.number == line.number => warn(
                    next,
                    format!("this replaces the line {} before it", line.number),
                ),
                // The one that is in order with the line before both is likelier to be right.
                Some(next) if before.is_some_and(|before| before < next.number) => warn(
                    line,
                    format!(
                        "line {} is out of sequence: {} comes next",
                        line.number, next.number
                    ),
                ),
                Some(next) => warn(
                    next,
                    format!(
                        "line {} is out of sequence: it follows {}",
                        next.number, line.number
                    ),
                ),
                None => {}
            }
        }
        warnings
    }

    /// The `FOR`s that no `NEXT` closes. Jumps are not followed, so any later `NEXT` will do
    /// that comes before the variable's next `FOR`.
    fn open_loops<'a>(&'a self) -> Vec<Warning<'a>> {
        let mut open: BTreeMap<String, (usize, &Line)> = BTreeMap::new();
        let mut unclosed = Vec::new();
        let ends = self.lines.iter().flat_map(|line| {
            let stored = line.stored(self.style);
            let is_conditional = stored.contains(&token::IF);
            syntax::loop_ends(&stored)
                .into_iter()
                .map(move |end| (end, line, is_conditional))
        });
        for (order, (end, line, is_conditional)) in ends.enumerate() {
            match end {
                // Two branches may each open the loop that one `NEXT` closes.
                LoopEnd::For(name) if is_conditional => drop(open.insert(name, (order, line))),
                LoopEnd::For(name) => unclosed.extend(
                    open.insert(name.clone(), (order, line))
                        .map(|(_, first)| (name, first)),
                ),
                LoopEnd::Next(name) if name.is_empty() => {
                    let innermost = open.values().map(|(order, _)| *order).max();
                    open.retain(|_, (order, _)| Some(*order) != innermost);
                }
                LoopEnd::Next(name) => drop(open.remove(&name)),
            }
        }
        unclosed.extend(open.into_iter().map(|(name, (_, line))| (name, line)));
        let warning = |(name, line): (String, &'a Line)| {
            Warning::of_whole(line, format!("FOR {name} has no NEXT; a line may be lost"))
        };
        unclosed.into_iter().map(warning).collect()
    }
}
