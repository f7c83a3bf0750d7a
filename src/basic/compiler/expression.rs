//! Operators and their precedence, and the kinds of expression that statements ask for.

use super::{Compiled, Compiler, RETURN_ADDRESS};
use crate::basic::code::Op;
use crate::basic::error::Error;
use crate::basic::name::Type;
use crate::basic::runtime::Relation;
use crate::basic::tokens::token;
use crate::basic::{costs, pet_costs};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Lowest,
    Or,
    And,
    Not,
    Relation,
    Sum,
    Product,
    Negation,
    Power,
}

/// Each level of an expression keeps its precedence on the stack.
const PRECEDENCE_SIZE: u16 = 1;
/// A pending operator: two addresses, the left operand with its sign, and the relation.
const OPERATOR_SIZE: u16 = 11;
/// The address of a descriptor.
pub(super) const STRING_SIZE: u16 = 2;

fn binary_operator(character: u8) -> Option<(Op, Precedence)> {
    Some(match character {
        token::PLUS => (Op::Add, Precedence::Sum),
        token::MINUS => (Op::Subtract, Precedence::Sum),
        token::TIMES => (Op::Multiply, Precedence::Product),
        token::DIVIDE => (Op::Divide, Precedence::Product),
        token::POWER => (Op::Power, Precedence::Power),
        token::AND => (Op::And, Precedence::And),
        token::OR => (Op::Or, Precedence::Or),
        _ => return None,
    })
}

impl Compiler<'_> {
    /// `FRMEVL`: the expression that starts at the current character.
    pub(super) fn expression(&mut self) -> Compiled<Type> {
        self.charge(costs::EXPRESSION);
        self.text.step_back();
        self.deeper(RETURN_ADDRESS, |this| this.operation(Precedence::Lowest))
    }

    /// `FRMNUM`
    pub(super) fn number(&mut self) -> Compiled {
        self.charge(costs::NUMBER_EXPRESSION);
        let found = self.deeper(RETURN_ADDRESS, Self::expression)?;
        self.require(found, Type::Number)
    }

    pub(super) fn string(&mut self) -> Compiled {
        let found = self.expression()?;
        self.require(found, Type::String)
    }

    /// `GETBYT`
    pub(super) fn byte(&mut self) -> Compiled {
        self.deeper(RETURN_ADDRESS, Self::number)?;
        self.convert_to_byte();
        Ok(())
    }

    /// `CONINT`
    pub(super) fn convert_to_byte(&mut self) {
        self.charge(costs::TO_BYTE);
        self.emit(Op::ToByte);
        self.reread();
    }

    pub(super) fn comma_and_byte(&mut self) -> Compiled {
        self.expect(b',')?;
        self.byte()
    }

    pub(super) fn address(&mut self) -> Compiled {
        self.number()?;
        self.charge(costs::TO_ADDRESS);
        self.emit(Op::ToAddress);
        Ok(())
    }

    /// `GETNUM`
    pub(super) fn address_and_byte(&mut self) -> Compiled {
        self.deeper(RETURN_ADDRESS, Self::address)?;
        self.comma_and_byte()
    }

    /// `INTIDX`: the subscript after the current character.
    pub(super) fn subscript(&mut self) -> Compiled {
        self.charge(costs::SUBSCRIPT);
        self.advance();
        let found = self.deeper(RETURN_ADDRESS, Self::expression)?;
        self.require(found, Type::Number)?;
        self.emit(Op::ToSubscript);
        Ok(())
    }

    /// `PARCHK`
    pub(super) fn parenthesised(&mut self) -> Compiled<Type> {
        self.expect(b'(')?;
        let found = self.deeper(RETURN_ADDRESS, Self::expression)?;
        self.expect(b')')?;
        Ok(found)
    }

    /// A sign or NOT, which takes in whatever binds tighter than itself.
    pub(super) fn prefixed(&mut self, op: Op, precedence: Precedence) -> Compiled<Type> {
        let found = self.right_operand(precedence)?;
        self.require(found, Type::Number)?;
        self.emit(op);
        Ok(Type::Number)
    }

    fn right_operand(&mut self, precedence: Precedence) -> Compiled<Type> {
        self.deeper(OPERATOR_SIZE, |this| this.operation(precedence))
    }

    /// The operand after the current character, and the operators that bind tighter than `floor`.
    fn operation(&mut self, floor: Precedence) -> Compiled<Type> {
        self.deeper(PRECEDENCE_SIZE, |this| {
            this.need_stack(RETURN_ADDRESS)?;
            let mut left = this.operand()?;
            while let Some(result) = this.operator(left, floor)? {
                left = result;
            }
            Ok(if this.string_forgotten {
                Type::Number
            } else {
                left
            })
        })
    }

    /// The operator at the current character with its right operand, if it binds tightly enough.
    fn operator(&mut self, left: Type, floor: Precedence) -> Compiled<Option<Type>> {
        let character = self.current();
        if character == token::PLUS && left == Type::String {
            self.concatenation()?;
            return Ok(Some(Type::String));
        }
        if Relation::from_token(character).is_some() {
            if floor < Precedence::Relation {
                return self.comparison(left).map(|()| Some(Type::Number));
            }
            // The original forgets that this is a string. So `A$=B$=C$` is a mismatch, while
            // `1+A$=B$` adds the descriptor's address, and compares what the sum points at.
            self.string_forgotten |= left == Type::String;
            return Ok(None);
        }
        let Some((op, precedence)) = binary_operator(character).filter(|&(_, own)| own > floor)
        else {
            return Ok(None);
        };
        self.require(left, Type::Number)?;
        self.charge_on_pet(pet_costs::OPERATOR);
        self.charge(
            costs::OPERATOR
                + if floor > Precedence::Lowest {
                    costs::INNER_OPERATOR
                } else {
                    0
                },
        );
        self.emit(Op::Push);
        let right = self.right_operand(precedence)?;
        self.require(right, Type::Number)?;
        self.emit(op);
        Ok(Some(Type::Number))
    }

    fn concatenation(&mut self) -> Compiled {
        self.charge(costs::CONCATENATE);
        self.emit(Op::PushExact);
        let right = self.deeper(STRING_SIZE, Self::operand)?;
        self.require(right, Type::String)?;
        self.emit(Op::Concatenate);
        Ok(())
    }

    fn comparison(&mut self, left: Type) -> Compiled {
        let mut relation = Relation::NEVER;
        while let Some(part) = Relation::from_token(self.current()) {
            relation = relation
                .with(part)
                .ok_or_else(|| self.raise(Error::Syntax))?;
            self.charge(costs::RELATION_SIGN);
            self.advance();
        }
        self.text.step_back();
        let push = if left == Type::Number {
            Op::Push
        } else {
            Op::PushExact
        };
        let left = if std::mem::take(&mut self.string_forgotten) {
            Type::String
        } else {
            left
        };
        let (compare, cycles) = match left {
            Type::Number => (Op::Compare(relation), costs::COMPARE),
            Type::String => (Op::CompareStrings(relation), costs::COMPARE_STRINGS),
        };
        self.charge(cycles);
        self.charge_on_pet(match left {
            Type::Number => pet_costs::OPERATOR,
            Type::String => pet_costs::COMPARE_STRINGS,
        });
        self.emit(push);
        let right = self.right_operand(Precedence::Relation)?;
        self.require(right, left)?;
        self.emit(compare);
        Ok(())
    }
}
