//! Reading an expression.

use std::cmp::Ordering;

use anyhow::{Context, Result, bail, ensure};

use super::console::say;
use super::expression::{Expression, Operator, Variable};
use crate::basic::float;
use crate::frontend::quoting::codes;
use crate::frontend::register::Register;
use crate::frontend::symbols::Symbols;
use crate::machine::{Bank, Machine, Value};

/// In operands and operators, which bounds the depth too.
const SIZE_LIMIT: usize = 200;

/// How tightly operators bind.
mod level {
    pub const ANY: u8 = 0;
    pub const OR: u8 = 1;
    pub const AND: u8 = 2;
    pub const COMPARISON: u8 = 3;
    pub const BIT_OR: u8 = 4;
    pub const BIT_XOR: u8 = 5;
    pub const BIT_AND: u8 = 6;
    pub const SHIFT: u8 = 7;
    pub const SUM: u8 = 8;
    pub const PRODUCT: u8 = 9;
    pub const POWER: u8 = 10;
    pub const OPERAND: u8 = 11;
}

/// What names mean at present.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub machine: &'a Machine,
    pub symbols: &'a Symbols,
}

/// Where an expression stands, which settles what a bare word is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// One of several arguments, which a space ends. A word is a hexadecimal number, or else a label.
    Argument,
    /// The same for the rest of a line.
    Whole,
    /// A test of machine code, where a register goes before a label.
    Condition,
    /// Numbers are decimal, and a word is a variable.
    Basic,
}

pub(super) struct Reader<'a> {
    pub rest: &'a str,
    scope: Scope<'a>,
    dialect: Dialect,
    size: usize,
    follows_comparison: bool,
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '@' | ':' | '.')
}

