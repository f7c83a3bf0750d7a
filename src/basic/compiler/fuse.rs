//! Joins common runs of instructions into one, which saves the VM their dispatch.

use crate::basic::code::{Instruction, Op, Unit};

/// Fuses the last instructions of `unit`, if they form such a run.
pub fn tail(unit: &mut Unit) {
    let op = |back: usize| Some(unit.instructions[unit.instructions.len().checked_sub(back)?].op);
    let (length, op) = match (op(3), op(2), op(1)) {
        (_, Some(Op::StoreFloat), Some(Op::Finish { end })) => (2, Op::StoreFloatAndFinish { end }),
        (_, Some(Op::StoreString), Some(Op::Finish { end })) => {
            (2, Op::StoreStringAndFinish { end })
        }
        (_, Some(Op::LoadFloat(variable)), Some(Op::ToSubscript)) => {
            (2, Op::LoadSubscript(variable))
        }
        (
            Some(Op::PushExact),
            Some(Op::LoadOther(variable)),
            Some(Op::CompareStrings(relation)),
        ) => (3, Op::CompareStringWithVariable(relation, variable)),
        (Some(Op::Push), Some(operand), Some(operator))
            if let Some(op) = binary(operand, operator) =>
        {
            (3, op)
        }
        _ => return,
    };
    let first = unit.instructions.len() - length;
    let fused = unit
        .instructions
        .drain(first..)
        .reduce(|sum, next| Instruction {
            op,
            cycles: sum.cycles.saturating_add(next.cycles),
            least_stack: sum.least_stack.max(next.least_stack),
        });
    unit.instructions.extend(fused);
    unit.sites.drain(first..first + length - 1);
}

fn binary(operand: Op, operator: Op) -> Option<Op> {
    Some(match (operand, operator) {
        (Op::Constant(value), Op::Add) => Op::AddConstant(value),
        (Op::Constant(value), Op::Subtract) => Op::SubtractConstant(value),
        (Op::Constant(value), Op::Multiply) => Op::MultiplyByConstant(value),
        (Op::Constant(value), Op::Divide) => Op::DivideByConstant(value),
        (Op::Constant(value), Op::Compare(relation)) => Op::CompareWithConstant(relation, value),
        (Op::LoadFloat(variable), Op::Add) => Op::AddVariable(variable),
        (Op::LoadFloat(variable), Op::Subtract) => Op::SubtractVariable(variable),
        (Op::LoadFloat(variable), Op::Multiply) => Op::MultiplyByVariable(variable),
        (Op::LoadFloat(variable), Op::Divide) => Op::DivideByVariable(variable),
        (Op::LoadFloat(variable), Op::Compare(relation)) => {
            Op::CompareWithVariable(relation, variable)
        }
        _ => return None,
    })
}
