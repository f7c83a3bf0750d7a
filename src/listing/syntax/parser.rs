//! A recognizer that takes a stored line one byte at a time. It is small and `Copy`, so that
//! the repair search can fork it at every doubtful character.
//!
//! `tests/differential/syntax.rs` holds it to the compiler. They differ by design where BASIC
//! overlooks what nobody would print, which is a fault here:
//!
//! - text after the number of a `GOTO`, `GOSUB`, `THEN` or `RUN`;
//! - `NEXT` with a variable that no `FOR` can have;
//! - a string taken for a number, as in `PEEK(A$)` and `1+A$=B$`.
//!
//! And it does not see what takes more memory: a jump beyond line 63999, whatever is nested deeper
//! than [`MAX_DEPTH`], or that `TI` and `ST` cannot be assigned to.

use std::hash::{Hash, Hasher};

use super::frame::{Fault, Frame, Progress, relation_bit};
use super::grammar::{Kind, Part, Rule};
use crate::basic::tokens::Dialect;
use crate::basic::tokens::token::*;
use crate::petscii::QUOTE;

/// The byte that ends a line.
pub const END_OF_LINE: u8 = 0;
/// Deeper nesting goes unchecked.
const MAX_DEPTH: usize = 10;

/// What the last byte was part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lexeme {
    Other,
    Name,
    /// The `$` or `%` after a name.
    Sigil,
    Whole,
    Fraction,
    ExponentMark,
    Exponent,
    LineNumber,
    Literal,
    Remark {
        quoted: bool,
    },
    Data {
        quoted: bool,
    },
    /// The rest of a statement that could not be understood.
    Unknown {
        quoted: bool,
    },
}

impl Lexeme {
    pub fn is_quoted(self) -> bool {
        matches!(
            self,
            Self::Literal
                | Self::Remark { quoted: true }
                | Self::Data { quoted: true }
                | Self::Unknown { quoted: true }
        )
    }

    /// Whether the tokenizer looks for keywords here.
    pub fn is_code(self) -> bool {
        !self.is_quoted() && !matches!(self, Self::Remark { .. } | Self::Data { .. })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Parser {
    frames: [Frame; MAX_DEPTH],
    depth: usize,
    lexeme: Lexeme,
    dialect: Dialect,
}

impl Hash for Parser {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.frames[..=self.depth], self.lexeme).hash(hasher);
    }
}

impl Parser {
    /// The statements that a later dialect adds may be followed by anything.
    pub fn new(dialect: Dialect) -> Self {
        Self {
            frames: [Frame::new(Rule::Statement); MAX_DEPTH],
            depth: 0,
            lexeme: Lexeme::Other,
            dialect,
        }
    }

    pub fn lexeme(&self) -> Lexeme {
        self.lexeme
    }

    /// Whether the digits being read are the number of a line to go to.
    pub fn is_in_target(&self) -> bool {
        self.lexeme == Lexeme::LineNumber && self.frames[0].rule != Rule::List
    }

    /// Whether the name being read is that of a loop's variable.
    pub fn is_in_counter(&self) -> bool {
        let frame = self.frames[self.depth];
        matches!(frame.rule, Rule::For | Rule::Next) && frame.part() == Some(Part::Name)
    }

    /// Whether the name being read is given a value, or is a function's.
    pub fn is_in_assigned(&self) -> bool {
        matches!(
            self.frames[self.depth].part(),
            Some(Part::Variable | Part::Name)
        )
    }

    /// What is expected next, without the nesting round it.
    pub fn situation(&self) -> impl Hash + Copy + use<> {
        let Frame {
            rule, at, progress, ..
        } = self.frames[self.depth];
        (rule, at, progress.operand, progress.due, self.lexeme)
    }

    /// Accepts anything up to the next statement.
    fn give_up(&mut self) {
        *self = Self {
            lexeme: Lexeme::Unknown { quoted: false },
            ..Self::new(self.dialect)
        };
    }

    /// Takes the next byte. After a fault it cannot go on.
    pub fn feed(&mut self, byte: u8) -> Result<(), Fault> {
        if self.extend_lexeme(byte)? {
            return Ok(());
        }
        self.lexeme = Lexeme::Other;
        while !self.step(byte)? {}
        while self.depth > 0 && self.top().part().is_none() {
            self.pop()?;
        }
        Ok(())
    }

