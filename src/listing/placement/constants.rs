//! What an expression comes to, as far as the program's constants tell.

use std::collections::HashMap;

use crate::basic::float;
use crate::basic::tokens::token;

/// The two characters of a name that count, and its `$` or `%`. Those that it lacks are zero.
pub type Name = [u8; 3];

/// The value that each variable was given last.
#[derive(Default)]
pub struct Constants(HashMap<Name, f64>);

impl Constants {
    pub fn assign(&mut self, name: Name, value: Option<f64>) {
        match value {
            Some(value) => self.0.insert(name, value),
            None => self.0.remove(&name),
        };
    }

    /// Terms that cannot be known are left out, so `7680+22*PEEK(214)` gives the screen's start.
    pub fn value(&self, code: &[u8]) -> Option<f64> {
        let terms = parts(code, &[token::PLUS, token::MINUS]).filter_map(|(sign, term)| {
            let value = self.product(term)?;
            Some(if sign == token::MINUS { -value } else { value })
        });
        terms.reduce(|sum, term| sum + term)
    }

    fn product(&self, code: &[u8]) -> Option<f64> {
        let mut factors = parts(code, &[token::TIMES, token::DIVIDE]);
        factors.try_fold(1.0, |product, (sign, factor)| match sign {
            token::DIVIDE => Some(product / self.power(factor)?),
            _ => Some(product * self.power(factor)?),
        })
    }

    fn power(&self, code: &[u8]) -> Option<f64> {
        let operands = parts(code, &[token::POWER]).map(|(_, operand)| self.operand(operand));
        operands.reduce(|base, exponent| Some(base?.powf(exponent?)))?
    }

    fn operand(&self, code: &[u8]) -> Option<f64> {
        match code {
            [b'(', inner @ .., b')'] => self.value(inner),
            [b'0'..=b'9' | b'.', ..] => {
                float::literal(code).and_then(|(value, len)| (len == code.len()).then_some(value))
            }
            _ => match name(code)? {
                (name, []) => self.0.get(&name).copied(),
                _ => None,
            },
        }
    }
}

/// The name that `code` starts with, and what follows it.
pub fn name(code: &[u8]) -> Option<(Name, &[u8])> {
    let first = *code.first().filter(|byte| byte.is_ascii_uppercase())?;
    let len = code
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric())
        .count();
    let second = if len > 1 { code[1] } else { 0 };
    Some(match &code[len..] {
        [sigil @ (b'$' | b'%'), rest @ ..] => ([first, second, *sigil], rest),
        rest => ([first, second, 0], rest),
    })
}

/// The parts between `signs` that stand outside brackets, each with the sign before it. They end
/// at a bracket that was not opened.
pub fn parts<'a>(code: &'a [u8], signs: &[u8]) -> impl Iterator<Item = (u8, &'a [u8])> {
    let mut next = Some((0, code));
    std::iter::from_fn(move || {
        let (sign, rest) = next.take()?;
        let mut depth = 0_usize;
        for (at, &byte) in rest.iter().enumerate() {
            match byte {
                b'(' | token::TAB | token::SPC => depth += 1,
                b')' if depth > 0 => depth -= 1,
                b')' => return Some((sign, &rest[..at])),
                _ if depth == 0 && signs.contains(&byte) => {
                    next = Some((byte, &rest[at + 1..]));
                    return Some((sign, &rest[..at]));
                }
                _ => {}
            }
        }
        Some((sign, rest))
    })
}

/// The expressions of a list, up to its end or its closing bracket.
pub fn arguments(code: &[u8]) -> impl Iterator<Item = &[u8]> {
    parts(code, b",").map(|(_, argument)| argument)
}
