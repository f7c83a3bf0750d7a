//! A parsed source.

use std::ops::Range;

use super::error::Place;
use super::expression::{Expression, Terms};
use super::mnemonics::Encoding;
use super::symbols::{SymbolId, Symbols};

#[derive(Default)]
pub(super) struct Program<'a> {
    pub statements: Vec<(Place, Statement)>,
    pub terms: Terms,
    pub symbols: Symbols<'a>,
    /// The statements that each outermost call of a macro has made, and where that call is.
    pub calls: Vec<(Range<usize>, Place)>,
}

impl Program<'_> {
    pub(super) fn call_of(&self, statement: usize) -> Option<Place> {
        let index = self
            .calls
            .partition_point(|(made, _)| made.end <= statement);
        let (made, place) = self.calls.get(index)?;
        made.contains(&statement).then_some(*place)
    }
}

pub(super) enum Statement {
    Label(SymbolId),
    Constant(SymbolId, Expression),
    Origin(Expression),
    Instruction {
        encoding: Encoding,
        /// What the encoding becomes if the operand turns out to lie beyond the zero page.
        wider: Option<Encoding>,
        operand: Option<Expression>,
    },
    Byte(Expression),
    Word(Expression),
    Text(Vec<u8>),
    Fill {
        extent: Extent,
        amount: Expression,
        value: Option<Expression>,
    },
}

/// What the amount of a fill means.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    Count,
    Alignment,
}

impl Extent {
    /// The number of bytes to fill from `here`, unless the amount makes no sense.
    pub(super) fn length(self, amount: i64, here: i64) -> Option<i64> {
        match (self, amount) {
            (Self::Count, 0..=0x1_0000) => Some(amount),
            (Self::Alignment, 1..=0x1_0000) => Some(here.wrapping_neg().rem_euclid(amount)),
            _ => None,
        }
    }
}