    /// As [`Self::feed`], going on after a fault.
    pub fn feed_leniently(&mut self, byte: u8) -> Option<Fault> {
        let fault = self.feed(byte).err().map(|fault| {
            self.give_up();
            self.feed(byte).err().unwrap_or(fault)
        });
        // BASIC would go on at the next colon, but to the tokenizer the rest is a remark.
        if byte == REM && self.lexeme == (Lexeme::Unknown { quoted: false }) {
            self.lexeme = Lexeme::Remark { quoted: false };
        }
        fault
    }

    fn top(&mut self) -> &mut Frame {
        &mut self.frames[self.depth]
    }

    fn push(&mut self, rule: Rule) {
        if self.depth + 1 == MAX_DEPTH {
            return self.give_up();
        }
        self.depth += 1;
        *self.top() = Frame::new(rule);
    }

    fn pop(&mut self) -> Result<(), Fault> {
        let result = self.top().result;
        self.depth -= 1;
        result.map_or(Ok(()), |kind| self.top().take_operand(kind))
    }

    /// Whether `byte` belongs to the name, number or text being read.
    fn extend_lexeme(&mut self, byte: u8) -> Result<bool, Fault> {
        use Lexeme::*;
        let flip = byte == QUOTE;
        self.lexeme = match (self.lexeme, byte) {
            (Literal | Remark { .. } | Data { .. } | Unknown { .. }, END_OF_LINE) => {
                return Ok(false);
            }
            (Data { quoted: false } | Unknown { quoted: false }, b':') => return Ok(false),
            (Literal, QUOTE) => Other,
            (Literal, _) => Literal,
            (Remark { quoted }, _) => Remark {
                quoted: quoted ^ flip,
            },
            (Data { quoted }, _) => Data {
                quoted: quoted ^ flip,
            },
            (Unknown { quoted }, _) => Unknown {
                quoted: quoted ^ flip,
            },
            (lexeme, b' ') if !matches!(self.top().part(), Some(Part::Tight(_))) => lexeme,
            (Name, b'A'..=b'Z' | b'0'..=b'9') => Name,
            (Name, b'%') if self.top().part() == Some(Part::Name) => return Err(Fault::Syntax),
            (Name, _) => {
                self.top().take_operand(if byte == b'$' {
                    Kind::Text
                } else {
                    Kind::Number
                })?;
                self.lexeme = Sigil;
                return if b"$%".contains(&byte) {
                    Ok(true)
                } else {
                    self.extend_lexeme(byte)
                };
            }
            (Sigil, b'(') if self.top().part() != Some(Part::Name) => {
                self.lexeme = Other;
                self.push(Rule::Subscripts);
                self.lexeme
            }
            (lexeme @ (Whole | Fraction | LineNumber), b'0'..=b'9') => lexeme,
            (Whole, b'.') => Fraction,
            (Whole | Fraction, b'E') => ExponentMark,
            (ExponentMark, PLUS | MINUS) | (ExponentMark | Exponent, b'0'..=b'9') => Exponent,
            _ => return Ok(false),
        };
        Ok(true)
    }

    /// Moves on in the grammar, and says whether that used up `byte`.
    fn step(&mut self, byte: u8) -> Result<bool, Fault> {
        let ends = matches!(byte, b':' | END_OF_LINE);
        let Some(part) = self.top().part() else {
            if self.depth > 0 {
                return self.pop().map(|()| false);
            }
            *self = Self::new(self.dialect);
            return if ends { Ok(true) } else { Err(Fault::Syntax) };
        };
        let dialect = self.dialect;
        let frame = self.top();
        match part {
            Part::Statement if ends => {}
            Part::Statement => return self.start_statement(byte),
            Part::Byte(wanted)
            | Part::Tight(wanted)
            | Part::Only(wanted)
            | Part::Either(wanted, _)
            | Part::Either(_, wanted)
                if byte == wanted =>
            {
                frame.advance()
            }
            Part::After(prefix) if dialect.keyword_at(&[prefix, byte]).is_some() => frame.advance(),
            Part::Again(wanted) if byte == wanted => frame.at -= 1,
            Part::Maybe(wanted, rule) if byte == wanted => {
                frame.advance();
                self.lexeme = if byte == QUOTE {
                    Lexeme::Literal
                } else {
                    Lexeme::Other
                };
                self.push(rule);
            }
            Part::Expression(wanted) => match frame.progress.operand {
                Some(left) => return frame.take_operator(byte, left, wanted),
                None => self.start_operand(byte)?,
            },
            Part::Variable | Part::Name
                if frame.progress.operand.is_none() && byte.is_ascii_uppercase() =>
            {
                self.lexeme = Lexeme::Name
            }
            Part::LineNumber if byte.is_ascii_digit() => {
                frame.advance();
                self.lexeme = Lexeme::LineNumber;
            }
            Part::Items if matches!(byte, b',' | b';') => {}
            Part::Items if byte == USING && dialect.is_structured() => {}
            Part::Anything => {
                self.give_up();
                return self.extend_lexeme(byte);
            }
            Part::Items if matches!(byte, TAB | SPC) => self.push(Rule::Tab),
            Part::Consequence if byte == THEN => *frame = Frame::new(Rule::Then),
            Part::Consequence if byte == GOTO => *frame = Frame::new(Rule::Jump),
            _ => return self.pass_over(part, byte, ends).map(|()| false),
        }
        Ok(true)
    }

