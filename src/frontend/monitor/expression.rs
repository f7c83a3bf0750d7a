//! Expressions, and their values on a machine.

use std::cmp::Ordering;

use anyhow::{Context, Result, bail};

use crate::frontend::register::Register;
use crate::machine::{Bank, Machine, Value};

#[derive(Clone)]
pub(super) enum Expression {
    Constant(Value),
    Register(Register),
    RasterLine,
    RasterCycle,
    Memory(Bank, Box<Self>),
    Variable(Variable),
    Unary(fn(f64) -> f64, Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Arithmetic(fn(f64, f64) -> f64),
    Bitwise(fn(i64, i64) -> i64),
    /// With the value of truth, which in BASIC is -1.
    Comparison(fn(Ordering) -> bool, f64),
}

/// One of BASIC's.
#[derive(Clone)]
pub(super) struct Variable {
    pub name: String,
    pub subscripts: Vec<Expression>,
}

impl Variable {
    /// As [`Machine::variables`] spells it.
    pub fn spelled(&self, machine: &Machine) -> Result<String> {
        let subscript = |subscript: &Expression| Ok(subscript.number(machine)?.floor().to_string());
        let subscripts = self
            .subscripts
            .iter()
            .map(subscript)
            .collect::<Result<Vec<_>>>()?;
        Ok(Machine::short_name(&match subscripts.is_empty() {
            true => self.name.clone(),
            false => format!("{}({})", self.name, subscripts.join(",")),
        }))
    }
}

/// As in BASIC, one that has not been made is zero or empty.
pub(super) fn value_of(machine: &Machine, name: &str) -> Value {
    match machine.variable(name) {
        Some(Value::Integer(integer)) => Value::Number(integer.into()),
        Some(value) => value,
        None if name.contains('$') => Value::Text(Vec::new()),
        None if name == "TI" => Value::Number(machine.jiffies().into()),
        None => Value::Number(0.0),
    }
}

impl Expression {
    pub fn value(&self, machine: &Machine) -> Result<Value> {
        let beam = || machine.beam().context("a PET counts no raster lines");
        Ok(Value::Number(match self {
            Self::Constant(value) => return Ok(value.clone()),
            Self::Variable(variable) => return Ok(value_of(machine, &variable.spelled(machine)?)),
            Self::Register(register) => register.get(machine.registers()).into(),
            Self::RasterLine => beam()?.0.into(),
            Self::RasterCycle => beam()?.1.into(),
            Self::Memory(bank, address) => machine
                .peek_in(*bank, address.number(machine)? as i64 as u16)
                .into(),
            Self::Unary(apply, operand) => apply(operand.number(machine)?),
            Self::Binary(operator, operands) => {
                let [left, right] = &**operands;
                return operator.apply(left.value(machine)?, right.value(machine)?);
            }
        }))
    }

    pub fn number(&self, machine: &Machine) -> Result<f64> {
        match self.value(machine)? {
            Value::Number(number) => Ok(number),
            _ => bail!("a number is wanted here, not text"),
        }
    }
}

impl Operator {
    fn apply(self, left: Value, right: Value) -> Result<Value> {
        let verdict = |order: Option<Ordering>, holds: fn(Ordering) -> bool, truth| {
            if order.is_some_and(holds) { truth } else { 0.0 }
        };
        Ok(Value::Number(match (self, left, right) {
            (Self::Arithmetic(apply), Value::Number(left), Value::Number(right)) => {
                apply(left, right)
            }
            (Self::Bitwise(apply), Value::Number(left), Value::Number(right)) => {
                apply(left as i64, right as i64) as f64
            }
            (Self::Comparison(holds, truth), Value::Number(left), Value::Number(right)) => {
                verdict(left.partial_cmp(&right), holds, truth)
            }
            (Self::Comparison(holds, truth), Value::Text(left), Value::Text(right)) => {
                verdict(Some(left.cmp(&right)), holds, truth)
            }
            _ => bail!("text can only be compared, and only with text"),
        }))
    }
}
