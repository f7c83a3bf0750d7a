//! Operands: constants, variables and function calls.

use super::expression::{Precedence, STRING_SIZE};
use super::{Compiled, Compiler, RETURN_ADDRESS};
use crate::basic::code::{Delivery, Found, Hooks, Op, Outcome};
use crate::basic::error::Error;
use crate::basic::float::{self, constants};
use crate::basic::name::{Kind, Name, Type, Variable};
use crate::basic::runtime::{Function, Occasion};
use crate::basic::tokens::token;
use crate::basic::{costs, pet_costs, rom};

/// A function's token waits on the stack while its argument is evaluated.
const TOKEN_SIZE: u16 = 1;
/// While a subscript is evaluated: the array's name, its type, and the count so far.
const ARRAY_SIZE: u16 = 5;
const SUBSCRIPT_SIZE: u16 = 2;
/// While a function's body runs: its parameter's old value and address, and the text pointer.
const FUNCTION_CALL_SIZE: u16 = 9;

/// A variable as the text names it.
pub(super) enum Reference {
    Simple(Variable),
    /// Its subscripts have been compiled.
    Element {
        array: Variable,
        dimensions: u8,
    },
}

impl Compiler<'_> {
    /// `EVAL`: the operand after the current character.
    pub(super) fn operand(&mut self) -> Compiled<Type> {
        self.charge(costs::OPERAND_RETURN);
        let found = if self.origin.hooks != Hooks::default() {
            self.call(rom::OPERAND_THROUGH_VECTOR);
            self.rejoin_value(None)?
        } else {
            self.stock_operand()?
        };
        self.reread();
        Ok(found)
    }

    pub(super) fn stock_operand(&mut self) -> Compiled<Type> {
        self.charge(costs::OPERAND);
        self.charge_on_pet(pet_costs::OPERAND);
        while self.advance() == token::PLUS {
            self.charge(costs::PLUS_SIGN);
        }
        match self.current() {
            b'0'..=b'9' | b'.' => self.constant(),
            b'A'..=b'Z' => self.deeper(RETURN_ADDRESS, Self::variable_value),
            b'"' => Ok(self.literal()),
            token::PI => {
                self.charge(costs::PI);
                let pi = float::unpack(&constants::PI.packed, &mut self.text.cycles);
                self.emit(Op::Constant(pi));
                self.advance();
                Ok(Type::Number)
            }
            token::MINUS => {
                self.charge(costs::NEGATE);
                self.prefixed(Op::Negate, Precedence::Negation)
            }
            token::NOT => {
                self.charge(costs::NOT);
                self.prefixed(Op::Not, Precedence::Not)
            }
            token::FN => self.deeper(RETURN_ADDRESS, Self::defined_function),
            function @ token::SGN.. => self.function(function),
            _ => {
                self.charge(costs::PARENTHESES);
                self.parenthesised()
            }
        }
    }

    pub(super) fn constant(&mut self) -> Compiled<Type> {
        if self.current() == b'.' {
            self.charge(costs::LEADING_POINT);
        }
        let value = self.number_text();
        let value = self.or_raise(value)?;
        self.emit(Op::Constant(value));
        Ok(Type::Number)
    }

    /// `STRTXT`: the text after the quote at the current character.
    pub(super) fn literal(&mut self) -> Type {
        let quote = self.text.position;
        self.text.position = quote.wrapping_add(1);
        let (start, length) = (self.text.position, self.text.span([b'"'; 2]));
        // An error leaves the text pointer at the quote.
        self.text.position = quote;
        self.charge(costs::LITERAL);
        self.emit(Op::Literal { start, length });
        self.text.position = start.wrapping_add(length.into());
        if self.text.current() == b'"' {
            self.text.position = self.text.position.wrapping_add(1);
        }
        Type::String
    }

    fn variable_value(&mut self) -> Compiled<Type> {
        let reference = self.reference()?;
        let (Reference::Simple(variable)
        | Reference::Element {
            array: variable, ..
        }) = reference;
        let kind = variable.kind;
        self.charge(match kind {
            Kind::Integer => costs::LOAD_INTEGER,
            Kind::String => costs::LOAD_STRING,
            Kind::Float | Kind::Function => costs::LOAD_FLOAT,
        });
        self.charge_on_pet(match kind {
            Kind::Integer => pet_costs::VARIABLE,
            Kind::String => pet_costs::LOAD_STRING,
            Kind::Float | Kind::Function => pet_costs::LOAD_FLOAT,
        });
        match (reference, variable.name) {
            (Reference::Element { array, dimensions }, _) => {
                self.emit(Op::LoadElement { array, dimensions })
            }
            (_, Name::CLOCK) => self.emit_timed(Op::Clock),
            (_, Name::CLOCK_TEXT) => self.emit_timed(Op::ClockText),
            (_, Name::STATUS) => self.emit(Op::Status),
            (_, Name::DISK_STATUS) if self.is_pet() => self.emit_timed(Op::DiskStatus),
            (_, Name::DISK_STATUS_TEXT) if self.is_pet() => self.emit_timed(Op::DiskStatusText),
            _ if kind == Kind::Float => self.emit(Op::LoadFloat(variable)),
            _ => self.emit(Op::LoadOther(variable)),
        }
        Ok(kind.value_type())
    }

    /// A name, of which two characters count. FOR, DEF and FN allow no integer.
    fn name(&mut self, integers_allowed: bool) -> Compiled<Name> {
        self.charge(costs::NAME);
        let first = self.reread();
        if !first.is_ascii_uppercase() {
            return Err(self.raise(Error::Syntax));
        }
        let mut second = None;
        while let character @ (b'0'..=b'9' | b'A'..=b'Z') = self.advance() {
            self.charge(if character.is_ascii_digit() {
                costs::NAME_DIGIT
            } else {
                costs::NAME_LETTER
            });
            second.get_or_insert(character);
        }
        let (kind, cycles) = match self.current() {
            b'$' => (Kind::String, costs::NAME_DOLLAR),
            b'%' if integers_allowed => (Kind::Integer, costs::NAME_PERCENT),
            b'%' => return Err(self.raise(Error::Syntax)),
            _ => (Kind::Float, 0),
        };
        self.charge(cycles);
        if kind != Kind::Float {
            self.advance();
        }
        Ok(Name::new(first, second.unwrap_or(0), kind))
    }

    /// A variable that may be neither an integer nor an array's element.
    pub(super) fn plain_variable(&mut self) -> Compiled<Variable> {
        self.name(false).map(Variable::from)
    }

    /// `PTRGET`, up to the search.
    pub(super) fn reference(&mut self) -> Compiled<Reference> {
        let variable = self.name(true)?.into();
        if self.current() != b'(' {
            return Ok(Reference::Simple(variable));
        }
        self.subscripts(variable)
    }

    /// From the opening parenthesis.
    pub(super) fn subscripts(&mut self, variable: Variable) -> Compiled<Reference> {
        let mut dimensions = 0;
        loop {
            let waiting = RETURN_ADDRESS + ARRAY_SIZE + SUBSCRIPT_SIZE * u16::from(dimensions);
            self.deeper(waiting, Self::subscript)?;
            dimensions += 1;
            if self.reread() != b',' {
                break;
            }
            self.emit(Op::PushExact);
        }
        self.expect(b')')?;
        self.charge(costs::ELEMENT);
        Ok(Reference::Element {
            array: variable,
            dimensions,
        })
    }

    /// The rest of `PTRGET`, which leaves the variable's address in `VARPNT`.
    pub(super) fn locate(&mut self, reference: Reference) -> Delivery {
        let (op, variable) = match reference {
            Reference::Simple(variable) => (Op::Locate(variable), variable),
            Reference::Element { array, dimensions } => {
                (Op::LocateElement { array, dimensions }, array)
            }
        };
        self.emit(op);
        match (op, variable.name) {
            (Op::Locate(_), Name::CLOCK_TEXT) => Delivery::ClockText,
            _ => Delivery::Variable(variable.kind),
        }
    }

    /// The same for DIM.
    pub(super) fn declare(&mut self, reference: Reference) -> Delivery {
        let Reference::Element { array, dimensions } = reference else {
            return self.locate(reference);
        };
        self.emit(Op::Dimension { array, dimensions });
        Delivery::Variable(array.kind)
    }

    /// `GETFNM`: FN and a name, which is given to `op`.
    pub(super) fn function_name(&mut self, op: fn(Variable) -> Op) -> Compiled {
        self.expect(token::FN)?;
        // The original makes the variable before it objects to a dollar sign.
        let written = self.bare_function_name(op)?;
        self.require(written.value_type(), Type::Number)
    }

    /// The same after FN. Gives the kind that the name would have without that.
    pub(super) fn bare_function_name(&mut self, op: fn(Variable) -> Op) -> Compiled<Kind> {
        let name = self.name(false)?;
        let [first, second] = name.0;
        self.emit(op(Name::new(first, second, Kind::Function).into()));
        Ok(name.kind())
    }

    fn defined_function(&mut self) -> Compiled<Type> {
        self.charge(costs::CALL_FUNCTION);
        self.function_name(Op::PushFunction)?;
        let argument = self.deeper(RETURN_ADDRESS, Self::parenthesised)?;
        self.require(argument, Type::Number)?;
        self.depth += FUNCTION_CALL_SIZE;
        // Functions that call each other can run for years, so the host gets its turn here.
        self.emit(Op::Settle(Occasion::Due));
        self.emit(Op::CallFunction);
        self.depth -= FUNCTION_CALL_SIZE;
        self.emit(Op::EndFunction);
        Ok(Type::Number)
    }

    pub(super) fn function_body(&mut self) -> Compiled {
        self.number()?;
        self.reread();
        if self.at_end() {
            Ok(())
        } else {
            Err(self.raise(Error::Syntax))
        }
    }

    fn function(&mut self, keyword: u8) -> Compiled<Type> {
        self.charge(costs::FUNCTION);
        self.advance();
        if keyword >= token::LEFT {
            return self.deeper(RETURN_ADDRESS + TOKEN_SIZE, |this| this.slice(keyword));
        }
        let argument = self.deeper(RETURN_ADDRESS + TOKEN_SIZE, Self::parenthesised)?;
        match keyword {
            token::USR => {
                self.charge(costs::USR);
                self.emit(Op::User(argument));
                return self.rejoin_value(Some(Outcome {
                    end: self.text.position,
                    found: Found::Value(Type::Number),
                }));
            }
            // It takes a string's length for an exponent, and complains of nothing.
            token::PEEK => {
                self.charge(costs::PEEK);
                self.emit(Op::ToPeekAddress);
                self.emit(Op::Settle(Occasion::Peek));
                self.emit(Op::Peek);
            }
            _ => return self.built_in(Function::from_token(keyword), argument),
        }
        Ok(Type::Number)
    }

    fn built_in(&mut self, function: Option<Function>, argument: Type) -> Compiled<Type> {
        let function = function.ok_or_else(|| self.raise(Error::Syntax))?;
        match (function, argument) {
            (Function::Len | Function::Val | Function::Asc, _) => {
                self.require(argument, Type::String)?
            }
            (Function::Fre, Type::String) => self.emit(Op::ReleaseString),
            (Function::Pos, _) => {}
            _ => self.require(argument, Type::Number)?,
        }
        match function {
            Function::Chr => self.convert_to_byte(),
            Function::Rnd => self.emit(Op::Settle(Occasion::Random)),
            Function::Val if self.origin.hooks.characters => {
                self.call_for(Type::String, rom::VAL);
                return Ok(Type::Number);
            }
            _ => {}
        }
        self.emit(Op::Function(function));
        Ok(if matches!(function, Function::Str | Function::Chr) {
            Type::String
        } else {
            Type::Number
        })
    }

    /// LEFT$, RIGHT$ and MID$.
    fn slice(&mut self, keyword: u8) -> Compiled<Type> {
        self.charge(costs::SLICE);
        self.expect(b'(')?;
        let source = self.expression()?;
        self.expect(b',')?;
        self.require(source, Type::String)?;
        self.emit(Op::PushExact);
        self.deeper(STRING_SIZE, Self::byte)?;
        let (op, cycles) = match keyword {
            token::LEFT => (Op::Left, 0),
            token::RIGHT => (Op::Right, costs::RIGHT),
            token::MID => {
                self.emit(Op::PushExact);
                if self.reread() == b')' {
                    self.emit(Op::WholeLength);
                } else {
                    self.deeper(STRING_SIZE + RETURN_ADDRESS, Self::comma_and_byte)?;
                }
                (Op::Mid, costs::MID)
            }
            _ => return Err(self.raise(Error::Syntax)),
        };
        self.expect(b')')?;
        self.charge(cycles);
        self.emit(op);
        Ok(Type::String)
    }
}