    /// Leaves a part that does not take `byte`, if that is allowed.
    fn pass_over(&mut self, part: Part, byte: u8, ends: bool) -> Result<(), Fault> {
        let frame = self.top();
        match part {
            Part::MayEnd | Part::Items if ends => frame.finish(),
            Part::Only(_) => frame.finish(),
            Part::MayEnd | Part::Again(_) | Part::Maybe(..) | Part::LineNumber => frame.advance(),
            Part::Variable | Part::Name if frame.progress.operand.is_some() => {
                frame.result = frame
                    .progress
                    .operand
                    .filter(|_| frame.rule == Rule::Assignment);
                frame.advance();
            }
            Part::Value if frame.result == Some(Kind::Text) => *frame = Frame::new(Rule::Text),
            Part::Value => *frame = Frame::new(Rule::Number),
            Part::TargetOrStatement if byte.is_ascii_digit() => *frame = Frame::new(Rule::Jump),
            Part::TargetOrStatement => *frame = Frame::new(Rule::Statement),
            Part::Items => self.push(Rule::Item),
            _ => return Err(Fault::Syntax),
        }
        Ok(())
    }

    fn start_statement(&mut self, byte: u8) -> Result<bool, Fault> {
        let is_name = byte.is_ascii_uppercase();
        let rule = if is_name {
            Some(Rule::Assignment)
        } else {
            Rule::of_statement(byte, self.dialect)
        };
        *self.top() = Frame::new(rule.ok_or(Fault::Syntax)?);
        match byte {
            REM => self.lexeme = Lexeme::Remark { quoted: false },
            DATA => self.lexeme = Lexeme::Data { quoted: false },
            _ => {}
        }
        Ok(!is_name)
    }

    fn start_operand(&mut self, byte: u8) -> Result<(), Fault> {
        let progress = &mut self.top().progress;
        let relation = std::mem::take(&mut progress.relation);
        match byte {
            GREATER..=LESS if relation != 0 && relation & relation_bit(byte) == 0 => {
                progress.relation = relation | relation_bit(byte)
            }
            PLUS => {}
            MINUS | NOT if progress.due == Some(Kind::Text) => return Err(Fault::TypeMismatch),
            MINUS => progress.due = Some(Kind::Number),
            NOT => {
                *progress = Progress {
                    is_numeric: true,
                    ..Progress::default()
                }
            }
            b'(' => self.push(Rule::Group),
            b'A'..=b'Z' => self.lexeme = Lexeme::Name,
            b'0'..=b'9' | b'.' | PI | QUOTE => {
                self.top().take_operand(if byte == QUOTE {
                    Kind::Text
                } else {
                    Kind::Number
                })?;
                self.lexeme = match byte {
                    QUOTE => Lexeme::Literal,
                    b'.' => Lexeme::Fraction,
                    PI => Lexeme::Other,
                    _ => Lexeme::Whole,
                };
            }
            _ => {
                let (rule, result) = Rule::of_function(byte, self.dialect).ok_or(Fault::Syntax)?;
                self.top().take_operand(result)?;
                self.push(rule);
            }
        }
        Ok(())
    }
}