fn number(number: impl Into<f64>) -> Expression {
    Expression::Constant(Value::Number(number.into()))
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, scope: Scope<'a>, dialect: Dialect) -> Self {
        Self {
            rest: text,
            scope,
            dialect,
            size: 0,
            follows_comparison: false,
        }
    }

    pub fn expression(&mut self) -> Result<Expression> {
        match self.dialect {
            Dialect::Argument => self.binary(level::BIT_OR, true),
            _ => self.binary(level::ANY, false),
        }
    }

    /// Reads for as long as the operators bind at least as tightly as `loosest`.
    fn binary(&mut self, loosest: u8, ends_at_space: bool) -> Result<Expression> {
        let mut left = self.operand(ends_at_space)?;
        while let Some((sign, level, operator)) = self.operator().filter(|found| found.1 >= loosest)
        {
            let after = &self.rest.trim_start()[sign.len()..];
            // In `m c000 +10` the sign begins another argument.
            if ends_at_space && self.rest.starts_with(' ') && !after.starts_with(' ') {
                break;
            }
            (self.rest, self.follows_comparison) = (after, level == level::COMPARISON);
            let right = self.binary(level + 1, ends_at_space)?;
            left = Expression::Binary(operator, Box::new([left, right]));
        }
        Ok(left)
    }

    /// The operator that comes next.
    fn operator(&self) -> Option<(&'static str, u8, Operator)> {
        use Operator::{Arithmetic, Bitwise};
        let is_basic = self.dialect == Dialect::Basic;
        let compare = |sign, holds: fn(Ordering) -> bool| {
            (
                sign,
                level::COMPARISON,
                Operator::Comparison(holds, if is_basic { -1.0 } else { 1.0 }),
            )
        };
        // One that begins another comes after it.
        let operators = [
            (
                "||",
                level::OR,
                Arithmetic(|a, b| f64::from(a != 0.0 || b != 0.0)),
            ),
            (
                "&&",
                level::AND,
                Arithmetic(|a, b| f64::from(a != 0.0 && b != 0.0)),
            ),
            (
                "<<",
                level::SHIFT,
                Bitwise(|a, b| a.unbounded_shl(b as u32)),
            ),
            (
                ">>",
                level::SHIFT,
                Bitwise(|a, b| a.unbounded_shr(b as u32)),
            ),
            compare("==", Ordering::is_eq),
            compare("!=", Ordering::is_ne),
            compare("<>", Ordering::is_ne),
            compare("<=", Ordering::is_le),
            compare(">=", Ordering::is_ge),
            compare("=", Ordering::is_eq),
            compare("<", Ordering::is_lt),
            compare(">", Ordering::is_gt),
            ("|", level::BIT_OR, Bitwise(|a, b| a | b)),
            ("&", level::BIT_AND, Bitwise(|a, b| a & b)),
            ("+", level::SUM, Arithmetic(|a, b| a + b)),
            ("-", level::SUM, Arithmetic(|a, b| a - b)),
            ("*", level::PRODUCT, Arithmetic(|a, b| a * b)),
            ("or", level::OR, Bitwise(|a, b| a | b)),
            ("and", level::AND, Bitwise(|a, b| a & b)),
            match is_basic {
                true => ("/", level::PRODUCT, Arithmetic(|a, b| a / b)),
                false => ("/", level::PRODUCT, Arithmetic(|a, b| (a / b).trunc())),
            },
            match is_basic {
                true => ("^", level::POWER, Arithmetic(f64::powf)),
                false => ("^", level::BIT_XOR, Bitwise(|a, b| a ^ b)),
            },
        ];
        let rest = self.rest.trim_start();
        let comes_next = |sign: &str| {
            rest.get(..sign.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(sign))
        };
        operators.into_iter().find(|(sign, ..)| comes_next(sign))
    }

    fn accept(&mut self, sign: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(sign);
        after.map(|after| self.rest = after).is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let word;
        (word, self.rest) = self.rest.split_at(
            self.rest
                .find(|next| !belongs(next))
                .unwrap_or(self.rest.len()),
        );
        word
    }

    fn operand(&mut self, ends_at_space: bool) -> Result<Expression> {
        self.size += 1;
        ensure!(
            self.size <= SIZE_LIMIT,
            "the expression has more than {SIZE_LIMIT} parts"
        );
        self.rest = self.rest.trim_start();
        let first = self.rest.chars().next().context("a number is missing")?;
        let (start, after) = (self.rest, &self.rest[first.len_utf8()..]);
        let is_basic = self.dialect == Dialect::Basic;
        let is_fraction = first == '.' && after.starts_with(|next: char| next.is_ascii_digit());
        let mut unary = |apply: fn(f64) -> f64, loosest| {
            self.rest = after;
            Ok(Expression::Unary(
                apply,
                self.binary(loosest, ends_at_space)?.into(),
            ))
        };
        match first {
            '-' => return unary(|value| -value, level::POWER),
            '!' => return unary(|value| f64::from(value == 0.0), level::OPERAND),
            '<' => return unary(|value| (value as i64 & 0xff) as f64, level::SHIFT),
            '>' => return unary(|value| (value as i64 >> 8 & 0xff) as f64, level::SHIFT),
            '+' if is_basic => return unary(|value| value, level::POWER),
            _ => self.rest = after,
        }
        match first {
            '(' => self.enclosed(),
            '"' => self.text(),
            '$' => self.digits(start, 16),
            '+' => self.digits(start, 10),
            '%' => self.digits(start, 2),
            '?' => self.variable().map(Expression::Variable),
            '@' => self.memory(),
            _ if is_basic && (first.is_ascii_digit() || is_fraction) => {
                // BASIC would read on across a space.
                let digits = start
                    .split(' ')
                    .next()
                    .unwrap_or_default()
                    .to_ascii_uppercase();
                let (value, len) = float::literal(digits.as_bytes())
                    .context("the number is too large for BASIC")?;
                self.rest = start.get(len..).unwrap_or_default();
                Ok(number(value))
            }
            '.' => self.dotted(),
            _ if is_in_name(first) => {
                self.rest = start;
                self.word()
            }
            _ => bail!("expected a number or a name at `{start}`"),
        }
    }

    /// What follows `(`.
    fn enclosed(&mut self) -> Result<Expression> {
        let inner = self.binary(level::ANY, false)?;
        ensure!(self.accept(')'), "a `)` is missing");
        Ok(inner)
    }

    fn text(&mut self) -> Result<Expression> {
        let text = self.take_while(|next| next != '"');
        ensure!(self.accept('"'), "a quotation mark is never closed");
        Ok(Expression::Constant(Value::Text(codes(text)?)))
    }

    /// Those that follow the sign at `start`.
    fn digits(&mut self, start: &str, radix: u32) -> Result<Expression> {
        let digits = self.take_while(char::is_alphanumeric);
        let value = u32::from_str_radix(digits, radix).ok();
        value
            .map(number)
            .with_context(|| format!("`{}` is not a number", &start[..=digits.len()]))
    }

    /// VICE's `@io:d020`, whose bank may be left out.
    fn memory(&mut self) -> Result<Expression> {
        let named = self
            .rest
            .split_once(':')
            .and_then(|(name, rest)| Some((Bank::named(name)?, rest)));
        let bank;
        (bank, self.rest) = named.unwrap_or((Bank::Cpu, self.rest));
        Ok(Expression::Memory(bank, self.operand(true)?.into()))
    }

    /// A BASIC variable. Its subscripts are BASIC too.
    pub fn variable(&mut self) -> Result<Variable> {
        let start = self.rest;
        ensure!(
            start.starts_with(|first: char| first.is_ascii_alphabetic()),
            "a variable's name is missing"
        );
        self.take_while(|next| next.is_ascii_alphanumeric());
        self.rest = self.rest.strip_prefix(['$', '%']).unwrap_or(self.rest);
        let (name, mut subscripts) = (
            start[..start.len() - self.rest.len()].to_owned(),
            Vec::new(),
        );
        if let Some(rest) = self.rest.strip_prefix('(') {
            let outer = std::mem::replace(&mut self.dialect, Dialect::Basic);
            self.rest = rest;
            while subscripts.is_empty() || self.accept(',') {
                subscripts.push(self.binary(level::ANY, false)?);
            }
            ensure!(self.accept(')'), "a `)` is missing");
            self.dialect = outer;
        }
        Ok(Variable { name, subscripts })
    }

    /// After a dot, a word is a register or a label wherever it stands.
    fn dotted(&mut self) -> Result<Expression> {
        let name = self.take_while(is_in_name);
        self.named(name)
            .with_context(|| self.scope.symbols.miss(name))
    }

    fn named(&self, name: &str) -> Option<Expression> {
        let label = self.scope.symbols.value(name).map(number);
        let register = match name.to_ascii_lowercase().as_str() {
            "rl" => Some(Expression::RasterLine),
            "cy" => Some(Expression::RasterCycle),
            _ => Register::named(name).map(Expression::Register),
        };
        match self.dialect {
            Dialect::Argument | Dialect::Whole => label.or(register),
            Dialect::Condition | Dialect::Basic => register.or(label),
        }
    }

    fn word(&mut self) -> Result<Expression> {
        let (start, follows_comparison) = (self.rest, std::mem::take(&mut self.follows_comparison));
        // VICE's name for the computer's memory.
        self.rest = (start.strip_prefix("C:").or(start.strip_prefix("c:"))).unwrap_or(start);
        let word = self.take_while(is_in_name);
        if word.eq_ignore_ascii_case("peek") && self.accept('(') {
            return Ok(Expression::Memory(Bank::Cpu, self.enclosed()?.into()));
        } else if self.dialect == Dialect::Basic && word.eq_ignore_ascii_case("not") {
            let operand = self.binary(level::COMPARISON, false)?;
            return Ok(Expression::Unary(
                |value| !(value as i64) as f64,
                operand.into(),
            ));
        }
        let (machine, symbols) = (self.scope.machine, self.scope.symbols);
        let is_typed = self.rest.starts_with(['$', '%', '(']);
        let is_tested = self.dialect == Dialect::Condition && !follows_comparison;
        let is_register = is_tested && Register::named(word).is_some();
        let hexadecimal = u32::from_str_radix(word, 16).ok().filter(|_| !is_register);
        let is_made = machine.variable(word).is_some();
        match (hexadecimal, self.named(word)) {
            _ if is_typed || self.dialect == Dialect::Basic => {}
            (Some(value), _) => {
                let note = |other| {
                    say(format_args!(
                        "note: `{word}` is the number ${value:x} here; {other}"
                    ))
                };
                if symbols.own_value(word).is_some() {
                    note(format!("`.{word}` is the label"));
                } else if self.dialect != Dialect::Argument && is_made {
                    note(format!("`?{word}` is the variable"));
                } else if self.dialect != Dialect::Argument && Register::named(word).is_some() {
                    note(format!("`.{word}` is the register"));
                }
                return Ok(number(value));
            }
            (None, Some(Expression::Register(_))) if is_made && self.dialect == Dialect::Whole => {}
            (None, Some(named)) => {
                if is_made && !matches!(named, Expression::Constant(_)) {
                    say(format_args!(
                        "note: `{word}` is the register here; `?{word}` is the variable"
                    ));
                }
                return Ok(named);
            }
            (None, None) if self.dialect != Dialect::Argument && is_made => {}
            (None, None) => bail!("`{word}` is not a number, and {}", symbols.miss(word)),
        }
        self.rest = start;
        self.variable().map(Expression::Variable)
    }
}
