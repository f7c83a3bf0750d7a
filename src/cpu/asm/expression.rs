//! Expressions: parsed once into postfix order, and worked out in every pass.

use super::error::{Fault, Place};
use super::scanner::Scanner;
use super::symbols::{SymbolId, Symbols};

const NESTING_LIMIT: usize = 64;
/// `<` and `>` take in sums and shifts, so that `#>table+1` is the high byte of the sum.
const BYTE_OF_PRECEDENCE: u8 = 4;
const SIGN_PRECEDENCE: u8 = 7;

#[derive(Clone, Copy)]
enum Term {
    Number(i64),
    Symbol(SymbolId),
    /// `*`, the address of the statement.
    Here,
    Unary(fn(i64) -> i64),
    Binary(fn(i64, i64) -> Option<i64>),
}

/// A stretch of the [`Terms`].
#[derive(Clone, Copy)]
pub(super) struct Expression {
    pub place: Place,
    start: usize,
    end: usize,
}

/// Why an expression has no value.
pub(super) enum Unknown {
    Symbol(SymbolId),
    Here,
    Arithmetic,
}

/// The terms of all expressions in a source.
#[derive(Default)]
pub(super) struct Terms(Vec<Term>);

impl Terms {
    pub(super) fn parse<'a>(
        &mut self,
        scanner: &mut Scanner<'a>,
        symbols: &mut Symbols<'a>,
    ) -> Result<Expression, Fault> {
        let (place, start) = (scanner.place(), self.0.len());
        Reader {
            scanner,
            symbols,
            terms: &mut self.0,
        }
        .expression(0, 0)?;
        Ok(Expression {
            place,
            start,
            end: self.0.len(),
        })
    }

    pub(super) fn number(&mut self, number: i64, place: Place) -> Expression {
        let start = self.0.len();
        self.0.push(Term::Number(number));
        Expression {
            place,
            start,
            end: start + 1,
        }
    }

    /// The name that an expression begins with.
    pub(super) fn first_symbol(&self, expression: Expression) -> Option<SymbolId> {
        match self.0[expression.start] {
            Term::Symbol(symbol) => Some(symbol),
            _ => None,
        }
    }

    pub(super) fn evaluate(
        &self,
        expression: Expression,
        symbols: &Symbols,
        here: Option<i64>,
    ) -> Result<i64, Unknown> {
        // The latest value is kept out of the stack, so a lone term allocates nothing.
        let mut waiting = Vec::new();
        let mut latest = None;
        for &term in &self.0[expression.start..expression.end] {
            let value = match term {
                Term::Number(number) => Some(number),
                Term::Symbol(id) => Some(symbols.value(id).ok_or(Unknown::Symbol(id))?),
                Term::Here => Some(here.ok_or(Unknown::Here)?),
                Term::Unary(apply) => latest.take().map(apply),
                Term::Binary(apply) => waiting
                    .pop()
                    .zip(latest.take())
                    .and_then(|(left, right)| apply(left, right)),
            };
            waiting.extend(latest.replace(value.ok_or(Unknown::Arithmetic)?));
        }
        latest.ok_or(Unknown::Arithmetic)
    }
}

struct Reader<'r, 'a> {
    scanner: &'r mut Scanner<'a>,
    symbols: &'r mut Symbols<'a>,
    terms: &'r mut Vec<Term>,
}

impl Reader<'_, '_> {
    /// Reads for as long as the operators bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: u8, depth: usize) -> Result<(), Fault> {
        if depth > NESTING_LIMIT {
            return Err(Fault::new(
                self.scanner.place(),
                "the expression is nested too deeply",
            ));
        }
        self.operand(depth + 1)?;
        while let Some((length, precedence, operator)) = self.operator()
            && precedence >= loosest
        {
            self.scanner.advance(length);
            self.expression(precedence + 1, depth + 1)?;
            self.terms.push(operator);
        }
        Ok(())
    }

    /// The operator that comes next, after its length and its precedence.
    fn operator(&self) -> Option<(usize, u8, Term)> {
        fn power_of_two(bits: i64) -> Option<i64> {
            2_i64.checked_pow(bits.try_into().ok()?)
        }
        Some(match (self.scanner.peek(), self.scanner.peek_ahead(1)) {
            (b'|', _) => (1, 1, Term::Binary(|a, b| Some(a | b))),
            (b'^', _) => (1, 2, Term::Binary(|a, b| Some(a ^ b))),
            (b'&', _) => (1, 3, Term::Binary(|a, b| Some(a & b))),
            (b'<', b'<') => (2, 4, Term::Binary(|a, b| a.checked_mul(power_of_two(b)?))),
            (b'>', b'>') => (
                2,
                4,
                Term::Binary(|a, b| a.checked_div_euclid(power_of_two(b)?)),
            ),
            (b'+', _) => (1, 5, Term::Binary(i64::checked_add)),
            (b'-', _) => (1, 5, Term::Binary(i64::checked_sub)),
            (b'*', _) => (1, 6, Term::Binary(i64::checked_mul)),
            (b'/', _) => (1, 6, Term::Binary(i64::checked_div)),
            (b'%', _) => (1, 6, Term::Binary(i64::checked_rem)),
            _ => return None,
        })
    }

    fn operand(&mut self, depth: usize) -> Result<(), Fault> {
        let place = self.scanner.place();
        let term = match self.scanner.peek() {
            b'$' | b'%' | b'0'..=b'9' => Term::Number(self.scanner.number()?),
            b'\'' | b'"' => match self.scanner.text()?[..] {
                [code] => Term::Number(code.into()),
                _ => {
                    return Err(Fault::new(
                        place,
                        "expected one character between the quotes",
                    ));
                }
            },
            b'*' => {
                self.scanner.advance(1);
                Term::Here
            }
            open @ (b'(' | b'[') => {
                self.scanner.advance(1);
                self.expression(0, depth)?;
                return self.scanner.expect(if open == b'(' { b')' } else { b']' });
            }
            b'<' => self.unary(|value| value & 0xFF, BYTE_OF_PRECEDENCE, depth)?,
            b'>' => self.unary(|value| value >> 8 & 0xFF, BYTE_OF_PRECEDENCE, depth)?,
            b'~' => self.unary(|value| !value, SIGN_PRECEDENCE, depth)?,
            sign @ (b'+' | b'-') => match self.anonymous_label() {
                Some(label) => Term::Symbol(label),
                None if sign == b'+' => self.unary(|value| value, SIGN_PRECEDENCE, depth)?,
                None => self.unary(i64::wrapping_neg, SIGN_PRECEDENCE, depth)?,
            },
            _ => match self.scanner.word() {
                Some(name) => Term::Symbol(self.symbols.find(name, place)),
                None => return Err(self.scanner.expected("a number or a name")),
            },
        };
        self.terms.push(term);
        Ok(())
    }

    fn unary(&mut self, apply: fn(i64) -> i64, loosest: u8, depth: usize) -> Result<Term, Fault> {
        self.scanner.advance(1);
        self.expression(loosest, depth)?;
        Ok(Term::Unary(apply))
    }

    /// A run of signs is a label only if nothing follows that they could be the sign of.
    fn anonymous_label(&mut self) -> Option<SymbolId> {
        let mut ahead = *self.scanner;
        let name = ahead.anonymous_label()?;
        (ahead.at_statement_end() || matches!(ahead.peek(), b',' | b')' | b']')).then(|| {
            let place = std::mem::replace(self.scanner, ahead).place();
            self.symbols.find(name, place)
        })
    }
}
